"""One session and its documents, as the chat screen sees them. No widgets here."""

from __future__ import annotations

import asyncio
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from tui_assistant.ui.core import Core

if TYPE_CHECKING:
    from tui_assistant.answers import Answer, Correction, Source, Turn
    from tui_assistant.documents import Document
    from tui_assistant.events import Emit
    from tui_assistant.models.choice import ModelChoice
    from tui_assistant.workspace import Workspace

_RECALLED_QUESTIONS = 50


class Conversation:
    def __init__(self, core: Core) -> None:
        self.core = core
        self.session = ""  # empty until the first question, so that looking around saves nothing
        self.documents: list[Document] = []
        self.scope: set[str] = set()
        self._paths: list[str] = []
        self._one_turn = asyncio.Lock()  # taken on the core's loop
        self._ready = asyncio.Event()

    @property
    def is_ready(self) -> bool:
        return self._ready.is_set()

    def ready(self) -> None:
        """The first documents are listed, so a question that was typed early can go ahead."""
        self._ready.set()

    async def ask(self, question: str, emit: Emit) -> Answer:
        """Questions are answered one at a time, in the order they were sent."""
        files = sorted(self.scope)
        await self._ready.wait()

        async def turn(workspace: Workspace) -> Answer:
            async with self._one_turn:
                assistant = await self.core.assistant()
                self.session = self.session or workspace.sessions.create(self._paths)
                return await assistant.ask(question, session=self.session, files=files, emit=emit)

        return await self.core.run(turn)

    async def warm(self) -> None:
        async def warm(_: Workspace) -> None:
            await (await self.core.assistant()).warm()

        await self.core.run(warm)

    async def model(self) -> tuple[ModelChoice, list[str]]:
        """The model that answers, and every place off this machine that gets text."""

        def describe(workspace: Workspace) -> tuple[ModelChoice, list[str]]:
            from tui_assistant.models.destinations import remote_destinations

            return workspace.choice, remote_destinations(workspace.settings, workspace.choice)

        return await self.core.read(describe)

    async def resume(self, session: str | None) -> None:
        """Continue a session, or the last one, with its own documents and no others."""
        found = await self.core.write(lambda workspace: workspace.sessions.get(session))
        self.session = ""
        if list(found.paths) != self._paths:
            await self.remove(self.documents)
            self._paths = []
            await self.add([Path(path) for path in found.paths])
        self.session = found.id

    async def last_questions(self) -> list[str]:
        return [turn.answer.question for turn in await self.turns(_RECALLED_QUESTIONS)]

    async def turns(self, last: int, before: str | None = None) -> list[Turn]:
        session = self.session
        return await self.core.write(lambda w: w.sessions.turns(session, last=last, before=before))

    async def lost_step(self, answer: Answer, correction: Correction) -> str:
        def find(workspace: Workspace) -> str:
            from tui_assistant.evaluation.lost_step import lost_step

            return str(lost_step(answer, correction, workspace.library) or "")

        return await self.core.read(find)

    async def add(self, paths: Sequence[Path]) -> None:
        given = [path.expanduser().absolute() for path in paths]
        await self.core.write(lambda workspace: workspace.library.add(given))
        await self._keep([*self._paths, *map(str, given)])

    async def remove(self, documents: Sequence[Document]) -> None:
        files = {document.file for document in documents}

        def remove(workspace: Workspace) -> list[Document]:
            library = workspace.library
            for document in library.documents():
                if document.file in files:
                    library.remove(document.file)
            return library.documents()

        self.scope -= files
        # A folder would bring the file back on resuming, so the session lists what is left.
        await self._keep([document.file for document in await self.core.write(remove)])

    async def refresh(self) -> None:
        self.documents = await self.core.read(lambda workspace: workspace.library.documents())
        self.scope &= {document.file for document in self.documents}

    async def in_scope(self) -> list[Document]:
        await self._ready.wait()
        return [d for d in self.documents if not self.scope or d.file in self.scope]

    def is_outdated(self, source: Source) -> bool:
        """Whether the cited file has been edited since."""
        return any(
            document.file == source.file and document.readable and document.hash != source.hash
            for document in self.documents
        )

    async def _keep(self, paths: list[str]) -> None:
        self._paths = kept = list(dict.fromkeys(paths))
        if session := self.session:
            await self.core.write(lambda workspace: workspace.sessions.set_paths(session, kept))
        await self.refresh()
