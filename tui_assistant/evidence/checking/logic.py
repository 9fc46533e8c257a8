"""Whether a claim keeps the source's negations, modal force, opposites and who does what."""

from collections.abc import Iterator
from itertools import combinations, groupby, pairwise

from tui_assistant.evidence.checking.amounts import counterparts
from tui_assistant.evidence.checking.comparison import Comparison, Fault
from tui_assistant.evidence.checking.terms import Term, Terms, keys, of_kind

_NEGATION = Fault("negation", "the claim and the source differ by a negation")
_PARTICIPLES = ("ed", "en", "aid", "ade", "ent", "ept", "eld", "orne", "ought", "old", "es", "as")
_NEGATING_PREFIXES = ("un", "non", "in", "im", "ir", "il", "dis", "u", "o")
# For each modal of the source, those that a claim may not put in its place. "" is none at all.
_CHANGES_FORCE = {
    "might": ("must", "need", "will", "should", "may", ""),
    "may": ("must", "need", "will", "should", "might", ""),
    "can": ("must",),
    "must": ("may", "can", "should"),
    "need": ("may",),
    "will": ("may",),
    "would": ("",),
    "should": ("must", "may"),
    "expects": ("must", ""),
}


def flipped_negations(pair: Comparison) -> Iterator[Fault]:
    """Something that both speak of is negated in only one."""
    mine, theirs = pair.claim.terms, pair.source.terms
    forward, backward = pair.aligned, pair.backward
    claimed, given = _heads(mine, "not", forward), _heads(theirs, "not", backward)
    for i in [*claimed.values(), *(backward[j] for j in given.values())]:
        if _count_at(mine, claimed, i) != _count_at(theirs, given, forward[i]):
            yield _NEGATION


def negation_faults(pair: Comparison) -> Iterator[Fault]:
    yield from flipped_negations(pair)
    mine, theirs = pair.claim.terms, pair.source.terms
    sides = [pair, *(Comparison(pair.claim, helper, []) for helper in pair.helpers)]
    given = sum(len(_heads(side.source.terms, "not", side.backward)) for side in sides)
    if len(of_kind(mine, "not")) > given:
        yield _NEGATION
    for term in mine:
        if term.is_content and pair.lacks(term) and any(_negates(term, other) for other in theirs):
            yield _NEGATION


def force_faults(pair: Comparison) -> Iterator[Fault]:
    mine, theirs = pair.claim.terms, pair.source.terms
    backward = pair.backward
    heads = [*_heads(mine, "modal", pair.aligned).values()]
    heads += [backward[j] for j in _heads(theirs, "modal", backward).values()]
    for i in heads:
        (said, denied), (given, _) = _force(mine, i), _force(theirs, pair.aligned[i])
        # "May not" and "shall not" both forbid, but "need not" does not.
        changed = (
            (said == "need") != (given == "need") and bool(said and given)
            if denied
            else said in _CHANGES_FORCE.get(given, ())
        )
        acted = i > 0 and not mine[i].gap and mine[i].text.endswith("ed")
        done = mine[i].past or (acted and mine[i].text != theirs[pair.aligned[i]].text)
        changed = changed or (given == "will" and not said and done)
        # "What may the tenant do?" lends its modal to an answer that has none.
        if changed and (said or not of_kind(pair.claim.asked, "modal")):
            yield Fault("force", "the source gives it another force (may, shall, expects)")


def opposite_faults(pair: Comparison) -> Iterator[Fault]:
    mine, theirs = pair.claim.terms, pair.source.terms
    for i, term in enumerate(mine):
        if not term.group or (term.group == "trend" and pair.source.row):
            continue
        opposed = [t for t in theirs if t.group == term.group and t.key != term.key]
        unclaimed = [other for other in opposed if other.key not in pair.claimed]
        misplaced = opposed and not pair.source.row and _beside_opposite(i, opposed, pair)
        if (pair.lacks(term) and unclaimed) or misplaced:
            yield Fault("opposite", f"the source has “{opposed[0].text}”, not “{term.text}”")


def condition_faults(pair: Comparison) -> Iterator[Fault]:
    """An exception told as a condition or as the rule, or the other way round."""
    mine, theirs = pair.claim.terms, pair.source.terms
    excepted = {
        (mine[i].under == "unless", theirs[j].under == "unless")
        for i, j in pair.aligned.items()
        if mine[i].kind == "word" and sum(term.key == mine[i].key for term in theirs) == 1
        if not (_is_negated(mine, i) and _is_negated(theirs, j))
    }
    supposed = [theirs[j] for j in pair.aligned.values() if theirs[j].kind != "light"]
    happens = any(t.group == "trend" or (t.figure and t.figure.qualifier) for t in mine)
    if happens and {t.under for t in supposed} == {"if"} and not any(t.under for t in mine):
        yield Fault("force", "the source gives it only as a condition")
    if (False, False) in excepted and excepted & {(True, False), (False, True)}:
        yield Fault("negation", "the claim and the source differ by an exception")


