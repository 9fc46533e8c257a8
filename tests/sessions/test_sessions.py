from dataclasses import replace
from pathlib import Path

import pytest

from tests.sessions.helpers import FEE, answer_to
from tui_assistant.answers import Correction, Coverage, Rating, Span, ToolCall, Turn
from tui_assistant.errors import UsageError
from tui_assistant.sessions.sessions import MAX_NOTE_CHARACTERS, Sessions


@pytest.fixture
def sessions(store):
    return Sessions(store)


def test_a_turn_comes_back_as_it_was_saved(sessions):
    answer = answer_to(
        "Phí là bao nhiêu?",
        sessions.create([]),
        coverage=Coverage(1, 4, unread_pages={"lease.pdf": (2,)}),
        tool_calls=(ToolCall("search", {"query": "fee"}),),
        spans=(Span("a", None, "turn", 1, 2),),
    )
    sessions.add(answer)
    sessions.rate(answer.trace_id, Rating("down", "Old fee"))
    sessions.correct(answer.trace_id, Correction("wrong number", "95", FEE))

    turn = Turn(answer, Rating("down", "Old fee"), Correction("wrong number", "95", FEE))
    assert sessions.turn(answer.trace_id) == turn
    assert list(sessions.all_turns()) == [turn]
    lean = replace(turn, answer=replace(answer, retrieved=(), documents={}))
    assert list(sessions.all_turns(lean=True)) == [lean]


def test_turns_are_paged_from_the_end(sessions):
    session = sessions.create([])
    answers = [answer_to(str(n), session, started_at=n) for n in range(5)]
    for answer in answers:
        sessions.add(answer)
        sessions.add(answer_to("elsewhere", "another"))

    def questions(turns):
        return "".join(turn.answer.question for turn in turns)

    assert questions(sessions.turns(session)) == "01234"
    assert questions(sessions.turns(session, last=2)) == "34"
    assert questions(sessions.turns(session, last=2, before=answers[3].trace_id)) == "12"
    assert questions(sessions.all_turns(since=3)) == "34"


def test_sessions_are_titled_ordered_and_found(sessions):
    first, second = sessions.create(["/a/Årsrapport.pdf"]), sessions.create(["/b"])
    sessions.add(answer_to("What is\nthe fee?", first))
    sessions.add(answer_to("Và phí 100%?", first))

    assert sessions.get(None) == sessions.get(first.upper())
    assert [(s.title, s.turns) for s in sessions.recent()] == [("What is the fee?", 2), ("", 0)]
    sessions.rename(second, "Budget")
    for typed, found in (("ÅRSRAPPORT", first), ("phi 100%", first), ("budget", second)):
        assert [session.id for session in sessions.recent(typed)] == [found]


def test_a_forgotten_place_leaves_the_sessions_paths(sessions):
    both, only = sessions.create(["/a/x.pdf", "/ab/y.pdf"]), sessions.create(["/a"])
    sessions.drop_path(Path("/a"))

    assert sessions.get(both).paths == ("/ab/y.pdf",)
    with pytest.raises(UsageError, match=only):
        sessions.get(only)


def test_what_is_unknown_or_too_long_is_refused(sessions):
    with pytest.raises(UsageError, match="no session yet"):
        sessions.get(None)
    with pytest.raises(UsageError, match="tr-1"):
        sessions.rate("tr-1", Rating("up"))
    sessions.add(answer := answer_to("Fee?"))
    with pytest.raises(UsageError, match="no cells"):
        sessions.rate(answer.trace_id, Rating("up"), cell="fee")
    with pytest.raises(UsageError, match="Shorten"):
        sessions.rate(answer.trace_id, Rating("up", "x" * (MAX_NOTE_CHARACTERS + 1)))
