"""A bare + or - rates, and text that starts with one is still text."""

import pytest

from tests.ui.driver import add_settings, chatting, stored_turns
from tui_assistant.answers import Rating
from tui_assistant.errors import StoreError
from tui_assistant.workspace import Workspace

NOTICE = "What is the notice period?"


@pytest.fixture
def saved(monkeypatch):
    """Every rating that is written, in order."""
    ratings, rate = [], Workspace.rate

    def recording(self, trace_id, rating):
        rate(self, trace_id, rating)
        ratings.append(rating and rating.thumb)

    monkeypatch.setattr(Workspace, "rate", recording)
    return ratings


@pytest.fixture
def long_hold(home):
    add_settings(home, "[ui]\nrating_hold_seconds = 600\n")


async def test_text_that_starts_with_a_sign_rates_nothing(docs, saved, long_hold):
    async with chatting(docs) as user:
        await user.press("plus")
        assert user.draft == "+"  # nothing to rate yet
        await user.press("backspace")
        await user.ask(NOTICE)
        for text in ["C++", "-5%", "+/-3", "--help", "- item", "+€4", "-.5", " -v"]:
            await user.press(*text)
            assert user.draft == text
            await user.press("ctrl+u")
        await user.paste("-v")
        assert user.draft == "-v"
        assert "helpful" not in user.screen
    assert saved == []


@pytest.mark.parametrize("key", ["backspace", "escape"])
async def test_a_held_sign_can_be_cancelled(docs, saved, long_hold, key):
    async with chatting(docs) as user:
        await user.ask(NOTICE)
        await user.press("minus")
        await user.sees("[-] not helpful")
        await user.press(key)
        await user.no_longer_sees("not helpful")
    assert saved == []


@pytest.mark.parametrize(("key", "draft"), [("w", "w"), ("enter", ""), ("ctrl+q", "")])
async def test_any_other_key_saves_it_once(docs, saved, long_hold, key, draft):
    async with chatting(docs) as user:
        await user.ask(NOTICE)
        await user.press("plus", key)
        assert user.draft == draft
    assert saved == ["up"]
    assert stored_turns()[0].rating == Rating("up")


async def test_the_other_sign_replaces_and_the_same_sign_clears(docs, home, saved):
    add_settings(home, "[ui]\nrating_hold_seconds = 0.05\n")
    async with chatting(docs) as user:
        await user.ask(NOTICE)
        for presses, key in enumerate(["plus", "minus", "minus"], 1):
            await user.press(key)
            await user.until(lambda presses=presses: len(saved) == presses)
        assert "helpful" not in user.screen
    assert saved == ["up", "down", None]


async def test_with_the_shortcut_off_only_a_focused_answer_is_rated(docs, home):
    add_settings(home, "[ui]\nrating_hold_seconds = 0\n")
    async with chatting(docs) as user:
        await user.ask(NOTICE)
        await user.ask("What is the monthly fee?")
        await user.press("plus")
        assert user.draft == "+"
        await user.press("shift+tab", "up", "minus")
    assert [turn.rating for turn in stored_turns()] == [Rating("down"), None]


async def test_a_rating_that_cannot_be_saved_is_taken_back(docs, monkeypatch):
    def disk_full(*_):
        raise StoreError("The disk is full.", "Free some space.")

    monkeypatch.setattr(Workspace, "rate", disk_full)
    async with chatting(docs) as user:
        await user.ask(NOTICE)
        await user.press("shift+tab", "plus")
        await user.sees("The rating was not saved. The disk is full. Free some space.")
        assert "[+]" not in user.screen


async def test_a_correction_is_saved_and_names_the_step_that_lost_the_answer(docs):
    async with chatting(docs) as user:
        await user.ask(NOTICE)
        await user.press("minus")
        await user.sees("^t says why")
        await user.press("ctrl+t")
        await user.sees("Right passage")
        await user.press(*"-1 for this", "tab", "enter", "down", "enter", "tab", *"five years")
        await user.press("tab", "enter")
        await user.sees("The right passage")
        await user.press(*"warranty", "enter")
        await user.no_longer_sees("The right passage")
        await user.press("tab", "enter")
        await user.sees("right answer: five years", "ranking")
    async with chatting(resume="") as user:
        await user.sees("right answer: five years", "ranking")
    [turn] = stored_turns()
    assert turn.rating == Rating("down", "-1 for this")
    assert turn.correction.reason == "wrong fact or number"
    assert turn.correction.evidence.quote == "The warranty lasts five years."
