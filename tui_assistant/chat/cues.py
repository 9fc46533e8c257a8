"""Finds the cue words of `cues.toml` in a message."""

import re
import tomllib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import dropwhile
from pathlib import Path

from tui_assistant.text.language import detect_language
from tui_assistant.text.stop_words import STOP_WORDS
from tui_assistant.text.words import fold, words

_CUES = tomllib.loads((Path(__file__).parent / "cues.toml").read_text(encoding="utf-8"))
PLEASANTRIES = ("about", "farewell", "thanks", "greeting")
GROUPS = {
    "kind": ("contract", "report", "manual", "other_kind"),
    "focus": ("risk", "advice"),
    "part": ("page", "other_part"),
}
_LONGEST_REQUEST = 8  # words


@dataclass(frozen=True)
class Wording:
    text: str  # folded words, one space between them
    language: str

    @classmethod
    def of(cls, message: str, language: str) -> "Wording":
        return cls(" ".join(words(message)), language)

    def has(self, *kinds: str) -> bool:
        return bool(_pattern(self.language, kinds).search(self.text))

    def translated(self, kinds: Sequence[str], language: str) -> list[str]:
        """All that language's cues of those kinds that this message has."""
        return [cue for kind in kinds if self.has(kind) for cue in cues(kind, language)]

    def starts_with(self, *kinds: str) -> bool:
        return bool(_pattern(self.language, kinds).match(self.text))

    def opens_with_stop_word(self) -> bool:
        return self.text.partition(" ")[0] in _stop_words(self.language)

    def split(self, kind: str) -> list[str]:
        """What stands before, between and after the cues of this kind."""
        return [part.strip() for part in _pattern(self.language, (kind,)).split(self.text)]

    def has_pair(self, first: tuple[str, ...], second: tuple[str, ...]) -> bool:
        """A cue of the first kinds, with only stop words before one of the second."""
        return any(
            self._bare(self.text[match.end() :]).starts_with(*second)
            for match in _pattern(self.language, first).finditer(self.text)
        )

    def without(self, *kinds: str) -> "Wording":
        kept = _pattern(self.language, kinds).sub("", self.text).split()
        return Wording(" ".join(kept), self.language)

    def after(self, kind: str) -> str:
        """What follows the first cue of this kind, from its first word that is no stop word."""
        rest = " ".join(_pattern(self.language, (kind,)).split(self.text, maxsplit=1)[1:]).split()
        return " ".join(dropwhile(_stop_words(self.language).__contains__, rest))

    def content(self, *ignored: str) -> list[str]:
        """The words that are neither stop words nor cues of these kinds."""
        stop = _stop_words(self.language)
        return [word for word in self.without(*ignored).text.split() if word not in stop]

    def pleasantry(self) -> str:
        """The kind of pleasantry, if the message is nothing else."""
        if self.without(*PLEASANTRIES, "courtesy").text:
            return ""
        return next((kind for kind in PLEASANTRIES if self.has(kind)), "")

    def _bare(self, text: str) -> "Wording":
        return Wording(" ".join(Wording(text, self.language).content()), self.language)


def language_of(message: str, default: str) -> str:
    """A message too short to have function words may still be known by its cues."""
    detected = detect_language(message, default)
    for language in dict.fromkeys((detected, *_CUES)):
        wording = Wording.of(message, language)
        if language in _CUES and (wording.pleasantry() or wording.starts_with("summary")):
            return language
    return detected


def language_asked_for(message: str, language: str) -> tuple[str, str]:
    """The message without a closing "in Swedish", and that language, if it is for the answer."""
    is_summary = Wording.of(message, language).has("summary")
    for word in list(re.finditer(r"\w+", message))[1:][-_LONGEST_REQUEST:]:
        before = message[: word.start()].rstrip(" (")
        ending = Wording.of(message[word.start() :], language)
        # "Must the supplier reply in English?" asks about the documents.
        commands = ending.has("reply") and before.endswith((".", ",", "?", "!"))
        for wanted in _CUES:
            rest = ending.without(f"in_{wanted}", "reply", "courtesy")
            if ending.has(f"in_{wanted}") and not rest.text and (is_summary or commands):
                return before.rstrip(","), wanted
    return message, ""


def cues(kind: str, language: str) -> list[str]:
    listed = _CUES.get(language, _CUES["en"])
    return [fold(cue) for member in GROUPS.get(kind, (kind,)) for cue in listed[member]]


@cache
def _pattern(language: str, kinds: tuple[str, ...]) -> re.Pattern[str]:
    phrases = sorted({cue for kind in kinds for cue in cues(kind, language)}, key=len, reverse=True)
    return re.compile(rf"\b(?:{'|'.join(phrases)})\b" if phrases else "(?!)")


@cache
def _stop_words(language: str) -> frozenset[str]:
    return frozenset(fold(word) for word in STOP_WORDS.get(language, ()))
