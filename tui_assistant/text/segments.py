"""Cuts a page into the units that can be quoted: sentences, clauses and table rows."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import groupby
from typing import Literal, NamedTuple

from tui_assistant.text.sentences import clause_spans, sentence_spans
from tui_assistant.text.tables import UNIT, YEAR, is_rule, ruled_cells, split_row

MAX_LENGTH = 600
_MAX_HEADER = 300
_WIDEST_WRAPPED_LINE = 260
_FOOTER_LINES = 3

_LINE = re.compile(r"\S(?:[^\n\f]*\S)?")
_ITEM = re.compile(
    r"[•▪◦●■\uf0a7\uf0b7]|[-*–#]+\s|\(?(?:[a-z]|[ivx]{1,4})\)\s|\d{1,2}(?:\.\d+)*[.)]\s+[^\Wa-zæøå]"
)
_UNFINISHED = re.compile(r"(?:[,(/&-]|\b(?:and|or|of|the|to|in|for|by|og|av|till?|och|và|của))$")
_HEADS_THEN_ROW = re.compile(r"(?:(?:19|20)\d\d ){2,}(?=[A-ZÆØÅ][a-z]+ .*\d)")
_FIGURE_THEN_WORDS = re.compile(r" (?!(?:19|20)\d\d\b)[$€£]?\d[\d.,]*%? [^.]*[^\W\d_]$")
_CLOSES_SECTION = re.compile(r"(?:total|net cash|sum|summa|totalt|tổng)\b", re.IGNORECASE)
_PERIOD = re.compile(r"(?:19|20)\d\d|\b(?:FY|Q|H) ?\d")


@dataclass(frozen=True, slots=True)
class Segment:
    start: int
    end: int
    header: str = ""  # a row's table title, unit and column heads, one printed line to a line
    is_row: bool = False
    section: str = ""  # the heading or lead-in that it stands under


class _Line(NamedTuple):
    start: int
    end: int
    text: str
    kind: Literal["text", "heads", "row", "rule"] = "text"
    cells: int = 0


def segments(text: str, carried_header: str = "") -> list[Segment]:
    """`carried_header` is `open_header` of the page before."""
    found: list[Segment] = []
    header, section, unit = carried_header, "", ""
    above: list[_Line] = []  # what has come since the last row
    for block in _blocks(text):
        if block.kind == "row":
            if above:
                header = _header(above, header, unit)
                section = _section(above, header)
                above = []
            spans = clause_spans(text, block.start, block.end, MAX_LENGTH)
            found += [Segment(start, end, header, True, section) for start, end in spans]
            continue
        is_heading = block.kind == "heads" or not _is_prose(block)
        if not above:
            section = ""
        for sentence in sentence_spans(text, block.start, block.end):
            spans = clause_spans(text, *sentence, MAX_LENGTH)
            found += [Segment(start, end, section=section) for start, end in spans]
        listed = section.endswith(":") and (_ITEM.match(block.text) or block.text[0].islower())
        if block.text.endswith(":") or (is_heading and not listed):
            section = text[found[-1].start : block.end]
        if len(block.text) < 120 and _states_unit(block.text):
            unit = block.text
        above.append(block)
    return found


def within_sections(text: str, found: list[Segment]) -> Iterator[Segment]:
    """A table's section ends at its total."""
    closed = False
    for segment in found:
        closed = closed and segment.is_row
        yield replace(segment, section="") if closed else segment
        if segment.is_row and _CLOSES_SECTION.match(text, segment.start):
            closed = True


def open_header(text: str, carried_header: str = "") -> str:
    """The header of a table that runs to the end of this page."""
    for segment in segments(text, carried_header)[: -_FOOTER_LINES - 2 : -1]:
        if segment.is_row:
            return segment.header
        if segment.end - segment.start > 100:
            break
    return ""


def _states_unit(text: str) -> bool:
    return bool(UNIT.search(text)) and not re.search(r"\d\s*(?:mil|bil|tusen|t[rỷ]|ng|[MT])", text)


