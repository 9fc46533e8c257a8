"""Says what a turn did not read."""

from collections.abc import Sequence

from tui_assistant.answers import Coverage
from tui_assistant.chat.phrases import counted, listed, say
from tui_assistant.chat.state import ChatState
from tui_assistant.documents import Document, page_ranges


def left_unread(documents: Sequence[Document]) -> bool:
    return any(document.unread_pages or not document.readable for document in documents)


def pages_read(documents: Sequence[Document]) -> int:
    return sum(d.pages - len(d.unread_pages) for d in documents if d.readable)


def coverage(scope: Sequence[Document], state: ChatState) -> Coverage:
    if state.get("intent") in ("general_chat", "out_of_scope"):
        return Coverage()
    language = state["language"]
    waiting = tuple(d.name for d in scope if d.state in ("waiting", "reading"))
    unreadable = tuple(d.name for d in scope if d.state in ("failed", "locked"))
    unread = {d.name: d.unread_pages for d in scope if d.readable and d.unread_pages}
    left_out = state.get("passages_left_out", 0)
    pages = sum(document.pages for document in scope if document.readable)

    notes = []
    if "pages_read" in state:
        total = counted(language, pages, "page")
        notes.append(say(language, "pages_read", count=state["pages_read"], pages=total))
    if uncovered := state.get("uncovered"):
        notes.append(say(language, "absent", subjects=listed(language, uncovered)))
    if waiting:
        notes.append(say(language, "still_indexing", names=listed(language, waiting)))
    if unreadable:
        notes.append(say(language, "unreadable_files", names=listed(language, unreadable)))
    if unread:
        places = [f"{name} ({page_ranges(numbers)})" for name, numbers in unread.items()]
        notes.append(say(language, "unread_pages", names=listed(language, places)))
    if left_out:
        notes.append(say(language, "left_out", count=left_out))
    return Coverage(
        documents=sum(document.readable for document in scope),
        pages=pages,
        pages_read=state.get("pages_read"),
        still_indexing=waiting,
        unreadable=unreadable,
        unread_pages=unread,
        passages_left_out=left_out,
        note=" ".join(notes),
    )
