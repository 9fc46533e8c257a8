"""Takes a query apart: the files and pages it points to, its years, and its words."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from tui_assistant.documents import Document
from tui_assistant.text.language import detect_language
from tui_assistant.text.mentions import mentions_in, without_mentions
from tui_assistant.text.words import fold, is_stop_word, written_words

LAST_PAGE = "last"

_LONGEST = 4000  # characters; a pasted page still makes a query, and a pasted book stays quick
_NUMBER_WORDS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_PAGE = re.compile(
    r"(?<![\w'’.])(?P<pdf>pdf[ -]?)?(?:pages?|pp?\.|sid(?:e|en|ene|a|an|orna)?|s\.|trang)[ (]*"
    rf"(?P<first>\d{{1,5}}|[a-z]-\d+|(?<= )(?:[ivx]{{2,5}}|{'|'.join(_NUMBER_WORDS)}))\b(?![.,]\d)"
    r"(?: ?(?P<link>[-–]|to|till?|đến|and|og|och|và) ?(?:page )?(?P<last>\d{1,4})\b)?",
    re.IGNORECASE,
)
_FIRST_PAGE = re.compile(
    r"\b(?:(?:first|front|cover|title) page|on the cover|f[øo]rste side|forsiden?"
    r"|f[öo]rsta ?sidan|framsidan|trang (?:đầu|bìa))\b",
    re.IGNORECASE,
)
_LAST_PAGE = re.compile(r"\b(?:(?:last|final) page|siste side|sista sidan|trang cuối)\b", re.I)
_PERIOD = re.compile(r"(FY|[QH][1-4])?((?:19|20)\d\d|(?<=FY)\d\d)([QH][1-4])?", re.IGNORECASE)
_SENTENCE_END = re.compile(r"(?<=[.:])\s+|[?!\n]")
_PHRASE_END = re.compile(r"[,;()\[\]\"“”]\s*|\s[-–—+/*]\s")
_MONTH = re.compile(
    "january|february|march|april|may|june|july|august|september|october|november|december"
)
_BEFORE_A_NAME = {"did", "does", "has", "will", "for", "of", "at", "by", "compare", "versus", "vs"}
_BEFORE_A_NAME |= {"har", "hadde", "hade", "hos", "til", "för", "của"}
_MOST_PAGES = 30


@dataclass(frozen=True, slots=True)
class Word:
    typed: str
    written: str  # the same, unless a slip has been mended
    is_stop: bool
    opens_sentence: bool
    opens_phrase: bool  # no name runs across a comma or a bracket
    year: int = 0

    @property
    def is_month(self) -> bool:
        return bool(_MONTH.fullmatch(self.written.lower()))

    @property
    def capitalised(self) -> bool:
        return self.written != self.written.lower()

    @property
    def is_proper(self) -> bool:
        """Capitalised for its own sake, not just for opening a sentence."""
        return self.capitalised and not self.is_stop and not self.opens_sentence

    @property
    def is_title_case(self) -> bool:
        return self.is_proper and self.written.isalpha() and self.written.istitle()


@dataclass(frozen=True, slots=True)
class Query:
    text: str  # without @names
    language: str
    words: tuple[Word, ...]  # without @names and page references
    pages: tuple[str, ...]  # numbers or labels, as asked for
    physical: bool  # "PDF page 4"

    @property
    def years(self) -> list[int]:
        return sorted({word.year for word in self.words if word.year}, reverse=True)

    @property
    def is_lower_case(self) -> bool:
        """Then a word in lower case may be a name all the same."""
        return not any(word.is_title_case for word in self.words)

    def is_possessive(self, place: int) -> bool:
        return [word.written.lower() for word in self.words[place + 1 : place + 2]] == ["s"]

    def stands_as_name(self, span: Sequence[int]) -> bool:
        """Tells the firm in "does ABC pay" from the shortened term in "what is the ABC"."""
        if self.is_possessive(span[-1]):
            return True
        before = self.words[span[0] - 1]
        is_asking = before.opens_sentence and before.is_stop
        return span[0] > 0 and (is_asking or before.written.lower() in _BEFORE_A_NAME)


def parse(text: str, usual_language: str) -> Query:
    text = without_mentions(text[:_LONGEST]).strip()
    language = detect_language(text, usual_language)
    references = list(_PAGE.finditer(text))
    pages = [page for reference in references for page in _pages(reference)]
    rest, firsts = _FIRST_PAGE.subn(",", _PAGE.sub(",", text))
    rest, lasts = _LAST_PAGE.subn(",", rest)
    pages += ["1"] * bool(firsts) + [LAST_PAGE] * bool(lasts)
    physical = bool(firsts) or any(reference["pdf"] for reference in references)
    return Query(text, language, tuple(_words(rest, language)), tuple(pages), physical)


def mentioned(text: str, documents: Sequence[Document]) -> dict[str, list[Document]]:
    """Each @name with the documents it means: those of that name, or else with it in theirs."""
    found = {}
    for written, meant in mentions_in(text).items():
        name = fold(meant).replace("\\", "/")
        paths = {d: "/" + fold(d.file).replace("\\", "/") for d in documents}
        ending = "/" + name.lstrip("/")
        found[written] = (
            [d for d, path in paths.items() if path.endswith(ending)]
            or [d for d, path in paths.items() if path.rpartition(".")[0].endswith(ending)]
            or [d for d in documents if name in fold(d.name)]
        )
    return found


def _pages(reference: re.Match[str]) -> list[str]:
    first, last = reference["first"].lower(), reference["last"]
    if first in _NUMBER_WORDS:
        first = str(_NUMBER_WORDS.index(first) + 1)
    if not (last and first.isdecimal() and 0 < int(last) - int(first) < 1000):
        return [first]
    if reference["link"].lower() in ("and", "og", "och", "và"):
        return [first, last]
    return [str(page) for page in range(int(first), int(last) + 1)][:_MOST_PAGES]


def _words(text: str, language: str) -> list[Word]:
    words: list[Word] = []
    for sentence in _SENTENCE_END.split(text):
        opening = len(words)
        for phrase in _PHRASE_END.split(sentence):
            parts = [part for word in written_words(phrase) for part in period_parts(word)]
            for n, part in enumerate(parts):
                year = int(part) if len(part) == 4 and _PERIOD.fullmatch(part) else 0
                is_stop = is_stop_word(part, language) or part.upper() == "FY"
                words.append(Word(part, part, is_stop, len(words) == opening, n == 0, year))
    return words


def period_parts(word: str) -> list[str]:
    """FY21 is 2021, and 2023Q2 is 2023 and Q2. Any other word is itself."""
    period = _PERIOD.fullmatch(word)
    if not period or (period[2] != word and not period[2].isascii()):
        return [word]
    before, year, after = period.groups("")
    return [part for part in (before, year if len(year) == 4 else f"20{year}", after) if part]
