"""Loads a checklist. Every mistake in it is named here, before any model call."""

from pathlib import Path

from tui_assistant.grid.forms import read_form, shipped_names
from tui_assistant.review.items import Checklist, Item
from tui_assistant.review.toml_form import read_toml
from tui_assistant.text.lists import list_items


def shipped_checklists() -> list[str]:
    return shipped_names("checklists")


def load_checklist(name: str | Path) -> Checklist:
    """`name` is a file, or one of `shipped_checklists()`."""
    return read_form(name, "checklists", _plain, read_toml)


def _plain(text: str, title: str) -> Checklist:
    return Checklist(
        title, tuple(Item(str(n), *line) for n, line in enumerate(list_items(text), 1))
    )
