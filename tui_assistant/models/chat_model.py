"""The one way to call a language model: a reply is whole and saw the whole prompt, or it raises."""

import asyncio
import json
import time
from collections.abc import AsyncGenerator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any, cast

from langchain_core.language_models import BaseChatModel
from langchain_core.messages import AIMessage, BaseMessage, HumanMessage
from langchain_core.tools import BaseTool

from tui_assistant.errors import ModelError
from tui_assistant.events import Emit, Event, Notice, ignore
from tui_assistant.models import clients, failures, ollama
from tui_assistant.models.addresses import Provider
from tui_assistant.models.choice import RECOMMENDED_MODEL, ModelChoice
from tui_assistant.models.deadline import deadline
from tui_assistant.models.schemas import Schema, parse_reply
from tui_assistant.models.server import Json, Server
from tui_assistant.models.streaming import Reply
from tui_assistant.models.tokens import count_tokens
from tui_assistant.models.traced import TracedModel
from tui_assistant.models.waiting import Patience
from tui_assistant.settings import Settings

# After this long without a reply, Ollama may have unloaded the model or been restarted.
_FRESH_SECONDS = 240
_REASONING_TOKENS = 8192


@dataclass(frozen=True)
class Limits:
    window: int
    tools: bool


class ChatModel:
    """Usable from any thread and event loop."""

    def __init__(self, choice: ModelChoice, settings: Settings) -> None:
        self.choice = choice
        self._settings = settings
        self._server = Server(cast(Provider, choice.provider), settings, choice.name)
        self._limits: Limits | None = None
        self._last_heard = 0.0
        self._think: bool | str = False
        self._must_reason = False

    def count_tokens(self, text: str) -> int:
        return count_tokens(text)

    async def prepare(self) -> Limits:
        """Load the model and learn its window. Free to call again while the model is in use."""
        if self._limits and time.time() - self._last_heard < _FRESH_SECONDS:
            return self._limits
        if self.choice.provider == "ollama":
            limits = await self._load_ollama()
        elif self.choice.provider == "azure":
            limits = Limits(self._settings.azure.context_window, tools=True)
        else:
            limits = Limits(self._settings.openai.context_window, self._settings.openai.tools)
        _ = self._client  # made now, so that the first question does not pay for it
        self._limits, self._last_heard = limits, time.time()
        return limits

    async def reply(
        self,
        messages: Sequence[BaseMessage],
        *,
        max_tokens: int,
        tools: Sequence[BaseTool] = (),
        emit: Emit = ignore,
    ) -> AIMessage:
        """Emits TextDelta, TextReset when the text so far was reasoning, and Notice for waits."""
        model = self._traced(max_tokens, None, emit)
        return await (model.bind_tools(tools) if tools else model).ainvoke(messages)

    async def structured(
        self,
        messages: Sequence[BaseMessage],
        schema: type[Schema],
        *,
        max_tokens: int,
        emit: Emit = ignore,
    ) -> Schema:
        """The schema constrains the reply but is not in the prompt: say there what you want."""
        model = self._traced(max_tokens, schema.model_json_schema(), _only_notices(emit))
        return parse_reply((await model.ainvoke(messages)).text, schema)

    def langchain(self, *, max_tokens: int = 1024, emit: Emit = ignore) -> BaseChatModel:
        """For agent libraries; async only. It has every guard that `reply` has."""
        return self._traced(max_tokens, None, _only_notices(emit))

    async def diagnose(self) -> str:
        """One line for `doctor`, after a real request that holds nothing of the user's."""
        async with deadline(self._settings.chat.deadline_seconds):
            limits = await self.prepare()
            with suppress(failures.OutOfTokens):  # it answered, if at length
                await self._complete([HumanMessage("Say OK.")], [], 16, None, ignore)
        tools = "calls tools" if limits.tools else "cannot call tools"
        return f"{self.choice.label} answers, has a window of {limits.window:,} tokens and {tools}."

    @cached_property
    def _client(self) -> BaseChatModel:
        return clients.make_client(self._server)

    async def _load_ollama(self) -> Limits:
        name = self.choice.name
        model = ollama.OllamaModel.shown(
            name, await self._server.acall("/api/show", {"model": name})
        )
        if model.cloud_host and not self.choice.cloud_host:
            raise ModelError(
                f"{name} is a cloud model: Ollama would send your text to {model.cloud_host}.",
                "Choose a local model, or choose this one again to use it as a remote one.",
            )
        if not model.chats:
            raise ModelError(
                f"{name} is not a chat model.", f"Get one with: ollama pull {RECOMMENDED_MODEL}"
            )
        self._think = model.least_thinking
        window = await ollama.load(self._server, model, self._settings.ollama.keep_alive)
        return Limits(window, "tools" in model.capabilities)

    def _traced(self, max_tokens: int, schema: Json | None, emit: Emit) -> TracedModel:
        call = partial(self._complete, max_tokens=max_tokens, schema=schema, emit=emit)
        return TracedModel(name=self.choice.spec, choice=self.choice, call=call)

    async def _complete(
        self,
        messages: list[BaseMessage],
        tools: list[Json],
        max_tokens: int,
        schema: Json | None,
        emit: Emit,
    ) -> AIMessage:
        window = (await self.prepare()).window
        room = window - _prompt_tokens(messages, tools)
        if room < 0 and self.choice.provider != "ollama":
            # Ollama counts exactly and refuses; other servers may cut the prompt in silence.
            raise failures.too_long(self._server.provider)
        with_reasoning = max(max_tokens, min(max_tokens + _REASONING_TOKENS, room))
        patience = Patience(emit)
        while True:
            allowed = with_reasoning if self._must_reason else max_tokens
            reply = Reply(allowed, emit)
            try:
                message = await reply.read(self._stream(messages, tools, allowed, schema))
            except failures.ServerBusy as busy:
                await asyncio.sleep(patience.seconds_to_wait(busy))
            except failures.OutOfTokens as error:
                if not error.spent_on_reasoning or allowed == with_reasoning:
                    raise
                # Some models cannot be told not to reason, and it counts against the limit.
                self._must_reason = True
                reply.withdraw()
            except ModelError:
                self._limits = None  # the server may come back with another model or window
                raise
            else:
                return self._unless_overflowed(message, window)

    def _stream(
        self, messages: list[BaseMessage], tools: list[Json], max_tokens: int, schema: Json | None
    ) -> AsyncGenerator[Any, None]:
        if self.choice.provider == "ollama":
            options = clients.ollama_options(max_tokens, schema, self._think)
            options["keep_alive"] = self._settings.ollama.keep_alive
        else:
            options = clients.openai_options(max_tokens, schema)
        if tools:
            options["tools"] = tools
        # Below the client's own tracing, which would store reasoning and the server's raw errors.
        return cast(AsyncGenerator[Any, None], self._client._astream(messages, **options))

    def _unless_overflowed(self, message: AIMessage, window: int) -> AIMessage:
        """In Ollama, a long reply pushes the start of the prompt out of the window."""
        usage = message.usage_metadata
        if self.choice.provider == "ollama" and usage and usage["total_tokens"] > window:
            self._limits = None
            raise failures.too_long("ollama")
        self._last_heard = time.time()
        return message


def _prompt_tokens(messages: Sequence[BaseMessage], tools: list[Json]) -> int:
    return sum(count_tokens(message.text) for message in messages) + len(json.dumps(tools)) // 3


def _only_notices(emit: Emit) -> Emit:
    def forward(event: Event) -> None:
        if isinstance(event, Notice):
            emit(event)

    return forward
