from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING

import click

from tui_assistant.cli.common import json_option, print_json, print_text, tell
from tui_assistant.errors import DocassistError, UsageError

if TYPE_CHECKING:
    from tui_assistant.forgetting import Erasure


@click.command()
@click.argument("path", type=click.Path(path_type=Path, readable=False))
@click.option("-y", "--yes", is_flag=True, help="Do not ask first.")
@json_option
def command(path: Path, yes: bool, as_json: bool) -> None:
    """Erase what is stored of a file or folder. The files themselves stay."""
    from tui_assistant.cli.progress import Progress
    from tui_assistant.workspace import Workspace

    with Workspace(Progress()) as workspace:
        erasure = workspace.forgetting.preview(path)
        if erasure.documents:
            tell(_what_goes(path, erasure))
            if not yes:
                _confirm()
        workspace.forgetting.forget(path)
    if not (erasure.documents or erasure.kept_for or path.exists()):
        raise UsageError(f"Nothing is stored of {path}, and it does not exist.", "Check the path.")
    if as_json:
        print_json({"path": str(path), **asdict(erasure)})
    elif erasure.documents:
        print_text(f"Erased what was stored of {path}.")
    elif not erasure.kept_for:
        print_text(f"Nothing erased: {path} was never read.")
    if erasure.kept_for:
        raise DocassistError(
            f"Text is still stored for identical files elsewhere: {', '.join(erasure.kept_for)}.",
            "Run `docassist forget` on those too.",
        )


def _what_goes(path: Path, erasure: "Erasure") -> str:
    counts = {
        "stored documents, with their keywords, vectors and cached results": erasure.documents,
        "turns that quote them or follow one that does, with their ratings": erasure.turns,
        "traces": erasure.traces,
        "rows of MLflow datasets": erasure.dataset_rows,
        "evaluation runs": erasure.evaluation_runs,
    }
    lines = [f"Forgetting {path} erases:"]
    lines += [f"{count:>6}  {what}" for what, count in counts.items() if count]
    lines.append("Files that you exported are not changed.")
    if erasure.sent_away:
        lines.append("Some of these traces were sent to a server. Delete them there as well.")
    return "\n".join(lines)


def _confirm() -> None:
    try:
        agreed = click.confirm("Erase this?", err=True)
    except click.Abort as error:
        raise UsageError("Nothing was erased.", "Add --yes to erase without asking.") from error
    if not agreed:
        raise DocassistError("Nothing was erased.")
