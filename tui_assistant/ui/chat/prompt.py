"""Where questions are typed: history, `@name` completion, and a bare + or - as a rating."""

from __future__ import annotations

import unicodedata
from dataclasses import dataclass
from typing import TYPE_CHECKING

from textual import events
from textual.containers import Container
from textual.message import Message
from textual.timer import Timer
from textual.widgets import TextArea

from tui_assistant.text.printable import printable
from tui_assistant.ui import keys
from tui_assistant.ui.chat.mentions import Mentions

if TYPE_CHECKING:
    from tui_assistant.answers import Thumb
    from tui_assistant.ui.chat.ratings import Ratings

_THUMBS: dict[str | None, Thumb] = {"+": "up", "-": "down"}


class Prompt(TextArea):
    BINDINGS = keys.bindings("prompt")

    @dataclass
    class Sent(Message):
        question: str

    def __init__(self, mentions: Mentions, rating: Ratings, hold_seconds: float) -> None:
        super().__init__(placeholder="Ask about your documents", highlight_cursor_line=False)
        self.cursor_blink = False
        self.asked: list[str] = []
        self._mentions = mentions
        self._rating = rating
        self._hold_seconds = hold_seconds
        self._held: tuple[str, Timer] | None = None
        self._recalled = 0  # how far back in `asked` the text is from
        self._draft = ""

    async def on_key(self, event: events.Key) -> None:
        taken = self._after_sign(event) or self._hold_sign(event) or self._complete(event.key)
        if taken or await self._run_own_binding(event):
            event.stop()
            event.prevent_default()

    def on_paste(self) -> None:
        self._release(keep=True)

    def on_blur(self) -> None:
        self._release(keep=True)
        self._mentions.offer("")

    def watch_selection(self) -> None:
        self.offer_mentions()

    def offer_mentions(self) -> None:
        if self.has_focus:
            self._mentions.offer(self._before_cursor)

    def action_send(self) -> None:
        if not self._complete("tab") and (question := self.text.strip()):
            if self.asked[-1:] != [question]:
                self.asked.append(question)
            self._recalled = 0
            self.clear()
            # Past our own queue, where a key that is already waiting would overtake it.
            self.query_ancestor(Container).post_message(self.Sent(question))

    def action_new_line(self) -> None:
        self.insert("\n")

    def action_cursor_up(self, select: bool = False) -> None:
        if not select and self.navigator.is_first_wrapped_line(self.cursor_location):
            self._recall(self._recalled + 1)
        else:
            super().action_cursor_up(select)

    def action_cursor_down(self, select: bool = False) -> None:
        if not select and self.navigator.is_last_wrapped_line(self.cursor_location):
            self._recall(self._recalled - 1)
        else:
            super().action_cursor_down(select)

    def action_copy(self) -> None:
        """With nothing selected, Ctrl+C here means "quit", and must not replace the clipboard."""
        if self.selected_text or self.screen.get_selected_text():
            super().action_copy()
        else:
            self.app.action_help_quit()

    def accept_mention(self) -> None:
        row, column = self.cursor_location
        typed, completed = self._mentions.completion(self._before_cursor)
        self.replace(
            completed, (row, column - typed), (row, column), maintain_selection_offset=False
        )
        self._mentions.offer("")

    @property
    def _before_cursor(self) -> str:
        row, column = self.cursor_location
        return self.document[row][:column]

    async def _run_own_binding(self, event: events.Key) -> bool:
        """At once. Textual runs bindings out of turn, so a fast typist's Backspace or Enter
        would act on the wrong text."""
        active = None if event.is_printable else self.screen.active_bindings.get(event.key)
        if not active or active.node is not self:
            return False
        return await self.app.run_action(active.binding.action, self)

    def _recall(self, steps_back: int) -> None:
        if 0 <= steps_back <= len(self.asked):
            if not self._recalled:
                self._draft = self.text
            self._recalled = steps_back
            self.text = printable(self.asked[-steps_back]) if steps_back else self._draft
            self.move_cursor(self.document.end)

    def _complete(self, key: str) -> bool:
        if key not in ("tab", "up", "down", "escape") or not self._mentions.display:
            return False
        if key == "tab":
            self.accept_mention()
        elif key == "escape":
            self._mentions.offer("")
        elif key == "up":
            self._mentions.action_cursor_up()
        else:
            self._mentions.action_cursor_down()
        return True

    def _hold_sign(self, event: events.Key) -> bool:
        thumb = _THUMBS.get(event.character)
        if not thumb or self.text or not self._hold_seconds or not self._rating.hold(thumb):
            return False
        timer = self.set_timer(self._hold_seconds, lambda: self._release(keep=True))
        self._held = (event.character or "", timer)
        return True

    def _after_sign(self, event: events.Key) -> bool:
        """The key after a held sign tells a rating from the start of `-5%` or `+/-3`."""
        if not self._held:
            return False
        sign, _ = self._held
        cancels = event.key in ("backspace", "escape")
        is_text = _continues_a_sign(event.character)
        self._release(keep=not (cancels or is_text))
        if is_text:
            self.insert(sign)
        return cancels

    def _release(self, *, keep: bool) -> None:
        if self._held:
            self._held[1].stop()
            self._held = None
            if keep:
                self._rating.settle()
            else:
                self._rating.drop()


def _continues_a_sign(character: str | None) -> bool:
    if not character:
        return False
    return character.isdigit() or character in " .,/+-" or unicodedata.category(character) == "Sc"
