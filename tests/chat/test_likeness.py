import tomllib
from importlib.resources import files

import numpy as np

from tests.chat.conftest import REPORTS
from tui_assistant.chat.likeness import likeness


def use_embedder(chat, monkeypatch, vector_of):
    """Returns the texts that get embedded."""
    seen = []

    def encode(texts):
        seen.extend(texts)
        return np.array([vector_of(text) for text in texts], np.float32)

    monkeypatch.setattr(chat.workspace.library, "encode", encode)
    return seen


def test_examples_are_embedded_once_for_each_embedder(open_chat, monkeypatch):
    results, counts = [], []
    for size in (2, 2, 3):
        chat = open_chat({})
        seen = use_embedder(chat, monkeypatch, lambda text, size=size: [len(text)] * size)
        results.append(likeness(chat.workspace, "Hello"))
        counts.append(len(seen))
    assert results[0] == results[1] != results[2]
    assert counts[1] < 5 < counts[0] == counts[2]


async def test_a_word_that_no_file_has_is_a_name_or_a_topic_by_its_meaning(open_chat, monkeypatch):
    chat = open_chat(REPORTS)
    topics = ("salaries", "pay", "staff", "costs")
    use_embedder(chat, monkeypatch, lambda text: [text in topics, text not in topics])
    first = await chat.ask("What was the revenue in Alfa's report for 2024?")
    assert "Alfa" in (await chat.ask("and salaries?", history=[first])).query
    assert "covers Volvo" in (await chat.ask("and volvo?", history=[first])).text


async def test_a_lower_case_name_that_no_file_has_gets_no_others_figure(open_chat, monkeypatch):
    chat = open_chat(REPORTS)
    examples = tomllib.loads(
        files("tui_assistant.chat").joinpath("examples.toml").read_text("utf-8")
    )
    names = (*examples["company"], "volvo", "alfa")
    use_embedder(chat, monkeypatch, lambda text: [text in names, text not in names])
    assert "covers Volvo" in (await chat.ask("what is the revenue of volvo in the report?")).text
    for word in ("alfa", "shipping"):
        answer = await chat.ask(f"what is the revenue of {word} in the report?")
        assert not answer.abstained and word in answer.query
