"""The part of a page that bears on a query: whole sentences or rows, of a size for a prompt."""

import functools
from collections.abc import Callable, Mapping
from typing import NamedTuple

from tui_assistant.documents import Passage
from tui_assistant.library.search.terms import stem_keys
from tui_assistant.text.segments import Segment, open_header, segments

_LENGTH = 1200
_LONGEST_TABLE = 12  # pages
_UNKNOWN = "\0"  # stands in for the header of the page before, to see whether it is needed


class Stretch(NamedTuple):
    start: int
    end: int
    support: float  # the share of the query's weight that its best sentence or row holds
    best: str = ""  # that sentence or row


def best_stretch(text: str, weights: Mapping[str, float], language: str) -> Stretch:
    """Around the best segment, as far to either side as brings in most of the query."""
    parts = _cut(text, _UNKNOWN)
    if not parts:
        return Stretch(0, min(len(text), _LENGTH), 0)
    analyse = stem_keys(language)
    by_key = {key: weight for word, weight in weights.items() for key in analyse(word).tolist()}
    held = [by_key.keys() & analyse(text[s.start : s.end]).tolist() for s in parts]
    worth = [sum(by_key[key] for key in keys) for keys in held]
    best = worth.index(max(worth))

    def window(first: int) -> range:
        last = best
        while last + 1 < len(parts) and parts[last + 1].end - parts[first].start <= _LENGTH:
            last += 1
        return range(first, last + 1)

    def merit(places: range) -> tuple[float, float, int]:
        covered = sum(by_key[key] for key in set().union(*(held[n] for n in places)))
        context = min(parts[best].start - parts[places[0]].start, _LENGTH // 4)
        return round(covered, 6), context, places[-1]

    firsts = [n for n in range(best + 1) if parts[best].end - parts[n].start <= _LENGTH]
    whole = parts[-1].end - parts[0].start <= _LENGTH
    places = range(len(parts)) if whole else max(map(window, firsts), key=merit)
    support = worth[best] / (sum(by_key.values()) or 1)
    start, end = parts[places[0]].start, parts[places[-1]].end
    return Stretch(start, end, support, text[parts[best].start : parts[best].end])


def header_of(passage: Passage, text_of: Callable[[int], str]) -> str:
    """That of its first row, be it on an earlier page. Later tables bring their own."""

    def header(carried: str) -> str:
        rows = (s for s in _cut(passage.page.text, carried) if s.is_row)
        return next((row.header for row in rows if passage.start <= row.start < passage.end), "")

    def carried_to(number: int) -> str:
        if number <= max(1, passage.page.number - _LONGEST_TABLE):
            return ""
        found = open_header(text_of(number - 1), _UNKNOWN)
        if found == _UNKNOWN:
            return open_header(text_of(number - 1), carried_to(number - 1))
        return found

    found = header(_UNKNOWN)
    return header(carried_to(passage.page.number)) if found == _UNKNOWN else found


@functools.lru_cache(maxsize=64)
def _cut(text: str, carried_header: str) -> list[Segment]:
    """Cutting pages is most of a search's time, and each hit is looked at twice."""
    return segments(text, carried_header)
