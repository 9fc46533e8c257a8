"""What `review` and `extract` share: cells are printed as they come, and exported at the end."""

from collections.abc import Callable, Coroutine, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from tui_assistant.cli.common import exit_if_failed, open_workspace, print_json, print_text, tell
from tui_assistant.errors import UsageError

if TYPE_CHECKING:
    from tui_assistant.events import Event
    from tui_assistant.grid.cells import Cell

output_option = click.option(
    "-o",
    "--output",
    type=click.Path(path_type=Path, dir_okay=False),
    metavar="FILE",
    help="Also write the results to a .csv, .md or .jsonl file.",
)


def run_grid(
    workflow: Callable[..., Coroutine[Any, Any, list["Cell"]]],
    form: object,
    name: str,
    *,
    paths: Sequence[Path],
    fresh: bool,
    output: Path | None,
    model: str | None,
    as_json: bool,
) -> None:
    """`form` is the checklist or the fields, read from `name`. Exits with 1 after a failure."""
    import asyncio

    from tui_assistant.grid.export import export_grid, renderer
    from tui_assistant.review.items import GATE

    if output:
        renderer(output)
    with open_workspace(paths, model) as (workspace, reports):
        if output and output.resolve() in {
            Path(file).resolve() for file in (name, *(report.file for report in reports))
        }:
            raise UsageError(f"{output} is one of the files to read.", "Write to another place.")
        for report in reports:
            if report.status == "duplicate":
                tell(f"{report.file}: a copy of another file, so it has no results of its own.")
        documents = workspace.library.documents()
        cells = asyncio.run(
            workflow(workspace, form, documents, _Printer(as_json), reuse=not fresh)
        )
        if output:
            export_grid(cells, output)
    stopped = [cell for cell in cells if cell.column.id == GATE and cell.outcome == "fail"]
    for cell in stopped:
        tell(f"{cell.document.file}: {cell.reason}")
    exit_if_failed(reports, bool(stopped) or any(cell.problem for cell in cells))


class _Printer:
    def __init__(self, as_json: bool) -> None:
        from tui_assistant.cli.progress import Progress

        self._as_json = as_json
        self._progress = Progress()
        self._file = ""
        self._problems: set[str] = set()

    def __call__(self, event: "Event") -> None:
        from tui_assistant.events import StepProgress
        from tui_assistant.grid.cells import CellFilled

        if isinstance(event, CellFilled):
            self._progress(StepProgress("", 0, 0))  # clears the line
            self._show(event.cell)
        else:
            self._progress(event)

    def _show(self, cell: "Cell") -> None:
        from tui_assistant.grid.export import finding, quote_lines

        if cell.problem and cell.problem not in self._problems and cell.document.readable:
            self._problems.add(cell.problem)
            tell(cell.problem)
        if self._as_json:
            print_json(cell.record())
            return
        if self._file != cell.document.file:
            print_text(f"\n{cell.document.name}" if self._file else cell.document.name)
            self._file = cell.document.file
        print_text(f"  {cell.column.label}\n    {finding(cell)}")
        for line in quote_lines(cell):
            print_text(f"      {line}")
