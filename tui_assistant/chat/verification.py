"""The `verify_answer` node: nothing that a model wrote is shown until code has checked it."""

from tui_assistant.chat.quoting import Quotes, quote_for_file
from tui_assistant.chat.state import ChatState, TurnRuntime
from tui_assistant.evidence.verify import verify
from tui_assistant.text.markdown import literal


def verify_answer(state: ChatState, runtime: TurnRuntime) -> ChatState:
    if "draft" not in state:
        return {}  # quotes are cut from the page by their offsets
    turn = runtime.context
    checked = verify(
        state["draft"],
        [turn.passage(source) for source in state["retrieved"]],
        question=state["query"],
        calculations=state["calculations"],
        language=state["language"],
        first_page=lambda document: turn.library.page(document.hash, 1).text,
    )
    quotes, lines = Quotes(checked.sources, checked.claims), []
    if state["intent"] == "document_question":
        cited = {source.hash for source in checked.sources}
        skipped = [d for d in turn.to_cover(state) if d.hash not in cited]
        lines = [literal(quote_for_file(turn, state, d, quotes)) for d in skipped]
    return ChatState(
        text="\n\n".join([checked.text, *lines]),
        sources=tuple(quotes.sources),
        claims=tuple(quotes.claims),
        abstained=not quotes.claims,
    )
