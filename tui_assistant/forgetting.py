"""Erases a document or a session from every store that holds its text, down to the bytes."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock

from tui_assistant.errors import StoreError
from tui_assistant.library.library import Library
from tui_assistant.library.listing import absolute, list_files
from tui_assistant.sessions.sessions import Sessions
from tui_assistant.settings import Home
from tui_assistant.store.database import Store
from tui_assistant.store.verdicts import OwnVerdicts
from tui_assistant.tracking import purge
from tui_assistant.tracking.tracker import Tracker


@dataclass(frozen=True)
class Erasure:
    """How much goes, or went."""

    documents: int  # stored versions
    turns: int
    traces: int
    dataset_rows: int
    evaluation_runs: int
    sent_away: bool  # a server has copies, which only its owner can delete
    kept_for: list[str]  # files elsewhere with the same bytes, whose text therefore stays


class Forgetting:
    def __init__(self, home: Home, store: Store, library: Library, tracker: Tracker) -> None:
        self._store = store
        self._library = library
        self._tracker = tracker
        self._journal = tracker.journal
        self._sessions = Sessions(store)
        self._lock = FileLock(home.data / "erasing.lock", mode=0o600)
        # Exists while deleted rows may still lie in a file's free pages or log.
        self._unscrubbed = home.data / "erasing"

    def preview(self, path: Path) -> Erasure:
        hashes = self._library.hashes_of(path)
        traces = self._journal.quoting(hashes)
        copies = self._copies(traces, _file_names(path) if hashes else ())
        return Erasure(
            documents=len(hashes),
            turns=len(self._journal.turns_among(traces)),
            traces=len({*traces, *copies.traces}),
            dataset_rows=len(copies.records),
            evaluation_runs=len(copies.runs),
            sent_away=any(
                key != self._tracker.mlflow.key for key in self._journal.destinations_of(traces)
            ),
            kept_for=[
                str(copy) for same in self._library.stored_of(path).values() for copy in same
            ],
        )

    def forget(self, path: Path) -> None:
        with self._erasing():
            if hashes := self._library.hashes_of(path):
                self._erase_quotes(hashes, _file_names(path))
            self._sessions.drop_path(absolute(path))
            self._library.forget(path)

    def erase_temporary(self) -> None:
        """Documents unlocked for one run, and whatever an interrupted erasure left."""
        if self._library.temporary_hashes() or self._unscrubbed.exists():
            with self._erasing():
                hashes = self._library.temporary_hashes()
                self._erase_quotes(hashes, ())
                self._library.erase(hashes)

    def delete_session(self, id: str) -> None:
        with self._erasing():
            self._erase_traces(self._journal.of_session(id), ())
            self._sessions.delete(id)

    def _erase_quotes(self, hashes: Collection[str], names: Collection[str]) -> None:
        self._erase_traces(self._journal.quoting(hashes), names)
        for hash in hashes:
            OwnVerdicts(self._store).erase(hash)

    def _erase_traces(self, traces: Collection[str], names: Collection[str]) -> None:
        # Our store goes last: until then a second try still finds everything.
        with self._tracker.local.lock, self._tracker.local.explained():
            purge.remove_copies(self._tracker.mlflow, self._copies(traces, names))
            self._journal.delete(traces)

    def _copies(self, traces: Collection[str], names: Collection[str]) -> purge.Copies:
        with self._tracker.local.explained():
            return purge.find_copies(self._tracker.mlflow, set(traces), self._journal.ids(), names)

    @contextmanager
    def _erasing(self) -> Iterator[None]:
        try:
            with self._lock:
                self._unscrubbed.touch()
                yield
                self._store.scrub()
                with self._tracker.local.explained():
                    purge.scrub(self._tracker.mlflow)
                self._unscrubbed.unlink()
        except OSError as error:
            raise StoreError(
                f"Erasing did not finish: {error.strerror}.",
                f"Make sure that {self._unscrubbed.parent} can be written to, and try again.",
            ) from error


def _file_names(path: Path) -> set[str]:
    """Also of a file that no longer exists."""
    names = {file.name for file in list_files(absolute(path)).files}
    return names or ({path.name} if path.suffix else set())
