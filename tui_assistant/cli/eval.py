"""`docassist eval`."""

from collections.abc import Sequence
from typing import Any

import click

from tui_assistant.cli.common import json_option

_FILTERS = ("trace_count", "start_date", "sample_rate", "rating")
_CHAT_ONLY = ("recorded", "from_traces", "judge", "baseline", "resume", "log_cases")


@click.command()
@click.argument("arguments", nargs=-1, metavar="[DATASET [PATH]...]")
@click.option("--recorded", is_flag=True, help="Score the dataset's own answers; run nothing.")
@click.option("--from-traces", is_flag=True, help="Score the answers of real use.")
@click.option("--trace-count", type=click.IntRange(min=1), metavar="N", help="The newest N.")
@click.option("--start-date", type=click.DateTime(), metavar="DATE", help="From YYYY-MM-DD on.")
@click.option(
    "--sample-rate", type=click.FloatRange(0, 1, min_open=True), metavar="SHARE", help="A sample."
)
@click.option(
    "--rating",
    type=click.Choice(["up", "down", "any", "none"], case_sensitive=False),
    help="Only turns rated so.",
)
@click.option("--model", "models", multiple=True, metavar="MODEL", help="Repeat it to compare.")
@click.option("--repeat", type=click.IntRange(min=1), default=1, metavar="N", help="Runs of each.")
@click.option(
    "--judge",
    is_flag=False,
    flag_value="",
    metavar="[MODEL]",
    help="Let a model score what code cannot; a local one unless you name it.",
)
@click.option("--baseline", metavar="RUN", help='Compare with that run, or with the "last".')
@click.option(
    "--threshold",
    "thresholds",
    multiple=True,
    metavar="[SCORER=]SHARE",
    help="Exit with 1 if accuracy, or that scorer's mean, is lower.",
)
@click.option("--resume", is_flag=True, help="Continue the same run where it stopped or failed.")
@click.option(
    "--log-cases",
    type=click.IntRange(min=0),
    metavar="N",
    help="How many cases MLflow gets in detail, worst first (60).",
)
@click.option("--checklist", metavar="CHECKLIST", help="Score a review against an answer key.")
@click.option("--fields", metavar="FIELDS", help="Score an extraction against an answer key.")
@click.option("--key", metavar="FILE", help="The answer key, if it is not the first argument.")
@json_option
def command(arguments: tuple[str, ...], as_json: bool, **options: Any) -> None:
    """Measure the agent on a dataset.

    DATASET is a JSON lines or CSV file, or the name of an MLflow dataset. Without one, the
    shipped regression suite runs on the sample documents.
    """
    _check(arguments, options)
    if options["checklist"] or options["fields"]:
        from tui_assistant.cli.eval_keys import evaluate_against_key as evaluate
    elif options["recorded"] or options["from_traces"]:
        from tui_assistant.cli.eval_cases import score_recordings as evaluate
    else:
        from tui_assistant.cli.eval_cases import run_agent as evaluate
    evaluate(arguments, options, as_json)


def _check(arguments: Sequence[str], options: dict[str, Any]) -> None:
    unset = (None, False, ())
    given = {name for name, value in options.items() if not any(value is u for u in unset)}
    given -= {"repeat"} if options["repeat"] == 1 else set()
    for names, allowed, why in (
        (_FILTERS, "from_traces" in given, "needs --from-traces"),
        (["key"], given & {"checklist", "fields"}, "needs --checklist or --fields"),
        (["fields"], "checklist" not in given, "does not go with --checklist"),
        (_CHAT_ONLY, not given & {"checklist", "fields"}, "does not go with an answer key"),
        (["models", "repeat"], not given & {"recorded", "from_traces"}, "needs answers to run"),
        (["from_traces"], not arguments, "takes no dataset"),
        (["recorded"], len(arguments) == 1 or "from_traces" in given, "takes one dataset"),
    ):
        if not allowed and (name := next((name for name in names if name in given), None)):
            flag = "model" if name == "models" else name.replace("_", "-")
            raise click.UsageError(f"--{flag} {why}.")
