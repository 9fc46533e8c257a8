"""Answer keys: JSON lines that say what is right for a file and an item or a field."""

import os
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import Any

import msgspec

from tui_assistant.documents import Document
from tui_assistant.errors import UsageError
from tui_assistant.grid.cells import Cell, Outcome, Verdict
from tui_assistant.text.files import json_lines, read_json_lines, write_text

_SHAPE = 'Write each line like {"file": "nda.pdf", "item": "term", "verdict": "yes"}.'


@dataclass(frozen=True)
class Expected:
    """One line of a key. What `--json` prints is such a line too."""

    file: str
    item: str | int = ""
    field: str = ""
    verdict: Verdict | None = None
    outcome: Outcome | None = None
    value: Any = None

    @property
    def column(self) -> str:
        return str(self.item) or self.field


def read_key(path: Path) -> list[Expected]:
    key: dict[tuple[str, str], Expected] = {}
    for number, expected, _ in read_json_lines(path, _parsed, _SHAPE):
        if key.setdefault((expected.file, expected.column), expected) != expected:
            raise UsageError(
                f"{path}, line {number} contradicts an earlier line on {expected.column}"
                f" in {expected.file}.",
                "Keep one of them.",
            )
    if not key:
        raise UsageError(f"{path} is empty.", _SHAPE)
    return list(key.values())


def key_files(key: Sequence[Expected], path: Path) -> list[Path]:
    """The files that a key names; a relative name starts from the key's own folder."""
    return list(dict.fromkeys(path.parent / expected.file for expected in key))


def document_of(expected: Expected, documents: Sequence[Document]) -> Document:
    """The one document whose path ends as the key's line says."""
    wanted = tuple(part for part in _parts(expected.file) if part != "..")
    matches = [d for d in documents if _parts(d.file)[-len(wanted) :] == wanted]
    if len(matches) != 1:
        raise UsageError(
            f"The answer key names {expected.file}, which matches {len(matches)} of the documents.",
            "Give that file to the command, and name it in the key with enough of its folder.",
        )
    return matches[0]


def write_key(cells: Sequence[Cell], path: Path) -> int:
    """Add the cells that a person decided or rated up to the key; returns how many."""
    confirmed = [
        _expected(cell, path.parent)
        for cell in cells
        if cell.decided_by == "person" or (cell.thumb == "up" and cell.status != "cannot_tell")
    ]
    if confirmed:
        new = {(line.file, line.column): vars(line) for line in confirmed}
        earlier = read_json_lines(path, _parsed, _SHAPE) if path.exists() else ()
        kept = "".join(f"{text}\n" for _, e, text in earlier if (e.file, e.column) not in new)
        records = ({k: v for k, v in line.items() if v not in ("", None)} for line in new.values())
        write_text(path, kept + json_lines(records))
    return len(confirmed)


def _parsed(written: dict[str, Any]) -> Expected:
    for name in ("verdict", "outcome"):
        if isinstance(written.get(name), str):
            written[name] = "_".join(written[name].lower().split()) or None
    expected = msgspec.convert(written, Expected)
    if not expected.field and not (expected.column and expected.verdict):
        raise ValueError("it needs an item and its verdict")
    return expected


def _expected(cell: Cell, folder: Path) -> Expected:
    try:
        file = Path(os.path.relpath(cell.document.file, folder)).as_posix()
    except ValueError:  # another drive
        file = cell.document.file
    match cell.status:
        case "found" | "absent":
            return Expected(file, field=cell.column.id, value=cell.value)
        case verdict:
            return Expected(file, item=cell.column.id, verdict=verdict)


def _parts(file: str) -> tuple[str, ...]:
    return PurePosixPath(unicodedata.normalize("NFC", file).casefold().replace("\\", "/")).parts
