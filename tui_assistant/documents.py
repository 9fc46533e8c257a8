"""What the library knows about documents, as every floor above it sees them."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True, slots=True)
class Document:
    """One distinct content, under the first path by which this run was given it."""

    hash: str
    file: str
    name: str  # the file name, with as much of its folder as tells it from a namesake
    state: Literal["waiting", "reading", "searchable", "indexed", "locked", "failed"] = "indexed"
    pages: int = 0
    unread_pages: tuple[int, ...] = ()
    title: str = ""
    language: str = ""
    reader_version: int = 1
    error: str = ""

    @property
    def readable(self) -> bool:
        return self.state in ("searchable", "indexed")


@dataclass(frozen=True, slots=True)
class Page:
    number: int  # physical, from 1
    text: str
    label: str = ""  # as printed, where the file says so
    ocr: bool = False


@dataclass(frozen=True, slots=True)
class Heading:
    title: str
    page: int
    level: int = 1


@dataclass(frozen=True, slots=True)
class Passage:
    """A stretch of one page: a search hit, a sentence or a table row."""

    document: Document
    page: Page
    start: int
    end: int
    score: float = 0.0
    header: str = ""  # for table rows: the column heads and unit, perhaps from an earlier page

    @property
    def text(self) -> str:
        return self.page.text[self.start : self.end]


@dataclass(frozen=True, slots=True)
class SearchResult:
    hits: tuple[Passage, ...]  # best first, one for each page
    searched: tuple[Document, ...]  # the documents in scope, read or not
    named: tuple[Document, ...] = ()  # those that the query singles out
    absent: tuple[str, ...] = ()  # subjects the query names that no document is about
    terms: str = ""  # the query without the words that only chose documents
    support: float = 0.0  # the share of those terms, by rarity, that the best page holds


@dataclass(frozen=True, slots=True)
class FileReport:
    file: str
    status: Literal["indexed", "unchanged", "duplicate", "failed"]
    pages: int = 0
    unread_pages: tuple[int, ...] = ()
    error: str | None = None


def page_reference(page: int, label: str) -> str:
    return f"p. {label} (PDF page {page})" if label and label != str(page) else f"p. {page}"


def page_ranges(pages: Iterable[int]) -> str:
    present = set(pages)
    starts = sorted(n for n in present if n - 1 not in present)
    ends = sorted(n for n in present if n + 1 not in present)
    return ", ".join(str(a) if a == b else f"{a}–{b}" for a, b in zip(starts, ends, strict=True))


def main_language(documents: Iterable[Document], default: str) -> str:
    languages = Counter(document.language for document in documents if document.language)
    return max(languages, key=languages.__getitem__, default=default)
