"""The turns of real use, as recorded cases."""

import zlib
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Literal

from tui_assistant.answers import Turn
from tui_assistant.evaluation.cases import Case
from tui_assistant.evaluation.dataset import make_cases
from tui_assistant.sessions.dataset import records
from tui_assistant.sessions.sessions import Sessions


@dataclass(frozen=True)
class TraceFilter:
    count: int | None = None  # the newest ones
    start: datetime | None = None
    sample_rate: float = 1.0
    rating: Literal["up", "down", "any", "none"] | None = None

    def admits(self, turn: Turn) -> bool:
        thumb = turn.rating.thumb if turn.rating else "none"
        rated = self.rating in (None, thumb) or (self.rating == "any" and thumb != "none")
        recent = not self.start or datetime.fromtimestamp(turn.answer.started_at) >= self.start
        # By its id, so that a turn stays in the sample and two runs can be compared.
        sampled = zlib.crc32(turn.answer.trace_id.encode()) < self.sample_rate * 2**32
        return rated and recent and sampled


def cases_from_traces(sessions: Sessions, wanted: TraceFilter) -> list[Case]:
    """Oldest first, each with the conversation before it."""
    turns = list(sessions.all_turns(lean=True))
    chosen = [turn.answer.trace_id for turn in turns if wanted.admits(turn)]
    whole = {id: sessions.turn(id) for id in chosen[-(wanted.count or 0) :]}
    involved = {turn.answer.session for turn in whole.values()}
    rows = records(whole.get(t.answer.trace_id, t) for t in turns if t.answer.session in involved)
    placed = [(id, row) for row in rows if (id := row["tags"]["trace_id"]) in whole]
    return [replace(case, id=case.trace_id) for case in make_cases(placed, recorded=True)]