def _is_prose(block: _Line) -> bool:
    return len(block.text) > 110 or (block.text[-1] in ".!?;" and block.text.count(" ") > 3)


def _header(above: list[_Line], current: str, unit: str) -> str:
    """The lines above a table; or the current header, if they only name a section of it."""
    prose = [n for n, block in enumerate(above) if block.kind == "text" and _is_prose(block)]
    lines = above[prose[-1] + 1 :] if prose else above
    heads = [n for n, block in enumerate(lines) if block.kind == "heads"]
    if heads:
        # A unit is often followed by a line of column names with no year in it.
        named_below = not any(_PERIOD.search(block.text) for block in lines[heads[-1] :][:1])
        lines = lines[: heads[-1] + 1 + named_below]
    elif current and not prose:
        return current
    kept = [block.text for block in lines[-24 if heads else -3 :]]
    while len(kept) > 1 and sum(map(len, kept)) > _MAX_HEADER:
        del kept[0]
    if prose and (title := _title(above[: prose[-1]])):
        kept.insert(0, title)
    if unit and unit not in kept:
        kept.insert(0, unit)
    return "\n".join(kept)


def _title(above: list[_Line]) -> str:
    """The heading over a paragraph or two that introduce a table."""
    return next((block.text for block in above[:-4:-1] if _is_title(block)), "")


def _is_title(block: _Line) -> bool:
    return block.kind == "text" and len(block.text) < 80 and block.text[-1] not in ".,;:!?"


def _section(above: list[_Line], header: str) -> str:
    last = above[-1]
    if last.kind == "text" and (last.text.endswith(":") or not _is_prose(last)):
        return "" if header.endswith(last.text) else last.text[-_MAX_HEADER:]
    return ""


def _blocks(text: str) -> Iterator[_Line]:
    """Paragraphs, headings and rows, each with its wrapped lines joined."""
    lines = _with_worded_rows(_classified(list(_lines(text))))
    first = 0
    for n, line in enumerate(lines):
        if n + 1 < len(lines) and _runs_on(text, lines, n, first):
            continue
        start, kinds = lines[first].start, {part.kind for part in lines[first : n + 1]}
        if line.kind != "rule":
            kind = "row" if "row" in kinds else line.kind
            yield _Line(start, line.end, text[start : line.end], kind)
        first = n + 1


def _lines(text: str) -> Iterator[_Line]:
    for match in _LINE.finditer(text):
        start, end = match.span()
        # PDFium sometimes runs the column heads and the first row into one line.
        if text[end - 1] in "0123456789)" and (heads := _HEADS_THEN_ROW.search(text, start, end)):
            yield _line(text, start, heads.end() - 1)
            start = heads.end()
        yield _line(text, start, end)


def _line(text: str, start: int, end: int) -> _Line:
    line = text[start:end]
    if line[0] in "|-:+" and is_rule(line):
        return _Line(start, end, line, "rule")
    if ruled := ruled_cells(line):
        return _Line(start, end, line, "row", len(ruled))
    if line[-1] == "." or len(line) > _WIDEST_WRAPPED_LINE:
        return _Line(start, end, line)
    label, cells = split_row(line) if line[-1] in "0123456789%)—–-xAMamrKDR" else (line, [])
    figures = [cell for cell in cells if not YEAR.fullmatch(cell)]
    if figures and (label or len(cells) > 1) and not _ends_in_unit(line):
        if len(cells) - len(figures) < 2 or len(figures) > 1:
            return _Line(start, end, line, "row", len(cells))
        return _Line(start, end, line, "heads")
    if len(line) < 110 and (len(cells) > 1 or _looks_like_heads(line)):
        return _Line(start, end, line, "heads")
    return _Line(start, end, line)


def _ends_in_unit(line: str) -> bool:
    """But for any years, as in "NOK 1 000 2024 2023"."""
    return _states_unit(" ".join(YEAR.sub("", line).split()[-3:]))


