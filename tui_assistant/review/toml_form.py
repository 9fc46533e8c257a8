"""The TOML form of a checklist, and the mistakes that can be made in it."""

import re
import tomllib
from collections.abc import Collection, Mapping
from difflib import get_close_matches
from graphlib import CycleError, TopologicalSorter
from typing import Any, TypeVar

import msgspec

from tui_assistant.errors import UsageError
from tui_assistant.grid.amounts import parse_unit
from tui_assistant.review.countries import country_code
from tui_assistant.review.items import GATE, Checklist, Condition, Item, Rule, Table

T = TypeVar("T")

_ID = re.compile(r"\w[\w.-]{0,39}")


class _Gate(Table, frozen=True):
    question: str
    message: str = "This is not the kind of document that the checklist is for."
    keywords: tuple[str, ...] = ()


class _File(Table, frozen=True):
    item: tuple[dict[str, Any], ...] = ()
    title: str = ""
    gate: _Gate | None = None
    lists: dict[str, tuple[str, ...]] = msgspec.field(default_factory=dict)


def read_toml(text: str, title: str) -> Checklist:
    file = _convert(tomllib.loads(text), _File, "")
    items = [
        _convert({"id": str(n), **table}, Item, f"item {table.get('id', n)}: ")
        for n, table in enumerate(file.item, 1)
    ]
    if not items:
        raise UsageError("it has no items.", "Add an [[item]] with a question.")
    _check_ids(items)
    _check_conditions(items)
    for item in items:
        if item.unit and (item.extract != "number" or not parse_unit(item.unit)):
            raise UsageError(
                f'item {item.id} cannot have the unit "{item.unit}".',
                'With extract = "number", use a unit such as days, years, %, kg or EUR.',
            )
        for rule in item.rules:
            _check_rule(item, rule, file.lists)
    if gate := file.gate:
        rules = (Rule("pass", verdict="yes"), Rule("fail", gate.message))
        items.insert(0, Item(GATE, gate.question, keywords=gate.keywords, rules=rules))
    return Checklist(file.title or title, tuple(items), file.lists)


def _convert(table: dict[str, Any], kind: type[T], where: str) -> T:
    try:
        return msgspec.convert(table, kind)
    except msgspec.ValidationError as error:
        remedy = "Correct that value."
        if unknown := re.search(r"unknown field `(.*?)`", str(error)):
            tables = (_File, _Gate, Item, Condition, Rule)
            keys = {key for known in tables for key in known.__struct_fields__}
            remedy = _suggest(unknown[1], keys - {unknown[1]}, "Remove or move that key.")
        raise UsageError(f"{where}{error}.".replace("$.", ""), remedy) from error


def _suggest(wrong: str, known: Collection[str], otherwise: str) -> str:
    close = get_close_matches(wrong.lower(), known, n=1)
    return f"Did you mean {close[0]}?" if close else otherwise


def _check_ids(items: list[Item]) -> None:
    taken = {GATE}
    for item in items:
        if not _ID.fullmatch(item.id):
            raise UsageError(
                f'"{item.id}" cannot be an id.', "Use up to 40 letters, digits, dots and hyphens."
            )
        if item.id in taken:
            raise UsageError(f"the id {item.id} is taken.", "Give each item its own.")
        taken.add(item.id)


def _check_conditions(items: list[Item]) -> None:
    ids = [item.id for item in items]
    parents = {item.id: [item.only_if.item] for item in items if item.only_if}
    for child, [parent] in parents.items():
        if parent not in ids:
            raise UsageError(
                f"item {child} depends on {parent}, which is not an item.",
                _suggest(parent, ids, "Name another item's id."),
            )
    try:
        TopologicalSorter(parents).prepare()
    except CycleError as error:
        raise UsageError(
            f"items depend on each other in a cycle: {' -> '.join(error.args[1])}.",
            "Remove one only_if.",
        ) from error


def _check_rule(item: Item, rule: Rule, lists: Mapping[str, tuple[str, ...]]) -> None:
    if rule.has_limit and item.extract != "number":
        raise UsageError(
            f"item {item.id} has a limit, but extracts no number.",
            'Set extract = "number".',
        )
    if rule.lists and item.extract not in ("text", "countries"):
        raise UsageError(
            f"item {item.id} looks in a list, but extracts no names.",
            'Set extract to "text" or "countries".',
        )
    for name in rule.lists:
        if name not in lists:
            raise UsageError(
                f"item {item.id} uses the list {name}, which is not under [lists].",
                _suggest(name, lists, "Add it there."),
            )
    if item.extract == "countries" and rule.any_outside:
        # A misspelt member would count as a country outside the list.
        for entry in lists[rule.any_outside]:
            if not country_code(entry):
                raise UsageError(
                    f'"{entry}" in the list {rule.any_outside} is not a country.',
                    "Write its usual name or its two-letter code.",
                )
