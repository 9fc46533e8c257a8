"""Quote mode: an answer made only of the documents' own sentences and rows."""

from collections.abc import Sequence
from itertools import groupby

from tui_assistant.answers import Claim, Source
from tui_assistant.chat.cues import Wording
from tui_assistant.chat.phrases import say
from tui_assistant.chat.retrieval import topic_of
from tui_assistant.chat.state import ChatState, TurnContext
from tui_assistant.documents import Document, Passage
from tui_assistant.evidence.quotes import best_quotes, key_sentences
from tui_assistant.evidence.quoting.sentences import section_of
from tui_assistant.text.words import unbroken, words

_HEADER_LINES = 3


class Quotes:
    """Numbers the passages that an answer quotes, after any sources that it already has."""

    def __init__(self, sources: Sequence[Source] = (), claims: Sequence[Claim] = ()) -> None:
        self.sources = list(sources)
        self.claims = list(claims)

    def cite(self, passage: Passage) -> str:
        source = Source.of(len(self.sources) + 1, passage)
        self.sources.append(source)
        self.claims.append(Claim(source.quote, "found", (source.n,)))
        return f"“{one_line(source.quote)}” [{source.n}]"

    def cite_with_header(self, passage: Passage) -> str:
        return self.cite_with_headers([passage])[0]

    def cite_with_headers(self, passages: Sequence[Passage]) -> list[str]:
        """A table row stands under its column heads, unit and section, once for a run of rows."""
        blocks = []
        for (heading, _), run in groupby(passages, lambda row: (_heading(row), row.page)):
            first, *rest = map(self.cite, run)
            blocks += [f"{heading}\n{first}" if heading else first, *rest]
        return blocks

    def answer(self, text: str) -> ChatState:
        sources, claims = tuple(self.sources), tuple(self.claims)
        return ChatState(text=text, sources=sources, claims=claims, verbatim=True)


def _heading(row: Passage) -> str:
    if not row.header or row.header in row.text:
        return ""
    lines = row.header.strip().split("\n")
    if len(lines) > _HEADER_LINES:  # narrow column heads are printed a word to a line
        lines = [" ".join(lines[:-1]), lines[-1]]
    return "\n".join(filter(None, [*lines, one_line(section_of(row))]))


def quote_answer(turn: TurnContext, state: ChatState) -> ChatState | None:
    """None when no passage bears on the question."""
    quotes = Quotes()
    if state["must_cover"]:
        blocks = [quote_for_file(turn, state, d, quotes) for d in turn.to_cover(state)]
    else:
        blocks = quotes.cite_with_headers(_best(turn, state))
    if not quotes.sources:
        return None
    answer = quotes.answer("\n\n".join([*blocks, say(state["language"], "quoted")]))
    return answer | {"passages_shown": len(state["retrieved"])}


def overlooked(turn: TurnContext, state: ChatState) -> ChatState | None:
    """A weak model declines even beside a sentence that has every word of the question."""
    asked = set(Wording.of(state["query"], state["asked_in"]).content())
    for quote in _best(turn, state):
        if asked and asked <= set(words(f"{quote.header} {quote.text}")):
            quotes = Quotes()
            cited = quotes.cite_with_header(quote)
            return quotes.answer(f"{say(state['language'], 'overlooked')}\n\n{cited}")
    return None


def _best(turn: TurnContext, state: ChatState) -> list[Passage]:
    """A question about a given page is answered from that page."""
    query, language = state["query"], state["asked_in"]
    found, numbers = turn.search(query), Wording.of(query, language).after("page").split()[:1]
    if query.startswith(f"{state['question']} (") and not best_quotes(
        state["question"], found.hits
    ):
        return []  # only the name and year that a follow-up carried over were found
    first = found.hits[0] if found.hits else None
    if not first or not {str(first.page.number), first.page.label}.intersection(numbers):
        return turn.timely(query, language).quotes(query, found.hits, found.terms)
    asked = Wording.of(found.terms, language)
    topic = asked.content("summary", "document", "kind", "filler", "page")
    if set(topic) - set(numbers):
        return best_quotes(found.terms, [first]) or best_quotes(query, found.hits)
    return key_sentences(first.document, [first.page], 4)


def quote_for_file(turn: TurnContext, state: ChatState, document: Document, quotes: Quotes) -> str:
    hits = [turn.passage(source) for source in state["retrieved"] if source.hash == document.hash]
    if best := turn.timely(state["query"], state["asked_in"]).quotes(topic_of(turn, state), hits):
        return f"{document.name}: {quotes.cite_with_header(best[0])}"
    return f"{document.name}: {why_nothing(document, state['language'])}"


def why_nothing(document: Document, language: str) -> str:
    if document.readable:
        return say(language, "nothing_here")
    return say(language, "unreadable" if document.state in ("failed", "locked") else "waiting")


def one_line(text: str) -> str:
    return " ".join(unbroken(text).split())
