"""One file's cells, while a workflow fills them in."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from tui_assistant.answers import Source
from tui_assistant.documents import Document, Page, Passage
from tui_assistant.events import Emit
from tui_assistant.evidence.locate import locate
from tui_assistant.evidence.quoting.sentences import document_sentences
from tui_assistant.grid.cells import Cell, CellFilled, Column
from tui_assistant.grid.likely import LikelyQuotes
from tui_assistant.models.parts import split_pages
from tui_assistant.models.tokens import count_tokens
from tui_assistant.text.prompts import framed
from tui_assistant.text.words import words
from tui_assistant.workspace import Workspace

NO_MODEL = "No model is in use; these are the likeliest quotes."

# Fewer words than this stand in almost any document.
_SHORTEST_QUOTE = 4


@dataclass
class Row:
    workspace: Workspace
    document: Document
    trace_id: str
    emit: Emit
    likely: LikelyQuotes
    cells: dict[str, Cell] = field(default_factory=dict)

    def fill(self, cell: Cell) -> None:
        """The first result stands. One that cannot tell gets quotes for a person to judge."""
        if cell.column.id in self.cells:
            return
        evidence = cell.evidence
        if not evidence and (cell.status == "cannot_tell" or cell.decided_by == "person"):
            evidence = tuple(Source.of(0, quote) for quote in self.likeliest(cell.column))
        # A quote from the cache may have been found in this content under another name.
        file, name = self.document.file, self.document.name
        evidence = tuple(replace(s, n=n, file=file, name=name) for n, s in enumerate(evidence, 1))
        self.cells[cell.column.id] = replace(cell, evidence=evidence, trace_id=self.trace_id)
        self.emit(CellFilled(self.cells[cell.column.id]))

    def leave_open(self, columns: Iterable[Column], reason: str, *, failed: bool = False) -> None:
        problem = reason if failed else ""
        for column in columns:
            self.fill(Cell(self.document, column, "cannot_tell", reason=reason, problem=problem))

    def likeliest(self, column: Column) -> list[Passage]:
        return self._quotes.get(column.id, [])

    def likely_parts(self, column: Column, parts: Sequence[Sequence[Page]]) -> list[int]:
        """The index of the part that holds each of the column's likeliest quotes."""
        return [_part_of(quote, parts) for quote in self.likeliest(column)]

    def split(self, pages: Sequence[Page], budget: int) -> list[list[Page]]:
        """Parts whose `prompt` has at most that many tokens."""
        frame = count_tokens(framed(100, self.document.name, 100, ""))
        return split_pages(pages, budget, lambda text: count_tokens(text) + frame)

    def prompt(self, part: Sequence[Page]) -> str:
        name = self.document.name
        return "\n".join(framed(n, name, page.number, page.text) for n, page in enumerate(part, 1))

    def find(self, quote: str, part: Sequence[Page]) -> Passage | None:
        """Where a quote from the model stands, on the pages that it was shown."""
        shown = {piece.number for piece in part}
        found = locate(quote, self.document, [page for page in self.pages if page.number in shown])
        if not found or len(words(quote)) < min(_SHORTEST_QUOTE, len(words(found.text))):
            return None
        # A table's header may stand on a page that the part lacks.
        header = self._headers.get((found.page.number, found.start), found.header)
        return replace(found, header=header)

    @property
    def unread(self) -> str:
        """Why it cannot be said that the document lacks something; empty if it can."""
        pages = ", ".join(map(str, self.document.unread_pages))
        return pages and f"The answer may be on a page that could not be read: {pages}."

    @cached_property
    def pages(self) -> list[Page]:
        pages = self.workspace.library.pages(self.document.hash)
        return [page for page in pages if page.text.strip()]

    @cached_property
    def _headers(self) -> dict[tuple[int, int], str]:
        rows = document_sentences(self.document, self.pages)
        return {(row.page.number, row.start): row.header for row in rows if row.header}

    @cached_property
    def _quotes(self) -> dict[str, list[Passage]]:
        return self.likely.of(self.document) if self.document.readable else {}


def _part_of(quote: Passage, parts: Sequence[Sequence[Page]]) -> int:
    """A long page lies in several parts, piece after piece."""
    reached = 0
    for n, part in enumerate(parts):
        reached += sum(len(piece.text) for piece in part if piece.number == quote.page.number)
        if reached > quote.start:
            return n
    return 0
