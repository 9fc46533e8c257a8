"""The chat around the search: telling intents, saying no, and the wait before the model starts."""

import asyncio
import os
import statistics
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from unittest.mock import patch

from benchmarks.report import Row
from benchmarks.sets import questions, records
from tests.support.model_server import NAME, ModelServer
from tui_assistant.answers import Answer
from tui_assistant.bundle import bundled
from tui_assistant.chat.assistant import Assistant
from tui_assistant.workspace import Workspace

QUESTION_SETS = ("financebench", "mmlongbench-doc", "norquad", "swequad-mc", "xquad-en", "xquad-vi")
INTENTS = {"chat": "general_chat", "out_of_scope": "out_of_scope"}


def run(data: Path) -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as home, patch.dict(os.environ, DOCASSIST_HOME=home):
        yield from _small_talk(data)
        yield from (_taken_for_small_talk(data / name) for name in QUESTION_SETS)
        yield from _saying_no(data / "financebench")
        yield _wait_before_the_model(data / "financebench")


def _small_talk(data: Path) -> Iterator[Row]:
    cases = records(data / "clinc150/utterances.jsonl")
    libraries = {"the samples": bundled("sample_docs"), "financebench": data / "financebench/docs"}
    for name, docs in libraries.items():
        answers = _ask([docs], [{"question": case["text"]} for case in cases])
        right = _share(
            a.intent == INTENTS[c["intent"]] for a, c in zip(answers, cases, strict=True)
        )
        kept_out = _share(answer.intent in INTENTS.values() for answer in answers)
        beside = f"{kept_out:.3f} not taken for a question about the documents"
        yield Row(f"clinc150 intent right, with {name} loaded", f"{right:.3f}", "0.92", beside)


def _taken_for_small_talk(folder: Path) -> Row:
    answers = _ask([folder / "docs"], questions(folder))
    wrong = _share(answer.intent in INTENTS.values() for answer in answers)
    return Row(
        f"{folder.name} taken for small talk or out of scope", f"{wrong:.3f}", "at most 0.02"
    )


def _saying_no(folder: Path) -> Iterator[Row]:
    """Each half of the companies is loaded in turn, so every question is asked both ways."""
    cases, files = questions(folder), sorted((folder / "docs").iterdir())
    companies = sorted({_company(file.name) for file in files})
    declined: dict[bool, list[bool]] = {True: [], False: []}
    for half in (companies[::2], companies[1::2]):
        answers = _ask([file for file in files if _company(file.name) in half], cases)
        for case, answer in zip(cases, answers, strict=True):
            declined[_company(case["doc"]) in half].append(answer.abstained)
    yield Row("Declined, company not loaded", f"{_share(declined[False]):.3f}", "at least 0.85")
    yield Row("Declined, company loaded", f"{_share(declined[True]):.3f}", "at most 0.08")


def _wait_before_the_model(folder: Path) -> Row:
    cases, arrivals, extra, calls = questions(folder), [], [], []

    async def ask_all(workspace: Workspace) -> None:
        assistant, session = Assistant(workspace), workspace.sessions.create([])
        await assistant.warm()
        for case in cases:
            arrivals.clear()
            entered = time.perf_counter()
            answer = await assistant.ask(case["question"], session=session)
            await asyncio.sleep(0.2)  # a person reads the answer
            started = time.perf_counter()
            workspace.library.search(answer.query)
            if arrivals:
                extra.append(arrivals[0] - entered - (time.perf_counter() - started))
                calls.append(len(arrivals))

    with ModelServer() as server, patch.dict(os.environ, OLLAMA_HOST=server.url):
        server.default = lambda _: arrivals.append(time.perf_counter()) or "It is so [1]."
        with _loaded([folder / "docs"], f"ollama:{NAME}") as workspace:
            asyncio.run(ask_all(workspace))
    p95 = statistics.quantiles(extra, n=20)[-1] * 1000
    beside = f"{statistics.mean(calls):.2f} model calls a question"
    return Row(
        "Enter to the model's request, less the search, p95", f"{p95:.0f} ms", "200 ms", beside
    )


def _ask(paths: list[Path], cases: list[dict]) -> list[Answer]:
    async def ask_all(assistant: Assistant) -> list[Answer]:
        return [await assistant.ask(c["question"], files=c.get("files", ())) for c in cases]

    with _loaded(paths, "none") as workspace:
        return asyncio.run(ask_all(Assistant(workspace)))


@contextmanager
def _loaded(paths: list[Path], model: str) -> Iterator[Workspace]:
    with Workspace(model=model) as workspace:
        workspace.library.add(paths)
        workspace.library.wait()
        yield workspace


def _company(file: str) -> str:
    return file.partition("_20")[0].upper()


def _share(outcomes) -> float:
    return statistics.mean(map(float, outcomes))
