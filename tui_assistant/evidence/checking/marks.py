"""The marks that checking leaves in an answer, and the citation markers that a model writes."""

import re
import unicodedata

from tui_assistant.text.words import fold

_WORDS = {
    "not_found": {
        "en": "not found in the sources",
        "no": "ikke funnet i kildene",
        "sv": "hittades inte i källorna",
        "vi": "không tìm thấy trong nguồn",
    },
    "numbers_only": {
        "en": "only numbers and names checked",
        "no": "bare tall og navn er kontrollert",
        "sv": "endast tal och namn kontrollerade",
        "vi": "chỉ kiểm tra số và tên",
    },
    "calculated": {"en": "calculated", "no": "beregnet", "sv": "beräknat", "vi": "đã tính"},
}
_OURS = "|".join(words for status in _WORDS.values() for words in status.values())
MARK = re.compile(rf" ?\[(?:\d+|(?:{_OURS})(?::[^\]]*)?)\]")
_IMITATION = re.compile(
    rf"\W*(?:{fold(_OURS)}|(?:not )?(?:found|verified|checked|confirmed)(?:\W*$| (?:on|in|by) ))"
)
_OPEN, _CLOSE = r"(?:\\?\[|[［【]|&#0*91;|&#x0*5b;|&l(?:sqb|brack);)", r"(?:\\?\]|[］】]|&#0*93;)"
_ASIDE = re.compile(
    rf" ?(?:{_OPEN}((?:(?!{_CLOSE})[^\[\n])*){_CLOSE}|\(([^()\n]*)\))| ?[✓✔✅☑]", re.I
)
_SOURCE = r"(?:sources?|passages?|excerpts?|kilde|källa|nguồn)"
_NUMBERS = r"\d{1,3}(?:\s*(?:[,;&–-]|and|, and)\s*\d{1,3})*"
MARKER = re.compile(
    rf"[ \t]*(?:{_OPEN}\s*\^?(?:{_SOURCE}:?\s*)?({_NUMBERS})\s*{_CLOSE}"
    rf"|\({_SOURCE}:?\s*({_NUMBERS})\))",
    re.IGNORECASE,
)
NAMED_SOURCE = re.compile(rf"\b(passages?|excerpts?|sources?)\s+({_NUMBERS})\b", re.IGNORECASE)


def mark(status: str, language: str, detail: str = "") -> str:
    words = _WORDS[status].get(language, _WORDS[status]["en"])
    # An asterisk would start emphasis in Markdown.
    shown = detail.replace("**", "^").replace("*", "×")
    return f"[{words}: {shown}]" if detail else f"[{words}]"


def without_imitations(text: str) -> str:
    """Only the checker may say that something was checked."""
    text = "".join(c for c in text if c.isascii() or unicodedata.category(c) != "Cf")
    while (cleaned := _ASIDE.sub(lambda aside: "" if _imitates(aside) else aside[0], text)) != text:
        text = cleaned
    return text


def marker_numbers(listed: str) -> list[int]:
    numbers: list[int] = []
    for low, high in re.findall(r"(\d+)(?:\s*[–-]\s*(\d+))?", listed):
        numbers += range(int(low), int(high or low) + 1)
    return numbers


def _imitates(aside: re.Match[str]) -> bool:
    if aside[1] is None and aside[2] is None:
        return True
    inside = " ".join(fold(aside[1] or aside[2] or "").replace("*", "").replace("_", "").split())
    if aside[1] is None and inside.startswith(tuple(map(fold, _WORDS["calculated"].values()))):
        return " " not in inside  # "(calculated as ...)" is the model's own explanation
    return bool(_IMITATION.match(inside))
