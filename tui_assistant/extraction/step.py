"""The extraction step: one schema call that puts some fields to the model, on some pages."""

from collections.abc import Iterator, Sequence

from langchain_core.messages import HumanMessage, SystemMessage

from tui_assistant.documents import Page
from tui_assistant.errors import IncompleteReply, ModelError
from tui_assistant.extraction.claims import Claim
from tui_assistant.extraction.fields import Field
from tui_assistant.extraction.form import claim_of, listing, reply_schema
from tui_assistant.grid.row import Row
from tui_assistant.models.chat_model import ChatModel
from tui_assistant.models.failures import OutOfTokens, PromptTooLong
from tui_assistant.text.prompts import prompt_beside

INSTRUCTIONS = prompt_beside(__file__, "extractor")

# Models overlook things in longer text, whatever their window.
_LARGEST_PART = 12_000
_LARGEST_REPLY = 4096
_REPLY_PER_SLOT = 120
_HALVINGS = 2

Answer = list[Claim] | ModelError


class Step:
    def __init__(self, model: ChatModel, window: int, row: Row) -> None:
        self._model = model
        self._row = row
        self._reply_tokens = min(window // 4, _LARGEST_REPLY)
        self._field_tokens = window // 8
        fixed = self._reply_tokens + self._field_tokens + model.count_tokens(INSTRUCTIONS) + 40
        # The parts do not depend on the fields, so a changed field list can reuse the cache.
        self.parts = row.split(row.pages, min(window - fixed, _LARGEST_PART))

    def batches(self, fields: Sequence[Field]) -> Iterator[list[Field]]:
        batch: list[Field] = []
        for field in fields:
            if batch and not self._fits([*batch, field]):
                yield batch
                batch = []
            batch.append(field)
        if batch:
            yield batch

    async def ask(
        self, pages: Sequence[Page], fields: Sequence[Field], halvings: int = _HALVINGS
    ) -> dict[Field, Answer]:
        """After an unusable reply it asks for less at a time: fewer fields, then less text."""
        try:
            return dict(await self._call(pages, fields))
        except (IncompleteReply, PromptTooLong) as error:
            failure = error
        if len(fields) > 1 and not isinstance(failure, PromptTooLong):
            first, second = fields[: len(fields) // 2], fields[len(fields) // 2 :]
            return await self.ask(pages, first, halvings) | await self.ask(pages, second, halvings)
        size = self._model.count_tokens(self._row.prompt(pages))
        halves = self._row.split(pages, size * 3 // 5)
        too_much = isinstance(failure, OutOfTokens | PromptTooLong)
        if not (too_much and halvings and len(halves) > 1 and size > self._reply_tokens // 2):
            return dict.fromkeys(fields, failure)
        answers = [await self.ask(half, fields, halvings - 1) for half in halves]
        return {field: _joined([answer[field] for answer in answers]) for field in fields}

    async def _call(
        self, pages: Sequence[Page], fields: Sequence[Field]
    ) -> dict[Field, list[Claim]]:
        text = self._row.prompt(pages)
        # The document comes first, so that the server's cache of it serves every batch.
        messages = [SystemMessage(INSTRUCTIONS), HumanMessage(f"{text}\n\n{listing(fields)}")]
        reply = await self._model.structured(
            messages, reply_schema(fields), max_tokens=self._reply_tokens, emit=self._row.emit
        )
        entries = reply.model_dump(by_alias=True)
        claims = {field: [claim_of(field, e) for e in entries[field.key]] for field in fields}
        return {field: list(filter(None, dict.fromkeys(claims[field]))) for field in fields}

    def _fits(self, fields: Sequence[Field]) -> bool:
        return (
            self._model.count_tokens(listing(fields)) <= self._field_tokens
            and sum(len(field.slots) for field in fields) * _REPLY_PER_SLOT <= self._reply_tokens
        )


def _joined(answers: Sequence[Answer]) -> Answer:
    claims: list[Claim] = []
    for answer in answers:
        if isinstance(answer, ModelError):
            return answer
        claims += answer
    return claims
