"""What a document says about an item, as far as code could confirm it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from tui_assistant.answers import Source
from tui_assistant.documents import Page, page_reference
from tui_assistant.grid.cells import Verdict
from tui_assistant.grid.row import Row
from tui_assistant.review.items import Item
from tui_assistant.review.values import Value, confirmed


@dataclass(frozen=True)
class Claimed:
    """The model's unchecked reply on one item."""

    verdict: Verdict
    quotes: Sequence[str]
    values: Sequence[str] = ()


@dataclass(frozen=True)
class Finding:
    verdict: Verdict
    reason: str = ""
    evidence: tuple[Source, ...] = ()
    values: tuple[Value, ...] = ()


def check(claimed: Claimed, item: Item, row: Row, part: Sequence[Page]) -> Finding:
    if claimed.verdict == "not_mentioned":
        return Finding("not_mentioned")
    quotes = [found for quote in claimed.quotes if (found := row.find(quote, part))]
    if not quotes:
        return Finding("cannot_tell", "The model's quote is not in the document.")
    values = [confirmed(value, item, quotes) for value in claimed.values]
    if not all(values):
        return Finding("cannot_tell", "A value that the model gave is not in its quote.")
    evidence = tuple(Source.of(0, quote) for quote in quotes)
    return Finding(claimed.verdict, "", evidence, tuple(filter(None, values)))


def merge(findings: Sequence[Finding], item: Item) -> Finding:
    """One finding from those on each part. A list of values is only as sure as its worst part."""
    decided = [f for f in findings if f.verdict in ("yes", "no")]
    doubtful = [f for f in findings if f.verdict == "cannot_tell"]
    if doubtful and (item.extract or not decided):
        return replace(doubtful[0], evidence=_evidence(findings))
    if not decided:
        return Finding("not_mentioned", "The model read every page and found nothing on this.")
    evidence = _evidence(decided)
    places = dict.fromkeys(page_reference(source.page, source.page_label) for source in evidence)
    reason = f"The model's quote was found on {', '.join(places)}."
    values = tuple(dict.fromkeys(value for finding in decided for value in finding.values))
    return Finding(decided[0].verdict, reason, evidence, values)


def cautious(finding: Finding, item: Item, unread: str) -> Finding:
    """Take back a verdict that rests on more than was read or could be compared."""
    if finding.verdict == "cannot_tell":
        return finding
    if unread and (finding.verdict != "yes" or item.extract):
        return replace(finding, verdict="cannot_tell", reason=unread)
    odd = next((value for value in finding.values if value.amount is None), None)
    if odd and any(rule.has_limit for rule in item.rules):
        reason = f"“{odd.text}” cannot be compared with a limit in {item.unit or 'plain numbers'}."
        if odd.bound:
            reason = f"“{odd.bound}” is a bound or one end of a range, so no limit was applied."
        return replace(finding, verdict="cannot_tell", reason=reason)
    return finding


def _evidence(findings: Sequence[Finding]) -> tuple[Source, ...]:
    return tuple(dict.fromkeys(source for finding in findings for source in finding.evidence))
