"""Redoes the sum behind a figure, and finds the sum's inputs in the sources."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from decimal import Decimal

from tui_assistant.errors import UsageError
from tui_assistant.evidence.arithmetic import Calculation, calculate
from tui_assistant.evidence.checking.amounts import counterparts
from tui_assistant.evidence.checking.comparison import Assertion, Fault, Wording
from tui_assistant.evidence.checking.statements import Sheet, Statement
from tui_assistant.evidence.checking.support import Evidence
from tui_assistant.evidence.checking.terms import Term, dates_of, has_total, keys, of_kind, years_of
from tui_assistant.evidence.checking.trends import trend_in
from tui_assistant.evidence.numbers import Figure, figures, rounds_to, same_currency

# Averages, percentages, changes of scale, and the parts of a year.
_CONSTANTS = frozenset(map(Decimal, (1, 2, 3, 4, 12, 52, 100, 360, 365, 1000, 1_000_000)))
_NAME_OF_A_MEASURE = 4  # words, as in "fixed asset turnover ratio", that the source need not have
_OPERATOR = re.compile(r"[\s()]*(?:[-+*/×x·÷−–^]|\*\*)[\s(]*")
_EQUALS = re.compile(r"[\s)]*[=≈]\s*")


@dataclass(frozen=True)
class Worked:
    sums: tuple[Calculation, ...] = ()
    statements: tuple[Statement, ...] = ()
    fault: Fault | None = None


_Input = tuple[Statement, Term]


def equations(text: str, language: str) -> Iterator[tuple[Calculation, Figure]]:
    """Each sum that is written out, as in "(5 - 4) / 4 = 25%", with the result it is given."""
    found = figures(text, language)
    first = 0
    for n, figure in enumerate(found[:-1]):
        between = text[figure.end : found[n + 1].start]
        if _OPERATOR.fullmatch(between) or (
            not between.strip(" )") and found[n + 1].value.is_signed()
        ):
            continue
        if n > first and _EQUALS.fullmatch(between) and not _goes_on(text, found[n + 1 :]):
            with suppress(UsageError):
                yield calculate(_expression(text, found[first : n + 1])), found[n + 1]
        first = n + 1


def _goes_on(text: str, rest: list[Figure]) -> bool:
    return len(rest) > 1 and bool(_OPERATOR.fullmatch(text[rest[0].end : rest[1].start]))


def _expression(text: str, operands: list[Figure]) -> str:
    one_scale = len({figure.scale for figure in operands if figure.scale}) < 2
    written, position = "", operands[0].start
    for figure in operands:
        number = figure.number if one_scale else figure.value
        percent = "%" if figure.unit == "%" and number != 100 else ""
        written += f"{text[position : figure.start]}{number:f}{percent}"
        position = figure.end
    depth = lowest = 0
    for letter in written:
        depth += (letter == "(") - (letter == ")")
        lowest = min(lowest, depth)
    return "(" * -lowest + written + ")" * (depth - lowest)


class Sums:
    """The sums of one turn: those of the calculate tool, and those written in the answer."""

    def __init__(
        self, evidence: Evidence, calculations: Sequence[Calculation], answer: str
    ) -> None:
        self._evidence = evidence
        written = [calculation for calculation, _ in equations(answer, evidence.language)]
        self._known = [*calculations, *written]

    def check(self, said: Wording, sheets: Sequence[Sheet]) -> Worked | None:
        """None if the claim gives no result of any sum."""
        for calculation, stated in equations(said.text, self._evidence.language):
            if not _is_result(stated, calculation, [stated]):
                return Worked(fault=Fault("figure", f"the sum is wrong: {calculation}"))
        if not (self._known and sheets):
            return None
        claims = {sheet: self._evidence.assertion(said, sheet) for sheet in sheets}
        claim = claims[sheets[0]]
        statements = [
            statement
            for sheet in sheets
            if not self._evidence.off_subject(claims[sheet], sheet) or _compares(claim, sheet)
            for statement in sheet.statements
        ]
        sums: list[Calculation] = []
        inputs: list[_Input] = []
        rest = []
        for amount in claim.amounts:
            for calculation in self._known:
                found = self._inputs(calculation, claim, statements)
                units = [term.figure for _, term in found or () if term.figure]
                if found and amount.figure and _is_result(amount.figure, calculation, units):
                    sums.append(calculation)
                    inputs += found
                    break
            else:
                rest.append(amount)
        if not sums:
            return None
        fault = next(self._faults(claim, rest, sums, inputs, statements), None)
        used = tuple(dict.fromkeys(statement for statement, _ in inputs))
        return Worked(tuple(dict.fromkeys(sums)), used, fault)

    def _inputs(
        self, calculation: Calculation, claim: Assertion, statements: list[Statement]
    ) -> list[_Input] | None:
        """Where each number of the sum comes from; None if one comes from nowhere."""
        given = {abs(term.figure.number) for term in claim.asked if term.figure}
        earlier = self._known[: self._known.index(calculation)]
        found: list[_Input] = []
        for number in calculation.inputs:
            places = [
                (statement, term)
                for statement in statements
                for term in statement.amounts
                if term.figure and number in (abs(term.figure.number), abs(term.figure.value))
            ]
            step = Figure(0, 0, "", number)
            steps = [c for c in earlier if rounds_to(abs(c.result), step)]
            wanted = claim.keys | keys(claim.asked)
            places.sort(
                key=lambda place: (not _in_period(place, claim), -len(wanted & place[0].keys))
            )
            if places and (number not in _CONSTANTS or wanted & places[0][0].keys):
                found.append(places[0])
            elif steps and (behind := self._inputs(steps[0], claim, statements)):
                found += behind
            elif number not in given and not _is_constant(number, calculation):
                return None
        return found

    def _faults(
        self,
        claim: Assertion,
        rest: list[Term],
        sums: list[Calculation],
        inputs: list[_Input],
        statements: list[Statement],
    ) -> Iterator[Fault]:
        used = [statement for statement, _ in inputs]
        operands = {number for calculation in sums for number in calculation.inputs}
        for amount in rest:
            quoted = any(counterparts(amount, claim, statement) for statement in used)
            if not quoted and not (
                amount.figure and amount.figure.bare and abs(amount.figure.number) in operands
            ):
                yield Fault("figure", f"{amount.text} is not in the source")
        if of_kind(claim.terms, "not"):
            yield Fault("negation", "a sum cannot bear out a negation")
        if not all(_in_period(place, claim, inputs) for place in inputs):
            yield Fault("date", "the sum uses a figure from another period")
        if not _measures_change(claim, sums, inputs):
            yield Fault("figure", "the sum does not give the change between those periods")
        if not claim.translated and _renames_input(claim, rest, inputs):
            yield Fault("figure", "the source gives another figure for this")
        if not claim.translated and not _is_on_topic(claim, used, statements):
            yield Fault("figure", "the sum's figures stand for something else")
        for term in claim.terms:
            named = term.kind == "name" and (term.lead == "of" or not term.opens)
            if named and not any(self._evidence.mentions(source.sheet, term) for source in used):
                yield Fault("name", f"{term.text} is not in the source")
            if term.group == "trend" and len(set(used)) == 1:
                actual = trend_in(used[0], claim, [amount for _, amount in inputs])
                if actual not in ("", term.key):
                    yield Fault("opposite", f"the figures do not bear out “{term.text}”")
        known = keys(claim.asked).union(*(statement.sheet.keys for statement in used))
        after = claim.terms[claim.terms.index(claim.amounts[-1]) :]
        new = {term.key for term in claim.topic if not term.group} - known
        if not claim.translated and (len(new) > _NAME_OF_A_MEASURE or len(new & keys(after)) > 1):
            yield Fault("wording", "the sentence says more than the sum shows")


def _is_on_topic(claim: Assertion, used: list[Statement], statements: list[Statement]) -> bool:
    """The rows that the claim names must go into the sum, and must not be the result itself."""
    topic = {key for key in claim.keys if not key.startswith("trend=")}
    labels = {
        s: keys(s.row.label) - {"result=loss"} for s in statements if s.row and keys(s.row.label)
    }
    named = [statement for statement, label in labels.items() if label <= topic]
    if len(dates_of(claim.terms)) < 2 and any(labels[row] == claim.keys for row in named):
        return False
    if named and not set(named) & set(used):
        return False
    best = max(len(topic & statement.keys) for statement in statements if statement.amounts)
    return not best or 2 * max(len(topic & statement.keys) for statement in used) > best


def _measures_change(claim: Assertion, sums: list[Calculation], inputs: list[_Input]) -> bool:
    """A change in one row is the difference of two cells, or that as a share of the older one."""
    cells = {min(_years(place)): place[1].figure for place in inputs if _years(place)}
    changes = any(term.group == "trend" or term.key == "replace" for term in claim.terms)
    if not changes or len(cells) != 2 or len(set(inputs)) != 2:
        return True
    named = years_of(claim.terms)
    if len(named) > 1 and named != cells.keys():
        return False
    old, new = (figure.number for _, figure in sorted(cells.items()) if figure)
    if not old or (max(cells) - min(cells) > 1 and claim.keys & {"averag", "every=year", "cagr"}):
        return True
    fair = [(new - old) / old, new / old]
    units = {figure.unit for figure in cells.values() if figure}
    relative = "%" not in units and any(t.figure and t.figure.unit == "%" for t in claim.amounts)
    fair += [] if relative and len(set(sums)) == 1 else [new - old]
    return all(any(_same_digits(c.result, value) for value in fair) for c in sums)


def _same_digits(one: Decimal, other: Decimal) -> bool:
    return f"{abs(one):.3e}"[:5] == f"{abs(other):.3e}"[:5]


def _renames_input(claim: Assertion, rest: list[Term], inputs: list[_Input]) -> bool:
    """The result goes by the very words that the source has for one of the inputs."""
    measured = any(term.figure and term.figure.unit for term in rest)
    if measured or has_total(claim.terms):
        return False
    return not claim.bare and any(
        not statement.row and claim.keys <= keys(statement.owned[amount])
        for statement, amount in inputs
    )


def _compares(claim: Assertion, sheet: Sheet) -> bool:
    return bool(keys(of_kind(claim.terms, "name")) & sheet.keys)


def _is_constant(number: Decimal, calculation: Calculation) -> bool:
    """A constant multiplies or divides. Only 1 is also added or subtracted, as in a growth rate."""
    scaling = re.search(
        rf"[*/×x÷^]\s*{number}\b|\b{number}\s*[*×x]", calculation.expression.replace(",", "")
    )
    return number == 1 or (number in _CONSTANTS and bool(scaling))


def _years(place: _Input) -> set[int]:
    statement, amount = place
    return years_of(statement.owned.get(amount, []))


def _in_period(place: _Input, claim: Assertion, inputs: Sequence[_Input] = ()) -> bool:
    """A change or an average also reaches back to the same row's year before."""
    years = years_of(claim.terms) or years_of(claim.asked)
    own = _years(place)
    if not (years and own) or any(min(years) <= year <= max(years) for year in own):
        return True
    paired = any(other[0] is place[0] and _years(other) & years for other in inputs)
    return paired and min(years) - 1 in own


def _is_result(stated: Figure, calculation: Calculation, inputs: list[Figure]) -> bool:
    if not all(same_currency(stated.currency, f.currency) for f in inputs):
        return False
    result = calculation.result if stated.number.is_signed() else abs(calculation.result)
    if stated.unit in ("%", "points"):
        in_percent = re.search(r"[*×x]\s*100\b|\b100\s*[*×x]", calculation.expression)
        divides = re.search("[/÷%]", calculation.expression)
        if not (divides or any(figure.unit == "%" for figure in inputs)):
            return False
        return rounds_to(result if in_percent or not divides else result * 100, stated)
    scales = {figure.scale for figure in inputs if abs(figure.number) in calculation.inputs}
    if stated.bare:
        return rounds_to(result, stated)
    if stated in inputs:
        return rounds_to(result, replace(stated, scale=0)) or any(
            rounds_to(result.scaleb(scale), stated) for scale in (0, 3, 6, 9)
        )
    return any(rounds_to(result.scaleb(scale), stated) for scale in scales or {0})
