"""The `summarize` node: reads whole documents, where a search would only see a few pages."""

import asyncio
import re
from typing import Literal

from langgraph.types import Command

from tui_assistant.chat.coverage import pages_read
from tui_assistant.chat.cues import GROUPS, Wording
from tui_assistant.chat.notes import MARKER, NoteTaker
from tui_assistant.chat.phrases import say
from tui_assistant.chat.quoting import Quotes, one_line, why_nothing
from tui_assistant.chat.state import ChatState, TurnContext, TurnRuntime, numbered
from tui_assistant.documents import Document, Passage
from tui_assistant.events import SourcesFound, TextDelta
from tui_assistant.evidence.quotes import key_sentences
from tui_assistant.models.chat_model import ChatModel
from tui_assistant.text.markdown import literal
from tui_assistant.text.mentions import mention
from tui_assistant.text.words import words

_PATIENCE = 120.0
_GLANCE = 3.0  # long enough to learn whether the library is small
_UNNAMED_PAGES = 150  # more than this, in several files, is only read when asked for outright
_SENTENCES = 8
_HEADINGS = 12


async def summarize(
    state: ChatState, runtime: TurnRuntime
) -> Command[Literal["verify_answer", "refuse"]]:
    turn = runtime.context
    if not turn.named(state["query"]):
        await asyncio.to_thread(turn.read, turn.scope, _GLANCE)
    wanted = _chosen(turn, state) or turn.scope
    outright = state["must_cover"] or turn.files or turn.named(state["query"])
    if not outright and len(wanted) > 1 and sum(d.pages for d in wanted) > _UNNAMED_PAGES:
        return _refuse(reply_kind="which_file", subjects=(mention(wanted[0].name),))

    await asyncio.to_thread(turn.read, wanted, _PATIENCE)
    files = {document.file for document in wanted}
    turn.scope = [document for document in turn.scope if document.file in files]
    if not any(document.readable for document in turn.scope):
        return _refuse(reply_kind="not_found")
    points = max(3, _SENTENCES // len(turn.scope))
    if turn.model is None:
        update = await asyncio.to_thread(_quoted, turn, state, points)
    else:
        update = await _written(turn, turn.model, state, points)
    if not update["retrieved"]:
        return _refuse(reply_kind="not_found")
    turn.emit(SourcesFound(update["retrieved"]))
    update |= {"passages_shown": len(update["retrieved"]), "pages_read": pages_read(turn.scope)}
    return Command(update=update, goto="verify_answer")


def _refuse(**update: object) -> Command[Literal["verify_answer", "refuse"]]:
    return Command(update=update, goto="refuse")


def _chosen(turn: TurnContext, state: ChatState) -> list[Document]:
    """The files that the request names, or else those that the conversation is about."""
    named, wording = turn.named(state["query"]), Wording.of(state["query"], state["asked_in"])
    lacks_a_side = wording.has("compare") and len(named) == 1
    if named and not lacks_a_side:
        return named
    if not named and (state["must_cover"] or turn.files):
        return turn.scope
    of_kind = [document for document in turn.scope if _is_of_kind(turn, document, wording)]
    current = [] if wording.has("several") else _current(turn)
    if wording.has("compare") and (named or of_kind):
        return list(dict.fromkeys([*named, *of_kind, *(current if wording.has("thing") else [])]))
    return [d for d in current if d in of_kind or not of_kind] or of_kind


def _current(turn: TurnContext) -> list[Document]:
    last = next((answer for answer in reversed(turn.history) if answer.query), None)
    if last is None:
        return []
    cited = {source.hash for source in last.sources[:1]}
    return turn.named(last.query) or [d for d in turn.scope if d.hash in cited]


def _is_of_kind(turn: TurnContext, document: Document, wording: Wording) -> bool:
    """As "the contract" means the file that calls itself an agreement."""
    kinds = wording.translated(("contract", "report", "manual"), document.language)
    if not kinds or not document.readable:
        return False
    title = document.title or turn.library.page(document.hash, 1).text.strip().partition("\n")[0]
    called = " ".join(words(f"{document.name} {title}")) + " "
    # A long word may end a compound, as in "tilstandsrapport".
    return any(f"{kind} " in called if len(kind) > 4 else kind in called.split() for kind in kinds)


def _quoted(turn: TurnContext, state: ChatState, limit: int) -> ChatState:
    language, quotes, blocks = state["language"], Quotes(), []
    wording = Wording.of(state["query"], state["asked_in"])
    for document in turn.scope:
        focus = " ".join(wording.translated(GROUPS["focus"], document.language))
        pages = turn.library.pages(document.hash) if document.readable else []
        sentences = key_sentences(document, pages, limit, focus) if pages else []
        if not sentences:
            blocks.append(f"{document.name}: {why_nothing(document, language)}")
            continue
        outline = [] if focus else _outline(turn, document, language)
        points = [f"- {quotes.cite_with_header(sentence)}" for sentence in sentences]
        blocks.append("\n".join([document.name, *outline, *points]))
    answer = quotes.answer("\n\n".join([*blocks, say(language, "quoted")]))
    return answer | {"retrieved": answer["sources"]}


def _outline(turn: TurnContext, document: Document, language: str) -> list[str]:
    headings = turn.library.outline(document.hash)
    for level in sorted({heading.level for heading in headings}):
        shown = [heading for heading in headings if heading.level <= level]
        if len(shown) > 2:
            headings = shown
            break
    entries = [f"{one_line(h.title)} (p. {h.page})" for h in headings[:_HEADINGS]]
    more = "; …" if len(headings) > _HEADINGS else ""
    return [f"{say(language, 'outline')}: {'; '.join(entries)}{more}"] if entries else []


async def _written(turn: TurnContext, model: ChatModel, state: ChatState, points: int) -> ChatState:
    taker = NoteTaker(turn, model, state["query"], state["language"])
    cited: list[Passage] = []
    blocks = []
    one_of_several = len(turn.library.documents()) > 1  # the reader must see which was chosen
    for document in [document for document in turn.scope if document.readable]:
        heading = f"### {literal(document.name)}\n" if one_of_several else ""
        turn.emit(TextDelta(f"\n\n{heading}"))
        notes = await taker.read(document, points)
        lines = [f"- {_renumbered(turn, document, note, cited)}" for note in notes]
        blocks.append(heading + "\n".join(lines))
    return ChatState(draft="\n\n".join(blocks), retrieved=numbered(cited))


def _renumbered(turn: TurnContext, document: Document, note: str, cited: list[Passage]) -> str:
    """Notes cite page numbers; the answer cites positions in one list for all its files."""

    def position(marker: re.Match[str]) -> str:
        page = turn.library.page(document.hash, int(marker[1]))
        passage = Passage(document, page, 0, len(page.text))
        if passage not in cited:
            cited.append(passage)
        return f"[{cited.index(passage) + 1}]"

    return MARKER.sub(position, note)
