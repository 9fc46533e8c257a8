"""Whether each figure and date of a claim stands in the source, and for the same thing."""

import re
from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal
from itertools import dropwhile, pairwise

from tui_assistant.evidence.checking.comparison import Assertion, Comparison, Fault
from tui_assistant.evidence.checking.limits import limit_faults
from tui_assistant.evidence.checking.ownership import Owned, owned_terms, role, shared_terms
from tui_assistant.evidence.checking.statements import Statement
from tui_assistant.evidence.checking.terms import (
    Term,
    Terms,
    among,
    dates_of,
    has_trend,
    keys,
    of_kind,
)
from tui_assistant.evidence.checking.trends import role_in, trend_faults
from tui_assistant.evidence.dates import Date
from tui_assistant.evidence.number_words import MONTHS
from tui_assistant.evidence.numbers import Figure, same_amount, same_currency

_NUMBERING = re.compile(r"[#§ ]*(?:\w+ )?(\d{1,2}(?:\.\d+)*)[.:)]?\s")
_BASELINES = ("from", "against")
_NUMBERED_PARTS = frozenset(
    ("section", "clause", "article", "item", "note", "step", "table", "punkt", "avsnitt", "điều")
)


def counterparts(amount: Term, claim: Assertion, source: Statement) -> list[Term]:
    """The source's figures that have this amount's value, whatever they stand for."""
    stated = amount.figure
    return [
        term
        for term in source.terms
        if stated and term.figure and _equal(stated, term.figure, claim, source)
    ]


def amount_faults(pair: Comparison) -> Iterator[Fault]:
    claim, source = pair.claim, pair.source
    owned = owned_terms(claim.terms)
    shared = shared_terms(claim.terms, owned)
    matched: dict[Term, Term] = {}
    for amount in claim.amounts:
        about = _about(amount, owned, shared, claim)
        faults = {
            term: next(_binding_faults(amount, about, term, pair), None)
            for term in counterparts(amount, claim, source)
        }
        if fitting := [term for term, fault in faults.items() if not fault]:
            matched[amount] = fitting[0]
        elif not _is_reference(amount, pair):
            absent = Fault("figure", f"{amount.text} is not in the source")
            yield next(filter(None, faults.values()), absent)
    if claim.amounts and not matched and source.amounts and claim.bare:
        yield Fault("figure", "the figure is not in the source")
    if source.row and matched and all(term in source.row.label for term in matched.values()):
        yield Fault("figure", "the figure is not among the row's values")
    yield from trend_faults(pair, matched)
    if source.row and not claim.amounts and {"result=profit", "result=loss"} <= source.keys:
        said = dates_of(claim.terms) or dates_of(claim.asked)
        cells = [a for a, own in source.owned.items() if not said or among(said, dates_of(own))]
        losses = {bool(cell.figure and cell.figure.number.is_signed()) for cell in cells}
        if not has_trend(claim.terms) and losses != {"result=loss" in claim.keys}:
            yield Fault("opposite", "the source's figure has the other sign")


def date_faults(pair: Comparison) -> Iterator[Fault]:
    claim, source = pair.claim, pair.source
    own = dates_of(source.terms)
    wider = dates_of(source.around) or dates_of(source.sheet.head + pair.identity)
    if not source.row:
        wider += dates_of(pair.identity)
    for term in of_kind(claim.terms, "date"):
        [date] = dates_of([term])
        if matches := counterparts(term, claim, source):
            turned = all({term.lead, match.lead} == {"from", "to"} for match in matches)
            prose = not (source.row or claim.amounts)
            if turned or (prose and _dates_something_else(term, matches, pair)):
                yield Fault("date", f"in the source, {term.text} is the date of something else")
            continue
        rivals = [other for other in own if not among(dates_of(claim.terms), [other])]
        same_day = any(not other.year and other[1:] == date[1:] for other in own)
        if same_day and among([Date(date.year)], own + wider):
            continue
        # A year carries over from the text around, but a day belongs to its own event.
        carries = not date.day or among([date], dates_of(source.heading))
        if rivals or not (carries and among([date], wider)) or (claim.bare and not claim.amounts):
            yield Fault("date", f"the source does not give {term.text} for this")


def repetition_faults(pair: Comparison) -> Iterator[Fault]:
    """A figure that the claim has twice, in place of two different ones."""
    mine, theirs = pair.claim.terms, pair.source.terms
    stated = {term: counterparts(term, pair.claim, pair.source) for term in mine if term.figure}
    used = {match for matches in stated.values() for match in matches}
    for i, j in pair.aligned.items():
        matches = stated.get(mine[i])
        repeated = matches and list(stated.values()).count(matches) > len(matches)
        if repeated and theirs[j] not in used and not pair.source.row:
            yield Fault("figure", f"the source has {theirs[j].text}, not {mine[i].text}")


