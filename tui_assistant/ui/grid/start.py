"""Choose a checklist or some fields, and open the grid on the documents in scope."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from textual.app import App

from tui_assistant.documents import Document
from tui_assistant.errors import UsageError
from tui_assistant.events import Emit
from tui_assistant.extraction.field_lists import load_fields, parse_fields, shipped_field_lists
from tui_assistant.review.checklist import load_checklist, shipped_checklists
from tui_assistant.ui.chat.conversation import Conversation
from tui_assistant.ui.dialogs.dialog import AskText
from tui_assistant.ui.dialogs.files import FilePicker
from tui_assistant.ui.dialogs.picker import Choice
from tui_assistant.ui.display import dotted, line
from tui_assistant.ui.grid.screen import GridScreen

if TYPE_CHECKING:
    from tui_assistant.workspace import Workspace

_LIST_SUFFIXES = (".toml", ".txt", ".md")
_TYPED = Path("typed fields")


async def start_review(app: App[Any], conversation: Conversation) -> None:
    documents = await _documents(conversation)
    picker = FilePicker("Checklist", _LIST_SUFFIXES, shortcuts=_shipped(shipped_checklists()))
    if not (path := await app.push_screen_wait(picker)):
        return
    checklist = await conversation.core.read(lambda _: load_checklist(path))

    async def run(workspace: "Workspace", files: Sequence[Document], emit: Emit) -> None:
        from tui_assistant.review.run import review

        await review(workspace, checklist, files, emit)

    title = f"Review: {checklist.title}"
    app.push_screen(GridScreen(conversation, title, path.stem, documents, run))


async def start_extraction(app: App[Any], conversation: Conversation) -> None:
    documents = await _documents(conversation)
    shortcuts = [Choice(line("Type the fields…"), _TYPED), *_shipped(shipped_field_lists())]
    picker = FilePicker("Fields to extract", _LIST_SUFFIXES, shortcuts=shortcuts)
    if not (path := await app.push_screen_wait(picker)):
        return
    if path is _TYPED:
        example = "With ; between them, like: parties; fee (amount): the monthly fee"
        if not (typed := await app.push_screen_wait(AskText("Fields to extract", example))):
            return
        fields = parse_fields(typed.split(";"))
    else:
        fields = await conversation.core.read(lambda _: load_fields(path))

    async def run(workspace: "Workspace", files: Sequence[Document], emit: Emit) -> None:
        from tui_assistant.extraction.run import extract

        await extract(workspace, fields, files, emit)

    name = "fields" if path is _TYPED else path.stem
    app.push_screen(GridScreen(conversation, f"Extraction: {name}", name, documents, run))


async def _documents(conversation: Conversation) -> list[Document]:
    if documents := await conversation.in_scope():
        return documents
    raise UsageError("No documents are loaded.", "Add files or a folder first.")


def _shipped(names: Sequence[str]) -> list[Choice[Path]]:
    return [Choice(dotted(line(name), "comes with docassist"), Path(name)) for name in names]
