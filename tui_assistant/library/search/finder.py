"""From a request to its passages."""

import dataclasses
from collections.abc import Callable, Mapping, Sequence
from itertools import pairwise

import numpy as np

from tui_assistant.documents import Page, Passage, SearchResult
from tui_assistant.library.search.absence import absent_subjects
from tui_assistant.library.search.query import Query
from tui_assistant.library.search.ranking import Nearest, Ranking, rank, with_shares
from tui_assistant.library.search.request import Request
from tui_assistant.library.search.stretch import best_stretch, header_of

ReadPage = Callable[[str, int], Page]
# From a query, its language and some sentences, to how alike each is to it; empty if unknown.
Likeness = Callable[[str, str, Sequence[str]], Sequence[float]]

_CLOSELY_READ = 12  # pages, which gain for having the query in one sentence and in its own words
_CLOSENESS = 0.5
_RIVALS, _NECK_AND_NECK = 3, 0.8  # the most pages, and the least share of the first one's score
_SENTENCE_LENGTH = 300


def find(
    request: Request, k: int, read: ReadPage, nearest: Nearest, likeness: Likeness
) -> SearchResult:
    ranking = rank(request, nearest)
    candidates = np.flatnonzero(ranking.scores)
    order = candidates[np.argsort(-ranking.scores[candidates], kind="stable")].tolist()
    groups = [request.matches.pages_of(group) for group in request.choice.groups]
    closely_read = {
        place: _passage(request, ranking, place, read)
        for place in with_shares(order, groups, max(k, _CLOSELY_READ))
    }
    passages = _with_rivals_parted(request, closely_read, likeness)
    order = sorted(passages, key=lambda place: -passages[place].score)
    absent = tuple(_absent(request, ranking))
    return SearchResult(
        hits=tuple(_with_header(passages[place], read) for place in with_shares(order, groups, k)),
        searched=tuple(request.scope),
        named=() if absent else tuple(request.choice.documents),
        absent=absent,
        terms=request.terms,
        support=ranking.support,
    )


def _absent(request: Request, ranking: Ranking) -> list[str]:
    if request.mentions:
        return [name for name, meant in request.mentions.items() if not meant]
    if any(document.state in ("waiting", "reading") for document in request.scope):
        return []  # it may be in a file that is about to be read
    years = {n: word.written for n, word in enumerate(request.query.words) if word.year}
    is_mentioned = any(ranking.preference[request.matches.holding([n])].any() for n in years)
    missing = sorted(set(years.values())) if ranking.lacks_year and not is_mentioned else []
    return absent_subjects(request) or missing


def _with_rivals_parted(
    request: Request, read: Mapping[int, tuple[Passage, str]], likeness: Likeness
) -> dict[int, Passage]:
    """Where words can hardly tell the first pages apart, their best sentences' meaning does."""
    passages = {place: passage for place, (passage, _) in read.items()}
    first = sorted(passages, key=lambda place: -passages[place].score)[:_RIVALS]
    rivals = [n for n in first if passages[n].score >= _NECK_AND_NECK * passages[first[0]].score]
    if len(rivals) > 1 and not request.query.pages:
        sentences = [read[place][1][:_SENTENCE_LENGTH] for place in rivals]
        alike = likeness(request.terms, request.query.language, sentences)
        for place, similarity in zip(rivals, alike, strict=False):
            score = passages[place].score + similarity - min(alike)
            passages[place] = dataclasses.replace(passages[place], score=score)
    return passages


def _passage(request: Request, ranking: Ranking, place: int, read: ReadPage) -> tuple[Passage, str]:
    """With its best sentence or row."""
    document, number = request.matches.page_at(place)
    page = read(document.hash, number)
    weights = {request.query.words[n].written: weight for n, weight in ranking.weights.items()}
    stretch = best_stretch(page.text, weights, request.matches.indexes[document].language)
    closeness = stretch.support + _same_wording(request.query, weights, page.text)
    score = ranking.scores[place] + _CLOSENESS * closeness * ranking.preference[place]
    return Passage(document, page, stretch.start, stretch.end, float(score)), stretch.best


def _same_wording(query: Query, weights: Mapping[str, float], text: str) -> float:
    """Up to 1 for the words with their endings, and up to 1 for their order, stop words and all."""
    text = " ".join(text.lower().split())
    forms = sum(weight for word, weight in weights.items() if word.lower() in text)
    pairs = [f"{a.written} {b.written}".lower() in text for a, b in pairwise(query.words)]
    return forms / (sum(weights.values()) or 1) + sum(pairs) / (len(pairs) or 1)


def _with_header(passage: Passage, read: ReadPage) -> Passage:
    header = header_of(passage, lambda number: read(passage.document.hash, number).text)
    return dataclasses.replace(passage, header=header)
