"""Finds the statements that carry a claim, or says why none does."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain, permutations

from tui_assistant.documents import Document, Passage
from tui_assistant.evidence.checking import logic, wording
from tui_assistant.evidence.checking.amounts import (
    amount_faults,
    counterparts,
    date_faults,
    repetition_faults,
)
from tui_assistant.evidence.checking.comparison import Assertion, Comparison, Fault, Wording
from tui_assistant.evidence.checking.defined_terms import in_defined_terms
from tui_assistant.evidence.checking.omissions import omission_faults
from tui_assistant.evidence.checking.parts import divisions
from tui_assistant.evidence.checking.statements import Sheet, Statement, evident_language
from tui_assistant.evidence.checking.subjects import Subject, singled_out, subject_fault
from tui_assistant.evidence.checking.terms import Term, lower_case_words, of_kind, read_claim

_CANDIDATES = 5
_CLOSE = 0.49  # the share of a claim that a statement must have for its fault to be the reason
_LONG_CLAIM = 7
_NOTHING = Fault("wording", "no source says this")
_CHECKS = (
    amount_faults,
    date_faults,
    wording.name_faults,
    logic.opposite_faults,
    wording.wording_faults,
    logic.negation_faults,
    logic.force_faults,
    logic.role_faults,
    logic.condition_faults,
    repetition_faults,
    wording.topic_faults,
    omission_faults,
)
_CHECKS_ACROSS_LANGUAGES = (*_CHECKS[:4], wording.topic_faults)


@dataclass(frozen=True)
class Support:
    statements: tuple[Statement, ...] = ()
    translated: bool = False
    fault: Fault | None = None
    closest: tuple[Statement, ...] = ()  # the statement in which the fault was seen


class Evidence:
    """The pages that one answer may draw on."""

    def __init__(
        self, passages: Sequence[Passage], language: str, first_page: Callable[[Document], str]
    ) -> None:
        self.language = language
        widest: dict[tuple[str, int], Passage] = {}
        for passage in passages:
            place = passage.document.hash, passage.page.number
            known = widest.setdefault(place, passage)
            start, end = min(known.start, passage.start), max(known.end, passage.end)
            widest[place] = replace(known, start=start, end=end)
        pages = {place: Sheet(passage, language) for place, passage in widest.items()}
        self.sheets = list(pages.values())
        for sheet, other in permutations(self.sheets, 2):
            if sheet.document.hash == other.document.hash:
                sheet.other_rows += [statement for statement in other.statements if statement.row]
        self.by_marker = {
            n: pages[p.document.hash, p.page.number] for n, p in enumerate(passages, 1)
        }
        self._subjects = {
            hash: Subject([s for s in self.sheets if s.document.hash == hash], first_page)
            for hash in dict.fromkeys(hash for hash, _ in pages)
        }

    def support(self, said: Wording, cited: Sequence[Sheet], pool: Sequence[Sheet]) -> Support:
        """Tries the cited pages, then the rest of the pool, then a contract's own terms."""
        direct = self._as_worded(said, cited, pool)
        for hash, subject in self._subjects.items() if direct.fault else ():
            reworded = in_defined_terms(said.text, subject.defined)
            own = [sheet for sheet in pool if sheet.document.hash == hash]
            if reworded != said.text:
                support = self._as_worded(said._replace(text=reworded), [], own)
                if not support.fault:
                    return support
        return direct

    def _as_worded(self, said: Wording, cited: Sequence[Sheet], pool: Sequence[Sheet]) -> Support:
        claims = {sheet: self.assertion(said, sheet) for sheet in pool}
        on_cited = self._among({sheet: claims[sheet] for sheet in cited}, said.text)
        if not on_cited.fault:
            return on_cited
        conflicts = on_cited.fault.kind != "wording"
        documents = {sheet.document.hash for sheet in cited}
        # A changed digit may happen to be right for some other, similar document.
        rest = {
            sheet: claim
            for sheet, claim in claims.items()
            if not conflicts or sheet.document.hash in documents or self._is_named(claim, sheet)
        }
        if rest.keys() <= set(cited):
            return on_cited
        anywhere = self._among(rest, said.text)
        return on_cited if anywhere.fault and conflicts else anywhere

    def assertion(self, said: Wording, sheet: Sheet) -> Assertion:
        language = self._language_of(said, sheet)
        translated = language != sheet.language
        comma = None if translated else sheet.comma
        common = sheet.common | lower_case_words(said.question)
        terms, question, lead_in = (read_claim(text, language, comma, common) for text in said)
        return Assertion(terms, question, lead_in, translated)

    def _language_of(self, said: Wording, sheet: Sheet) -> str:
        spelt = lower_case_words(said.text)
        if len(spelt & sheet.common) > len(spelt) * 0.55 or said.text.strip(".") in sheet.page.text:
            return sheet.language
        language = evident_language(said.text, self.language)
        # Norwegian and Swedish are easily taken for each other in a single sentence.
        return language if sheet.language in (language, self.language) else self.language

    def off_subject(self, claim: Assertion, sheet: Sheet) -> Fault | None:
        subjects = list(self._subjects.values())
        return subject_fault(claim, self._subjects[sheet.document.hash], subjects)

    def mentions(self, sheet: Sheet, name: Term) -> bool:
        return self._subjects[sheet.document.hash].mentions(name, name.key)

    def _is_named(self, claim: Assertion, sheet: Sheet) -> bool:
        subjects = list(self._subjects.values())
        return singled_out(claim, self._subjects[sheet.document.hash], subjects)

    def _among(self, claims: dict[Sheet, Assertion], text: str) -> Support:
        for sheet, claim in claims.items():
            for statement in sheet.statements:
                is_copy = abs(len(statement.passage.text) - len(text)) < 20 and text.count(" ") > 1
                if is_copy and _is_copy(text, statement) and not self.off_subject(claim, sheet):
                    return Support((statement,))
        whole = self._first(claims)
        if not whole.fault:
            return whole
        for closest in whole.closest if whole.fault.kind in ("negation", "force") else ():
            if claims[closest.sheet].keys <= closest.keys:
                return whole  # one sentence says all of it, and says otherwise
        for translated in (False, True):
            alike = {
                sheet: claim for sheet, claim in claims.items() if claim.translated == translated
            }
            if alike and (pieced := self._in_parts(next(iter(alike.values())), list(alike))):
                return pieced
        return whole

    def _in_parts(self, claim: Assertion, sheets: list[Sheet]) -> Support | None:
        """A sentence may join several facts, each with its own source."""
        for head, tail in divisions(claim):
            first = self._first(dict.fromkeys(sheets, head))
            if first.fault:
                continue
            # What goes on about the same subject must come from the same document.
            document = first.statements[0].sheet.document
            renamed = any(term not in head.terms for term in of_kind(tail.terms, "name"))
            near = [sheet for sheet in sheets if renamed or sheet.document == document]
            rest: Support | None = self._first(dict.fromkeys(near, tail))
            if rest and rest.fault:
                rest = self._in_parts(tail, near)
            return rest and replace(rest, statements=first.statements + rest.statements)
        return None

    def _first(self, claims: dict[Sheet, Assertion]) -> Support:
        best, failed = _CLOSE, Support(fault=_NOTHING)
        for sheet, claim in claims.items():
            candidates = _candidates(claim, sheet)
            floor = 0.0
            for closeness, statement in candidates:
                if closeness < floor:
                    break
                helpers = _helpers(claim, statement) if closeness == candidates[0][0] else ()
                fault = next(self._faults(claim, statement, helpers), None)
                if not fault:
                    return Support((statement, *helpers), claim.translated)
                if closeness > best:
                    best, failed = closeness, Support(fault=fault, closest=(statement,))
                if closeness > _CLOSE and fault.kind != "wording":
                    floor = closeness  # a statement that has less of the claim cannot overrule it
        return failed

    def _faults(
        self, claim: Assertion, statement: Statement, helpers: tuple[Statement, ...]
    ) -> Iterator[Fault]:
        sheet = statement.sheet
        subject = self._subjects[sheet.document.hash]
        called = [t for t in of_kind(claim.terms, "name") if subject.is_called(t, t.key)]
        pair = Comparison(claim, statement, subject.identity + sheet.head + called, helpers)
        checks = _CHECKS_ACROSS_LANGUAGES if claim.translated else _CHECKS
        yield from chain.from_iterable(check(pair) for check in checks)
        for helper in helpers:
            if not of_kind(claim.terms, "not") or not of_kind(statement.terms, "not"):
                yield from logic.flipped_negations(Comparison(claim, helper, []))
        if fault := self.off_subject(claim, sheet):
            yield fault


