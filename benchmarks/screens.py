"""Every screen of the real process, on generated input and on ten times as much of it."""

import compileall
import random
import tempfile
import time
from collections.abc import Iterator
from contextlib import chdir, closing
from dataclasses import replace
from pathlib import Path

import tui_assistant
from benchmarks.interface import Bench, _settle
from benchmarks.report import Row
from benchmarks.terminal import Terminal
from tests.support.model_server import Model, ModelServer
from tests.support.pdfs import make_pdf
from tui_assistant.sessions.sessions import Sessions
from tui_assistant.store.database import Store

# The small input. A review has four items and an extraction two fields, for each file.
FILES, PAGES, SESSIONS, TURNS, MODELS, THEMES = 50, 100, 100, 3, 10, 10

ENTER, ESC, CLEAR, DOWN, RIGHT = "\r", "\x1b", "\x15", "\x1b[B", "\x1b[C"
F1, F3, F5, F8, F9, F12 = "\x1bOP", "\x1bOR", "\x1b[15~", "\x1b[19~", "\x1b[20~", "\x1b[24~"
ADD, MODEL, SESSION, PALETTE, EXPORT = "\x06", "\x07", "\x0c", "\x10", "\x13"

# What is timed (nothing, for a step on the way), the keys, and the text that shows the result.
STEPS = [
    ("Documents pane, open", F5, "file-0007"),
    ("Documents pane, mark a file", " ", "[only]"),
    ("", " ", ""),
    ("Page viewer, open", ENTER, "Leaf 1 begins"),
    ("Page viewer, turn", RIGHT, "Leaf 2 begins"),
    ("", "/the", ""),
    ("Page viewer, find a common word", ENTER, "match "),
    ("", ESC, ""),
    ("", F5, ""),
    ("@ completion", "@", "file-0003"),
    ("", CLEAR, ""),
    ("Help", F1, "Add a line"),
    ("", ESC, ""),
    ("Palette, open", PALETTE, "Show or hide Sources"),
    ("Palette, search", "file-0042", "open: file-0042"),
    ("", CLEAR, ""),
    ("", "a theme", "Choose a theme"),
    ("Theme picker, open", ENTER, "high-contrast"),
    ("Theme picker, preview", DOWN, "ype to filter"),
    ("", ESC, ""),
    ("Session picker, open", SESSION, "turns"),
    ("Session picker, search", "visit 0-0", "Visit 0-0"),
    ("", ESC, ""),
    ("File picker, open", ADD, "Everything in this folder"),
    ("File picker, list a folder", "docs/", "file-0009"),
    ("", ESC, ""),
    ("Model picker", MODEL, "model-3"),
    ("", ESC, ""),
    ("Statistics", F8, "Success rate"),
    ("", ESC, ""),
    ("", F3, ""),
    ("", F3, ""),
    ("Span dialog", ENTER, "Outputs"),
    ("", ESC, ""),
    ("Session export, open", EXPORT, "JSON lines"),
    ("Session export, save", ENTER, " turn to "),
    ("Review, choose a checklist", F9, "comes with docassist"),
    ("", "checks.txt", ""),
    ("Review grid, open", ENTER, "file-0020"),
    ("Review grid, from there to the last cell", "", "enter opens a page"),
    ("Review grid, move", DOWN, "file-0000"),
    ("", "v", "not applicable"),
    ("Review grid, set a verdict", ENTER, "yes*"),
    ("Grid export, open", EXPORT, "End the name"),
    ("Grid export, save", ENTER, " cells to "),
    ("", ESC, ""),
    ("", F12, "Type the fields"),
    ("", ENTER, "between them"),
    ("", "deposit; keeper", ""),
    ("Extraction grid, open", ENTER, "file-0020"),
    ("Extraction grid, from there to the last cell", "", "enter opens a page"),
]
NOUNS = ["barn", "orchard", "ferry", "kiln", "mill", "quarry", "bridge", "cellar", "meadow"]
VERBS = ["adjoins", "supplies", "shelters", "outlasts", "faces", "replaces"]


def run(data: Path) -> Iterator[Row]:
    compileall.compile_dir(Path(tui_assistant.__file__).parent, quiet=2)  # as installing does
    small, large = dict(_timings(1)), dict(_timings(10))
    for what, seconds in large.items():
        result = f"{seconds * 1000:,.0f} ms, {seconds / small[what]:.1f} times"
        yield Row(what, result, "", f"a tenth of the input: {small[what] * 1000:,.0f} ms")


def _timings(scale: int) -> Iterator[tuple[str, float]]:
    with tempfile.TemporaryDirectory() as folder, chdir(folder), ModelServer() as server:
        server.models |= {f"model-{n}": Model() for n in range(MODELS * scale)}
        bench = Bench(Path(folder) / "home", server)
        _write_files(bench.home, scale)
        with bench.chat("docs", "--model", "none") as terminal:
            terminal.wait_for(f"{(FILES + PAGES) * scale:,} pages")
            terminal.type(f"What adjoins the kiln?{ENTER}")
            terminal.wait_for("rate the answer")
            _store_sessions(bench.home, scale)
            _settle(terminal)
            yield from _walk(terminal)


def _walk(terminal: Terminal) -> Iterator[tuple[str, float]]:
    for what, keys, shown in STEPS:
        if keys:
            terminal.watch(0.4)
            terminal.type(keys)
        pressed = time.perf_counter()
        seconds = terminal.wait_for(shown) - pressed
        if what:
            yield what, seconds


def _write_files(home: Path, scale: int) -> None:
    chance = random.Random(scale)

    def page(number: int) -> str:
        nouns, verbs = chance.choices(NOUNS, k=60), chance.choices(VERBS, k=30)
        told = map("The {} {} the {}.".format, nouns[:30], verbs, nouns[30:])
        deposit = f"The deposit is {chance.randrange(100, 999)} euros."
        return "\n".join([f"Leaf {number} begins here.", deposit, *told])

    make_pdf(Path("docs/almanac.pdf"), [page(n + 1) for n in range(PAGES * scale)])
    for n in range(FILES * scale):
        make_pdf(Path(f"docs/file-{n:04}.pdf"), [page(1)])
    Path("checks.txt").write_text("".join(f"Is there a {noun}?\n" for noun in NOUNS[:4]))
    (home / "themes").mkdir(parents=True)
    (home / "settings.toml").write_text('[library]\nembedder = "none"\n')
    for n in range(THEMES * scale):
        (home / f"themes/own-{n}.toml").write_text(f'primary = "#{chance.randbytes(3).hex()}"')


def _store_sessions(home: Path, scale: int) -> None:
    """Copies of a real turn, with its sources and spans."""
    with closing(Store(home / "docassist.db")) as store, store.transaction():
        sessions = Sessions(store)
        real = next(sessions.all_turns()).answer
        for n in range(SESSIONS * scale):
            session = sessions.create(["docs"])
            for name in (f"Visit {n}-{turn}" for turn in range(TURNS)):
                sessions.add(replace(real, trace_id=name, session=session, question=name))
