"""Finds and reads the file that says what a grid's columns are: a checklist or a list of fields."""

import tomllib
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from tui_assistant.bundle import bundled
from tui_assistant.errors import UsageError
from tui_assistant.text.files import read_text

T = TypeVar("T")
Reader = Callable[[str, str], T]  # gets the text and a title

MAX_BYTES = 200_000


def shipped_names(folder: str) -> list[str]:
    return sorted(path.stem for path in (bundled("examples") / folder).glob("*.toml"))


def read_form(name: str | Path, folder: str, plain: Reader[T], toml: Reader[T]) -> T:
    """`name` is a file, or one shipped in examples/`folder`."""
    path = _find(Path(name).expanduser(), folder)
    read = {".txt": plain, ".md": plain, ".toml": toml}.get(path.suffix.lower())
    if read is None:
        raise UsageError(f"Cannot tell the form of {path}.", "End it in .txt, .md or .toml.")
    if path.stat().st_size > MAX_BYTES:
        raise UsageError(f"{path} is over {MAX_BYTES // 1000} kB.", "Split it.")
    text = read_text(path)
    try:
        return read(text, path.stem)
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise UsageError(f"{path}: {error}.", "Correct the TOML there.") from error
    except UsageError as error:
        raise UsageError(f"{path}: {error.message}", error.remedy) from error


def _find(path: Path, folder: str) -> Path:
    if path.is_file():
        return path
    names = shipped_names(folder)
    if str(path).lower() in names:
        return bundled("examples") / folder / f"{str(path).lower()}.toml"
    raise UsageError(f"There is no file {path}.", f"Name a file, or one of: {', '.join(names)}.")
