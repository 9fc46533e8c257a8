"""Reads a document in parts that fit the model's window, and boils the notes down."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from langchain_core.messages import HumanMessage, SystemMessage

from tui_assistant.chat.generation import hiding_no_answer
from tui_assistant.chat.phrases import language_name
from tui_assistant.chat.prompting import NO_ANSWER, template
from tui_assistant.chat.state import TurnContext
from tui_assistant.chat.window import answer_tokens
from tui_assistant.documents import Document, Page
from tui_assistant.events import Event, StepProgress, TextDelta
from tui_assistant.models.chat_model import ChatModel
from tui_assistant.models.failures import OutOfTokens, PromptTooLong
from tui_assistant.models.parts import split_pages
from tui_assistant.text.prompts import framed, inert
from tui_assistant.text.words import words

MARKER = re.compile(r"\[(\d{1,6})\]")

_BULLET = re.compile(r"^\s*(?:[-*•]|\d{1,2}[.)])\s+")
_LARGEST_PART = 24_000  # tokens; models skim the middle of longer prompts
_PER_PAGE = 30  # tokens for a page's frame
_SMALLEST_PART = 100


@dataclass(frozen=True)
class NoteTaker:
    turn: TurnContext
    model: ChatModel
    request: str
    language: str

    async def read(self, document: Document, points: int) -> list[str]:
        """The notes, each citing page numbers."""
        pages = self.turn.library.pages(document.hash)
        parts = self._split([page for page in pages if page.text.strip()], await self._room())
        notes: list[str] = []
        for done, part in enumerate(parts):
            self.turn.emit(StepProgress(f"Reading {document.name}, part", done, len(parts)))
            notes += await self._of_part(document, part, points, shown=len(parts) == 1)
        self.turn.emit(StepProgress(f"Reading {document.name}, part", len(parts), len(parts)))
        while len(notes) > points:
            notes = await self._combined(document, pages, notes, points)
        return notes

    async def _of_part(
        self, document: Document, part: Sequence[Page], points: int, shown: bool
    ) -> list[str]:
        sources = "\n".join(framed(p.number, document.name, p.number, p.text) for p in part)
        try:
            reply = await self._ask(document, "notes", shown, sources=sources, points=points)
        except PromptTooLong:
            half = self.model.count_tokens(sources) * 2 // 3
            if half < _SMALLEST_PART:
                raise
            halves = self._split(part, half)
            return [n for h in halves for n in await self._of_part(document, h, points, False)]
        return _notes_in(reply, part)[:points]

    async def _combined(
        self, document: Document, pages: Sequence[Page], notes: list[str], points: int
    ) -> list[str]:
        """Always fewer notes than it was given, so that the caller's loop ends."""
        as_pages = [Page(number, note) for number, note in enumerate(notes, 1)]
        groups = self._split(as_pages, await self._room())
        kept: list[str] = []
        for group in groups:
            text = "\n".join(note.text for note in group)
            keep = points if len(groups) == 1 else min(points, max(1, len(group) // 2))
            reply = await self._ask(
                document, "combine", len(groups) == 1, notes=inert(text), points=keep
            )
            cited = {int(number) for number in MARKER.findall(text)}
            chosen = _notes_in(reply, [page for page in pages if page.number in cited])
            kept += (chosen or [note.text for note in group])[:keep]
        return kept[: len(notes) - 1]

    async def _ask(self, document: Document, prompt: str, shown: bool, **values: object) -> str:
        text = template(prompt).format(
            question=inert(self.request),
            language=language_name(self.language),
            name=inert(document.name),
            **values,
        )
        cache = self.turn.workspace.cache
        key = ["notes", self.model.choice.spec, self.turn.system_prompt, text]
        if (reply := cache.get(document.hash, key, str)) is not None:
            return reply

        def emit(event: Event) -> None:
            if shown or not isinstance(event, TextDelta):
                self.turn.emit(event)

        messages = [SystemMessage(self.turn.system_prompt), HumanMessage(text)]
        length = answer_tokens((await self.model.prepare()).window)
        try:
            answer = await self.model.reply(
                messages, max_tokens=length, emit=hiding_no_answer(emit)
            )
            reply = str(answer.text)
        except OutOfTokens as cut:
            # Notes are a selection anyway: the finished ones stand, the broken last one does not.
            reply = cut.text.rpartition("\n")[0]
            if not reply.strip():
                raise
        cache.put(document.hash, key, reply)
        return reply

    async def _room(self) -> int:
        window = (await self.model.prepare()).window
        fixed = self.turn.system_prompt + template("combine") + self.request
        room = window - answer_tokens(window) - self.model.count_tokens(fixed)
        return max(_SMALLEST_PART, min(_LARGEST_PART, room))

    def _split(self, pages: Sequence[Page], room: int) -> list[list[Page]]:
        return split_pages(pages, room, lambda text: self.model.count_tokens(text) + _PER_PAGE)


def _notes_in(reply: str, pages: Sequence[Page]) -> list[str]:
    """One note a line. A note with no usable marker is pointed at the page that it is most like."""
    numbers = {page.number for page in pages}
    notes = []
    for line in reply.splitlines():
        text = " ".join(_BULLET.sub("", MARKER.sub("", line)).split())
        if not words(text) or NO_ANSWER in text or text.endswith(":") or text.startswith("#"):
            continue
        cited = [n for n in map(int, MARKER.findall(line)) if n in numbers]
        said = set(words(text))
        cited = cited or [max(pages, key=lambda page: len(said & set(words(page.text)))).number]
        body = text.rstrip(". ")
        notes.append(f"{body} {''.join(f'[{n}]' for n in dict.fromkeys(cited))}.")
    return list(dict.fromkeys(notes))
