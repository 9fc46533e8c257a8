"""Which language a text is in, judged by its function words and letters."""

import re
from collections import Counter
from functools import lru_cache

from tui_assistant.text.stop_words import STOP_WORDS
from tui_assistant.text.words import fold, written_words

_SAMPLE = 6000
_UNACCENTED = {name: {fold(word) for word in listed} for name, listed in STOP_WORDS.items()}
_LETTERS = {
    "no": re.compile("[æøå]"),
    "sv": re.compile("[äöå]"),
    "de": re.compile("[äöüß]"),
    "vi": re.compile("[ăđơưĩũ\u1ea1-\u1ef9]"),
}
# A short question in one of the main languages often holds a word that these have too.
_HANDICAP = {"de": 0.7, "fr": 0.7, "es": 0.7}


def detect_language(text: str, default: str = "en") -> str:
    """One of en, no, sv, vi, de, fr and es; `default` when nothing speaks against it."""
    scores = dict.fromkeys(STOP_WORDS, 0.0)
    for word, count in Counter(written_words(text[:_SAMPLE])).items():
        for language, vote in _votes(word):
            scores[language] += count * vote * _HANDICAP.get(language, 1)
    best = max(scores, key=scores.__getitem__)
    return best if scores[best] > scores.get(default, 0) else default


@lru_cache(maxsize=20_000)
def _votes(word: str) -> list[tuple[str, float]]:
    return [(language, vote) for language in STOP_WORDS if (vote := _evidence(word, language))]


def _evidence(word: str, language: str) -> float:
    lower = word.lower()
    if lower in STOP_WORDS[language]:
        return 1
    if lower in _UNACCENTED[language]:
        return 0.8
    # A capitalised word may be a name, and names keep their letters in any language.
    has_letter = language in _LETTERS and _LETTERS[language].search(word)
    return 0.6 if has_letter and word.islower() else 0
