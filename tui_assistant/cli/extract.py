from typing import Any

import click

from tui_assistant.cli.common import json_option, model_option, paths_argument
from tui_assistant.cli.grid import output_option, run_grid


@click.command()
@paths_argument
@click.option(
    "--fields",
    "name",
    metavar="FILE",
    help="A .txt, .md or .toml list of fields, or a shipped one: contract, building-survey.",
)
@click.option(
    "--field",
    "typed",
    multiple=True,
    metavar="FIELD",
    help='A field, such as "fee (amount): the monthly fee". Can be repeated.',
)
@click.option("--fresh", is_flag=True, help="Use nothing from an earlier run.")
@output_option
@model_option
@json_option
def command(name: str | None, typed: tuple[str, ...], **options: Any) -> None:
    """Find values and lists in each file, each with its page and quote."""
    from tui_assistant.extraction.field_lists import load_fields, parse_fields

    if not (name or typed):
        raise click.UsageError("Say what to extract, with --fields FILE or --field NAME.")
    fields = parse_fields(typed, after=load_fields(name) if name else ())
    from tui_assistant.extraction.run import extract

    run_grid(extract, fields, name or "", **options)
