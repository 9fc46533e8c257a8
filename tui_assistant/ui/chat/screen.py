"""The chat screen: starts the core after the first frame, and routes what concerns a session."""

from __future__ import annotations

import math
import time
from collections.abc import Awaitable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from rich.text import Text
from textual import on, work
from textual.app import ComposeResult
from textual.screen import Screen
from textual.widget import Widget
from textual.widgets import TextArea

from tui_assistant.bundle import bundled
from tui_assistant.errors import DocassistError
from tui_assistant.text.printable import printable
from tui_assistant.ui import keys
from tui_assistant.ui.chat.conversation import Conversation
from tui_assistant.ui.chat.library_status import LibraryStatus
from tui_assistant.ui.chat.status_bar import StatusBar
from tui_assistant.ui.chat.welcome import Start
from tui_assistant.ui.chat.workbench import Workbench
from tui_assistant.ui.core import Core, emitter, resume_collecting
from tui_assistant.ui.display import BAD, line
from tui_assistant.ui.panes.documents import DocumentsPane

if TYPE_CHECKING:
    from tui_assistant.documents import Document

_HEAD_START_SECONDS = 0.03  # for keys that were typed during the start
_REWARM_SECONDS = 60


class ChatScreen(Screen[None]):
    BINDINGS = keys.bindings("chat")
    AUTO_FOCUS = "Prompt"

    def __init__(
        self, paths: Sequence[Path], model: str | None, resume: str | None, hold_seconds: float
    ) -> None:
        super().__init__()
        self.core = Core(lambda event: emitter(self._library)(event), model)
        self.conversation = Conversation(self.core)
        self.workbench = Workbench(self.conversation, hold_seconds, self._choose_model)
        self._paths, self._resume = paths, resume
        self._library = LibraryStatus(self.conversation)
        self._header = StatusBar(self._library)
        self._transcript = self.workbench.transcript
        self._warmed_at = -math.inf

    def compose(self) -> ComposeResult:
        yield from (self._header, self.workbench, Widget(id="keys"))

    def on_mount(self) -> None:
        self.call_after_refresh(self.set_timer, _HEAD_START_SECONDS, self._start)

    async def close(self) -> None:
        self.workbench.ratings.settle()
        await self.core.close()

    @work
    async def _start(self) -> None:
        from textual.widgets import Footer

        resume_collecting()
        opening = self.core.read(lambda _: None)
        with self.app.batch_update():
            await self.query_one("#keys").mount(Footer(compact=True, show_command_palette=False))
            await self.workbench.furnish()
        self.refresh_bindings()
        try:
            await opening
            if self._resume is not None:
                await self._reopen(self._resume or None)
        except DocassistError as error:
            self.app.exit(return_code=error.exit_code, message=Text(printable(str(error))))
            return
        await self._reporting(self._add(self._paths))
        self.conversation.ready()
        await self._reporting(self._show_model())
        self._warm()

    async def _reporting(self, step: Awaitable[None]) -> None:
        """A failure at the start stays in the transcript, and the rest of the app still works."""
        try:
            await step
        except DocassistError as error:
            self._transcript.note(line(f"✗ {error}", BAD))

    @on(TextArea.Changed)
    def _warm(self) -> None:
        """The engines and the model load while the user is still typing."""
        if self.conversation.is_ready and time.monotonic() - self._warmed_at > _REWARM_SECONDS:
            self._warmed_at = time.monotonic()
            self.run_worker(self.conversation.warm(), group="warm", exit_on_error=False)

    async def _add(self, paths: Sequence[Path]) -> None:
        try:
            await self.conversation.add(paths)
        finally:
            self._library.update_soon()

    async def _reopen(self, session: str | None) -> None:
        if self.conversation.is_ready:  # until then, it holds only questions that were sent early
            await self._transcript.clear()
        await self.conversation.resume(session)
        await self._transcript.show_stored()
        self.workbench.prompt.asked = await self.conversation.last_questions()
        self._library.update_soon()

    async def _show_model(self) -> None:
        choice, destinations = await self.conversation.model()
        self._header.show_model(choice, destinations)
        self._transcript.welcome.show_model(choice.spec)

    async def _choose_model(self) -> bool:
        from tui_assistant.ui.dialogs.models import choose_model

        if chosen := await choose_model(self.app, self.core):
            await self._show_model()
            self._warmed_at = -math.inf
            self._warm()
        return chosen

    def on_library_status_changed(self) -> None:
        self.workbench.show_documents()

    def on_library_status_noted(self, message: LibraryStatus.Noted) -> None:
        self._transcript.note(message.note)

    def on_documents_pane_changed(self) -> None:
        self._library.update_soon()

    def on_documents_pane_chosen(self, message: DocumentsPane.Chosen) -> None:
        self.open_document(message.document)

    def open_document(self, document: Document) -> None:
        from tui_assistant.ui.dialogs.page_viewer import PageViewer

        if document.state == "locked":
            self._library.unlock(document.file)
        elif document.readable:
            self.app.push_screen(PageViewer.of(self.conversation, document))

    @on(Start)
    @work
    async def _begin(self, start: Start) -> None:
        self.workbench.to_prompt()
        match start.kind:
            case "ask":
                await self._transcript.ask(start.value)
            case "add":
                self.action_add_documents()
            case "samples":
                await self._add([bundled("sample_docs")])
            case "resume":
                await self._reopen(start.value)

    def action_back(self) -> None:
        if self.focused is self.workbench.prompt and not self.workbench.side.alone:
            self._transcript.stop()
        self.workbench.to_prompt()

    @work
    async def action_export(self) -> None:
        from tui_assistant.ui.dialogs.exports import export_dataset

        self.workbench.ratings.settle()
        await export_dataset(self.app, self.conversation)

    @work
    async def action_save_markdown(self) -> None:
        from tui_assistant.ui.dialogs.exports import save_markdown

        await save_markdown(self.app, self.conversation)

    async def action_new_session(self) -> None:
        self.workbench.to_prompt()
        await self._transcript.clear()
        self.conversation.session = ""
        self._library.update_soon()

    @work
    async def action_sessions(self) -> None:
        from tui_assistant.ui.dialogs.sessions import SessionPicker

        picker = SessionPicker(self.core, self.conversation.session)
        if session := await self.app.push_screen_wait(picker):
            self.workbench.to_prompt()
            await self._reopen(session.id)
        elif self.conversation.session in picker.deleted:
            await self.action_new_session()

    @work
    async def action_add_documents(self) -> None:
        from tui_assistant.library.listing import SUFFIXES
        from tui_assistant.ui.dialogs.files import FilePicker

        picker = FilePicker("Add files or a folder", SUFFIXES, many=True)
        if path := await self.app.push_screen_wait(picker):
            await self._add([path])

    @work
    async def action_choose_model(self) -> None:
        from tui_assistant.ui.dialogs.models import remember_model

        if await self._choose_model():
            await self.core.write(remember_model)

    def action_stats(self) -> None:
        from tui_assistant.ui.dialogs.stats import StatsScreen

        self.app.push_screen(StatsScreen(self.core))

    @work(exclusive=True, group="grid")
    async def action_review(self) -> None:
        from tui_assistant.ui.grid.start import start_review

        await start_review(self.app, self.conversation)

    @work(exclusive=True, group="grid")
    async def action_extract(self) -> None:
        from tui_assistant.ui.grid.start import start_extraction

        await start_extraction(self.app, self.conversation)
