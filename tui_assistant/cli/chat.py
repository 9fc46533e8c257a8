import gc
from pathlib import Path

import click

from tui_assistant.bundle import bundled
from tui_assistant.cli.common import model_option, paths_argument


@click.command()
@paths_argument
@click.option(
    "--resume", is_flag=False, flag_value="", metavar="[ID]", help="Reopen a session, or the last."
)
@click.option("--demo", is_flag=True, help="Load the sample documents.")
@model_option
def command(paths: tuple[Path, ...], resume: str | None, demo: bool, model: str | None) -> None:
    """Open the chat (the default command)."""
    gc.disable()  # until `resume_collecting`, after the first frame
    from tui_assistant.ui.app import DocassistApp

    app = DocassistApp(
        [*paths, bundled("sample_docs")] if demo else paths, model=model, resume=resume
    )
    app.run()
    raise click.exceptions.Exit(app.return_code or 0)
