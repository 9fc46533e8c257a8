"""Finds the stretches of a query that name documents, by file name, title or cover."""

import functools
import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from tui_assistant.documents import Document
from tui_assistant.library.search.cover import LONGEST_NAME, compact
from tui_assistant.library.search.matches import Mask, Matches
from tui_assistant.library.search.postings import pages_holding
from tui_assistant.library.search.prepare import Prepared
from tui_assistant.library.search.query import Query, period_parts
from tui_assistant.text.words import stem, written_words

# How many times as common a name must be in its own documents as in the others.
_TO_HINT, _TO_BE_SUBJECT = 5, 20
_RARE, _OCCASIONAL = 0.02, 0.1  # of pages
_QUARTER = re.compile("[qh][1-4]")
_CAMEL_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])|(?<=[a-zA-Z]{3})(?=\d)|(?<=\d{4})(?=[a-zA-Z]{3})")


@dataclass(frozen=True)
class Name:
    words: tuple[int, ...]  # places in the query, stop words left out
    documents: tuple[Document, ...]
    is_subject: bool  # "Alfa" says whose text is wanted; "the manual" is only a hint
    is_sure: bool  # not just capitals that happen to stand on a cover
    is_whole_file_name: bool = False  # and too long to be said by chance


def find_names(query: Query, documents: Sequence[Document], matches: Matches) -> list[Name]:
    """From left to right, and the longest first."""
    names: list[Name] = []
    start = 0
    while start < len(query.words):
        spans = (range(start, end) for end in range(start + LONGEST_NAME, start, -1))
        found = (_name(query, span, documents, matches) for span in spans if _is_whole(query, span))
        name = next(filter(None, found), None)
        names += [name] if name else []
        start = name.words[-1] + 1 if name else start + 1
    return names


@functools.lru_cache(maxsize=8192)
def file_words(name: str) -> tuple[str, ...]:
    spaced = _CAMEL_HUMP.sub(" ", name.rpartition(".")[0] or name)
    return tuple(part for word in written_words(spaced) for part in period_parts(word))


@functools.lru_cache(maxsize=8192)
def _file_names(name: str) -> frozenset[str]:
    words = file_words(name)
    return frozenset(
        compact(words[start : start + length])
        for start in range(len(words))
        for length in range(1, LONGEST_NAME + 1)
    )


def _whole_file_name(name: str) -> str:
    """Nobody says the date, the version or the language tag."""
    return compact([word for word in file_words(name) if word.isalpha() and len(word) > 2])


def _is_whole(query: Query, span: range) -> bool:
    if span.stop > len(query.words):
        return False
    words = [query.words[n] for n in span]
    if words[0].is_stop or words[-1].is_stop or any(word.year for word in words):
        return False
    if len(words) == 1 and (len(words[0].written) < 2 or words[0].is_month):
        return False
    return not any(word.opens_phrase for word in words[1:])


def _name(
    query: Query, span: range, documents: Sequence[Document], matches: Matches
) -> Name | None:
    places = tuple(n for n in span if not query.words[n].is_stop)
    words = [query.words[n] for n in places]
    spellings = _spellings(query, span, places)
    has_capitals = all(word.capitalised or word.written.isdigit() for word in words)
    is_proper = has_capitals and any(word.is_proper for word in words)
    indexes = matches.indexes

    by_file = [d for d in documents if spellings & _file_names(d.name)]
    by_subject, by_cover = [], []
    if has_capitals or query.is_lower_case:
        by_subject = [d for d, index in indexes.items() if spellings & index.subjects.keys()]
    if is_proper:
        by_cover = [d for d, index in indexes.items() if spellings & index.names]
        by_file += [d for d in documents if d not in indexes and _begins(d, max(spellings))]
    if not (by_file or by_subject or by_cover):
        return _abbreviated(query, span, matches)

    named = tuple(dict.fromkeys([*by_file, *by_subject] or by_cover))
    holding, inside = matches.holding(places), matches.pages_of([*named, *by_cover])
    if inside.all() and not by_file and holding.sum() < matches.size / 3:
        return None  # with nothing to compare with, a country would pass for the subject
    if not ((by_file and has_capitals) or _is_concentrated(holding, inside, _TO_HINT)):
        return None
    is_fragment = any(_is_fragment(spellings, indexes[d]) for d in by_subject)
    if _runs_on(query, span, matches, inside, _OCCASIONAL if is_fragment else _RARE):
        return None
    leads_file_name = any(compact(file_words(d.name)[:1]) in spellings for d in by_file)
    is_label = _QUARTER.fullmatch(max(spellings)) or (
        max(spellings)[0].isdigit() and not leads_file_name
    )
    is_name = bool(by_subject) or (is_proper and not is_label)
    is_spelled_out = not all(word.written.isupper() for word in words)
    is_sure = bool(by_file or (by_subject and is_spelled_out)) or query.stands_as_name(span)
    is_subject = is_name and (not inside.any() or _is_concentrated(holding, inside, _TO_BE_SUBJECT))
    is_whole = len(places) > 1 and any(_whole_file_name(d.name) in spellings for d in by_file)
    return Name(places, named, is_subject, is_name and is_sure, is_whole)


