"""The list of file names that opens above the prompt after an `@`."""

import re

from textual.widgets import OptionList

from tui_assistant.text.mentions import mention
from tui_assistant.text.printable import printable
from tui_assistant.ui.display import line

_UNFINISHED = re.compile(r'(?<!\S)@(?:"([^"]*)|([^\s"]*))$')
_MOST = 50


class Mentions(OptionList, can_focus=False):
    def __init__(self) -> None:
        super().__init__(compact=True)
        self.display = False
        self.names: list[str] = []
        self._offered: list[str] = []

    def offer(self, before_cursor: str) -> None:
        begun = _UNFINISHED.search(before_cursor)
        offered = self._matching(begun[1] or begun[2] or "") if begun else []
        if offered != self._offered:
            self._offered = offered
            self.set_options(line(name) for name in offered)
            self.highlighted = 0
            self.display = bool(offered)

    def completion(self, before_cursor: str) -> tuple[int, str]:
        """How many characters before the cursor to replace, and with what."""
        begun = _UNFINISHED.search(before_cursor)
        name = printable(self._offered[self.highlighted or 0])
        return len(begun[0]) if begun else 0, f"{mention(name)} "

    def _matching(self, typed: str) -> list[str]:
        from tui_assistant.text.words import fold

        wanted = fold(typed)
        places = [(fold(name).find(wanted), name) for name in self.names]
        # A name typed in full needs no completing, and Enter should then send.
        if typed in self.names:
            return []
        return [name for place, name in sorted(places) if place >= 0][:_MOST]
