import pytest

from tests.review.conftest import SILENT, gives, reader, says
from tests.support.model_server import Model, Refusal
from tui_assistant.bundle import bundled
from tui_assistant.errors import UsageError
from tui_assistant.evaluation.keyed import KeyedRun
from tui_assistant.events import ignore
from tui_assistant.grid.answer_key import Expected, key_files, read_key
from tui_assistant.review.checklist import load_checklist, shipped_checklists
from tui_assistant.workspace import Workspace

RENT = "The rent is 900 euros."


async def evaluate(checklist, key, files, models=(), repeats=1):
    with Workspace() as workspace:
        workspace.library.add(files)
        workspace.library.wait()
        return await KeyedRun(workspace, key, models, repeats, ignore).review(
            load_checklist(checklist)
        )


async def test_each_model_and_item_is_scored_over_fresh_repeats(write, model_server):
    right = {"q1": says("yes", RENT), "q2": SILENT}
    model_server.models["other"] = Model()
    model_server.script(right, {"q1": SILENT, "q2": SILENT}, right, Refusal(500))
    report = await evaluate(
        write("list.txt", "Is a rent stated?\nIs there a lift?"),
        [Expected("A.txt", 1, verdict="yes"), Expected("a.txt", "2", verdict="not_mentioned")],
        [write("a.txt", RENT)],
        models=["ollama:stand-in", "ollama:other"],
        repeats=2,
    )
    first, second = report.summary["models"].values()
    assert (first["accuracy"], first["items"]) == (0.75, {"1": 0.5, "2": 1.0})
    assert (first["same_each_run"], second["accuracy"], len(report.errors)) == (0.5, 0.5, 1)
    assert report.lines[1].split() == ["1", "0.50", "0.50"]


async def test_a_key_for_another_checklist_is_refused(write):
    with pytest.raises(UsageError, match="colour, which is not one of the items"):
        await evaluate("nda", [Expected("a.txt", "colour", verdict="no")], [write("a.txt", RENT)])


@pytest.mark.parametrize("name", shipped_checklists())
def test_a_shipped_key_covers_every_sample_and_item(name):
    path = bundled("examples") / "checklists" / name / "key.jsonl"
    samples = [sample.name for sample in path.parent.glob("*.md")]
    wanted = {(file, item.id) for file in samples for item in load_checklist(name).items}
    assert {(line.file, line.column) for line in read_key(path)} == wanted


async def test_a_model_that_reads_rightly_matches_the_shipped_key(model_server):
    path = bundled("examples") / "checklists" / "nda" / "key.jsonl"
    key = [line for line in read_key(path) if line.file == "supplier-nda.md"]
    model_server.default = reader(
        {
            "non-disclosure": says("yes", "Confidentiality Agreement for Suppliers"),
            "both parties": says("no", "The Company has no duty of secrecy"),
            "how long": gives("lasts for ten (10) years", "ten (10) years"),
            "fixed penalty": says("yes", "shall pay the Company a penalty"),
            "How large": gives("a penalty of EUR 100,000", "EUR 100,000"),
            "competing": says("yes", "shall not make or sell products that compete"),
            "country": gives("governed by the law of Singapore", "Singapore"),
        }
    )
    report = await evaluate("nda", key, key_files(key, path))
    assert [record["scores"]["accuracy"] for record in report.records] == [1] * 8
