"""Makes cases of rows: MLflow records, flat rows written by hand, and question sets."""

import json
import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Any

import msgspec

from tui_assistant.errors import UsageError
from tui_assistant.evaluation.cases import Case, Expectations, Output
from tui_assistant.evaluation.tables import Row, field_name
from tui_assistant.events import Emit, Notice, ignore

Fields = dict[str, Any]

_SECTIONS = ("inputs", "outputs", "expectations", "tags")
_SYNONYMS = {
    "answer": "response",
    "reference": "response",
    "reference_answer": "response",
    "facts": "response",
    "success_criteria": "criteria",
    "guidelines": "criteria",
    "abstain": "abstained",
    "abstention": "abstained",
    "tool_calls": "tools",
    "doc": "file",
    "page": "pages",
}
_EXPECTED = {*Expectations.__annotations__, "file", "pages", "quote"}
_RECORDED = {"answer", "response", "output", "context"}
_OWN = {"id", "case", "question", "history", "files", "rating", "reason", "note", "trace_id"}
_PAGES = re.compile(r"(?:p+\.?\s*)?(?P<first>[1-9]\d{0,4})(?:\.0+|\s*[-–]\s*(?P<last>\d{1,5}))?")
_TRUTHS = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}


def make_cases(rows: Iterable[Row], *, recorded: bool, emit: Emit = ignore) -> list[Case]:
    """`recorded` settles whether a flat row's lone "answer" is the one given or the right one."""
    cases, unused = [], set[str]()
    for number, (place, row) in enumerate(rows, 1):
        try:
            cases.append(_case(number, _fields(row), recorded, unused))
        except (ValueError, TypeError) as error:
            raise UsageError(
                f"{place}: {error}.", "docs/evaluation.md describes the fields of a dataset."
            ) from error
    if unused:
        emit(Notice(f"Fields that evaluation does not use: {', '.join(sorted(unused))}."))
    return cases


def _case(number: int, row: Fields, recorded: bool, unused: set[str]) -> Case:
    inputs, outputs, expectations, tags = (_section(row, name) for name in _SECTIONS)
    has_reference = bool(expectations) or any(
        name not in _RECORDED and _expectation(name) == "response" for name in row
    )
    # A row with sources is what `ask --json` printed, and expects nothing.
    recording = {*Output.__slots__} if "sources" in row else _RECORDED
    shows_work = "context" in row or "sources" in row
    was_given = has_reference or shows_work or (recorded and "doc" not in row)
    for name, value in row.items():
        if name in recording and (was_given or name != "answer"):
            outputs[name] = value
        elif name not in _OWN:
            expectations[name] = value
    unused.update(name for name in expectations if _expectation(name) not in _EXPECTED)
    own = {**tags, **row, **inputs}
    if not _text(own.get("question", "")):
        raise ValueError("there is no question")
    case = {
        "id": own.get("id", own.get("case", number)),
        "question": _text(own["question"]),
        "history": _history(_items(own.get("history", []))),
        "files": _names(own.get("files", [])),
        "expected": _expectations({_expectation(k): v for k, v in expectations.items()}),
        "output": _output(outputs) if outputs else None,
        "rating": _optional(field_name, own.get("rating")),
        "complaint": _text([own[name] for name in ("reason", "note") if name in own]),
        "trace_id": own.get("trace_id", ""),
    }
    return msgspec.convert(case, Case, strict=False)


def _fields(written: object) -> Fields:
    if not isinstance(written, dict):
        raise TypeError(f"expected an object, got {str(written)[:40]!r}")
    return {field_name(name): value for name, value in written.items() if value is not None}


def _section(row: Fields, name: str) -> Fields:
    """Takes it out of the row, along with columns such as "inputs.question"."""
    section = _parsed(row.pop(name, {}))
    if isinstance(section, str):
        lone = {"inputs": "question", "outputs": "answer", "expectations": "response"}
        section = {lone.get(name, name): section}
    spread = [column for column in row if column.startswith(f"{name}_")]
    return _fields(section or {}) | {c.removeprefix(f"{name}_"): row.pop(c) for c in spread}


def _expectation(name: str) -> str:
    name = name.removeprefix("expected_")
    return _SYNONYMS.get(name, name)