def _dates_something_else(date: Term, matches: Terms, pair: Comparison) -> bool:
    claim, source = pair.claim, pair.source
    mine, theirs = owned_terms(claim.terms, "date"), owned_terms(source.terms, "date")
    about = mine[date] + shared_terms(claim.terms, mine) + (claim.asked if claim.bare else [])
    ends = {other.lead for other in theirs} & {"from", "to", "by"}
    return all(
        match in theirs
        and (date.lead in ends - {match.lead} or _belongs_to_rival(about, match, theirs, source))
        for match in matches
    )


def _equal(stated: Figure, given: Figure, claim: Assertion, source: Statement) -> bool:
    if stated.date and not stated.digits and not given.date:
        return False
    if source.row and not given.date:
        if given.number.is_signed() and not stated.number.is_signed():
            negative = {"trend=down", "result=loss"} - keys(source.row.name) | source.row.negative
            if source.unsigned or negative & claim.keys:
                given = replace(given, number=-given.number)
        elif not given.number.is_signed() and _calls_negative(claim, source):
            return False
        if stated.bare or (not stated.scale and _asked_in_scale(claim, given)):
            given = replace(given, scale=0, unit=stated.unit if stated.bare else given.unit)
        if stated.unit and given.bare and stated.unit not in ("%", "points", "basis points"):
            named = {term.text.lower() for term in source.terms}
            given = replace(given, unit=stated.unit if stated.text.split()[-1] in named else "")
    elif stated.currency and not given.currency:
        on_page = {term.figure.currency for term in source.sheet.terms if term.figure} - {""}
        if not given.scale or not any(same_currency(stated.currency, money) for money in on_page):
            return False
    elif stated.bare and (given.unit == "year" or claim.bare):
        given = replace(given, unit="")  # an age, or a unit that the question gave
    return same_amount(stated, given)


def _calls_negative(claim: Assertion, source: Statement) -> bool:
    negative = source.row.negative - {"trend=down"} if source.row else set()
    if {"result=loss", "result=profit"} <= source.keys:
        negative = negative | {"result=loss"}
    return bool(negative & claim.keys)


def _asked_in_scale(claim: Assertion, given: Figure) -> bool:
    word = {3: "thousand", 6: "million", 9: "billion"}.get(given.scale)
    return word is not None and word in keys(claim.terms + claim.asked)


def _is_reference(amount: Term, pair: Comparison) -> bool:
    """The 7 of "contract 7" or "section 7" need not be in the sentence itself."""
    n = pair.claim.terms.index(amount)
    if not (n and amount.figure and amount.figure.bare and not amount.gap):
        return False
    noun, source = pair.claim.terms[n - 1], pair.source
    if _numbers_after(noun, source.terms):
        return False
    if str(amount.figure.number) in _numbers_after(noun, pair.identity + source.heading):
        return True
    if noun.text.lower() not in _NUMBERED_PARTS:
        return False
    statements = source.sheet.statements
    above = reversed(statements[: statements.index(source) + 1])
    numbering = next(filter(None, (_NUMBERING.match(other.passage.text) for other in above)), None)
    return numbering is not None and f"{numbering[1]}.".startswith(f"{amount.figure.digits}.")


def _numbers_after(noun: Term, terms: Terms) -> set[str]:
    return {
        str(term.figure.number)
        for before, term in pairwise(terms)
        if before.key == noun.key and term.figure and term.figure.bare and not term.gap
    }


def _about(amount: Term, owned: Owned, shared: Terms, claim: Assertion) -> Terms:
    """All that the claim says of one of its amounts."""
    own = owned[amount]
    about = own + [term for term in shared if term.kind != "date"]
    if claim.bare:
        about += [term for term in claim.asked if term.is_content]
    if not dates_of(own) and role(amount, claim.terms) != "from":
        dated = of_kind(shared, "date")
        about += dated if dates_of(claim.terms) else of_kind(claim.asked, "date")
    return about


def _binding_faults(amount: Term, about: Terms, match: Term, pair: Comparison) -> Iterator[Fault]:
    claim, source = pair.claim, pair.source
    if match not in source.owned:
        return
    said, meant = role(amount, claim.terms), role_in(source, match)
    own = source.owned[match]
    elsewhere = Fault("figure", f"in the source, {amount.text} stands for something else")
    other_period = Fault("date", f"in the source, {amount.text} belongs to another period")
    mine, theirs = dates_of(about), dates_of(own)
    if not theirs and not source.row and len(set(dates_of(source.terms))) == 1:
        theirs = dates_of(source.terms) if role(match, source.terms) != "from" else []
    earlier = [own for other, own in source.owned.items() if role_in(source, other) == "from"]
    if not dates_of(own) and any(among(mine, dates_of(terms)) for terms in earlier):
        yield other_period
    if _counts_something_else(amount, match, pair):
        yield elsewhere
    yield from limit_faults(amount, match, pair)
    months = {int(MONTHS[t.text.lower()]) for t in own if t.lead and t.text.lower() in MONTHS}
    other_month = months and any(date.month not in {0, *months} for date in mine)
    same_period = among(mine, theirs)
    other_year = mine and not same_period and any(date.year for date in theirs)
    if other_month or other_year or _is_baseline(about, source):
        yield other_period
    if source.row:
        if len(source.row.cells) > 1 and not source.row.heads:
            yield Fault("figure", f"cannot tell which column {amount.text} stands in")
        latest = max((date.year for date in dates_of(source.terms)), default=0)
        undated = not (dates_of(claim.terms + claim.asked) or said)
        if undated and theirs and theirs[0].year < latest and len(claim.amounts) == 1:
            yield Fault("date", f"the source gives {amount.text} for {theirs[0].year} only")
        if _other_span(own, claim):
            yield elsewhere
    if said != meant and not (same_period and "by" not in (said, meant)):
        has_roles = source.row or any(role_in(source, other) for other in source.amounts)
        if meant == "from" or (said and meant) or (said == "by" and has_roles):
            yield elsewhere
        if meant == "by" and not any(term.group in ("trend", "size") for term in about):
            yield elsewhere
    of_rival = _belongs_to_rival(about, match, source.owned, source)
    if of_rival or _takes_later_words(about, match, pair):
        yield elsewhere


