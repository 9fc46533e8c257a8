"""Reads a PDF's text layer, a run of pages at a time so that every core can take a share."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import pypdfium2
import pypdfium2.raw as pdfium

from tui_assistant.documents import Heading, Page
from tui_assistant.errors import DocassistError
from tui_assistant.library.limits import MAX_PAGE_INCHES
from tui_assistant.library.reading.cleaning import check_page_count, clean, mend_hyphens
from tui_assistant.library.reading.extras import Extras, has_extras
from tui_assistant.library.reading.opening import open_pdf
from tui_assistant.library.reading.results import Part, Source
from tui_assistant.library.reading.scans import has_hidden_text, is_garbled, may_hide_text
from tui_assistant.library.reading.text_layer import page_text
from tui_assistant.library.workers import budget

_POINTS_PER_INCH = 72


def read_part(source: Source, first: int, count: int) -> Part:
    document, password = open_pdf(source)
    with document, Extras(source.path, password) as extras:
        if document.get_formtype() == pdfium.FORMTYPE_XFA_FULL:  # its one page says "Please wait"
            raise DocassistError(
                "It is a dynamic form that only Adobe Reader can show.",
                "Open it there and print it to a new PDF.",
            )
        total = len(document)
        check_page_count(total)
        read = [
            _read_page(document, number, extras)
            for number in range(first, min(first + count, total + 1))
        ]
    nearby = "\n".join(page.text for page, _ in read).lower()
    pages = [replace(page, text=clean(mend_hyphens(page.text, nearby))) for page, _ in read]
    return Part(pages, [page.number for page, scan in read if scan], total, bool(password))


def outline_and_title(source: Source) -> tuple[list[Heading], str]:
    document, _ = open_pdf(source)
    with document:
        outline = [
            Heading(title, index + 1, bookmark.level + 1)
            for bookmark in document.get_toc()
            if (place := bookmark.get_dest())
            and (index := place.get_index()) is not None
            and (title := _one_line(bookmark.get_title))
        ]
        return outline, _one_line(partial(document.get_metadata_value, "Title"))


def _one_line(read: Callable[[], str]) -> str:
    try:
        return " ".join(clean(read()).split())
    except UnicodeError:
        return ""


def _read_page(document: pypdfium2.PdfDocument, number: int, extras: Extras) -> tuple[Page, bool]:
    """The page, and whether it needs OCR."""
    budget.allow()
    try:
        page = document[number - 1]
    except pypdfium2.PdfiumError:
        return Page(number, ""), True  # OCR fails on it too, and so it is named as unread
    _check_size(number, *page.get_size())
    layer = page.get_textpage()
    text = page_text(layer)
    garbled = is_garbled(layer, text)
    scan = garbled or may_hide_text(page, text)
    added = extras.of_page(number) if has_extras(page) else []
    text = "\n".join(["" if garbled else text, *added])
    by_ocr = has_hidden_text(layer)
    page.close()
    return Page(number, text, clean(document.get_page_label(number - 1)).strip(), by_ocr), scan


def _check_size(number: int, width: float, height: float) -> None:
    if width * height > (MAX_PAGE_INCHES * _POINTS_PER_INCH) ** 2:
        raise DocassistError(
            f"Page {number} is larger than the limit of {MAX_PAGE_INCHES} by "
            f"{MAX_PAGE_INCHES} inches.",
            "Print it to a new PDF on smaller paper.",
        )
