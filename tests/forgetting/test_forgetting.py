"""Erasure is proven by searching every byte under the home folder."""

import json
import shutil
import subprocess
import sys

import numpy as np
import pytest
from click.testing import CliRunner

from tests.support.model_server import NAME, Refusal
from tests.support.pdfs import make_pdf
from tests.tracking.helpers import Listener, client, stored_traces
from tui_assistant.answers import Correction, Rating
from tui_assistant.chat.assistant import Assistant
from tui_assistant.cli.main import docassist
from tui_assistant.errors import DocassistError
from tui_assistant.sessions.dataset import records
from tui_assistant.tracking import purge
from tui_assistant.workspace import Workspace

SECRET = "zanzibarq"
MERGER = f"The merger partner is {SECRET} Holdings."
ASK_SECRET, ASK_PUBLIC = "Who is the merger partner?", "When does the canteen open?"


def holding(home, word=SECRET):
    return holding_bytes(home.data, word.encode())


def holding_bytes(folder, wanted):
    files = (path for path in folder.rglob("*") if path.is_file())
    return sorted(path.name for path in files if wanted.lower() in path.read_bytes().lower())


def forget(*arguments, typed=None):
    return CliRunner().invoke(
        docassist, ["forget", *map(str, arguments)], input=typed, catch_exceptions=False
    )


@pytest.fixture
def secret(tmp_path):
    make_pdf(tmp_path / "docs" / "canteen.pdf", ["The canteen opens at eleven."])
    return make_pdf(tmp_path / "docs" / "merger plan.pdf", [MERGER])


async def converse(workspace, secret, *questions):
    workspace.library.add([secret.parent])
    workspace.library.wait()
    session = workspace.sessions.create([str(secret.parent)])
    return [await Assistant(workspace).ask(q, session=session) for q in questions]


def evaluate(workspace, rows):
    with workspace.tracker.use_experiment("eval"):
        import mlflow

        with mlflow.start_run() as run:
            mlflow.genai.evaluate(
                data=rows, scorers=[mlflow.genai.scorer(lambda outputs: 1.0, name="fine")]
            )
            mlflow.log_dict(rows, "rows.json")
    return run.info.run_id


async def test_nothing_of_a_forgotten_document_is_left_and_the_rest_stays(home, secret, tmp_path):
    with Workspace() as workspace:
        before, quoting, _ = await converse(workspace, secret, ASK_PUBLIC, ASK_SECRET, ASK_PUBLIC)
        workspace.rate(quoting.trace_id, Rating("up", f"Yes, {SECRET}"))
        workspace.export(None, tmp_path / "set.jsonl")
        rows = records(workspace.sessions.turns(before.session))
        evaluate(workspace, rows)
        evaluate(workspace, [{**rows[1], "tags": {}}])
        unrelated_run = evaluate(workspace, rows[:1])
    assert {name.partition(".")[0] for name in holding(home)} == {"docassist", "mlflow", "rows"}

    # Another run has the home open all the while.
    with Workspace() as other:
        other.tracker.flush()
        result = forget(secret, "--yes", "--json")

        assert holding(home) == []
        assert [turn.answer for turn in other.sessions.all_turns()] == [before]
    assert json.loads(result.stdout) == {
        "path": str(secret),
        "documents": 1,
        "turns": 2,
        "traces": 5,
        "dataset_rows": 2,
        "evaluation_runs": 2,
        "sent_away": False,
        "kept_for": [],
    }
    uri = other.tracker.mlflow.uri
    assert list(stored_traces(uri)) == [before.trace_id]
    assert client(uri).get_run(unrelated_run).info.status == "FINISHED"
    assert secret.exists()


def test_its_vectors_leave_the_store_and_chroma(home, secret, model_server):
    home.settings_file.write_text(f'[library]\nembedder = "ollama:{NAME}"\n')
    with Workspace() as workspace:
        workspace.library.add([secret.parent])
        workspace.library.wait()
        [merger] = workspace.library.resolve([secret.name])
        sql = "SELECT matrix FROM vectors WHERE document = ?"
        [(stored,)] = workspace.store.query(sql, (merger.hash,))
    indexed = np.frombuffer(stored, np.float16).astype(np.float32).tobytes()
    assert holding_bytes(home.data, stored)
    assert holding_bytes(home.data / "chroma", indexed)

    assert forget(secret, "--yes").exit_code == 0

    for remnant in (stored, indexed, merger.hash.encode(), SECRET.encode()):
        assert holding_bytes(home.data, remnant) == []
    with Workspace() as workspace:
        workspace.library.add([secret.with_name("canteen.pdf")])
        workspace.library.wait()
        assert workspace.library.diagnose().endswith("; 1 pages have vectors")
    assert holding_bytes(home.data, indexed) == []


@pytest.mark.parametrize(
    "question",
    ["Summarise merger plan.pdf", "Summarise all documents", "One line on each document"],
)
@pytest.mark.parametrize("reply", ["Nothing to cite.", None], ids=["uncited", "failed"])
async def test_text_that_only_reached_a_prompt_is_erased(
    home, secret, model_server, question, reply
):

    model_server.default = lambda chat: reply or Refusal(500)
    with Workspace() as workspace:
        await converse(workspace, secret, question)
    forget(secret, "--yes")

    assert holding(home) == []


async def test_earlier_versions_and_deleted_files_are_forgotten_with_their_folder(home, secret):
    for text in (MERGER, "The merger partner is not chosen."):
        make_pdf(secret, [text])
        with Workspace() as workspace:
            await converse(workspace, secret, ASK_SECRET)
    shutil.rmtree(secret.parent)

    assert forget(secret.parent, "--yes").exit_code == 0
    assert holding(home) == holding(home, "eleven") == []


