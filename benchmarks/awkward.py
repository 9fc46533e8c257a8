"""Whether each phrase in the awkward PDFs is on its page, and how bad files are turned away."""

import tempfile
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from pypdf import PdfWriter

from benchmarks.processes import KEYWORDS_ONLY, index
from benchmarks.report import Row
from benchmarks.sets import records
from tests.library.helpers import endless_pdf
from tui_assistant.library import limits
from tui_assistant.library.library import Library
from tui_assistant.settings import Home, LibrarySettings
from tui_assistant.store.database import Store


def run(data: Path) -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as folder:
        yield from _phrases(data / "awkward-pdfs", Home(Path(folder), Path(folder)))
    with tempfile.TemporaryDirectory() as folder:
        yield from _refusals(Path(folder))


def _phrases(folder: Path, home: Home) -> Iterator[Row]:
    cases = records(folder / "expect.jsonl")
    store = Store(home.database)
    settings = LibrarySettings(embedder="none")
    library = Library(home, store, settings, lambda event: None)
    library.add([folder / "docs"])
    for case in cases:
        if "password" in case:
            library.unlock(case["doc"], case["password"], keep=False)
    library.wait()

    outcomes = defaultdict(list)
    for case in cases:
        [document] = library.resolve([case["doc"]])
        text = " ".join(library.page(document.hash, case["page"]).text.split())
        hits = library.search(case["phrase"], within=[document]).hits
        searchable = case["page"] in [hit.page.number for hit in hits]
        outcomes[case["kind"]].append(searchable and case["phrase"] in text)
    library.close()
    store.close()
    for kind, found in outcomes.items():
        what = f"{kind.replace('_', ' ')}: phrases found word for word on their page"
        yield Row(what, f"{sum(found)} of {len(found)}", "all")


def _refusals(folder: Path) -> Iterator[Row]:
    with (folder / "large.pdf").open("wb") as file:
        file.truncate(limits.MAX_PDF_BYTES + 1)
    for name, count, side in (("long.pdf", limits.MAX_PAGES + 1, 600), ("wide.pdf", 1, 1e6)):
        writer = PdfWriter()
        for _ in range(count):
            writer.add_blank_page(side, side)
        writer.write(folder / name)
    endless_pdf(folder / "endless.pdf")
    for name, what, target in (
        ("large.pdf", "a file past the size limit", "within 1 s"),
        ("long.pdf", "a file past the page limit", "within 1 s"),
        ("wide.pdf", "a page past the area limit", "within 1 s"),
        ("endless.pdf", "a file whose parsing never ends", ""),
    ):
        cost = index(folder / "home", folder / name, settings=KEYWORDS_ONLY)
        outcome = "refused" if cost.lines[0]["status"] == "failed" else "NOT refused"
        yield Row(what, f"{outcome} in {cost.seconds:.1f} s, {cost.megabytes:,.0f} MB", target)
