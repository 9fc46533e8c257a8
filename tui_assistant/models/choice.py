"""Which model answers, and whether it is on this machine. Light: it runs before the first frame."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import Literal

from tui_assistant.errors import ModelError, UsageError
from tui_assistant.events import Emit
from tui_assistant.models.addresses import ADDRESS_SETTINGS, Provider, address_of, host_of
from tui_assistant.privacy import is_this_machine
from tui_assistant.settings import Settings

RECOMMENDED_MODEL = "qwen3.5:4b"


@dataclass(frozen=True)
class ModelChoice:
    provider: Provider | Literal["none"]
    name: str = ""
    url: str = ""
    cloud_host: str = ""  # where Ollama passes the text on to

    @property
    def spec(self) -> str:
        return "none" if self.provider == "none" else f"{self.provider}:{self.name}"

    @property
    def remote_hosts(self) -> list[str]:
        """Every place off this machine that gets the prompts."""
        server = "" if is_this_machine(self.url) else self.url
        return [host_of(url) or url for url in (server, self.cloud_host) if url]

    @property
    def local(self) -> bool:
        return not self.remote_hosts

    @property
    def label(self) -> str:
        if self.provider == "none":
            return "no model, quotes only (local)"
        place = "local" if self.local else f"remote: {', '.join(self.remote_hosts)}"
        return f"{self.spec} ({place})"


NO_MODEL = ModelChoice("none")


def choose_model(settings: Settings) -> ModelChoice:
    if not settings.model:
        with suppress(ModelError):
            return next((m for m in _installed(settings) if not m.cloud_host), NO_MODEL)
        return NO_MODEL
    if settings.model.casefold() == "none":
        return NO_MODEL
    provider, name = split_spec(settings.model)
    url = address_of(provider, settings)
    return ModelChoice(provider, name, url, _cloud_host(provider, name, settings))


def split_spec(spec: str) -> tuple[Provider, str]:
    prefix, _, name = spec.partition(":")
    for provider in ADDRESS_SETTINGS:
        if prefix.strip().casefold() == provider and name.strip():
            return provider, name.strip()
    raise UsageError(
        f'"{spec}" does not name a model.',
        "Write none, ollama:NAME, azure:DEPLOYMENT or openai:NAME.",
    )


def list_ollama_models(settings: Settings) -> list[ModelChoice]:
    """The chat models to choose from. Raises ModelError when Ollama is not running."""
    return list(_installed(settings))


def pull_model(settings: Settings, name: str, emit: Emit) -> None:
    """Blocks, and emits StepProgress. To stop the download, raise from `emit`."""
    from tui_assistant.models.ollama import pull
    from tui_assistant.models.server import Server

    pull(Server("ollama", settings, name), name, emit)


def _installed(settings: Settings) -> Iterator[ModelChoice]:
    from tui_assistant.models.ollama import installed
    from tui_assistant.models.server import Server

    server = Server("ollama", settings)
    for name, cloud_host in installed(server, first=RECOMMENDED_MODEL):
        yield ModelChoice("ollama", name, server.url, cloud_host)


def _cloud_host(provider: Provider, name: str, settings: Settings) -> str:
    """An Ollama that cannot say now is asked again before any text is sent."""
    if provider == "azure":
        return ""
    from tui_assistant.models.ollama import cloud_host_by_name, describe
    from tui_assistant.models.server import Server

    if provider == "ollama" and not cloud_host_by_name(name):
        with suppress(ModelError):
            return describe(Server("ollama", settings, name), name).cloud_host
    return cloud_host_by_name(name)  # a compatible server may be Ollama too
