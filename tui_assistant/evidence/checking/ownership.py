"""Which words of a sentence go with which of its figures."""

from tui_assistant.evidence.checking.terms import Term, Terms, has_trend, of_kind
from tui_assistant.evidence.numbers import Figure, same_amount

Owned = dict[Term, list[Term]]


def owned_terms(terms: Terms, kind: str = "amount") -> Owned:
    """Each amount (or date), with the terms of its phrase that are nearer to it than to another."""
    amounts = of_kind(terms, kind)
    owned: Owned = {amount: [] for amount in amounts}
    place = {term: n for n, term in enumerate(terms)}
    for term in terms:
        near = [amount for amount in amounts if amount.phrase == term.phrase]
        if near and term.kind != kind:
            nearest = min(near, key=lambda amount: abs(place[amount] - place[term]))
            # In "In 2024 it rose from 5 to 6", the year is not the 5's.
            ahead = term.kind == "date" and place[term] < place[nearest]
            if not (ahead and role(nearest, terms) in ("from", "by")):
                owned[nearest].append(term)
    for run in _runs(terms, kind):
        _pair_in_order(run, terms, owned)
    return owned


def shared_terms(terms: Terms, owned: Owned) -> list[Term]:
    taken = {term for own in owned.values() for term in own}
    return [term for term in terms if term not in taken and term not in owned]


def role(amount: Term, terms: Terms) -> str:
    """Whether a figure is the old value ("from"), the new one ("to") or the change ("by")."""
    phrase = [term for term in terms if term.phrase == amount.phrase]
    if amount.lead == "against" or any(term.key == "earlier" for term in phrase):
        return "from"
    n = terms.index(amount)
    if n and amount.gap == "(" and _is_comparative(amount.figure, terms[n - 1].figure):
        return "from"
    if amount.lead in ("from", "to") and (amount.gap or n == 0):
        others = {term.lead for term in of_kind(terms, "amount") if term is not amount}
        return amount.lead if has_trend(terms[:n]) or others & {"from", "to"} else ""
    after_trend = n > 0 and terms[n - 1].group == "trend" and amount.gap in ("", "filler")
    if amount.figure and amount.figure.unit == "%" and n + 1 < len(terms):  # "a 3% decline"
        after_trend |= terms[n + 1].group == "trend" and not terms[n + 1].gap
    return "by" if after_trend or (has_trend(phrase) and amount.lead in ("by", "with")) else ""


def _is_comparative(bracketed: Figure | None, before: Figure | None) -> bool:
    """Reports give last year's figure in brackets, as in "EUR 214 million (198)"."""
    if not (bracketed and before) or before.date or before.bare or same_amount(before, bracketed):
        return False
    return bracketed.bare or (bracketed.unit, bracketed.currency) == (before.unit, before.currency)


def _runs(terms: Terms, kind: str) -> list[list[Term]]:
    """Lists of amounts with nothing between them, as in "were 5, 6 and 7"."""
    runs: list[list[Term]] = [[]]
    for term in terms:
        if term.kind != kind or term.gap not in (",", "and") or term.lead:
            runs.append([])
        if term.kind == kind:
            runs[-1].append(term)
    return [run for run in runs if len(run) > 1]


def _pair_in_order(run: list[Term], terms: Terms, owned: Owned) -> None:
    """ "A and B were 5 and 6" gives A to 5 and B to 6; the same for a list of years."""
    first, last = terms.index(run[0]), terms.index(run[-1])
    dates = [term for term in of_kind(terms, "date") if term not in run]
    before = sorted({term.phrase for term in terms[:first] if term.is_content})[-len(run) :]
    after = sorted({term.phrase for term in terms[last:] if term.is_content})[: len(run)]
    phrases = before if len(before) == len(run) else after
    for n, amount in enumerate(run):
        if len(dates) == len(run):
            owned[amount] = [dates[n]]
        elif len(phrases) == len(run):
            owned[amount] = [
                term for term in terms if term.phrase == phrases[n] and term.is_content
            ]
