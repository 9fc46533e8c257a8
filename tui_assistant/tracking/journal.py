"""Finished traces in our own store, and what each destination has yet to receive of them."""

import json
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import msgspec

from tui_assistant.answers import Correction, Rating
from tui_assistant.store.database import Store

StoredSpan = dict[str, Any]

_BATCH = 25


@dataclass(frozen=True, slots=True)
class Delivery:
    trace_id: str
    experiment: str
    spans: list[StoredSpan]  # empty when the destination has them already
    ratings: dict[str, Rating]  # by cell
    correction: Correction | None
    changes: int

    @property
    def judged(self) -> bool:
        """Whether the destination's assessments may differ from ours."""
        return bool(self.ratings or self.correction or self.changes > 1 or not self.spans)


class Journal:
    def __init__(self, store: Store) -> None:
        self._store = store

    def save(
        self,
        trace_id: str,
        session: str,
        experiment: str,
        spans: list[StoredSpan],
        documents: Iterable[str],
        destinations: Iterable[str],
    ) -> None:
        body = json.dumps(spans, ensure_ascii=False).encode(errors="replace")
        with self._store.transaction() as db:
            db.execute(
                "INSERT INTO traces VALUES (?, ?, ?, ?)", (trace_id, session, experiment, body)
            )
            db.executemany(
                "INSERT INTO trace_documents VALUES (?, ?)", [(trace_id, d) for d in documents]
            )
            # Text that is only lent to this run must not be copied anywhere.
            lent = "SELECT 1 FROM trace_documents JOIN loans ON document = hash WHERE trace = ?"
            if db.execute(lent, (trace_id,)).fetchall():
                return
            db.executemany(
                "INSERT INTO deliveries (trace, destination) VALUES (?, ?)",
                [(trace_id, destination) for destination in destinations],
            )

    def tie(self, trace_id: str, hashes: Iterable[str]) -> None:
        """More documents whose erasure takes this trace along."""
        self._change(
            "INSERT OR IGNORE INTO trace_documents SELECT id, ? FROM traces WHERE id = ?",
            [(hash, trace_id) for hash in hashes],
        )

    def spans(self, trace_id: str) -> list[StoredSpan]:
        rows = self._store.query("SELECT spans FROM traces WHERE id = ?", (trace_id,))
        return json.loads(rows[0][0]) if rows else []

    def ids(self) -> set[str]:
        return {id for (id,) in self._store.query("SELECT id FROM traces")}

    def turns_among(self, trace_ids: Collection[str]) -> list[str]:
        return self._column("SELECT trace FROM turns WHERE trace IN {}", trace_ids)

    def of_session(self, session: str) -> list[str]:
        return self._column("SELECT id FROM traces WHERE session IN {}", [session])

    def quoting(self, hashes: Collection[str]) -> list[str]:
        return self._column("SELECT DISTINCT trace FROM trace_documents WHERE hash IN {}", hashes)

    def quoted_by(self, trace_ids: Collection[str]) -> list[str]:
        return self._column(
            "SELECT DISTINCT hash FROM trace_documents WHERE trace IN {}", trace_ids
        )

    def destinations_of(self, trace_ids: Collection[str]) -> list[str]:
        return self._column(
            "SELECT DISTINCT destination FROM deliveries WHERE copied AND trace IN {}", trace_ids
        )

    def delete(self, trace_ids: Collection[str]) -> None:
        """Their turns, ratings and corrections go with them."""
        self._change("DELETE FROM traces WHERE id = ?", [(id,) for id in trace_ids])

    def waiting(self, destination: str) -> int:
        [(count,)] = self._store.query(
            "SELECT count(*) FROM deliveries WHERE destination = ? AND changes > 0", (destination,)
        )
        return int(count)

    def due(self, destination: str) -> list[Delivery]:
        """The next batch. What failed before goes last and alone, so it holds up nothing else."""
        rows = self._store.query(
            "SELECT failures, trace, experiment, iif(copied, '[]', spans), correction, changes "
            "FROM deliveries JOIN traces ON id = trace LEFT JOIN corrections USING (trace) "
            "WHERE destination = ? AND changes > 0 ORDER BY failures, deliveries.rowid LIMIT ?",
            (destination, _BATCH),
        )
        return [
            Delivery(
                trace_id,
                experiment,
                json.loads(spans),
                self.ratings(trace_id),
                msgspec.json.decode(correction, type=Correction) if correction else None,
                changes,
            )
            for _, trace_id, experiment, spans, correction, changes in (
                [row for row in rows if not row[0]] or rows[:1]
            )
        ]

    def delivered(self, destination: str, batch: Sequence[Delivery]) -> None:
        """A change made while the batch was on its way stays due."""
        self._change(
            "UPDATE deliveries SET copied = 1, failures = 0, changes = changes - ? "
            "WHERE trace = ? AND destination = ?",
            [(delivery.changes, delivery.trace_id, destination) for delivery in batch],
        )

    def failed(self, destination: str, batch: Sequence[Delivery]) -> None:
        self._change(
            "UPDATE deliveries SET failures = failures + 1 WHERE trace = ? AND destination = ?",
            [(delivery.trace_id, destination) for delivery in batch],
        )

    def start_over(self, destination: str) -> None:
        self._change(
            "UPDATE deliveries SET copied = 0, changes = changes + 1 "
            "WHERE destination = ? AND copied",
            [(destination,)],
        )

    def ratings(self, trace_id: str) -> dict[str, Rating]:
        """By cell."""
        rows = self._store.query(
            "SELECT cell, thumb, note FROM ratings WHERE trace = ?", (trace_id,)
        )
        return {cell: Rating(thumb, note) for cell, thumb, note in rows}

    def _column(self, sql: str, values: Collection[str]) -> list[str]:
        listed = sql.format("(SELECT value FROM json_each(?))")
        return [value for (value,) in self._store.query(listed, (json.dumps(list(values)),))]

    def _change(self, sql: str, rows: Sequence[Sequence[object]]) -> None:
        with self._store.transaction() as db:
            db.executemany(sql, rows)
