"""The stock stack as a peer. Its run on all of financebench is so long that it is a topic apart."""

import statistics
import tempfile
from collections.abc import Iterator
from pathlib import Path

from benchmarks.processes import Cost, measure
from benchmarks.report import Row
from benchmarks.sets import answerable, has_evidence
from tui_assistant.text.files import json_lines


def run(data: Path) -> Iterator[Row]:
    yield Row("financebench, hit@5 of the stock stack", f"{hit_rate(data, 'financebench', 5):.3f}")


def command(data: Path, store: Path, verb: str, target: Path) -> Cost:
    script = data.parent / "bench" / "stock.py"
    return measure("uv", "run", "--quiet", "--script", script, store, verb, target)


def hit_rate(data: Path, name: str, depth: int) -> float:
    cases = answerable(data / name)
    with tempfile.TemporaryDirectory() as folder:
        store, asked = Path(folder) / "store", Path(folder) / "questions.jsonl"
        asked.write_text(json_lines(cases), encoding="utf-8")
        command(data, store, "index", data / name / "docs")
        results = command(data, store, "search", asked).lines
    return statistics.mean(
        has_evidence(case, [(hit["file"], hit["page"]) for hit in result["hits"]], depth)
        for case, result in zip(cases, results, strict=True)
    )
