"""The chat graph's state, which is plain data, and the services that one turn works with."""

import operator
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Annotated, TypedDict

from langchain_core.messages import BaseMessage
from langgraph.runtime import Runtime

from tui_assistant.answers import Answer, Claim, Intent, Source, ToolCall
from tui_assistant.chat.timely import Timely
from tui_assistant.documents import Document, Passage, SearchResult
from tui_assistant.events import Emit
from tui_assistant.evidence.arithmetic import Calculation
from tui_assistant.library.library import Library
from tui_assistant.models.chat_model import ChatModel
from tui_assistant.workspace import Workspace

PASSAGES = 6


class ChatState(TypedDict, total=False):
    question: str
    asked_in: str  # the question's language
    language: str  # the answer's
    intent: Intent
    query: str  # the question, with a follow-up's subject filled in
    reply_kind: str  # which stock reply `refuse` or `small_talk` gives
    subjects: tuple[str, ...]  # what that reply names
    uncovered: tuple[str, ...]  # a second subject of the question that no file is about
    must_cover: tuple[str, ...]  # names of files that each get a part of the answer
    retrieved: tuple[Source, ...]
    first_found: int  # how many of them came before any tool call
    passages_shown: int
    passages_left_out: int
    pages_read: int
    exchange: Annotated[list[BaseMessage], operator.add]  # tool calls and their results
    tool_calls: Annotated[list[ToolCall], operator.add]
    calculations: Annotated[list[Calculation], operator.add]
    done_digging: bool
    draft: str
    text: str
    verbatim: bool
    abstained: bool
    sources: tuple[Source, ...]
    claims: tuple[Claim, ...]


@dataclass
class TurnContext:
    workspace: Workspace
    model: ChatModel | None
    system_prompt: str
    history: Sequence[Answer]
    files: Sequence[str]
    emit: Emit
    scope: list[Document] = field(default_factory=list)
    _searches: dict[str, SearchResult] = field(default_factory=dict)

    @property
    def library(self) -> Library:
        return self.workspace.library

    def search(self, query: str) -> SearchResult:
        """Remembered, since the intent may have needed the same search."""
        if query not in self._searches:
            narrowed = self.files or len(self.scope) < len(self.library.documents())
            result = self.library.search(query, k=PASSAGES, within=self.scope if narrowed else None)
            self._searches[query] = result
            self.scope = list(result.searched)
        return self._searches[query]

    def timely(self, query: str, language: str) -> Timely:
        return Timely.of(query, language, self.search(query).named)

    def to_cover(self, state: ChatState) -> list[Document]:
        return [document for document in self.scope if document.name in state["must_cover"]]

    def named(self, query: str) -> list[Document]:
        in_scope = {document.hash for document in self.scope}
        return [document for document in self.library.named(query) if document.hash in in_scope]

    def read(self, documents: Sequence[Document], patience: float) -> list[Document]:
        """Those of them that are readable, after a wait for any that are still in the queue."""
        fresh = {d.file: d for d in self.library.ensure_read(documents, patience)}
        self.scope = [fresh.get(document.file, document) for document in self.scope]
        return [document for document in fresh.values() if document.readable]

    def passage(self, source: Source) -> Passage:
        as_cited = Document(source.hash, source.file, source.name)  # if it changed meanwhile
        document = next((d for d in self.scope if d.hash == source.hash), as_cited)
        page = self.library.page(source.hash, source.page)
        return Passage(document, page, source.start, source.end, header=source.header)


TurnRuntime = Runtime[TurnContext]


def numbered(passages: Sequence[Passage]) -> tuple[Source, ...]:
    return tuple(Source.of(n, passage) for n, passage in enumerate(passages, 1))
