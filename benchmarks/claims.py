"""How often the claim checker is wrong, in each direction, and how well groundedness agrees."""

import random
import time
import zlib
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path

from benchmarks.claim_cases import Case, prose_cases, short_answer_cases, table_cases
from benchmarks.report import Row
from benchmarks.sets import records
from tui_assistant.evidence.groundedness import groundedness
from tui_assistant.evidence.verify import as_passage, plain, verify
from tui_assistant.text.language import detect_language


def run(data: Path) -> Iterator[Row]:
    rng = random.Random(0)
    yield from _rates("table rows (financebench)", table_cases(data, rng))
    yield from _rates("sentences (four languages, contracts)", prose_cases(data, rng, 100))
    yield from _rates("people's short answers (four languages)", short_answer_cases(data, rng, 100))
    answers = records(data / "ragtruth" / "cases.jsonl")
    held_out = [answer for answer in answers if not is_for_tuning(answer)]
    yield from _sentence_errors(held_out)
    started = time.process_time()
    rest, tuning = _agreement(held_out), _agreement(list(filter(is_for_tuning, answers)))
    rate = len(answers) / (time.process_time() - started)
    what = f"Groundedness agrees with people, ragtruth, {len(held_out)} held-out answers"
    yield Row(what, f"{rest:.2f}", "0.75", f"{tuning:.2f} on the tuning part")
    yield Row("Groundedness, answers per CPU second", f"{rate:.0f}", "50")


def is_for_tuning(answer: dict) -> bool:
    return zlib.crc32(answer["source_id"].encode()) % 2 == 0


def is_found(case: Case) -> bool:
    checked = verify(
        f"{case.claim} [1]", [case.passage], question=case.question, language=case.language
    )
    return {claim.status for claim in checked.claims} == {"found"}


def _rates(what: str, cases: Iterable[Case]) -> Iterator[Row]:
    tried: Counter[str] = Counter()
    found: Counter[str] = Counter()
    for case in cases:
        tried[case.kind] += 1
        found[case.kind] += is_found(case)
    count = tried.pop("faithful")
    yield Row(
        f"Restatements found, {what}", f"{found.pop('faithful') / count:.2f} of {count}", "0.90"
    )
    for kind, count in tried.items():
        yield Row(f"Wrongly found, {what}: {kind}", f"{found[kind]} of {count}", "0")


def _sentence_errors(answers: list[dict]) -> Iterator[Row]:
    counts: Counter[tuple[bool, bool]] = Counter()
    for answer in answers:
        spans = [_letters(span["text"]) for span in answer["unsupported_spans"]]
        written, sources = answer["answer"], [as_passage(answer["context"])]
        language = detect_language(written)
        checked = verify(plain(written), sources, question=answer["question"], language=language)
        for claim in checked.claims:
            text = _letters(claim.text)
            marked = any(span in text or text in span for span in spans)
            counts[marked, claim.status == "not_found"] += 1
    for marked, what in (
        (True, "unsupported sentences passed"),
        (False, "supported sentences marked not found"),
    ):
        total = counts[marked, True] + counts[marked, False]
        yield Row(
            f"ragtruth, held out: {what}", f"{counts[marked, not marked] / total:.2f} of {total}"
        )


def _letters(text: str) -> str:
    """Without digits, since a claim has lost its list number and the passages that it cites."""
    return "".join(filter(str.isalpha, text)) or text


def _agreement(answers: list[dict]) -> float:
    return sum(
        (groundedness(answer["answer"], answer["context"], answer["question"])[0] == 1)
        == answer["supported"]
        for answer in answers
    ) / len(answers)
