"""Type to narrow a list, and Enter to choose. Subclasses say where the choices come from."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar, Generic, TypeVar

from textual import work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.widgets import Input, OptionList, Static
from textual.widgets.option_list import Option

from tui_assistant.text.words import fold
from tui_assistant.ui.dialogs.dialog import Dialog
from tui_assistant.ui.display import plain

T = TypeVar("T")

_MOST_SHOWN = 100


@dataclass(frozen=True)
class Choice(Generic[T]):
    label: Content
    value: T


class Picker(Dialog[T]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "choose", "Choose", priority=True),
        Binding("up", "move('cursor_up')", show=False),
        Binding("down", "move('cursor_down')", show=False),
        Binding("pageup", "move('page_up')", show=False),
        Binding("pagedown", "move('page_down')", show=False),
    ]

    def __init__(
        self, title: str, choices: Sequence[Choice[T]] = (), placeholder: str = "Type to filter"
    ) -> None:
        super().__init__(title)
        self.choices = choices
        self.field = Input(placeholder=placeholder, compact=True, select_on_focus=False)
        self.options = OptionList(compact=True)
        self.options.can_focus = False
        self.advice = Static()
        self.advice.display = False
        self._found: Sequence[Choice[T]] = ()
        self._found_for: str | None = None

    async def find(self, text: str) -> Sequence[Choice[T]]:
        return [choice for choice in self.choices if fold(text) in fold(choice.label.plain)]

    def chosen(self, value: T) -> None:
        self.dismiss(value)

    @property
    def highlighted(self) -> T | None:
        index = self.options.highlighted
        return self._found[index].value if index is not None and self._found else None

    def advise(self, advice: Content) -> None:
        self.advice.update(advice)
        self.advice.display = bool(advice)

    def body(self) -> ComposeResult:
        yield from (self.field, self.options, self.advice)

    def on_mount(self) -> None:
        self.search()

    def on_input_changed(self) -> None:
        self.search()

    def on_option_list_option_selected(self) -> None:
        self.search(then_choose=True)

    def action_choose(self) -> None:
        # Behind the keys that the field has yet to take, so that fast typing is not cut short.
        self.field.call_later(self.call_later, self.search, then_choose=True)

    async def action_move(self, action: str) -> None:
        await self.options.run_action(action)

    @work(exclusive=True, group="search")
    async def search(self, *, then_choose: bool = False, again: bool = False) -> None:
        if again or self.field.value != self._found_for:
            typed = self.field.value
            found = await self.find(typed.strip())
            self._found, self._found_for = found[:_MOST_SHOWN], typed
            self.options.set_options(choice.label for choice in self._found)
            if (more := len(found) - _MOST_SHOWN) > 0 or not found:
                note = f"and {more:,} more; type to narrow" if found else "Nothing matches."
                self.options.add_option(Option(plain(note), disabled=True))
            self.options.highlighted = 0 if self._found else None
        if then_choose and self.is_active and (value := self.highlighted) is not None:
            self.chosen(value)
