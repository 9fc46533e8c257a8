"""Whether a document is the one that a claim or its question is about."""

import re
from collections.abc import Callable, Sequence
from functools import cached_property
from pathlib import PurePath

from tui_assistant.documents import Document
from tui_assistant.evidence.checking.comparison import Assertion, Fault
from tui_assistant.evidence.checking.defined_terms import defined_terms
from tui_assistant.evidence.checking.statements import Sheet
from tui_assistant.evidence.checking.terms import Term, Terms, dates_of, keys, of_kind, years_of

_OPENING = 1200
_WORD_BREAK = re.compile(r"[_./\\-]+|(?<=[^\W\d_]{3})(?=\d)")


class Subject:
    """What is known of one document's subject."""

    def __init__(self, sheets: Sequence[Sheet], first_page: Callable[[Document], str]) -> None:
        self.document, self._sheets, self._first_page = sheets[0].document, sheets, first_page
        name = _WORD_BREAK.sub(
            " ", self.document.name.removesuffix(PurePath(self.document.name).suffix)
        )
        self.label = sheets[0].read(f"{name}; {self.document.title}")
        self._run_together = "".join(term.text.lower() for term in self.label)

    @cached_property
    def identity(self) -> list[Term]:
        return self.label + self._sheets[0].read(self._first_page(self.document)[:_OPENING])

    @cached_property
    def defined(self) -> dict[str, str]:
        return defined_terms(self._first_page(self.document) or self._sheets[0].page.text)

    @cached_property
    def _mentioned(self) -> set[str]:
        return tokens(self.identity).union(*(tokens(sheet.terms) for sheet in self._sheets))

    def is_called(self, term: Term, token: str) -> bool:
        """File names run words together, as in NORDICSTEEL_2024.pdf."""
        within = (
            term.kind == "name" and len(term.text) > 2 and term.text.lower() in self._run_together
        )
        return within or token in tokens(self.label)

    def mentions(self, term: Term, token: str) -> bool:
        return token in self._mentioned or self.is_called(term, token)


def tokens(terms: Terms) -> set[str]:
    return {token for _, token in _tokened(terms)}


def _tokened(terms: Terms) -> list[tuple[Term, str]]:
    """Words and names, and numbers that name something, as in "contract 7"."""
    found = []
    for n, term in enumerate(terms):
        if term.is_content:
            found.append((term, term.key))
        elif n and term.kind == "amount" and term.figure and term.figure.bare and not term.gap:
            found.append((term, f"{terms[n - 1].key} {term.figure.number}"))
    return found


def singled_out(claim: Assertion, subject: Subject, subjects: Sequence[Subject]) -> bool:
    """Whether the claim or the question tells this document from some other."""
    said = claim.terms + claim.asked
    naming = keys(of_kind(said, "name")) | _called(said, subject)
    return any(_named(said, subject, naming) - _named(said, other, naming) for other in subjects)


def subject_fault(claim: Assertion, subject: Subject, subjects: Sequence[Subject]) -> Fault | None:
    """The claim says which document it is about; failing that, its lead-in or the question."""
    name = subject.document.name or "the context"
    elsewhere = Fault("name", f"{name} is about something else")
    others = [other for other in subjects if other is not subject]
    owners = _owners(claim.terms)
    if any(_called(owners, other) > _called(owners, subject) for other in others):
        return elsewhere
    if any(_called(of_kind(owners, "name"), subject) - _called(owners, other) for other in others):
        return None
    for said in (claim.lead_in, claim.question):
        names = keys(of_kind(said, "name"))
        naming = names.union(*(_called(said, one) for one in subjects))
        mine = _named(said, subject, naming)
        for other in others:
            theirs = _called(said, other)
            if _named(said, other, naming) > mine or (
                theirs & names and theirs > _called(said, subject)
            ):
                return elsewhere
        if any(mine - _named(said, other, naming) for other in others):
            break
    if any(_is_other_year(claim, subject, other) for other in others):
        return elsewhere
    asked = [term for term in of_kind(claim.question, "name") if _is_proper(term)]
    if asked and not claim.translated and not any(subject.mentions(t, t.key) for t in asked):
        return Fault("name", f"{name} does not mention {asked[0].text}")
    return None


def _named(terms: Terms, subject: Subject, naming: set[str]) -> set[str]:
    """Those of the naming words that the document has."""
    return {token for term, token in _tokened(terms) if subject.mentions(term, token)} & naming


def _called(terms: Terms, subject: Subject) -> set[str]:
    return {token for term, token in _tokened(terms) if subject.is_called(term, token)}


def _owners(terms: Terms) -> list[Term]:
    """The names that a claim is about: those that open it, own something or say for whom."""
    first = next((n for n, term in enumerate(terms) if term.kind in ("word", "amount")), len(terms))
    return [
        term
        for n, term in enumerate(terms)
        if term.kind != "name" or n < first or term.lead in ("of", "for", "in", "with")
        if term.kind != "word" or (n + 1 < len(terms) and terms[n + 1].kind == "amount")
    ]


def _is_other_year(claim: Assertion, subject: Subject, other: Subject) -> bool:
    """Last year's edition of a document cannot speak for this year."""
    asked = years_of(claim.asked)
    mine, theirs = years_of(subject.label), years_of(other.label)
    return bool(mine and asked & theirs) and not dates_of(claim.terms) and max(mine) < min(asked)


def _is_proper(term: Term) -> bool:
    return term.text[0].isupper() and (
        term.lead == "of" or not (term.text.isupper() or term.opens or term.lead in ("in", "to"))
    )
