"""Whether search finds the evidence page, and how long one search takes."""

import shutil
import statistics
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path

from benchmarks import stock
from benchmarks.processes import measure
from benchmarks.report import Row
from benchmarks.sets import answerable, has_evidence
from tui_assistant.events import ignore
from tui_assistant.library.library import Library
from tui_assistant.settings import Home, LibrarySettings
from tui_assistant.store.database import Store

# Each set with its depth and its target.
_SETS = {
    "financebench": (5, 0.72),
    "mmlongbench-doc": (5, 0.87),
    "norquad": (1, 0.84),
    "swequad-mc": (1, 0.84),
    "xquad-en": (1, 0.96),
    "xquad-vi": (1, 0.95),
}
_WITH_VECTORS = ("financebench", "mmlongbench-doc", "xquad-en")  # the sets in English


@dataclass
class _Outcome:
    found: list[bool] = field(default_factory=list)
    absent: list[bool] = field(default_factory=list)
    seconds: list[float] = field(default_factory=list)

    @property
    def rate(self) -> str:
        return f"{statistics.mean(self.found):.3f}"


def run(data: Path) -> Iterator[Row]:
    wrongly_absent = []
    for name, (depth, target) in _SETS.items():
        with tempfile.TemporaryDirectory() as folder:
            scratch, docs, cases = Path(folder), data / name / "docs", answerable(data / name)
            outcome = _search(scratch, docs, cases, depth)
            wrongly_absent += outcome.absent
            beside = []
            if name in _WITH_VECTORS:
                beside.append(f"keywords only {_search(scratch, docs, cases, depth, 'none').rate}")
            if name != "financebench":  # there it has the topic `stock`
                beside.append(f"stock stack {stock.hit_rate(data, name, depth):.3f}")
            what = f"{name}, hit@{depth} ({len(cases)} questions)"
            yield Row(what, outcome.rate, f"at least {target}", "; ".join(beside))
            if name == "financebench":
                yield _renamed(scratch, docs, cases)
                yield from _speed(scratch, docs, cases, outcome)
    share = f"{sum(wrongly_absent)} of {len(wrongly_absent):,}"
    yield Row("answerable questions taken to be about an absent subject", share)


def _search(
    scratch: Path, docs: Path, cases: list[dict], depth: int, embedder: str = "default"
) -> _Outcome:
    home, outcome = Home(scratch, scratch), _Outcome()
    settings = LibrarySettings(embedder=embedder)
    with (
        closing(Store(home.database)) as store,
        closing(Library(home, store, settings, ignore)) as library,
    ):
        library.add([docs])
        library.wait()
        library.warm()
        for case in cases:
            within = library.resolve(case["files"]) if "files" in case else None
            started = time.perf_counter()
            result = library.search(case["question"], within=within)
            outcome.seconds.append(time.perf_counter() - started)
            places = [(hit.document.name, hit.page.number) for hit in result.hits]
            outcome.found.append(has_evidence(case, places, depth))
            outcome.absent.append(bool(result.absent))
    return outcome


def _renamed(scratch: Path, docs: Path, cases: list[dict]) -> Row:
    (scratch / "scans").mkdir()
    names = {path.name: f"scan-{n:02}.pdf" for n, path in enumerate(sorted(docs.iterdir()), 1)}
    for old, new in names.items():
        shutil.copyfile(docs / old, scratch / "scans" / new)
    cases = [{**case, "doc": names[case["doc"]]} for case in cases]
    outcome = _search(scratch, scratch / "scans", cases, 5)
    return Row("the same, files renamed to scan-01.pdf...", outcome.rate, "at least 0.65")


def _speed(scratch: Path, docs: Path, cases: list[dict], outcome: _Outcome) -> Iterator[Row]:
    p95 = statistics.quantiles(outcome.seconds, n=20)[-1]
    yield Row("one search of those files, warm, p95", f"{1000 * p95:.0f} ms", "under 150 ms")
    command = (sys.executable, "-m", "tui_assistant", "search", "--json")
    costs = [measure(*command, case["question"], docs, home=scratch) for case in cases[:3]]
    cost = sorted(costs, key=lambda cost: cost.seconds)[1]
    result = f"{cost.seconds:.2f} s ({cost.cpu_seconds:.2f} CPU s), {cost.megabytes:.0f} MB"
    yield Row("one whole `docassist search` process, median of 3", result, "within 1.5 s")
