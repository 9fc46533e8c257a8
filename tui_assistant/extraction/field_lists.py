"""Reads a list of fields, from a file or as typed. Mistakes are named before any model call."""

import re
import tomllib
from collections.abc import Iterator, Sequence
from difflib import get_close_matches
from pathlib import Path
from typing import Any

import msgspec

from tui_assistant.errors import UsageError
from tui_assistant.extraction.fields import Detail, Field, Type
from tui_assistant.grid.forms import read_form, shipped_names
from tui_assistant.text.lists import list_items

MAX_FIELDS = 200
MAX_DETAILS = 12
MAX_NAME = 100
MAX_DESCRIPTION = 600

_TYPES: dict[str, Type] = {
    **dict.fromkeys(("text", "string"), "text"),
    **dict.fromkeys(("number", "integer"), "number"),
    **dict.fromkeys(("amount", "money", "duration"), "amount"),
    **dict.fromkeys(("boolean", "yes/no"), "boolean"),
    "date": "date",
}
# A colon or a dash starts the description, unless it stands in brackets.
_DESCRIPTION = re.compile(r"(?::|\s[-–—]\s)(?![^()]*\))")
_BRACKETS = re.compile(r"(.*?)\s*\(([^()]*)\)")
_FINDINGS = re.compile(r"(.*?)\s*\(\s*list(?: of)?\s*:(.*?)\)\s*(?:[:–—-](.*))?", re.IGNORECASE)
_SEPARATOR = re.compile(r"[,;](?![^()]*\))")
_LINE_FORM = 'Write a field like "fee (amount): the monthly fee".'


class _File(msgspec.Struct, forbid_unknown_fields=True):
    field: tuple[Field, ...] = ()


def shipped_field_lists() -> list[str]:
    return shipped_names("fields")


def load_fields(name: str | Path) -> tuple[Field, ...]:
    """`name` is a file, or one of `shipped_field_lists()`."""
    return read_form(name, "fields", _plain, _toml)


def parse_fields(lines: Sequence[str], after: Sequence[Field] = ()) -> tuple[Field, ...]:
    """Each line is `name (type): description`, or several bare names with commas between."""
    if any(len(line) > 2 * MAX_DESCRIPTION for line in lines):
        raise UsageError("A field's line is too long.", "Describe the field in a sentence or two.")
    return _checked([*after, *(field for line in lines for field in _fields_in(line))])


def _plain(text: str, title: str) -> tuple[Field, ...]:
    return parse_fields([line for line, _ in list_items(text, guess_title=False)])


def _toml(text: str, title: str) -> tuple[Field, ...]:
    try:
        return _checked(msgspec.convert(_tidied(tomllib.loads(text)), _File).field)
    except msgspec.ValidationError as error:
        keys = ", ".join(Field.__struct_fields__)
        remedy = f"A [[field]] has the keys {keys}. The types are {', '.join(_TYPES)}."
        raise UsageError(f"{error}.".replace("$.", ""), remedy) from error


def _tidied(value: Any) -> Any:
    """Keys and types in any letter case."""
    if isinstance(value, list):
        return [_tidied(entry) for entry in value]
    if not isinstance(value, dict):
        return value
    table = {key.lower(): _tidied(entry) for key, entry in value.items()}
    if len(table) < len(value):
        raise UsageError("a key is written both with and without capitals.", "Use lower case.")
    if isinstance(table.get("type"), str):
        table["type"] = _TYPES.get(table["type"].strip().lower(), table["type"])
    return table


def _fields_in(line: str) -> Iterator[Field]:
    line = " ".join(re.sub(r"\*\*|`", "", line).split())
    if findings := _FINDINGS.fullmatch(line):
        details = (_field(written, "") for written in _names(findings[2]))
        yield Field(
            findings[1],
            (findings[3] or "").strip(),
            details=tuple(Detail(detail.name, type=detail.type) for detail in details),
        )
        return
    head, *rest = _DESCRIPTION.split(line, maxsplit=1)
    names = _names(head)
    if rest or any(len(name.partition("(")[0].split()) > 3 for name in names):
        yield _field(head.strip(), "".join(rest).strip())
    else:
        yield from (_field(name, "") for name in names)


def _names(written: str) -> list[str]:
    return list(filter(None, map(str.strip, _SEPARATOR.split(written))))


def _field(head: str, description: str) -> Field:
    if bracketed := _BRACKETS.fullmatch(head):
        if kind := _kind(bracketed[2]):
            return Field(bracketed[1], description, kind[0], list=kind[1])
        if close := get_close_matches(bracketed[2].lower(), [*_TYPES, "list"], 1, cutoff=0.75):
            raise UsageError(f'"{bracketed[2]}" in {head} is no type.', f"Did you mean {close[0]}?")
    if kind := _kind(description):
        return Field(head, "", kind[0], list=kind[1])
    return Field(head, description)


def _kind(written: str) -> tuple[Type, bool] | None:
    """The type, and whether it is a list of them."""
    written = written.strip().lower()
    if written == "list":
        return "text", True
    kind = _TYPES.get(written.removeprefix("list of ").removesuffix("s"))
    return (kind, written.startswith("list of ")) if kind else None


def _checked(fields: Sequence[Field]) -> tuple[Field, ...]:
    if not fields:
        raise UsageError("There are no fields.", _LINE_FORM)
    _check_names(fields, MAX_FIELDS, "fields", set())
    for field in fields:
        _check_names(field.details, MAX_DETAILS, f"details in {field.name}", {"quotes"})
        if field.details and (field.type != "text" or field.options):
            raise UsageError(f"{field.name} has details and a type.", "Give the details the types.")
    return tuple(fields)


def _check_names(slots: Sequence[Detail], limit: int, what: str, taken: set[str]) -> None:
    if len(slots) > limit:
        raise UsageError(f"There are {len(slots)} {what}; the limit is {limit}.", "Use fewer.")
    for slot in slots:
        if not slot.key or len(slot.name) > MAX_NAME or len(slot.description) > MAX_DESCRIPTION:
            raise UsageError(
                f'"{slot.name[:MAX_NAME]}" needs a name of 1 to {MAX_NAME} characters, '
                f"and a description of at most {MAX_DESCRIPTION}.",
                _LINE_FORM,
            )
        if slot.key in taken:
            raise UsageError(f"The name {slot.name} is taken.", f"Give the {what} different names.")
        if slot.options and slot.type != "text":
            raise UsageError(f"{slot.name} has both options and a type.", "Remove one of them.")
        taken.add(slot.key)
