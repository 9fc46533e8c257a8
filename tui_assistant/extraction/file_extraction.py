"""One file's fields: the orchestrator leads if the model can call tools, and code does the rest."""

import asyncio
from collections import defaultdict
from collections.abc import Sequence

from tui_assistant.answers import Source
from tui_assistant.errors import ModelError
from tui_assistant.extraction.fields import Field
from tui_assistant.extraction.reading import Reading
from tui_assistant.extraction.step import Step
from tui_assistant.grid.cells import Cell
from tui_assistant.grid.row import Row
from tui_assistant.models.chat_model import ChatModel

_STOPPED = "The reading was stopped, or passed file_deadline_seconds under [review]."


async def extract_file(model: ChatModel, row: Row, fields: Sequence[Field], reuse: bool) -> None:
    limits = await model.prepare()
    reading = Reading(row, Step(model, limits.window, row), fields)
    if reuse:
        reading.recall()
    try:
        if order := _likeliest_first(row, reading):
            if limits.tools:
                from tui_assistant.extraction.orchestrator import orchestrate

                await orchestrate(model, reading, order, row.emit)
            await reading.read(order)
    except (ModelError, asyncio.CancelledError) as error:
        # What was found is kept. The other cells get the error itself, further up.
        for field in fields:
            if reading.is_finished(field) or reading.result(field).status == "found":
                _fill(
                    row, reading, field, str(error) if isinstance(error, ModelError) else _STOPPED
                )
        raise
    for field in fields:
        _fill(row, reading, field, reading.problems.get(field, ""))


def _likeliest_first(row: Row, reading: Reading) -> list[int]:
    if len(reading.parts_left) < 2:
        return reading.parts_left
    votes: defaultdict[int, float] = defaultdict(float)
    for field in reading.fields:
        for rank, n in enumerate(row.likely_parts(field.column, reading.parts)):
            votes[n] += 0.5**rank
    return sorted(reading.parts_left, key=lambda n: -votes[n])


def _fill(row: Row, reading: Reading, field: Field, problem: str) -> None:
    result = reading.result(field)
    cell = Cell(
        row.document,
        field.column,
        result.status,
        result.value,
        result.reason,
        evidence=tuple(Source.of(0, quote) for quote in result.quotes),
        decided_by="model",
        problem="" if reading.is_finished(field) else problem,
    )
    row.fill(cell)
