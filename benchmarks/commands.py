"""Every command as a whole process, on a generated library and on one ten times as large."""

import random
import re
import statistics
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from benchmarks.processes import Cost, measure
from benchmarks.report import Row
from tests.support.model_server import NAME, ModelServer, Reply
from tests.support.pdfs import make_pdf
from tui_assistant.bundle import bundled
from tui_assistant.text.files import json_lines

_FILES, _PAGES, _LINES = 10, 20, 24
_SYLLABLES = ["bran", "dor", "fel", "grim", "hal", "kor", "lun", "mar", "nes", "tor", "vik", "yr"]


def run(data: Path) -> Iterator[Row]:
    helps = [measure(sys.executable, "-m", "tui_assistant", "--help").seconds for _ in range(5)]
    yield Row("--help, median of 5", f"{statistics.median(helps):.2f} s", "0.15 s")
    with tempfile.TemporaryDirectory() as folder, ModelServer() as server:
        server.default = Reply("The fee is due each month [1].")
        small, large = (
            dict(_times(Path(folder) / str(files), files, server))
            for files in (_FILES, 10 * _FILES)
        )
    for name, seconds in small.items():
        result = f"{seconds:.2f} s, then {large[name]:.2f} s"
        yield Row(name, result, beside=f"{large[name] / seconds:.1f} times")


def _times(folder: Path, files: int, server: ModelServer) -> Iterator[tuple[str, float]]:
    """There are as many questions, turns and cases as files."""
    docs, home = folder / "docs", folder / "home"
    questions = _write_library(docs, files)
    (folder / "questions.jsonl").write_text(json_lines({"question": q} for q in questions), "utf-8")
    home.mkdir()
    (home / "settings.toml").write_text(f'[ollama]\nhost = "{server.url}"\n', "utf-8")
    model, dataset = ("--model", f"ollama:{NAME}"), folder / "dataset.jsonl"
    costs: dict[str, Cost] = {}

    def timed(name: str, command: str, *arguments: object) -> list[dict]:
        program = (sys.executable, "-m", "tui_assistant", command, "--json")
        costs[name] = measure(*program, *arguments, home=home)
        return costs[name].lines

    timed("index", "index", docs)
    timed("index, unchanged", "index", docs)
    timed("search", "search", questions[0], docs)
    timed("ask", "ask", questions[0], docs)
    timed("ask, with a model", "ask", questions[0], docs, *model)
    timed("ask which files mention a word", "ask", "Which files mention insurance?", docs)
    timed("ask for a summary of all", "ask", "Summarise these documents.", docs)
    last = timed("ask --questions", "ask", "--questions", folder / "questions.jsonl", docs)[-1]
    timed("ask --session", "ask", "And the deposit?", "--session", last["session"])
    timed("rate", "rate", last["trace_id"], "up")
    timed("export", "export", last["session"], "-o", dataset)
    timed("export as Markdown", "export", last["session"], "-o", folder / "session.md")
    timed("review", "review", docs, "--checklist", "nda")
    timed("extract", "extract", docs, "--fields", "contract")
    timed("eval", "eval", dataset, docs)
    timed("eval --recorded", "eval", dataset, "--recorded")
    timed("eval --from-traces", "eval", "--from-traces")
    timed("stats", "stats")
    timed("doctor", "doctor")
    timed("forget one file", "forget", "--yes", min(docs.iterdir()))
    timed("search after that", "search", questions[-1], *sorted(docs.iterdir())[1:])
    return ((name, cost.seconds) for name, cost in costs.items())


def _write_library(docs: Path, files: int) -> list[str]:
    """Agreements in random words, each with a company and a fee. Returns a question on each."""
    docs.mkdir(parents=True)
    chance, questions = random.Random(files), []
    samples = sorted(bundled("examples").rglob("*.toml"))
    words = re.findall(r"\b[a-z]{2,}\b", " ".join(path.read_text("utf-8") for path in samples))

    def sentence() -> str:
        drawn = " ".join(chance.choices(words, k=12)).capitalize()
        return f"{drawn} within {chance.randint(2, 90)} days."

    for number in range(files):
        company = "".join(_SYLLABLES[int(digit)] for digit in f"{number:03}").capitalize()
        pages = ["\n".join(sentence() for _ in range(_LINES)) for _ in range(_PAGES)]
        pages[0] = f"{company} Freight\nService agreement\n{pages[0]}"
        fee = f"The monthly fee that {company} pays is EUR {chance.randint(100, 999)}."
        pages[chance.randrange(_PAGES)] += f"\n{fee}"
        make_pdf(docs / f"{company.lower()}.pdf", pages)
        questions.append(f"What monthly fee does {company} pay?")
    return questions
