"""The column of panes beside the transcript."""

from textual.containers import Vertical
from textual.widget import Widget

from tui_assistant.ui.chat.conversation import Conversation
from tui_assistant.ui.chat.exchange import Exchange
from tui_assistant.ui.panes.documents import DocumentsPane
from tui_assistant.ui.panes.intent import IntentPane
from tui_assistant.ui.panes.sources import SourcesPane
from tui_assistant.ui.panes.trace import TracePane


class Side(Vertical):
    def __init__(self, conversation: Conversation) -> None:
        self.documents = DocumentsPane(conversation).add_class("-closed")
        self.intent = IntentPane()
        self.sources = SourcesPane(conversation)
        self.trace = TracePane(conversation.core)
        # Not `children`, which is empty when a key comes before the panes are mounted.
        self._panes: list[Widget] = [self.documents, self.intent, self.sources, self.trace]
        super().__init__(*(pane.add_class("pane") for pane in self._panes))
        self.alone: Widget | None = None

    @property
    def open_panes(self) -> list[Widget]:
        return [pane for pane in self._panes if not pane.has_class("-closed")]

    def show(self, exchange: Exchange | None) -> None:
        for pane in (self.intent, self.sources, self.trace):
            pane.show(exchange)

    def toggle(self, pane: Widget) -> bool:
        """Returns whether the pane is now open."""
        pane.toggle_class("-closed")
        self.set_class(not self.open_panes, "-empty")
        return pane in self.open_panes

    def show_alone(self, alone: Widget | None) -> None:
        self.alone = alone
        for pane in self._panes:
            pane.set_class(pane is alone, "-alone")
