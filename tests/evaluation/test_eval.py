import json
from dataclasses import replace

import pytest

from tests.extraction.readers import entry, reader
from tests.support.model_server import Refusal, calls
from tui_assistant.evaluation.comparison import sign_test
from tui_assistant.evaluation.examiner import Examiner
from tui_assistant.evaluation.sources import SUITE, load_cases
from tui_assistant.library.library import Library
from tui_assistant.workspace import Workspace

RENT = "The rent is 900 euro a month."
ASK_RENT = {"question": "What is the rent?", "answer": "900 euro", "doc": "lease.txt", "pages": [2]}
ASK_LOAN = {"question": "What is the interest?", "answer": "4.5%", "doc": "loan.md", "pages": [1]}
MODEL = "ollama:stand-in"


def recording(answer, rating=None, question="What is the rent?"):
    outputs = {"answer": answer, "context": RENT}
    return {"inputs": {"question": question}, "outputs": outputs, "tags": {"rating": rating}}


def in_mlflow(run_id):
    with Workspace() as workspace, workspace.tracker.use_experiment("eval"):
        import mlflow

        return mlflow.get_run(run_id), mlflow.search_traces(run_id=run_id, return_type="list")


def test_recorded_rows_keep_their_order_and_errors_count(evaluate, dataset):
    wrong = RENT.replace("900", "950")
    rows = recording(RENT, "up"), recording(wrong, "up"), {"question": "Rent?"}, recording(RENT)
    result = evaluate(dataset(*rows), "--recorded", "--log-cases", 3)
    assert [case["case"] for case in result.cases] == [1, 2, 3, 4]
    assert [case["scores"].get("groundedness") for case in result.cases] == [1, 0, None, 1]
    assert (result.exit_code, bool(result.cases[2]["errors"])) == (1, True)
    summary = result.summary
    assert summary["scores"]["groundedness"] == summary["accuracy"] == 0.5
    assert summary["agreement"]["groundedness"] == {"share": 0.5, "rated": 2}
    assert summary["usage"]["cost"] is None

    logged, traces = in_mlflow(summary["mlflow_runs"][0])
    assert logged.data.metrics["groundedness/mean"] == 0.5
    found = [a for trace in traces for a in trace.info.assessments if a.name == "groundedness"]
    assert (len(traces), sorted(a.value for a in found)) == (3, [0, 1])
    assert all(assessment.rationale for assessment in found)


def test_a_question_set_runs_through_the_agent_and_leaves_no_session(evaluate, dataset, docs):
    follow_up = {"question": "Why?", "history": ["What is the rent?"], "files": ["gone.pdf"]}
    result = evaluate(dataset(ASK_RENT, ASK_LOAN, follow_up))
    assert [case["passed"] for case in result.cases] == [True, True, False]
    assert "gone.pdf" in result.cases[2]["errors"]["case"]
    usage = result.cases[0]["usage"]
    assert (usage["cost"], usage["steps"]) == (0, len(usage["step_seconds"]))
    _, traces = in_mlflow(result.summary["mlflow_runs"][0])
    [scored] = [t for t in traces if t.info.trace_id == result.cases[0]["trace_id"]]
    assert "retrieve_context" in [span.name for span in scored.data.spans]
    assert "task_success" in [assessment.name for assessment in scored.info.assessments]
    with Workspace() as workspace:
        assert not workspace.sessions.recent()


def test_real_use_is_scored_from_an_export_a_dataset_or_its_traces(run, evaluate, docs, tmp_path):
    [rent] = run("ask", "What is the rent?", docs, "--json").lines
    [loan] = run("ask", "What is the interest?", "--session", rent["session"], "--json").lines
    run("rate", rent["trace_id"], "up")
    run("export", "-o", tmp_path / "session.jsonl")
    for source in (tmp_path / "session.jsonl", f"session-{rent['session']}"):
        result = evaluate(source)
        assert (result.summary["passed"], result.summary["counts"]["task_success"]["scored"]) == (
            2,
            1,
        )

    def traces(*filters):
        return [case["case"] for case in evaluate("--from-traces", *filters).cases]

    assert traces("--start-date", "0001-01-01") == [rent["trace_id"], loan["trace_id"]]
    assert traces("--rating", "up") == [rent["trace_id"]]
    assert traces("--trace-count", 1) == [loan["trace_id"]]
    for filters in (("--start-date", "2999-01-01"), ("--sample-rate", 1e-9), ("--rating", "down")):
        assert "No turn matches" in run("eval", "--from-traces", *filters).stderr


