"""Keeps a choice made in the app in the settings file, with the user's comments and layout."""

import tomlkit

from tui_assistant.errors import UsageError
from tui_assistant.settings import Home
from tui_assistant.text.files import read_text, write_text


def remember(home: Home, key: str, value: str, *, section: str = "") -> None:
    path = home.settings_file
    try:
        settings = tomlkit.parse(read_text(path) if path.exists() else "")
    except ValueError as error:
        raise UsageError(
            f"{path}: {error}.", f"Correct it, then choose the {key} again."
        ) from error
    (settings.setdefault(section, {}) if section else settings)[key] = value
    write_text(path, tomlkit.dumps(settings))
