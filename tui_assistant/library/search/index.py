"""The library's way in to search. Light to import: the engines are loaded when they are needed."""

import sqlite3
import threading
from collections.abc import Callable, Sequence
from typing import Any

import msgspec

from tui_assistant.documents import Document, Page, SearchResult
from tui_assistant.events import Emit
from tui_assistant.library.search.chroma import Chroma, Similarities
from tui_assistant.library.search.embedders import LocalEmbedder, RemoteEmbedder, choose_embedder
from tui_assistant.library.search.prepare import Prepared
from tui_assistant.library.search.vectors import Vectors
from tui_assistant.settings import Home, LibrarySettings
from tui_assistant.store.database import Store


class SearchIndex:
    def __init__(
        self,
        home: Home,
        store: Store,
        settings: LibrarySettings,
        emit: Emit,
        page: Callable[[str, int], Page],
        embedder: RemoteEmbedder | None,
    ) -> None:
        self._store = store
        self._page = page
        self._loaded: dict[str, tuple[object, Prepared]] = {}
        self._embedder = chosen = choose_embedder(settings.embedder, embedder, emit)
        self._chroma = Chroma(home.data / "chroma", chosen.key if chosen else "")
        self._vectors = chosen and Vectors(store, self._chroma, chosen, emit)

    def save(self, db: sqlite3.Connection, hash: str, prepared: Prepared) -> None:
        """Replaces what was saved of this document, as part of the caller's transaction."""
        db.execute("DELETE FROM vectors WHERE document = ?", (hash,))
        blob = msgspec.msgpack.encode(prepared)
        db.execute("INSERT OR REPLACE INTO keywords VALUES (?, ?)", (hash, blob))

    def embed(
        self,
        documents: Sequence[Document],
        pages: Callable[[str], list[Page]],
        stop: threading.Event,
    ) -> None:
        if self._vectors:
            self._vectors.make(documents, pages, stop)

    def encode(self, texts: Sequence[str]) -> Any:
        """Unit rows from the embedder in this process; None if there is none, or none yet."""
        is_local = isinstance(self._embedder, LocalEmbedder)
        return self._vectors.encode(texts) if self._vectors and is_local and texts else None

    def named(self, query: str, documents: Sequence[Document]) -> list[Document]:
        from tui_assistant.library.search.request import understand

        return understand(query, documents, self._load).choice.documents

    def search(self, query: str, documents: Sequence[Document], k: int) -> SearchResult:
        from tui_assistant.library.search.finder import find
        from tui_assistant.library.search.request import understand

        request = understand(query, documents, self._load)
        return find(request, k, self._page, self._nearest, self._likeness)

    def warm(self, documents: Sequence[Document]) -> None:
        self.search("", documents, 0)
        if self._vectors:
            self._vectors.warm(documents)

    def erase(self, hashes: Sequence[str]) -> None:
        with self._store.transaction() as db:
            for hash in hashes:
                db.execute("DELETE FROM keywords WHERE document = ?", (hash,))
                db.execute("DELETE FROM vectors WHERE document = ?", (hash,))
                self._loaded.pop(hash, None)
        self._chroma.discard()

    def close(self) -> None:
        self._loaded.clear()

    def diagnose(self) -> str:
        if not self._embedder or not self._vectors:
            return "keywords only, as the settings ask"
        if self._embedder.embed_now(["."]) is None:
            return f"{self._embedder.name} is downloaded when a document first needs it"
        return f"{self._embedder.name}; {self._vectors.describe()}"

    def _nearest(self, text: str, language: str, documents: Sequence[Document]) -> Similarities:
        return self._vectors.nearest(text, language, documents) if self._vectors else {}

    def _likeness(self, text: str, language: str, sentences: Sequence[str]) -> list[float]:
        known = self._embedder and self._embedder.knows(language)
        vectors = self.encode([text, *sentences]) if known else None
        return [] if vectors is None else (vectors[1:] @ vectors[0]).tolist()

    def _load(self, document: Document) -> Prepared | None:
        version = (document.pages, document.unread_pages)  # OCR adds to a document's text
        loaded = self._loaded.get(document.hash)
        if loaded and loaded[0] == version:
            return loaded[1]
        sql = "SELECT prepared FROM keywords WHERE document = ?"
        for (blob,) in self._store.query(sql, (document.hash,)):
            prepared = msgspec.msgpack.decode(blob, type=Prepared)
            self._loaded[document.hash] = version, prepared
            return prepared
        return None
