"""The SQLite file that is the truth, shared safely between threads and processes."""

import sqlite3
import threading
import weakref
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from filelock import FileLock

from tui_assistant.errors import StoreError
from tui_assistant.store.schema import VERSION, migrate, version_of

Parameters = Sequence[Any] | Mapping[str, Any]

_LOCK_WAIT_SECONDS = 60
_WRITABLE = "Make the folder writable, or set DOCASSIST_HOME to one that is."
_DAMAGED = "Restore it from a backup, or move it away to start afresh."
_REMEDIES = {
    sqlite3.SQLITE_FULL: "Free some disk space and try again; what was saved is intact.",
    sqlite3.SQLITE_IOERR: "Check that the disk has free space; what was saved is intact.",
    sqlite3.SQLITE_READONLY: _WRITABLE,
    sqlite3.SQLITE_CANTOPEN: _WRITABLE,
    sqlite3.SQLITE_BUSY: "Another program is holding it. Close that program and try again.",
    sqlite3.SQLITE_CORRUPT: _DAMAGED,
    sqlite3.SQLITE_NOTADB: _DAMAGED,
}


class _OwnConnection:
    """Closes as its thread ends. By itself, a connection waits for the garbage collector."""

    def __init__(self, path: Path) -> None:
        self.db = sqlite3.connect(
            path, timeout=_LOCK_WAIT_SECONDS, isolation_level=None, check_same_thread=False
        )
        weakref.finalize(self, self.db.close).atexit = False
        self.db.executescript("PRAGMA foreign_keys=ON; PRAGMA temp_store=MEMORY;")


class Store:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._threads = threading.local()
        try:
            # Switching a new file to WAL does not wait for other processes by itself.
            with FileLock(f"{path}.lock", mode=0o600), self._explained():
                if not path.exists():
                    path.touch(mode=0o600)
                self._prepare()
        except OSError as error:
            raise StoreError(f"Cannot open {path}: {error.strerror}.", _WRITABLE) from error

    def query(self, sql: str, parameters: Parameters = ()) -> list[Any]:
        with self._explained():
            return self._connection.execute(sql, parameters).fetchall()

    @contextmanager
    def transaction(self) -> Iterator[sqlite3.Connection]:
        """All or nothing, and on disk when it returns. Keep it short: other writers wait."""
        with self._explained():
            db = self._connection
            if db.in_transaction:
                yield db
                return
            db.execute("BEGIN IMMEDIATE")
            with db:
                yield db

    def scrub(self) -> None:
        """Leave no trace of deleted rows in the file or its log."""
        self.query("VACUUM")
        [(busy, _, _)] = self.query("PRAGMA wal_checkpoint(TRUNCATE)")
        if busy:
            raise StoreError(f"{self.path} is in use.", _REMEDIES[sqlite3.SQLITE_BUSY])

    def close(self) -> None:
        """Close this thread's connection; those of other threads end with them."""
        vars(self._threads).clear()

    def _prepare(self) -> None:
        found = version_of(self._connection)
        if found > VERSION:
            raise StoreError(
                f"{self.path} was written by a newer docassist (format {found}).",
                "Upgrade docassist, or set DOCASSIST_HOME to another folder.",
            )
        if found < VERSION:
            self._connection.execute("PRAGMA journal_mode=WAL")
            migrate(self._connection)

    @property
    def _connection(self) -> sqlite3.Connection:
        own: _OwnConnection | None = getattr(self._threads, "own", None)
        if own is None:
            own = self._threads.own = _OwnConnection(self.path)
        return own.db

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.Error as error:
            remedy = _REMEDIES.get(getattr(error, "sqlite_errorcode", 0) & 0xFF)
            if remedy is None:
                raise
            raise StoreError(f"Cannot use {self.path}: {error}.", remedy) from error
