"""Keys, help, the palette, themes, and what a crash prints."""

import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

from tests.ui.driver import add_settings, chatting
from tui_assistant.errors import UsageError
from tui_assistant.ui import keys
from tui_assistant.ui.app import DocassistApp

MANUAL = Path(__file__).parents[2] / "docs" / "chatting.md"


def test_the_manual_lists_exactly_the_keys_of_the_app():
    def shown(action):
        names = {"plus": "+", "minus": "-", "slash": "/"}
        written = [f"`{names.get(key, key)}`" for key in action.keys.split(",") if key]
        return ", ".join(written) or "palette"

    rows = [f"| {shown(action)} | {action.help} | `{id}` |" for id, action in keys.actions()]
    listed = MANUAL.read_text(encoding="utf-8").partition("| Key | Action | Id |\n")[2]
    assert listed.splitlines()[1:] == rows


async def test_help_lists_every_action_and_the_palette_those_that_apply(docs):
    async with chatting(docs, size=(160, 110)) as user:
        await user.press("f1")
        await user.sees(*(action.help for action in keys.ACTIONS.values()))
        await user.press("f1", "ctrl+p")
        await user.sees("view: Show or hide Trace")
        assert "answer:" not in user.screen
        await user.press("escape")
        await user.ask("What is the notice period?")
        await user.command("Rate helpful")
        await user.sees("[+] helpful")


async def test_keys_can_be_remapped(home):
    add_settings(home, '[ui.keys]\n"view.toggle_trace" = "Ctrl+B"\n"view.choose_theme" = "f10"\n')
    async with chatting() as user:
        await user.sees("^b Trace")
        await user.press("f3")
        assert "─ Trace" in user.screen
        await user.press("ctrl+b")
        await user.no_longer_sees("─ Trace")
        await user.press("f10")
        await user.sees("high-contrast")


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ('"view.trace" = "f6"', "no action 'view.trace'"),
        ('"app.quit" = "ctrl-q"', "is not a key"),
        ('"app.quit" = "ctrl+e"', "editing the prompt"),
        ('"app.quit" = "f2"', "is for view.toggle_sources"),
    ],
)
def test_a_mistake_in_the_keys_is_named(home, line, said):
    add_settings(home, f"[ui.keys]\n{line}\n")
    with pytest.raises(UsageError, match=said):
        DocassistApp([])


async def test_a_theme_is_previewed_and_only_a_chosen_one_is_kept(home):
    add_settings(home, "# my comment\n")
    async with chatting() as user:
        for key, theme in [("escape", "docassist-dark"), ("enter", "docassist-light")]:
            await user.command("theme")
            await user.sees("high-contrast")
            await user.press("down")
            await user.until(lambda: user.app.theme == "docassist-light")
            await user.press(key)
            await user.no_longer_sees("high-contrast")
            assert user.app.theme == theme
    written = home.settings_file.read_text(encoding="utf-8")
    assert tomllib.loads(written)["ui"] == {"theme": "docassist-light"}
    assert "# my comment" in written


@pytest.mark.parametrize(
    "bad",
    [
        'primary = "bleu"',
        'primary = "red"\ncolour = "red"',
        'primary = "red"\nvariables.border = "nope"',
        'primary = "red"\nvariables.block-cursor-text-style = "red"',
        "primary = 3",
        "primary",
    ],
)
async def test_the_users_theme_loads_and_a_bad_one_is_named(home, bad):
    folder = home.config / "themes"
    folder.mkdir()
    (folder / "mine.toml").write_bytes(b'\xef\xbb\xbfprimary = "#336699"\r\n')
    (folder / "bad.toml").write_text(bad)
    add_settings(home, '[ui]\ntheme = "mine"\n')
    async with chatting() as user:
        await user.sees("Skipped the theme bad.toml")
        assert user.app.current_theme.primary == "#336699"


async def test_every_theme_can_be_applied():
    async with chatting() as user:
        for theme in ("docassist-light", "high-contrast", "terminal", "nord"):
            user.app.theme = theme
            await user.sees("No documents yet")


async def test_a_crash_report_holds_no_local_variables(capsys):
    async def crash(password):
        raise RuntimeError("boom")

    with pytest.raises(Exception, match="boom"):
        async with chatting() as user:
            user.app.run_worker(crash("hunter" + str(2)))
            await user.until(lambda: user.app.return_code == 1)
    report = capsys.readouterr().err
    assert "RuntimeError: boom" in report
    assert "hunter2" not in report


def test_the_first_frame_needs_none_of_the_core():
    script = (
        "import sys; from tui_assistant.ui.app import DocassistApp as A; A([]); print(*sys.modules)"
    )
    run = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    heavy = {"tui_assistant.documents", "textual.widgets._markdown", "sqlite3", "httpx", "numpy"}
    assert not heavy & set(run.stdout.split())