def test_models_are_compared_over_repeats(evaluate, dataset, docs, model_server, home):
    with home.settings_file.open("a") as settings:
        settings.write(f'\n[prices]\n"{MODEL}" = {{input = 1e6, output = 1e6}}\n')
    model_server.script(f"{RENT} [1]", "The rent is 950 euro a month. [1]", f"{RENT} [1]")
    result = evaluate(dataset(ASK_RENT), "--model", "none", "--model", MODEL, "--repeat", 3)
    quoting, model = result.summary["models"].values()
    assert (quoting["accuracy"], quoting["spread"]) == (1, 0)
    assert (model["accuracy"], model["spread"]) == pytest.approx((2 / 3, 0.577), abs=0.001)
    assert model["usage"]["cost"] == pytest.approx(model["usage"]["tokens"]) != 0
    assert result.cases[4]["lost"]["step"] == "model"
    assert result.summary["between"][f"none to {MODEL}"]["within_noise"]


def test_a_baseline_names_what_was_fixed_and_broken_and_tells_noise(run, evaluate, dataset):
    def rows(*right):
        answers = [RENT if n in right else "It is 950 euro." for n in range(1, 9)]
        return dataset(
            *(recording(a, question=f"Rent of flat {n}?") for n, a in enumerate(answers))
        )

    first = evaluate(rows(1, 2, 3, 4, 5, 6, 7), "--recorded", "--log-cases", 0).summary["run"]
    slight = evaluate(rows(3, 4, 5, 6, 7, 8), "--recorded", "--log-cases", 0, "--baseline", "last")
    change = slight.summary["baseline"]["recorded"]
    assert (change["fixed"], change["broken"], change["within_noise"]) == ([8], [1, 2], True)
    assert slight.exit_code == 0
    worse = run("eval", rows(), "--recorded", "--log-cases", 0, "--baseline", first)
    assert (worse.exit_code, "beyond noise" in worse.stdout) == (1, True)


def test_the_sign_test_gives_the_textbook_values():
    assert (sign_test(0, 0), sign_test(6, 0), sign_test(1, 9)) == (1, 2 / 64, 22 / 1024)


@pytest.mark.parametrize(
    ("threshold", "exit_code"), [("50%", 0), ("groundedness=0.6", 1), ("task_success=0", 1)]
)
def test_a_threshold_gates(run, dataset, threshold, exit_code):
    rows = dataset(recording(RENT), recording("It is 950 euro."))
    assert run("eval", rows, "--recorded", "--threshold", threshold).exit_code == exit_code


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--threshold", "grounded=1"], "no scorer grounded"),
        (["--threshold", "90"], "no threshold"),
        (["--rating", "up"], "needs --from-traces"),
        (["--recorded"], "takes one dataset"),
        (["--from-traces", "--repeat", "2"], "needs answers to run"),
        (["missing.jsonl"], "Cannot read"),
    ],
)
def test_wrong_usage_is_refused(run, arguments, cause):
    result = run("eval", *arguments)
    assert (result.exit_code, cause in result.stderr) == (2, True)


def test_a_resumed_run_repeats_only_what_is_missing_or_failed(
    run, evaluate, dataset, docs, model_server, monkeypatch
):
    cases = dataset(ASK_RENT, ASK_LOAN, ASK_RENT)
    model_server.script(f"{RENT} [1]", Refusal(400))
    live = Examiner.live

    async def interrupted(self, *arguments):
        if len(model_server.chats) == 2:
            raise KeyboardInterrupt
        return await live(self, *arguments)

    with monkeypatch.context() as patch:
        patch.setattr(Examiner, "live", interrupted)
        assert "--resume" in run("eval", cases).stderr
    model_server.script("The interest is 4.5% a year. [1]", f"{RENT} [1]")
    result = evaluate(cases, "--resume")
    assert ([case["passed"] for case in result.cases], len(model_server.chats)) == ([True] * 3, 4)


def test_a_resumed_run_is_not_its_own_baseline(evaluate, dataset, docs, model_server):
    cases = dataset(ASK_RENT, ASK_LOAN)
    model_server.script(f"{RENT} [1]", "The interest is 4.5% a year. [1]")
    first = evaluate(cases).summary["run"]
    model_server.script("The rent is 950 euro a month. [1]", Refusal(400))
    evaluate(cases, "--baseline", "last")
    model_server.script("The interest is 4.5% a year. [1]")
    summary = evaluate(cases, "--baseline", "last", "--resume").summary
    assert (summary["baseline_run"], summary["baseline"][MODEL]["broken"]) == (first, [1])


