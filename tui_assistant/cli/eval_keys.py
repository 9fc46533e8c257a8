"""The forms of `docassist eval` that take an answer key: `--checklist` and `--fields`."""

import asyncio
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import click

from tui_assistant.cli.common import exit_if_failed, open_workspace, print_json, print_text, tell
from tui_assistant.cli.progress import Progress
from tui_assistant.evaluation.gate import parse_thresholds, shortfalls
from tui_assistant.evaluation.keyed import KeyedRun
from tui_assistant.extraction.field_lists import load_fields
from tui_assistant.grid.answer_key import key_files, read_key
from tui_assistant.review.checklist import load_checklist


def evaluate_against_key(arguments: Sequence[str], options: dict[str, Any], as_json: bool) -> None:
    paths = [Path(path) for path in (options["key"], *arguments) if path]
    if not paths:
        raise click.UsageError("Name the answer key.")
    key = read_key(paths[0])
    checklist = load_checklist(options["checklist"]) if options["checklist"] else None
    fields = () if checklist else load_fields(options["fields"])
    scorers = ["accuracy"] if checklist else ["precision", "recall"]
    thresholds = parse_thresholds(options["thresholds"], scorers)
    with open_workspace(paths[1:] or key_files(key, paths[0])) as (workspace, reports):
        run = KeyedRun(workspace, key, options["models"], options["repeat"], Progress())
        outcome = asyncio.run(run.review(checklist) if checklist else run.extraction(fields))
    if as_json:
        for record in [*outcome.records, {"summary": outcome.summary}]:
            print_json(record)
    else:
        print_text("\n".join(outcome.lines))
    failures = outcome.errors
    for model, scores in outcome.scores.items():
        failures += shortfalls(model, scores, thresholds)
    for failure in failures:
        tell(failure)
    exit_if_failed(reports, bool(failures))
