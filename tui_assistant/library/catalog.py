"""Documents, their pages and the paths they were seen at, as the store keeps them."""

import os
from collections.abc import Iterable, Sequence
from pathlib import Path

import msgspec

from tui_assistant.documents import Heading, Page
from tui_assistant.errors import DocassistError, UsageError
from tui_assistant.library.identity import Identity, holds, identify
from tui_assistant.store.database import Store

# Raise this whenever the same file would give other page text: its documents are then read again.
READER_VERSION = 1


class Summary(msgspec.Struct, frozen=True):
    pages: int = 0
    title: str = ""
    stated_title: str = ""
    language: str = ""
    scans: tuple[int, ...] = ()  # pages that still wait for OCR
    illegible: dict[int, str] = {}  # pages that OCR could not read, and why
    reader_version: int = 0


class Catalog:
    def __init__(self, store: Store) -> None:
        self._store = store

    def summary(self, hash: str) -> Summary | None:
        """None unless this version of the reader has read it."""
        for (blob,) in self._store.query("SELECT summary FROM documents WHERE hash = ?", (hash,)):
            summary = msgspec.json.decode(blob, type=Summary)
            if summary.reader_version == READER_VERSION:
                return summary
        return None

    def hashes(self) -> set[str]:
        return {hash for (hash,) in self._store.query("SELECT hash FROM documents")}

    def pages(self, hash: str) -> list[Page]:
        return self._pages("document = ? ORDER BY number", (hash,))

    def page(self, hash: str, number: int) -> Page:
        for page in self._pages("document = ? AND number = ?", (hash, number)):
            return page
        raise UsageError(f"Page {number} of that document is not in the library.")

    def outline(self, hash: str) -> list[Heading]:
        rows = self._store.query("SELECT outline FROM documents WHERE hash = ?", (hash,))
        return msgspec.json.decode(rows[0][0], type=list[Heading]) if rows else []

    def save(
        self, hash: str, summary: Summary, pages: Iterable[Page], outline: Sequence[Heading]
    ) -> None:
        with self._store.transaction() as db:
            db.execute("DELETE FROM documents WHERE hash = ?", (hash,))
            db.execute(
                "INSERT INTO documents VALUES (?, ?, ?)",
                (hash, msgspec.json.encode(summary), msgspec.json.encode(outline)),
            )
            db.executemany(
                "INSERT INTO pages VALUES (?, ?, ?, ?, ?)",
                ((hash, page.number, page.text, page.label, page.ocr) for page in pages),
            )

    def erase(self, hashes: Iterable[str]) -> None:
        with self._store.transaction() as db:
            for hash in hashes:
                db.execute("DELETE FROM documents WHERE hash = ?", (hash,))
                db.execute("DELETE FROM files WHERE document = ?", (hash,))

    def last_seen(self, path: Path) -> Identity | None:
        rows = self._store.query(
            "SELECT document, stamp FROM files WHERE path = ? AND stamp != ''", (_key(path),)
        )
        return Identity(*rows[0]) if rows else None

    def remember(self, sightings: Sequence[tuple[Path, Identity]]) -> None:
        with self._store.transaction() as db:
            for path, identity in sightings:
                key = _key(path)
                db.execute("UPDATE files SET stamp = '' WHERE path = ?", (key,))
                db.execute(
                    "INSERT OR REPLACE INTO files VALUES (?, ?, ?)",
                    (key, identity.hash, identity.stamp),
                )

    def stored_of(self, root: Path, files: Sequence[Path]) -> dict[str, list[Path]]:
        """What was ever at or under `root` or is now in its `files`, and where else it is now."""
        rows = self._store.query(f"SELECT path, document FROM files WHERE {_UNDER}", _bounds(root))
        inside = {key for key, _ in rows} | {_key(file) for file in files}
        hashes = {hash for _, hash in rows}
        for file in files:  # it may have been moved here since it was read
            try:
                hashes.add(identify(file, self.last_seen(file)).hash)
            except DocassistError:
                continue
        sql = "SELECT path, stamp FROM files WHERE document = ?"
        return {
            hash: [
                path
                for key, stamp in places
                if key not in inside
                and holds(path := Path(os.fsdecode(key)), Identity(hash, stamp))
            ]
            for hash in sorted(hashes)
            if (places := self._store.query(sql, (hash,)))
        }

    def forget_paths(self, root: Path) -> None:
        with self._store.transaction() as db:
            db.execute(f"DELETE FROM files WHERE {_UNDER}", _bounds(root))

    def _pages(self, where: str, parameters: Sequence[object]) -> list[Page]:
        rows = self._store.query(
            f"SELECT number, text, label, ocr FROM pages WHERE {where}", parameters
        )
        return [Page(number, text, label, bool(ocr)) for number, text, label, ocr in rows]


_UNDER = "path = :root OR substr(path, 1, length(:folder)) = :folder"


def _key(path: Path) -> bytes:
    """One key for a file, by whichever link it was reached."""
    return os.fsencode(os.path.normcase(os.path.realpath(path)))


def _bounds(root: Path) -> dict[str, bytes]:
    key, separator = _key(root), os.fsencode(os.sep)
    return {"root": key, "folder": key.rstrip(separator) + separator}
