"""Countries by their names, so that a list in one language serves documents in another."""

from functools import cache

from tui_assistant.text.stop_words import STOP_WORDS
from tui_assistant.text.words import words

_NOT_COUNTRIES = {"EU", "EZ", "QO", "UN", "XA", "XB", "ZZ"}
# Everyday names that the Unicode locale data lacks.
_ALSO_CALLED = {
    "US": ["United States of America", "U.S.", "U.S.A.", "Förenta staterna", "Mỹ"],
    "GB": ["UK", "U.K.", "Great Britain", "Britain", "England", "Scotland", "Skottland", "Wales"],
    "CZ": ["Czech Republic"],
    "NL": ["Holland"],
    "IE": ["Republic of Ireland"],
    "HK": ["Hong Kong", "Hongkong"],
    "TR": ["Turkey"],
}


def country_code(name: str) -> str | None:
    if name.isupper() and name in _codes().values():
        return name
    return _codes().get(_plain(name))


def may_be_a_word(name: str) -> bool:
    """In running text, IT is seldom Italy, and "my" is not Mỹ."""
    return len(name) < 3 and name.isascii() and name not in ("US", "UK")


def _plain(name: str) -> str:
    return " ".join(word for word in words(name) if word not in ("the", "and"))


@cache
def _codes() -> dict[str, str]:
    from babel import Locale

    codes = {_plain(name): code for code, names in _ALSO_CALLED.items() for name in names}
    for language in STOP_WORDS:
        for code, name in Locale(language).territories.items():
            if code.isalpha() and code not in _NOT_COUNTRIES:
                codes.setdefault(_plain(name), code)
    return codes
