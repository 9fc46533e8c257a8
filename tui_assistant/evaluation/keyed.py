"""Runs a review or an extraction against an answer key, with a run in MLflow for each model."""

from collections.abc import Awaitable, Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import product
from typing import Any

from tui_assistant.documents import Document
from tui_assistant.errors import UsageError
from tui_assistant.evaluation.checklists import Case, ChecklistReport
from tui_assistant.evaluation.examiner import workspace_models
from tui_assistant.evaluation.findings import Counts, score_findings
from tui_assistant.evaluation.mlflow_run import EXPERIMENT, log_figures
from tui_assistant.events import Emit, StepProgress
from tui_assistant.extraction.fields import Field
from tui_assistant.extraction.run import extract
from tui_assistant.grid.answer_key import Expected, document_of
from tui_assistant.grid.cells import Cell
from tui_assistant.review.items import Checklist
from tui_assistant.review.run import review
from tui_assistant.workspace import Workspace

ByModel = dict[str, list[Cell]]


@dataclass(frozen=True)
class Outcome:
    records: list[dict[str, Any]]  # one for each line of the key
    summary: dict[str, Any]
    lines: list[str]
    scores: dict[str, dict[str, float | None]]  # by model

    @property
    def errors(self) -> list[str]:
        found = (error for record in self.records for error in record["errors"].values())
        return list(dict.fromkeys(found))


@dataclass(frozen=True)
class KeyedRun:
    workspace: Workspace
    key: Sequence[Expected]
    models: Sequence[str]
    repeats: int
    emit: Emit

    async def review(self, checklist: Checklist) -> Outcome:
        self._check([item.id for item in checklist.items], "item")
        cells = await self._run(partial(review, self.workspace, checklist))
        report = ChecklistReport([Case(line, self._of(line, cells)) for line in self.key])
        records = [_record(case.expected, case.runs, case.record()) for case in report.cases]
        summary = report.summary()
        scores = {model: {"accuracy": s["accuracy"]} for model, s in summary["models"].items()}
        return self._logged("review", Outcome(records, summary, report.lines(), scores))

    async def extraction(self, fields: Sequence[Field]) -> Outcome:
        self._check([field.name for field in fields], "field")
        cells = await self._run(partial(extract, self.workspace, fields))
        found = {model: score_findings(each, self.key) for model, each in cells.items()}
        records = [_extraction_record(line, self._of(line, cells)) for line in self.key]
        summary = {"cases": len(self.key), "models": {m: f.record() for m, f in found.items()}}
        lines = [line for m, f in found.items() for line in _table(m, f.fields | {"ALL": f.total})]
        scores = {model: _shares(each.total) for model, each in found.items()}
        return self._logged("extraction", Outcome(records, summary, lines, scores))

    @cached_property
    def _documents(self) -> dict[str, Document]:
        """By the key's name for each."""
        given = self.workspace.library.documents()
        return {line.file: document_of(line, given) for line in self.key}

    def _check(self, columns: Sequence[str], kind: str) -> None:
        for line in self.key:
            if line.column not in columns or bool(line.field) != (kind == "field"):
                raise UsageError(
                    f"The answer key has {line.column}, which is not one of the {kind}s.",
                    f"They are: {', '.join(columns)}.",
                )

    async def _run(self, fill: Callable[..., Awaitable[list[Cell]]]) -> ByModel:
        """Every run asks the model afresh, and no person's verdict counts."""
        documents = list(dict.fromkeys(self._documents.values()))
        models = workspace_models(self.workspace, self.models)
        cells: ByModel = {model: [] for model in models}
        with self.workspace.tracker.use_experiment(EXPERIMENT):
            for done, (model, _) in enumerate(product(models, range(self.repeats))):
                self.emit(StepProgress("Runs", done, len(models) * self.repeats))
                self.workspace.use_model(model)
                cells[model] += await fill(documents, self.emit, reuse=False)
        return cells

    def _of(self, line: Expected, cells: ByModel) -> ByModel:
        place = self._documents[line.file].file, line.column
        return {
            model: [cell for cell in each if (cell.document.file, cell.column.id) == place]
            for model, each in cells.items()
        }

    def _logged(self, kind: str, outcome: Outcome) -> Outcome:
        with self.workspace.tracker.use_experiment(EXPERIMENT):
            for model, scores in outcome.scores.items():
                log_figures(f"{kind} {model}", {"model": model, "repeats": self.repeats}, scores)
        return outcome


def _record(line: Expected, cells: ByModel, details: dict[str, Any]) -> dict[str, Any]:
    errors = {model: c.problem for model, each in cells.items() for c in each if c.problem}
    return {"case": f"{line.file}: {line.column}", **details, "errors": errors}


def _extraction_record(line: Expected, cells: ByModel) -> dict[str, Any]:
    counts = score_findings([cell for each in cells.values() for cell in each], [line]).total
    scores = {name: share for name, share in _shares(counts).items() if share is not None}
    values = {model: [cell.value for cell in each] for model, each in cells.items()}
    return _record(line, cells, {"scores": scores, "expected": line.value, "values": values})


def _shares(counts: Counts) -> dict[str, float | None]:
    return {"precision": counts.precision, "recall": counts.recall}


def _table(model: str, fields: dict[str, Counts]) -> Iterator[str]:
    width = max(map(len, [model, *fields]))
    yield f"{model:<{width}}  precision     recall"
    for name, counts in fields.items():
        shown = ("-" if share is None else f"{share:.2f}" for share in _shares(counts).values())
        yield f"{name:<{width}}" + "".join(f"{text:>11}" for text in shown)
