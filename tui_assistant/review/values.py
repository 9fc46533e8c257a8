"""Values that the model extracted: found again in their quote, and made comparable."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from tui_assistant.documents import Passage
from tui_assistant.evidence.numbers import Figure, figures, same_currency
from tui_assistant.evidence.values import figure_in
from tui_assistant.grid.amounts import amount_text, parse_unit
from tui_assistant.review.countries import country_code, may_be_a_word
from tui_assistant.review.items import Item
from tui_assistant.text.words import words, written_words

_DAYS = {"day": Fraction(1), "week": Fraction(7), "month": Fraction(365, 12), "year": Fraction(365)}
_LONGEST_COUNTRY = 4


@dataclass(frozen=True)
class Value:
    text: str
    amount: float | None = None  # in the item's unit, if it can be expressed in that
    bound: str = ""  # the document's words, if they only bound the amount


def name_key(name: str, item: Item) -> str:
    """Equal for two ways to write one name."""
    return (item.extract == "countries" and country_code(name)) or " ".join(words(name))


def confirmed(written: str, item: Item, quotes: Sequence[Passage]) -> Value | None:
    """The value as the quotes give it, if they do."""
    for quote in quotes:
        if item.extract == "number" and (figure := figure_in(written, quote, item.question)):
            if figure.is_a_bound:
                return Value(amount_text(figure), bound=" ".join(figure.text.split()))
            return Value(amount_text(figure), _amount(figure, item.unit))
    # A number that was refused, say for being another year's, must not pass as text.
    refused = item.extract == "number" and len(figures(written)) == 1
    if not refused and any(_names(written, item, quote.text) for quote in quotes):
        return Value(written.strip())
    return None


def _names(written: str, item: Item, text: str) -> bool:
    found, key = written_words(text), name_key(written, item)
    longest = max(len(words(written)), _LONGEST_COUNTRY)
    runs = (
        " ".join(found[start : start + length])
        for start in range(len(found))
        for length in range(1, longest + 1)
    )
    return any(
        name_key(run, item) == key
        for run in runs
        if item.extract != "countries" or run == written.strip() or not may_be_a_word(run)
    )


def _amount(figure: Figure, unit: str) -> float | None:
    wanted = parse_unit(unit)
    if not wanted or bool(figure.currency) != bool(wanted.currency):
        return None
    amount = Fraction(figure.value) / 10**wanted.scale
    if figure.unit in _DAYS and wanted.unit in _DAYS:
        return float(amount * _DAYS[figure.unit] / _DAYS[wanted.unit])
    same = figure.unit == wanted.unit and same_currency(figure.currency, wanted.currency)
    return float(amount) if same else None
