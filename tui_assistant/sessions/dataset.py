"""Turns as rows of an evaluation dataset, in MLflow's record shape."""

import os
import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from pathlib import Path, PurePath
from typing import Any

import msgspec

from tui_assistant.answers import Answer, Source, Turn

# More than the chat ever looks back, and it keeps a long session's export linear in size.
_HISTORY_TURNS = 20
_MARKER = re.compile(r" ?\[(\d+)\]")


def records(turns: Iterable[Turn]) -> list[dict[str, Any]]:
    """One row for each turn. Turns come oldest first, and may belong to several sessions."""
    rows = []
    histories: dict[str, list[dict[str, str]]] = defaultdict(list)
    for turn in turns:
        answer = turn.answer
        if not answer.question:
            continue  # it was refused, and would be refused in a dataset too
        history = histories[answer.session]
        inputs = {
            "question": answer.question,
            "history": [] if answer.standalone else history[-_HISTORY_TURNS:],
            "files": _names(answer.documents),
        }
        rows.append(
            {
                "inputs": inputs,
                "outputs": _outputs(answer),
                "expectations": _expectations(turn),
                "tags": _tags(turn),
            }
        )
        if answer.status == "complete":
            history.append(
                {
                    "question": answer.question,
                    "answer": _without_markers(answer),
                    "query": answer.query,
                    "intent": answer.intent,
                }
            )
    return rows


def _outputs(answer: Answer) -> dict[str, Any]:
    shown = answer.retrieved[: answer.passages_shown]
    cited_elsewhere = [s for s in answer.sources if not any(s.quote in p.quote for p in shown)]
    return {
        "answer": answer.text,
        "context": [source.with_header for source in (*shown, *cited_elsewhere)],
        "intent": answer.intent,
        "status": answer.status,
        "abstained": answer.abstained,
        "query": answer.query,
        "language": answer.language,
        "model": answer.model,
        "sources": _evidence(answer.sources),
        "retrieved": _evidence(answer.retrieved),
        "passages_shown": answer.passages_shown,
        "documents": {_from_home(path): hash for path, hash in answer.documents.items()},
        "seconds": answer.seconds,
        **_as_json(claims=answer.claims, tool_calls=answer.tool_calls, spans=answer.spans),
    }


def _expectations(turn: Turn) -> dict[str, Any]:
    answer, correction = turn.answer, turn.correction
    expected: dict[str, Any] = {}
    if correction:
        expected = {
            "expected_response": correction.answer,
            "expected_evidence": _evidence([correction.evidence] if correction.evidence else []),
        }
    elif turn.rating and turn.rating.thumb == "up" and answer.dependable:
        expected = {
            "expected_response": _without_markers(answer),
            "expected_evidence": _evidence(answer.sources),
            "expected_intent": answer.intent,
            "expected_abstained": answer.abstained,
        }
    return {name: value for name, value in expected.items() if value not in ("", [])}


def _tags(turn: Turn) -> dict[str, str]:
    answer = turn.answer
    tags = {
        "rating": turn.rating.thumb if turn.rating else "",
        "note": turn.rating.note if turn.rating else "",
        "reason": turn.correction.reason if turn.correction else "",
        "trace_id": answer.trace_id,
        "session": answer.session,
        "prompt_version": answer.prompt_version,
    }
    return {name: value for name, value in tags.items() if value}


def _evidence(sources: Iterable[Source]) -> list[dict[str, Any]]:
    return [{"file": s.name, "hash": s.hash, "page": s.page, "quote": s.quote} for s in sources]


def _as_json(**values: object) -> dict[str, Any]:
    return msgspec.json.decode(msgspec.json.encode(values), type=dict[str, Any])


def _without_markers(answer: Answer) -> str:
    """A marker's number means nothing outside its turn, and would be scored as a figure."""
    cited = {str(source.n) for source in answer.sources}
    return _MARKER.sub(lambda marker: "" if marker[1] in cited else marker[0], answer.text)


def _names(paths: Collection[str]) -> list[str]:
    """File names, but paths for namesakes."""
    names = Counter(PurePath(path).name.casefold() for path in paths)
    return [
        name if names[(name := PurePath(path).name).casefold()] == 1 else _from_home(path)
        for path in paths
    ]


def _from_home(path: str) -> str:
    """The home folder's name is the user's."""
    home = f"{Path.home()}{os.sep}"
    return f"~{os.sep}{path.removeprefix(home)}" if path.startswith(home) else path
