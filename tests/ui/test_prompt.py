import pytest
from textual import events

from tests.ui.driver import NARROW, WIDE, chatting
from tui_assistant.ui.app import DocassistApp


async def test_a_paste_never_sends_and_ctrl_j_adds_a_line(docs):
    async with chatting(docs) as user:
        await user.paste("one\r\ntwo\n")
        await user.press("x", "ctrl+j", "y")
        assert (user.draft, user.exchanges) == ("one\ntwo\nx\ny", [])


async def test_keys_that_arrive_at_once_are_all_sent(docs):
    async with chatting(docs) as user:
        for key in [*"helk", "backspace", *"lo", "enter", *"next"]:
            user.app.post_message(events.Key(key, key if len(key) == 1 else None))
        await user.until(lambda: user.exchanges and user.draft == "next")
        assert user.exchanges[0].question == "hello"


async def test_keys_typed_during_the_start_are_kept(docs, monkeypatch):
    def type_ahead(app):
        app.post_message(events.Key("w", "w"))

    monkeypatch.setattr(DocassistApp, "on_load", type_ahead, raising=False)
    async with chatting(docs) as user:
        assert user.draft == "w"


@pytest.mark.parametrize(
    ("size", "keys", "shown"),
    [
        (NARROW, ["f2"], "─ Sources"),
        (WIDE, ["f2"], "─ Trace"),
        (WIDE, ["f5"], "─ Documents (2)"),
        (WIDE, ["f9"], "Checklist"),
        (WIDE, ["tab", "escape", "h", "i", "enter"], "small talk"),
        (WIDE, ["h", "i", "enter", "escape"], "Stopped"),
        (NARROW, [*"@pu"], "\n pump manual.pdf"),
    ],
)
async def test_keys_work_before_the_panes_are_mounted(docs, monkeypatch, size, keys, shown):
    def type_ahead(app):
        for key in keys:
            app.post_message(events.Key(key, key if len(key) == 1 else None))

    monkeypatch.setattr(DocassistApp, "on_load", type_ahead, raising=False)
    monkeypatch.setattr("tui_assistant.ui.chat.screen._HEAD_START_SECONDS", 0.3)
    async with chatting(docs, size=size) as user:
        await user.sees(shown)


async def test_up_recalls_questions_and_down_brings_the_draft_back(docs):
    async with chatting(docs) as user:
        await user.ask("hello")
        await user.ask("thanks")
        await user.press(*"dra", "up", "up", "up")
        assert user.draft == "hello"
        await user.press("down", "down")
        assert user.draft == "dra"


async def test_a_file_name_is_completed_and_limits_the_question(docs):
    async with chatting(docs) as user:
        await user.press(*"@AGR", "tab")
        assert user.draft == "@agreement.pdf "
        await user.press("ctrl+u", *"a@b @", "down", "enter")
        assert user.draft == 'a@b @"pump manual.pdf" '
        await user.press("ctrl+u", *'@"pump m', "tab")
        answer = await user.ask("How long does it last?")
        assert {source.name for source in answer.retrieved} == {"pump manual.pdf"}


async def test_a_letter_typed_on_an_answer_starts_the_next_question(docs):
    async with chatting(docs) as user:
        await user.ask("hello")
        await user.press("shift+tab", *"why")
        assert (user.draft, user.app.focused) == ("why", user.workbench.prompt)
