"""A page as the sentences and table rows that can be quoted from it."""

from collections.abc import Iterator, Sequence

from tui_assistant.documents import Document, Page, Passage
from tui_assistant.text.segments import open_header, segments, within_sections


def page_sentences(document: Document, page: Page, carried_header: str = "") -> list[Passage]:
    return [
        Passage(document, page, segment.start, segment.end, header=segment.header)
        for segment in segments(page.text, carried_header)
    ]


def document_sentences(document: Document, pages: Sequence[Page]) -> Iterator[Passage]:
    header = ""
    for page in pages:
        yield from page_sentences(document, page, header)
        header = open_header(page.text, header)


def section_of(row: Passage) -> str:
    """The line inside its table that a row stands under, such as "Number of ships"."""
    text = row.page.text
    found = within_sections(text, segments(text, row.header))
    return next((s.section for s in found if s.is_row and s.start == row.start), "")


def is_heading(text: str) -> bool:
    """A few words that state nothing. A list's point or a form's "Notice: 3 months" does."""
    stated = text[-1] in ".!;。" or ": " in text or text[0] in "-•*–" or text[0].islower()
    return text[0] == "#" or (not stated and len(text) < 60 and len(text.split()) <= 5)
