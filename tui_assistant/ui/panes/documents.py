"""The loaded files: each one's state, which of them questions go to, and removing one."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from textual import work
from textual.content import Content
from textual.message import Message
from textual.widgets import OptionList

from tui_assistant.ui import keys
from tui_assistant.ui.chat.conversation import Conversation
from tui_assistant.ui.display import BAD, GOOD, MUTED, WARNING, count, dotted, line, lines, plain

if TYPE_CHECKING:
    from tui_assistant.documents import Document

_MOST_PAGES = 8
_STATES = {
    "waiting": ("·", "waiting", MUTED),
    "reading": ("…", "reading", "$text-primary"),
    "searchable": ("✓", "", GOOD),
    "indexed": ("✓", "", GOOD),
    "locked": ("!", "locked", WARNING),
    "failed": ("✗", "not read", BAD),
}


class DocumentsPane(OptionList):
    BINDINGS = keys.bindings("documents")

    class Changed(Message):
        """A file was removed, or the scope is new."""

    @dataclass
    class Chosen(Message):
        document: Document

    def __init__(self, conversation: Conversation) -> None:
        super().__init__()
        self._conversation = conversation
        self._listed: list[tuple[Document, bool]] = []

    def on_focus(self) -> None:
        self._fill()

    def on_show(self) -> None:
        self._fill()
        names = {
            "chat.add_documents": "add",
            "documents.scope": "only",
            "documents.remove": "remove",
        }
        hints = (f"{keys.key_for(self.app, id)} {word}" for id, word in names.items())
        self.border_subtitle = line(" · ".join(hints))

    def show(self) -> None:
        if self.display:
            self._fill()

    def _fill(self) -> None:
        scope = self._conversation.scope
        listed = [(document, document.file in scope) for document in self._conversation.documents]
        self.border_title = f"Documents ({len(listed)})"
        before, self._listed = self._listed, listed
        if len(listed) == len(before):
            for index, entry in enumerate(listed):
                if entry != before[index]:
                    self.replace_option_prompt_at_index(index, _entry(*entry))
        else:
            highlighted = self.highlighted or 0
            self.set_options(_entry(*entry) for entry in listed)
            self.highlighted = min(highlighted, len(listed) - 1) if listed else None

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.post_message(self.Chosen(self._listed[event.option_index][0]))

    def action_scope(self) -> None:
        if self.highlighted is not None:
            self._conversation.scope ^= {self._listed[self.highlighted][0].file}
            self.show()
            self.post_message(self.Changed())

    @work
    async def action_remove(self) -> None:
        if self.highlighted is not None:
            await self._conversation.remove([self._listed[self.highlighted][0]])
            self.post_message(self.Changed())


def document_line(document: Document) -> Content:
    sign, word, style = _STATES[document.state]
    state = line(word, style) if word else count(document.pages, "page")
    unread = line(unread_pages(document.unread_pages), WARNING) if document.unread_pages else ""
    return dotted(plain(f"{sign} ", style) + line(document.name), state, unread)


def unread_pages(pages: Sequence[int]) -> str:
    if len(pages) > _MOST_PAGES:
        return f"{len(pages)} pages unread"
    return f"p. {', '.join(map(str, pages))} unread"


def _entry(document: Document, in_scope: bool) -> Content:
    mark = plain("[only] ", "bold $text-accent") if in_scope else Content()
    return lines(mark + document_line(document), line(document.error, MUTED))
