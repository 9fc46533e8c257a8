"""Checks each claim of an answer against its sources, and marks the result in the text."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from tui_assistant.answers import Claim, Source
from tui_assistant.documents import Document, Page, Passage
from tui_assistant.evidence.arithmetic import Calculation
from tui_assistant.evidence.checking.draft import Sentence, parse
from tui_assistant.evidence.checking.judge import Judge, Verdict
from tui_assistant.evidence.checking.marks import MARK, mark
from tui_assistant.evidence.checking.sums import Sums
from tui_assistant.evidence.checking.support import Evidence


@dataclass(frozen=True, slots=True)
class Verified:
    text: str
    claims: tuple[Claim, ...]
    sources: tuple[Source, ...]


def verify(
    answer: str,
    passages: Sequence[Passage],
    *,
    question: str = "",
    calculations: Sequence[Calculation] = (),
    language: str = "en",
    first_page: Callable[[Document], str] = lambda document: "",
) -> Verified:
    """Marker [n] in `answer` means `passages[n - 1]`; in the result, the source numbered n.

    `first_page` gives a document's opening text, which often names what later pages call "we".
    """
    evidence = Evidence(passages, language, first_page)
    draft, verdicts = judged(answer, evidence, question, calculations)
    sources: dict[tuple[str, int, int], Source] = {}
    claims: list[Claim] = []
    text, position = "", 0
    for sentence, verdict in verdicts:
        cited = []
        for passage in dict.fromkeys(statement.passage for statement in verdict.statements):
            place = passage.document.hash, passage.page.number, passage.start
            cited.append(sources.setdefault(place, Source.of(len(sources) + 1, passage)))
        numbers = tuple(source.n for source in cited)
        claims.append(Claim(sentence.text, verdict.status, numbers, _reason(verdict, cited)))
        text += f"{draft[position : sentence.end]} {_marks(verdict, numbers, language)}"
        position = sentence.end
    return Verified((text + draft[position:]).strip(), tuple(claims), tuple(sources.values()))


def plain(text: str) -> str:
    """Without markers and marks."""
    return MARK.sub("", text)


def as_passage(context: str) -> Passage:
    return Passage(Document("", "", ""), Page(1, context), 0, len(context))


def judged(
    answer: str, evidence: Evidence, question: str, calculations: Sequence[Calculation] = ()
) -> tuple[str, list[tuple[Sentence, Verdict]]]:
    """The answer without markers, and those of its sentences that claim something."""

    def is_quoted(before: str, number: int) -> bool:
        words = r"\W+".join(re.findall(r"\w+", before)[-2:])
        own = re.compile(rf"{words}\W{{0,2}}\[{number}\]")
        return bool(words) and any(own.search(sheet.page.text) for sheet in evidence.sheets)

    draft, sentences = parse(answer, is_quoted)
    judge = Judge(evidence, Sums(evidence, calculations, draft), question)
    verdicts = ((sentence, judge.verdict(sentence, len(sentences) == 1)) for sentence in sentences)
    return draft, [(sentence, verdict) for sentence, verdict in verdicts if verdict]


def _marks(verdict: Verdict, numbers: Sequence[int], language: str) -> str:
    markers = "".join(f"[{n}]" for n in numbers)
    if verdict.status == "found":
        return markers
    return f"{markers} {mark(verdict.status, language, _sums(verdict))}".strip()


def _sums(verdict: Verdict) -> str:
    return "; ".join(map(str, verdict.sums))


def _reason(verdict: Verdict, cited: Sequence[Source]) -> str:
    if verdict.fault:
        return verdict.fault.reason
    places = ", ".join(dict.fromkeys(f"p. {source.page_label}" for source in cited))
    if verdict.sums:
        return f"{_sums(verdict)}, with figures found on {places}"
    return f"{'' if verdict.status == 'found' else 'numbers and names '}found on {places}"
