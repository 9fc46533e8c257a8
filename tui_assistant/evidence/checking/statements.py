"""A page as a list of statements, each a sentence or a row that could carry a claim."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import chain, pairwise

from tui_assistant.documents import Passage
from tui_assistant.evidence.checking.columns import Row, Table, is_cash_flow
from tui_assistant.evidence.checking.grammar import LANGUAGES
from tui_assistant.evidence.checking.ownership import Owned, owned_terms
from tui_assistant.evidence.checking.terms import (
    Term,
    has_total,
    keys,
    lower_case_words,
    of_kind,
    party_words,
    read,
)
from tui_assistant.evidence.dates import Date
from tui_assistant.evidence.numbers import uses_decimal_comma
from tui_assistant.text.language import detect_language
from tui_assistant.text.segments import Segment, segments, within_sections
from tui_assistant.text.words import is_stop_word

_SENTENCES_BEFORE = 2
_PAGE_HEAD = 3
_LANGUAGE_SAMPLE = 800
_REACH = 6000  # characters around a passage; a text file can be a single, very long page
_ANNOUNCES_TABLE = re.compile(r"\b(?:following|these|below|table|tabell\w*|følgende|följande)\b")
_IMPLIED = {
    "above": ("limit=least",),
    "below": ("limit=most", "limited"),
    "limited": ("limit=most",),
    "capital cost": ("cost",),
    "flow=pay": ("cost",),
    "research": ("cost",),
    "repurchase": ("cost",),
    "trade=buy": ("cost",),
}
_LIST_LABEL = re.compile(r"^(?:[^\w\s(]|\(?\w{1,4}\)|[\d.]+|[a-z]\.)\s+")
_GOVERNS = re.compile(r"\b(?:not|shall|may|must|will|to|ikke|inte|skal|ska|kan|får|được)\W*$")


@dataclass(eq=False)
class Statement:
    sheet: "Sheet"
    passage: Passage
    terms: list[Term]
    heading: list[Term]  # its section, and a row's table header
    row: Row | None = None
    unsigned: bool = False  # a row whose negative figures prose would give as positive
    neighbours: list["Statement"] = field(default_factory=list)

    @cached_property
    def keys(self) -> set[str]:
        said = {term.key for term in self.terms if term.is_content or term.kind == "light"}
        for period, event in pairwise(self.terms):
            if period.text.lower().startswith("within") and event.lead == "of":
                said.add("order=after")  # "within 30 days of delivery"
        if any(term.figure and term.figure.currency and term.lead == "for" for term in self.terms):
            said.add("cost")
        implying = said | {term.figure.qualifier for term in self.terms if term.figure}
        return said.union(*(_IMPLIED[key] for key in implying & _IMPLIED.keys()))

    @cached_property
    def around(self) -> list[Term]:
        """What a reader has in mind on reaching it."""
        return self.heading + [term for other in self.neighbours for term in other.terms]

    @cached_property
    def nearby(self) -> set[str]:
        return keys(self.around)

    @cached_property
    def amounts(self) -> list[Term]:
        return of_kind(self.terms, "amount")

    @cached_property
    def owned(self) -> Owned:
        if not self.row:
            return owned_terms(self.terms)
        heads = self.row.heads or [[] for _ in self.row.cells]
        return {
            amount: head + [term for term in cell if term is not amount]
            for cell, head in zip(self.row.cells, heads, strict=True)
            for amount in of_kind(cell, "amount")
        }


class Sheet:
    """One page, read once however many passages and claims point to it."""

    def __init__(self, passage: Passage, language: str) -> None:
        self.document, self.page = passage.document, passage.page
        text = self.page.text
        self.language = evident_language(
            text[:_LANGUAGE_SAMPLE], self.document.language or language
        )
        self.grammar = self.language if self.language in LANGUAGES else "en"
        self.comma = uses_decimal_comma(text, self.language)
        self.common = lower_case_words(text) | party_words(text)
        self._tables: dict[str, Table] = {}
        self._sections: dict[str, list[Term]] = {}
        self.statements = [
            self._statement(passage, segment)
            for segment in within_sections(text, segments(text, passage.header))
            if passage.start - _REACH < segment.start < passage.end + _REACH
        ]
        _introduce_neighbours(self.statements)
        _place_under_totals(self.statements)
        self.terms = [term for statement in self.statements for term in statement.terms]
        self.keys = keys(self.terms)
        self.other_rows: list[Statement] = []  # on the document's other pages that are at hand
        self.cited_statements = tuple(s for s in self.statements if s.passage.end > passage.start)
        titles = [
            s for s in self.statements[:_PAGE_HEAD] if not s.row and len(s.passage.text) < 100
        ]
        self.head = [term for title in titles for term in title.terms]

    def read(self, text: str) -> list[Term]:
        return read(text, self.grammar, self.comma, self.common)

    def _statement(self, whole: Passage, segment: Segment) -> Statement:
        passage = replace(whole, start=segment.start, end=segment.end, header=segment.header)
        if segment.section not in self._sections:
            self._sections[segment.section] = self.read(segment.section)
        section = self._sections[segment.section]
        if not segment.is_row:
            text = _completed(passage.text, segment.section)
            return Statement(self, passage, _with_year_before(self.read(text)), section)
        if segment.header not in self._tables:
            self._tables[segment.header] = Table(segment.header, self.grammar, self.comma)
        table = self._tables[segment.header]
        row = table.row(passage.text, segment.section)
        terms = [*row.label, *_other_names(row), *chain(*row.cells, *row.heads)]
        heading = section + table.terms
        return Statement(self, passage, terms, heading, row, table.prints_as_negative(row))


def evident_language(text: str, default: str) -> str:
    """In a table or a fragment, one word that looks foreign proves nothing."""
    language = detect_language(text, default)
    telling = {word for word in text.lower().split() if is_stop_word(word, language)}
    return language if len(telling) > 1 else default


def _with_year_before(terms: list[Term]) -> list[Term]:
    """In a sentence about 2024, "the year before" is also 2023."""
    dated = [term.figure for term in of_kind(terms, "date") if term.figure]
    earlier = [term for term in terms if term.key == "earlier"]
    if len(dated) != 1 or len(earlier) != 1:
        return terms
    year = dated[0].number - 1
    figure = replace(dated[0], number=year, date=Date(int(year)))
    at = terms.index(earlier[0]) + 1
    return [*terms[:at], replace(earlier[0], key="date", kind="date", figure=figure), *terms[at:]]


def _other_names(row: Row) -> list[Term]:
    """Cash from activities is a flow, a negative profit a loss, and a negative row a cost."""
    if is_cash_flow(row.label):
        return [replace(row.label[0], key="flow", kind="word")]
    if not (row.label and any(row.signs)):
        return []
    if "result=profit" in keys(row.label) and keys(row.label) != {"result=profit", "tax"}:
        return [replace(row.label[0], key="result=loss", kind="word")]
    return [replace(row.label[0], key="cost", kind="word")] if all(row.signs) else []


def _completed(text: str, section: str) -> str:
    """An item such as "(a) copy it" is read on from its lead-in, "The Recipient shall not:"."""
    item = _LIST_LABEL.sub("", text)
    continues = item[:1].islower() or (item != text and _GOVERNS.search(section))
    return f"{section[:-1]} {item}" if continues and section.endswith(":") else text


def _place_under_totals(statements: Sequence[Statement]) -> None:
    """ "Freight", above "Total revenue", is freight revenue."""
    total: list[Term] = []
    for statement in reversed(statements):
        label = statement.row.label if statement.row else []
        if not label or has_total(label[:1]):
            total = label
        else:
            statement.heading = statement.heading + total


def _introduce_neighbours(statements: Sequence[Statement]) -> None:
    introduction: list[Statement] = []
    for n, statement in enumerate(statements):
        if statement.row:
            statement.neighbours = introduction
        else:
            text = statement.passage.text
            if text[-1] in ".:" and _ANNOUNCES_TABLE.search(text):
                introduction = [statement]
            elif n and statements[n - 1].row and text[-1] == ".":
                introduction = []
            near = [*statements[max(0, n - _SENTENCES_BEFORE) : n], *statements[n + 1 : n + 2]]
            statement.neighbours = [other for other in near if not other.row]