def role_faults(pair: Comparison) -> Iterator[Fault]:
    if pair.source.row:
        return
    mine, aligned = pair.claim.terms, pair.aligned
    content = [i for i in sorted(aligned) if mine[i].is_content]
    # A name that stands beside the claim's figure in the source is in its right place.
    figures = [
        t for amount in pair.claim.amounts for t in counterparts(amount, pair.claim, pair.source)
    ]
    owned = [pair.source.owned.get(figure, []) for figure in figures]
    placed = [t for own in owned for t in own if t.lead == "in" or not of_kind(own, "word")]
    if subject := _true_subject(pair):
        yield Fault("roles", f"the source says this of {subject.text}, not {mine[0].text}")
    for i in content:
        unplaced = mine[i].kind == "name" and mine[i].key not in keys(placed)
        if unplaced and (other := _in_its_place(i, pair)):
            yield Fault("roles", f"the source says this of {other.text}, not {mine[i].text}")
    for x, y in pairwise(content) if pair.claim.bare else ():
        low, high = sorted((aligned[x], aligned[y]))
        between = pair.source.terms[low + 1 : high + 1]
        apart = any(term.gap in ("and", "break") or term.kind == "modal" for term in between)
        if apart and mine[y].gap == "verb" and not mine[y].lead:
            yield Fault("roles", f"the source does not call {mine[x].text} {mine[y].text}")
    for x, y in combinations(content, 2):
        if mine[x].key != mine[y].key and _changed_places(x, y, pair):
            swapped = f"{mine[x].text} and {mine[y].text}"
            yield Fault("roles", f"the source has {swapped} the other way round")


def _is_negated(terms: Terms, n: int) -> bool:
    return any(terms[k].kind == "not" for k in _stretch(terms, n))


def _stretch(terms: Terms, n: int) -> range:
    """The terms that a negation at `n` could bear on: its clause, as far as the nearest "and"."""
    start = end = n
    while start and terms[start - 1].clause == terms[n].clause and terms[start].gap != "and":
        start -= 1
    while end + 1 < len(terms) and terms[end + 1].clause == terms[n].clause:
        if terms[end + 1].gap == "and":
            break
        end += 1
    return range(start, end + 1)


def _heads(terms: Terms, kind: str, matched: dict[int, int]) -> dict[int, int]:
    """For each negation or modal that governs something on both sides, the first such term."""
    heads = {}
    for n, term in enumerate(terms):
        if term.kind != kind:
            continue
        stretch = [k for k in _stretch(terms, n) if terms[k].kind not in ("not", "modal")]
        # In Norwegian and Swedish, and in "it is not", the negation can come last.
        scope = [k for k in stretch if k > n] or stretch[-1:]
        scope = scope[:1] if term.text.lower() == "non" else scope
        carried = [k for k in scope if terms[k].kind != "light"] or scope
        shared = [k for k in carried if k in matched]
        direct = [k for k in shared if k in carried[:2] or terms[k].gap in (",", "or")]
        if direct or len(shared) * 2 >= len(carried) > 0:
            heads[n] = (direct or shared)[0]
    return heads


def _count_at(terms: Terms, negations: dict[int, int], n: int) -> int:
    return sum(at in _stretch(terms, n) for at in negations)


def _force(terms: Terms, n: int) -> tuple[str, bool]:
    """The modal that governs a term, and whether the two are negated."""
    clause = [term for term in terms[:n] if term.clause == terms[n].clause]
    # "Shall require" binds and "may require" does not, but "shall be entitled to" only allows.
    modals = [term.key for term in _last_run(clause, "modal")]
    if modals[:2] == ["may", "may"]:
        modals = ["might"]  # "may be entitled to" grants nothing
    modals = ["may"] if "may" in modals else modals[:1]
    later = [t.key for t in terms[n:] if t.kind == "modal" and t.clause == terms[n].clause]
    return (modals[-1:] or later or [""])[0], any(
        term.kind == "not" and term.text.lower() not in ("non", "without") for term in clause
    )


def _last_run(terms: Terms, kind: str) -> list[Term]:
    runs = groupby((term for term in terms if term.kind != "not"), lambda term: term.kind)
    return next(reversed([list(run) for found, run in runs if found == kind]), [])


def _negates(one: Term, other: Term) -> bool:
    short, long = sorted((one.text.lower(), other.text.lower()), key=len)
    return len(short) > 3 and long.endswith(short) and long[: -len(short)] in _NEGATING_PREFIXES


