"""Has the model read a document in parts that fit, each item's likeliest part first."""

from collections import Counter
from collections.abc import AsyncIterator, Iterator, Sequence

from tui_assistant.documents import Page
from tui_assistant.errors import IncompleteReply
from tui_assistant.events import StepProgress
from tui_assistant.grid.row import Row
from tui_assistant.models.chat_model import ChatModel
from tui_assistant.models.failures import PromptTooLong
from tui_assistant.review.asking import INSTRUCTIONS, REMINDER, ask
from tui_assistant.review.findings import Finding, check, merge
from tui_assistant.review.items import GATE, Item

_LARGEST_BATCH = 12
_WINDOW_PER_ITEM = 680
_REPLY_PER_ITEM = 170
# Models overlook things in longer text, whatever their window.
_LARGEST_PART = 24_000
_SMALLEST_PART = 150

Result = tuple[Item, Finding | IncompleteReply]


class Reader:
    def __init__(self, model: ChatModel, row: Row) -> None:
        self._model = model
        self._row = row

    async def read(self, items: Sequence[Item]) -> AsyncIterator[Result]:
        """Yields each item once, as soon as it is settled."""
        if not items:
            return
        window = (await self._model.prepare()).window
        batch = max(1, min(_LARGEST_BATCH, window // _WINDOW_PER_ITEM))
        count = self._model.count_tokens
        longest = sorted(count(item.question) + 8 for item in items)[-batch:]
        fixed = count(INSTRUCTIONS + REMINDER) + sum(longest) + _reply_tokens(batch) + 40
        budget = max(_SMALLEST_PART, min(_LARGEST_PART, window - fixed))
        remaining = list(items)
        while remaining:
            try:
                async for item, result in self._read_parts(tuple(remaining), budget, batch):
                    remaining.remove(item)
                    yield item, result
            except PromptTooLong:  # the count of tokens is an estimate
                budget //= 2
                if budget < _SMALLEST_PART:
                    raise

    async def _read_parts(
        self, items: Sequence[Item], budget: int, batch: int
    ) -> AsyncIterator[Result]:
        parts = self._row.split(self._row.pages, budget)
        unsettled: dict[Item, list[Finding]] = {item: [] for item in items}
        turns = [(part, due) for part, due in self._schedule(items, parts) if due]
        for done, (part, due) in enumerate(turns):
            self._row.emit(StepProgress(f"Reading {self._row.document.name}", done, len(turns)))
            due = [item for item in due if item in unsettled]
            for start in range(0, len(due), batch):
                async for item, result in self._ask(part, due[start : start + batch], batch):
                    if isinstance(result, Finding):
                        unsettled[item].append(result)
                        answered = result.verdict in ("yes", "no") and not item.extract
                        if not answered and len(unsettled[item]) < len(parts):
                            continue
                        result = merge(unsettled[item], item)
                    del unsettled[item]
                    yield item, result

    async def _ask(self, part: list[Page], items: list[Item], batch: int) -> AsyncIterator[Result]:
        text, length = self._row.prompt(part), _reply_tokens(batch)
        async for item, reply in ask(self._model, text, items, length, self._row.emit):
            if isinstance(reply, IncompleteReply):
                yield item, reply
            else:
                yield item, check(reply, item, self._row, part)

    def _schedule(
        self, items: Sequence[Item], parts: list[list[Page]]
    ) -> Iterator[tuple[list[Page], list[Item]]]:
        """Every item meets every part once: its own likeliest first, then the others."""
        # The start of a document tells what kind it is.
        likely = {
            item: self._row.likely_parts(item.column, parts)
            for item in items
            if len(parts) > 1 and item.id != GATE
        }
        first = {item: (likely.get(item) or [0])[0] for item in items}
        votes = Counter(n for numbers in likely.values() for n in numbers)
        order = sorted(range(len(parts)), key=lambda n: -votes[n])
        for own_turn in (True, False):
            for n in order:
                yield parts[n], [item for item in items if (first[item] == n) == own_turn]


def _reply_tokens(batch: int) -> int:
    return _REPLY_PER_ITEM * (batch + 1)
