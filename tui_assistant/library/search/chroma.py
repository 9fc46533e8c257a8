"""The vector index. Two processes at once or one crash can ruin it, so it is only ever a copy."""

import contextlib
import json
import shutil
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from tui_assistant.errors import StoreError

Similarities = dict[tuple[str, int], float]  # by document hash and page number

_SEARCH_WAIT_SECONDS = 0.1
_WRITE_WAIT_SECONDS = 120
_BATCH = 5000
_INDEX = {"hnsw": {"space": "ip", "ef_construction": 50, "ef_search": 400, "sync_threshold": 200}}


class Chroma:
    """A seal records the folder as it was last closed. One that differs from it is discarded."""

    def __init__(self, folder: Path, embedder: str) -> None:
        self._folder = folder
        self._embedder = embedder
        self._seal = folder.with_suffix(".json")

    def documents(self) -> set[str]:
        with self._locked(_WRITE_WAIT_SECONDS):
            return self._sealed()

    def add(self, vectors: Mapping[str, tuple[Sequence[int], Any]]) -> None:
        """From each document's hash to its page numbers and their vectors."""
        with self._locked(_WRITE_WAIT_SECONDS):
            held = self._sealed()
            if not held:
                self._discard()
            rows = [
                (f"{hash}:{number}", vector, {"document": hash})
                for hash in vectors.keys() - held
                for number, vector in zip(*vectors[hash], strict=True)
            ]
            with self._opened(held | vectors.keys()) as collection:
                for start in range(0, len(rows), _BATCH):
                    ids, embeddings, places = map(list, zip(*rows[start:][:_BATCH], strict=True))
                    collection.add(ids=ids, embeddings=embeddings, metadatas=places)

    def nearest(self, vector: Any, hashes: set[str], count: int) -> Similarities | None:
        """None if it is busy, damaged or behind; the store has the same vectors."""
        load()
        with contextlib.suppress(StoreError), self._locked(_SEARCH_WAIT_SECONDS):
            held = self._sealed()
            if hashes <= held:
                scope = None if hashes == held else {"document": {"$in": sorted(hashes)}}
                with self._opened(held) as collection:
                    found = collection.query(
                        [vector], n_results=count, where=scope, include=["distances"]
                    )
                places = [id.rpartition(":") for id in found["ids"][0]]
                return {
                    (hash, int(number)): 1 - distance
                    for (hash, _, number), distance in zip(
                        places, found["distances"][0], strict=True
                    )
                }
        return None

    def discard(self) -> None:
        """Deleting rows would leave their bytes in Chroma's files."""
        with self._locked(_WRITE_WAIT_SECONDS):
            self._discard()

    @cached_property
    def _settings(self) -> Any:
        return load().Settings(anonymized_telemetry=False, _env_file=None)

    def _discard(self) -> None:
        self._seal.unlink(missing_ok=True)
        if self._folder.exists():
            shutil.rmtree(self._folder)

    @contextlib.contextmanager
    def _locked(self, seconds: float) -> Iterator[None]:
        try:
            with FileLock(self._folder.with_suffix(".lock"), timeout=seconds):
                yield
        except Timeout as error:
            raise StoreError(f"{self._folder} is in use.", "Close other docassists.") from error

    @contextlib.contextmanager
    def _opened(self, documents: set[str]) -> Iterator[Any]:
        chromadb = load()
        self._seal.unlink(missing_ok=True)
        try:
            client = chromadb.PersistentClient(self._folder, self._settings)
            with contextlib.closing(client):
                yield client.get_or_create_collection(
                    "pages", configuration=_INDEX, embedding_function=None
                )
            seal = [self._embedder, self._files(), sorted(documents)]
            self._seal.write_text(json.dumps(seal), encoding="utf-8")
        except Exception as error:  # Chroma raises plain exceptions as well as its own
            raise StoreError(
                f"The vector index in {self._folder} failed: {error}.",
                "It is rebuilt at the next start.",
            ) from error

    def _sealed(self) -> set[str]:
        try:
            embedder, files, documents = json.loads(self._seal.read_bytes())
            return set(documents) if [embedder, files] == [self._embedder, self._files()] else set()
        except (OSError, ValueError):
            return set()

    def _files(self) -> list[list[int]]:
        stats = [path.stat() for path in sorted(self._folder.rglob("*")) if path.is_file()]
        return [[stat.st_size, stat.st_mtime_ns] for stat in stats]


def load() -> Any:
    import chromadb

    return chromadb
