"""Starting, and adding, scoping, removing and unlocking files."""

import pytest

from tests.support.pdfs import make_pdf
from tests.ui.driver import NARROW, chatting


async def test_a_suggested_question_can_be_asked(docs):
    async with chatting(docs, size=NARROW) as user:
        await user.sees("Worth asking", "Summarise @agreement.pdf", "install Ollama")
        await user.press("shift+tab", "enter")
        await user.until(lambda: user.exchanges)
        assert (await user.answered()).intent == "summary"


async def test_the_suggested_topic_is_one_that_the_text_returns_to(tmp_path):
    (tmp_path / "pump.md").write_text(
        "# Drip tray\n\nEmpty the drip tray daily, and dry the drip tray.\n\n"
        "# Legal notices\n\nNone.\n\n# Printing history\n\nFirst edition.\n"
    )
    async with chatting(tmp_path / "pump.md") as user:
        await user.sees("say about drip tray?")


async def test_with_no_paths_files_are_picked(docs):
    async with chatting(size=NARROW) as user:
        await user.sees("No documents yet", "Add files or a folder")
        await user.press("shift+tab", "enter")
        await user.sees("Everything in this folder")
        await user.press(*"doc", "enter")
        await user.sees("pump manual.pdf")
        await user.press(*"pump", "enter")
        await user.sees("1 file · 1 page")
        await user.press("ctrl+f")
        await user.sees("Everything in this folder")
        await user.paste(f"'{docs / 'agreement.pdf'}'")
        await user.press("enter")
        await user.sees("2 files · 4 pages")


async def test_a_long_list_says_what_it_leaves_out(desk):
    for n in range(150):
        (desk / f"note-{n}.txt").touch()
    async with chatting(size=NARROW) as user:
        await user.press("ctrl+f")
        await user.sees("note-0.txt")
        assert "more; type to narrow" in user.app.screen.options.options[-1].prompt.plain


async def test_a_bad_file_is_named_and_the_rest_load(docs):
    (docs / "broken.pdf").write_text("<html>")
    async with chatting(docs, size=NARROW) as user:
        await user.sees("1 not read", "✗ broken.pdf:", "✓ agreement.pdf")


async def test_files_are_scoped_and_removed(docs):
    (docs / "twin.pdf").write_bytes((docs / "pump manual.pdf").read_bytes())
    async with chatting(docs) as user:
        await user.press("f5", "down", "space", "escape")
        await user.sees("only 1 file", "[only]")
        scoped = await user.ask("What is the notice period?")
        assert list(scoped.documents) == [str(docs / "pump manual.pdf")]
        await user.press("tab", "delete")
        await user.no_longer_sees("only 1 file")
        await user.press("escape")
        assert "90 days" in (await user.ask("What is the notice period?")).text
    async with chatting(resume="") as user:
        await user.sees("1 file · 3 pages")


async def test_a_file_left_locked_is_unlocked_from_the_documents_pane(tmp_path):
    locked = make_pdf(tmp_path / "locked.pdf", ["The vault holds zirconium."], password="sesame77")
    async with chatting(locked) as user:
        await user.sees("Unlock locked.pdf")
        await user.press("escape")
        await user.sees("locked.pdf is locked")
        await user.press("f5", "enter")
        await user.sees("Unlock locked.pdf")
        await user.press(*"sesame77", "enter")
        await user.sees("✓ locked.pdf")


@pytest.mark.parametrize("keep", [False, True])
async def test_a_locked_file_asks_for_its_password(tmp_path, home, keep):
    locked = make_pdf(tmp_path / "locked.pdf", ["The vault holds zirconium."], password="sesame77")
    async with chatting(locked, size=NARROW) as user:
        await user.sees("Unlock locked.pdf", "after this run: no")
        await user.press(*"guess", "enter")
        await user.sees("That password is wrong")
        await user.press(*"sesame77", *(["tab", "space"] if keep else []))
        assert "sesame77" not in user.screen
        await user.press("enter")
        await user.sees("✓ locked.pdf")
        assert "zirconium" in (await user.ask("What does the vault hold?")).text
    stored = b"".join(path.read_bytes() for path in home.data.rglob("*") if path.is_file())
    assert b"sesame77" not in stored
    assert (b"zirconium" in stored) == keep
