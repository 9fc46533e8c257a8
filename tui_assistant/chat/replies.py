"""The `small_talk` and `refuse` nodes: stock replies, which cost no model call."""

from tui_assistant.chat.coverage import left_unread, pages_read
from tui_assistant.chat.phrases import counted, listed, say
from tui_assistant.chat.quoting import overlooked
from tui_assistant.chat.state import ChatState, TurnRuntime


def small_talk(state: ChatState) -> ChatState:
    return ChatState(text=say(state["language"], state["reply_kind"]), verbatim=True)


def refuse(state: ChatState, runtime: TurnRuntime) -> ChatState:
    turn, language, kind = runtime.context, state["language"], state["reply_kind"]
    model_declined = kind == "not_found" and turn.model and state["retrieved"]
    if model_declined and (pointer := overlooked(turn, state)):
        return pointer | {"abstained": True}
    searched = kind in ("not_found", "absent")
    where = (turn.named(state["query"]) if kind == "not_found" else None) or turn.scope
    if kind == "not_found" and (left_unread(where) or state.get("passages_left_out")):
        kind = "not_found_in_read"
    text = say(language, kind, subjects=listed(language, state.get("subjects", ())))
    if searched:
        read = [document for document in where if document.readable]
        files = listed(language, [document.name for document in read])
        if not 0 < len(read) <= 3:
            files = counted(language, len(read), "document")
        place = f"{files} ({counted(language, pages_read(read), 'page')})"
        text += " " + say(language, "searched", where=place, query=state["query"][:200])
    return ChatState(text=text, abstained=True, verbatim=True)