async def test_forgetting_a_copy_keeps_the_original(home, secret):
    copy = shutil.copy(secret, secret.with_name("copy.pdf"))
    with Workspace() as workspace:
        await converse(workspace, secret, ASK_SECRET)

    result = forget(copy)
    assert result.exit_code == 1 and str(secret) in result.stderr
    with Workspace() as workspace:
        assert workspace.sessions.get(None).turns == 1


@pytest.mark.parametrize(("typed", "exit_code"), [("y\n", 0), ("\n", 1), ("", 2)])
async def test_it_says_what_will_go_and_asks(home, secret, typed, exit_code):
    with Workspace() as workspace:
        await converse(workspace, secret, ASK_SECRET)
    result = forget(secret, typed=typed)

    assert "1  turns" in result.stderr
    assert result.exit_code == exit_code
    assert bool(holding(home)) == bool(exit_code)


def test_a_mistyped_path_is_wrong_usage(tmp_path):
    assert forget(tmp_path / "nowhere.pdf", "--yes").exit_code == 2


async def test_deleting_a_session_erases_its_traces(home, secret, tmp_path):
    with Workspace() as workspace:
        [kept] = await converse(workspace, secret, ASK_PUBLIC)
        [doomed] = await converse(workspace, secret, "Does the canteen serve quixotry?")
        workspace.export(doomed.session, tmp_path / "set.jsonl")
        workspace.tracker.flush()
        workspace.forgetting.delete_session(doomed.session)

        assert holding(home, "quixotry") == []
        assert [session.id for session in workspace.sessions.recent()] == [kept.session]
        assert list(stored_traces(workspace.tracker.mlflow.uri)) == [kept.trace_id]


@pytest.fixture
def locked(secret, monkeypatch):
    monkeypatch.setenv("DOCASSIST_PDF_PASSWORD", "sesame")
    return make_pdf(secret, [MERGER], password="sesame")


async def test_a_document_unlocked_for_one_run_is_never_sent_and_goes_at_close(
    home, locked, tmp_path
):
    received = []
    with Listener(lambda request: (received.append(request.body) or 200, b"")) as collector:
        with home.settings_file.open("a") as settings:
            settings.write(f'[tracking]\notlp_endpoint = "{collector.url}"\n')
        with Workspace() as workspace:
            _, quoting, _ = await converse(workspace, locked, ASK_PUBLIC, ASK_SECRET, ASK_PUBLIC)
            workspace.rate(quoting.trace_id, Rating("up"))
            workspace.export(None, tmp_path / "set.jsonl")
            workspace.tracker.diagnose()

    assert SECRET in quoting.text
    assert b"eleven" in b"".join(received)
    assert SECRET.encode() not in b"".join(received)
    assert holding(home) == holding(home, "sesame") == []


async def test_a_correction_that_quotes_it_is_not_forwarded(home, locked):
    with Workspace() as workspace:
        public, quoting = await converse(workspace, locked, ASK_PUBLIC, ASK_SECRET)
        workspace.tracker.flush()
        workspace.correct(public.trace_id, Correction(evidence=quoting.sources[0]))
        workspace.tracker.flush()

        assert list(stored_traces(workspace.tracker.mlflow.uri)) == [public.trace_id]
        assert not [name for name in holding(home) if name.startswith("mlflow")]
    assert holding(home) == []


async def test_an_erasure_that_fails_at_close_is_finished_by_the_next_start(
    home, locked, monkeypatch
):
    def refuse(*_):
        raise PermissionError

    with monkeypatch.context() as broken:
        workspace = Workspace()
        await converse(workspace, locked, ASK_SECRET)
        broken.setattr(purge, "remove_copies", refuse)
        with pytest.raises(DocassistError):
            workspace.close()
    assert holding(home)

    with Workspace():
        assert holding(home) == []


def test_the_last_of_two_runs_erases_it(home, locked):
    with Workspace() as last:
        with Workspace() as first:
            for workspace in (first, last):
                workspace.library.add([locked])
                workspace.library.wait()
        assert SECRET in last.library.search(ASK_SECRET).hits[0].page.text
    assert holding(home) == []


_ASK_AND_DIE = """
import asyncio, os, pathlib, sys
from tui_assistant.workspace import Workspace
workspace = Workspace()
from tui_assistant.chat.assistant import Assistant
workspace.library.add([pathlib.Path(sys.argv[1])])
workspace.library.wait()
asyncio.run(Assistant(workspace).ask(sys.argv[2], session=workspace.sessions.create([])))
os._exit(9)
"""


def test_after_a_crash_the_next_start_erases_it(home, locked):
    subprocess.run([sys.executable, "-c", _ASK_AND_DIE, locked, ASK_SECRET], check=False)
    assert holding(home)

    with Workspace():
        assert holding(home) == []


def test_reviews_and_evaluations_of_it_are_erased_too(home, secret, tmp_path):
    (checklist := tmp_path / "checklist.txt").write_text("Is a merger partner named?")
    case = {"inputs": {"question": ASK_SECRET}, "expectations": {"expected_response": SECRET}}
    (cases := tmp_path / "cases.jsonl").write_text(json.dumps(case))
    for command in (["review", secret, "--checklist", checklist], ["eval", cases, secret]):
        result = CliRunner().invoke(docassist, list(map(str, command)), catch_exceptions=False)
        assert result.exit_code == 0, result.output
    assert holding(home)

    assert forget(secret, "--yes").exit_code == 0
    assert holding(home) == []
