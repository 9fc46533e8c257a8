"""The model picker."""

from tests.support.model_server import Model
from tests.ui.driver import chatting
from tui_assistant.settings import load_settings


async def test_an_answer_is_retried_with_another_model(docs, model_server):
    model_server.script("The notice period is 90 days [1].")
    async with chatting(docs, model="none") as user:
        quoted = await user.ask("What is the notice period?")
        await user.command("another model")
        await user.sees("in use", "ollama:stand-in")
        await user.press(*"stand", "enter")
        await user.until(lambda: len(user.exchanges) == 2)
        written = await user.answered()
        assert quoted.model == "none"
        assert written.model.startswith("ollama:stand-in")
        assert "ollama:stand-in" in user.screen.split("\n")[0]


async def test_a_model_is_pulled_and_a_failed_pull_says_why(model_server):
    async with chatting(model="none") as user:
        for name, outcome in [("missing:1b", "does not exist"), ("tiny:1b", "tiny:1b (local)")]:
            await user.press("ctrl+g")
            await user.sees("recommended")
            await user.press(*name, "enter")
            await user.sees(outcome)


async def test_a_remote_model_is_used_only_after_saying_what_is_sent(model_server):
    model_server.models["far"] = Model(remote_host="https://cloud.example")
    async with chatting(model="none") as user:
        for keys, leaves in [(["enter"], False), (["right", "enter"], True)]:
            await user.press("ctrl+g")
            await user.sees("remote: cloud.example")
            await user.press(*"far", "enter")
            await user.sees("cloud.example will get your questions")
            await user.press(*keys)
            await user.sees("Text leaves this machine" if leaves else "no model")
            assert ("Text leaves" in user.screen) == leaves


async def test_only_a_local_model_is_remembered(home, model_server, monkeypatch):
    model_server.models["far"] = Model(remote_host="https://cloud.example")
    monkeypatch.delenv("DOCASSIST_MODEL")
    for keys, header, kept in [
        ([*"stand", "enter"], "stand-in (local)", "ollama:stand-in"),
        ([*"far", "enter"], "Text leaves", "ollama:stand-in"),
        ([*"quotes", "enter"], "no model", "none"),
        ([*"none", "enter"], "no model", "none"),
    ]:
        async with chatting(model="ollama:other") as user:
            await user.press("ctrl+g")
            await user.sees("recommended")
            await user.press(*keys)
            if header == "Text leaves":
                await user.sees("lasts until you quit")
                await user.press("right", "enter")
            await user.no_longer_sees("recommended")
            await user.sees(header)
        assert load_settings(home).model == kept


async def test_without_ollama_it_says_how_to_get_a_model(model_server):
    model_server.stop()
    async with chatting(model="none") as user:
        await user.press("ctrl+g")
        await user.sees("Ollama is not answering", "ollama pull")
