"""Themes are TOML files with the field names of Textual's `Theme`."""

import re
import tomllib
from pathlib import Path

import msgspec
from textual.color import Color, ColorParseError
from textual.css.constants import VALID_STYLE_FLAGS
from textual.theme import Theme

from tui_assistant.bundle import bundled
from tui_assistant.errors import UsageError
from tui_assistant.settings import Home
from tui_assistant.text.files import read_text


def load_themes(home: Home) -> tuple[list[Theme], list[str]]:
    """The shipped themes, then the user's, and a line for each file that was skipped."""
    themes, problems = [_load(path) for path in _files(bundled("themes"))], []
    for path in _files(home.config / "themes"):
        try:
            themes.append(_checked(_load(path)))
        except (UsageError, ColorParseError, ValueError) as error:
            problems.append(f"Skipped the theme {path.name}: {error}")
    return themes, problems


def _files(folder: Path) -> list[Path]:
    return sorted(folder.glob("*.[tT][oO][mM][lL]"))


def _load(path: Path) -> Theme:
    fields = {"name": path.stem, **tomllib.loads(read_text(path))}
    if unknown := fields.keys() - Theme.__dataclass_fields__.keys():
        raise ValueError(f"unknown key {min(unknown)}")
    return msgspec.convert(fields, Theme)


def _checked(theme: Theme) -> Theme:
    """A bad colour registers without complaint, and crashes the app when it is applied."""
    theme.to_color_system().generate()
    for name, value in theme.variables.items():
        if not name.endswith("text-style"):
            Color.parse(re.sub(r" \d+%$", "", value).replace("auto", "white"))
        elif not set(value.split(" ")) <= VALID_STYLE_FLAGS:
            raise ValueError(f"{value!r} is not a text style")
    return theme
