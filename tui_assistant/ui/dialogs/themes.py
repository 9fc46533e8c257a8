"""Choose a theme, seeing each as it is highlighted."""

from typing import Any

from textual.app import App
from textual.theme import BUILTIN_THEMES

from tui_assistant.ui.core import Core
from tui_assistant.ui.dialogs.picker import Choice, Picker
from tui_assistant.ui.display import line
from tui_assistant.ui.remember import remember


class ThemePicker(Picker[str]):
    def on_option_list_option_highlighted(self) -> None:
        self.app.theme = self.highlighted or self.app.theme


async def choose_theme(app: App[Any], core: Core) -> None:
    before = app.theme
    names = sorted(app.available_themes, key=lambda n: (n != before, n in BUILTIN_THEMES, n))
    chosen = await app.push_screen_wait(ThemePicker("Theme", [Choice(line(n), n) for n in names]))
    app.theme = chosen or before
    if chosen:
        await core.write(lambda w: remember(w.home, "theme", chosen, section="ui"))
