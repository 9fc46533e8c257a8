"""Puts one model's results into MLflow as an evaluation run."""

import io
import os
from collections.abc import Mapping, Sequence
from contextlib import redirect_stderr, redirect_stdout
from typing import Any

from tui_assistant.evaluation.cases import Case
from tui_assistant.evaluation.results import Result
from tui_assistant.evaluation.summary import summarise
from tui_assistant.tracking.tracker import Tracker

EXPERIMENT = "eval"

# The answers and scores exist already, so there is no server to spare and only SQLite to wait for.
_HARNESS = {
    "MLFLOW_GENAI_EVAL_MAX_WORKERS": "1",
    "MLFLOW_GENAI_EVAL_PREDICT_RATE_LIMIT": "0",
    "MLFLOW_GENAI_EVAL_SCORER_RATE_LIMIT": "0",
}


def log_run(
    tracker: Tracker,
    name: str,
    parameters: Mapping[str, object],
    scored: Sequence[tuple[Case, Result]],
    *,
    recorded: bool,
    detailed: int,
) -> str:
    """Call within `tracker.use_experiment`. Returns the id of MLflow's run.

    The metrics and the table of scores cover every case. MLflow takes far longer to store a case
    with its assessments than we take to score it, so only the `detailed` worst go through that.
    """
    import mlflow
    from mlflow.genai.evaluation import harness

    os.environ.update(_HARNESS)
    harness._warmup_databricks_sdk = lambda: None  # an import of over a second, for judges only
    tracker.flush()
    worst = sorted(scored, key=lambda pair: (not pair[1].errors, bool(pair[1].passed)))[:detailed]
    rows = [_row(number, *pair, recorded) for number, pair in enumerate(worst)]
    # A turn on a document that was unlocked for one run has no trace there, and gets none.
    rows = [row for row in rows if recorded or row["trace"]]

    # Without aggregations: MLflow's own means would leave errors out.
    @mlflow.genai.scorer(aggregations=[])
    def docassist(inputs: dict[str, Any]) -> list[Any]:
        return _feedback(worst[inputs["row"]][1])

    results = [result for _, result in scored]
    with (
        redirect_stdout(io.StringIO()),
        redirect_stderr(io.StringIO()),
        mlflow.start_run(run_name=name) as run,
    ):
        mlflow.log_params(dict(parameters))
        if rows:
            mlflow.genai.evaluate(data=rows, scorers=[docassist])
        mlflow.log_metrics(_known(_metrics(results)))
        mlflow.log_table(_table(results), "scores.json")
    return str(run.info.run_id)


def log_figures(
    name: str, parameters: Mapping[str, object], metrics: Mapping[str, float | None]
) -> None:
    """A run that has no rows of question and answer."""
    import mlflow

    with mlflow.start_run(run_name=name):
        mlflow.log_params(dict(parameters))
        mlflow.log_metrics(_known(metrics))


def _row(number: int, case: Case, result: Result, recorded: bool) -> dict[str, Any]:
    import mlflow

    row: dict[str, Any] = {"inputs": {"question": case.question, "row": number}}
    expected = case.expected.response
    row["expectations"] = {"expected_response": expected} if expected else {}
    if not recorded:
        return row | {"trace": result.trace_id and mlflow.get_trace(result.trace_id, silent=True)}
    # `forget` finds the copy by its trace's id, or else by the names of the files.
    row["tags"] = {"trace_id": case.trace_id} if case.trace_id else {}
    files = case.named_files
    return row | {"outputs": {"answer": case.output.answer if case.output else "", "files": files}}


def _feedback(result: Result) -> list[Any]:
    from mlflow.entities import AssessmentSource, Feedback

    feedback = [
        Feedback(
            name=name,
            value=score.value,
            rationale=score.rationale,
            source=AssessmentSource("LLM_JUDGE", score.judge) if score.judge else None,
        )
        for name, score in result.scores.items()
        if score.value is not None
    ]
    feedback += [Feedback(name=name, error=error) for name, error in result.errors.items()]
    if result.lost:
        feedback.append(Feedback("lost_in", result.lost.step, rationale=result.lost.reason))
    return feedback


def _metrics(results: Sequence[Result]) -> dict[str, float | None]:
    summary = summarise(results)
    return {
        "accuracy": summary.accuracy,
        "cases": summary.cases,
        "errors": summary.errors,
        **{f"{name}/mean": mean for name, mean in (summary.scores | summary.usage).items()},
        **{f"seconds/{step}": seconds for step, seconds in summary.step_seconds.items()},
    }


def _known(metrics: Mapping[str, float | None]) -> dict[str, float]:
    return {name: value for name, value in metrics.items() if value is not None}


def _table(results: Sequence[Result]) -> dict[str, list[Any]]:
    """Figures only: an artifact must not quote a document."""
    names = dict.fromkeys(name for result in results for name in result.values)
    return {
        "case": [str(result.case) for result in results],
        "repeat": [result.repeat for result in results],
        "passed": [result.passed for result in results],
        "errors": [", ".join(result.errors) for result in results],
        **{name: [result.values.get(name) for result in results] for name in names},
    }
