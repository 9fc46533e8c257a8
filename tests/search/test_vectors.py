import json
import socket
import subprocess
import sys

import pytest

from tests.library.helpers import found, is_on_disk
from tui_assistant.errors import DocassistError, ModelError
from tui_assistant.events import IndexProgress, Notice
from tui_assistant.library.search.chroma import Chroma

FILES = {
    "garden.txt": ["The apples are picked in autumn.", "The hedge is cut twice a year."],
    "house.txt": ["The roof is leaking above the kitchen.", "The invoice is due in thirty days."],
}
NORWEGIAN_QUESTION = "Hva er galt med taket?"


class Dictionary:
    """A multilingual embedder that knows four ideas."""

    ideas = (("apple", "eple"), ("hedge", "hekk"), ("roof", "tak"), ("invoice", "faktura"))

    def __init__(self, name="ollama:small", spare=1):
        self.name, self.spare, self.texts, self.is_down = name, spare, [], False

    def embed(self, texts):
        if self.is_down:
            raise ModelError("The server is not answering.", "Start it.")
        self.texts += texts
        return [
            [float(any(word in text for word in idea)) for idea in self.ideas] + [0.1] * self.spare
            for text in texts
        ]


def notices(events):
    return [event.message for event in events if isinstance(event, Notice)]


def nearest_in_chroma(home, library):
    hashes = {document.hash for document in library.documents()}
    return Chroma(home.data / "chroma", "ollama:small").nearest([0, 0, 1.0, 0, 0], hashes, 10)


def test_a_served_embedder_searches_across_languages(load, home):
    library = load(FILES, remote=Dictionary())
    assert found(library, NORWEGIAN_QUESTION) == [("house.txt", 1)]
    assert len(nearest_in_chroma(home, library)) == 4


def test_pages_are_embedded_once(load):
    load(FILES, remote=Dictionary())
    library = load(FILES, remote=(second := Dictionary()))
    assert second.texts == []
    assert found(library, NORWEGIAN_QUESTION) == [("house.txt", 1)]


def test_another_embedder_makes_its_own_vectors_with_progress(load, events):
    load(FILES, remote=Dictionary())
    events.clear()
    library = load(FILES, remote=(wider := Dictionary("ollama:large", spare=5)))
    assert len(wider.texts) == 4
    assert any(isinstance(event, IndexProgress) and event.stage == "vectors" for event in events)
    assert found(library, NORWEGIAN_QUESTION) == [("house.txt", 1)]


def test_keywords_carry_on_when_the_server_is_down(load, events):
    library = load(FILES, remote=(server := Dictionary()))
    server.is_down = True
    assert found(library, "roof") == found(library, "leak") == [("house.txt", 1)]
    assert notices(events) == ["Search uses keywords alone. The server is not answering. Start it."]


@pytest.mark.parametrize("ruined", ["chroma.sqlite3", "data_level0.bin"])
def test_a_ruined_index_is_passed_over_and_then_rebuilt(load, home, ruined):
    library = load(FILES, remote=Dictionary())
    next((home.data / "chroma").rglob(ruined)).write_bytes(b"ruined")
    assert nearest_in_chroma(home, library) is None
    assert found(library, NORWEGIAN_QUESTION) == [("house.txt", 1)]
    assert len(nearest_in_chroma(home, load(FILES, remote=Dictionary()))) == 4


ADD = """
import os, sys, chromadb
from pathlib import Path
from tui_assistant.library.search.chroma import Chroma
if sys.argv[2] == "killed":
    add = chromadb.Collection.add
    chromadb.Collection.add = lambda *args, **named: (add(*args, **named), os._exit(9))
for n in range(3):
    vectors = {f"{sys.argv[2]}{n}": ([1], [[0.0, n, 1.0, 0.0, 0.0]])}
    Chroma(Path(sys.argv[1]), "ollama:small").add(vectors)
"""


