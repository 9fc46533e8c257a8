"""Quote mode over whole libraries, through the real search: answers, declines, rows and speed."""

import random
import re
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import fmean, median
from tempfile import TemporaryDirectory
from unittest.mock import patch

from benchmarks.report import Row
from benchmarks.sets import questions
from tui_assistant.chat.state import PASSAGES
from tui_assistant.documents import Document, Passage
from tui_assistant.evidence.quotes import best_quotes, key_sentences
from tui_assistant.evidence.quoting.sentences import page_sentences
from tui_assistant.library.library import Library
from tui_assistant.text.tables import YEAR, split_row
from tui_assistant.workspace import Workspace

TARGETS = {"xquad-en": 0.92, "xquad-vi": 0.92, "norquad": 0.80, "swequad-mc": 0.85}
_STATEMENT = re.compile(r"consolidated (statements? of|balance sheet)", re.IGNORECASE)


def run(data: Path) -> Iterator[Row]:
    for name, target in TARGETS.items():
        with indexed(data / name / "docs") as library:
            yield from _answers(library, data / name, target)
    with indexed(data / "financebench" / "docs") as library:
        yield from _rows(library)
        declined = [not _quotes(library, c["question"]) for c in questions(data / "financebench")]
        yield Row("financebench: questions with no quote", f"{fmean(declined):.3f}")
        yield _summary_speed(library)


@contextmanager
def indexed(folder: Path) -> Iterator[Library]:
    with (
        TemporaryDirectory() as home,
        patch.dict("os.environ", DOCASSIST_HOME=home),
        Workspace(model="none") as workspace,
    ):
        workspace.library.add([folder])
        workspace.library.wait()
        yield workspace.library


def _quotes(library: Library, question: str, within: list[Document] | None = None) -> list[Passage]:
    found = library.search(question, k=PASSAGES, within=within)
    return best_quotes(question, found.hits, terms=found.terms)


def _answers(library: Library, folder: Path, target: float) -> Iterator[Row]:
    cases = questions(folder)
    quoted = [_quotes(library, case["question"]) for case in cases]
    right = fmean(
        " ".join(case["answer"].split()) in " ".join(" ".join(q.text for q in found).split())[:500]
        for case, found in zip(cases, quoted, strict=True)
    )
    yield Row(f"{folder.name}: answer in the first 500 characters", f"{right:.3f}", f"{target:.2f}")
    documents = library.documents()
    without = fmean(
        not _quotes(library, case["question"], [d for d in documents if d.name != case["doc"]])
        for case in cases[::5]
    )
    yield Row(
        f"{folder.name}: no quote, with the answer's file taken away",
        f"{without:.3f}",
        beside=f"{fmean(not found for found in quoted):.3f} with it",
    )


def _rows(library: Library) -> Iterator[Row]:
    """Questions are made from the statements' own rows; a row's figures tell the right quote."""
    rows = [row for document in library.documents() for row in _statement_rows(library, document)]
    on_page, in_file, headed = [], [], []
    for row in random.Random(0).sample(rows, 300):
        label, cells = split_row(" ".join(row.text.split()))
        question = f"What was {label.lower()} in {max(YEAR.findall(row.header))}?"
        page = Passage(row.document, row.page, 0, len(row.page.text))
        on_page.append(any(q.start == row.start for q in best_quotes(question, [page], 1)))
        figure = max(re.findall(r"\d[\d,.]*", cells[0]), key=len, default=cells[0])
        first = _quotes(library, question, [row.document])[:1]
        in_file.append(any(figure in quote.text for quote in first))
        headed += [bool(YEAR.search(q.header)) for q in first if q.header or q.text[-1] != "."]
    yield Row("statement rows: first quote is the row, given its page", f"{fmean(on_page):.3f}")
    yield Row("statement rows: first quote has its figure, given its file", f"{fmean(in_file):.3f}")
    yield Row("statement rows: a quoted row comes with its years", f"{fmean(headed):.3f}")


def _statement_rows(library: Library, document: Document) -> Iterator[Passage]:
    for page in library.pages(document.hash):
        if _STATEMENT.search(page.text[:250]):
            rows = [s for s in page_sentences(document, page) if YEAR.search(s.header)]
            split = [split_row(" ".join(row.text.split())) for row in rows]
            labels = Counter(label.lower() for label, _ in split)
            for row, (label, cells) in zip(rows, split, strict=True):
                if 1 < len(cells) < 4 and len(label) > 5 and labels[label.lower()] == 1:
                    yield row


def _summary_speed(library: Library) -> Row:
    document = max(library.documents(), key=lambda document: document.pages)
    pages, seconds = library.pages(document.hash), []
    for focus in ("", "risks", "debt"):
        started = time.process_time()
        key_sentences(document, pages, 10, focus)
        seconds.append(time.process_time() - started)
    return Row(f"key sentences of {len(pages)} pages", f"{median(seconds):.2f} CPU s")
