"""What the model may do when the first passages are not enough. All of it only reads."""

import json
from dataclasses import dataclass
from functools import cache

from langchain_core.tools import tool
from langchain_core.utils.function_calling import convert_to_openai_tool
from langgraph.runtime import get_runtime

from tui_assistant.answers import Source
from tui_assistant.chat.mentions import first_mention, pages_with
from tui_assistant.chat.state import TurnContext, numbered
from tui_assistant.documents import Document, Passage
from tui_assistant.errors import UsageError
from tui_assistant.evidence import arithmetic
from tui_assistant.text.language import detect_language

_MENTIONS_QUOTED = 8
_LISTED = 60


@dataclass(frozen=True)
class Result:
    text: str = ""
    passages: tuple[Source, ...] = ()
    calculation: arithmetic.Calculation | None = None


@tool
def search_documents(query: str) -> Result:
    """Search again, in other words or in the documents' language. Keep names and years."""
    result = _turn().search(query)
    if result.absent:
        return Result(f"No document covers {', '.join(result.absent)}.")
    hits = _turn().timely(query, detect_language(query)).passages(result.hits)
    return Result("" if hits else "Nothing found.", numbered(hits[:4]))


@tool
def read_page(file: str, page: int) -> Result:
    """Read one whole page of a file."""
    document = _document(file)
    if not 1 <= page <= document.pages:
        raise UsageError(f"{document.name} has pages 1 to {document.pages}.")
    if page in document.unread_pages:
        raise UsageError(f"Page {page} of {document.name} could not be read.")
    read = _turn().library.page(document.hash, page)
    return Result(passages=numbered([Passage(document, read, 0, len(read.text))]))


@tool
def list_documents() -> Result:
    """List the loaded files."""
    scope = _turn().scope
    lines = [f"{d.name}: {d.pages} pages, {d.language or d.state}" for d in scope[:_LISTED]]
    return Result("\n".join([f"{len(scope)} files", *lines]))


@tool
def find_mentions(phrase: str, file: str = "") -> Result:
    """Find every page that holds an exact phrase, in one file or in all."""
    turn = _turn()
    documents = [_document(file)] if file else turn.scope
    found = [(d, page) for d in documents for page in pages_with(turn.library, d, phrase)]
    places = "; ".join(f"{d.name} page {page.number}" for d, page in found[:_LISTED])
    quoted = [first_mention(d, page, phrase) for d, page in found[:_MENTIONS_QUOTED]]
    return Result(f"On {len(found)} pages. {places}", numbered(quoted))


@tool
def calculate(expression: str) -> Result:
    """Exact arithmetic on numbers from the sources, such as (120.5 - 98) / 98 * 100."""
    calculation = arithmetic.calculate(expression)
    return Result(str(calculation), calculation=calculation)


TOOLS = {t.name: t for t in (search_documents, read_page, list_documents, find_mentions, calculate)}


@cache
def schema_text() -> str:
    return json.dumps([convert_to_openai_tool(each) for each in TOOLS.values()])


def _turn() -> TurnContext:
    return get_runtime(TurnContext).context


def _document(file: str) -> Document:
    turn = _turn()
    in_scope = {document.hash for document in turn.scope if document.readable}
    matches = [document for document in turn.library.resolve([file]) if document.hash in in_scope]
    if len(matches) != 1:
        raise UsageError(f"{file} is not one readable file of this question.", "List the files.")
    return matches[0]
