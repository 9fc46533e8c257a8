"""MLflow's own database in the data folder: a copy of our traces that can be made again."""

import secrets
import sqlite3
from collections.abc import Sequence
from contextlib import closing
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from filelock import FileLock

from tui_assistant.tracking.engine import load_mlflow
from tui_assistant.tracking.journal import Delivery, Journal

if TYPE_CHECKING:
    from tui_assistant.tracking.mlflow_writer import MlflowWriter


class LocalMlflow:
    key = "local"
    remedy = "Check the disk. If the file is damaged, delete it: traces and ratings come back."

    def __init__(self, folder: Path, journal: Journal) -> None:
        self.path = folder / "mlflow.db"
        self.artifacts = folder / "mlflow-artifacts"
        self.uri = _uri(self.path)
        self.label = str(self.path)
        self._journal = journal

    @cached_property
    def writer(self) -> "MlflowWriter":
        load_mlflow()
        from tui_assistant.tracking.mlflow_writer import MlflowWriter

        with FileLock(f"{self.path}.lock", mode=0o600):
            if not self.path.exists():
                self._create()
        return MlflowWriter(self.uri, self.artifacts)

    def connect(self) -> None:
        _ = self.writer

    def send(self, batch: Sequence[Delivery]) -> None:
        self.writer.send(batch)

    def close(self) -> None:
        """SQLite then folds its log into the one file."""
        if "writer" in vars(self):
            self.writer.store.engine.dispose()

    def _create(self) -> None:
        """Under another name first: MLflow cannot open a database whose creation was cut short."""
        for leftover in self.path.parent.glob(f"{self.path.name}-*"):
            leftover.unlink()
        draft = self.path.with_name(f"{self.path.name}-{secrets.token_hex(4)}")
        draft.touch(mode=0o600)
        build_empty_store(draft, self.artifacts)
        self._journal.start_over(self.key)
        draft.replace(self.path)


def build_empty_store(path: Path, artifacts: Path) -> None:
    from mlflow.store.tracking.sqlalchemy_store import SqlAlchemyStore

    SqlAlchemyStore(_uri(path), artifacts.as_uri()).engine.dispose()
    with closing(sqlite3.connect(path)) as db:
        db.execute("PRAGMA journal_mode=WAL")


def _uri(path: Path) -> str:
    return "sqlite:///" + path.as_posix().replace("%", "%25").replace("?", "%3F")