def _is_copy(text: str, statement: Statement) -> bool:
    """A whole sentence or row, word for word, unless it only completes a lead-in."""
    copied, original = (" ".join(t.split()).strip(' ."“”') for t in (text, statement.passage.text))
    negations = len(of_kind(statement.sheet.read(text), "not")) if copied == original else -1
    return negations == len(of_kind(statement.terms, "not"))


def _helpers(claim: Assertion, statement: Statement) -> tuple[Statement, ...]:
    """Up to two more sentences, each of which has several words that the first one lacks."""
    if len(claim.keys) < _LONG_CLAIM or statement.row or claim.bare or claim.translated:
        return ()
    helpers: list[Statement] = []
    wanted = claim.keys - statement.keys
    while len(helpers) < 2 and len(wanted) > 1:
        best = max(statement.sheet.statements, key=lambda other: len(wanted & other.keys))
        if len(wanted & best.keys) < 2 or best.row:
            break
        helpers.append(best)
        wanted -= best.keys
    return tuple(helpers)


def _candidates(claim: Assertion, sheet: Sheet) -> list[tuple[float, Statement]]:
    """The statements most like the claim, each with the share of the claim that it has."""
    stated = [term for term in claim.terms if term.figure]
    size = len(claim.keys) + len(stated)
    scored = []
    for statement in sheet.statements:
        shared = len(claim.keys & statement.keys)
        if stated and (shared or claim.bare or claim.translated):
            shared += sum(bool(counterparts(term, claim, statement)) for term in stated)
        if shared:
            scored.append((shared / size, statement))
    scored.sort(key=lambda found: (-found[0], len(found[1].terms)))
    floor = 0 if claim.bare or claim.translated else 0.33
    return [found for found in scored[:_CANDIDATES] if found[0] >= floor]
