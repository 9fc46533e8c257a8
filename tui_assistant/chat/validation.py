"""The `validate_input` node: is there a question, and something to ask it of?"""

from typing import Literal

from langgraph.types import Command

from tui_assistant.chat.cues import language_asked_for, language_of
from tui_assistant.chat.state import ChatState, TurnRuntime
from tui_assistant.text.mentions import without_mentions
from tui_assistant.text.questions import check_question


def validate_input(
    state: ChatState, runtime: TurnRuntime
) -> Command[Literal["classify_intent", "refuse"]]:
    turn, question = runtime.context, state["question"]
    check_question(question)
    turn.library.refresh()
    turn.scope = turn.library.resolve(turn.files) if turn.files else turn.library.documents()

    asked_in = language_of(without_mentions(question), state["asked_in"])
    question, wanted = language_asked_for(question, asked_in)
    fixed = turn.workspace.settings.chat.language
    language = (wanted or asked_in) if fixed == "question" else fixed
    update = ChatState(question=question, asked_in=asked_in, language=language)
    if not turn.scope:
        return Command(update={**update, "reply_kind": "no_documents"}, goto="refuse")
    return Command(update=update, goto="classify_intent")
