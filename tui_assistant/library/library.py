"""The documents of one run. Safe to use from any thread."""

import itertools
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, Literal

from tui_assistant.documents import Document, FileReport, Heading, Page, SearchResult
from tui_assistant.events import Emit
from tui_assistant.library.archive import Archive
from tui_assistant.library.catalog import Catalog
from tui_assistant.library.listing import absolute, list_files
from tui_assistant.library.loans import Loans
from tui_assistant.library.names import find_file
from tui_assistant.library.pipeline import Pipeline
from tui_assistant.library.progress import Progress
from tui_assistant.library.reading.headings import find_headings
from tui_assistant.library.roster import READING, UNREAD, WORKING, Given, Roster
from tui_assistant.library.search.index import RemoteEmbedder, SearchIndex
from tui_assistant.library.watch import Watch
from tui_assistant.settings import Home, LibrarySettings
from tui_assistant.store.database import Store

_QUICKLY_READ_BYTES = 3_000_000


def _is_mostly_read(given: Given) -> bool:
    """An answer about a long report need not wait for OCR of its cover."""
    summary = given.content and given.content.summary
    return given.stage not in READING or bool(summary and len(summary.scans) < summary.pages / 10)


class Library:
    def __init__(
        self,
        home: Home,
        store: Store,
        settings: LibrarySettings,
        emit: Emit,
        embedder: RemoteEmbedder | None = None,
    ) -> None:
        self._catalog = Catalog(store)
        self._index = SearchIndex(home, store, settings, emit, self._catalog.page, embedder)
        self._loans = Loans(home.data / "runs", store)
        self._archive = Archive(store, self._catalog, self._index, self._loans)
        self._roster = roster = Roster()
        self._progress = Progress(roster, emit)
        self._pipeline = Pipeline(roster, self._archive, self._index, self._progress, settings.ocr)
        self._watch = Watch(roster, self._catalog, self._pipeline, self._progress)
        self._urgencies = itertools.count(1)
        self._closed = False

    def add(self, paths: Sequence[Path]) -> None:
        """Files, folders and patterns. They are listed now and indexed in the background."""
        self._watch.add([absolute(path) for path in paths])

    def remove(self, file: str) -> None:
        """From this run only, and its copies with it."""
        with self._roster.changed:
            given = self._find(file)
            self._watch.dismiss(given.content.files if given.content else [given])

    def unlock(self, file: str, password: str, *, keep: bool) -> None:
        with self._roster.changed:
            given = self._find(file)
            self._await([given], lambda given: given.stage not in UNREAD)
            if (content := given.content) and content.stage == "locked":
                content.password, content.keep = password, keep
                self._pipeline.restart(content)

    def wait(self, stage: Literal["text", "all"] = "all") -> list[FileReport]:
        """One report for each file given. "text" includes OCR, and "all" the vectors too."""
        roster, stages = self._roster, READING if stage == "text" else WORKING
        with roster.changed:
            roster.changed.wait_for(lambda: self._closed or not roster.any_in(stages))
            reports = [given.report() for given in roster.files.values()]
        self._progress.flush()
        return reports

    def refresh(self) -> None:
        """Notice files that were edited, moved, deleted or added to a folder that was given."""
        self._watch.refresh()

    def documents(self) -> list[Document]:
        with self._roster.changed:
            return self._roster.documents()

    def resolve(self, names: Sequence[str]) -> list[Document]:
        with self._roster.changed:
            return self._roster.current([self._find(name).file for name in names])

    def ensure_read(self, documents: Sequence[Document], timeout: float) -> list[Document]:
        """Put these first in the queue, wait for them, and return them as they are by then."""
        return self._hurry(documents, timeout, lambda given: given.stage not in READING)

    def pages(self, hash: str) -> list[Page]:
        return self._catalog.pages(hash)

    def page(self, hash: str, number: int) -> Page:
        return self._catalog.page(hash, number)

    def outline(self, hash: str) -> list[Heading]:
        return self._catalog.outline(hash) or find_headings(self.pages(hash))

    def search(
        self,
        query: str,
        *,
        k: int = 10,
        within: Sequence[Document] | None = None,
        patience: float = 6.0,
    ) -> SearchResult:
        """Waits up to `patience` seconds for unread files that the answer may well depend on."""
        if self._is_reading():
            scope = self._scope(within)
            awaited = self._index.named(query, scope) or self._worth_waiting_for(scope, within)
            self._hurry(awaited, patience, _is_mostly_read)
        return self._index.search(query, self._scope(within), k)

    def named(self, query: str) -> list[Document]:
        return self._index.named(query, self.documents())

    def warm(self) -> None:
        self._index.warm(self.documents())

    def encode(self, texts: Sequence[str]) -> Any:
        return self._index.encode(texts)

    def diagnose(self) -> str:
        return self._index.diagnose()

    def stored_of(self, path: Path) -> dict[str, list[Path]]:
        """Every stored version of a file or folder, with the other files that still hold it."""
        path = absolute(path)
        return self._catalog.stored_of(path, list_files(path).files)

    def hashes_of(self, path: Path) -> list[str]:
        """Those of `stored_of` that no other file holds."""
        return [hash for hash, copies in self.stored_of(path).items() if not copies]

    def forget(self, path: Path) -> None:
        path = absolute(path)
        self.erase(self.hashes_of(path))
        with self._roster.changed:
            files = self._roster.files.values()
            self._watch.dismiss([given for given in files if given.path.is_relative_to(path)])
        for place in (path, *list_files(path).files):
            self._catalog.forget_paths(place)

    def temporary_hashes(self) -> list[str]:
        """Locked documents that this run, or one that died, opened without leave to keep them."""
        return self._loans.due()

    def erase(self, hashes: Sequence[str]) -> None:
        """Remove their text, keywords and vectors; `Store.scrub` then clears the freed bytes."""
        if not hashes:
            return
        with self._roster.changed:
            contents = filter(None, map(self._roster.contents.get, hashes))
            self._watch.dismiss([given for content in contents for given in content.files])
        with self._pipeline.vectors.interrupted():
            self._archive.erase(hashes)

    def stop(self) -> None:
        """End the background work. What is stored can still be read and erased."""
        with self._roster.changed:
            self._closed = True
            self._roster.changed.notify_all()
        self._progress.close()
        self._pipeline.close()

    def close(self) -> None:
        """Leaves temporary text to `Forgetting`, which must first erase the traces quoting it."""
        self.stop()
        self._loans.close()
        self._index.close()

    def _find(self, name: str) -> Given:
        files = self._roster.files
        if name in files:
            return files[name]
        contents = {file: g.content.hash if g.content else file for file, g in files.items()}
        return files[find_file(name, contents)]

    def _hurry(
        self, documents: Sequence[Document], timeout: float, ready: Callable[[Given], bool]
    ) -> list[Document]:
        roster = self._roster
        with roster.changed:
            files = [roster.files[d.file] for d in documents if d.file in roster.files]
            if unread := [given for given in files if given.stage in READING]:
                self._pipeline.hurry(unread, next(self._urgencies))
                self._await(unread, ready, timeout)
            return roster.current(given.file for given in files)

    def _await(
        self, files: list[Given], ready: Callable[[Given], bool], timeout: float | None = None
    ) -> None:
        def finished() -> bool:
            return all(ready(given) for given in files if given.file in self._roster.files)

        self._roster.changed.wait_for(lambda: self._closed or finished(), timeout)

    def _is_reading(self) -> bool:
        with self._roster.changed:
            return self._roster.any_in(READING)

    def _scope(self, within: Sequence[Document] | None) -> list[Document]:
        with self._roster.changed:
            if within is None:
                return self._roster.documents()
            return self._roster.current(document.file for document in within)

    def _worth_waiting_for(
        self, scope: list[Document], within: Sequence[Document] | None
    ) -> list[Document]:
        """A question that names no file is not held up by a long queue, once there is text."""
        if within is not None or not any(len(d.unread_pages) < d.pages for d in scope):
            return scope
        with self._roster.changed:
            unread = [given for given in self._roster.files.values() if given.stage in READING]
            backlog = sum(given.identity.size for given in unread if given.identity)
        return scope if backlog <= _QUICKLY_READ_BYTES else []
