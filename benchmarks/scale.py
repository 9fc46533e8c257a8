"""Large inputs: ten times FinanceBench, one very large PDF, and thousands of small files."""

import random
import statistics
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from pypdf import PdfWriter
from pypdf.generic import DecodedStreamObject, NameObject

from benchmarks.processes import KEYWORDS_ONLY, index, measure
from benchmarks.report import Row
from benchmarks.sets import answerable
from tests.support.pdfs import make_pdf
from tui_assistant.bundle import bundled
from tui_assistant.library.library import Library
from tui_assistant.settings import Home, LibrarySettings
from tui_assistant.store.database import Store


def run(data: Path) -> Iterator[Row]:
    for part in (_small_files, _large_file, _ten_times):
        with tempfile.TemporaryDirectory() as folder:
            docs = Path(folder) / "docs"
            docs.mkdir()
            yield from part(data, docs, Path(folder) / "home")


def _passages(data: Path) -> list[str]:
    files = sorted((data / "xquad-en" / "docs").iterdir())
    return [page for path in files for page in path.read_text(encoding="utf-8").split("\f")]


def _small_files(data: Path, docs: Path, home: Path) -> Iterator[Row]:
    for number, text in enumerate(random.Random(0).choices(_passages(data), k=5000)):
        (docs / f"note-{number}.txt").write_text(f"Note {number}\n{text}", encoding="utf-8")
    first, again = (index(home, docs, settings=KEYWORDS_ONLY) for _ in range(2))
    assert all(report["status"] == "indexed" for report in first.lines)
    yield Row(
        "5,000 one-paragraph text files searchable",
        f"{first.seconds:.1f} s ({first.cpu_seconds:.1f} CPU s); unchanged {again.seconds:.1f} s",
    )


def _large_file(data: Path, docs: Path, home: Path) -> Iterator[Row]:
    chance = random.Random(0)
    passages = [text.encode("ascii", "ignore").decode() for text in _passages(data)]
    pages = [f"Page {number}\n" + "\n".join(chance.sample(passages, 3)) for number in range(100)]
    writer = PdfWriter()
    for _ in range(50):
        writer.append(docs / "large.pdf" if writer.pages else make_pdf(docs / "large.pdf", pages))
    for page in writer.pages:  # stands in for 100 kB of pictures
        bulk = DecodedStreamObject()
        bulk.set_data(chance.randbytes(100_000))
        page[NameObject("/Thumb")] = writer._add_object(bulk)
    writer.write(docs / "large.pdf")

    bare = measure(sys.executable, "-m", "benchmarks.bare_pdfium", docs)
    cost = index(home, docs, settings=KEYWORDS_ONLY)
    size = (docs / "large.pdf").stat().st_size / 1e6
    yield Row(
        f"one PDF of {cost.lines[0]['pages']:,} pages and {size:.0f} MB searchable",
        f"{cost.seconds:.1f} s ({cost.cpu_seconds:.1f} CPU s), {cost.megabytes:.0f} MB",
        "works",
        f"bare PDFium {bare.seconds:.1f} s ({bare.cpu_seconds:.1f} CPU s)",
    )


def _ten_times(data: Path, docs: Path, home: Path) -> Iterator[Row]:
    originals = data / "financebench" / "docs"
    for path in originals.iterdir():
        for copy in range(10):
            distinct = path.read_bytes() + f"\n% copy {copy}\n".encode()
            (docs / f"{path.stem}-{'abcdefghij'[copy]}.pdf").write_bytes(distinct)
    index(home.with_name("downloads"), bundled("sample_docs"))
    one, ten = index(home.with_name("one"), originals), index(home, docs)
    yield Row(
        "ten times the pages: indexing time per page",
        f"{ten.seconds / 10 / one.seconds:.2f} times ({ten.seconds:.0f} s, "
        f"{ten.cpu_seconds:.0f} CPU s)",
        "within 1.3 times",
        f"{one.seconds:.0f} s ({one.cpu_seconds:.0f} CPU s) for one set",
    )
    yield Row("ten times the pages: peak memory", f"{ten.megabytes:,.0f} MB", "under 2,000 MB")
    questions = [case["question"] for case in answerable(data / "financebench")]
    small = _search_milliseconds(home.with_name("one"), originals, questions)
    large = _search_milliseconds(home, docs, questions)
    yield Row(
        "ten times the pages: one search, p95",
        f"{large:.0f} ms",
        "at most 250 ms slower",
        f"{small:.0f} ms for one set",
    )


def _search_milliseconds(folder: Path, docs: Path, questions: list[str]) -> float:
    home = Home(folder, folder)
    store = Store(home.database)
    library = Library(home, store, LibrarySettings(), lambda event: None)
    library.add([docs])
    library.wait()
    library.warm()
    times = []
    for question in questions:
        started = time.perf_counter()
        library.search(question)
        times.append(1000 * (time.perf_counter() - started))
    library.close()
    store.close()
    return statistics.quantiles(times, n=20)[-1]
