"""A page's text as lines in reading order.

PDFium gives text in the order in which it was drawn, which is nearly always the author's own. So
that order is kept, and mended only where the positions show it to be wrong.
"""

import ctypes
import re
from bisect import bisect_left
from itertools import groupby, pairwise

import pypdfium2
import pypdfium2.raw as pdfium

from tui_assistant.library.reading.layout import Fragment, reading_order, rows_of, text_of
from tui_assistant.library.reading.table_rows import rejoin_rows

_LINE = re.compile(r"\S(?:[^\r\n]*\S)?")
_WORD = re.compile(r"[^\s\ufffe]+\ufffe?")
_BETWEEN_PROSE = re.compile(r" (?<=[^\d\s] ) *(?=[^\W\d]+[,.]? [^\W\d])")
_ASTRAL = re.compile("[\U00010000-\U0010ffff]")
_RIGHT_TO_LEFT = re.compile("[\u0590-\u08ff]{2,}")
# PDFium can lose the space where such a line turns to Latin letters.
_TURN = re.compile("(?<=[\u0370-\u08ff])(?=[A-Za-z])|(?<=[A-Za-z])(?=[\u0590-\u08ff])")
# Ligatures that have a code of their own, which PDFium spells out the right way round.
_SPELLED_OUT = {"لا", "لأ", "لإ", "لآ", "الله"}

_SAMPLED_LINES = 6
_LONG_LINE = 45
_GUTTER = 0.9  # in line heights


def page_text(layer: pypdfium2.PdfTextPage) -> str:
    glyphs = _Glyphs(layer)
    text = glyphs.text
    if not text.isascii() and _RIGHT_TO_LEFT.search(text):
        return _TURN.sub(" ", _RIGHT_TO_LEFT.sub(glyphs.unreversed, text))
    spans = [match.span() for match in _LINE.finditer(text)]
    if not spans or not glyphs.is_upright(max(spans, key=lambda span: span[1] - span[0])[0]):
        return text
    lines = [glyphs.fragment(*span) for span in spans]
    if _alternate(lines) or _straddle_a_gutter(glyphs, spans):
        fragments = [fragment for span in spans for fragment in glyphs.split_at_gaps(*span)]
        if (rows := reading_order(fragments)) != rows_of(fragments):
            return text_of(rows).replace("\ufffe\n", "\ufffe")
    return text_of(rejoin_rows(lines))


class _Glyphs:
    """Where the characters of a page's text are."""

    def __init__(self, layer: pypdfium2.PdfTextPage) -> None:
        self.text: str = layer.get_text_range()
        self._layer = layer.raw
        self._aligned = len(self.text) == layer.count_chars()
        self._counted_twice = (
            [] if self._aligned else [m.start() for m in _ASTRAL.finditer(self.text)]
        )
        self._box = pdfium.FS_RECTF()
        self._box_address = ctypes.byref(self._box)

    def is_upright(self, position: int) -> bool:
        return bool(pdfium.FPDFText_GetCharAngle(self._layer, self._index(position)) < 0.5)

    def fragment(self, start: int, end: int) -> Fragment:
        right = self._box_at(end - 1).right
        box = self._box_at(start)
        top, bottom = box.top, box.bottom
        return Fragment(self.text[start:end], box.left, right, -(top + bottom) / 2, top - bottom)

    def gap(self, before: int, after: int) -> float | None:
        """Where the text resumes, if a wide gap or a new line comes between two characters."""
        end = self._box_at(before).right
        box = self._box_at(after)
        wide = abs(box.left - end) > _GUTTER * (box.top - box.bottom)
        return float(box.left) if wide else None

    def split_at_gaps(self, start: int, end: int) -> list[Fragment]:
        words = [match.span() for match in _WORD.finditer(self.text, start, end)]
        fragments = []
        for (_, stop), (resume, _) in pairwise(words):
            if self.gap(stop - 1, resume) is not None:
                fragments.append(self.fragment(start, stop))
                start = resume
        return [*fragments, self.fragment(start, end)]

    def unreversed(self, word: re.Match[str]) -> str:
        """PDFium turns right-to-left text round letter by letter, even inside one ligature."""
        glyphs = groupby(range(*word.span()), self._outline_at)
        spelled = ["".join(self.text[position] for position in glyph) for _, glyph in glyphs]
        return "".join(glyph if glyph in _SPELLED_OUT else glyph[::-1] for glyph in spelled)

    def _outline_at(self, position: int) -> tuple[float, ...]:
        sides = [ctypes.c_double() for _ in range(4)]
        pdfium.FPDFText_GetCharBox(self._layer, self._index(position), *sides)
        return tuple(side.value for side in sides)

    def _box_at(self, position: int) -> pdfium.FS_RECTF:
        """Valid until the next call."""
        index = position if self._aligned else self._index(position)
        pdfium.FPDFText_GetLooseCharBox(self._layer, index, self._box_address)
        return self._box

    def _index(self, position: int) -> int:
        if self._aligned:
            return position
        position += bisect_left(self._counted_twice, position)  # PDFium counts in UTF-16
        return int(pdfium.FPDFText_GetCharIndexFromTextIndex(self._layer, position))


def _alternate(lines: list[Fragment]) -> bool:
    """Whether lines were drawn from two columns in turn."""
    jumps = sum(
        after.left > before.right and len(before.text) + len(after.text) > _LONG_LINE
        for before, after in pairwise(lines)
    )
    return jumps >= max(3, 0.3 * len(lines))


def _straddle_a_gutter(glyphs: _Glyphs, spans: list[tuple[int, int]]) -> bool:
    """Whether a sample of lines has prose that resumes at one place after a wide gap."""
    long = [(start, end) for start, end in spans if end - start >= _LONG_LINE]
    places = [
        round(place)
        for start, end in long[:: len(long) // _SAMPLED_LINES + 1]
        for space in _BETWEEN_PROSE.finditer(
            glyphs.text, start + (end - start) // 4, end - (end - start) // 8
        )
        if (place := glyphs.gap(space.start() - 1, space.end())) is not None
    ]
    return len(set(places)) < len(places)
