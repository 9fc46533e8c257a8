"""What can be done with the current answer, from wherever the focus is."""

from __future__ import annotations

from collections.abc import Awaitable, Callable
from typing import TYPE_CHECKING, ClassVar

from textual import on, work
from textual.binding import Binding
from textual.containers import Container
from textual.widget import Widget

from tui_assistant.text.printable import printable
from tui_assistant.ui import keys
from tui_assistant.ui.chat.conversation import Conversation
from tui_assistant.ui.chat.messages import Cited
from tui_assistant.ui.chat.ratings import Ratings
from tui_assistant.ui.chat.transcript import Transcript
from tui_assistant.ui.display import tell

if TYPE_CHECKING:
    from tui_assistant.answers import Thumb
    from tui_assistant.ui.chat.feedback_form import FeedbackForm


class AnswerActions(Container):
    BLANK = True
    BINDINGS: ClassVar = [
        *keys.bindings("answer"),
        *(Binding(str(n), f"cite({n})", show=False) for n in range(1, 10)),
    ]

    def __init__(
        self,
        *children: Widget,
        conversation: Conversation,
        transcript: Transcript,
        ratings: Ratings,
        choose_model: Callable[[], Awaitable[bool]],
    ) -> None:
        super().__init__(*children)
        self._conversation = conversation
        self._transcript = transcript
        self._ratings = ratings
        self._choose_model = choose_model

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        view = self._transcript.current
        if not view or not view.exchange.answer:
            return False
        if action in ("open_source", "cite"):
            return bool(view.exchange.cited)
        return action.startswith("retry") or bool(view.exchange.trace_id)

    def action_rate_up(self) -> None:
        self._rate("up")

    def action_rate_down(self) -> None:
        self._rate("down")

    async def action_note(self) -> None:
        from tui_assistant.ui.chat.feedback_form import FeedbackForm

        self._ratings.settle()
        view = self._transcript.current
        if not view or not view.exchange.rating:
            tell(self, "Rate the answer first, with + or -.")
            return
        await self.query(FeedbackForm).remove()
        await view.mount(FeedbackForm(self._conversation.core, view.exchange, view.exchange.rating))

    async def on_feedback_form_saved(self, message: FeedbackForm.Saved) -> None:
        if view := self._transcript.current:
            self._ratings.save(view, message.rating, message.correction)
        await self.app.run_action("back", self.screen)

    def action_open_source(self) -> None:
        self.action_cite(1)

    def on_cited(self, message: Cited) -> None:
        self.action_cite(message.n)

    def action_cite(self, n: int) -> None:
        from tui_assistant.ui.dialogs.page_viewer import PageViewer

        cited = view.exchange.cited if (view := self._transcript.current) else ()
        if source := next((source for source in cited if source.n == n), None):
            self.app.push_screen(PageViewer(self._conversation, cited, source))

    def action_copy(self) -> None:
        from tui_assistant.sessions.markdown import answer_with_references

        if selected := self.screen.get_selected_text():
            self.app.copy_to_clipboard(selected)
        elif (view := self._transcript.current) and (answer := view.exchange.answer):
            self.app.copy_to_clipboard(printable(answer_with_references(answer)))

    async def action_retry(self) -> None:
        if view := self._transcript.current:
            await self._ask_again(view.exchange.question)

    @work
    async def action_retry_with_model(self) -> None:
        if (view := self._transcript.current) and await self._choose_model():
            await self._ask_again(view.exchange.question)

    @on(Transcript.Menu)
    @work
    async def _menu(self) -> None:
        from tui_assistant.ui.dialogs.picker import Choice, Picker
        from tui_assistant.ui.panes.sources import source_label

        cited = view.exchange.cited if (view := self._transcript.current) else ()
        choices = [Choice(source_label(source), f"cite({source.n})") for source in cited] + [
            Choice(keys.action_label(self.app, id), action.name)
            for id, action in keys.actions("answer")
            if self.check_action(action.name, ()) and action.name != "open_source"
        ]
        if chosen := await self.app.push_screen_wait(Picker("This answer", choices)):
            await self.run_action(chosen)

    def _rate(self, thumb: Thumb) -> None:
        if view := self._transcript.current:
            self._ratings.toggle(view, thumb)
            view.reveal_status()

    async def _ask_again(self, question: str) -> None:
        self._transcript.post_message(Transcript.Passed())
        await self._transcript.ask(question)
