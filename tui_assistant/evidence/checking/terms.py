"""Reads a sentence into terms: the words, names, figures, negations and modals that it turns on."""

import re
import unicodedata
from collections.abc import Iterator, Sequence, Set
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Literal

from tui_assistant.evidence.checking.grammar import LANGUAGES, MODALS, PREPOSITIONS, ROLES
from tui_assistant.evidence.checking.vocabulary import vocabulary
from tui_assistant.evidence.dates import Date
from tui_assistant.evidence.numbers import Figure, figures, uses_decimal_comma
from tui_assistant.text.words import is_stop_word, unbroken

_TOKEN = re.compile(r"\d+(?:[.,:]\d+)+|[^\W_]+(?:&[^\W_]+)?|[,;:()—–]|[-.?!](?=\s)")
_CONTRACTION = re.compile(r"\b(?:(ca)n|(wo)n|(sha)n|(\w+)n)['’]t\b", re.IGNORECASE)
_DOTTED = re.compile(r"\b(?:[A-Z]\.){2,}")
_NO_NEGATION = re.compile(
    r"\b(?:(?:but|though),? (?:\w+ )?not (?:be )?limited to|n[or]\.(?=\s*\d)|"
    r"(?:not only|not just|ikke bare|inte bara|không chỉ)"
    r"(?=.*\b(?:but|also|men|utan|mà)\b))",
    re.IGNORECASE | re.DOTALL,
)
_ALL_BUT = re.compile(r"\b((?:all|every|each|any)\s+(?:\w+\s+)?)but\b")
_PARTY = re.compile(
    r"\b(Company|Corporation|[A-Z][a-z]+(?:er|or|ee|ant|ive))\s+(?:shall|agrees|undertakes)\b"
)
_TOTALS = {"total", "sum", "together", "combined", "totalt", "til sammen", "samlet"}
_TOTALS |= {"summa", "sammanlagt", "tổng", "tổng cộng"}
_MOVES = {"up": "up", "opp": "up", "upp": "up", "down": "down", "ned": "down", "ner": "down"}
_LONGEST_PHRASE = 5


@dataclass(slots=True, eq=False)
class Term:
    key: str
    text: str
    kind: Literal["word", "name", "light", "amount", "date", "not", "modal"]
    figure: Figure | None = None
    lead: str = ""  # the preposition that opens its phrase
    gap: str = ""  # the strongest separator since the term before; "" if they are adjacent
    phrase: int = 0  # counts commas and conjunctions
    clause: int = 0  # counts finite verbs and hard stops
    under: str = ""  # "if", "unless" or "when", inside a clause that such a word opens
    past: bool = False  # follows "was" or the like
    opens: bool = False  # first in its sentence, so a name only by guess

    @property
    def is_content(self) -> bool:
        return self.kind in ("word", "name")

    @property
    def group(self) -> str:
        """Terms of one group with different keys exclude each other."""
        return self.key.partition("=")[0] if "=" in self.key else ""


Terms = Sequence[Term]
_GAPS = ("", "filler", "verb", "(", ",", "or", "which", "and", "if", "break")


def keys(terms: Terms) -> set[str]:
    return {term.key for term in terms if term.is_content}


def of_kind(terms: Terms, kind: str) -> list[Term]:
    return [term for term in terms if term.kind == kind]


def dates_of(terms: Terms) -> list[Date]:
    return [term.figure.date for term in terms if term.figure and term.figure.date]


def among(dates: list[Date], others: list[Date]) -> bool:
    return any(date.covers(other) for date in dates for other in others)


def is_known(term: Term, known: Set[str]) -> bool:
    """Stemmers leave "deliver" and "delivery" apart, and Nordic compounds whole."""
    key = term.key
    return key in known or (
        len(key) > 4
        and not term.group
        and any(len(k) > 4 and (k.startswith(key) or key.startswith(k)) for k in known)
    )


def has_total(terms: Terms) -> bool:
    return any(term.text.lower() in _TOTALS for term in terms)


def has_trend(terms: Terms) -> bool:
    return any(term.group == "trend" for term in terms)


def years_of(terms: Terms) -> set[int]:
    return {date.year for date in dates_of(terms)}


def party_words(text: str) -> frozenset[str]:
    """Ordinary words that a contract uses for its parties, as in "the Company shall"."""
    return frozenset(_PARTY.findall(text))


def lower_case_words(text: str) -> frozenset[str]:
    return frozenset(word for word in _TOKEN.findall(text) if word.islower() and word.isalpha())