def _expectations(given: Fields) -> Fields:
    evidence = [
        place for each in _items(given.get("evidence", [])) for place in _places(each, given)
    ]
    # In a question set, a question without pages has no answer in its document.
    abstained = _optional(_truth, given.get("abstained", given.get("pages") == [] or None))
    if not evidence and not abstained and any(map(given.get, ("file", "pages", "quote"))):
        evidence = _places({}, given)
    return {
        "response": "" if abstained else _text(given.get("response", "")),
        "criteria": [_text(each) for each in _items(given.get("criteria", []))],
        "intent": _optional(field_name, given.get("intent")),
        "abstained": abstained,
        "language": _optional(field_name, given.get("language")),
        "evidence": evidence,
        "tools": _optional(_tools, given.get("tools")),
    }


def _places(written: object, row: Fields) -> list[Fields]:
    """One for each page. What a piece of evidence leaves out, its row may say."""
    own = {"quote": written} if isinstance(written, str) else _fields(written)
    place = {**row, **{_expectation(name): value for name, value in own.items()}}
    known = {name: _text(place.get(name, "")) for name in ("file", "quote", "hash")}
    return [{**known, "page": number} for number in _pages(place.get("pages", "")) or [0]]


def _pages(written: object) -> list[int]:
    """From 3, [3, 4], "p. 3" or "3; 5-7"."""
    numbers: list[int] = []
    for part in _names(written, r"[;,|]|(?<=\d)\s+(?=\d)"):
        pages = _PAGES.fullmatch(str(part))
        if not pages or int(pages["last"] or pages["first"]) < int(pages["first"]):
            raise ValueError(f"{part!r} is no page; write whole numbers, counted from 1")
        numbers += range(int(pages["first"]), int(pages["last"] or pages["first"]) + 1)
    return numbers


def _output(given: Fields) -> Fields:
    output = {name: _parsed(value) for name, value in given.items() if name in Output.__slots__}
    output["answer"] = _text(given.get("answer", given.get("response", given.get("output", ""))))
    output["query"] = _text(given.get("query", ""))
    if "context" in given:
        output["context"] = [_passage(each) for each in _items(given["context"])]
    if "tool_calls" in given:
        output["tool_calls"] = _tools(given["tool_calls"])
    return output


def _passage(written: object) -> str:
    if not isinstance(written, dict):
        return _text(written)
    for name in ("page_content", "content", "text", "quote"):
        if name in written:
            return _text(written[name])
    raise ValueError("a passage of the context has no text")


def _history(turns: list[Any]) -> list[Fields]:
    """From questions, from turns, or from messages with a role and content."""
    history: list[Fields] = []
    for written in turns:
        turn = {"question": written} if isinstance(written, str) else _fields(written)
        if "role" not in turn:
            history.append(turn)
        elif turn["role"] in ("user", "human"):
            history.append({"question": turn.get("content")})
        elif history and turn["role"] != "system":
            history[-1]["answer"] = turn.get("content")
    return history


def _tools(written: object) -> list[Fields]:
    tools = [{"name": t} if isinstance(t, str) else _fields(t) for t in _names(written, "[;|,]")]
    return [{**t, "arguments": _parsed(t.get("arguments", t.get("args", {})))} for t in tools]


def _names(written: object, separator: str = "[;|\n]") -> list[Any]:
    if isinstance(written := _parsed(written), str):
        return [name.strip() for name in re.split(separator, written) if name.strip()]
    return _items(written)


def _items(written: object) -> list[Any]:
    written = _parsed(written)
    return written if isinstance(written, list) else [written] if written != "" else []


def _parsed(written: Any) -> Any:
    """A table's cell may hold JSON."""
    if isinstance(written, str) and written.startswith(("[", "{")):
        with suppress(ValueError):
            return json.loads(written)
    return written


def _text(written: object) -> str:
    if isinstance(written, dict):
        raise TypeError("expected text, got an object")
    text = "; ".join(map(_text, written)) if isinstance(written, list) else str(written)
    return text.strip().encode(errors="replace").decode()


def _truth(written: object) -> bool:
    if (word := field_name(written)) not in _TRUTHS:
        raise ValueError(f"{written!r} is neither true nor false")
    return _TRUTHS[word]


def _optional(convert: Callable[[Any], object], written: object) -> object:
    return None if written in (None, "") else convert(written)
