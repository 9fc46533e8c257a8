"""Precision and recall of extraction against a key. A value or list entry counts once."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from tui_assistant.evidence.numbers import figures, same_currency
from tui_assistant.grid.answer_key import Expected, document_of
from tui_assistant.grid.cells import Cell, value_text
from tui_assistant.text.words import words


@dataclass(frozen=True)
class Counts:
    right: int = 0
    found: int = 0
    expected: int = 0

    def __add__(self, other: "Counts") -> "Counts":
        return Counts(
            self.right + other.right, self.found + other.found, self.expected + other.expected
        )

    @property
    def precision(self) -> float | None:
        return self.right / self.found if self.found else None

    @property
    def recall(self) -> float | None:
        return self.right / self.expected if self.expected else None

    def record(self) -> dict[str, Any]:
        return {"precision": self.precision, "recall": self.recall, **vars(self)}


@dataclass(frozen=True)
class FindingScores:
    fields: dict[str, Counts]

    @property
    def total(self) -> Counts:
        return sum(self.fields.values(), Counts())

    def record(self) -> dict[str, Any]:
        by_field = {name: counts.record() for name, counts in self.fields.items()}
        return {**self.total.record(), "fields": by_field}


def score_findings(cells: Sequence[Cell], key: Sequence[Expected]) -> FindingScores:
    """Only what the key has a line for is scored. Cells of repeated runs add up."""
    documents = list({cell.document.file: cell.document for cell in cells}.values())
    fields: dict[str, Counts] = {}
    for line in key:
        file = document_of(line, documents).file
        scored = [c for c in cells if (c.document.file, c.column.id) == (file, line.column)]
        counts = (_count(_entries(cell.value), _entries(line.value)) for cell in scored)
        fields[line.column] = sum(counts, fields.get(line.column, Counts()))
    return FindingScores(fields)


def _entries(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [] if value is None else [value]


def _count(found: list[Any], expected: list[Any]) -> Counts:
    unmatched = list(found)
    for wanted in expected:
        matches = [entry for entry in unmatched if _agrees(entry, wanted)]
        if matches:
            unmatched.remove(wanted if wanted in matches else matches[0])
    return Counts(len(found) - len(unmatched), len(found), len(expected))


def _agrees(found: Any, wanted: Any) -> bool:
    """A finding needs every detail that the key gives. Text must hold the key's words in a row."""
    if isinstance(wanted, dict):
        return isinstance(found, dict) and all(_agrees(found.get(k), v) for k, v in wanted.items())
    if found is None or wanted is None:
        return found is wanted
    texts = value_text(found), value_text(wanted)
    ours, theirs = ([f for f in figures(text) if f.text == text] for text in texts)
    if ours and theirs:
        a, b = ours[0], theirs[0]
        same_unit = b.unit in ("", a.unit) and same_currency(a.currency, b.currency)
        return (a.value, a.date) == (b.value, b.date) and same_unit
    have, need = (" ".join(words(text)) for text in texts)
    return f" {need} " in f" {have} "
