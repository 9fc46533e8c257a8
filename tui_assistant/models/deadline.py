"""One limit on a whole piece of work, however many model calls and waits it holds."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from tui_assistant.errors import IncompleteReply


@asynccontextmanager
async def deadline(
    seconds: float, setting: str = "deadline_seconds under [chat]"
) -> AsyncIterator[None]:
    try:
        async with asyncio.timeout(seconds) as limit:
            yield
    except TimeoutError:
        if not limit.expired():
            raise
        raise IncompleteReply(
            f"The model did not finish within {seconds:g} seconds.",
            f"Try again, choose a faster model, or raise {setting} in settings.toml.",
        ) from None
