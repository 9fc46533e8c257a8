"""Whether a claim speaks of the same things as the source, and adds nothing to it."""

from collections.abc import Iterator
from itertools import groupby, pairwise

from tui_assistant.evidence.checking.amounts import counterparts
from tui_assistant.evidence.checking.comparison import Comparison, Fault
from tui_assistant.evidence.checking.statements import Statement
from tui_assistant.evidence.checking.terms import Term, is_known, keys, of_kind, years_of
from tui_assistant.evidence.checking.vocabulary import vocabulary

_NEW_WORDS = 0.3  # the share of a claim's words that may be the model's own


def name_faults(pair: Comparison) -> Iterator[Fault]:
    claim, source = pair.claim, pair.source
    absent = [term for term in of_kind(claim.terms, "name") if pair.lacks(term)]
    if claim.translated:
        absent = [term for term in absent if not _is_translation(term, pair)]
    elif claim.bare and not claim.amounts:
        absent = [term for term in absent if term.key not in keys(claim.asked)]
        if absent and len(absent) == len(keys(claim.terms) - keys(claim.asked)):
            yield Fault("name", f"{absent[0].text} is not in the source")
    introduced = keys(pair.identity) | source.nearby | pair.helped
    others = [t for t in of_kind(source.terms, "name") if t.key not in pair.claimed | introduced]
    for term in absent:
        if term.text.replace(".", "").isdigit() and term.key in source.sheet.keys:
            continue  # a clause number, such as 4.2.1
        unplaced = others or term.key not in source.sheet.keys or _names_other_row(term, source)
        if term.key not in introduced and unplaced:
            yield Fault("name", f"{term.text} is not in the source")
        elif (
            _is_predicate(term, claim.terms) and term.key not in keys(source.heading) | pair.helped
        ):
            yield Fault("name", f"the source does not say {term.text} of this")
        elif subject := _other_subject(term, pair):
            yield Fault("name", f"the source says this of {subject.text}, not {term.text}")


def wording_faults(pair: Comparison) -> Iterator[Fault]:
    claim, source = pair.claim, pair.source
    if claim.bare:
        wanted = keys(of_kind(claim.asked, "word"))
        shared = len(wanted & (source.keys | source.nearby))
        if wanted and shared < min(2, len(wanted) / 3):
            yield Fault("wording", "the source does not say this in answer to the question")
        return
    words = [term for term in claim.topic if term.kind == "word" or not pair.lacks(term)]
    words = [term for term in words if term.group != "trend" and not _names_column(term, source)]
    own = [term for term in words if is_known(term, source.keys)]
    new = [term for term in words if term not in own and not _is_borrowed(term, own, pair)]
    carried = [term for term in claim.terms if term.figure or not pair.lacks(term)]
    if not source.row and len(carried) < 2 < len(claim.terms):
        yield Fault("wording", "the source does not say this")
    if not own or len(own) * (3 if source.row or pair.helpers else 2) < len(words):
        yield Fault("wording", "the source does not say this")
    phrases = [list(phrase) for _, phrase in groupby(words, lambda term: term.phrase)]
    if (
        len(new) > len(words) * _NEW_WORDS
        or any(all(term in new for term in phrase) for phrase in phrases)
        or any(one in new and other in new for one, other in pairwise(words))
    ):
        unsaid = ", ".join(dict.fromkeys(term.text for term in new))
        yield Fault("wording", f"the source does not say “{unsaid}”")
    for i, term in enumerate(claim.terms):
        foreign = term in (new if source.row else words) and term not in own
        if other := _replaced(i, pair) if foreign else _other_start(i, pair):
            yield Fault("wording", f"the source has “{other.text}”, not “{term.text}”")
        governed = i > 0 and claim.terms[i - 1].kind in ("modal", "not")
        if term in new and (
            governed
            or _is_measure(term)
            or _names_other_row(term, source)
            or (claim.amounts and _modifies(i, pair))
        ):
            yield Fault("wording", f"the source does not say “{term.text}”")