def _looks_like_heads(line: str) -> bool:
    periods = len(_PERIOD.findall(line))
    if periods and line.count(" ") < periods * 4 and (periods > 1 or YEAR.fullmatch(line[-4:])):
        return line[0].isupper() or line[0].isdigit() or line[0] in "(%$"
    return _states_unit(line)


def _classified(lines: list[_Line]) -> list[_Line]:
    """Judge each line again by its neighbours: prose, too, can wrap just after a number."""
    judged = list(lines)
    for n, line in enumerate(lines):
        if line.kind in ("text", "rule"):
            continue
        following = lines[n + 1] if n + 1 < len(lines) else None
        if ruled_cells(line.text):
            opens = not n or (not ruled_cells(lines[n - 1].text) and lines[n - 1].kind != "rule")
            if following and (following.kind == "rule" or opens) and following.kind != "text":
                judged[n] = line._replace(kind="heads" if opens else "row")
            continue
        reach = 1 if line.cells == 1 else 3
        near = lines[max(0, n - reach) : n] + lines[n + 1 : n + 1 + reach]
        continued = following is not None and following.text[0].islower()
        lone = continued and line.cells == 1  # no row of a table with several columns
        in_table = any(other.kind != "text" and not (lone and other.cells > 1) for other in near)
        footer = following is None and line.cells == 1 and lines[n - 1].cells != 1
        if footer or (not in_table and (continued or line.cells == 1)):
            judged[n] = line._replace(kind="text")
    return judged


def _with_worded_rows(lines: list[_Line]) -> list[_Line]:
    """Short lines that each hold a figure are rows too, though they end in words."""
    short = 0.8 * min(max((len(line.text) for line in lines), default=0), 120)

    def is_entry(line: _Line) -> bool:
        brief = line.kind == "text" and len(line.text) < max(short, 50) and line.text[0].isupper()
        return brief and bool(_FIGURE_THEN_WORDS.search(line.text))

    judged: list[_Line] = []
    for entries, group in groupby(lines, is_entry):
        run = list(group)
        if entries and len(run) > 1 and judged and _is_title(judged[-1]):
            judged[-1] = judged[-1]._replace(kind="heads")
            run = [line._replace(kind="row", cells=1) for line in run]
        judged += run
    return judged


def _runs_on(text: str, lines: list[_Line], n: int, first: int) -> bool:
    """Whether the line break after line `n` is only the edge of the page or of a cell."""
    line, following = lines[n], lines[n + 1]
    if text.count("\n", line.end, following.start) != 1 or line.text[0] in "#|":
        return False
    if _ITEM.match(following.text) or following.kind == "rule" or following.text[0] == "|":
        return False
    lower = following.text[0].islower()
    if any(part.kind == "row" for part in lines[max(first, n - 3) : n + 1]):
        # The rest of a description, printed below its figures.
        after = lines[n + 2] if n + 2 < len(lines) else None
        return lower and following.kind == "text" and not (after and _completes_row(after))
    if line.kind != "text":
        return lower and following.kind == "text" and not _states_unit(following.text)
    if following.kind == "row":
        if line.text[-1] in ".:":
            return False
        wide = len(line.text) > max(60, len(following.text)) and n > 0
        unfinished = _UNFINISHED.search(line.text[-6:]) or (wide and lines[first - 1].kind == "row")
        return _completes_row(following) or bool(unfinished)
    if lower or _UNFINISHED.search(line.text[-6:]):
        return following.kind == "text" or len(line.text) > 40
    width = max(len(other.text) for other in lines[max(0, n - 2) : n + 3])
    full = max(35, 0.75 * width) <= len(line.text) <= _WIDEST_WRAPPED_LINE
    if following.kind == "heads" or line.text[-1] == ":":
        return False
    return full and (line.text[-1] != "." or _abbreviated(line))


def _completes_row(line: _Line) -> bool:
    return line.kind == "row" and (line.text[0].islower() or not split_row(line.text)[0])


def _abbreviated(line: _Line) -> bool:
    return len(line.text.rpartition(" ")[2]) <= 5
