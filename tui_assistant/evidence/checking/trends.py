"""Whether a figure moves the way that a claim says."""

from collections.abc import Iterator

from tui_assistant.evidence.checking.comparison import Assertion, Comparison, Fault
from tui_assistant.evidence.checking.ownership import role
from tui_assistant.evidence.checking.statements import Statement
from tui_assistant.evidence.checking.terms import Term, Terms, among, dates_of, has_trend

_COMPARATIVES = ("higher", "lower", "høyere", "lavere", "högre", "lägre")


def trend_faults(pair: Comparison, matched: dict[Term, Term]) -> Iterator[Fault]:
    """ "Rose" must be the source's own word, or follow from its figures."""
    claim, source = pair.claim, pair.source
    trends = [term for term in claim.terms if term.group == "trend"]
    by_role = {role(amount, claim.terms): term for amount, term in matched.items()}
    if source.row and "from" in by_role:
        old = dates_of(source.owned.get(by_role["from"], []))
        new = by_role.get("to") or by_role.get("")
        later = dates_of(source.owned.get(new, []) if new else source.terms)
        if old and later and old[0] >= max(later):
            yield Fault("date", "the source has the periods the other way round")
    for term in trends:
        if pair.lacks(term) and not (claim.translated and not source.row):
            actual = trend_in(source, claim, list(matched.values()))
            if actual != term.key and not (actual == "" and term.key in source.nearby):
                reason = f"the source does not bear out “{term.text}”"
                yield Fault("opposite" if actual or has_trend(source.terms) else "wording", reason)


def trend_in(source: Statement, claim: Assertion, used: Terms) -> str:
    """The way the source's figures move between the periods that the claim speaks of."""
    if not source.row and has_trend(source.terms):
        return ""
    series = {
        dates[0]: amount
        for amount, own in reversed(source.owned.items())
        if (dates := dates_of(own))
    }
    said = dates_of(claim.terms) or dates_of(claim.asked)
    periods = sorted(d for d, amount in series.items() if amount in used or among(said, [d]))
    periods = periods or sorted(series)[-1:]
    if len(periods) == 1:
        periods = [date for date in sorted(series) if date <= periods[0]][-2:]
    ends = [series[date] for date in periods[:1] + periods[1:][-1:]]
    if len(ends) < 2:
        roles = {role_in(source, amount): amount for amount in source.amounts}
        ends = [roles[name] for name in ("from", "to" if "to" in roles else "") if name in roles]
    values = [term.figure.value for term in ends if term.figure]
    if len(values) < 2:
        return ""
    old, new = (abs(value) for value in values) if max(values) < 0 else values
    if _looks_forward(claim.terms):
        old, new = new, old
    return "trend=up" if new > old else "trend=down" if new < old else "trend=flat"


def role_in(source: Statement, amount: Term) -> str:
    if not source.row:
        return role(amount, source.terms)
    about = source.owned.get(amount, []) + source.row.label
    return "by" if any(t.group == "trend" or t.key == "replace" for t in about[:1]) else ""


def _looks_forward(terms: Terms) -> bool:
    """As in "2023 was higher than 2024", which compares the earlier period with the later."""
    dates = dates_of(terms)
    comparative = any(term.text in _COMPARATIVES for term in terms)
    return comparative and len(dates) == 2 and dates[0] < dates[1]
