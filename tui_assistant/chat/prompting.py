"""The chat's prompts: the files in `prompts/`, and the system prompt that `improve` may replace."""

import hashlib
from dataclasses import dataclass
from pathlib import Path

import msgspec

from tui_assistant.errors import UsageError
from tui_assistant.settings import Home
from tui_assistant.text.files import read_text, write_text
from tui_assistant.text.prompts import prompt_beside

NO_ANSWER = "NOT_IN_SOURCES"


@dataclass(frozen=True)
class SystemPrompt:
    text: str
    version: str


def template(name: str) -> str:
    return prompt_beside(__file__, name)


def shipped_prompt() -> SystemPrompt:
    text = template("answer")
    return SystemPrompt(text, f"shipped-{hashlib.sha256(text.encode()).hexdigest()[:8]}")


def active_prompt(home: Home) -> SystemPrompt:
    path = _adopted(home)
    if not path.exists():
        return shipped_prompt()
    try:
        return msgspec.json.decode(read_text(path), type=SystemPrompt)
    except msgspec.DecodeError as error:
        raise UsageError(f"{path}: {error}.", "Delete it to use the shipped prompt.") from error


def adopt_prompt(home: Home, prompt: SystemPrompt | None) -> None:
    """None goes back to the shipped prompt."""
    if prompt is None:
        _adopted(home).unlink(missing_ok=True)
    else:
        write_text(_adopted(home), msgspec.json.encode(prompt).decode())


def _adopted(home: Home) -> Path:
    return home.data / "prompt.json"
