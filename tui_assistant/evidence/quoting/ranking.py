"""Scores each sentence or row of a few pages as the answer to a question."""

import math
import re
from collections import Counter
from collections.abc import Iterator, Sequence, Set
from dataclasses import dataclass, replace

from tui_assistant.documents import Passage
from tui_assistant.evidence.numbers import figures
from tui_assistant.evidence.quoting.matching import Matches, Question, union
from tui_assistant.evidence.quoting.reading import read_page

_USUAL_LENGTH = 120
_SUBJECT = 0.3  # the worth of a name that chose the file: all of the file is about it
_A_WORD = 0.55  # more than a small part of one
_MOST_WORDS = 0.6
_ENOUGH_WORDS = (0.26, 2)  # a share of the question, or a number of its words
_ENOUGH_SYLLABLES = (0.36, 4)  # Vietnamese is matched by syllable, and those meet by chance
_ASKS_FOR_A_NUMBER = re.compile(
    r"\b(?:how (?:many|much|long|old|often|large|big|high|far)|when|(?:what|which) (?:year|date)"
    r"|percent\w*|hvor (?:mange|mye|lenge|ofte|gammel|(?:stor|lang|høy)\w?)|når|hvilket år"
    r"|hur (?:många|mycket|länge|ofta|gammal|(?:stor|lång|hög)\w?)|när|vilket år"
    r"|bao (?:nhi[êe]u|l[âa]u)|(?:khi|n[ăa]m) n[àa]o|m[ấa]y (?:ng[àa]y|n[ăa]m))\b",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Candidate:
    quote: Passage  # with its score
    convincing: bool  # it has enough of the question to be called an answer
    informative: bool  # neither a heading nor only about a name


class _Rarity:
    """Weighs what a sentence shares with the question by how few of the others have it."""

    def __init__(self, shared: Sequence[Matches], subject: Set[str] = frozenset()) -> None:
        self.weights = {
            key: math.log1p(len(shared) / (n + 0.5))
            * (1 if subject.isdisjoint(key.split()) else _SUBJECT)
            for key, n in _tally(shared).items()
        }
        self.total = sum(self.weights.values()) or 1
        self.rarest = math.log1p(len(shared) / 1.5)

    def share(self, found: Matches) -> float:
        return sum(self.weights.get(key, 0) * value for key, value in found.items()) / self.total


def candidates(text: str, hits: Sequence[Passage], rest: str) -> Iterator[Candidate]:
    """`hits` come best first. The weights of the score are rounded from a fit to public data."""
    questions = {language: Question(text, language) for language in set(map(_language, hits))}
    pages = [list(read_page(questions[_language(hit)], hit)) for hit in hits]
    every = [sentence for page in pages for sentence in page]
    subject = {word for question in questions.values() for word in question.not_in(rest)}
    shared = [union(s.terms, s.heading) if s.is_row else s.terms for s in every]
    terms, whole = _Rarity(shared, subject), _Rarity(shared)
    forms = _Rarity([s.forms for s in every], subject)
    pairs = _Rarity([s.pairs for s in every], subject)
    wants_number = bool(_ASKS_FOR_A_NUMBER.search(text))
    file_names = " ".join(hit.document.name for hit in hits)
    best = max((hit.score for hit in hits), default=0)
    for rank, (hit, page) in enumerate(zip(hits, pages, strict=True), 1):
        question = questions[_language(hit)]
        topic = question.beyond(file_names)
        missing = question.words.terms - terms.weights.keys()
        present = whole.total / (whole.total + whole.rarest * len(missing))
        matches = [sentence.terms for sentence in page]
        on_page = _tally(matches)
        behind = 1 - hit.score / best if best > 0 else 0
        for n, sentence in enumerate(page):
            # A row stands alone under its header; a sentence leans on the one before.
            before = matches[n - 1] if n and not sentence.is_row else {}
            led_in = union(sentence.terms, sentence.heading, before)
            if not led_in:
                continue
            if sentence.is_row and not (
                sentence.terms or _names_its_table(sentence.heading, question)
            ):
                continue
            alone = {term: v / max(1, on_page[term]) for term, v in sentence.terms.items()}
            score = (
                2.0 * terms.share(sentence.terms)
                + 2.5 * terms.share(led_in)
                + 1.2 * terms.share(alone)
                + 2.0 * forms.share(sentence.forms)
                + 0.5 * pairs.share(sentence.pairs)
                + 2.0 * (wants_number and _has_new_number(sentence.quote, text))
                + 4.0 * sentence.described
                - 1.0 * (len(sentence.new) < 2 and not sentence.is_row)
                - 4.0 * behind
                - 0.6 * math.log(rank)
                - 0.6 * math.log(max(1, len(sentence.quote.text) / _USUAL_LENGTH))
            )
            # Every page of a file is about what the file is named for, so that proves nothing.
            on_topic = sum(value for term, value in led_in.items() if term in topic) >= _A_WORD
            enough = (
                _enough(led_in, whole.share(led_in) * present, question) or sentence.described >= 1
            )
            yield Candidate(
                replace(sentence.quote, score=score),
                convincing=on_topic and enough,
                informative=on_topic and not sentence.is_heading,
            )


def _enough(found: Matches, share: float, question: Question) -> bool:
    """A long question has many words that no answer repeats, so a few matches are enough."""
    least_share, least_words = _ENOUGH_SYLLABLES if question.language == "vi" else _ENOUGH_WORDS
    needed = max(least_words, min(2 * least_words, 0.4 * len(question.words.terms)))
    return share >= least_share or sum(found.values()) >= needed


def _names_its_table(heading: Matches, question: Question) -> bool:
    """As in "what does the price list show?", which no single row has a word of."""
    asked = [term for term in question.words.terms if term.isalpha()]
    return sum(heading.get(term, 0) for term in asked) >= max(2, _MOST_WORDS * len(asked))


def _has_new_number(quote: Passage, question: str) -> bool:
    found = figures(quote.text, _language(quote))
    return any(not figure.digits or figure.digits not in question for figure in found)


def _language(hit: Passage) -> str:
    return hit.document.language or "en"


def _tally(shared: Sequence[Matches]) -> Counter[str]:
    counts: Counter[str] = Counter()
    for found in shared:
        counts.update(found)
    return counts
