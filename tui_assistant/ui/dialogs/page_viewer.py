"""A page's text, scrolled to the cited words, with page turning and find."""

import asyncio
import os
import re
import subprocess
import sys
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import ClassVar, Self

from textual import work
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import ScrollableContainer, VerticalScroll
from textual.content import Content
from textual.widgets import Input, Static

from tui_assistant.answers import Source
from tui_assistant.documents import Document, Page, Passage, page_reference
from tui_assistant.ui import keys
from tui_assistant.ui.chat.conversation import Conversation
from tui_assistant.ui.dialogs import page_text
from tui_assistant.ui.dialogs.dialog import Dialog
from tui_assistant.ui.display import MUTED, WARNING, dotted, line, plain, tell

_WIDEST = 120
_MARGINS = 8


class PageScroll(VerticalScroll, inherit_bindings=False):
    """Leaves left and right to the viewer."""

    BINDINGS: ClassVar = [
        binding
        for binding in Binding.make_bindings(ScrollableContainer.BINDINGS)
        if binding.key not in ("left", "right")
    ]


class PageViewer(Dialog[None]):
    BINDINGS = keys.bindings("viewer")
    DEFAULT_CLASSES = "-large"
    AUTO_FOCUS = "PageScroll"

    def __init__(
        self, conversation: Conversation, sources: Sequence[Source], first: Source
    ) -> None:
        super().__init__(first.name)
        self._conversation = conversation
        self._cited = sources
        self._matches: list[tuple[int, re.Match[str]]] = []  # once found, n and p follow these
        self._mark, self._at = first, sources.index(first)
        self._number = first.page
        self._pages: dict[str, list[Page]] = {}
        self._before, self._marked, self._after = Static(), Static(id="marked"), Static()
        self._scroll = PageScroll(self._before, self._marked, self._after)
        self._find = Input(placeholder="Words to find, or # and a page number", compact=True)
        self._find.display = False

    @classmethod
    def of(cls, conversation: Conversation, document: Document) -> Self:
        start = Source.of(0, Passage(document, Page(1, ""), 0, 0))
        return cls(conversation, [start], start)

    def body(self) -> ComposeResult:
        yield from (self._scroll, self._find)

    def on_mount(self) -> None:
        self._show()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "find" or self.focused is not self._find

    def action_next_page(self) -> None:
        self._turn(self._number + 1)

    def action_previous_page(self) -> None:
        self._turn(self._number - 1)

    def action_next_mark(self) -> None:
        self._go(self._at + 1)

    def action_previous_mark(self) -> None:
        self._go(self._at - 1)

    def action_find(self) -> None:
        self._find.display = True
        self.set_focus(self._find)  # at once, for the keys that follow

    def action_close(self) -> None:
        if self._find.display:
            self._hide_find()
        else:
            super().action_close()

    def action_open_outside(self) -> None:
        try:
            open_outside(Path(self._mark.file))
        except OSError as error:
            why = f"{error.strerror} ({error.filename})"
            tell(self, f"Cannot open {self._mark.name}: {why}.", "error")

    @work(exclusive=True, group="find")
    async def on_input_submitted(self, event: Input.Submitted) -> None:
        self._hide_find()
        wanted = event.value.strip()
        if re.fullmatch(r"#\s*\d{1,9}", wanted):
            self._turn(int(wanted[1:]))
        elif wanted:
            pages = await self._pages_of(self._mark.hash)
            if matches := await asyncio.to_thread(page_text.matches, pages, wanted):
                self._matches = matches
                self._go(sum(page < self._number for page, _ in matches))
            else:
                tell(self, f"“{wanted}” is not in {self._mark.name}.", "warning")

    def _hide_find(self) -> None:
        self._scroll.focus()
        self._find.display = False

    def _turn(self, number: int) -> None:
        last = len(self._pages.get(self._mark.hash, ()))
        if last and (number := max(1, min(number, last))) != self._number:
            self._number = number
            self._show()

    def _go(self, at: int) -> None:
        self._at = at % len(self._matches or self._cited)
        if self._matches:
            page, match = self._matches[self._at]
            start, end = match.span()
            self._mark = replace(self._mark, n=0, page=page, start=start, end=end, quote=match[0])
        else:
            self._mark = self._cited[self._at]
        self._number = self._mark.page
        self._show()

    @work(exclusive=True, group="page")
    async def _show(self) -> None:
        mark = self._mark
        pages = await self._pages_of(mark.hash)
        gone = Page(self._number, f"This text is no longer stored. It read:\n\n{mark.quote}")
        page = pages[self._number - 1] if self._number <= len(pages) else gone
        # The offsets count only while the page still reads as it did when it was cited.
        marked = page.number == mark.page and page.text[mark.start : mark.end] == mark.quote != ""
        text = page_text.rewrapped(page.text, min(self.app.size.width, _WIDEST) - _MARGINS)
        parts = page_text.around(text, mark) if marked else (plain(text), Content(), Content())
        if not page.text.strip():
            parts = plain("This page has no text that could be read.", MUTED), Content(), Content()
        for widget, content in zip((self._before, self._marked, self._after), parts, strict=True):
            widget.update(content)
            widget.display = bool(content)
        self._show_titles(page, len(pages), marked)
        self._scroll.scroll_home()
        if marked:
            self.call_after_refresh(self._scroll_to_mark)

    async def _pages_of(self, hash: str) -> list[Page]:
        if hash not in self._pages:
            self._pages[hash] = await self._conversation.core.read(lambda w: w.library.pages(hash))
        return self._pages[hash]

    def _scroll_to_mark(self) -> None:
        self._scroll.scroll_to(y=self._marked.virtual_region.y - self._scroll.size.height // 3)

    def _show_titles(self, page: Page, total: int, marked: bool) -> None:
        mark = self._mark
        marker = f"[{mark.n}] " if marked and mark.n else ""
        place = page_reference(page.number, page.label)
        place = f"{place[:-1]} of {total})" if place.endswith(")") else f"{place} of {total}"
        self.frame.border_title = line(f"{marker}{mark.name}, {place}")
        noun = "match" if self._matches else "passage"
        position = f"{noun} {self._at + 1:,} of {len(self._matches or self._cited):,}"
        self.frame.border_subtitle = dotted(
            plain("an earlier version of the file", WARNING)
            if self._conversation.is_outdated(mark)
            else "",
            plain("read by OCR", WARNING) if page.ocr else "",
            position if marked else "",
        )


def open_outside(path: Path) -> None:
    """Detached and silent, so that the viewer neither draws on this terminal nor ends with it."""
    path.stat()
    if sys.platform == "win32":
        os.startfile(path)
    else:
        opener = "open" if sys.platform == "darwin" else "xdg-open"
        quiet = subprocess.DEVNULL
        subprocess.Popen(
            [opener, path], stdin=quiet, stdout=quiet, stderr=quiet, start_new_session=True
        )
