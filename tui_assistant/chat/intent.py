"""The `classify_intent` node: code decides, and the model is asked only when code is unsure."""

import asyncio
from dataclasses import asdict, dataclass, replace
from typing import Literal

from langgraph.types import Command

from tui_assistant.answers import Intent
from tui_assistant.chat import scope
from tui_assistant.chat.cues import Wording
from tui_assistant.chat.follow_ups import Lookup, standalone
from tui_assistant.chat.names import is_unknown_name, with_unknown_names_capitalised
from tui_assistant.chat.state import ChatState, TurnContext, TurnRuntime
from tui_assistant.documents import Document
from tui_assistant.events import IntentFound
from tui_assistant.text.mentions import without_mentions
from tui_assistant.text.words import fold, words, written_words

Step = Literal["retrieve_context", "summarize", "describe_library", "small_talk", "refuse"]

_ABOUT_DOCUMENTS = ("document_question", "summary")
_FRAME = ("document", "kind", "each", "filler", "listener", "speaker", "connector", "thing", "form")


@dataclass(frozen=True)
class Route:
    """The next step, and the part of the state that leads there."""

    intent: Intent
    step: Step
    query: str = ""
    reply_kind: str = ""
    must_cover: tuple[str, ...] = ()
    subjects: tuple[str, ...] = ()


async def classify_intent(state: ChatState, runtime: TurnRuntime) -> Command[Step]:
    turn = runtime.context
    route = await asyncio.to_thread(_by_wording, turn, state["question"], state["asked_in"])
    if route is None:
        intent = await scope.judge(turn, state["question"], state["asked_in"])
        route = _by_subject(intent, state["question"])
    route = await _within_settings(turn, route, state["asked_in"])
    if route.step == "retrieve_context":
        query = await asyncio.to_thread(
            with_unknown_names_capitalised, turn, route.query, state["asked_in"]
        )
        route = replace(route, query=query)
    turn.emit(IntentFound(route.intent, route.query))
    update = asdict(route)
    return Command(goto=update.pop("step"), update=update)


def _by_wording(turn: TurnContext, question: str, language: str) -> Route | None:
    """None when nothing in the wording ties the message to the documents."""
    if kind := Wording.of(question, language).pleasantry():
        return Route("general_chat", "small_talk", reply_kind=kind)
    query = standalone(question, _previous_query(turn), language, _lookup(turn, language))
    # "Summarise it" needs no earlier topic, but "compare it with Beta" does.
    readings = [query] if Wording.of(question, language).has("compare") else [question, query]
    for reading in dict.fromkeys(readings):
        if route := _about_whole_files(turn, reading, language):
            return route
    wording = Wording.of(without_mentions(query), language)
    if wording.has_pair(("each",), ("document", "kind")) and not wording.has("part", "duty"):
        files = _files(turn.named(query) or turn.scope)
        return Route("document_question", "retrieve_context", query, "", files)
    if wording.has("compare") and len(named := turn.named(query)) > 1:
        return Route("document_question", "retrieve_context", query, "", _files(named))
    if wording.starts_with("summary"):
        return Route("summary", "retrieve_context", query)
    if query != question or "@" in query or wording.has("document", "part"):
        return Route("document_question", "retrieve_context", query)
    return None


def _about_whole_files(turn: TurnContext, question: str, language: str) -> Route | None:
    """A request that, apart from naming files, asks about no particular topic."""
    wording = Wording.of(without_mentions(question), language)
    takes_stock = wording.has("inventory") and wording.has("document", "several", "page")
    if not takes_stock and not wording.has("summary", "focus", "compare", "topic_of", "one_line"):
        return None
    named = turn.named(question)
    naming = {word for d in named for word in words(f"{d.name} {d.title}")}

    def only(*kinds: str) -> bool:
        rest = wording.content(*kinds, *_FRAME)
        return all(_names_a_file(turn, word, naming) for word in rest)

    everything = () if named or not wording.has("each") else _files(turn.scope)
    if wording.has("one_line") and wording.has("each") and only("one_line", "summary", "topic_of"):
        return Route("library_question", "describe_library", question, "one_line")
    if wording.has("summary", "focus", "compare") and only("summary", "focus", "compare"):
        return Route("summary", "summarize", question, "", everything)
    if wording.has("summary") and not named and (missing := _missing_file(turn, question, wording)):
        return Route("summary", "refuse", question, "absent", subjects=(missing,))
    about_a_file = named or wording.has("document", "kind", "thing")
    asks_what_about = wording.has("topic_of") and not wording.starts_with("connector")
    if asks_what_about and about_a_file and _ends_on_topic(wording) and only("topic_of"):
        return Route("summary", "summarize", question, "", everything)
    if wording.has("inventory") and wording.has_pair(("several",), ("mention",)):
        return Route("library_question", "describe_library", question, "mentions")
    counts_pages = wording.has_pair(("inventory",), ("page",))
    if wording.has("inventory") and (wording.has("document") or counts_pages) and only("inventory"):
        return Route("library_question", "describe_library", question, "list")
    return None


def _missing_file(turn: TurnContext, question: str, wording: Wording) -> str:
    """The name in "summarise the Gamma report", which must not get another's report."""
    rest = wording.content("summary", "focus", *_FRAME)
    name = [word for word in written_words(question) if fold(word) in rest]
    if not name or any(word[0].islower() for word in name):
        return ""
    following = Wording(wording.text.rpartition(rest[-1])[2], wording.language)
    if not following.without("filler").starts_with("document", "kind"):
        return ""
    covers = (f"{d.name} {turn.library.page(d.hash, 1).text}" for d in turn.scope if d.readable)
    return "" if any(set(rest) <= set(words(cover)) for cover in covers) else " ".join(name)


def _lookup(turn: TurnContext, language: str) -> Lookup:
    return Lookup(
        names_file=lambda word: bool(turn.named(word)),
        is_uncovered=lambda query: bool(turn.search(query).absent),
        is_unknown_name=lambda word: is_unknown_name(turn, word, language),
    )


def _ends_on_topic(wording: Wording) -> bool:
    """In English "about" asks for a summary only at the end: "what is it about?"."""
    return wording.language != "en" or wording.text.endswith("about")


def _names_a_file(turn: TurnContext, word: str, naming: set[str]) -> bool:
    inflected = any(len(name) > 3 and word.startswith(name) for name in naming)
    return word in naming or inflected or bool(naming and turn.named(word))


def _by_subject(intent: Intent, question: str) -> Route:
    if intent == "general_chat":
        return Route(intent, "small_talk", reply_kind="about")
    if intent == "out_of_scope":
        return Route(intent, "refuse", reply_kind="out_of_scope")
    return Route(intent, "retrieve_context", question)


async def _within_settings(turn: TurnContext, route: Route, language: str) -> Route:
    if route.intent == "general_chat" and not turn.workspace.settings.chat.small_talk:
        return Route("out_of_scope", "refuse", reply_kind="out_of_scope")
    has_topic = route.intent in _ABOUT_DOCUMENTS or route.reply_kind == "mentions"
    if has_topic and not await scope.allowed(turn, route.query, language):
        return Route("out_of_scope", "refuse", reply_kind="off_topic")
    return route


def _previous_query(turn: TurnContext) -> str:
    return next((a.query for a in reversed(turn.history) if a.intent in _ABOUT_DOCUMENTS), "")


def _files(documents: list[Document]) -> tuple[str, ...]:
    return tuple(document.name for document in documents)