def topic_faults(pair: Comparison) -> Iterator[Fault]:
    """The figure may be there, but in a line about something else."""
    claim, source = pair.claim, pair.source
    if not (source.row or claim.bare or any(term.figure for term in claim.terms)):
        return
    if source.terms[0].key == "pronoun":
        return
    mine = _hits(pair, source)
    for other in source.sheet.statements + (source.sheet.other_rows if source.row else []):
        if other is source or not (other.keys & pair.claimed) or not _competes(pair, other):
            continue
        if source.row and _label(source) & pair.claimed < _label(other) <= pair.claimed:
            yield Fault("figure", "the page gives another figure for this")
        theirs = _hits(pair, other)
        closer = source.row and other.row and _extra(pair, other) < _extra(pair, source)
        if (theirs - mine and len(theirs) >= len(mine) + (not (source.row and other.row))) or (
            theirs == mine and closer
        ):
            yield Fault("figure", "the page gives another figure for this")


def _is_measure(term: Term) -> bool:
    """Such as "monthly", "twice" or "outside": one small word that is a fact by itself."""
    measures = ("every", "quarter", "times", "order", "place", "size")
    return term.key == "share=only" or term.group in measures


def _names_other_row(term: Term, source: Statement) -> bool:
    rows = (other.row for other in source.sheet.statements if source.row and other.row)
    return term.key != "cost" and any(term.key in keys(row.label) for row in rows)


def _names_column(term: Term, source: Statement) -> bool:
    """A year's column may be called annual or the year's end, and three months a quarter."""
    if not source.row:
        return False
    if term.text in ("end", "utgangen", "slutet") and "phase=start" not in source.keys:
        return True
    months = {t.figure.number for t in source.heading if t.figure and t.figure.unit == "month"}
    quarterly = term.group == "quarter" or term.key == "every=quarter"
    return 3 in months if quarterly else term.key == "every=year" and not months


def _is_borrowed(term: Term, own: list[Term], pair: Comparison) -> bool:
    """The sentences around may supply the subject or the setting, but not what is said of it."""
    source, order = pair.source, pair.claim.terms
    if is_known(term, source.nearby if source.row else keys(source.heading)):
        return True
    if term.key in pair.helped and all(term.phrase != a.phrase for a in pair.claim.amounts):
        return True
    before = order[: order.index(term)]
    subject = not any(t.kind in ("modal", "not") or (t in own and t.lead != "of") for t in before)
    subject = subject and term.gap != "verb"
    setting = term.lead and not (
        pair.claim.amounts
        and any(
            t.lead == term.lead and t.key not in pair.claimed for t in of_kind(source.terms, "word")
        )
    )
    return bool(subject or setting) and is_known(term, source.nearby | keys(pair.identity))


def _is_predicate(name: Term, terms: list[Term]) -> bool:
    """A name that the claim tells, rather than one that it is about."""
    return not name.lead and any(term.kind == "word" for term in terms[: terms.index(name)])


def _is_translation(name: Term, pair: Comparison) -> bool:
    if (name.opens and name.lead != "of") or name.text.islower():
        return True
    spelt = name.key[:3]
    return not name.text.isascii() or any(
        term.key[:3] == spelt and term.key not in pair.claimed and len(name.key) > 4
        for term in of_kind(pair.source.terms, "name")
    )


def _other_subject(name: Term, pair: Comparison) -> Term | None:
    """A name that the source has in the role in which the claim has one from elsewhere."""
    if pair.source.row:
        return None
    mine, theirs = pair.claim.terms, pair.source.terms
    at = mine.index(name)
    beside = [t for t in mine[max(0, at - 1) : at + 2] if t.kind == "name" and not pair.lacks(t)]
    anchors = [j for i, j in sorted(pair.aligned.items()) if mine[i].kind == "word"]
    leading = not any(term.kind == "word" for term in mine[:at])
    for j, term in enumerate(theirs):
        if term.kind != "name" or term.key in pair.claimed:
            continue
        if any(other.key == t.key for other in beside for t in theirs[max(0, j - 1) : j + 2]):
            return term
        subjects = (
            leading and {name.lead, term.lead} <= {"", "of"} and j < max(anchors[:1], default=0)
        )
        if subjects or (name.lead == term.lead and name.lead not in ("", "of")):
            return term
        owns = name.lead == term.lead == "of" and pair.aligned.get(at + 1) == j + 1
        if not leading and (owns or pair.aligned.get(at - 1) == j - 1):
            return term
    return None


