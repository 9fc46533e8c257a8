"""The `tools` node: runs what the model asked for, and decides when digging must stop."""

from collections import Counter
from dataclasses import replace
from typing import Literal

from langchain_core.messages import AIMessage, BaseMessage, HumanMessage, ToolMessage
from langgraph.types import Command
from pydantic import BaseModel, ValidationError

from tui_assistant.answers import Source, ToolCall
from tui_assistant.chat.phrases import language_name
from tui_assistant.chat.prompting import template
from tui_assistant.chat.state import ChatState, TurnContext, TurnRuntime, numbered
from tui_assistant.chat.tools import TOOLS, Result, search_documents
from tui_assistant.chat.window import frame
from tui_assistant.documents import main_language
from tui_assistant.errors import DocassistError, IncompleteReply
from tui_assistant.events import IntentFound, Notice, SourcesFound
from tui_assistant.models.chat_model import ChatModel
from tui_assistant.text.prompts import inert

MAX_CALLS = 6
MAX_FAILURES = 3
_RESULT_SHARE = 0.3  # of the window, for one result


class Rewording(BaseModel):
    query: str


async def tools(
    state: ChatState, runtime: TurnRuntime
) -> Command[Literal["generate_response", "refuse"]]:
    turn = runtime.context
    assert turn.model is not None
    asked = state["exchange"][-1] if state["exchange"] else None
    if isinstance(asked, AIMessage):
        return Command(update=await _run(turn, turn.model, state, asked), goto="generate_response")
    update = await _search_reworded(turn, turn.model, state)
    if "retrieved" in update:
        return Command(update=update, goto="generate_response")
    return Command(update=update | {"reply_kind": "not_found"}, goto="refuse")


async def _run(
    turn: TurnContext, model: ChatModel, state: ChatState, asked: AIMessage
) -> ChatState:
    room = int((await model.prepare()).window * _RESULT_SHARE / len(asked.tool_calls))
    retrieved, calls = list(state["retrieved"]), list(state["tool_calls"])
    replies: list[BaseMessage] = []
    calculations = []
    for request in asked.tool_calls:
        call, result = await _call(ToolCall(request["name"], request["args"]), calls)
        calls.append(call)
        if result.calculation:
            calculations.append(result.calculation)
        shown = [_numbered(s, retrieved) for s in _within(result.passages, room, model)]
        text = "\n".join([inert(result.text), *map(frame, shown)]).strip()
        if sum(len(s.quote) for s in shown) < sum(len(s.quote) for s in result.passages):
            text += "\nThe rest did not fit."
        replies.append(ToolMessage(text, tool_call_id=request["id"]))
    turn.emit(SourcesFound(tuple(retrieved)))
    failures = Counter(call.name for call in calls if call.error)
    done = len(calls) >= MAX_CALLS or max(failures.values(), default=0) >= MAX_FAILURES
    return ChatState(
        retrieved=tuple(retrieved),
        exchange=replies,
        tool_calls=calls[len(state["tool_calls"]) :],
        calculations=calculations,
        done_digging=done or any(call.repeated for call in calls),
    )


async def _call(call: ToolCall, earlier: list[ToolCall]) -> tuple[ToolCall, Result]:
    if any((call.name, call.arguments) == (old.name, old.arguments) for old in earlier):
        return replace(call, repeated=True), Result("Already done. Answer from what you have.")
    if len(earlier) >= MAX_CALLS:
        error = "No steps are left. Answer from what you have."
    elif call.name not in TOOLS:
        error = f"No such tool. Choose from: {', '.join(TOOLS)}."
    else:
        try:
            return call, await TOOLS[call.name].ainvoke(call.arguments)
        except ValidationError as wrong:
            error = "; ".join(f"{e['loc'][0]}: {e['msg']}" for e in wrong.errors())
        except DocassistError as failure:
            error = str(failure)
    return replace(call, error=error), Result(f"Error: {error}")


def _within(passages: tuple[Source, ...], room: int, model: ChatModel) -> list[Source]:
    """Those that fit; of a first that does not, the whole lines that do."""
    kept: list[Source] = []
    for source in passages:
        size = model.count_tokens(frame(source))
        if size > room:
            head = source.quote[: len(source.quote) * room // size]
            head = head.rpartition("\n")[0] or head
            return kept or [replace(source, quote=head, end=source.start + len(head))]
        kept.append(source)
        room -= size
    return kept


def _numbered(source: Source, retrieved: list[Source]) -> Source:
    """A passage keeps the number that the model first saw it under."""
    for known in retrieved:
        if replace(source, n=known.n) == known:
            return known
    retrieved.append(replace(source, n=len(retrieved) + 1))
    return retrieved[-1]


async def _search_reworded(turn: TurnContext, model: ChatModel, state: ChatState) -> ChatState:
    """For a model without tool calling. New passages go first, since the old did not serve."""
    update = ChatState(done_digging=True)
    meant = turn.named(state["query"]) or turn.scope
    language = main_language(meant, state["asked_in"])
    prompt = template("reword").format(
        question=inert(state["query"]), language=language_name(language)
    )
    try:
        query = (await model.structured([HumanMessage(prompt)], Rewording, max_tokens=80)).query
    except IncompleteReply:
        turn.emit(Notice("The model could not reword the search."))
        return update
    turn.emit(IntentFound(state["intent"], f"{state['query']} → {query}"))
    call, result = await _call(ToolCall(search_documents.name, {"query": query}), [])
    update["tool_calls"] = [call]
    seen = {(s.hash, s.page, s.start) for s in state["retrieved"][: state.get("passages_shown", 0)]}
    # A rewording that lost the company or year must not bring in another's pages.
    hits = [turn.passage(s) for s in result.passages if s.hash in {d.hash for d in meant}]
    found = numbered(turn.timely(state["query"], state["asked_in"]).passages(hits))
    if new := [s for s in found if (s.hash, s.page, s.start) not in seen]:
        merged: list[Source] = []
        for source in (*new, *state["retrieved"]):
            _numbered(source, merged)
        update |= {"retrieved": tuple(merged), "first_found": len(merged)}
        turn.emit(SourcesFound(tuple(merged)))
    return update
