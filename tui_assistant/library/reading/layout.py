"""Puts positioned bits of text in reading order: prose column by column, tables row by row."""

from collections.abc import Sequence
from functools import partial
from itertools import groupby
from statistics import median

import msgspec

_COLUMN_LINES = 3
_COLUMN_CHARACTERS = 14


class Fragment(msgspec.Struct, frozen=True, gc=False):  # far quicker to make than a dataclass
    """Text with no wide gap in it. `middle` grows down the page."""

    text: str
    left: float
    right: float
    middle: float
    height: float


Row = list[Fragment]


def rows_of(fragments: Sequence[Fragment]) -> list[Row]:
    rows: list[Row] = []
    for fragment in sorted(fragments, key=lambda one: one.middle):
        if rows and _are_level(rows[-1][0], fragment):
            rows[-1].append(fragment)
        else:
            rows.append([fragment])
    return [sorted(row, key=lambda one: one.left) for row in rows]


def reading_order(fragments: Sequence[Fragment]) -> list[Row]:
    rows = rows_of(fragments)
    for edge in _column_edges(fragments):
        blocks = [list(block) for _, block in groupby(rows, partial(_crosses, edge))]
        for index, block in enumerate(blocks):
            if _crosses(edge, block[0]) or not _is_prose_on_both_sides(block, edge):
                continue
            inside = [fragment for row in block for fragment in row]
            parts = (
                [fragment for above in blocks[:index] for row in above for fragment in row],
                [fragment for fragment in inside if fragment.left < edge],
                [fragment for fragment in inside if fragment.left >= edge],
                [fragment for below in blocks[index + 1 :] for row in below for fragment in row],
            )
            return [row for part in parts for row in reading_order(part)]
    return rows


def text_of(rows: Sequence[Row]) -> str:
    return "\n".join(" ".join(fragment.text for fragment in row) for row in rows)


def _are_level(one: Fragment, other: Fragment) -> bool:
    return abs(one.middle - other.middle) < 0.5 * min(one.height, other.height)


def _column_edges(fragments: Sequence[Fragment]) -> list[float]:
    """Places just left of where several long lines start."""
    long = sorted((one.left, one.height) for one in fragments if _is_long(one))
    edges: list[float] = []
    for (left, height), (later, _) in zip(long, long[_COLUMN_LINES - 1 :], strict=False):
        if later - left < height / 2 and (not edges or left - edges[-1] > 2 * height):
            edges.append(left - height / 2)
    return edges


def _crosses(edge: float, row: Row) -> bool:
    return any(one.left < edge and one.right > edge + one.height for one in row)


def _is_long(fragment: Fragment) -> bool:
    return sum(map(str.isalpha, fragment.text)) >= _COLUMN_CHARACTERS


def _is_prose_on_both_sides(block: Sequence[Row], edge: float) -> bool:
    lefts = [next((one for one in reversed(row) if one.left < edge), None) for row in block]
    rights = [next((one for one in row if one.left >= edge), None) for row in block]
    sides = [[one for one in side if one] for side in (lefts, rights)]
    if not all(map(_is_prose, sides)):
        return False
    narrow, wide = sorted(max(one.right - one.left for one in side) for side in sides)
    # In a table of wrapped text, cells start side by side; sentences in columns seldom do.
    starts = [
        (left.text[0].isupper(), right.text[0].isupper())
        for left, right in zip(lefts, rights, strict=True)
        if left and right
    ]
    together = sum(map(all, starts))
    return narrow > 0.6 * wide and not (together >= 3 and together > 0.7 * sum(map(any, starts)))


def _is_prose(lines: Sequence[Fragment]) -> bool:
    """Lines that mostly fill their column, and often carry on from the line above."""
    if len(lines) < _COLUMN_LINES or sum(map(_is_long, lines)) < 0.5 * len(lines):
        return False
    widths = [line.right - line.left for line in lines]
    carried = sum(line.text[0].isalpha() and not line.text[0].isupper() for line in lines)
    return median(widths) > 0.6 * max(widths) and carried >= 0.2 * len(lines)
