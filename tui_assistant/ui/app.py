"""The terminal app: themes, keys, and what happens when it stops."""

import asyncio
import os
import traceback
from collections.abc import Sequence
from pathlib import Path
from typing import ClassVar

from rich.text import Text
from textual import events, work
from textual.app import App
from textual.binding import Binding
from textual.widget import AwaitMount
from textual.worker import WorkerFailed

from tui_assistant.errors import DocassistError
from tui_assistant.settings import Home, load_settings
from tui_assistant.text.printable import printable
from tui_assistant.ui import keys
from tui_assistant.ui.chat.screen import ChatScreen
from tui_assistant.ui.commands import Commands
from tui_assistant.ui.core import favour_typing
from tui_assistant.ui.display import tell
from tui_assistant.ui.themes import load_themes


class DocassistApp(App[None], inherit_bindings=False):
    TITLE = "docassist"
    CSS_PATH = "app.tcss"
    BINDINGS: ClassVar = [*keys.bindings("app"), Binding("ctrl+c", "help_quit", show=False)]
    COMMANDS: ClassVar = {Commands}
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (110, "-wide")]  # noqa: RUF012

    def __init__(
        self, paths: Sequence[Path], *, model: str | None = None, resume: str | None = None
    ) -> None:
        favour_typing()
        # Only in ANSI mode does Textual drop colours for NO_COLOR; otherwise it shows greys.
        super().__init__(ansi_color=True if "NO_COLOR" in os.environ else None)
        home = Home.locate()
        settings = load_settings(home, model).ui
        self._chosen_keys = keys.keymap(settings.keys)
        themes, self._problems = load_themes(home)
        for name in ("ansi-dark", "ansi-light"):  # they draw our marks red on red; see `terminal`
            self.unregister_theme(name)
        for theme in themes:
            self.register_theme(theme)
        wanted = "terminal" if self.no_color else settings.theme
        if wanted not in self.available_themes:
            self._problems.append(f"There is no theme named {wanted!r}.")
            wanted = "docassist-dark"
        self.theme = wanted
        self.animation_level = "none"
        self.chat = ChatScreen(paths, model, resume, settings.rating_hold_seconds)

    def get_default_screen(self) -> ChatScreen:
        # Left to the first resize, the class would have every widget styled a second time.
        classes = self.chat._get_breakpoint_classes(self.size.width, self.HORIZONTAL_BREAKPOINTS)
        return self.chat.add_class(*classes, update=False)

    async def on_mount(self) -> None:
        # Keys typed during the start wait in the app's queue until the prompt can take them.
        await AwaitMount(self.chat, [self.chat])
        self.set_focus(self.chat.workbench.prompt)
        self.set_keymap(self._chosen_keys)
        for problem in self._problems:
            tell(self, problem, "warning")

    async def on_unmount(self) -> None:
        # The terminal is the user's again by now, so slow clean-up does not look like a freeze.
        closing = asyncio.ensure_future(self.chat.close())
        finished, _ = await asyncio.wait([closing], timeout=1)
        if not finished and not self.is_headless:
            self.error_console.print("Saving…", style="dim")
        await closing

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Paste):  # outside text too, whichever field takes it
            event.text = printable(event.text.replace("\r\n", "\n").replace("\r", "\n"))
        await super().on_event(event)

    def action_help(self) -> None:
        from tui_assistant.ui.dialogs.help import Help

        if isinstance(self.screen, Help):
            self.screen.dismiss()
        else:
            self.push_screen(Help(self.screen))

    def copy_to_clipboard(self, text: str) -> None:
        """Textual only asks the terminal, which may ignore it, so the system is asked too."""
        super().copy_to_clipboard(text)
        self._copy_with_system(text)

    @work(thread=True)
    def _copy_with_system(self, text: str) -> None:
        import pyperclip

        try:
            pyperclip.copy(text)
            tell(self, "Copied.")
        except pyperclip.PyperclipException:
            tell(self, "Sent to the terminal's clipboard. If it has none, save as Markdown.")

    def _handle_exception(self, error: Exception) -> None:
        """An error with a remedy, from any worker, is a message and not a crash."""
        if isinstance(error, WorkerFailed) and isinstance(error.error, DocassistError):
            tell(self, error.error, "error")
        else:
            super()._handle_exception(error)

    def _fatal_error(self) -> None:
        """Textual's own report prints local variables, which hold documents and passwords."""
        error = self._exception
        cause = error.error if isinstance(error, WorkerFailed) else error
        self.panic(Text(printable("".join(traceback.format_exception(cause)))))
