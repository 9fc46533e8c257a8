"""The header's account of the library. It is the one receiver of the library's events."""

from __future__ import annotations

import asyncio
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from textual import work
from textual.content import Content
from textual.message import Message
from textual.widgets import Static, TextArea

from tui_assistant.ui.chat.conversation import Conversation
from tui_assistant.ui.core import CoreEvent
from tui_assistant.ui.display import BAD, MUTED, WARNING, count, dotted, line, meter, plain
from tui_assistant.ui.keys import key_for
from tui_assistant.ui.panes.documents import unread_pages

if TYPE_CHECKING:
    from tui_assistant.documents import FileReport
    from tui_assistant.events import IndexProgress

_STAGES = {"reading": "reading", "ocr": "OCR", "vectors": "embedding"}
_REDRAW_SECONDS = 0.25


class LibraryStatus(Static):
    class Changed(Message):
        """The conversation's documents, or their states, are new."""

    @dataclass
    class Noted(Message):
        note: Content

    def __init__(self, conversation: Conversation) -> None:
        super().__init__()
        self._conversation = conversation
        self._progress: IndexProgress | None = None
        self._stale = False
        self._updating = False
        self._one_password = asyncio.Lock()

    def on_core_event(self, message: CoreEvent) -> None:
        from tui_assistant.events import FileRead, IndexProgress, Notice, PasswordNeeded

        match message.event:
            case IndexProgress() as progress:
                self._progress = progress
            case FileRead(report) if report.error or report.unread_pages:
                self.post_message(self.Noted(_trouble(report)))
            case Notice(text):
                self.post_message(self.Noted(line(text, MUTED)))
            case PasswordNeeded(file, wrong):
                # A dialog that opened now would take the keys meant for a question.
                if wrong or not self.screen.query_one("Prompt", TextArea).text:
                    self.unlock(file, wrong=wrong)
                else:
                    self._note_locked(file)
        self.update_soon()

    def update_soon(self) -> None:
        self._stale = True
        if not self._updating:
            self._updating = True
            self._update()

    @work
    async def unlock(self, file: str, *, wrong: bool = False) -> None:
        from tui_assistant.ui.dialogs.password import PasswordDialog

        async with self._one_password:
            given = await self.app.push_screen_wait(PasswordDialog(Path(file).name, wrong=wrong))
        if given:
            await self._conversation.core.write(
                lambda workspace: workspace.library.unlock(file, given.password, keep=given.keep)
            )
        else:
            self._note_locked(file)

    def _note_locked(self, file: str) -> None:
        key = key_for(self.app, "view.toggle_documents")
        note = f"! {Path(file).name} is locked. Unlock it in Documents ({key})."
        self.post_message(self.Noted(line(note, WARNING)))

    @work
    async def _update(self) -> None:
        """At once, and then a few times a second at most, however many files are being read."""
        try:
            while self._stale:
                self._stale = False
                await self._conversation.refresh()
                self.update(self._summary(), layout=False)
                self.post_message(self.Changed())
                await asyncio.sleep(_REDRAW_SECONDS)
        finally:
            self._updating = False

    def _summary(self) -> Content:
        documents, progress = self._conversation.documents, self._progress
        unusable = sum(document.state in ("failed", "locked") for document in documents)
        not_read = line(f"{unusable} not read" if unusable else "", BAD)
        if progress and progress.stage != "done":
            doing = f" {_STAGES[progress.stage]} {progress.done:,}/{progress.total:,}"
            return dotted(meter(progress.done, progress.total, 6) + plain(doing), not_read)
        pages = sum(document.pages for document in documents)
        unread = sum(len(document.unread_pages) for document in documents)
        return dotted(
            line(count(len(documents), "file")),
            not_read,
            line(count(pages, "page") if pages else ""),
            line(f"{unread:,} unread" if unread else "", WARNING),
        )


def _trouble(report: FileReport) -> Content:
    name = Path(report.file).name
    if report.status == "failed":
        return line(f"✗ {name}: {report.error}", BAD)
    return line(f"! {name}: {unread_pages(report.unread_pages)}. {report.error or ''}", WARNING)
