"""How the app feels: first key, echo under load, long sessions and idling, on the real process."""

import compileall
import itertools
import random
import statistics
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import tui_assistant
from benchmarks.report import Row
from benchmarks.terminal import Terminal
from tests.support.model_server import NAME, ModelServer, Reply
from tui_assistant.bundle import bundled
from tui_assistant.sessions.sessions import Sessions
from tui_assistant.store.database import Store

EMPTY_APP = """
from textual.app import App
from textual.widgets import Input
class Empty(App):
    def compose(self):
        yield Input()
Empty().run()
"""
QUESTION = "What is the notice period in the service agreement?"
PARAGRAPH = "The agreement can be ended by **either party** with written notice [1]. " * 4
STREAMED = f"FIRSTWORD {PARAGRAPH}\n\n" + f"- {PARAGRAPH}\n" * 3 + f"\n{PARAGRAPH} LASTWORD"
WORD_SECONDS = 0.025
KEY_SECONDS = (0.05, 0.2)  # a quick typist, and uneven, so that no timer can keep step

# Each key is a character that nothing else on the screen draws.
_keys = map(chr, itertools.count(0x4E00))


class Bench:
    def __init__(self, home: Path, server: ModelServer) -> None:
        self.home, self.server = home, server

    def chat(self, *arguments: object) -> Terminal:
        environment = {
            "DOCASSIST_HOME": str(self.home),
            "DOCASSIST_MODEL": f"ollama:{NAME}",
            "OLLAMA_HOST": self.server.url,
        }
        return Terminal(["-m", "tui_assistant", *map(str, arguments)], environment)

    def ask(self, terminal: Terminal, text: str = STREAMED, delay: float = WORD_SECONDS) -> None:
        self.server.default = Reply(text, delay=delay)
        terminal.type(f"{QUESTION}\r")

    def session_of(self, turns: int) -> str:
        """Copies of a real turn, with its sources and spans."""
        with closing(Store(self.home / "docassist.db")) as store:
            sessions = Sessions(store)
            real = next(sessions.all_turns()).answer
            session = sessions.create([str(bundled("sample_docs"))])
            for n in range(1, turns + 1):
                text = f"{real.text}\n\nEND{n}."
                sessions.add(replace(real, trace_id=f"{session}-{n}", session=session, text=text))
        return session


def run(data: Path) -> Iterator[Row]:
    compileall.compile_dir(Path(tui_assistant.__file__).parent, quiet=2)  # as installing does
    with tempfile.TemporaryDirectory() as folder, ModelServer() as server:
        bench = Bench(Path(folder) / "small", server)
        yield from in_use(bench)
        yield first_key(bench)
        yield long_session(bench)
        yield resuming(bench)
        yield from while_indexing(Bench(Path(folder) / "large", server), data)


def in_use(bench: Bench) -> Iterator[Row]:
    with bench.chat(bundled("sample_docs")) as terminal:
        terminal.wait_for("about your documents")
        yield _echo_row("while the engines load", terminal, 60)
        bench.ask(terminal, delay=0)
        terminal.wait_for("rate the answer")
        _settle(terminal)
        bench.ask(terminal, STREAMED * 4)
        terminal.wait_for("not checked yet")
        yield _echo_row("while an answer streams", terminal, 120)
        _settle(terminal)
        before = _cpu_seconds(terminal)
        terminal.watch(10)
        yield Row("Idle", f"{(_cpu_seconds(terminal) - before) / 10:.1%} of a core", "under 1%")


def first_key(bench: Bench) -> Row:
    def seconds(terminal: Terminal) -> float:
        with terminal:
            terminal.type(key := next(_keys))
            return terminal.wait_for(key) - terminal.started

    pairs = [
        (seconds(bench.chat(bundled("sample_docs"))), seconds(Terminal(["-c", EMPTY_APP], {})))
        for _ in range(15)
    ]
    ours, empty = map(statistics.median, zip(*pairs, strict=True))
    result = f"{ours / empty:.2f} times ({ours:.2f} s)"
    beside = f"an app with one empty field: {empty:.2f} s"
    return Row("Start to the first typed key shown", result, "at most 1.5 times", beside)


def long_session(bench: Bench) -> Row:
    def cost(turn: int) -> float:
        """CPU seconds on the thread that draws, from the first streamed word to the last."""
        with bench.chat("--resume", bench.session_of(turn - 2)) as terminal:
            bench.ask(terminal, "A short answer. WARM", delay=0)
            terminal.wait_for("WARM")
            _settle(terminal)
            bench.ask(terminal, STREAMED.replace("WORD", "TERM"))
            terminal.wait_for("FIRSTTERM")
            before = sum(terminal.process.threads()[0][1:])
            terminal.wait_for("LASTTERM")
            return sum(terminal.process.threads()[0][1:]) - before

    early, late = cost(2), cost(200)
    result = f"{late / early:.2f} times ({late:.2f} CPU s)"
    return Row("Streaming in turn 200", result, "within 1.3 times", f"turn 2: {early:.2f} CPU s")


def resuming(bench: Bench) -> Row:
    def seconds(session: str, shown: str) -> float:
        with bench.chat("--resume", session) as terminal:
            return terminal.wait_for(shown) - terminal.started

    long, empty = bench.session_of(500), bench.session_of(0)
    pairs = [(seconds(long, "END500"), seconds(empty, "Your documents")) for _ in range(3)]
    full, none = map(statistics.median, zip(*pairs, strict=True))
    result, beside = f"{full - none:+.2f} s", f"an empty session: {none:.2f} s"
    return Row("Resuming a 500-turn session", result, "under 1 s more", beside)


def while_indexing(bench: Bench, data: Path) -> Iterator[Row]:
    with bench.chat(data / "financebench" / "docs") as terminal:
        terminal.wait_for("reading")
        yield _echo_row("while indexing financebench", terminal, 120)
        pressed = time.perf_counter()
        terminal.type("\x11")
        restored = terminal.wait_for("\x1b[?1049l") - pressed
        terminal.watch(30)
        ended = f"the process ends after {time.perf_counter() - pressed:.2f} s"
        yield Row("Ctrl+Q while indexing, to the terminal restored", f"{restored:.2f} s", "", ended)


def _echo_row(when: str, terminal: Terminal, keys: int) -> Row:
    waits: list[float] = []
    rhythm = random.Random(0)
    for _ in range(keys):
        pressed = time.perf_counter()
        terminal.type(key := next(_keys))
        waits.append(1000 * (terminal.wait_for(key) - pressed))
        terminal.watch(rhythm.uniform(*KEY_SECONDS))
    terminal.type("\x15")
    terminal.watch(0.5)
    p95 = statistics.quantiles(waits, n=20)[-1]
    result = f"p95 {p95:.0f} ms (median {statistics.median(waits):.0f})"
    return Row(f"Key to echo {when}", result, "p95 under 50 ms")


def _cpu_seconds(terminal: Terminal) -> float:
    processes = [terminal.process, *terminal.process.children(recursive=True)]
    return sum(sum(process.cpu_times()[:2]) for process in processes)


def _settle(terminal: Terminal) -> None:
    """Until the answer has ended and the background work that follows it has too."""
    for _ in range(60):
        before = sum(terminal.process.cpu_times()[:2])
        terminal.watch(1)
        if sum(terminal.process.cpu_times()[:2]) - before < 0.03:
            return
