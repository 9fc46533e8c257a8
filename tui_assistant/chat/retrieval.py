"""The `retrieve_context` node."""

import re
from typing import Literal

from langgraph.types import Command

from tui_assistant.answers import Source
from tui_assistant.chat.cues import Wording
from tui_assistant.chat.state import ChatState, TurnContext, TurnRuntime, numbered
from tui_assistant.documents import Passage
from tui_assistant.events import SourcesFound

_PATIENCE_FOR_ALL_FILES = 60.0
_NAME = r"[A-ZÅÄÖÆØ][\w&-]+(?: [A-ZÅÄÖÆØ][\w&-]+){0,3}"
_TWO_NAMES = re.compile(rf"\b({_NAME})(?:['’]s)? (?:and|with|vs|og|och|med|và|với) (?={_NAME})")


def retrieve_context(
    state: ChatState, runtime: TurnRuntime
) -> Command[Literal["generate_response", "refuse"]]:
    turn, query = runtime.context, state["query"]
    with turn.workspace.tracker.span("search", "RETRIEVER", {"query": query}) as span:
        result = turn.search(query)
        retrieved: tuple[Source, ...] = ()
        if not result.absent:
            hits = _from_every_file(turn, state) if state["must_cover"] else result.hits
            retrieved = numbered(turn.timely(query, state["asked_in"]).passages(hits))
        span.set_outputs([_as_document(source) for source in retrieved])
    if result.absent:
        return Command(update=ChatState(reply_kind="absent", subjects=result.absent), goto="refuse")
    turn.emit(SourcesFound(retrieved))
    uncovered = _uncovered_partner(turn, query)
    update = ChatState(retrieved=retrieved, first_found=len(retrieved), uncovered=uncovered)
    return Command(update=update, goto="generate_response")


def _uncovered_partner(turn: TurnContext, query: str) -> tuple[str, ...]:
    """Search judges only the first name, so half of "Alfa and Gamma" would pass for the whole."""
    pair = _TWO_NAMES.search(query)
    if not pair or not turn.named(pair[1]):
        return ()
    return turn.search(f"{query[: pair.start()] or 'About '}{query[pair.end() :]}").absent


def _from_every_file(turn: TurnContext, state: ChatState) -> list[Passage]:
    """Each file's best passage comes before any file's second, so a small window is shared."""
    wanted, topic = turn.to_cover(state), topic_of(turn, state)
    each = 3 if len(wanted) <= 2 else 2 if len(wanted) <= 4 else 1
    read = turn.read(wanted, _PATIENCE_FOR_ALL_FILES)
    found = [turn.library.search(topic, k=each, within=[document]).hits for document in read]
    return [hits[rank] for rank in range(each) for hits in found if rank < len(hits)]


def topic_of(turn: TurnContext, state: ChatState) -> str:
    """What is asked of every file, without the words that ask for every file."""
    terms = turn.search(state["query"]).terms or state["query"]
    return Wording.of(terms, state["asked_in"]).without("each", "document", "compare").text or terms


def _as_document(source: Source) -> dict[str, object]:
    """The shape in which MLflow shows and scores retrieved text."""
    metadata = {"doc_uri": source.name, "page": source.page, "hash": source.hash}
    return {"page_content": source.with_header, "metadata": metadata}