def test_a_short_follow_up_keeps_the_language_of_a_written_history(evaluate, dataset, docs):
    (docs / "leie.txt").write_text("Leien for 2023 er 800 euro, og den ble ikke endret.")
    earlier = {"question": "Hva er leien, og når må jeg betale?", "answer": "900 euro."}
    [case] = evaluate(dataset({"question": "2023?", "history": [earlier]}), docs).cases
    assert case["scores"]["answer_language"] == 1


def test_the_model_is_shown_a_written_history(evaluate, dataset, docs, model_server):
    earlier = {"question": "What is the rent?", "answer": "It is nine hundred euro."}
    case = {"question": "Is the rent paid each month?", "history": [earlier]}
    evaluate(dataset(case), docs, "--model", MODEL)
    assert "nine hundred" in model_server.chats[-1].prompt


def test_an_odd_turn_does_not_stop_the_scoring_of_real_use(run, evaluate, dataset, docs):
    questions = dataset(*({"question": text} for text in ("", "[900]", "What is the rent?")))
    run("ask", "--questions", questions, docs)
    run("export", "-o", docs.parent / "session.jsonl")
    for source in ("--from-traces", docs.parent / "session.jsonl"):
        assert evaluate(source).cases[1]["passed"]


def test_a_calculated_answer_that_was_rated_up_matches_itself(run, evaluate, docs, model_server):
    model_server.script(
        calls("calculate", expression="900 * 12"), "The rent is 10,800 euro a year. [1]"
    )
    [answer] = run("ask", "What is the rent for a year?", docs, "--json").lines
    assert answer["claims"][0]["status"] == "calculated"
    run("rate", answer["trace_id"], "up")
    assert evaluate("--from-traces").cases[0]["scores"]["task_success"] == 1


def test_the_shipped_suite_covers_every_intent_in_four_languages():
    expected = [case.expected for case in load_cases(str(SUITE), recorded=False)]
    assert len(expected) >= 40
    assert len({each.intent for each in expected}) == 5
    assert {each.language for each in expected} == {"en", "no", "sv", "vi"}


def test_the_shipped_suite_passes_and_a_broken_retriever_fails_it(evaluate, monkeypatch):
    sound = evaluate("--log-cases", 0)
    assert sound.exit_code == 0, json.dumps(sound.summary["gate"])
    search = Library.search

    def without_the_best_pages(self, query, **options):
        result = search(self, query, **options)
        return replace(result, hits=result.hits[2:])

    monkeypatch.setattr(Library, "search", without_the_best_pages)
    broken = evaluate("--log-cases", 0, "--baseline", "last")
    assert broken.exit_code == 1
    assert broken.summary["baseline"]["none"]["regression"]
    assert broken.summary["scores"]["evidence_found"] < 0.5
    assert max(broken.summary["lost"], key=broken.summary["lost"].get) == "ranking"


def test_a_checklist_is_scored_against_its_key(evaluate, dataset, docs, tmp_path):
    checklist = tmp_path / "checklist.txt"
    checklist.write_text("Are pets allowed?\n")
    key = dataset({"file": "docs/lease.txt", "item": 1, "verdict": "yes"})
    result = evaluate(key, "--checklist", checklist, "--threshold", 0.5)
    assert (result.cases[0]["verdicts"], result.exit_code) == ({"none": ["cannot_tell"]}, 1)
    assert "accuracy is 0.000" in result.stderr


def test_an_extraction_is_scored_against_its_key(evaluate, dataset, docs, tmp_path, model_server):
    fields = tmp_path / "fields.txt"
    fields.write_text("rent (amount)\ndeposit (amount)\n")
    key = dataset(
        {"file": "lease.txt", "field": "rent", "value": "900 euro"},
        {"file": "lease.txt", "field": "deposit", "value": "50 euro"},
    )
    model_server.tools = False
    model_server.default = reader(rent=[entry(RENT, "900 euro")])
    result = evaluate("--fields", fields, "--key", key, docs, "--threshold", "recall=0.5")
    assert [case["scores"] for case in result.cases] == [
        {"precision": 1, "recall": 1},
        {"recall": 0},
    ]
    assert (result.summary["models"][MODEL]["recall"], result.exit_code) == (0.5, 0)


def test_a_key_for_other_fields_is_refused_before_a_model_call(run, dataset, docs, model_server):
    key = dataset({"file": "docs/lease.txt", "field": "colour", "value": "red"})
    result = run("eval", key, "--fields", "contract")
    assert (result.exit_code, model_server.chats) == (2, [])
    assert "colour, which is not one of the fields" in result.stderr
