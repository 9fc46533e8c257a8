"""A page as the viewer draws it: rewrapped, cut around the marked words, and searched."""

import re
from collections.abc import Sequence

from textual.content import Content

from tui_assistant.answers import Source
from tui_assistant.documents import Page
from tui_assistant.text.segments import segments
from tui_assistant.ui.display import plain

# The margin marks whole lines, but a line of a text file can be a whole page.
_LONGEST_LEAD = 200


def rewrapped(text: str, width: int) -> str:
    """Lines too long for the viewer run on within a sentence. Rows and offsets stay as they are."""
    prose = [range(part.start, part.end) for part in segments(text) if not part.is_row]

    def joined(line: re.Match[str]) -> str:
        runs_on = any(line.end() - 1 in sentence for sentence in prose)
        return f"{line[0][:-1]} " if runs_on else line[0]

    return re.sub(rf"^.{{{width},}}\n", joined, text, flags=re.MULTILINE)


def around(text: str, mark: Source) -> tuple[Content, Content, Content]:
    """The lines before the mark, the lines that hold it, and those after."""
    first = text.rfind("\n", 0, mark.start) + 1
    last = len(text) if (found := text.find("\n", mark.end)) < 0 else found
    first = first if mark.start - first <= _LONGEST_LEAD else mark.start
    last = last if last - mark.end <= _LONGEST_LEAD else mark.end
    quote = plain(text[mark.start : mark.end], "bold $text-accent on $accent-muted")
    return (
        plain(text[:first].removesuffix("\n")),
        plain(text[first : mark.start]) + quote + plain(text[mark.end : last]),
        plain(text[last:].removeprefix("\n").removeprefix(" ")),
    )


def matches(pages: Sequence[Page], words: str) -> list[tuple[int, re.Match[str]]]:
    """Each with its page's number."""
    pattern = re.compile(r"\s+".join(map(re.escape, words.split())), re.IGNORECASE)
    return [(page.number, match) for page in pages for match in pattern.finditer(page.text)]