def read(
    text: str, language: str, comma: bool | None = None, common: Set[str] = frozenset()
) -> list[Term]:
    """`common` has the page's `lower_case_words`, which are no names, and its `party_words`."""
    language = language if language in LANGUAGES else "en"
    reader = _Reader(language, common)
    tokens = _tokens(text, language, uses_decimal_comma(text, language) if comma is None else comma)
    for n, token in enumerate(tokens):
        if isinstance(token, Figure):
            reader.add_figure(token)
        else:
            reader.add_word(token, tokens[n + 1] if n + 1 < len(tokens) else "")
    return reader.terms


@lru_cache(maxsize=32)
def read_claim(
    text: str, language: str, comma: bool | None = None, common: Set[str] = frozenset()
) -> list[Term]:
    """As `read`, but a light word counts where it is all there is, as in "The term is 30 days"."""
    terms = read(text, language, comma, common)
    if not any(term.kind == "word" and term.group != "trend" for term in terms):
        placeholders = vocabulary(language if language in LANGUAGES else "en").placeholders
        for term, following in zip(terms, [*terms[1:], None], strict=False):
            before_verb = following is None or following.gap == "verb"
            before_verb = before_verb and (term.opens or term.text.islower())  # not "Ltd"
            if term.kind == "light" and before_verb and term.key not in {*placeholders, "pronoun"}:
                term.kind = "word"
    return terms


def _tidied(text: str) -> str:
    if not text.isascii():
        text = unicodedata.normalize("NFKC", text)
    text = _DOTTED.sub(lambda match: match[0].replace(".", ""), unbroken(text)).replace("\n", " ")
    if "'t" in text or "’t" in text:
        text = _CONTRACTION.sub(_uncontracted, text)
    text = text.replace("annot ", "an not ")
    if "but" in text:
        text = _ALL_BUT.sub(r"\1except", text)
    return _NO_NEGATION.sub("", text)


def _uncontracted(match: re.Match[str]) -> str:
    return f"{match[4] or ('can' if match[1] else 'will' if match[2] else 'shall')} not"


@lru_cache(maxsize=64)
def _tokens(text: str, language: str, comma: bool) -> list[str | Figure]:
    text, position = _tidied(text), 0
    tokens: list[str | Figure] = []
    for figure in figures(text, language, comma):
        tokens += [*_phrases(_TOKEN.findall(text, position, figure.start), language), figure]
        position = figure.end
    return [*tokens, *_phrases(_TOKEN.findall(text, position), language)]


def _phrases(words: list[str], language: str) -> Iterator[str]:
    known, openers = _known_phrases(language)
    n = 0
    while n < len(words):
        length = 1
        if words[n].lower() in openers:
            sizes = range(_LONGEST_PHRASE, 1, -1)
            length = next((k for k in sizes if " ".join(words[n : n + k]).lower() in known), 1)
        yield " ".join(words[n : n + length]) if length > 1 else words[n]
        n += length


@cache
def _known_phrases(language: str) -> tuple[set[str], set[str]]:
    known = vocabulary(language).phrases | {words for words in ROLES[language] if " " in words}
    return known, {phrase.split()[0] for phrase in known}


@lru_cache(maxsize=20_000)
def _meaning(word: str, language: str) -> tuple[str, str]:
    """A lower-case word's grammatical role, and its key."""
    words = vocabulary(language)
    key = words.key(word)
    role = ROLES[language].get(word, "")
    if not role and "=" not in key and (is_stop_word(word, language) or word in ("be", "s")):
        role = "skip"
    return role or ("light" if words.is_light(word) else ""), key


