"""Traces: recorded in memory, saved in our store, and copied from there to MLflow and beyond."""

import json
import threading
from base64 import b64decode
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

from tui_assistant.events import Emit, ignore
from tui_assistant.settings import Home, TrackingSettings
from tui_assistant.store.database import Store
from tui_assistant.tracking.datasets import Record, read_records, replace_records
from tui_assistant.tracking.engine import load_autolog
from tui_assistant.tracking.forwarder import Forwarder
from tui_assistant.tracking.journal import Journal
from tui_assistant.tracking.local import LocalMlflow
from tui_assistant.tracking.remote import named_destinations

if TYPE_CHECKING:
    from mlflow.entities import LiveSpan

    from tui_assistant.tracking.mlflow_writer import MlflowWriter
    from tui_assistant.tracking.recording import Trace

_GIVE_WAY_SECONDS = 5
_SERVER_PATIENCE_SECONDS = 2


class Tracker:
    def __init__(
        self,
        home: Home,
        store: Store,
        settings: TrackingSettings,
        emit: Emit = ignore,
    ) -> None:
        self.journal = Journal(store)
        self.mlflow = LocalMlflow(home.data, self.journal)
        self._usual_experiment = self._experiment = settings.experiment
        self._running: set[Trace] = set()
        self._idle = threading.Condition()
        self.local, *self.servers = (
            Forwarder(destination, self.journal, home.data, emit, self._wait_until_idle)
            for destination in (self.mlflow, *named_destinations(settings))
        )

    def start(self) -> None:
        """Pay for the imports before the first turn, and send what an earlier run left."""
        load_autolog()
        self.sync()

    @contextmanager
    def trace(
        self,
        name: str,
        inputs: Mapping[str, Any],
        *,
        session: str = "",
        documents: Mapping[str, str],
        emit: Emit = ignore,
        tags: Mapping[str, str] | None = None,
        follows: Collection[str] = (),
    ) -> Iterator["Trace"]:
        """Saved when the block ends, however it ends.

        `documents` maps each path in scope to its hash. `follows` names the traces whose text
        this one carries as history.
        """
        load_autolog()
        from tui_assistant.tracking.recording import Trace, record

        inherited = self.journal.quoted_by(follows)
        trace = Trace(emit, documents)
        self._running.add(trace)
        try:
            with record(trace, name, inputs, session, tags or {}):
                yield trace
        finally:
            with self._idle:
                self._running.remove(trace)
                self._idle.notify_all()
            self._save(trace, session, {*trace.quoted, *inherited})

    @contextmanager
    def span(self, name: str, type: str, inputs: Mapping[str, Any]) -> Iterator["LiveSpan"]:
        """A step of the running trace; outside one it records nothing."""
        load_autolog()
        from tui_assistant.tracking.recording import open_span

        with open_span(name, type, inputs) as span:
            yield span

    def span_details(self, trace_id: str, span_id: str) -> dict[str, Any]:
        """Inputs, outputs and any error; empty for an unknown span."""
        running = next((trace for trace in list(self._running) if trace.id == trace_id), None)
        spans = running.stored_spans() if running else self.journal.spans(trace_id)
        for span in spans:
            if b64decode(span["span_id"]).hex() == span_id:
                recorded = span["attributes"].get
                details = {
                    "inputs": json.loads(recorded("mlflow.spanInputs", "null")),
                    "outputs": json.loads(recorded("mlflow.spanOutputs", "null")),
                }
                error = span["status"]["message"]
                return {**details, "error": error} if error else details
        return {}

    def sync(self) -> None:
        """Bring every destination in line with our store, without waiting for it."""
        for forwarder in (self.local, *self.servers):
            forwarder.nudge()

    def flush(self) -> str:
        """Complete the local MLflow store now. Returns the id of the usual experiment there."""
        with self._local_mlflow() as writer:
            self.local.flush()
            return writer.experiment_id(self._usual_experiment)

    def publish_dataset(self, name: str, records: Sequence[Record]) -> str:
        with self._local_mlflow() as writer, self.local.lock:
            experiment_id = writer.experiment_id(self._usual_experiment)
            return replace_records(writer.store, experiment_id, name, records)

    def dataset_records(self, name: str) -> list[Record]:
        with self._local_mlflow() as writer:
            return read_records(writer.store, name)

    @contextmanager
    def use_experiment(self, suffix: str) -> Iterator[str]:
        """Point MLflow's own API, and our traces, at an experiment that stays on this machine."""
        name = f"{self._usual_experiment}-{suffix}"
        with self._local_mlflow() as writer:
            experiment_id = writer.experiment_id(name)
        load_autolog()
        from tui_assistant.tracking.fluent import pointed_at

        outer, self._experiment = self._experiment, name
        try:
            with pointed_at(self.mlflow.uri, experiment_id):
                yield experiment_id
        finally:
            self._experiment = outer

    def diagnose(self) -> str:
        """For `doctor`: opens the local store and tries to send whatever waits."""
        self.flush()
        for server in self.servers:
            server.check()
        labels = (forwarder.destination.label for forwarder in (self.local, *self.servers))
        return f"Traces go to {', '.join(labels)}."

    def close(self) -> None:
        """Completes the local MLflow store. What a server did not take waits for the next run."""
        if self.local.waiting:
            self.local.nudge()
        self.local.close()
        self.mlflow.close()
        for server in self.servers:
            server.close(_SERVER_PATIENCE_SECONDS)

    def _save(self, trace: "Trace", session: str, quoted: set[str]) -> None:
        forwarders = [self.local]
        if self._experiment == self._usual_experiment:
            forwarders += self.servers
        keys = [forwarder.destination.key for forwarder in forwarders]
        self.journal.save(trace.id, session, self._experiment, trace.stored_spans(), quoted, keys)
        self.sync()

    def _wait_until_idle(self) -> None:
        """Copying would take the interpreter from a turn that someone is waiting for."""
        with self._idle:
            self._idle.wait_for(lambda: not self._running, _GIVE_WAY_SECONDS)

    @contextmanager
    def _local_mlflow(self) -> Iterator["MlflowWriter"]:
        with self.local.explained():
            yield self.mlflow.writer
