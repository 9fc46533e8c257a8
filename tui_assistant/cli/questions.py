"""The question on the command line, or the file of questions that takes its place."""

from dataclasses import dataclass
from pathlib import Path

import click
import msgspec

from tui_assistant.errors import UsageError
from tui_assistant.text.files import read_json_lines

_SHAPE = 'Write one object a line, such as {"question": "...", "files": ["a.pdf"]}.'


@dataclass(frozen=True)
class Question:
    text: str
    files: tuple[str, ...] = ()


class _Line(msgspec.Struct):
    question: str
    files: list[str] | str | None = None


def questions_and_paths(
    arguments: tuple[str, ...], questions_file: Path | None
) -> tuple[list[Question], list[Path]]:
    if questions_file:
        return _read(questions_file), [Path(path) for path in arguments]
    if not arguments or not arguments[0].strip():
        raise click.UsageError("Give a question, or --questions FILE.")
    return [Question(arguments[0])], [Path(path) for path in arguments[1:]]


def _read(path: Path) -> list[Question]:
    if lines := read_json_lines(path, _question, _SHAPE):
        return [question for _, question, _ in lines]
    raise UsageError(f"{path} holds no questions.", _SHAPE)


def _question(fields: dict[str, object]) -> Question:
    line = msgspec.convert(fields, _Line)
    files = [line.files] if isinstance(line.files, str) else line.files or []
    return Question(line.question, tuple(name for name in files if name))