class _Reader:
    def __init__(self, language: str, common: Set[str]) -> None:
        self.terms: list[Term] = []
        self._language, self._common = language, common
        self._words = vocabulary(language)
        self._lead = self._gap = self._previous = self._under = ""
        self._phrase = self._clause = 0
        self._verb_at: int | None = None
        self._opening = True
        self._amount_in_phrase = self._past = False

    def add_figure(self, figure: Figure) -> None:
        if not figure.date:
            if self._amount_in_phrase and self._lead in ("from", "to", "by", "against"):
                self._phrase += 1
            self._amount_in_phrase = True
        kind: Literal["date", "amount"] = "date" if figure.date else "amount"
        numbering = not self.terms and figure.bare and "." in figure.digits
        self._add(Term(kind, figure.text, kind, figure))
        if numbering:
            self._separate(",")
            self._opening = True

    def add_word(self, written: str, following: str | Figure) -> None:
        word = written.lower()
        if not word[0].isalnum():
            starts = isinstance(following, str) and following.istitle() and word in ".?!"
            if word != "." or (starts and self.terms and not _is_abbreviation(self.terms[-1])):
                self._separate("break" if word in ";.?!" else "(" if word in "()" else ",")
                self._opening = self._opening or starts or word == ":"
            return
        role, key = _meaning(word, self._language)
        capital = not written.islower() or written[0].isdigit()
        if capital and not self._opening and (word == "may" or _is_label(written, self.terms)):
            role = ""
        if self._opens_condition(word, following):
            role = "if"
        if word == "until" and isinstance(following, Figure):
            role = "to"
        moves = word in _MOVES and self._previous not in ("made", "make", "makes")
        if moves and (isinstance(following, Figure) or following in ("from", "by", "fra")):
            role, key = "", f"trend={_MOVES[word]}"
        if role in ("", "light") and word.capitalize() in self._common:
            self._add(Term(key, written, "name"))
        elif role in ("", "light"):
            if self._previous == "this" and self._lead in ("for", "of") and not capital:
                role = "light"  # "for this service" only points at the topic
            commands = self._opening and following in ("the", "a", "an", "your")
            # A Vietnamese name has a capital on every syllable.
            syllable = self._language == "vi" and isinstance(following, str) and following.islower()
            capital = capital and not (self._opening and syllable and written.istitle())
            named = not commands and self._is_name(written, key, capital)
            self._add(Term(key, written, "light" if role else "name" if named else "word"))
        else:
            self._add_function_word(role, written)
        self._opening, self._previous = False, word

    def _opens_condition(self, word: str, following: str | Figure) -> bool:
        """As in "Should it fail", "Where it fails" and "Subject to consent"."""
        if word == "subject":
            return following == "to" and (self._opening or self._gap == ",")
        return self._opening and word in ("should", "where")

    def _is_name(self, written: str, key: str, capital: bool) -> bool:
        if key in self._words.parties or not capital:
            return key in self._words.parties
        if key in self._words.concepts or written.lower() in self._common:
            return False
        return not (self._opening and written.endswith(("ly", "ing", "ed")))

    def _add_function_word(self, role: str, written: str) -> None:
        if role in ("break", "which", "and", "or"):
            self._separate(role)
        elif role in ("if", "unless", "when"):
            self._separate("if")
            self._under = role
        elif role in PREPOSITIONS:
            if written == "s" and self.terms:
                self.terms[-1].lead = "of"
            self._lead = "" if written == "s" else role
            self._widen("filler")
        elif role == "earlier":
            self._add(Term("earlier", written, "light"))
        elif role in ("not", "except"):
            if role == "except":
                self._separate("if")
                self._under = "unless"
            self._add(Term("not", written, "not"))
        elif role in MODALS or role == "verb":
            self._start_verb()
            self._past = written.lower() in ("was", "were", "ble", "blev")
            if role != "verb":
                self._add(Term(role, written, "modal"))
        elif role == "pronoun" and not self.terms:
            self._add(Term("pronoun", written, "light"))
        else:
            self._widen("filler")

    def _start_verb(self) -> None:
        """A second finite verb opens a clause, which takes the current phrase as its subject."""
        since = self.terms[self._verb_at :] if self._verb_at is not None else []
        if any(term.is_content or term.figure for term in since):
            self._clause += 1
            if since[0].phrase != self._phrase:
                for term in since:
                    term.clause += term.phrase == self._phrase
        self._verb_at, self._lead = len(self.terms), ""
        self._widen("verb")

    def _separate(self, gap: str) -> None:
        self._phrase += 1
        self._lead, self._amount_in_phrase = "", False
        if gap in ("break", ","):
            self._under = ""
        if gap in ("break", "if"):
            self._clause += 1
            self._verb_at = None
        self._widen(gap)

    def _widen(self, gap: str) -> None:
        if _GAPS.index(gap) > _GAPS.index(self._gap):
            self._gap = gap

    def _add(self, term: Term) -> None:
        term.lead, term.gap, term.opens = self._lead, self._gap, self._opening
        term.phrase, term.clause, term.under = self._phrase, self._clause, self._under
        term.past = self._past
        self.terms.append(term)
        self._gap, self._opening = "", False
        if term.figure:
            self._lead = ""


def _is_abbreviation(term: Term) -> bool:
    return term.text.istitle() and len(term.text) < 4


def _is_label(written: str, before: Terms) -> bool:
    """The A of "Annex A" is no article."""
    return written == "A" and bool(before) and before[-1].text[0].isupper()