def _replaced(i: int, pair: Comparison) -> Term | None:
    """The source's word in the very place of the claim's, if it has another there."""
    mine, theirs = pair.claim.terms, pair.source.terms
    before, after = pair.aligned.get(i - 1), pair.aligned.get(i + 1)
    first = not any(term.is_content for term in mine[:i] if not pair.lacks(term))
    if before is not None and (after == before + 2 or i + 1 == len(mine)):
        j = before + 1
    elif after is not None and (first or (not mine[i + 1].gap and not theirs[after].gap)):
        j = after - 1
    elif before is not None and mine[i - 1].figure and not mine[i].gap:
        j = before + 1
    else:
        return None
    if not 0 <= j < len(theirs) or not theirs[j].is_content or theirs[j].key in pair.claimed:
        return None
    both_verbs = all(term.text.endswith("ed") for term in (mine[i], theirs[j]))
    both_verbs = both_verbs and theirs[j].key not in vocabulary(pair.source.sheet.grammar).concepts
    return None if both_verbs and pair.claim.amounts else theirs[j]


def _other_start(i: int, pair: Comparison) -> Term | None:
    """What the source counts a period from, if the claim has another of its words there."""
    mine, theirs = pair.claim.terms, pair.source.terms
    counted = any(term.figure and term.figure.timed for term in mine[max(0, i - 2) : i])
    j = pair.aligned.get(i - 1, len(theirs)) + 1
    if not (counted and mine[i].is_content and j < len(theirs) and theirs[j].is_content):
        return None
    differs = mine[i].lead == theirs[j].lead != "" and theirs[j].key not in pair.claimed
    return theirs[j] if differs else None


def _modifies(i: int, pair: Comparison) -> bool:
    """As "late" does in "late fee", and "margin" in "profit margin"."""
    terms = pair.claim.terms
    narrowing = vocabulary(pair.source.sheet.grammar).narrowing
    following = terms[i + 1] if i + 1 < len(terms) else None
    is_verb = (
        terms[i].text.endswith("ed") and i > 0 and terms[i - 1].is_content and not terms[i].gap
    )
    before_noun = following is not None and following.is_content and not (following.gap or is_verb)
    return before_noun or terms[i].key in narrowing


def _competes(pair: Comparison, other: Statement) -> bool:
    """Whether it offers a different figure of the same kind."""
    claim = pair.claim
    if not claim.amounts and pair.source.row:
        return bool(other.row)
    if not claim.amounts:
        kind = "date" if of_kind(claim.terms, "date") else "name"
        offered = [term for term in of_kind(other.terms, kind) if not term.opens]
        same = any(term.text in other.passage.text for term in of_kind(claim.terms, kind))
        return (
            claim.bare and not same and any(t.figure or t.key not in pair.claimed for t in offered)
        )
    periods, said = years_of(other.terms), years_of(claim.terms)
    if other.row and periods and said and not said & periods:
        return False
    differing = [term.figure for term in claim.amounts if not counterparts(term, claim, other)]
    return any(
        stated and term.figure and (other.row or stated.unit == term.figure.unit)
        for stated in differing
        for term in other.amounts
    )


def _hits(pair: Comparison, statement: Statement) -> set[str]:
    """What the whole document is about tells no statement from another."""
    said = statement.keys | statement.nearby if statement.row else statement.keys
    everywhere = keys(of_kind(pair.identity, "name")) if not statement.row else set()
    return {key for key in pair.claim.keys & said - everywhere if not key.startswith("trend=")}


def _label(statement: Statement) -> set[str]:
    label = statement.row.label if statement.row else []
    return {term.key for term in label if not term.figure}


def _extra(pair: Comparison, statement: Statement) -> set[str]:
    return (_label(statement) & keys(statement.terms)) - pair.claimed
