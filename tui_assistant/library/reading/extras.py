"""What a PDF says outside its page text: filled form fields and comments.

pypdf is slow to import and to open a file, so it is used only where PDFium sees such things.
"""

from contextlib import ExitStack, suppress
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pypdfium2
import pypdfium2.raw as pdfium

from tui_assistant.library.reading.cleaning import clean

if TYPE_CHECKING:
    from pypdf import PdfReader

_SILENT = {pdfium.FPDF_ANNOT_LINK, pdfium.FPDF_ANNOT_POPUP}
_HIDDEN_FLAG = 1 << 1
_PASSWORD_FLAG = 1 << 13
_RADIO_FLAG = 1 << 15
_PUSH_BUTTON_FLAG = 1 << 16


def has_extras(page: pypdfium2.PdfPage) -> bool:
    for index in range(pdfium.FPDFPage_GetAnnotCount(page)):
        annotation = pdfium.FPDFPage_GetAnnot(page, index)
        kind = pdfium.FPDFAnnot_GetSubtype(annotation)
        pdfium.FPDFPage_CloseAnnot(annotation)
        if kind not in _SILENT:
            return True
    return False


class Extras(ExitStack):
    """pypdf is stricter than PDFium about damaged files; their page text is still worth having."""

    def __init__(self, path: Path, password: str) -> None:
        super().__init__()
        self._path = path
        self._password = password

    def of_page(self, number: int) -> list[str]:
        lines = []
        with suppress(Exception):
            for annotation in self._reader.pages[number - 1].annotations or ():
                with suppress(Exception):
                    lines.append(_describe(annotation.get_object()))
        return [line for line in dict.fromkeys(lines) if line]

    @cached_property
    def _reader(self) -> "PdfReader":
        from pypdf import PdfReader

        # Given a path, pypdf would load the whole file into memory.
        reader = PdfReader(self.enter_context(self._path.open("rb")))
        if reader.is_encrypted:
            reader.decrypt(self._password)
        return reader


def _describe(annotation: Any) -> str:
    if annotation.get_inherited("/F", 0) & _HIDDEN_FLAG:
        return ""
    kind = annotation.get("/Subtype")
    if kind == "/Widget":
        value = _field_value(annotation)
        label = _text(annotation.get_inherited("/TU") or annotation.get_inherited("/T")).rstrip(":")
        return f"{label}: {value}" if value and label else value
    if kind in ("/Link", "/Popup") or "/Contents" not in annotation:
        return ""
    # A reader's remark must not pass for the document's own words.
    said = _text(annotation["/Contents"])
    return said and f"Comment: {said}"


def _field_value(widget: Any) -> str:
    kind, flags = widget.get_inherited("/FT"), widget.get_inherited("/Ff", 0)
    value = widget.get_inherited("/V")
    if kind == "/Sig" or flags & (_PASSWORD_FLAG | _PUSH_BUTTON_FLAG):
        return ""
    if kind == "/Btn":
        state = _text(value or widget.get_inherited("/AS")).lstrip("/")
        chosen = state not in ("", "Off")
        # Check boxes that share a name are a choice, as radio buttons are.
        if flags & _RADIO_FLAG or (chosen and "/T" not in widget and state not in ("Yes", "On")):
            return state if chosen else ""
        return "checked" if chosen else "not checked"
    options = [option.get_object() for option in widget.get_inherited("/Opt", [])]
    shown = {_text(pair[0]): _text(pair[1]) for pair in options if isinstance(pair, list)}
    values = [_text(one) for one in (value if isinstance(value, list) else [value])]
    return ", ".join(shown.get(one, one) for one in values)


def _text(value: Any) -> str:
    if hasattr(value, "get_data"):  # a long value may be stored as a stream
        value = value.get_data().decode(errors="replace")
    return clean(" ".join(value.split())) if isinstance(value, str) else ""
