"""Which of a question's words a stretch of text has."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

from tui_assistant.text.language import detect_language
from tui_assistant.text.mentions import without_mentions
from tui_assistant.text.words import is_stop_word, stem, written_words

_SHORTEST_ROOT = 4
_RELATED = 0.7

Matches = dict[str, float]  # for each of the question's terms, 1 or less


@dataclass(frozen=True, slots=True)
class Words:
    terms: frozenset[str]  # stems, without stop words
    pairs: frozenset[str]  # neighbours, with stop words
    forms: frozenset[str]  # as written, in lower case


@lru_cache(maxsize=4096)
def words_of(text: str, language: str, spoken: str = "") -> Words:
    """`spoken` is the language of the text itself, where it is stemmed as another."""
    forms = [word.lower() for word in written_words(text)]
    roots = [_stem(form, language) for form in forms]
    kept = [not is_stop_word(form, spoken or language) for form in forms]
    marked = list(zip(roots, kept, strict=True))
    return Words(
        frozenset(root for root, keep in marked if keep),
        frozenset(f"{a} {b}" for (a, first), (b, second) in pairwise(marked) if first or second),
        frozenset(form for form, keep in zip(forms, kept, strict=True) if keep),
    )


class Question:
    """A question, stemmed as one language."""

    def __init__(self, text: str, language: str) -> None:
        text = without_mentions(text)
        self.language = language
        self.words = words_of(text, language, detect_language(text, language))
        self._names = {_stem(word, language) for word in written_words(text) if word[0].isupper()}
        self._alike: dict[str, Matches] = {}

    def matches(self, terms: Iterable[str]) -> Matches:
        return union(*map(self.like, terms))

    def beyond(self, file_names: str) -> frozenset[str]:
        """Its terms but for the names that files have, unless it is little more than those."""
        rest = self.words.terms - (self._names & words_of(file_names, self.language).terms)
        return rest if len(rest) > 1 else self.words.terms

    def not_in(self, rest: str) -> frozenset[str]:
        """Its stems and word forms that a shortened wording of it has lost."""
        kept = Question(rest, self.language).words
        return (self.words.terms - kept.terms) | (self.words.forms - kept.forms)

    def like(self, term: str) -> Matches:
        if term not in self._alike:
            strengths = ((asked, _likeness(asked, term)) for asked in self.words.terms)
            self._alike[term] = {asked: strength for asked, strength in strengths if strength}
        return self._alike[term]


def union(*found: Matches) -> Matches:
    best: Matches = {}
    for matches in found:
        for key, strength in matches.items():
            best[key] = max(strength, best.get(key, 0))
    return best


_stem = lru_cache(maxsize=20_000)(stem)


def _likeness(asked: str, term: str) -> float:
    """Part of a compound, or another form than the stemmer knows, counts for less."""
    if asked == term:
        return 1
    short, long = sorted((asked, term), key=len)
    if len(short) < _SHORTEST_ROOT or short[:_SHORTEST_ROOT] not in long:
        return 0
    if not short.isalpha():
        return _RELATED if long.endswith(short) and long[0].isalpha() else 0  # FY2024
    shared = (
        len(short)
        if short in long
        else next(n for n, letter in enumerate(short) if letter != long[n])
    )
    if shared < max(_SHORTEST_ROOT, 0.6 * len(short)):
        return 0
    # The text may be narrower than the question, but "property" is not "property tax".
    broader = len(asked) - shared > _SHORTEST_ROOT
    return _RELATED * math.sqrt(shared / len(long)) + (0 if broader else 0.1)
