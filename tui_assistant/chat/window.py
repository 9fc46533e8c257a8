"""Builds the prompt of an answer so that it fits the model's window."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from langchain_core.messages import AIMessage, BaseMessage, HumanMessage, SystemMessage, ToolMessage

from tui_assistant.answers import Answer, Source
from tui_assistant.chat.phrases import language_name
from tui_assistant.chat.prompting import template
from tui_assistant.chat.state import ChatState, TurnContext
from tui_assistant.errors import ModelError
from tui_assistant.evidence.verify import plain
from tui_assistant.text.prompts import framed, inert

Count = Callable[[str], int]

_PER_MESSAGE = 8
_HISTORY_SHARE = 0.2
_TOOL_SHARE = 0.6
_REMEMBERED_CHARACTERS = 600


@dataclass(frozen=True)
class Prompt:
    messages: list[BaseMessage]
    shown: int
    left_out: int


def answer_tokens(window: int) -> int:
    return min(window // 5, 4000)


def frame(source: Source) -> str:
    return framed(source.n, source.name, source.page, source.with_header)


def fit(turn: TurnContext, state: ChatState, budget: int, count: Count) -> Prompt:
    """The system prompt and history come first and rarely change, so the server can cache them."""

    def question(sources: Sequence[Source]) -> HumanMessage:
        text = template("question").format(
            sources="\n".join(map(frame, sources)),
            question=inert(state["query"]),
            language=language_name(state["language"]),
        )
        return HumanMessage(text.strip())

    system = SystemMessage(turn.system_prompt)
    room = budget - _size([system, question([])], count)
    history = _history(_still_true(turn), int(room * _HISTORY_SHARE), count)
    exchange, dropped = _exchange(state["exchange"], int(room * _TOOL_SHARE), count)
    room -= _size([*history, *exchange], count)

    first = state["retrieved"][: state["first_found"]]
    shown: list[Source] = []
    for source in first:
        room -= count(frame(source))
        if room < 0:
            break
        shown.append(source)
    if (first and not shown and not exchange) or (room < 0 and not first):
        raise ModelError(
            "The question and its best passage do not fit the model's window.",
            "Shorten the question, or give the model a larger window.",
        )
    left_out = len(first) - len(shown) + dropped
    return Prompt([system, *history, question(shown), *exchange], len(shown), left_out)


def _still_true(turn: TurnContext) -> list[Answer]:
    """Without what was not found, or rests on an old version or a file that is out of scope."""
    current = {document.hash for document in turn.scope}
    return [
        answer
        for answer in turn.history
        if answer.dependable
        and (answer.sources or not answer.trace_id)  # one written in a dataset has neither
        and {source.hash for source in answer.sources} <= current
    ]


def _history(answers: Sequence[Answer], room: int, count: Count) -> list[BaseMessage]:
    messages: list[BaseMessage] = []
    for answer in answers:
        said = inert(plain(answer.text))[:_REMEMBERED_CHARACTERS]
        messages += [HumanMessage(inert(answer.query or answer.question)), AIMessage(said)]
    while messages and _size(messages, count) > room:
        del messages[:2]
    return messages


def _exchange(
    messages: list[BaseMessage], room: int, count: Count
) -> tuple[list[BaseMessage], int]:
    """The oldest tool results give way first. Also returns how many passages they held."""
    kept, dropped = list(messages), 0
    for index, message in enumerate(kept):
        if isinstance(message, ToolMessage) and _size(kept, count) > room:
            dropped += message.text.count("<source>")
            kept[index] = ToolMessage("Left out: no room.", tool_call_id=message.tool_call_id)
    return kept, dropped


def _size(messages: Sequence[BaseMessage], count: Count) -> int:
    return sum(
        count(message.text + str(getattr(message, "tool_calls", ""))) + _PER_MESSAGE
        for message in messages
    )