def _counts_something_else(amount: Term, match: Term, pair: Comparison) -> bool:
    """As "5 owned vessels" does, against "17 owned and 5 chartered vessels"."""
    mine, theirs = (
        {n: word.key for n, word in pairwise(terms) if _is_measured_in(word)}
        for terms in (pair.claim.terms, pair.source.terms)
    )
    others = {theirs.get(rival) for rival in pair.source.amounts if rival is not match}
    return (
        amount in mine
        and mine[amount] in others
        and match in theirs
        and theirs[match] not in pair.claimed
    )


def _is_measured_in(word: Term) -> bool:
    return (word.is_content or word.text == "per") and word.gap in ("", "filler") and not word.lead


def _is_baseline(about: Terms, source: Statement) -> bool:
    """The 2023 of "was 7, an increase of 2 from 2023" dates neither figure."""
    if source.row or not has_trend(source.terms):
        return False
    mine = dates_of([term for term in about if term.lead not in _BASELINES])
    dated = [term for term in source.terms if among(mine, dates_of([term]))]
    return bool(dated) and all(term.lead in _BASELINES for term in dated)


def _takes_later_words(about: Terms, match: Term, pair: Comparison) -> bool:
    """A later figure shares the words of an earlier one, as its subject, but not the reverse."""
    source, claim = pair.source, pair.claim
    if source.row or claim.bare:
        return False
    stated = [term for amount in claim.amounts for term in counterparts(amount, claim, source)]
    before = keys(source.terms[: source.terms.index(match)] + source.owned[match])
    rest = source.terms[source.terms.index(match) + 1 :]
    contrast = list(dropwhile(lambda term: term.gap != "break", rest))
    unstated = any(rival not in stated for rival in of_kind(contrast, "amount")[:1])
    if unstated and keys(contrast) & claim.keys - keys(source.terms[: -len(contrast)]):
        return True
    if dates_of(source.owned[match]) or role_in(source, match):
        return False
    return any(
        keys(source.owned[rival]) & keys(about) - before
        for rival in source.amounts[source.amounts.index(match) + 1 :]
        if rival not in stated and not role_in(source, rival) and _alike(rival, match)
    )


def _alike(one: Term, other: Term) -> bool:
    both = (term.figure for term in (one, other) if term.figure)
    kinds = {(figure.timed or figure.unit, bool(figure.currency)) for figure in both}
    return len(kinds) == 1


def _other_span(head: Terms, claim: Assertion) -> bool:
    """A quarter's column is not the half-year's."""
    spans = [term.figure for term in head if term.figure and term.figure.unit == "month"]
    said = claim.terms + claim.asked
    asked = [t.figure.number for t in said if t.figure and t.figure.unit == "month"]
    asked = asked or [Decimal(3) for term in said if term.group == "quarter"]
    return bool(spans and asked) and spans[0].number not in asked


def _belongs_to_rival(about: Terms, match: Term, owned: Owned, source: Statement) -> bool:
    """Whether the claim's words for a figure are those that the source has for another one."""
    own, said = owned[match], keys(about)
    for term in own:
        opposed = any(t.group == term.group and t.key not in keys(own) for t in about if t.group)
        if opposed and term.key not in said:
            return True
    shared = keys(shared_terms(source.terms, owned))
    for rival, theirs in owned.items():
        if rival.text == match.text:
            continue
        for kind in ("word", "name"):
            only_mine = _labels(own, kind, source) - keys(theirs)
            if match.kind == "date":
                # A verb too weak to match on can still tell one event from another.
                only_mine |= {t.key for t in of_kind(own, "light") if t.text.endswith("ed")}
            only_theirs = _labels(theirs, kind, source) - keys(own) - shared
            if only_theirs & said and only_mine and not only_mine & said:
                return True
    return False


def _labels(terms: Terms, kind: str, source: Statement) -> set[str]:
    """A capital says nothing in a column head or at the start of a sentence."""
    either = [t for t in terms if t.kind == kind or source.row or t.opens]
    return keys([term for term in either if term.group != "trend" and term.key != "replace"])
