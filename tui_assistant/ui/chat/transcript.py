"""The scrolling conversation. Only its latest turns are mounted, so long sessions stay quick."""

import asyncio
import time
from typing import TYPE_CHECKING

from textual import events, work
from textual.containers import VerticalScroll
from textual.content import Content
from textual.message import Message
from textual.widgets import Static
from textual.worker import Worker

from tui_assistant.errors import DocassistError
from tui_assistant.logs import report_fault
from tui_assistant.settings import Home
from tui_assistant.ui import keys
from tui_assistant.ui.chat.conversation import Conversation
from tui_assistant.ui.chat.growing import Holder
from tui_assistant.ui.chat.messages import ExchangeChanged
from tui_assistant.ui.chat.welcome import Welcome
from tui_assistant.ui.core import emitter
from tui_assistant.ui.display import MUTED, lines, plain

if TYPE_CHECKING:
    from tui_assistant.answers import Turn
    from tui_assistant.ui.chat.turn import TurnView

MOUNTED_TURNS = 6
_FIRST_TURNS = 3
_MOST_NOTES = 8


class Earlier(Static):
    def on_click(self) -> None:
        self.query_ancestor(Transcript).load_earlier()


class Notes(Static):
    """A run of one-line notices, such as files that could not be read."""

    def __init__(self) -> None:
        super().__init__()
        self._notes: list[Content] = []

    def add(self, note: Content) -> None:
        if note not in self._notes:
            self._notes.append(note)
        more = len(self._notes) - _MOST_NOTES
        rest = plain(f"and {more} more; Documents lists every file" if more > 0 else "", MUTED)
        self.update(lines(*self._notes[:_MOST_NOTES], rest))


