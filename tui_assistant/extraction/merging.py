"""One result for a field, from the findings in every part of a document."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from tui_assistant.documents import Passage, page_ranges
from tui_assistant.extraction.claims import Finding, Value
from tui_assistant.extraction.fields import Field
from tui_assistant.grid.cells import FieldStatus, value_text
from tui_assistant.text.words import words

_ABSENT = "The model read every page and found none."


@dataclass(frozen=True)
class Result:
    status: FieldStatus
    value: Any = None
    reason: str = ""
    quotes: tuple[Passage, ...] = ()


def merge(field: Field, findings: Sequence[Finding], unread: Sequence[int]) -> Result:
    """`unread` are the pages that the model did not read for this field, for whatever reason."""
    held = sorted((f for f in findings if f.holds), key=lambda f: _place(f.quotes[0]))
    pages = "page" if len(set(unread)) == 1 else "pages"
    gap = f"Not read: {pages} {page_ranges(unread)}." if unread else ""
    if not held and findings:
        reason = f"The model gave a value that no quote from the document bears out. {gap}"
        return Result("cannot_tell", None, reason.strip(), _quotes(findings))
    if not held:
        return Result("cannot_tell", reason=gap) if gap else Result("absent", reason=_ABSENT)
    distinct = _distinct(field, held)
    values = [_json(field, finding) for finding in distinct]
    if len(values) > 1 and not field.many:
        reason = f"Different values were found: {value_text(values)}. {gap}"
        return Result("cannot_tell", None, reason.strip(), _quotes(distinct))
    notes = [*_cautions(field, distinct, len(findings) - len(held)), gap]
    value = values if field.many else values[0]
    return Result("found", value, " ".join(filter(None, notes)), _quotes(distinct))


def _distinct(field: Field, findings: Sequence[Finding]) -> list[Finding]:
    """Findings about one thing become one, unless a detail tells them apart."""
    kept: list[Finding] = []
    for finding in findings:
        for n, other in enumerate(kept):
            if _same_thing(field, finding, other):
                values = tuple(map(_fuller, other.values, finding.values))
                kept[n] = Finding(
                    values, _quotes([other, finding]), other.doubted + finding.doubted
                )
                break
        else:
            kept.append(finding)
    return kept


def _same_thing(field: Field, one: Finding, other: Finding) -> bool:
    for n, (slot, a, b) in enumerate(zip(field.slots, one.values, other.values, strict=True)):
        if a is None or b is None or a == b:
            continue
        if slot.type != "text" or slot.options:
            return False
        short, long = sorted((f" {' '.join(words(str(value)))} " for value in (a, b)), key=len)
        # In a list, "Alfa" and "Alfa Holding" may well be two entries.
        if short != long and (short not in long or (field.many and n == 0)):
            return False
    return True


def _fuller(one: Value | None, other: Value | None) -> Value | None:
    return max((v for v in (one, other) if v is not None), key=lambda v: len(str(v)), default=None)


def _json(field: Field, finding: Finding) -> Any:
    if not field.details:
        return finding.values[0]
    return {slot.name: value for slot, value in zip(field.slots, finding.values, strict=True)}


def _cautions(field: Field, kept: Sequence[Finding], dropped: int) -> list[str]:
    cautions = []
    if any(slot.type == "boolean" for slot in field.slots):
        cautions.append("Yes or no is the model's reading of the quote.")
    if dropped:
        cautions.append(f"Left out {dropped} more from the model that no quote bears out.")
    emptied = [
        slot.name
        for n, slot in enumerate(field.slots)
        if any(slot.name in finding.doubted and finding.values[n] is None for finding in kept)
    ]
    if emptied:
        cautions.append(f"Left empty where no quote bears it out: {', '.join(emptied)}.")
    return cautions


def _quotes(findings: Sequence[Finding]) -> tuple[Passage, ...]:
    return tuple({_place(q): q for finding in findings for q in finding.quotes}.values())


def _place(quote: Passage) -> tuple[int, int, int]:
    return quote.page.number, quote.start, quote.end
