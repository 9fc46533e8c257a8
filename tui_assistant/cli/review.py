from typing import Any

import click

from tui_assistant.cli.common import json_option, model_option, paths_argument, print_text
from tui_assistant.cli.grid import output_option, run_grid


@click.command()
@paths_argument
@click.option(
    "--checklist",
    "name",
    required=True,
    metavar="FILE",
    help="A .txt, .md or .toml checklist, or a shipped one: nda, participant-information.",
)
@click.option("--graph", is_flag=True, help="Print the checklist's graph as Mermaid, and stop.")
@click.option("--fresh", is_flag=True, help="Use no earlier verdict, not even your own.")
@output_option
@model_option
@json_option
def command(name: str, graph: bool, **options: Any) -> None:
    """Give a verdict for each file and checklist item."""
    from tui_assistant.review.checklist import load_checklist

    checklist = load_checklist(name)
    if graph:
        from tui_assistant.review.graph import as_mermaid, compile_checklist

        print_text(as_mermaid(compile_checklist(checklist)))
        return
    from tui_assistant.review.run import review

    run_grid(review, checklist, name, **options)
