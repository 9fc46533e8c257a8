"""Indexing speed and memory on FinanceBench, beside bare PDFium and the stock stack."""

import os
import shutil
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from benchmarks import stock
from benchmarks.processes import KEYWORDS_ONLY, Cost, index, measure
from benchmarks.report import Row
from benchmarks.sets import questions
from tui_assistant.bundle import bundled

_STOCK_SAMPLE_PAGES = 200
_PAIRS = 5


def run(data: Path) -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        docs = scratch / "docs"
        shutil.copytree(data / "financebench" / "docs", docs, copy_function=shutil.copyfile)
        docs.chmod(0o700)
        index(scratch / "downloads", bundled("sample_docs"))  # so that no download is timed

        bare, keywords = _middle_pair(docs, scratch)
        pages = _pages(keywords)
        scans = sum(len(report["unread_pages"]) for report in keywords.lines)
        yield Row(
            f"{pages:,} pages searchable by keyword ({scans} of them still need OCR)",
            f"{keywords.seconds:.1f} s, {keywords.seconds / bare.seconds:.2f} times bare PDFium "
            f"({keywords.cpu_seconds:.0f} CPU s)",
            "at most 1.5 times",
            f"bare PDFium {bare.seconds:.1f} s ({bare.cpu_seconds:.0f} CPU s)",
        )

        full = index(scratch / "full", docs)
        peer = _stock_pages_per_second(data, scratch, keywords.lines)
        yield Row(
            "fully indexed, with OCR and vectors",
            f"{full.seconds:.1f} s ({full.cpu_seconds:.0f} CPU s), "
            f"{pages / full.seconds:.0f} pages/s, {pages / full.seconds / peer:.0f} times stock",
            "at least 20 times",
            f"stock stack {peer:.1f} pages/s",
        )
        yield Row("peak memory, all processes", f"{full.megabytes:,.0f} MB", "under 1,200 MB")
        yield _first_answer(data, docs, scratch / "first", keywords.lines)
        yield from _unchanged(docs, scratch / "full")


def _middle_pair(docs: Path, scratch: Path) -> tuple[Cost, Cost]:
    """Bare PDFium and ours take turns, and the pair with the median ratio counts."""
    pairs = [
        (
            measure(sys.executable, "-m", "benchmarks.bare_pdfium", docs),
            index(scratch / f"keywords-{number}", docs, settings=KEYWORDS_ONLY),
        )
        for number in range(_PAIRS)
    ]
    return sorted(pairs, key=lambda pair: pair[1].seconds / pair[0].seconds)[_PAIRS // 2]


def _pages(cost: Cost) -> int:
    return sum(report["pages"] for report in cost.lines)


def _stock_pages_per_second(data: Path, scratch: Path, reports: list[dict]) -> float:
    """On a sample of the files, less what it takes to start up and index one word."""
    sample, word, pages = scratch / "sample", scratch / "word", 0
    sample.mkdir()
    for report in reports:
        if pages < _STOCK_SAMPLE_PAGES:
            shutil.copy(report["file"], sample)
            pages += report["pages"]
    word.mkdir()
    (word / "word.txt").write_text("word", encoding="utf-8")
    _install, start_up, whole = (
        stock.command(data, scratch / f"stock-{number}", "index", docs).seconds
        for number, docs in enumerate((word, word, sample))
    )
    return pages / (whole - start_up)


def _first_answer(data: Path, docs: Path, home: Path, reports: list[dict]) -> Row:
    """About the longest file that has a question."""
    lengths = {Path(report["file"]).name: report["pages"] for report in reports}
    case = max(questions(data / "financebench"), key=lambda case: lengths[case["doc"]])
    script = (sys.executable, "-m", "benchmarks.first_answer")
    [result] = measure(*script, docs, case["question"], home=home).lines
    cites = "cites it" if case["doc"] in result["cited"] else "does not cite it"
    return Row(
        f"a question on one {lengths[case['doc']]}-page file, from a first start",
        f"{result['seconds']:.1f} s; {cites}; {result['unread']} files still unread",
        "within 8 s",
    )


def _unchanged(docs: Path, home: Path) -> Iterator[Row]:
    again = index(home, docs)
    assert {report["status"] for report in again.lines} == {"unchanged"}
    yield Row("`index` again with nothing changed", f"{again.seconds:.2f} s", "under 1 s")

    path = min(docs.iterdir(), key=lambda path: path.stat().st_size)
    before = path.stat()
    path.write_bytes(path.read_bytes().replace(b"%PDF-1.", b"%PDF-2.", 1))
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
    read = [report["file"] for report in index(home, docs).lines if report["status"] == "indexed"]
    noticed = "noticed" if read == [str(path)] else "missed"
    yield Row("an edit that keeps the size and modification time", noticed, "noticed")
