"""Finds and removes what the local MLflow store holds of some traces, and what was made of them.

Finding reads MLflow's tables directly: its search cannot look into datasets, and importing it
would slow every exit that has nothing to remove.
"""

import json
import re
import shutil
import sqlite3
from collections import defaultdict
from collections.abc import Collection, Iterable
from contextlib import closing
from dataclasses import dataclass, field

from tui_assistant.text.words import fold
from tui_assistant.tracking.local import LocalMlflow

_LOCK_WAIT_SECONDS = 60
_IDS_PER_STATEMENT = 500

_TRACES = """
    SELECT request_id, experiment_id, value FROM trace_info
    LEFT JOIN (SELECT * FROM trace_tags WHERE key = 'trace_id') USING (request_id)"""
_RUNS = """
    SELECT request_id, value FROM trace_request_metadata WHERE key = 'mlflow.sourceRun'
    UNION SELECT source_id, destination_id FROM entity_associations
    WHERE source_type = 'trace' AND destination_type = 'run'"""
_RECORDS = """
    SELECT dataset_record_id, dataset_id, json_extract(tags, '$.trace_id'),
        inputs, outputs, expectations
    FROM evaluation_dataset_records"""


@dataclass(frozen=True)
class Copies:
    traces: dict[str, str] = field(default_factory=dict)  # to the experiment
    records: dict[str, str] = field(default_factory=dict)  # to the dataset
    runs: Collection[str] = ()


def find_copies(
    local: LocalMlflow, doomed: Collection[str], known: Collection[str], names: Collection[str]
) -> Copies:
    """A dataset row, or a trace that `evaluate` made of one, names its origin in a tag.

    Where that is none of our `known` traces, it goes if it mentions one of the file `names`.
    """
    if not local.path.exists():
        return Copies()

    listed = "|".join(re.escape(fold(name)) for name in names)
    any_name = re.compile(rf"(?:(?<![\w-])|\\[nt])(?:{listed})")

    def mentions(stored: Iterable[str | None]) -> bool:
        return bool(names) and any(any_name.search(fold(_unescaped(text))) for text in stored)

    with closing(_connect(local)) as db:

        def spans(trace: str) -> Iterable[str]:
            for (content,) in db.execute("SELECT content FROM spans WHERE trace_id = ?", (trace,)):
                yield content

        traces = {}
        for trace, experiment, tagged in db.execute(_TRACES).fetchall():
            origin = trace if trace in known else tagged
            if origin in doomed or (origin not in known and mentions(spans(trace))):
                traces[trace] = str(experiment)
        records = {
            record: dataset
            for record, dataset, origin, *parts in db.execute(_RECORDS)
            if origin in doomed or (origin not in known and mentions(parts))
        }
        existing = {run for (run,) in db.execute("SELECT run_uuid FROM runs")}
        runs = {run for trace, run in db.execute(_RUNS) if trace in traces} & existing
    return Copies(traces, records, runs)


def remove_copies(local: LocalMlflow, copies: Copies) -> None:
    """Runs go before the traces by which they are found, in case this is cut short."""
    for run in copies.runs:
        shutil.rmtree(local.artifacts / run, ignore_errors=True)
        local.writer.store._hard_delete_run(run)
    for dataset, records in _grouped(copies.records):
        local.writer.store.delete_dataset_records(dataset, records)
    for experiment, traces in _grouped(copies.traces):
        for trace in traces:
            shutil.rmtree(local.artifacts / "traces" / trace, ignore_errors=True)
        local.writer.store.delete_traces(experiment, trace_ids=traces)


def scrub(local: LocalMlflow) -> None:
    """Leave nothing of deleted rows in the file or its log."""
    if not local.path.exists():
        return
    with closing(_connect(local)) as db:
        db.executescript("PRAGMA temp_store=MEMORY; VACUUM;")
        if db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]:
            raise TimeoutError


def _connect(local: LocalMlflow) -> sqlite3.Connection:
    return sqlite3.connect(local.path, timeout=_LOCK_WAIT_SECONDS)


def _unescaped(stored: str | None) -> str:
    return json.dumps(json.loads(stored or "null"), ensure_ascii=False)


def _grouped(owners: dict[str, str]) -> Iterable[tuple[str, list[str]]]:
    owned = defaultdict(list)
    for id, owner in owners.items():
        owned[owner].append(id)
    for owner, ids in owned.items():
        for start in range(0, len(ids), _IDS_PER_STATEMENT):
            yield owner, ids[start : start + _IDS_PER_STATEMENT]