class Transcript(VerticalScroll, Holder, can_focus=False, inherit_bindings=False):
    BINDINGS = keys.bindings("transcript")

    class Inspect(Message):
        """The user wants the current answer's panes."""

    class Menu(Message):
        """The user wants the current answer's sources and actions."""

    class Passed(Message):
        """The user moved on past the newest answer."""

    def __init__(self, conversation: Conversation) -> None:
        self._earlier = Earlier("↑ earlier turns")
        self._earlier.display = False
        self.welcome = Welcome(conversation)
        # It fills the room that is left; anchoring would push a short chat to the bottom.
        self._end = Static(id="end")
        super().__init__(self._end)
        self.views: list[TurnView] = []
        self.picked: TurnView | None = None
        self._conversation = conversation
        self._unanswered: dict[TurnView, Worker[None]] = {}
        self._loading = asyncio.Lock()

    @property
    def current(self) -> "TurnView | None":
        """The answer that the panes show: the one last focused, otherwise the newest begun."""
        begun = (view for view in reversed(self.views) if not view.exchange.waiting)
        return self.picked or next(begun, None)

    @property
    def newest_answered(self) -> "TurnView | None":
        return next((view for view in reversed(self.views) if view.exchange.trace_id), None)

    async def furnish(self) -> None:
        await self.mount(self._earlier, self.welcome, before=0)

    async def ask(self, question: str) -> None:
        view = self._view(question)
        view.exchange.waiting = bool(self._unanswered)
        self.welcome.display = False
        self.views.append(view)
        await self.mount(view, before=self._end)
        self._unanswered[view] = self._answer(view)
        self.anchor()
        await self._unmount_oldest()

    def stop(self) -> None:
        """Stop the answer being written. The core follows with the turn as it saved it."""
        for view, worker in self._unanswered.items():
            worker.cancel()
            view.end_early("stopped")
            self._advance(view)
            return

    async def clear(self) -> None:
        while self._unanswered:
            self.stop()
        self.views, self.picked = [], None
        await self.remove_children("TurnView, Notes")
        self._earlier.display = False
        self.welcome.display = True
        self.anchor(False)
        self.post_message(ExchangeChanged())

    def note(self, note: Content) -> None:
        if not isinstance(notes := self.children[-2], Notes):
            self.mount(notes := Notes(), before=self._end)
        notes.add(note)

    async def show_stored(self) -> None:
        """A resumed session: the turns that fill the screen first, then some to scroll back to."""
        self.anchor()
        await self._mount_earlier(_FIRST_TURNS)
        self.post_message(ExchangeChanged())
        await self.wait_for_refresh()
        await self._mount_earlier(MOUNTED_TURNS - _FIRST_TURNS)

    @work(group="earlier", exclusive=True)
    async def load_earlier(self, *, focus: bool = False) -> None:
        if views := await self._mount_earlier(MOUNTED_TURNS):
            self.release_anchor()
            self.call_after_refresh(views[-1].focus if focus else views[-1].scroll_visible)

    @work(exit_on_error=False)  # a remark that cannot be made must not end the session
    async def find_lost_step(self, view: "TurnView") -> None:
        exchange = view.exchange
        if exchange.answer and (correction := exchange.correction):
            lost_at = await self._conversation.lost_step(exchange.answer, correction)
            if correction is exchange.correction:
                exchange.lost_at = lost_at
                view.show_status()

    def on_descendant_focus(self, event: events.DescendantFocus) -> None:
        view = next((v for v in self.views if v in event.widget.ancestors_with_self), None)
        self.pick(view)

    def pick(self, view: "TurnView | None") -> None:
        if view is not self.picked:
            self.picked = view
            for other in self.views:
                other.set_class(other is view, "-picked")
            self.post_message(ExchangeChanged())

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return self.screen.focused in self.views

    def action_inspect(self) -> None:
        self.post_message(self.Inspect())

    def action_menu(self) -> None:
        self.post_message(self.Menu())

    def action_earlier(self) -> None:
        if self.picked and (index := self.views.index(self.picked)):
            self.views[index - 1].focus()
        elif self._earlier.display:
            self.load_earlier(focus=True)

    def action_later(self) -> None:
        if self.picked and self.picked is not self.views[-1]:
            self.views[self.views.index(self.picked) + 1].focus()
        else:
            self.post_message(self.Passed())

    def _view(self, turn: "Turn | str") -> "TurnView":
        """Of a stored turn, or of a new question."""
        # Late, since Textual's Markdown widget is slow to import and the first frame needs none.
        from tui_assistant.ui.chat.exchange import Exchange
        from tui_assistant.ui.chat.turn import TurnView

        exchange = Exchange(turn) if isinstance(turn, str) else Exchange.of(turn)
        return TurnView(exchange, self._conversation.is_outdated)

    @work(group="turns")
    async def _answer(self, view: "TurnView") -> None:
        try:
            await self._conversation.ask(view.exchange.question, emitter(view))
        except DocassistError as error:
            view.end_early("failed", str(error))
        except Exception as error:
            view.end_early("failed", report_fault(error, Home.locate()))
        self._advance(view)

    def _advance(self, ended: "TurnView") -> None:
        self._unanswered.pop(ended, None)
        if following := next(iter(self._unanswered), None):
            following.exchange.waiting = False
            following.exchange.began_at = time.monotonic()

    async def _mount_earlier(self, most: int) -> list["TurnView"]:
        async with self._loading:
            before = next(filter(None, (view.exchange.trace_id for view in self.views)), None)
            turns = await self._conversation.turns(most + 1, before)
            views = [self._view(turn) for turn in turns[-most:]]
            self._earlier.display = len(turns) > most
            self.views[:0] = views
            self.welcome.display = not self.views
            await self.mount(*views, after=self.welcome)
            for view in views:
                self.find_lost_step(view)
            return views

    async def _unmount_oldest(self) -> None:
        old = [view for view in self.views[:-MOUNTED_TURNS] if view.exchange.answer]
        if old:
            self.views = [view for view in self.views if view not in old]
            self.picked = None if self.picked in old else self.picked
            self._earlier.display = True
            await self.remove_children(old)
