from tests.ui.driver import NARROW, User, chatting, stored_turns
from tui_assistant.answers import Answer
from tui_assistant.sessions.sessions import Sessions
from tui_assistant.ui.app import DocassistApp

NOTICE = "What is the notice period?"


async def test_resuming_brings_back_the_documents_turns_and_ratings(docs):
    async with chatting(docs) as user:
        await user.ask(NOTICE)
        await user.press("shift+tab", "plus")
    async with chatting(resume="") as user:
        await user.sees("2 files", NOTICE, "[+] helpful", "retrieve_context")
        await user.press("up")
        assert user.draft == NOTICE
        await user.press("down")
        await user.ask("thanks")
    assert len(stored_turns()) == 2


async def test_an_unknown_session_ends_the_app_as_wrong_usage():
    app = DocassistApp([], resume="nonesuch")
    async with app.run_test() as pilot:
        await User(pilot).until(lambda: app.return_code is not None)
    assert app.return_code == 2


async def test_a_long_session_loads_its_earlier_turns_on_request(store):
    sessions = Sessions(store)
    session = sessions.create([])
    for n in range(25):
        sessions.add(Answer(f"tr-{n}", session, f"Question {n}?", f"Answer {n}."))
    async with chatting(resume=session, size=NARROW) as user:
        await user.sees("Answer 24.")
        assert len(user.exchanges) < 25
        await user.press("shift+tab")
        for n in reversed(range(24)):
            await user.press("up")
            await user.until(lambda n=n: user.app.focused.exchange.trace_id == f"tr-{n}")
        await user.sees("Answer 0.")
        assert [e.trace_id for e in user.exchanges] == [f"tr-{n}" for n in range(25)]


async def test_sessions_are_searched_renamed_reopened_and_deleted(docs):
    async with chatting(docs) as user:
        await user.ask(NOTICE)
        await user.press("ctrl+n")
        await user.sees("Your documents")
        await user.ask("hello")
        await user.press("ctrl+l", *"notice")
        await user.no_longer_sees("open now")
        await user.press("f2", *"Cranes", "enter")
        await user.sees("Cranes", "Sessions")
        await user.press("enter")
        await user.sees("90 days")
        await user.press("ctrl+l", *"cranes")
        await user.sees("Cranes")
        await user.press("ctrl+d", "right", "enter")
        await user.sees("Nothing matches")
        await user.press("escape")
        await user.sees("Your documents")
    assert [turn.answer.question for turn in stored_turns()] == ["hello"]


async def test_reopening_a_session_swaps_the_documents(docs):
    async with chatting(docs) as user:
        await user.ask(NOTICE)
    async with chatting(docs / "pump manual.pdf") as user:
        await user.ask("hello")
        for words, header in [("notice", "2 files · 4 pages"), ("hello", "1 file · 1 page")]:
            await user.press("ctrl+l")
            await user.sees("open now")
            await user.press(*words, "enter")
            await user.sees(header)


async def test_statistics_cover_what_was_asked(docs):
    async with chatting(docs) as user:
        await user.press("f8")
        await user.sees("Nothing has been asked yet")
        await user.press("escape")
        await user.ask(NOTICE)
        await user.press("f8")
        await user.sees("Statistics (1 turn", "Success rate", "retrieve_context")
