"""Citations, earlier answers, the panes and copying."""

import sys
from unittest.mock import Mock

import pytest
from hypothesis import given
from hypothesis import strategies as st
from textual import events

from tests.ui.driver import NARROW, WIDE, chatting
from tui_assistant.ui.dialogs.page_text import rewrapped

NOTICE = "What is the notice period?"
FEE = "What is the monthly fee?"


async def test_a_citation_opens_at_its_quote_and_pages_turn(docs):
    async with chatting(docs, size=NARROW) as user:
        await user.ask(NOTICE)
        await user.press("ctrl+o")
        await user.sees("[1] agreement.pdf, p. 3 of 3", "▌ The notice period is 90 days.")
        await user.press("left")
        await user.sees("p. 2 of 3", "4,200 euros")
        await user.press("slash", *"HARBOUR  cranes", "enter")
        await user.sees("p. 1 of 3", "match 1 of 1", "▌ The supplier maintains")
        await user.press("slash", *"#3", "enter")
        await user.sees("p. 3 of 3")
        await user.press("escape")
        assert user.app.focused is user.workbench.prompt


async def test_words_typed_right_after_the_slash_are_found_and_matches_wrap(docs):
    async with chatting(docs) as user:
        await user.ask(FEE)
        await user.press("ctrl+o")
        await user.sees("p. 2 of 3")
        for key, character in [("slash", "/"), *zip("days", "days", strict=True)]:
            user.app.post_message(events.Key(key, character))
        await user.settled()
        await user.press("enter")
        await user.sees("p. 2 of 3", "match 1 of 2")
        await user.press("p")
        await user.sees("match 2 of 2", "▌ The notice period is 90 days.")
        await user.press("slash", "slash")
        await user.until(lambda: "/" in user.app.focused.value)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows opens files without a command")
async def test_the_file_opens_in_the_systems_viewer_unless_it_is_gone(docs, monkeypatch):
    async with chatting(docs) as user:
        await user.ask(NOTICE)
        await user.press("ctrl+o")
        await user.sees("p. 3 of 3")
        with monkeypatch.context() as patch:
            patch.setattr("subprocess.Popen", started := Mock())
            await user.press("o")
            (docs / "agreement.pdf").unlink()
            await user.press("o")
            await user.sees("Cannot open agreement.pdf")
    assert [call.args[0][1] for call in started.call_args_list] == [docs / "agreement.pdf"]


@given(st.text(alphabet="ab 1.\n\t", max_size=300), st.integers(1, 40))
def test_rewrapping_a_page_moves_no_offset(text, width):
    assert rewrapped(text, width).replace("\n", " ") == text.replace("\n", " ")


def test_only_sentences_too_wide_for_the_viewer_are_rewrapped():
    page = "The supplier keeps every crane in the harbour in\ngood order.\nFees are due monthly."
    assert rewrapped(page, 80) == page
    assert rewrapped(page, 30) == page.replace("in\ngood", "in good")


async def test_a_quote_far_down_a_page_is_scrolled_to(tmp_path):
    filler = "".join(f"Line {n} says nothing much.\n" for n in range(200))
    (tmp_path / "long.txt").write_text(f"{filler}The notice period is 90 days.\n{filler}")
    async with chatting(tmp_path / "long.txt", size=NARROW) as user:
        await user.ask(NOTICE)
        await user.press("shift+tab", "1")
        await user.sees("▌ The notice period is 90 days.", "Line 199")


async def test_a_tall_answer_shows_its_start_and_then_its_rating(tmp_path):
    for n in range(30):
        (tmp_path / f"file-{n:02}.txt").write_text(f"Contents of number {n}.")
    async with chatting(tmp_path / "file-*.txt", size=NARROW) as user:
        await user.ask("Which documents are loaded?")
        await user.sees("Which documents are loaded?", "file-00.txt")
        await user.press("plus")
        await user.sees("[+] helpful")
        await user.press("pageup")
        await user.no_longer_sees("[+] helpful")
        await user.ask("thanks")
        await user.sees("small talk")


async def test_clicking_a_citation_opens_it(docs, model_server):
    model_server.script("The notice period is 90 days [1].")
    async with chatting(docs) as user:
        await user.ask(NOTICE)
        await user.sees("found on")
        y, row = next((y, r) for y, r in enumerate(user.screen.split("\n")) if "days [1]" in r)
        await user.pilot.click(offset=(row.index("[1]") + 1, y))
        await user.sees("[1] agreement.pdf, p. 3 of 3")


async def test_the_panes_follow_the_focused_answer(docs):
    async with chatting(docs) as user:
        await user.ask(NOTICE)
        await user.ask(FEE)
        await user.sees("[1] agreement.pdf p. 2")
        await user.press("shift+tab", "up")
        await user.sees("[1] agreement.pdf p. 3", f"searched: {NOTICE}")
        await user.press("right", "tab", "tab", "home", "down", "enter")
        await user.sees("Inputs", "Outputs", user.exchanges[0].trace_id)
        await user.press("escape", "escape")
        await user.sees("[1] agreement.pdf p. 2")


async def test_each_pane_toggles_and_resizing_keeps_the_draft(docs):
    async with chatting(docs) as user:
        for key, title in [("f2", "─ Sources"), ("f3", "─ Trace"), ("f4", "─ Intent")]:
            assert title in user.screen
            await user.press(key)
            await user.no_longer_sees(title)
        await user.press("f3", *"draft")
        await user.pilot.resize_terminal(*NARROW)
        await user.no_longer_sees("─ Trace")
        await user.press("f2")
        await user.sees("─ Sources")
        assert "Your documents" not in user.screen
        await user.press("escape")
        await user.pilot.resize_terminal(*WIDE)
        await user.sees("Your documents", "─ Trace", "draft")


async def test_an_answer_is_copied_with_its_references(docs, system_clipboard):
    async with chatting(docs) as user:
        await user.ask(NOTICE)
        await user.press("ctrl+c")
        await user.sees("to quit")
        await user.press("shift+tab", "ctrl+c")
        await user.sees("Copied")
        assert system_clipboard == [user.app.clipboard]
        assert "[1] agreement.pdf p. 3" in user.app.clipboard


async def test_the_session_is_saved_as_markdown_and_replaces_no_file_unasked(docs, desk):
    (desk / "notes.md").write_text("mine")
    async with chatting(docs) as user:
        await user.ask(NOTICE)
        for answer, expected in [(["enter"], "mine"), (["right", "enter"], f"## {NOTICE}")]:
            await user.command("as Markdown")
            await user.sees("with references")
            await user.press(*"notes.md", "enter")
            await user.sees("Replace the file?")
            await user.press(*answer)
            await user.no_longer_sees("Replace the file?")
            await user.until(lambda e=expected: (desk / "notes.md").read_text().startswith(e))


async def test_enter_on_an_answer_lists_its_sources_and_actions(docs):
    async with chatting(docs) as user:
        await user.ask(NOTICE)
        await user.press("shift+tab", "enter")
        await user.sees("This answer", "Ask again with another model")
        await user.press(*"question again", "enter")
        await user.until(lambda: len(user.exchanges) == 2)
        assert (await user.answered()).question == NOTICE
