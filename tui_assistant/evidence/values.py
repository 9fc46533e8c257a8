"""A value that a model copied counts only as its quote gives it: the sign, scale and unit too."""

from collections.abc import Iterator
from functools import lru_cache

from tui_assistant.documents import Document, Page, Passage
from tui_assistant.evidence.checking.statements import Sheet, Statement
from tui_assistant.evidence.checking.terms import years_of
from tui_assistant.evidence.locate import locate
from tui_assistant.evidence.numbers import Figure, figures, same_currency
from tui_assistant.text.tables import YEAR


def text_in(written: str, quote: Passage) -> bool:
    if "..." in written or "…" in written:
        return False  # what it leaves out may be a "not"
    return locate(written, quote.document, [Page(quote.page.number, quote.text)]) is not None


def date_in(written: str, quote: Passage) -> Figure | None:
    """The one date of the quote that `written` gives, in whole or in part."""
    sheet = _sheet(quote.document, quote.page, quote.header)
    stated = [f.date for f in figures(written, sheet.grammar) if f.date]
    printed = {f.date: f for f in figures(quote.text, sheet.grammar)}
    found = [f for date, f in printed.items() if date and stated and stated[0].covers(date)]
    return found[0] if len(stated) == len(found) == 1 else None


def figure_in(written: str, quote: Passage, asked: str) -> Figure | None:
    """The one number of the quote that `written` gives. It must be for a year that is `asked`."""
    sheet = _sheet(quote.document, quote.page, quote.header)
    stated = figures(written, sheet.grammar, sheet.comma)
    stated = [figure for figure in stated if not figure.date] or stated
    if len(stated) != 1:
        return None
    years = {int(year) for year in YEAR.findall(asked)}
    found = {
        (figure.value, figure.unit, figure.currency): figure
        for statement in sheet.statements
        if statement.passage.start < quote.end and statement.passage.end > quote.start
        for figure in _numbers(statement, years)
        if _is_copy(stated[0], figure)
    }
    return found.popitem()[1] if len(found) == 1 else None


@lru_cache(maxsize=16)
def _sheet(document: Document, page: Page, header: str) -> Sheet:
    return Sheet(Passage(document, page, 0, len(page.text), header=header), "en")


def _numbers(statement: Statement, years: set[int]) -> Iterator[Figure]:
    periods = {amount: years_of(own) - {0} for amount, own in statement.owned.items()}
    in_period = [amount for amount, own in periods.items() if own & years]
    undated = [amount for amount, own in periods.items() if not (own and years)]
    # A year can be the value itself, as the year of building is.
    lone_years = [term for term in statement.terms if term.kind == "date"]
    for term in [*(in_period or undated), *lone_years]:
        figure = term.figure
        if figure and not figure.number.is_nan() and (figure.digits or not figure.date):
            yield figure


def _is_copy(stated: Figure, printed: Figure) -> bool:
    """The model may leave out the sign, scale or unit, but not give another."""
    if stated.number.is_nan() or (stated.number < 0 <= printed.number):
        return False
    same_digits = not stated.scale and abs(stated.number) == abs(printed.number)
    return (
        (same_digits or abs(stated.value) == abs(printed.value))
        and stated.unit in ("", printed.unit)
        and same_currency(stated.currency, printed.currency)
    )