def _beside_opposite(i: int, opposed: Terms, pair: Comparison) -> bool:
    """As with "sales fell", when the source has "sales rose while costs fell"."""
    mine, theirs = pair.claim.terms, pair.source.terms
    phrase = [
        k for k, t in enumerate(mine) if t.phrase == mine[i].phrase and t.is_content and k != i
    ]
    phrase.sort(key=lambda k: (abs(k - i) + (k > i), k))
    both = [term for term in mine if term.key == opposed[0].key]
    runs_on = i in pair.aligned and pair.aligned.get(i + 1) == pair.aligned[i] + 1
    if any(term.phrase == mine[i].phrase or (runs_on and not mine[i + 1].gap) for term in both):
        return False
    agreeing = {term.phrase for term in theirs if term.key == mine[i].key}
    differing = {term.phrase for term in opposed} - agreeing
    for k in phrase[:2]:
        places = {term.phrase for term in theirs if term.key == mine[k].key}
        if places & agreeing and not places & differing:
            return False
        if places and places <= differing:
            return True
    return False


def _name_at(terms: Terms, n: int) -> list[Term]:
    """The whole name at `n`, with the names that are listed with it."""
    start = end = n
    joined = ("", ",", "and", "or", "(")
    while start and terms[start].gap in joined and terms[start - 1].kind in ("name", "light"):
        start -= 1
    while end + 1 < len(terms) and terms[end + 1].gap in joined and terms[end + 1].kind == "name":
        end += 1
    return list(terms[start : end + 1])


def _in_its_place(i: int, pair: Comparison) -> Term | None:
    """Another name that the source has just where the claim has this one."""
    mine, theirs = pair.claim.terms, pair.source.terms
    for step in (1, -1):
        k = _next_word(mine, i, step)
        if k is None or k not in pair.aligned or mine[k].kind == "name" or mine[k].figure:
            continue
        j = _next_word(theirs, pair.aligned[k], -step)
        if j is None or theirs[j].kind != "name" or theirs[j].lead != mine[i].lead:
            continue
        same_voice = _passive(mine, k) == _passive(theirs, pair.aligned[k])
        if same_voice and not keys(_name_at(theirs, j)) & keys(_name_at(mine, i)):
            return theirs[j]
    return None


def _true_subject(pair: Comparison) -> Term | None:
    """The source's subject, if the claim drops it and makes the object act."""
    mine, theirs = pair.claim.terms, pair.source.terms
    if not all(terms[0].kind == "name" and not terms[0].lead for terms in (mine, theirs)):
        return None
    verb = next((n for n, term in enumerate(mine) if not term.text[0].isupper()), 0)
    j = pair.aligned.get(0, 0)
    if not (j and verb) or mine[verb].gap or theirs[0].key in pair.claimed:
        return None
    is_object = theirs[j - 1].text.endswith("ed") and not (theirs[j].gap or theirs[j].phrase)
    return theirs[0] if is_object and verb not in pair.aligned else None


def _next_word(terms: Terms, n: int, step: int) -> int | None:
    k = n + step
    while 0 <= k < len(terms) and terms[k].phrase == terms[n].phrase:
        if terms[k].kind not in ("modal", "not") and not _is_suffix(terms[k]):
            return k
        k += step
    return None


def _is_suffix(term: Term) -> bool:
    """Such as "Holding" or "Ltd"."""
    return term.kind == "light" and term.text[0].isupper()


def _passive(terms: Terms, n: int) -> bool:
    if n and terms[n - 1].kind == "modal" and not terms[n].text.endswith(_PARTICIPLES):
        return False  # "shall return it on a request by the owner"
    return any(t.lead == "by" and t.is_content and t.clause == terms[n].clause for t in terms[n:])


def _changed_places(x: int, y: int, pair: Comparison) -> bool:
    mine, theirs, aligned = pair.claim.terms, pair.source.terms, pair.aligned
    first, second = mine[x], mine[y]
    was_first, was_second = theirs[aligned[x]], theirs[aligned[y]]
    if first.kind != second.kind or first.clause != second.clause:
        return False
    if second in _name_at(mine, x) or was_second in _name_at(theirs, aligned[x]):
        return False
    named = first.kind == "name"
    leads, old_leads = (first.lead, second.lead), (was_first.lead, was_second.lead)
    traded_prepositions = leads[0] != leads[1] and leads == old_leads[::-1]
    if traded_prepositions and ((named and "of" not in leads) or {*leads} == {"from", "to"}):
        return True
    between = [k for k in range(x + 1, y) if k in aligned and mine[k].kind in ("word", "light")]
    if named and {leads, old_leads} == {("", ""), ("", "by")}:
        return aligned[x] < aligned[y] and any(
            aligned[x] < aligned[k] < aligned[y] for k in between
        )
    reversed_round = [k for k in between if aligned[y] < aligned[k] < aligned[x]]
    if named:
        return leads == old_leads[::-1] and bool(reversed_round)
    exact = aligned[x] - aligned[y] == y - x and len(reversed_round) == len(between) > 0
    steady = all(aligned[k] - aligned[y] == k - x for k in between)
    listed = any(term.gap in (",", "and", "or") for term in mine[x + 1 : y + 1])
    return exact and steady and not listed and leads == old_leads[::-1]
