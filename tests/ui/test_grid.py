"""Review and extraction in the app."""

import json
import re

import pytest

from tests.support.model_server import Reply
from tests.ui.driver import NARROW, chatting


@pytest.fixture
def checklist(desk):
    (desk / "checks.txt").write_text("Is there a notice period?\nIs there a warranty?\n")


async def start_review(user):
    await user.press("f9")
    await user.sees("comes with docassist")
    await user.press(*"checks.txt", "enter")


async def test_a_person_reads_rates_decides_and_exports(docs, desk, checklist):
    async with chatting(docs, size=NARROW) as user:
        await start_review(user)
        await user.sees("4 of 4 cells · done", "cannot tell", "The notice period is 90 days.")
        await user.press("enter")
        await user.sees("agreement.pdf, p. 3 of 3", "▌ The notice period is 90 days.")
        await user.press("escape", "v")
        await user.sees("not applicable")
        await user.press(*"yes", "enter")
        await user.sees("yes*", "done")
        await user.press("right", "minus")
        await user.sees("cannot tell [-]")
        rated = user.app.screen.table.current
        await user.press("ctrl+s", "enter")
        await user.sees("Exported 4 cells")
        await user.press("k", "enter")
        await user.sees("Added 1 cell")
        journal = await user.app.chat.core.read(lambda w: w.tracker.journal)
        ratings = journal.ratings(rated.trace_id)
    assert {cell: rating.thumb for cell, rating in ratings.items()} == {"2": "down"}
    assert "pump manual.pdf" in (desk / "checks-results.csv").read_text(encoding="utf-8")
    key = json.loads((desk / "checks.key.jsonl").read_text(encoding="utf-8"))
    assert key == {"file": "docs/agreement.pdf", "item": "1", "verdict": "yes"}


async def test_a_verdict_reviews_only_its_own_file_again(docs, checklist):
    async with chatting(docs) as user:
        await start_review(user)
        await user.sees("4 of 4 cells · done")
        table = user.app.screen.table
        before = table.cells
        await user.press("v")
        await user.sees("not applicable")
        await user.press(*"yes", "enter")
        await user.until(lambda: table.cells[1].trace_id != before[1].trace_id)
        await user.sees("yes*", "done")
        assert table.cells[1].evidence == before[1].evidence
        assert table.cells[2:] == before[2:]


async def test_cells_filled_out_of_sight_are_there_on_scrolling(desk, checklist):
    for n in range(30):
        (desk / f"note-{n:02}.md").write_text(f"The warranty of pump {n} lasts five years.")
    async with chatting(desk / "note-*.md", size=NARROW) as user:
        await start_review(user)
        await user.sees("60 of 60 cells · done")
        await user.press("pagedown", "pagedown", "pagedown")
        await user.until(lambda: re.search(r"note-29.md +cannot tell +cannot tell", user.screen))


async def test_a_fault_in_a_review_leaves_the_app_running(docs, checklist, monkeypatch):
    monkeypatch.setattr("tui_assistant.review.run.fill_grid", None)
    async with chatting(docs) as user:
        await start_review(user)
        await user.sees("a fault of its own (TypeError)")


async def test_escape_stops_a_review_and_then_leaves(docs, checklist, model_server):
    model_server.default = Reply("{", ending="hang")
    async with chatting(docs) as user:
        await start_review(user)
        await user.until(lambda: model_server.chats)
        await user.press("escape")
        await user.sees("stopped", "agreement.pdf")
        await user.press("escape")
        await user.sees("Your documents")


async def test_a_mistake_in_a_checklist_is_named(docs, desk):
    (desk / "checks.txt").write_text("\n")
    async with chatting(docs) as user:
        await start_review(user)
        await user.sees("it has no items")


async def test_typed_fields_are_extracted(docs):
    async with chatting(docs) as user:
        await user.press("f12")
        await user.sees("Type the fields")
        await user.press("enter")
        await user.sees("With ; between them")
        await user.paste("monthly fee; warranty")
        await user.press("enter")
        await user.sees("4 of 4 cells · done", "4,200 euros")
