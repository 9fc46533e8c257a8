"""Numbers in text, with their sign, scale, currency and unit, compared as numbers."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import cache

from tui_assistant.evidence.dates import Date, dates
from tui_assistant.evidence.number_words import (
    CARDINALS,
    CURRENCIES,
    CURRENCY_FAMILIES,
    NEEDS_UNIT,
    OPEN_BOUNDS,
    QUALIFIERS,
    SCALE_LETTERS,
    SCALES,
    UNITS,
    any_of,
)

_END = r"(?![^\W\d_])"
_CURRENCY = (
    rf"(?:(?P<prefix>md|[mtkb])(?=nok|sek|eur|usd|dkk|kr))?(?P<currency>{any_of(CURRENCIES)})"
)
_NO_AMOUNT_FOLLOWS = r"(?!\.?\s?(?!(?:19|20)\d\d\b)\d)"
_DIGITS = (
    r"(?<![^\W\d_])[1-9]\d{0,2}(?:[ \u00a0\u202f\u2009]\d{3}(?!\d))+(?:[.,]\d+)?"
    r"|\d+(?:[.,]\d+)*|(?<![\w.)])\.\d+"
)
_BEFORE = re.compile(
    rf"(?:(?<!\w)(?P<qualifier>{any_of(QUALIFIERS)})\s*)?(?P<minus>(?<![\w%)])[-−–]|minus\s)?"
    rf"(?:(?<![^\W\d_]){_CURRENCY}\s*(?P<inner>[-−–])?)?$",
    re.IGNORECASE,
)
_AFTER = re.compile(
    r"(?:[,:]-)?"
    rf"(?:(?:[\s-]*(?P<scale>{any_of(SCALES)})|\s?(?P<letter>mm|[kmb])){_END})?"
    rf"(?:(?:\s*|-)(?:(?P<unit>{any_of(UNITS)})|{_CURRENCY}{_NO_AMOUNT_FOLLOWS}){_END})?",
    re.IGNORECASE,
)
_REPEATED = re.compile(r"\s*\((\d+(?:[.,]\d+)*)\)")  # as in "thirty (30) days"
_ANY_CURRENCY = re.compile(rf"(?<![^\W\d_]){_CURRENCY}(?P<letter>m)?{_END}", re.IGNORECASE)
_ANY_SCALE = re.compile(
    rf"\b(?P<scale>{any_of(SCALES)}){_END}|(?:['’]|\b1[ .]?)000\b|[$€£] ?(?P<letter>m)\b",
    re.IGNORECASE,
)
_MULTIPLE = re.compile(r"(?<=\d)x\b(?!\s*\d)")
_TIME = re.compile(r"\b\d\d?:\d\d\b")
_RANGE = re.compile(r"\s*(?:[-–]|to|til|till|đến|and|og|och|và|or)\s*")
_OPENS_RANGE = re.compile(r"\b(?:between|mellom|mellan|rang\w+ (?:of|from))\s+$", re.IGNORECASE)
_DECIMAL_COMMA = re.compile(r"\d,\d{1,2}(?![\d,])|\d\.\d{3}\.\d{3}")
_DECIMAL_POINT = re.compile(r"\d\.\d{1,2}(?![\d.])|\d,\d{3},\d{3}")
_PRONOUN_ONE = re.compile(
    r"(?:the|no|any|each|this|which|every) one|one[ -](?:of|another|can|may|time|off)\b"
)
_FAIR_ROUNDING = Decimal("0.05")
_HEDGED_ROUNDING = Decimal("0.2")


@dataclass(frozen=True, slots=True)
class Figure:
    start: int
    end: int
    text: str
    number: Decimal  # as printed, with its sign and without its scale
    digits: str = ""
    scale: int = 0  # a power of ten
    currency: str = ""
    unit: str = ""
    qualifier: str = ""  # "about", "above" or "below"
    date: Date | None = None
    ranged: bool = False  # one end of a range

    @property
    def value(self) -> Decimal:
        return self.number.scaleb(self.scale)

    @property
    def timed(self) -> bool:
        return self.unit.endswith(("minute", "hour", "day", "week", "month", "year"))

    @property
    def is_a_bound(self) -> bool:
        """As in "more than 3" or "3-6", where the amount itself may be another."""
        return self.ranged or _spelling(self.text).startswith(tuple(OPEN_BOUNDS))

    @property
    def bare(self) -> bool:
        return not (self.scale or self.currency or self.unit)


def figures(text: str, language: str = "en", comma: bool | None = None) -> list[Figure]:
    """In order. `comma` says whether 1,577 is a decimal; by default the text decides."""
    comma = uses_decimal_comma(text, language) if comma is None else comma
    found: list[Figure] = []
    position = 0
    for start, end, date in dates(text):
        found += _amounts(text, position, start, language, comma)
        found.append(Figure(start, end, text[start:end], Decimal(date.year), date=date))
        position = end
    found += _amounts(text, position, len(text), language, comma)
    return _with_shared_units(text, found)


def uses_decimal_comma(text: str, language: str) -> bool:
    if language == "en":
        return False
    return len(_DECIMAL_COMMA.findall(text)) >= len(_DECIMAL_POINT.findall(text)) - 1


def parse_digits(digits: str, comma: bool = False) -> Decimal | None:
    """None for what only looks like a number, such as clause 4.2.1."""
    digits = re.sub(r"\s", "", digits)
    *groups, last = re.split("[.,]", digits)
    if not groups:
        return Decimal(last)
    marks = re.findall("[.,]", digits)
    grouped = 0 < len(groups[0]) < 4 and groups[0][0] != "0"
    grouped = grouped and all(len(group) == 3 for group in groups[1:])
    all_alike = len(set(marks)) == 1
    if grouped and all_alike and len(last) == 3 and (len(marks) > 1 or (marks[0] == ".") == comma):
        return Decimal("".join(groups) + last)
    if len(marks) == 1 or (grouped and marks[-1] not in marks[:-1]):
        return Decimal(f"{''.join(groups)}.{last}")
    return None


def same_amount(stated: Figure, source: Figure) -> bool:
    """Whether `stated` is `source`, or an honest rounding of it, in the same unit."""
    if stated.date and source.date:
        return stated.date.covers(source.date)
    if stated.unit != source.unit or not same_currency(stated.currency, source.currency):
        return False
    if {stated.qualifier, source.qualifier} == {"above", "below"}:
        return False
    if stated.date or source.date:
        return stated.value == source.value
    return rounds_to(source.value, stated)


def same_currency(one: str, other: str) -> bool:
    return (
        one == other
        or not (one and other)
        or one in CURRENCY_FAMILIES.get(other, ())
        or other in CURRENCY_FAMILIES.get(one, ())
    )


def rounds_to(exact: Decimal, stated: Figure) -> bool:
    """Trailing zeros count as rounding only after a word such as "about"."""
    error = exact - stated.value
    if not error or not exact:
        return not error
    printed = stated.number.normalize() if stated.qualifier else stated.number
    step = Decimal(1).scaleb(int(printed.as_tuple().exponent) + stated.scale)
    if abs(error / exact) > (_HEDGED_ROUNDING if stated.qualifier else _FAIR_ROUNDING):
        return False
    if stated.qualifier in ("above", "below"):
        # "Within 30 days" is a limit and no rounding of 28 days.
        return not stated.unit.endswith(("day", "month")) and (
            0 < (error if stated.qualifier == "above" else -error) < step
        )
    return abs(error) <= step / 2


def stated_unit(heading: str) -> tuple[int, str]:
    """The scale and currency that a heading such as "NOK thousand" sets for what follows."""
    money, scale = _ANY_CURRENCY.search(heading), _ANY_SCALE.search(heading)
    currency = CURRENCIES.get(_spelling(money["currency"]), "") if money else ""
    if scale:
        return int(SCALES.get(_spelling(scale["scale"]), 6 if scale["letter"] else 3)), currency
    letter = (money["prefix"] or money["letter"]) if money else ""
    return SCALE_LETTERS.get(_spelling(letter), 0), currency


def _spelling(written: str | None) -> str:
    return " ".join(written.casefold().split()) if written else ""


@cache
def _numerals(language: str) -> re.Pattern[str]:
    cardinals = CARDINALS.get(language, CARDINALS["en"])
    word = rf"(?:{any_of(cardinals)})\b"
    larger = rf"(?:{word}|(?:thousand|tusen|nghìn)(?=(?:\s+and|\s+og)?\s+{word}))"
    joined = r"(?:[\s-]+|(?:(?<=hundred)|(?<=thousand)|(?<=hundre))\s+(?:and|og)\s+)"
    spelt = rf"\b(?=[^\W\d]){word}(?:{joined}{larger})*"
    return re.compile(rf"(?P<digits>{_DIGITS})|{spelt}", re.IGNORECASE)


def _amounts(text: str, position: int, end: int, language: str, comma: bool) -> Iterator[Figure]:
    floor = position
    while match := _numerals(language).search(text, position, end):
        if not match["digits"] and language == "vi" and match[0].lower().endswith(" năm"):
            match = _numerals(language).match(text, match.start(), match.end() - 4) or match
        figure = _figure(text, match, floor, end, language, comma)
        position = figure.end if figure else match.end()
        if figure:
            floor = position
            yield figure


def _figure(
    text: str, match: re.Match[str], floor: int, end: int, language: str, comma: bool
) -> Figure | None:
    before = _BEFORE.search(text, max(floor, match.start() - 26), match.start())
    repeated = None if match["digits"] else _REPEATED.match(text, match.end(), end)
    if repeated and parse_digits(repeated[1], comma) != _spelt_out(match[0], language):
        repeated = None
    after = _AFTER.match(text, (repeated or match).end(), end)
    assert before and after  # every part of both is optional
    digits = match["digits"] or ""
    money = before if before["currency"] else after
    currency = CURRENCIES.get(_spelling(money["currency"]), "")
    unit = UNITS.get(_spelling(after["unit"]), "")
    scale = int(SCALES.get(_spelling(after["scale"]), 0))
    scale += SCALE_LETTERS.get(_spelling(money["prefix"]), 0)
    stop = after.end()
    if letter := after["letter"]:
        if currency or letter == "k" or (letter in "MB" and "." in digits):
            scale = SCALE_LETTERS[letter.lower()]
        elif not (unit := UNITS.get(letter, "")):
            stop = match.end()
    if before["currency"] and (unit or after["currency"]) and not (scale or letter):
        unit, stop = "", match.end()
    if digits:
        stop += bool(_MULTIPLE.match(text, stop))
        in_code = text[before.start() - 1 : before.start()].isalpha() and not before[0]
        in_code = in_code or bool(_TIME.search(text, max(0, match.start() - 3), match.end() + 3))
        if in_code or text[stop : stop + 1].isalpha():
            return None
        number = parse_digits(digits, comma)
    elif _is_numeral(text, match, bool(unit or scale or currency)):
        number = _spelt_out(match[0], language)
    else:
        return None
    if number is None:
        return None
    if before["minus"] or before["inner"]:
        number = -number
    qualifier = QUALIFIERS.get(_spelling(before["qualifier"]), "")
    start = before.start()
    figure = Figure(start, stop, text[start:stop], number, digits, scale, currency, unit, qualifier)
    if figure.bare and len(digits) == 4 and digits.isdigit() and 1000 < int(digits) < 2100:
        return Figure(match.start(), stop, digits, abs(number), digits, date=Date(int(digits)))
    return figure


def _is_numeral(text: str, match: re.Match[str], has_unit: bool) -> bool:
    word = match[0].lower()
    if word == "one" and not has_unit:
        return not _PRONOUN_ONE.search(text[max(0, match.start() - 6) : match.end() + 8].lower())
    return has_unit or word not in NEEDS_UNIT


def _spelt_out(words: str, language: str) -> Decimal:
    cardinals = CARDINALS.get(language, CARDINALS["en"])
    total = 0
    for word in re.split(r"[\s-]+", words.casefold()):
        if word in SCALES:
            total *= 1000
        elif word == "mươi" or cardinals.get(word) == 100:
            last = total % (10 if word == "mươi" else 100)
            total += (last or 1) * cardinals[word] - last
        else:
            total += cardinals.get(word, 0)
    return Decimal(total)


def _with_shared_units(text: str, found: list[Figure]) -> list[Figure]:
    """In "5 to 9 million" the 5 is millions too, and in "$5-9" the 9 is dollars."""
    for n in range(len(found) - 1):
        low, high = found[n : n + 2]
        bracketed = text[low.end : high.start] == " (" and text.startswith(")", high.end)
        if bracketed and low.scale and high.bare and not high.date:  # last year's figure
            found[n + 1] = replace(high, scale=low.scale, currency=low.currency)
        if low.date or high.date or not _RANGE.fullmatch(text, low.end, high.start):
            continue
        if not (low.scale or low.unit) and abs(low.number) < abs(high.number) * 10:
            currency = low.currency or high.currency
            found[n] = replace(low, scale=high.scale, unit=high.unit, currency=currency)
        if low.currency and not (high.currency or high.unit):
            found[n + 1] = replace(high, currency=low.currency)
        dashed = text[low.end : high.start].strip() in "-–"
        if dashed or _OPENS_RANGE.search(text, max(0, low.start - 20), low.start):
            found[n : n + 2] = [replace(end, ranged=True) for end in found[n : n + 2]]
    return found
