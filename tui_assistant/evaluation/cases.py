"""One row of a dataset: what is asked, what is expected, and any answer that was recorded."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import PurePosixPath
from typing import Any, Literal

import msgspec

from tui_assistant.answers import Answer, Claim, Intent, Span, Thumb, ToolCall, Turn, TurnStatus
from tui_assistant.sessions.dataset import records
from tui_assistant.text.words import fold, words


@dataclass(frozen=True, slots=True)
class Evidence:
    """A place in a document. Any part may be left out."""

    file: str = ""
    page: int = 0
    quote: str = ""
    hash: str = ""

    def in_file(self, file: str, hash: str = "") -> bool:
        """A renamed file keeps its hash, and an edited one its name."""
        if not self.file or (hash and hash == self.hash):
            return True
        shorter, longer = sorted((_path(self.file), _path(file)), key=len)
        return longer.endswith(shorter) or str(PurePosixPath(longer).with_suffix("")) == shorter

    def on_page_of(self, passage: "Evidence") -> bool:
        if not self.in_file(passage.file, passage.hash):
            return False
        return self.page == passage.page if self.page else self.quoted_in(passage.quote)

    def quoted_in(self, text: str) -> bool:
        return f" {' '.join(words(self.quote))} " in f" {' '.join(words(text))} " or not self.quote

    def __str__(self) -> str:
        place = f"{self.file} PDF page {self.page}" if self.page else self.file
        return place.strip() or "the expected quote"


@dataclass(frozen=True, slots=True)
class ExpectedTool:
    name: str
    arguments: dict[str, Any] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Expectations:
    response: str = ""
    criteria: tuple[str, ...] = ()
    intent: Intent | None = None
    abstained: bool | None = None
    language: Literal["en", "no", "sv", "vi", "de", "fr", "es"] | None = None
    evidence: tuple[Evidence, ...] = ()
    tools: tuple[ExpectedTool, ...] | None = None  # empty: no tool should be called


@dataclass(frozen=True, slots=True)
class Output:
    """An answer as a dataset holds it. None means that the dataset does not say."""

    answer: str = ""
    context: tuple[str, ...] | None = None
    intent: Intent | None = None
    status: TurnStatus = "complete"
    abstained: bool | None = None
    query: str = ""
    model: str = ""
    sources: tuple[Evidence, ...] | None = None
    retrieved: tuple[Evidence, ...] | None = None
    passages_shown: int = 0
    documents: dict[str, str] = field(default_factory=dict)
    seconds: float | None = None
    claims: tuple[Claim, ...] = ()
    tool_calls: tuple[ToolCall, ...] | None = None
    spans: tuple[Span, ...] = ()

    @property
    def passages(self) -> tuple[str, ...] | None:
        """What the search returned, whether or not the answer was given it."""
        return self.context if self.retrieved is None else tuple(p.quote for p in self.retrieved)

    @classmethod
    def of(cls, answer: Answer) -> "Output":
        """By way of the export, so that a live answer scores as its recording would."""
        return msgspec.convert(records([Turn(answer)])[0]["outputs"], cls)


@dataclass(frozen=True, slots=True)
class EarlierTurn:
    """Without an answer, it is asked again before the case."""

    question: str
    answer: str = ""
    query: str = ""
    intent: Intent = "document_question"


@dataclass(frozen=True, slots=True)
class Case:
    id: str | int
    question: str
    history: tuple[EarlierTurn, ...] = ()
    files: tuple[str, ...] = ()
    expected: Expectations = Expectations()
    output: Output | None = None
    rating: Thumb | None = None
    complaint: str = ""  # the reason and note that came with the rating
    trace_id: str = ""

    @property
    def named_files(self) -> list[str]:
        """The documents of a recorded answer, or else whichever files the row names."""
        if self.output and self.output.documents:
            return list(self.output.documents)
        return [*self.files, *(each.file for each in self.expected.evidence if each.file)]

    def may_quote(self, file: str, hash: str) -> bool:
        """Whether the row's own text can be from that document. Where it names none, from any."""
        expected = self.expected
        if any(turn.answer for turn in self.history):
            return True
        if expected.evidence:
            return any(each.in_file(file, hash) for each in expected.evidence)
        return bool(expected.response or expected.criteria)


def case_keys(cases: Sequence[Case]) -> list[str]:
    """What identifies each case in another run, even if rows were added or moved."""
    seen: dict[str, int] = {}
    keys = []
    for case in cases:
        asked = digest((case.question, [turn.question for turn in case.history], case.files))
        seen[asked] = seen.get(asked, 0) + 1
        keys.append(f"{asked}-{seen[asked]}")
    return keys


def digest(value: object) -> str:
    return hashlib.sha256(msgspec.json.encode(value, order="deterministic")).hexdigest()[:16]


def _path(file: str) -> str:
    return "/" + fold(file).replace("\\", "/").lstrip("~./")