def adding(home, name):
    return subprocess.Popen([sys.executable, "-c", ADD, home.data / "chroma", name])


def test_an_index_whose_writer_was_killed_is_not_trusted(load, home):
    library = load(FILES, remote=Dictionary())
    assert adding(home, "killed").wait() == 9
    assert nearest_in_chroma(home, library) is None


def test_processes_that_write_at_once_lose_nothing(home):
    assert [process.wait() for process in [adding(home, name) for name in "abc"]] == [0, 0, 0]
    hashes = {f"{name}{n}" for name in "abc" for n in range(3)}
    nearest = Chroma(home.data / "chroma", "ollama:small").nearest([0, 0, 1.0, 0, 0], hashes, 20)
    assert {hash for hash, _ in nearest} == hashes


def test_erasing_leaves_nothing_of_a_document(load, home, store):
    library = load(FILES, remote=Dictionary())
    garden, _ = library.documents()
    library.erase([garden.hash])
    store.scrub()
    assert not is_on_disk(home, "hedge")
    assert store.query("SELECT count(*) FROM vectors") == [(1,)]
    assert not list(home.data.glob("chroma/*"))
    assert found(library, NORWEGIAN_QUESTION) == [("house.txt", 1)]


def test_a_folder_without_a_model_leaves_keywords_and_says_why(load, events, tmp_path):
    library = load(FILES, embedder=str(tmp_path))
    assert found(library, "roof") == [("house.txt", 1)]
    assert "is not a folder with model.onnx" in notices(events)[0]
    with pytest.raises(DocassistError, match="Set embedder"):
        library.diagnose()


def search_in_a_new_process(home, tmp_path, monkeypatch, query):
    """With the default embedder, and a hub that refuses connections."""
    home.settings_file.write_text("", encoding="utf-8")
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{closed.getsockname()[1]}")
        command = [sys.executable, "-m", "tui_assistant", "search", "--json", query]
        done = subprocess.run([*command, tmp_path / "docs"], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)["hits"], done.stderr


def test_a_failed_download_leaves_keywords_and_says_so(load, home, tmp_path, monkeypatch):
    load(FILES)
    monkeypatch.setenv("HF_HUB_CACHE", str(tmp_path / "models"))
    [hit], told = search_in_a_new_process(home, tmp_path, monkeypatch, "roof")
    assert "leaking" in hit["text"]
    assert "Downloading" in told and "keywords alone" in told


def test_the_default_embedder_finds_other_words_and_then_needs_no_network(
    load, events, home, tmp_path, monkeypatch
):
    library = load(FILES, embedder="default")
    if library.encode(["fruit"]) is None:
        pytest.skip(f"the model is not to be had: {notices(events)}")
    assert found(library, "fruit harvest")[0] == ("garden.txt", 1)
    hits, told = search_in_a_new_process(home, tmp_path, monkeypatch, "When must the bill be paid?")
    assert "invoice" in hits[0]["text"]
    assert "Downloading" not in told


def test_the_meaning_of_one_sentence_parts_pages_that_words_cannot(load, events):
    top = "Site rules for all who work here, as agreed with the union and the owner. " * 12
    pages = [f"{top}\n\nThe crane {end}." for end in ("is painted yellow", "was bought for cash")]
    library = load({"site.txt": pages}, embedder="default")
    if library.encode(["fruit"]) is None:
        pytest.skip(f"the model is not to be had: {notices(events)}")
    assert found(library, "What colour has the crane?")[0] == ("site.txt", 1)
    assert found(library, "How did we pay for the crane?")[0] == ("site.txt", 2)


def test_the_default_embedder_leaves_other_languages_to_keywords(load, store, events):
    library = load({"hus.txt": ["Taket er tett, og det har ikke skader."]}, embedder="default")
    assert found(library, NORWEGIAN_QUESTION) == [("hus.txt", 1)]
    assert (store.query("SELECT * FROM vectors"), notices(events)) == ([], [])
