"""Turns a follow-up into a question that stands alone, by code: no model call, no wait."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from tui_assistant.chat.cues import Wording
from tui_assistant.chat.phrases import say
from tui_assistant.text.words import fold

YEAR = re.compile(r"(?<!\d)(?:19|20)\d\d(?!\d)")
_TOKEN = re.compile(r'@"[^"]+"|@\S*[\w)\]]|\w+(?:[&.-]\w+)*')
_PERIOD = re.compile(r"(?:[A-Za-z]{1,2})?(?:19|20)\d\d|[QHK][1-4]", re.IGNORECASE)
_SHORT_YEAR = re.compile(r"\b(FY) ?'?(\d\d)\b", re.IGNORECASE)
_JOINER = r"(?:,? (?:and|or|with|vs\.?|versus|og|och|med|và|với)|,)? ?"
_SHORT = 3  # content words; a longer question with a pronoun usually says what it refers to
_LINKING = ("connector", "owner", "thing", "earlier", "later", "more", "compare", "courtesy")


@dataclass(frozen=True)
class Lookup:
    """What the documents can tell about a word that the wording alone leaves open."""

    names_file: Callable[[str], bool]
    is_uncovered: Callable[[str], bool]  # of a question
    is_unknown_name: Callable[[str], bool]  # of words in lower case


def standalone(question: str, previous: str, language: str, lookup: Lookup) -> str:
    """`previous` is the last question about the documents, itself made to stand alone."""
    if not previous:
        return question
    previous, spelled = (_SHORT_YEAR.sub(r"\g<1>20\2", text) for text in (previous, question))
    whole = Wording.of(spelled, language)
    wording = whole.without("not_pointing")
    if _is_complete(whole, wording):
        return question  # looking names up is the slow part
    names, capitals = _names(spelled, language, lookup)
    asked = _periods(spelled)
    periods = asked or _shifted(previous, wording)
    continues = wording.starts_with("connector")
    linked = continues or (not asked and wording.has("earlier", "later"))

    def topic_besides(taken: list[str]) -> list[str]:
        said = {"s", *Wording.of(" ".join([*taken, *periods]), language).text.split()}
        return [word for word in whole.content(*_LINKING) if word not in said]

    def old_names() -> list[str]:
        return next(filter(None, _names(previous, language, lookup)), [])

    def swapped(new_names: list[str]) -> str:
        return _with_periods(_swapped(previous, old_names(), new_names, language), periods)

    narrows = continues and wording.without("connector").starts_with("within")
    is_fragment = continues and not wording.without("connector").opens_with_stop_word()
    if is_fragment and not (names or capitals or narrows):
        rest = topic_besides([])
        typed = " ".join(token for token in _TOKEN.findall(spelled) if fold(token) in rest)
        if len(rest) <= 2 and typed.islower() and old_names() and lookup.is_unknown_name(typed):
            capitals = [typed.title()]

    # "And Gamma?" asks about a company that no file covers, but "and Net Income?" does not.
    only_capitals = capitals and not topic_besides([*names, *capitals])
    if linked and only_capitals and lookup.is_uncovered(swapped(capitals)):
        return swapped(capitals)

    topic = topic_besides(names)
    if not topic and whole.has("compare"):
        one_sided = wording.has("thing") or (len(names) < 2 and len([*names, *asked]) < 2)
        other_year = [] if asked else _shifted(previous, whole)
        return _carrying(f"{previous} {spelled}", other_year, language) if one_sided else question
    if not topic and (names or periods) and (linked or not names):
        return swapped(names)
    if names:
        carried = periods or (_periods(previous) if is_fragment else [])
        return question if asked else _carrying(question, carried, language)
    if narrows or (linked and not topic) or _leans_on_previous(wording, topic):
        return f"{_with_periods(previous, periods)} {question}"
    if linked or wording.has("owner"):
        carried = [] if asked else periods or _periods(previous)
        return _carrying(spelled, [*old_names(), *carried], language)
    return question


def _is_complete(whole: Wording, pointing: Wording) -> bool:
    """It says more than a period, and nothing in it points back."""
    says_something = any(not _PERIOD.fullmatch(word) for word in whole.content(*_LINKING))
    points_back = pointing.starts_with("connector") or whole.has("compare", "earlier", "later")
    return says_something and not points_back and not pointing.has("owner", "thing")


def _leans_on_previous(wording: Wording, topic: list[str]) -> bool:
    """As in "why?" and "why did it fall?", which need the earlier topic and not just its name."""
    if not topic:
        return wording.has("more", "thing")
    points_at_document = wording.has_pair(("thing",), ("document", "kind", "part"))
    # In Norwegian and Swedish the same words are articles and dummy subjects.
    longest = _SHORT if wording.language == "en" else 1
    return len(topic) <= longest and wording.has("thing") and not points_at_document


def _names(text: str, language: str, lookup: Lookup) -> tuple[list[str], list[str]]:
    """Those that single out a file or own something, and the other runs of capitalised words."""
    runs: list[tuple[int, int, bool]] = []
    for match in _TOKEN.finditer(text):
        token = match[0]
        if _PERIOD.fullmatch(token) or not Wording.of(token, language).content(*_LINKING):
            continue
        opens_sentence = text[: match.start()].rstrip()[-1:] in ("", ".", "?", "!")
        capitalised = token[0].isupper() and not token.isupper() and not opens_sentence
        owns = token[0].isupper() and text[match.end() :].startswith(("'s", "’s"))
        sure = token[0] == "@" or owns or (len(token) > 1 and lookup.names_file(token))
        if not (sure or capitalised):
            continue
        start = match.start()
        if runs and text[runs[-1][1] : start] == " ":
            start, _, began_sure = runs.pop()
            sure = sure or began_sure or lookup.names_file(text[start : match.end()])
        runs.append((start, match.end(), sure))
    found = {text[start:end]: sure for start, end, sure in runs}
    return [name for name in found if found[name]], [name for name in found if not found[name]]


def _periods(text: str) -> list[str]:
    return list(dict.fromkeys(t for t in _TOKEN.findall(text) if _PERIOD.fullmatch(t)))


def _years(periods: list[str]) -> list[int]:
    return [int(year) for period in periods for year in YEAR.findall(period)]


def _shifted(previous: str, wording: Wording) -> list[str]:
    step = wording.has("later") - wording.has("earlier")
    return [str(year + step) for year in _years(_periods(previous))] if step else []


def _with_periods(query: str, new: list[str]) -> str:
    """A year replaces years and a quarter replaces quarters. A span of years keeps its length."""
    for is_year in (True, False):
        old, alike = (
            [period for period in periods if bool(YEAR.search(period)) == is_year]
            for periods in (_periods(query), new)
        )
        if is_year and len(alike) == 1 < len(old):
            step = _years(alike)[0] - max(_years(old))
            alike = [str(year + step) for year in _years(old)]
        if alike:
            query = _replaced(query, old, alike) if old else f"{query} ({' '.join(alike)})"
    return query


def _swapped(query: str, old: list[str], new: list[str], language: str) -> str:
    return _replaced(query, old, new) if old and new else _carrying(query, new, language)


def _replaced(query: str, old: list[str], new: list[str]) -> str:
    """One for one if they are as many; else all the new stand for the first, and the rest go."""
    if len(old) != len(new):
        for word in old[1:]:
            query = re.sub(rf"{_JOINER}{_whole(word)}(?:['’]s)?", "", query)
        old, new = old[:1], [", ".join(new)]
    replacements = dict(zip(old, new, strict=True))
    pattern = "|".join(map(_whole, sorted(old, key=len, reverse=True)))
    return re.sub(pattern, lambda match: replacements[match[0]], query)


def _whole(word: str) -> str:
    return rf"(?<![\w-]){re.escape(word)}(?![\w-])"


def _carrying(question: str, carried: list[str], language: str) -> str:
    """The word before the name lets search see a name, and decline one that no file covers."""
    if not carried:
        return question
    return f"{question} ({say(language, 'carried', subject=' '.join(carried))})"
