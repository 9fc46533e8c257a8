"""Earlier runs, kept case by case so that one can be resumed or serve as a baseline."""

import secrets
from collections.abc import Sequence
from dataclasses import replace

import msgspec

from tui_assistant.errors import UsageError
from tui_assistant.evaluation.results import Result
from tui_assistant.store.database import Store


class Runs:
    def __init__(self, store: Store) -> None:
        self._store = store

    def start(self, setup: str) -> str:
        run = secrets.token_hex(4)
        with self._store.transaction() as db:
            db.execute("INSERT INTO eval_runs (id, setup) VALUES (?, ?)", (run, setup))
        return run

    def unfinished(self, setup: str) -> str | None:
        return self._newest("setup = ? AND state != 'done'", setup)

    def find(self, name: str, besides: str | None) -> str:
        """By our id, by the id of one of its MLflow runs, or the "last" that came to its end."""
        named = "id = ?1 OR instr(mlflow_runs, ' ' || ?1 || ' ')"
        which = f"({named} OR (?1 = 'last' AND state != 'started')) AND id IS NOT ?2"
        if run := self._newest(which, name.strip().lower(), besides):
            return run
        raise UsageError(
            f"There is no evaluation run {name} to compare with.",
            'Give the id from a summary, or "last".',
        )

    def results(self, run: str) -> list[Result]:
        rows = self._store.query(
            "SELECT result FROM eval_results WHERE run = ? ORDER BY rowid", (run,)
        )
        return [msgspec.json.decode(stored, type=Result) for (stored,) in rows]

    def save(self, run: str, result: Result) -> None:
        with self._store.transaction() as db:
            ours = db.execute("SELECT 1 FROM traces WHERE id = ?", (result.trace_id,)).fetchone()
            trace, kept = (result.trace_id, result) if ours else (None, _without_text(result))
            db.execute(
                "INSERT OR REPLACE INTO eval_results VALUES (?, ?, ?, ?, ?, ?)",
                (run, result.model, result.repeat, result.key, trace, msgspec.json.encode(kept)),
            )

    def finish(self, run: str, mlflow_runs: Sequence[str], *, complete: bool) -> None:
        with self._store.transaction() as db:
            db.execute(
                "UPDATE eval_runs SET state = ?, mlflow_runs = mlflow_runs || ? WHERE id = ?",
                ("done" if complete else "had errors", f" {' '.join(mlflow_runs)} ", run),
            )

    def _newest(self, which: str, *values: str | None) -> str | None:
        rows = self._store.query(
            f"SELECT id FROM eval_runs WHERE {which} ORDER BY rowid DESC LIMIT 1", values
        )
        return rows[0][0] if rows else None


def _without_text(result: Result) -> Result:
    """We do not know which documents it quotes, so `forget` could not find it."""
    return replace(
        result,
        scores={name: replace(score, rationale="") for name, score in result.scores.items()},
        errors=dict.fromkeys(result.errors, ""),
        lost=None,
        output=None,
    )
