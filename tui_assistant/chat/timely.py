"""Other years' figures must not stand in for those of the year that was asked for."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from tui_assistant.chat.cues import Wording
from tui_assistant.chat.follow_ups import YEAR
from tui_assistant.documents import Document, Passage
from tui_assistant.evidence.quotes import best_quotes
from tui_assistant.evidence.quoting.sentences import page_sentences


@dataclass(frozen=True)
class Timely:
    years: frozenset[int]
    named: frozenset[str]  # hashes of the files that search chose for those years; all text counts

    @classmethod
    def of(cls, query: str, language: str, named: Sequence[Document]) -> "Timely":
        wording = Wording.of(query, language)
        steps = {0, -wording.has("earlier"), wording.has("later")}
        years = frozenset(year + step for year in _years(query) for step in steps)
        return cls(years, frozenset(document.hash for document in named))

    def quotes(self, question: str, hits: Sequence[Passage], terms: str = "") -> list[Passage]:
        return list(filter(self._allows, best_quotes(question, hits, terms=terms)))

    def passages(self, hits: Sequence[Passage]) -> list[Passage]:
        return list(filter(None, map(self._trimmed, hits)))

    def _trimmed(self, hit: Passage) -> Passage | None:
        """One unbroken stretch of it, since a source is cut from its page by two offsets."""
        if not self.years or hit.document.hash in self.named:
            return hit
        sentences = page_sentences(hit.document, hit.page, hit.header)
        inside = [s for s in sentences if s.start < hit.end and s.end > hit.start]
        runs = [list(run) for allowed, run in groupby(inside, self._allows) if allowed]
        if runs in ([], [inside]):
            return hit if runs else None
        run = max(runs, key=lambda run: (any(_stated(s) & self.years for s in run), len(run)))
        header = next((sentence.header for sentence in run if sentence.header), "")
        return replace(hit, start=run[0].start, end=run[-1].end, header=header)

    def _allows(self, sentence: Passage) -> bool:
        document, stated = sentence.document, _stated(sentence)
        is_periodic = YEAR.search(f"{sentence.header} {document.name} {document.title}")
        is_other_year = self.years and stated and is_periodic and not self.years & stated
        return not is_other_year or document.hash in self.named


def _stated(passage: Passage) -> set[int]:
    return _years(f"{passage.header} {passage.text}")


def _years(text: str) -> set[int]:
    return set(map(int, YEAR.findall(text)))
