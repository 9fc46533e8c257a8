"""Ratings show at once and are saved behind the screen; one that cannot be saved is taken back."""

from __future__ import annotations

import asyncio
from typing import TYPE_CHECKING

from tui_assistant.ui.chat.conversation import Conversation
from tui_assistant.ui.chat.transcript import Transcript
from tui_assistant.ui.display import tell

if TYPE_CHECKING:
    from tui_assistant.answers import Correction, Rating, Thumb
    from tui_assistant.ui.chat.turn import TurnView
    from tui_assistant.workspace import Workspace


class Ratings:
    def __init__(self, conversation: Conversation, transcript: Transcript) -> None:
        self._conversation = conversation
        self._transcript = transcript
        self._held: TurnView | None = None

    def hold(self, thumb: Thumb) -> bool:
        """Show a rating on the newest answer without saving it. False if there is none to rate."""
        self._held = view = self._transcript.newest_answered
        if view:
            view.exchange.held = thumb
            view.show_status()
            view.reveal_status()
        return view is not None

    def drop(self) -> None:
        if view := self._held:
            self._held = view.exchange.held = None
            view.show_status()

    def settle(self) -> None:
        if (view := self._held) and (thumb := view.exchange.held):
            self._held = view.exchange.held = None
            self.toggle(view, thumb)

    def toggle(self, view: TurnView, thumb: Thumb) -> None:
        self.save(view, view.exchange.rating_after(thumb), None)

    def save(self, view: TurnView, rating: Rating | None, correction: Correction | None) -> None:
        exchange = view.exchange
        before = exchange.rating, exchange.correction

        def write(workspace: Workspace) -> None:
            workspace.rate(exchange.trace_id, rating)
            if correction != before[1]:
                workspace.correct(exchange.trace_id, correction)

        def saved(result: asyncio.Future[None]) -> None:
            if error := result.exception():
                exchange.rating, exchange.correction = before
                tell(self._transcript, f"The rating was not saved. {error}", "error")
            view.show_status()
            if self._transcript.is_running:  # the last write can outlive the screen
                self._transcript.find_lost_step(view)

        exchange.rating, exchange.correction, exchange.lost_at = rating, correction, ""
        self._conversation.core.write(write).add_done_callback(saved)
        view.show_status()
