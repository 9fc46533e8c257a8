"""What the model says that it found, and as much of it as code finds too."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from tui_assistant.documents import Page, Passage
from tui_assistant.evidence.locate import locate
from tui_assistant.evidence.numbers import Figure, same_currency
from tui_assistant.evidence.values import date_in, figure_in, text_in
from tui_assistant.extraction.fields import Detail, Field
from tui_assistant.grid.amounts import MEASURES, amount_text, parse_unit
from tui_assistant.grid.row import Row
from tui_assistant.text.words import words, written_words

Value = str | int | float | bool

_BOOLEANS = {"yes": True, "true": True, "no": False, "false": False}
_DAY_OR_MONTH_FIRST = re.compile(r"0?([1-9]|1[0-2])[/-](?!0?\1[/-])(?:0?[1-9]|1[0-2])[/-]\d{4}")


@dataclass(frozen=True)
class Claim:
    """Unchecked. `values` has one text for each of the field's slots, empty if not given."""

    quotes: tuple[str, ...]
    values: tuple[str, ...]


@dataclass(frozen=True)
class Finding:
    """`values` has None for each slot that no quote bears out."""

    values: tuple[Value | None, ...]
    quotes: tuple[Passage, ...]
    doubted: tuple[str, ...] = ()  # details that the model gave and code did not find

    @property
    def holds(self) -> bool:
        return self.values[0] is not None


def check(claim: Claim, field: Field, row: Row, pages: Sequence[Page]) -> Finding:
    """`pages` are those that the model was shown."""
    located = (_locate(quote, row, pages) for quote in claim.quotes)
    quotes = tuple(dict.fromkeys(filter(None, located)))
    values, doubted = [], []
    for slot, written in zip(field.slots, claim.values, strict=True):
        found = (_value(written, slot, quote) for quote in quotes if written.strip())
        values.append(next((value for value in found if value is not None), None))
        if written.strip() and values[-1] is None:
            doubted.append(slot.name)
    return Finding(tuple(values), quotes, tuple(doubted))


def _locate(quote: str, row: Row, pages: Sequence[Page]) -> Passage | None:
    """A name or a figure is too short for a quote, but shows its place if it stands only once."""
    if found := row.find(quote, pages):
        return found
    text = "  ".join(word for page in pages for word in words(page.text))
    once = f" {text} ".count(f" {'  '.join(words(quote))} ") == 1
    sentence = locate(quote, row.document, pages) if once else None
    return row.find(sentence.text, [sentence.page]) if sentence else None


def _value(written: str, slot: Detail, quote: Passage) -> Value | None:
    written = " ".join(written.split())
    if slot.type == "boolean":
        return _BOOLEANS.get(written.casefold())
    if slot.type == "date":
        date = date_in(written, quote)
        return _date_text(date, quote) if date else None
    if slot.type == "text":
        if slot.options:
            written = next((o for o in slot.options if words(o) == words(written)), "")
        return written if text_in(written, quote) else None
    figure = figure_in(written, quote, slot.wording)
    if figure is None or (slot.type == "number" and _in_another_unit(figure, slot)):
        return None
    if slot.type == "amount":
        return amount_text(figure)
    return int(figure.value) if figure.value == int(figure.value) else float(figure.value)


def _in_another_unit(figure: Figure, slot: Detail) -> bool:
    """A bare 6 for "notice in days" would mislead, where the document says six months."""
    named = list(filter(None, map(parse_unit, written_words(slot.wording))))
    rivals = {f.unit for f in named for units in MEASURES if {f.unit, figure.unit} <= {*units}}
    currencies = [f.currency for f in named if f.currency]
    if rivals:
        return figure.unit not in rivals
    return bool(currencies) and not any(same_currency(c, figure.currency) for c in currencies)


def _date_text(figure: Figure, quote: Passage) -> str:
    """ISO 8601, unless the year is missing or the day could be the month."""
    year, month, day = figure.date or (0, 0, 0)
    ambiguous = quote.document.language == "en" and _DAY_OR_MONTH_FIRST.fullmatch(figure.text)
    if ambiguous or not year:
        return figure.text
    return "-".join(f"{part:02}" for part in (year, month, day) if part)
