"""Scores every page, from keywords, vectors and what the query names."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from tui_assistant.documents import Document
from tui_assistant.library.search.choice import can_cover, superseded
from tui_assistant.library.search.matches import Mask, Scores
from tui_assistant.library.search.prepare import Prepared
from tui_assistant.library.search.query import LAST_PAGE, Query
from tui_assistant.library.search.request import Request

# From a query, its language and some documents, to the similarity of each of their nearest pages.
Nearest = Callable[[str, str, Sequence[Document]], Mapping[tuple[str, int], float]]

# Beside the best page's keyword score, which is 1.
_MEANING = 0.4
_MEANING_ALONE = 1.5  # for a page in another language, where keywords find little
_ASKED_PAGE = 5  # more than everything else together

_EARLIER_YEAR, _OTHER_YEAR = 0.8, 0.5
_FAINT = 0.1  # a similarity, or a difference between two, that means nothing


@dataclass(frozen=True)
class Ranking:
    scores: Scores  # 0 for pages that are out of the question
    preference: Scores  # what each page's score has been multiplied by
    weights: dict[int, float]  # the rarity of each word of the query, but for subjects' names
    support: float
    lacks_year: bool  # the page that fits best is from a report on some other year


def rank(request: Request, nearest: Nearest) -> Ranking:
    matches = request.matches
    keywords, weights = _keywords(request)
    preference, timely = _preference(request), _of_the_year(request)
    lacks_year = bool(keywords.any() and not timely[(keywords * preference).argmax()])
    preference *= timely

    support = 0.0
    if (keywords * preference).any():
        best = (keywords * preference).argmax()
        held = sum(weight for place, weight in weights.items() if matches.holding([place])[best])
        support = held / sum(weights.values()) if weights else 1
        keywords /= keywords[best] * preference[best]
    scores = keywords + _meaning(request, nearest)
    if request.query.years:
        scores += _tables(request, weights)
    scores = scores * preference + _asked_pages(request)
    return Ranking(scores, preference, weights, support, lacks_year)


def with_shares(order: Sequence[int], groups: Sequence[Mask], k: int) -> list[int]:
    """The first `k` of `order`, with the best pages of each group brought forward in turn."""
    if len(groups) < 2:
        return list(order[:k])
    pages = np.array(order, np.intp)
    share = max(1, k // (2 * len(groups)))
    queues = [pages[group[pages]][:share].tolist() for group in groups]
    turns = [queue[turn] for turn in range(share) for queue in queues if turn < len(queue)]
    return list(dict.fromkeys([*order[:1], *turns, *order[:k]]))[:k]


def _keywords(request: Request) -> tuple[Scores, dict[int, float]]:
    choice, matches = request.choice, request.matches
    chosen = matches.pages_of(choice.documents)
    among = chosen if choice.subjects and chosen.any() else np.ones(matches.size, bool)
    naming = frozenset(place for name in choice.subjects for place in name.words)
    rarities = matches.word_rarities(among)
    scores = matches.scores(among, without=naming)
    for name in choice.names:
        # A document is about its subject also on the pages that do not repeat the name.
        weight = sum(rarities.get(place, 0) for place in name.words) / 2
        scores[matches.pages_of(name.documents)] += weight
        if name in choice.subjects:
            scores[matches.holding(name.words)] += weight
    return scores, {place: rarity for place, rarity in rarities.items() if place not in naming}


def _tables(request: Request, weights: Mapping[int, float]) -> Scores:
    """Whoever gives a year mostly wants a figure, and figures stand in tables.

    Every table of a report has its year, so a page must have another word of the query too.
    """
    matches = request.matches
    topic = [place for place in weights if not request.query.words[place].year] or list(weights)
    on_topic = np.any([matches.mentioning(place) for place in topic], axis=0)
    shares = [share for index in matches.indexes.values() for share in index.table_shares]
    return np.where(on_topic, shares, 0)


def _preference(request: Request) -> Scores:
    choice, matches = request.choice, request.matches
    if choice.subjects and choice.documents and not matches.pages_of(choice.documents).any():
        return np.zeros(matches.size)  # no other file may answer for one that is still unread
    preference = _of_the_subject(request).astype(float)
    preference[matches.pages_of([d for name in choice.subjects for d in name.documents])] = (
        _OTHER_YEAR
    )
    preference[matches.pages_of(choice.documents)] = 1
    preference[matches.pages_of(superseded(choice, matches))] = _EARLIER_YEAR
    return preference


def _of_the_subject(request: Request) -> Mask:
    """A page of another document counts only if it speaks of the subject."""
    choice, matches = request.choice, request.matches
    pages = np.full(matches.size, not choice.subjects)
    for name in choice.subjects:
        holding = matches.holding(name.words)
        nearby = (matches.pages_in_each(holding) > 0)[matches.owner] & matches.in_short
        pages |= holding | nearby
    return pages


def _of_the_year(request: Request) -> Mask:
    """A page of another year's report counts only if it speaks of a year asked for."""
    query, matches = request.query, request.matches
    covering = [d for d in matches.documents if can_cover(d, query.years, matches)]
    pages = matches.pages_of([*covering, *request.choice.documents])
    for place, word in enumerate(query.words):
        if word.year:
            pages |= matches.holding([place])
    if request.choice.subjects and not request.choice.documents:
        # None of the subject's reports is of that year, and another's must not stand in.
        pages &= matches.pages_of([d for name in request.choice.subjects for d in name.documents])
    return pages


def _meaning(request: Request, nearest: Nearest) -> Scores:
    """Scaled among the nearest pages, since each model has its own range of similarities."""
    matches, choice = request.matches, request.choice
    gains = np.zeros(matches.size)
    wanted = choice.documents if choice.subjects else request.scope
    documents = {document.hash: document for document in wanted if document in matches.indexes}
    found = nearest(request.terms, request.query.language, list(documents.values()))
    low, high = min(found.values(), default=0), max(found.values(), default=0)
    low = min(low, high - _FAINT)
    for (hash, number), similarity in found.items():
        index = matches.indexes[documents[hash]]
        if similarity > _FAINT and number in index.numbers:
            weight = _MEANING if index.language == request.query.language else _MEANING_ALONE
            gains[matches.place_of(documents[hash], number)] = (
                weight * (similarity - low) / (high - low)
            )
    return gains


def _asked_pages(request: Request) -> Scores:
    query, matches = request.query, request.matches
    bonus = np.zeros(matches.size)
    for document in (request.choice.documents or matches.documents) if query.pages else ():
        if index := matches.indexes.get(document):
            for n, number in enumerate(_readings(query, index)):
                bonus[matches.place_of(document, number)] = _ASKED_PAGE * (
                    1 + (n < len(query.pages))
                )
    return bonus


def _readings(query: Query, index: Prepared) -> list[int]:
    """The likeliest first: "page 14" may go by the label, by the file or by the print."""
    labelled, physical, printed = [], [], []
    for page in query.pages:
        if page == LAST_PAGE:
            physical += index.numbers[-1:]
        if page in index.labels:
            labelled.append(index.labels[page])
        if page.isdecimal():
            physical.append(int(page))
            printed.append(int(page) - index.numbering_offset)
    numbers = physical if query.physical else labelled + physical + printed
    return [number for number in dict.fromkeys(numbers) if number in index.numbers]
