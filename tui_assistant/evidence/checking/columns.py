"""Puts each figure of a table row under its column head, in the table's unit."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise
from math import log10

from tui_assistant.evidence.checking.terms import Term, keys, of_kind, read
from tui_assistant.evidence.checking.vocabulary import vocabulary
from tui_assistant.evidence.numbers import Figure, figures, stated_unit
from tui_assistant.text.tables import UNIT, ruled_cells, split_row

_PER_UNIT = re.compile(
    r"\bper (?:\w+ ){0,2}(?:share|aksje|aktie)(?! (?:data|amounts))|\bEPS\b|\bratio\b|mỗi cổ phiếu",
    re.IGNORECASE,
)
_COUNTED = re.compile(
    r"\b(?:shares|number of|employees|headcount|antall?|ansatte|anställda)\b", re.IGNORECASE
)
_PERCENT = re.compile(r"%|\b(?:percent(?:age)?|prosent|procent)\b", re.IGNORECASE)
_NOTES = re.compile(r"\b(?:notes?|not|thuyết minh)\b", re.IGNORECASE)
_CHANGE = re.compile(r"%|change|endring|förändring|thay đổi", re.IGNORECASE)
_BRACKETED = re.compile(r"\(([^()]*)\)")
_REMARK = re.compile(r", (?:less|net of|including|at)\b.*")
_NAMED = re.compile(r"[^\W\d_]\S*(?: (?:[a-zæøåäö(%&]\S*))*")
_YEAR_THEN_SIGN = re.compile(r"\b((?:19|20)\d\d) (?=[%$€£])")  # "2023 % Change" is no percentage
_NEGATIVES = {"result=loss", "trend=down", "cost", "use", "benefit"}
_GROUPED_BY_MARK = re.compile(r"\d[,.]\d{3}\b")


@dataclass(frozen=True)
class Row:
    label: list[Term]
    cells: list[list[Term]]
    heads: list[list[Term]]  # one for each cell; none if they could not be matched up
    name: list[Term]  # the label without brackets and remarks such as ", less allowance"
    negative: set[str]  # what the label calls a negative figure, as "income (loss)" does
    section: list[Term]

    @property
    def signs(self) -> list[bool]:
        return [t.figure.number.is_signed() for cell in self.cells for t in cell if t.figure]


class Table:
    def __init__(self, header: str, language: str, comma: bool) -> None:
        header = _YEAR_THEN_SIGN.sub(r"\1; ", header)
        self._header, self._language, self._comma = header, language, comma
        self._lines = header.splitlines()
        self.terms = self._read(header)
        units = [line for line in self._lines if UNIT.search(line)]
        self._scale = stated_unit(units[-1])[0] if units else 0
        self._currency = stated_unit(header)[1]
        self._periods = self._find_periods()

    def row(self, text: str, section: str) -> Row:
        if ruled := ruled_cells(text):
            label, *cells = ruled
            names = next(filter(None, map(ruled_cells, reversed(self._lines))), [""])[1:]
            names = names if len(names) == len(cells) else []
            heads = [self._read(name) for name in names]
        elif not any(split_row(line)[1] for line in text.splitlines()):
            label, cells, names = self._split_worded(text)
            heads = [self._read(name) for name in names]
        else:
            label, cells = self._split(text)
            heads, names = self._heads(len(cells))
        currency = stated_unit(" ".join(cells))[1] or self._currency
        read_cells = [
            self._cell(cell, label, section, names[n] if names else "", currency)
            for n, cell in enumerate(cells)
        ]
        terms, above = self._read(label), self._read(section)
        if "eps" in keys(above) and "result=profit" in keys(terms):
            label, terms = section, above  # "Net income" there is the income for each share
        name = self._read(_REMARK.sub("", _BRACKETED.sub("", label)))
        negative = (keys(terms) - keys(name)) & _NEGATIVES
        if is_cash_flow(name) and "use" not in keys(name):
            negative.add("use")
        return Row(terms, read_cells, heads, name, negative, above)

    def _read(self, text: str) -> list[Term]:
        return read(text, self._language, self._comma)

    def _find_periods(self) -> list[Term]:
        """The dates that head the columns: a line of several, or a run of lines of one each."""
        periods: list[Term] = []
        for line in reversed(self._lines):
            found = [t for t in of_kind(self._read(line), "date") if t.figure and t.figure.number]
            if len(found) > 1:
                periods = found if len(periods) < 2 else periods
                break
            if periods and len(line) > 25:
                break
            periods = found + periods
        days = {t.figure.date[1:] for t in self.terms if t.figure and t.figure.date} - {(0, 0)}
        if len(days) == 1:
            month, day = days.pop()
            for term in periods:
                if term.figure and (date := term.figure.date):
                    term.figure = replace(term.figure, date=date._replace(month=month, day=day))
        return periods

    def _split(self, text: str) -> tuple[str, list[str]]:
        lines = [split_row(line) for line in text.splitlines()]
        at = max(range(len(lines)), key=lambda n: (len(lines[n][1]), n))
        label, cells = lines[at]
        wanted = len(self._periods) if len(self._periods) > 1 else 0
        by_space = not any(_GROUPED_BY_MARK.search(cell) for cell in cells)
        extra = self._extra_columns() if wanted else 0
        has_notes = bool(self._lines and _NOTES.search(self._lines[-1]))
        own, cells = _regrouped(cells, wanted + extra, by_space, has_notes)
        if not label and not own and len(cells) > 1 and re.fullmatch(r"(?:19|20)\d\d", cells[0]):
            own, cells = cells[:1], cells[1:]
        whole = text.splitlines()
        whole[at] = " ".join([label, *([] if has_notes else own)])
        return " ".join(whole), cells

    def _split_worded(self, text: str) -> tuple[str, list[str], list[str]]:
        """Description, figures and column names of a row that ends in words."""
        found = [figure for figure in figures(text, self._language, self._comma) if not figure.date]
        found = [figure for figure in found if not figure.bare] or found[-1:]
        names = _NAMED.findall(self._lines[-1]) if self._lines else []
        at_end = bool(found) and found[-1].end == len(text) and len(names) > len(found)
        for figure in reversed(found):
            text = f"{text[: figure.start]},{text[figure.end :]}"
        return text, [figure.text for figure in found], names[-len(found) :] if at_end else []

    def _extra_columns(self) -> int:
        return int(bool(_CHANGE.search(self._header.rpartition(self._periods[-1].text)[2])))

    def _heads(self, count: int) -> tuple[list[list[Term]], list[str]]:
        periods = self._periods
        if len(periods) > 1:
            heads = [[period] for period in periods]
            self._add_spanning_heads(heads)
            if count == len(periods):
                return heads, []
            if self._extra_columns() and len(periods) < count <= len(periods) + 2:
                return heads + [self._read("change")] * (count - len(periods)), []
            return [], []
        for line in self._lines[:-3:-1]:
            names = _NAMED.findall(line)
            if count <= len(names) <= count + 1 and not (count == 1 and periods):
                return [self._read(name) + periods for name in names[-count:]], names[-count:]
        return ([periods], []) if count == 1 else ([], [])

    def _add_spanning_heads(self, heads: list[list[Term]]) -> None:
        """Such as "Three months ended" and "Six months ended", each over a pair of years."""
        spans = [t for t in self.terms if t.figure and t.figure.unit in ("month", "week")]
        spans = spans or [term for term in self.terms if term.group == "quarter"]
        if len(spans) > 1 and len(heads) % len(spans) == 0:
            for n, head in enumerate(heads):
                head.append(spans[n * len(spans) // len(heads)])

    def _cell(self, text: str, label: str, section: str, head: str, currency: str) -> list[Term]:
        terms = self._read(
            re.sub(r"^([^\d(]*)\(([\d\s.,]+%?)\)", r"-\1\2", text).replace("- ", "-")
        )
        for term in terms:
            figure = term.figure
            if figure and figure.date and figure.digits and (self._periods or self._scale):
                term.kind = term.key = "amount"
                figure = replace(figure, date=None)
            if figure and not (figure.date or figure.unit or figure.scale):
                term.figure = self._in_unit(figure, label, section, head, currency)
        return terms

    def _in_unit(
        self, figure: Figure, label: str, section: str, head: str, currency: str
    ) -> Figure:
        for named in (head, label):
            if _PERCENT.search(named) and not figure.currency and not re.search(r"\d ?%", named):
                return replace(figure, unit="%")
            for note in _BRACKETED.findall(named) + UNIT.findall(named):
                scale, money = stated_unit(note)
                if scale or money:
                    return replace(figure, scale=scale, currency=figure.currency or money)
                measured = figures(f"1 {note}", self._language)
                if measured and measured[0].unit and "&" not in note:
                    return replace(figure, unit=measured[0].unit)
        if _COUNTED.search(f"{label} {head}") and not figure.currency:
            in_scale = "share" in label.lower() and not re.search(
                r"except.*and share", self._header
            )
            return replace(figure, scale=self._scale if in_scale else 0)
        # Rows such as "Basic" and "Diluted" take their meaning from the section.
        fractional = figure.number != figure.number.to_integral() and abs(figure.number) < 1000
        per_unit = _PER_UNIT.search(label) or (
            fractional and _PER_UNIT.search(section) and not _COUNTED.search(section)
        )
        # "Share price, EUR 14.20" has a unit of its own.
        scale = 0 if per_unit or (figure.currency and label.endswith(",")) else self._scale
        return replace(figure, scale=scale, currency=figure.currency or currency)

    def prints_as_negative(self, row: Row) -> bool:
        outflows = vocabulary(self._language).outflows
        label = {term.key for term in row.label}
        if row.negative or 2 * sum(row.signs) < len(row.signs):
            return False
        if label & {"result=profit", "cash", "equity"}:
            is_income_tax = label - {"provis"} == {"result=profit", "tax"}
            return is_income_tax or bool(label & outflows - {"tax"})
        return bool(label & outflows) or all(row.signs)


def is_cash_flow(label: list[Term]) -> bool:
    return {"cash", "activ"} <= keys(label)


def _regrouped(
    tokens: list[str], columns: int, by_space: bool, has_notes: bool
) -> tuple[list[str], list[str]]:
    """The tokens that belong to the description, and the cells.

    Where spaces group thousands, `1 200 950` is read the way that fills the columns with figures
    of the most similar size.
    """
    options = [
        (tokens[:skipped], cells)
        for skipped in (0, 1)
        if not skipped or (columns and len(tokens) > 1 and tokens[0].isdigit())
        for cells in _groupings(tokens[skipped:], by_space and len(tokens) < 16)
    ]
    fitting = [option for option in options if len(option[1]) == columns]
    if not fitting:
        return [], min((cells for own, cells in options if not own), key=_misfit, default=tokens)
    return min(fitting, key=lambda option: _spread(option[1]) + (bool(option[0]) and not has_notes))


def _groupings(tokens: list[str], by_space: bool) -> Iterator[list[str]]:
    if not tokens:
        yield []
        return
    for length in range(1, len(tokens) + 1):
        cell = " ".join(tokens[:length])
        if length > 1 and not (by_space and re.fullmatch(r"\D*\d{1,3}(?: \d{3})+(?:\D.*)?", cell)):
            return
        if not (by_space and re.match(r"0\d\d\b", cell)):
            yield from ([cell, *rest] for rest in _groupings(tokens[length:], by_space))


def _misfit(cells: list[str]) -> tuple[bool, float, int]:
    """With no column count to go by, a figure seldom has over seven digits or a lone first one."""
    sizes = list(map(_size, cells))
    return max(sizes, default=0) > 8, sum(size < 2 for size in sizes) + _spread(cells), -len(cells)


def _spread(cells: list[str]) -> float:
    sizes = [_size(cell) for cell in cells if "%" not in cell and _size(cell)]
    return sum(abs(one - other) for one, other in pairwise(sizes))


def _size(cell: str) -> float:
    return log10(1 + int("0" + re.sub(r"[.,]\d\d?\b|\D", "", cell)[:30]))
