"""The forms of `docassist eval` that score answers to questions."""

import asyncio
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from tui_assistant.bundle import bundled
from tui_assistant.cli.common import exit_if_failed, open_workspace, print_json, print_text, tell
from tui_assistant.cli.progress import Progress
from tui_assistant.errors import UsageError
from tui_assistant.evaluation.cases import Case
from tui_assistant.evaluation.gate import parse_thresholds
from tui_assistant.evaluation.real_use import TraceFilter, cases_from_traces
from tui_assistant.evaluation.report import case_lines
from tui_assistant.evaluation.results import CaseScored
from tui_assistant.evaluation.run import Evaluation, Plan
from tui_assistant.evaluation.scoring import SCORERS
from tui_assistant.evaluation.sources import SUITE, SUITE_THRESHOLDS, documents_for, load_cases
from tui_assistant.events import Event, StepProgress
from tui_assistant.workspace import Workspace


def score_recordings(arguments: Sequence[str], options: dict[str, Any], as_json: bool) -> None:
    plan = _plan(options, {})
    with Workspace() as workspace:
        if arguments:
            cases = load_cases(arguments[0], recorded=True, emit=Progress())
        else:
            count, start = options["trace_count"], options["start_date"]
            wanted = TraceFilter(count, start, options["sample_rate"] or 1, options["rating"])
            cases = cases_from_traces(workspace.sessions, wanted)
        if not cases:
            raise UsageError("No turn matches.", "Ask some questions, or loosen the filters.")
        exit_if_failed((), _evaluate(workspace, cases, plan, as_json))


def run_agent(arguments: Sequence[str], options: dict[str, Any], as_json: bool) -> None:
    dataset, *named = arguments or (str(SUITE), str(bundled("sample_docs")))
    plan = _plan(options, {} if arguments else SUITE_THRESHOLDS)
    cases = load_cases(dataset, recorded=False, emit=Progress())
    paths = [Path(path) for path in named] or documents_for(cases, Path(dataset).parent)
    with open_workspace(paths) as (workspace, reports):
        exit_if_failed(reports, _evaluate(workspace, cases, plan, as_json))


def _plan(options: dict[str, Any], usual_thresholds: dict[str, float]) -> Plan:
    return Plan(
        recorded=options["recorded"] or options["from_traces"],
        models=options["models"],
        repeats=options["repeat"],
        judge=options["judge"],
        baseline=options["baseline"],
        thresholds=usual_thresholds
        | parse_thresholds(options["thresholds"], ["accuracy", *SCORERS]),
        resume=options["resume"],
        detailed=Plan.detailed if options["log_cases"] is None else options["log_cases"],
    )


def _evaluate(workspace: Workspace, cases: list[Case], plan: Plan, as_json: bool) -> bool:
    """Returns whether the gate is closed."""
    progress = Progress()
    several = len(plan.models) > 1 or plan.repeats > 1

    def show(event: Event) -> None:
        if not isinstance(event, CaseScored):
            progress(event)
            return
        progress(StepProgress("", 0, 0))  # clears the progress line
        if as_json:
            print_json(event.result.record())
        else:
            print_text("\n".join(case_lines(event.result, with_model=several)))

    try:
        report = asyncio.run(Evaluation(workspace, cases, plan, show).run())
    except KeyboardInterrupt:
        tell("Stopped. Add --resume to the same command to continue.")
        raise
    if as_json:
        print_json(report.record())
        for failure in report.failures:
            tell(failure)
    else:
        print_text("\n".join(report.lines()))
    return bool(report.failures)
