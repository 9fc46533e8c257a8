"""The one place where users' text files are read and written."""

import json
import os
import tempfile
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any, TypeVar

import msgspec

from tui_assistant.errors import StoreError, UsageError

T = TypeVar("T")
Line = tuple[int, T, str]  # its number, meaning and text


def decode(data: bytes, name: str) -> str:
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        raise UsageError(f"{name} is not UTF-8 text.", "Save it as UTF-8.") from error
    return text.replace("\r\n", "\n").replace("\r", "\n")


def read_text(path: Path) -> str:
    try:
        return decode(path.read_bytes(), str(path))
    except OSError as error:
        raise UsageError(f"Cannot read {path}: {error.strerror}.", "Check the path.") from error


def write_text(path: Path, text: str, encoding: str = "utf-8") -> None:
    """All or nothing, and readable by its owner only: exports quote confidential documents."""
    data = text.encode(encoding, errors="replace")
    try:
        if path.exists() and not path.is_file():
            path.write_bytes(data)  # a pipe or a device cannot be replaced
            return
        target = path.resolve()
        handle, draft = tempfile.mkstemp(dir=target.parent, prefix=".docassist-")
        try:
            with os.fdopen(handle, "wb") as file:
                file.write(data)
                file.flush()
                os.fsync(handle)
            Path(draft).replace(target)
        finally:
            Path(draft).unlink(missing_ok=True)
    except OSError as error:
        raise StoreError(
            f"Cannot write {path}: {error.strerror}.", "Choose a folder that you can write to."
        ) from error


def read_json_lines(path: Path, parse: Callable[[dict[str, Any]], T], shape: str) -> list[Line[T]]:
    """Keys come in lower case. `parse` raises ValueError for a bad line; `shape` is the remedy."""
    lines = []
    for number, text in enumerate(read_text(path).split("\n"), 1):
        if text.strip():
            try:
                fields = msgspec.json.decode(text, type=dict[str, Any])
                record = parse({key.strip().lower(): value for key, value in fields.items()})
            except (msgspec.DecodeError, ValueError) as error:
                raise UsageError(f"{path}, line {number}: {error}.", shape) from error
            lines.append((number, record, text))
    return lines


def json_lines(records: Iterable[dict[str, Any]]) -> str:
    return "".join(json.dumps(record, ensure_ascii=False) + "\n" for record in records)
