"""The way from the screens to the core. Nothing here runs on, or blocks, the UI's event loop."""

from __future__ import annotations

import asyncio
import gc
import sys
import threading
from collections.abc import Awaitable, Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing, suppress
from functools import cached_property
from typing import TYPE_CHECKING, TypeVar

from textual.message import Message
from textual.message_pump import MessagePump

from tui_assistant.errors import DocassistError

if TYPE_CHECKING:
    from tui_assistant.chat.assistant import Assistant
    from tui_assistant.events import Emit, Event
    from tui_assistant.workspace import Workspace

T = TypeVar("T")


def favour_typing() -> None:
    """The core's threads share one interpreter with the screen, and must not hold it up."""
    # Echoing a key takes the GIL dozens of times, and waits this long for it each time.
    sys.setswitchinterval(0.0005)


def resume_collecting() -> None:
    """The chat command starts with garbage collection off, to draw its first frame sooner."""
    if not gc.isenabled():
        gc.freeze()  # what the start has made lives on, and need never be swept
        gc.enable()


class CoreEvent(Message, bubble=False):
    def __init__(self, event: Event) -> None:
        super().__init__()
        self.event = event


def emitter(receiver: MessagePump) -> Emit:
    """An `Emit` for any thread that delivers `CoreEvent` messages, in order."""

    def emit(event: Event) -> None:
        receiver.post_message(CoreEvent(event))

    return emit


class Core:
    """Costs nothing until it is first used, so that the first frame can be painted before."""

    def __init__(self, emit: Emit, model: str | None) -> None:
        self._emit, self._model = emit, model
        self._writer = ThreadPoolExecutor(1, "core-write")
        self._readers = ThreadPoolExecutor(4, "core-read")
        self._jobs: set[asyncio.Task[object]] = set()

    def read(self, job: Callable[[Workspace], T]) -> asyncio.Future[T]:
        workspace = self._workspace
        return asyncio.wrap_future(self._readers.submit(lambda: job(workspace.result())))

    def write(self, job: Callable[[Workspace], T]) -> asyncio.Future[T]:
        """Writes happen in the order asked for, also if the caller or the app stops waiting."""
        workspace = self._workspace
        future = self._writer.submit(lambda: job(workspace.result()))
        return asyncio.shield(asyncio.wrap_future(future))

    async def run(self, job: Callable[[Workspace], Awaitable[T]]) -> T:
        """Run a workflow on the core's own loop. Cancelling the caller cancels it."""
        workspace = self._workspace

        async def tracked() -> T:
            if task := asyncio.current_task():
                self._jobs.add(task)
                task.add_done_callback(self._jobs.discard)
            return await job(workspace.result())

        return await asyncio.wrap_future(asyncio.run_coroutine_threadsafe(tracked(), self._loop))

    async def assistant(self) -> Assistant:
        """For use inside `run`. The first call imports the engines, which takes seconds."""
        return await asyncio.shield(asyncio.wrap_future(self._assistant))

    async def close(self) -> None:
        await asyncio.wrap_future(asyncio.run_coroutine_threadsafe(self._stop_jobs(), self._loop))
        self._readers.shutdown(wait=False, cancel_futures=True)
        try:
            with suppress(DocassistError):  # it never opened, and the user has been told why
                await self.write(lambda workspace: workspace.close())
        finally:
            self._writer.shutdown()
            self._loop.call_soon_threadsafe(self._loop.stop)

    @cached_property
    def _workspace(self) -> Future[Workspace]:
        def open_workspace() -> Workspace:
            from tui_assistant.workspace import Workspace

            return Workspace(self._emit, model=self._model)

        return self._writer.submit(open_workspace)

    @cached_property
    def _assistant(self) -> Future[Assistant]:
        def load() -> Assistant:
            from tui_assistant.chat.assistant import Assistant

            return Assistant(self._workspace.result())

        return self._readers.submit(load)

    @cached_property
    def _loop(self) -> asyncio.AbstractEventLoop:
        loop = asyncio.new_event_loop()

        def serve() -> None:
            with closing(loop):
                loop.run_forever()

        threading.Thread(target=serve, name="core-loop", daemon=True).start()
        return loop

    async def _stop_jobs(self) -> None:
        """A stopped turn still saves its text, so wait for it and do not cancel it twice."""
        for job in self._jobs:
            if not job.cancelling():
                job.cancel()
        await asyncio.gather(*self._jobs, return_exceptions=True)
