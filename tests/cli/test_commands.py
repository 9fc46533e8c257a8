import subprocess
import sys

import pytest

from tests.support.model_server import Reply


def test_index_reports_each_file_and_a_bad_one_stops_nothing(run, docs):
    (docs / "empty.pdf").touch()
    first = run("index", docs, "--json")
    assert first.exit_code == 1 and "empty.pdf" in first.stderr
    assert sorted(line["status"] for line in first.lines) == ["failed", "indexed", "indexed"]
    assert set(first.lines[0]) == {"file", "status", "pages", "unread_pages", "error"}
    again = run("index", docs / "lease.txt", "--json")
    assert (again.exit_code, again.lines[0]["status"], again.lines[0]["pages"]) == (
        0,
        "unchanged",
        3,
    )


def test_search_sees_only_the_documents_it_was_given(run, docs):
    [line] = run("search", "rent", docs, "-k", 1, "--json").lines
    assert [(hit["file"], hit["page"]) for hit in line["hits"]] == [(str(docs / "lease.txt"), 2)]
    assert run("search", "rent", docs / "loan.md", "--json").lines[0]["hits"] == []


def test_ask_rate_and_export_carry_on_from_the_last_session(run, docs, tmp_path):
    [first] = run("ask", "What is the rent?", docs, "--json").lines
    assert first["intent"] == "document_question" and not first["abstained"]
    assert first["sources"][0].items() >= {"n": 1, "page": 2, "page_label": "2"}.items()
    [second] = run("ask", "Are pets allowed?", "--session", first["session"], "--json").lines
    assert (second["session"], second["sources"][0]["page"]) == (first["session"], 3)

    assert run("rate", first["trace_id"], "up").exit_code == 0
    assert run("export", "-o", tmp_path / "set.jsonl").exit_code == 0
    assert len((tmp_path / "set.jsonl").read_text().splitlines()) == 2
    assert "4.5%" in run("ask", "What is the interest?").stdout


def test_a_file_of_questions_is_answered_in_order_and_one_bad_line_costs_only_itself(run, docs):
    questions = docs.parent / "questions.jsonl"
    questions.write_bytes(
        b'\xef\xbb\xbf{"Question": "What is the rent?"}\r\n\r\n'
        b'{"question": "What is the rent?", "files": ["missing.pdf"]}\r\n'
        b'{"question": "What is the rent?", "files": "LOAN.md"}\r\n'
    )
    asked = run("ask", "--questions", questions, docs, "--json")
    assert asked.exit_code == 1 and "missing.pdf" in asked.lines[1]["error"]
    assert [len(line["sources"]) for line in asked.lines] == [1, 0, 0]
    searched = run("search", "--questions", questions, docs, "--json")
    assert [len(line["hits"]) for line in searched.lines] == [1, 0, 0]


def test_an_unfinished_reply_is_not_printed_as_an_answer(run, docs, model_server):
    model_server.default = Reply("The rent is 9", ending="early")
    plain = run("ask", "What is the rent?", docs)
    assert (plain.exit_code, plain.stdout) == (1, "") and "Incomplete" in plain.stderr
    [line] = run("ask", "What is the rent?", docs, "--json").lines
    assert (line["answer"], line["status"]) == ("", "incomplete")


@pytest.mark.parametrize("command", ["ask", "search"])
def test_escape_codes_never_reach_the_terminal(run, docs, command):
    (docs / "odd.txt").write_text("The \x1b]0;x\x07 toll is \x9b2J [bold 2*3*4 euro.", "utf-8")
    for options in ([], ["--json"]):
        shown = run(command, "toll", docs, *options).stdout
        assert "[bold 2*3*4" in shown and not {"\x1b", "\x9b", "\x07"} & set(shown)


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["ask"], "Give a question"),
        (["search", "rent"], "Add the files"),
        (["ask", "rent?", "--session", "nope"], "nope"),
        (["ask", "x" * 9000], "limit"),
        (["--model", "gpt", "ask", "rent?", "{docs}"], "ollama:"),
    ],
)
def test_wrong_usage_exits_with_2_and_the_remedy(run, docs, arguments, said):
    result = run(*(argument.format(docs=docs) for argument in arguments))
    assert result.exit_code == 2 and said in result.stderr and not result.stdout


def test_a_misspelt_setting_is_named(run, docs, home):
    home.settings_file.write_text("[chat]\ndeadlin_seconds = 5")
    result = run("index", docs)
    assert result.exit_code == 2
    assert "deadlin_seconds" in result.stderr and "settings.toml" in result.stderr


def test_doctor_passes_a_sound_setup_and_gives_the_remedy_for_a_stopped_server(run, model_server):
    model_server.default = "OK"
    sound = run("doctor", "--json")
    details = {line["check"]: line["detail"] for line in sound.lines}
    assert sound.exit_code == 0 and "4,096" in details["model"] and "stays" in details["privacy"]
    model_server.stop()
    broken = run("doctor")
    assert broken.exit_code == 1 and "ollama serve" in broken.stdout


def test_a_finished_command_leaves_each_database_as_one_file(home, docs):
    command = [sys.executable, "-m", "tui_assistant", "ask", "What is the rent?", docs]
    subprocess.run(command, capture_output=True, check=True)
    assert (home.data / "mlflow.db").exists() and not list(home.data.glob("*.db-*"))


def test_help_imports_nothing_heavy():
    script = (
        "import sys; from tui_assistant.cli.main import docassist\n"
        "docassist(['--help'], standalone_mode=False); print(*sys.modules)"
    )
    printed = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True, check=True
    )
    heavy = {
        "textual",
        "langgraph",
        "chromadb",
        "mlflow",
        "numpy",
        "pydantic",
        "asyncio",
        "sqlite3",
    }
    assert "Commands:" in printed.stdout
    assert not heavy & set(printed.stdout.splitlines()[-1].split())
