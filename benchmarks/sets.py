"""Reads the public data sets, and scores a search against them."""

import json
from pathlib import Path


def records(path: Path) -> list[dict]:
    with path.open(encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def questions(folder: Path) -> list[dict]:
    return records(folder / "questions.jsonl")


def answerable(folder: Path) -> list[dict]:
    return [case for case in questions(folder) if case["pages"]]


def has_evidence(case: dict, places: list[tuple[str, int]], depth: int) -> bool:
    """Whether an evidence page is among the first `depth` distinct pages."""
    first = list(dict.fromkeys(places))[:depth]
    return any((case["doc"], page) in first for page in case["pages"])
