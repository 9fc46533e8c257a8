"""Evaluation and monitoring: scoring speed, MLflow's share, the shipped suite and `stats`."""

import asyncio
import sys
import tempfile
import time
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from pathlib import Path
from statistics import fmean

from benchmarks.processes import Cost, measure
from benchmarks.report import Row
from benchmarks.sets import questions
from tui_assistant.bundle import bundled
from tui_assistant.evaluation.reference import match_reference
from tui_assistant.evaluation.scorers.trial import Trial
from tui_assistant.evaluation.scoring import score
from tui_assistant.evaluation.sources import SUITE_THRESHOLDS, load_cases
from tui_assistant.sessions.sessions import Sessions
from tui_assistant.store.database import Store

TURNS = 10_000


def run(data: Path) -> Iterator[Row]:
    ragtruth = data / "ragtruth" / "cases.jsonl"
    yield _scoring_speed(ragtruth)
    yield _reference_matching(data)
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        home = Path(folder)
        suite = _docassist(home, "eval").lines[-1]["summary"]
        what = f"Shipped suite in quote mode, accuracy on {suite['cases']} cases"
        yield Row(what, f"{suite['accuracy']:.2f}", str(SUITE_THRESHOLDS["accuracy"]))
        yield from _logging(home, ragtruth)
        yield _stats(home)


def _docassist(home: Path, *arguments: object) -> Cost:
    return measure(sys.executable, "-m", "tui_assistant", *arguments, "--json", home=home)


def _scoring_speed(dataset: Path) -> Row:
    async def score_all() -> None:
        for case in cases:
            await score(Trial(case, case.output), None)

    cases = load_cases(str(dataset), recorded=True)
    started = time.process_time()
    asyncio.run(score_all())
    rate = len(cases) / (time.process_time() - started)
    return Row("Code scorers on ragtruth, recorded cases per CPU second", f"{rate:.0f}", "50")


def _reference_matching(data: Path) -> Row:
    """The page that holds an answer should match it, and the answer to the next question not."""
    right, wrong = [], []
    for name, language in (("xquad-en", "en"), ("norquad", "no"), ("xquad-vi", "vi")):
        for row, other in list(pairwise(questions(data / name)))[::4]:
            pages = (data / name / "docs" / row["doc"]).read_text(encoding="utf-8").split("\f")
            asked = row["answer"], row["question"], language
            right.append(match_reference(pages[row["pages"][0] - 1], *asked).value == 1)
            if row["answer"] not in other["answer"]:
                wrong.append(match_reference(other["answer"], *asked).value == 1)
    what = f"Task success by code, {len(right)} questions: text with the answer passes"
    return Row(what, f"{fmean(right):.2f}", "", f"{fmean(wrong):.2f} for another question's answer")


def _logging(home: Path, dataset: Path) -> Iterator[Row]:
    usual, every = (
        _docassist(home, "eval", "--recorded", dataset, *options)
        for options in ((), ("--log-cases", 1000))
    )
    cases = len(usual.lines) - 1
    seconds = [cost.lines[-1]["summary"]["seconds"] for cost in (usual, every)]
    yield Row(
        f"MLflow's logging of {cases} recorded cases",
        f"{seconds[0]['mlflow']:.1f} s, beside {seconds[0]['scoring']:.1f} s of scoring",
        "low",
        f"{seconds[1]['mlflow']:.1f} s with every case in detail",
    )
    yield Row(
        "The whole command, CPU seconds", f"{usual.cpu_seconds:.1f}", "", f"{every.cpu_seconds:.1f}"
    )


def _stats(home: Path) -> Row:
    _docassist(home, "ask", "What dividend does the board propose?", bundled("sample_docs"))
    store = Store(home / "docassist.db")
    sessions = Sessions(store)
    [turn] = sessions.all_turns()
    with store.transaction():
        for n in range(1, TURNS):
            sessions.add(replace(turn.answer, trace_id=f"tr-{n}", question=f"Question {n % 900}?"))
    store.close()
    cost = _docassist(home, "stats")
    what = f"`stats` at {cost.lines[0]['turns']:,} turns, the whole command"
    return Row(what, f"{cost.seconds:.2f} s ({cost.cpu_seconds:.2f} CPU s)", "2 s")
