"""Scores a checklist against an answer key: accuracy for each model and each item."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import Any

from tui_assistant.grid.answer_key import Expected
from tui_assistant.grid.cells import Cell


@dataclass(frozen=True)
class Case:
    """A line of the key, and what each model said in each of its runs."""

    expected: Expected
    runs: dict[str, list[Cell]]

    def accuracy(self, model: str) -> float:
        """A run that failed counts as wrong."""
        return fmean(
            not cell.problem
            and cell.status == self.expected.verdict
            and self.expected.outcome in (None, cell.outcome)
            for cell in self.runs[model]
        )

    def record(self) -> dict[str, Any]:
        return {
            "scores": {"accuracy": round(fmean(map(self.accuracy, self.runs)), 3)},
            "expected": self.expected.verdict,
            "verdicts": {model: [c.status for c in cells] for model, cells in self.runs.items()},
            "outcomes": {model: [c.outcome for c in cells] for model, cells in self.runs.items()},
        }


@dataclass(frozen=True)
class ChecklistReport:
    cases: Sequence[Case]

    def summary(self) -> dict[str, Any]:
        by_item: dict[str, list[Case]] = {}
        for case in self.cases:
            by_item.setdefault(case.expected.column, []).append(case)
        commonest = sum(
            max(Counter(case.expected.verdict for case in cases).values())
            for cases in by_item.values()
        )
        models = {
            model: {
                "accuracy": _mean(case.accuracy(model) for case in self.cases),
                "cannot_tell": _mean(
                    cell.status == "cannot_tell" for case in self.cases for cell in case.runs[model]
                ),
                "same_each_run": _mean(
                    len({(cell.status, cell.outcome) for cell in case.runs[model]}) == 1
                    for case in self.cases
                ),
                "items": {
                    item: _mean(case.accuracy(model) for case in cases)
                    for item, cases in by_item.items()
                },
            }
            for model in self.cases[0].runs
        }
        guessing = round(commonest / len(self.cases), 3)
        return {"cases": len(self.cases), "commonest_verdict": guessing, "models": models}

    def lines(self) -> list[str]:
        summary = self.summary()
        models = summary["models"]
        items = next(iter(models.values()))["items"]
        rows = [(item, [m["items"][item] for m in models.values()]) for item in items]
        for name in ("accuracy", "cannot_tell", "same_each_run"):
            rows.append((name.replace("_", " ").upper(), [m[name] for m in models.values()]))
        width = max(len(name) for name, _ in rows)
        lines = ["  ".join([" " * width, *models])]
        for name, scores in rows:
            shown = (f"{s:.2f}".rjust(len(m)) for m, s in zip(models, scores, strict=True))
            lines.append("  ".join([name.ljust(width), *shown]))
        guessing = summary["commonest_verdict"]
        return [*lines, f"Always giving an item's commonest verdict scores {guessing:.2f}."]


def _mean(values: Iterable[float]) -> float:
    return round(fmean(values), 3)
