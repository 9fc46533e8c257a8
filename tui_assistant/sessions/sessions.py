"""Conversations, their turns, and what the user thought of each answer."""

import secrets
import sqlite3
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import msgspec

from tui_assistant.answers import Answer, Correction, Rating, Source, Turn
from tui_assistant.errors import UsageError
from tui_assistant.store.database import Parameters, Store
from tui_assistant.text.words import fold

MAX_NOTE_CHARACTERS = 10_000

_ANSWER = msgspec.json.Decoder(Answer)
_CONTEXT = msgspec.json.Decoder(tuple[tuple[Source, ...], dict[str, str]])
_CORRECTION = msgspec.json.Decoder(Correction)


@dataclass(frozen=True, slots=True)
class SessionInfo:
    id: str
    title: str
    paths: tuple[str, ...]
    updated_at: float
    turns: int


class Sessions:
    def __init__(self, store: Store) -> None:
        self._store = store

    def create(self, paths: Sequence[str]) -> str:
        id = secrets.token_hex(6)
        self._write(
            "INSERT INTO sessions (id, paths, updated_at) VALUES (?, ?, ?)",
            (id, msgspec.json.encode(list(paths)), time.time()),
        )
        return id

    def set_paths(self, id: str, paths: Sequence[str]) -> None:
        self._write(
            "UPDATE sessions SET paths = ?, updated_at = ? WHERE id = ?",
            (msgspec.json.encode(list(paths)), time.time(), id),
        )

    def rename(self, id: str, title: str) -> None:
        self._write("UPDATE sessions SET title = ? WHERE id = ?", (title.strip(), id))

    def delete(self, id: str) -> None:
        self._write("DELETE FROM sessions WHERE id = ?", (id,))

    def drop_path(self, place: Path) -> None:
        """So that resuming a session does not read a forgotten file again."""
        with self._store.transaction() as db:
            for session in self._sessions(""):
                kept = [path for path in session.paths if not Path(path).is_relative_to(place)]
                if not kept and session.paths and not session.turns:
                    self.delete(session.id)
                elif len(kept) < len(session.paths):
                    db.execute(
                        "UPDATE sessions SET paths = ? WHERE id = ?",
                        (msgspec.json.encode(kept), session.id),
                    )

    def get(self, id: str | None) -> SessionInfo:
        """With no id, the session that was used last."""
        if id:
            found = self._sessions("WHERE id = ?", (id.strip().lower(),))
        else:
            found = self._sessions("ORDER BY updated_at DESC LIMIT 1")
        if found:
            return found[0]
        if id:
            raise UsageError(f"There is no session {id}.", "Leave the id out to use the last one.")
        raise UsageError("There is no session yet.", "Start one with: docassist PATH")

    def recent(self, matching: str = "") -> list[SessionInfo]:
        """Newest first. `matching` is looked for in titles, paths and questions."""
        sessions = self._sessions("ORDER BY updated_at DESC")
        if not (wanted := fold(matching.strip())):
            return sessions
        questions = self._store.query("SELECT session, question FROM turns")
        asked_in = {session for session, question in questions if wanted in fold(question)}
        return [
            session
            for session in sessions
            if session.id in asked_in or wanted in fold(" ".join((session.title, *session.paths)))
        ]

    def add(self, answer: Answer) -> None:
        with self._store.transaction() as db:
            # Another process may have deleted the session while this answer was being written.
            db.execute(
                "INSERT INTO sessions (id, paths, updated_at) VALUES (?, ?, ?) "
                "ON CONFLICT DO UPDATE SET updated_at = excluded.updated_at",
                (answer.session, msgspec.json.encode(list(answer.documents)), time.time()),
            )
            db.execute(
                "INSERT INTO turns (trace, session, started_at, question, answer, context) "
                "VALUES (?, ?, ?, ?, ?, ?)",
                (
                    answer.trace_id,
                    answer.session,
                    answer.started_at,
                    answer.question,
                    msgspec.json.encode(replace(answer, retrieved=(), documents={})),
                    msgspec.json.encode((answer.retrieved, answer.documents)),
                ),
            )

    def turn(self, trace_id: str) -> Turn:
        for turn in self._turns("trace = ?", (trace_id,)):
            return turn
        raise _unknown_trace(trace_id)

    def turns(self, id: str, *, last: int | None = None, before: str | None = None) -> list[Turn]:
        """Oldest first: the `last` ones, of those `before` the turn with that trace id."""
        newest_first = self._turns(
            "session = :id AND (:before IS NULL "
            "OR position < (SELECT position FROM turns WHERE trace = :before)) "
            "ORDER BY position DESC LIMIT :last",
            {"id": id, "before": before, "last": -1 if last is None else last},
        )
        return list(newest_first)[::-1]

    def all_turns(self, since: float = 0, *, lean: bool = False) -> Iterator[Turn]:
        """Oldest first. Lean turns lack `retrieved` and `documents`, most of a turn's size."""
        return self._turns("started_at >= ? ORDER BY position", (since,), lean=lean)

    def rate(self, trace_id: str, rating: Rating | None, cell: str = "") -> None:
        """`cell` names one result among the many of a review's or an extraction's trace."""
        _check_length(rating.note if rating else "")
        with self._store.transaction() as db:
            _require_trace(db, trace_id)
            if cell and db.execute("SELECT 1 FROM turns WHERE trace = ?", (trace_id,)).fetchall():
                raise UsageError(
                    f"{trace_id} is one answer, and has no cells.", "Leave out --cell."
                )
            db.execute("DELETE FROM ratings WHERE trace = ? AND cell = ?", (trace_id, cell))
            if rating:
                db.execute(
                    "INSERT INTO ratings VALUES (?, ?, ?, ?)",
                    (trace_id, cell, rating.thumb, rating.note),
                )
            # A correction explains a thumbs-down, and goes when that does.
            if not cell and (rating is None or rating.thumb == "up"):
                db.execute("DELETE FROM corrections WHERE trace = ?", (trace_id,))

    def correct(self, trace_id: str, correction: Correction | None) -> None:
        _check_length(correction.answer if correction else "")
        with self._store.transaction() as db:
            _require_trace(db, trace_id)
            db.execute("DELETE FROM corrections WHERE trace = ?", (trace_id,))
            if correction:
                db.execute(
                    "INSERT INTO corrections VALUES (?, ?)",
                    (trace_id, msgspec.json.encode(correction)),
                )
            if correction and correction.evidence:
                db.execute(
                    "INSERT OR IGNORE INTO trace_documents SELECT id, ? FROM traces WHERE id = ?",
                    (correction.evidence.hash, trace_id),
                )
                # A quote from text that is only lent to this run must not be copied anywhere.
                db.execute(
                    "DELETE FROM deliveries WHERE trace = ? AND ? IN (SELECT document FROM loans)",
                    (trace_id, correction.evidence.hash),
                )

    def _write(self, sql: str, parameters: Parameters) -> None:
        with self._store.transaction() as db:
            db.execute(sql, parameters)

    def _sessions(self, which: str, parameters: Parameters = ()) -> list[SessionInfo]:
        rows = self._store.query(
            "SELECT id, title, paths, updated_at, "
            "(SELECT question FROM turns WHERE session = id ORDER BY position LIMIT 1), "
            f"(SELECT count(*) FROM turns WHERE session = id) FROM sessions {which}",
            parameters,
        )
        return [
            SessionInfo(
                id=id,
                title=title or " ".join((opening or "").split())[:80],
                paths=tuple(msgspec.json.decode(paths)),
                updated_at=updated_at,
                turns=turns,
            )
            for id, title, paths, updated_at, opening, turns in rows
        ]

    def _turns(self, which: str, parameters: Parameters, lean: bool = False) -> Iterator[Turn]:
        rows = self._store.query(
            f"SELECT answer, {'NULL' if lean else 'context'}, thumb, note, correction FROM turns "
            "LEFT JOIN (SELECT * FROM ratings WHERE cell = '') USING (trace) "
            f"LEFT JOIN corrections USING (trace) WHERE {which}",
            parameters,
        )
        for stored, context, thumb, note, correction in rows:
            answer = _ANSWER.decode(stored)
            if context:
                retrieved, documents = _CONTEXT.decode(context)
                answer = replace(answer, retrieved=retrieved, documents=documents)
            yield Turn(
                answer,
                Rating(thumb, note) if thumb else None,
                _CORRECTION.decode(correction) if correction else None,
            )


def _require_trace(db: sqlite3.Connection, trace_id: str) -> None:
    known = "SELECT 1 FROM traces WHERE id = :id UNION SELECT 1 FROM turns WHERE trace = :id"
    if not db.execute(known, {"id": trace_id}).fetchall():
        raise _unknown_trace(trace_id)


def _unknown_trace(trace_id: str) -> UsageError:
    return UsageError(
        f"No answer has the trace id {trace_id}.", "Use the trace_id that ask --json prints."
    )


def _check_length(text: str) -> None:
    if len(text) > MAX_NOTE_CHARACTERS:
        raise UsageError(
            f"A note or a correction can have {MAX_NOTE_CHARACTERS:,} characters.", "Shorten it."
        )