def _spellings(query: Query, span: range, places: Sequence[int]) -> set[str]:
    spellings = {compact([query.words[n].written for n in chosen]) for chosen in (span, places)}
    if query.language in ("no", "sv", "de"):  # the genitive and the article are endings
        spellings |= {spelling.removesuffix("s") for spelling in spellings}
        spellings |= {stem(spelling, query.language) for spelling in spellings if len(spelling) > 7}
    return spellings


def _begins(document: Document, spelling: str) -> bool:
    """Until a file is read, "Alfa" is all there is to tell that ALFABETA.pdf is meant."""
    return len(spelling) > 3 and any(n.startswith(spelling) for n in _file_names(document.name))


def _is_concentrated(holding: Mask, inside: Mask, times: int) -> bool:
    elsewhere = holding[~inside].sum()
    if elsewhere <= 1 or not inside.any():
        return bool(elsewhere <= max(1, _RARE * len(inside)))
    share = elsewhere / (~inside).sum()
    return bool(share <= max(_RARE, holding[inside].mean() / times))


def _runs_on(query: Query, span: range, matches: Matches, inside: Mask, unusual: float) -> bool:
    """Whether it is only part of another name: Nordic Water's report is not Nordic Steel's."""
    for pair in ((span[0] - 1, span[0]), (span[-1], span[-1] + 1)):
        other = pair[0] if pair[1] in span else pair[1]
        if not 0 <= other < len(query.words) or query.words[pair[1]].opens_phrase:
            continue
        if query.words[other].is_title_case and inside.any():
            together = matches.holding(pair)[inside].any()
            if not together and matches.holding([other])[inside].mean() < unusual:
                return True
    return False


def _is_fragment(spellings: set[str], index: Prepared) -> bool:
    """Whether the document mostly has it as the start of a longer name."""

    def pages(name: str) -> int:
        return pages_holding(np.frombuffer(index.postings, np.uint64), name, index.language)

    written = [index.subjects[spelling] for spelling in spellings & index.subjects.keys()]
    return any(
        longer.lower().startswith(f"{name.lower()} ") and 2 * pages(longer) > pages(name)
        for name in written
        for longer in index.subjects.values()
    )


def _abbreviated(query: Query, span: range, matches: Matches) -> Name | None:
    """NORST for Nordic Steel: made of the beginnings of the words of a subject."""
    word = query.words[span[0]]
    if len(span) > 1 or len(word.written) < 3 or not word.written.isupper():
        return None
    if not query.stands_as_name(span):
        return None
    short = compact([word.written])
    named = tuple(
        document
        for document, index in matches.indexes.items()
        if any(_shortens(short, compact([full]).split()) for full in index.subjects.values())
    )
    if named and _is_concentrated(matches.holding(span), matches.pages_of(named), _TO_BE_SUBJECT):
        return Name(tuple(span), named, is_subject=True, is_sure=True)
    return None


def _shortens(short: str, words: Sequence[str]) -> bool:
    if not words or not short:
        return not words and not short
    return any(
        words[0].startswith(short[:length]) and _shortens(short[length:], words[1:])
        for length in range(1, len(short) + 1)
    )
