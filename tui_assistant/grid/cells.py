"""Files by items: the table that review and extraction both fill in."""

from dataclasses import dataclass
from typing import Any, Literal

from tui_assistant.answers import Source, Thumb
from tui_assistant.documents import Document
from tui_assistant.events import Event

Kind = Literal["review", "extraction"]
Verdict = Literal["yes", "no", "not_mentioned", "not_applicable", "cannot_tell"]
FieldStatus = Literal["found", "absent", "cannot_tell"]
Outcome = Literal["pass", "advice", "warning", "fail", "none"]
Decider = Literal["model", "code", "person"]


@dataclass(frozen=True, slots=True)
class Column:
    """A checklist item or a field."""

    kind: Kind
    id: str
    question: str
    section: str = ""
    keywords: tuple[str, ...] = ()  # more words that lead to the right passages

    @property
    def label(self) -> str:
        return self.id if self.question == self.id else f"{self.id}. {self.question}"


@dataclass(frozen=True, slots=True)
class Cell:
    document: Document
    column: Column
    status: Verdict | FieldStatus
    value: Any = None  # what was extracted, as JSON
    reason: str = ""
    outcome: Outcome = "none"
    evidence: tuple[Source, ...] = ()
    trace_id: str = ""  # one trace covers a file's cells
    decided_by: Decider = "code"
    problem: str = ""  # a model error or a deadline that left the cell undecided
    thumb: Thumb | None = None

    @property
    def text(self) -> str:
        """What the cell says in a table."""
        return value_text(self.value) if self.status == "found" else self.status.replace("_", " ")

    def record(self) -> dict[str, Any]:
        """The cell as `--json` prints it."""
        if self.column.kind == "review":
            result = {"item": self.column.id, "verdict": self.status, "outcome": self.outcome}
        else:
            result = {"field": self.column.id, "status": self.status}
        return {
            "file": self.document.file,
            **result,
            "value": self.value,
            "reason": self.reason,
            "evidence": [
                {"page": s.page, "page_label": s.page_label, "quote": s.quote, "header": s.header}
                for s in self.evidence
            ],
            "question": self.column.question,
            "section": self.column.section,
            "decided_by": self.decided_by,
            "error": self.problem or None,
            "trace_id": self.trace_id,
        }


@dataclass(frozen=True)
class GridStarted(Event):
    """The first event of a run: the empty table."""

    documents: tuple[Document, ...]
    columns: tuple[Column, ...]


@dataclass(frozen=True)
class CellFilled(Event):
    cell: Cell


def value_text(value: object) -> str:
    match value:
        case None:
            return ""
        case bool():
            return "yes" if value else "no"
        case dict():
            return ", ".join(f"{k}: {value_text(v)}" for k, v in value.items() if v is not None)
        case list() | tuple():
            return "; ".join(map(value_text, value))
    return str(value)
