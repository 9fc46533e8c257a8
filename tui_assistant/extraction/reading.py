"""The record of which parts of a document were read for which field, and what was found there."""

import asyncio
from collections.abc import Iterable, Sequence

from tui_assistant.documents import Page
from tui_assistant.errors import ModelError
from tui_assistant.events import StepProgress
from tui_assistant.extraction.claims import Claim, Finding, check
from tui_assistant.extraction.fields import Field
from tui_assistant.extraction.merging import Result, merge
from tui_assistant.extraction.step import INSTRUCTIONS, Step
from tui_assistant.grid.row import Row


class Reading:
    """Only this record decides what is absent, whatever an agent says that it has read."""

    def __init__(self, row: Row, step: Step, fields: Sequence[Field]) -> None:
        self.document = row.document
        self.fields = fields
        self.pages = {page.number: page for page in row.pages}
        self.parts = step.parts
        self.problems: dict[Field, str] = {}
        self._row = row
        self._cache = row.workspace.cache
        self._step = step
        self._findings: dict[Field, list[Finding]] = {field: [] for field in fields}
        self._read_for: list[set[Field]] = [set() for _ in self.parts]
        self._due = {n: list(fields) for n in range(len(self.parts))}
        self._saved: dict[Field, list[tuple[int, Claim]]] = {field: [] for field in fields}
        self._turn = asyncio.Lock()

    @property
    def parts_left(self) -> list[int]:
        return [n for n, fields in self._due.items() if fields]

    def recall(self) -> None:
        """Take what earlier runs paid for. It is checked again, which is cheap."""
        for field in self.fields:
            for n, part in enumerate(self.parts):
                claims = self._cache.get(self.document.hash, self._key(field, part), list[Claim])
                if claims is not None:
                    self._record(n, field, claims)
            saved = self._cache.get(self.document.hash, self._key(field), list[tuple[int, Claim]])
            for page, claim in saved or ():
                self.save(field, page, claim)

    async def read(self, parts: Iterable[int]) -> None:
        """A part is put to the model once, however often it is asked for."""
        async with self._turn:
            for n in parts:
                for batch in self._step.batches(list(self._due[n])):
                    self._report()
                    for field, answer in (await self._step.ask(self.parts[n], batch)).items():
                        if isinstance(answer, ModelError):
                            self.problems[field] = str(answer)
                            self._due[n].remove(field)
                        else:
                            key = self._key(field, self.parts[n])
                            self._cache.put(self.document.hash, key, answer)
                            self._record(n, field, answer)
            self._report()

    def save(self, field: Field, page: int, claim: Claim) -> bool:
        """Keep the orchestrator's own finding if that page bears it out."""
        if page not in self.pages:
            return False
        finding = check(claim, field, self._row, [self.pages[page]])
        if finding.holds:
            self._findings[field].append(finding)
            self._saved[field].append((page, claim))
            self._cache.put(self.document.hash, self._key(field), self._saved[field])
        return finding.holds

    def result(self, field: Field) -> Result:
        missed = (
            p for p, read in zip(self.parts, self._read_for, strict=True) if field not in read
        )
        unread = [*self.document.unread_pages, *(page.number for part in missed for page in part)]
        return merge(field, self._findings[field], unread)

    def is_finished(self, field: Field) -> bool:
        return all(field in read for read in self._read_for)

    def _record(self, n: int, field: Field, claims: list[Claim]) -> None:
        self._findings[field] += [check(claim, field, self._row, self.parts[n]) for claim in claims]
        self._read_for[n].add(field)
        self._due[n].remove(field)

    def _key(self, field: Field, part: Sequence[Page] = ()) -> object:
        return "extraction", self._row.workspace.choice.spec, INSTRUCTIONS, field, part

    def _report(self) -> None:
        done = len(self.parts) - len(self.parts_left)
        self._row.emit(StepProgress(f"Parts read of {self.document.name}", done, len(self.parts)))
