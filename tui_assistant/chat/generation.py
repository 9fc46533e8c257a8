"""The `generate_response` node: one streamed model call, or quotes when there is no model."""

import asyncio
from typing import Literal

from langchain_core.messages import AIMessage
from langgraph.types import Command

from tui_assistant.chat.prompting import NO_ANSWER
from tui_assistant.chat.quoting import quote_answer
from tui_assistant.chat.state import ChatState, TurnContext, TurnRuntime
from tui_assistant.chat.tools import TOOLS, schema_text
from tui_assistant.chat.window import Prompt, answer_tokens, fit
from tui_assistant.errors import IncompleteReply
from tui_assistant.events import Emit, Event, TextDelta, TextReset
from tui_assistant.models.chat_model import ChatModel
from tui_assistant.models.failures import PromptTooLong

Next = Command[Literal["verify_answer", "tools", "refuse"]]

_SHRINK = (1.0, 0.7, 0.45)  # the token count is an estimate; the server has the last word
_SMALLEST_WINDOW_FOR_TOOLS = 3000


async def generate_response(state: ChatState, runtime: TurnRuntime) -> Next:
    turn, model = runtime.context, runtime.context.model
    if model is None:
        quoted = await asyncio.to_thread(quote_answer, turn, state)
        return Command(update=quoted, goto="verify_answer") if quoted else _decline({})

    limits = await model.prepare()
    may_dig = not state.get("done_digging")
    has_tools = limits.tools and limits.window >= _SMALLEST_WINDOW_FOR_TOOLS
    if not state["retrieved"] and not has_tools:
        return Command(goto="tools") if may_dig else _decline({})

    reply, prompt = await _reply(turn, model, state, limits.window, has_tools and may_dig)
    update = ChatState(passages_shown=prompt.shown, passages_left_out=prompt.left_out)
    if reply.tool_calls and has_tools and may_dig:
        turn.emit(TextReset())
        return Command(update=update | {"exchange": [reply]}, goto="tools")
    draft = reply.text.replace(NO_ANSWER, "").strip()
    if reply.tool_calls or _as_keyword(reply.text).startswith(NO_ANSWER):
        turn.emit(TextReset())
        return (
            Command(update=update, goto="tools") if may_dig and not has_tools else _decline(update)
        )
    if not draft:
        raise IncompleteReply("The model gave an empty reply.", "Ask again, or try another model.")
    return Command(update=update | {"draft": draft}, goto="verify_answer")


def _decline(update: ChatState) -> Next:
    return Command(update=update | {"reply_kind": "not_found"}, goto="refuse")


async def _reply(
    turn: TurnContext, model: ChatModel, state: ChatState, window: int, with_tools: bool
) -> tuple[AIMessage, Prompt]:
    length = answer_tokens(window)
    budget = window - length - (model.count_tokens(schema_text()) if with_tools else 0)

    async def attempt(share: float) -> tuple[AIMessage, Prompt]:
        prompt = fit(turn, state, int(budget * share), model.count_tokens)
        tools = list(TOOLS.values()) if with_tools else []
        emit = hiding_no_answer(turn.emit)
        return await model.reply(prompt.messages, max_tokens=length, tools=tools, emit=emit), prompt

    for share in _SHRINK[:-1]:
        try:
            return await attempt(share)
        except PromptTooLong:
            continue
    return await attempt(_SHRINK[-1])


def hiding_no_answer(emit: Emit) -> Emit:
    """Holds back the start of a reply for as long as it may be the word that declines."""
    held: str | None = ""

    def filtered(event: Event) -> None:
        nonlocal held
        if not isinstance(event, TextDelta) or held is None:
            emit(event)
            return
        held += event.text
        if not NO_ANSWER.startswith(_as_keyword(held)[: len(NO_ANSWER)]):
            emit(TextDelta(held))
            held = None

    return filtered


def _as_keyword(reply: str) -> str:
    """Small models decline with "Not in sources." too."""
    return reply.strip(' \n*`"').upper().replace(" ", "_")
