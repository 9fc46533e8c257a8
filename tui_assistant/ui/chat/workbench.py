"""The transcript, the prompt and the panes: where they stand, and how the focus moves."""

from collections.abc import Awaitable, Callable
from functools import cached_property
from typing import TYPE_CHECKING

from textual import events, on, work
from textual.app import ComposeResult
from textual.containers import Container
from textual.widget import Widget

from tui_assistant.ui import keys
from tui_assistant.ui.chat.answer_actions import AnswerActions
from tui_assistant.ui.chat.conversation import Conversation
from tui_assistant.ui.chat.mentions import Mentions
from tui_assistant.ui.chat.prompt import Prompt
from tui_assistant.ui.chat.ratings import Ratings
from tui_assistant.ui.chat.transcript import Transcript
from tui_assistant.ui.display import count, line

if TYPE_CHECKING:
    from tui_assistant.ui.panes.side import Side


class Workbench(Container):
    BLANK = True
    BINDINGS = keys.bindings("view")

    def __init__(
        self,
        conversation: Conversation,
        hold_seconds: float,
        choose_model: Callable[[], Awaitable[bool]],
    ) -> None:
        super().__init__()
        self.transcript = Transcript(conversation)
        self.ratings = Ratings(conversation, self.transcript)
        self._conversation = conversation
        self._mentions = Mentions()
        self._choose_model = choose_model
        self._hint = ""
        self.prompt = Prompt(self._mentions, self.ratings, hold_seconds)

    @cached_property
    def side(self) -> "Side":
        from tui_assistant.ui.panes.side import Side

        return Side(self._conversation)

    def compose(self) -> ComposeResult:
        yield AnswerActions(
            self.transcript,
            self.prompt,
            conversation=self._conversation,
            transcript=self.transcript,
            ratings=self.ratings,
            choose_model=self._choose_model,
        )

    async def furnish(self) -> None:
        """Mount what the first key can do without."""
        column = self.prompt.query_ancestor(Container)
        await column.mount(self.side, self._mentions, before=self.prompt)
        await self.transcript.furnish()

    def show_documents(self) -> None:
        documents, scope = self._conversation.documents, self._conversation.scope
        if (names := [document.name for document in documents]) != self._mentions.names:
            self._mentions.names = names
            self.prompt.offer_mentions()
        self.prompt.border_title = f"only {count(len(scope), 'file')}" if scope else None
        self.side.documents.show()
        self.transcript.welcome.show_documents()
        for view in self.transcript.views:
            view.show_findings()

    @on(Transcript.Passed)
    def to_prompt(self) -> None:
        self.query("FeedbackForm").remove()
        self._enlarge(None)
        self.prompt.focus()

    async def on_prompt_sent(self, message: Prompt.Sent) -> None:
        self._enlarge(None)
        await self.transcript.ask(message.question)

    @on(Prompt.Changed)
    def _typed(self) -> None:
        if self.prompt.text and (view := self.transcript.current):
            self.call_after_refresh(view.key_echoed)

    def on_exchange_changed(self) -> None:
        view = self.transcript.current
        self.side.show(view.exchange if view else None)
        if (hint := self._prompt_hint()) != self._hint:
            self._hint = hint
            self.prompt.border_subtitle = line(hint)
            self.refresh_bindings()

    def on_descendant_focus(self, event: events.DescendantFocus) -> None:
        if event.widget is self.prompt:
            self.transcript.pick(None)

    def on_key(self, event: events.Key) -> None:
        """A letter typed anywhere starts the next question."""
        bound = event.key in self.screen.active_bindings
        if event.is_printable and not bound and not self.query("FeedbackForm:focus-within"):
            event.stop()
            self.to_prompt()
            self.prompt.insert(event.character or "")

    @on(Mentions.OptionSelected, "Mentions")
    def _mention_clicked(self) -> None:
        self.prompt.accept_mention()

    @on(Transcript.Inspect)
    def _inspect(self) -> None:
        if self._narrow or not self.side.open_panes:
            self._toggle(self.side.sources)
        else:
            self.side.open_panes[0].focus()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        in_pane = bool(self.screen.focused and self.screen.focused.has_class("pane"))
        return {"enlarge": in_pane, "page_up": not in_pane, "page_down": not in_pane}.get(
            action, True
        )

    def action_toggle_sources(self) -> None:
        self._toggle(self.side.sources)

    def action_toggle_trace(self) -> None:
        self._toggle(self.side.trace)

    def action_toggle_intent(self) -> None:
        self._toggle(self.side.intent)

    def action_toggle_documents(self) -> None:
        self._toggle(self.side.documents)

    def action_enlarge(self) -> None:
        if self._narrow:
            self.to_prompt()
        else:
            self._enlarge(None if self.side.alone else self.screen.focused)

    def action_next_area(self) -> None:
        self._move(1)

    def action_previous_area(self) -> None:
        self._move(-1)

    def action_page_up(self) -> None:
        (self.side.alone or self.transcript).scroll_page_up()

    def action_page_down(self) -> None:
        (self.side.alone or self.transcript).scroll_page_down()

    @work
    async def action_choose_theme(self) -> None:
        from tui_assistant.ui.dialogs.themes import choose_theme

        await choose_theme(self.app, self._conversation.core)

    @property
    def _narrow(self) -> bool:
        return self.screen.has_class("-narrow")

    def _toggle(self, pane: Widget) -> None:
        """On a narrow screen a pane takes the transcript's place; on a wide one it joins it."""
        if self._narrow or self.side.alone:
            opens = self.side.alone is not pane
            self._enlarge(pane if opens else None)
        else:
            opens = self.side.toggle(pane)
        if opens:
            pane.focus()
        elif self._narrow or self.screen.focused in (pane, None):
            (self.transcript.picked or self.prompt).focus()

    def _enlarge(self, pane: Widget | None) -> None:
        self.side.show_alone(pane)
        self.set_class(pane is not None, "-enlarged")

    def _move(self, step: int) -> None:
        welcome = self.transcript.welcome
        choices = welcome.choices if welcome.display and welcome.choices.display else None
        above = self.side.alone or self.transcript.current or choices
        beside = [] if self._narrow or self.side.alone else self.side.open_panes
        areas = [area for area in (above, self.prompt, *beside) if area is not None]
        at = areas.index(focused) if (focused := self.screen.focused) in areas else 0
        areas[(at + step) % len(areas)].focus()

    def _prompt_hint(self) -> str:
        view = self.transcript.current
        if not view or not view.exchange.trace_id:
            return ""
        if view is self.transcript.picked:
            return "+/- rate · 1-9 open a citation · → panes · esc back"
        return f"+/- rate the answer · {keys.key_for(self.app, 'view.previous_area')} browse"
