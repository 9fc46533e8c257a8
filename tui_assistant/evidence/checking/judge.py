"""Gives one sentence of an answer its status."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from tui_assistant.answers import ClaimStatus
from tui_assistant.evidence.arithmetic import Calculation
from tui_assistant.evidence.checking.comparison import Fault, Wording
from tui_assistant.evidence.checking.draft import Sentence
from tui_assistant.evidence.checking.framing import asserted, yes_or_no
from tui_assistant.evidence.checking.statements import Sheet, Statement
from tui_assistant.evidence.checking.sums import Sums
from tui_assistant.evidence.checking.support import Evidence
from tui_assistant.evidence.checking.terms import of_kind, read

_PAGE = re.compile(
    r"\(?\b(?:(?:on|på|ở) )?(?:PDF )?(?:pages?|pp?\.|side|sidan?|trang) ?(\d+)\b\)?", re.I
)
_OWN_REFERENCE = re.compile(r" \(ref\. (\d+)\)")
_OPEN_QUESTION = re.compile(
    r"\W*(?:wh|how\b|hv|vad\b|vem\b|vilk|hur\b|när\b|når\b|$)", re.IGNORECASE
)
_EVERY_DOCUMENT = re.compile(
    r"\b(?:each|every|both|all)(?: of)?(?: the)? (?:agreement|contract|document|report|file)s?\b",
    re.I,
)
_UNANSWERED = Fault("wording", "no source answers this outright")
_DENIALS = ("negation", "opposite", "figure", "force")
_LONGEST_CLAIM = 1500


@dataclass(frozen=True)
class Verdict:
    status: ClaimStatus
    statements: tuple[Statement, ...] = ()
    fault: Fault | None = None
    sums: tuple[Calculation, ...] = ()
    closest: tuple[Statement, ...] = ()


class Judge:
    def __init__(self, evidence: Evidence, sums: Sums, question: str) -> None:
        self._evidence, self._sums, self._question = evidence, sums, question
        self._asked = read(question, evidence.language)

    def verdict(self, sentence: Sentence, alone: bool) -> Verdict | None:
        """None for a sentence that claims nothing. `alone`: it is the whole answer."""
        language = self._evidence.language
        agrees, text = yes_or_no(_OWN_REFERENCE.sub(r" [\1]", sentence.text))
        text = asserted(text, self._asked, language, sentence.heading)
        if agrees is not None and (reply := self._reply(agrees, alone and not text)):
            return reply
        if not text:
            return None
        if len(text) > _LONGEST_CLAIM:
            return _not_found(Fault("wording", "the sentence is too long to check"))
        lead_in = read(sentence.lead_in, language)
        # The items under "The tenant may not:" say nothing without it.
        governed = any(term.kind in ("not", "modal") for term in lead_in[-3:])
        if governed and not sentence.heading and not of_kind(read(text, language), "modal"):
            text = f"{sentence.lead_in.rstrip(':')} {text[0].lower()}{text[1:]}"
        text, pool = self._narrowed(text)
        if pool and pool is not self._evidence.sheets and not asserted(text, [], language, False):
            return None  # only a reference, such as "report.pdf, p. 3"
        marked = (self._evidence.by_marker.get(n) for n in sentence.markers)
        cited = [sheet for sheet in dict.fromkeys(marked) if sheet and sheet in pool]
        said = Wording(text, self._question, sentence.lead_in)
        if _EVERY_DOCUMENT.search(text) and len({sheet.document for sheet in pool}) > 1:
            return self._check_each(
                said._replace(text=_EVERY_DOCUMENT.sub("the document", text)), pool
            )
        return self._check(said, cited, pool)

    def _check_each(self, said: Wording, pool: Sequence[Sheet]) -> Verdict:
        statements: tuple[Statement, ...] = ()
        for document in dict.fromkeys(sheet.document for sheet in pool):
            verdict = self._check(said, [], [sheet for sheet in pool if sheet.document == document])
            if verdict.fault:
                return _not_found(Fault("wording", f"{document.name} does not say this"))
            statements += verdict.statements
        return replace(verdict, statements=statements)

    def _check(self, said: Wording, cited: Sequence[Sheet], pool: Sequence[Sheet]) -> Verdict:
        support = self._evidence.support(said, cited, pool)
        if not support.fault:
            return Verdict("numbers_only" if support.translated else "found", support.statements)
        if worked := self._sums.check(said, list(dict.fromkeys([*cited, *pool]))):
            if worked.fault:
                return _not_found(worked.fault)
            return Verdict("calculated", worked.statements, sums=worked.sums)
        for sheet in cited if support.fault.kind == "wording" else ():
            claim = self._evidence.assertion(said, sheet)
            checkable = any(t.figure or (t.kind == "name" and not t.opens) for t in claim.terms)
            if claim.translated and not checkable and not self._evidence.off_subject(claim, sheet):
                return Verdict("numbers_only", sheet.cited_statements[:1])
        return Verdict("not_found", fault=support.fault, closest=support.closest)

    def _narrowed(self, text: str) -> tuple[str, list[Sheet]]:
        """A file or page that the sentence names is where it must be found."""
        pool = self._evidence.sheets
        for name in sorted({sheet.document.name for sheet in pool}, key=len, reverse=True):
            if name and name in text and len(pool) == len(self._evidence.sheets):
                named = [sheet for sheet in pool if sheet.document.name in text]
                for sheet in named:
                    text = text.replace(sheet.document.name, "document")
                pool = named
        first = _PAGE.search(text)
        if first and not any(first[0] in sheet.page.text for sheet in pool):
            pages = set(_PAGE.findall(text))
            pool = [s for s in pool if pages & {str(s.page.number), s.page.label}]
            text = _PAGE.sub("", text)
        return text, pool

    def _reply(self, agrees: bool, alone: bool) -> Verdict | None:
        """A yes or a no is checked as the question, read as a statement."""
        if _OPEN_QUESTION.match(self._question) or " " not in self._question:
            return _not_found(_UNANSWERED) if alone else None
        support = self._evidence.support(Wording(self._question), [], self._evidence.sheets)
        denied = support.fault is not None and support.fault.kind in _DENIALS
        if support.translated or not (denied or support.statements):
            return _not_found(_UNANSWERED) if alone else None
        if agrees == denied:
            certain = alone or not agrees or (support.fault and support.fault.kind == "negation")
            return _not_found(Fault("negation", "the source says otherwise")) if certain else None
        return Verdict("found", support.statements or support.closest) if alone else None


def _not_found(fault: Fault) -> Verdict:
    return Verdict("not_found", fault=fault)
