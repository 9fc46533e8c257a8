"""Checklist review on ContractNLI, through the command: quotes and speed, then a real model.

The model's part runs when DOCASSIST_TEST_OLLAMA names a server that has smol360.
"""

import json
import os
import subprocess
import sys
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import fmean
from tempfile import TemporaryDirectory
from typing import Any

from benchmarks.report import Row
from benchmarks.sets import records

_VERDICTS = {"Entailment": "yes", "Contradiction": "no", "NotMentioned": "not_mentioned"}
_SAMPLE = 3

Lines = dict[tuple[str, str], dict[str, Any]]  # by file name and item


def run(data: Path) -> Iterator[Row]:
    folder = data / "contractnli"
    items = json.loads((folder / "checklist.json").read_text(encoding="utf-8"))
    labels = {(label["doc"], label["item"]): label for label in records(folder / "labels.jsonl")}
    files = sorted((folder / "docs").iterdir())

    started = time.perf_counter()
    found = _review(files, items, "none")
    rate = len(files) / (time.perf_counter() - started)
    hits = fmean(
        any(
            _overlap(e["quote"], span) for e in found[key]["evidence"] for span in label["evidence"]
        )
        for key, label in labels.items()
        if label["evidence"]
    )
    yield Row("contractnli: one of three quotes hits a labelled span", f"{hits:.3f}", "0.80")
    yield Row("contractnli: documents a second, from an empty home", f"{rate:.1f}", "5")

    if os.environ.get("DOCASSIST_TEST_OLLAMA"):
        shortest = sorted(files, key=lambda file: file.stat().st_size)[:_SAMPLE]
        yield from _accuracy(_review(shortest, items, "ollama:smol360"), labels)


def _review(files: Sequence[Path], items: list[dict[str, str]], model: str) -> Lines:
    with TemporaryDirectory() as home:
        checklist = Path(home) / "checklist.txt"
        checklist.write_text("\n".join(item["text"] for item in items), encoding="utf-8")
        command = [sys.executable, "-m", "tui_assistant", "review", *map(str, files)]
        host = os.environ.get("DOCASSIST_TEST_OLLAMA", "")
        printed = subprocess.run(
            [*command, "--checklist", str(checklist), "--model", model, "--json"],
            env={**os.environ, "DOCASSIST_HOME": home, "OLLAMA_HOST": host},
            stdout=subprocess.PIPE,
            check=model == "none",
        ).stdout
    return {
        (Path(line["file"]).name, items[int(line["item"]) - 1]["id"]): line
        for line in map(json.loads, printed.splitlines())
    }


def _overlap(quote: str, span: str) -> bool:
    quote, span = " ".join(quote.split()), " ".join(span.split())
    return quote in span or span in quote


def _accuracy(found: Lines, labels: Lines) -> Iterator[Row]:
    counts = Counter((item, label["label"]) for (_, item), label in labels.items())

    def commonest(item: str) -> str:
        return max(_VERDICTS, key=lambda label: counts[item, label])

    def guessing(keys: Lines) -> float:
        return fmean(labels[key]["label"] == commonest(key[1]) for key in keys)

    right = fmean(line["verdict"] == _VERDICTS[labels[k]["label"]] for k, line in found.items())
    yield Row(
        f"smol360: verdicts right on the {_SAMPLE} shortest files ({len(found)} items)",
        f"{right:.2f}",
        beside=f"commonest label: {guessing(found):.2f} on these, {guessing(labels):.2f} on all",
    )
    open_ = fmean(line["verdict"] == "cannot_tell" for line in found.values())
    yield Row("smol360: cannot_tell", f"{open_:.2f}")
