"""Every place where a phrase stands, whatever its case, accents or line breaks."""

from collections.abc import Iterator, Sequence

from tui_assistant.documents import Document, Page, Passage
from tui_assistant.evidence.quoting.sentences import page_sentences
from tui_assistant.library.library import Library
from tui_assistant.text.words import fold, unbroken, words


def pages_with(library: Library, document: Document, phrase: str) -> Iterator[Page]:
    wanted = words(phrase)
    longest = max((word for word in wanted if word.isalpha()), key=len, default="")
    for page in library.pages(document.hash) if wanted and document.readable else ():
        # Splitting into words is the slow part, and most pages fail the cheap test.
        if longest in fold(unbroken(page.text)) and _holds(page.text, wanted):
            yield page


def first_mention(document: Document, page: Page, phrase: str) -> Passage:
    wanted = words(phrase)
    found = page_sentences(document, page)
    # A phrase may run across two segments; then the one that starts it is shown.
    for length in range(len(wanted), 0, -1):
        for passage in found:
            if _holds(passage.text, wanted[:length]):
                return passage
    return found[0]


def _holds(text: str, wanted: Sequence[str]) -> bool:
    return f" {' '.join(wanted)} " in f" {' '.join(words(text))} "
