"""What evaluation stores of a document goes with that document."""

import pytest

from tests.evaluation.test_eval import ASK_LOAN, ASK_RENT, RENT, recording
from tests.forgetting.test_forgetting import holding


def test_forget_erases_what_evaluation_kept(run, evaluate, dataset, docs, home, tmp_path):
    run("ask", "What is the rent?", docs)
    run("export", "-o", tmp_path / "session.jsonl")
    evaluate(dataset(ASK_RENT))
    evaluate(tmp_path / "session.jsonl", "--recorded")
    assert run("forget", docs / "lease.txt", "--yes").exit_code == 0
    assert holding(home, "900 euro") == []


@pytest.mark.parametrize("name", ["lease.txt", "Årsleie blåbær.txt", "LEASE.TXT"])
def test_a_recording_from_elsewhere_is_known_by_its_file(run, evaluate, dataset, docs, home, name):
    lease = (docs / "lease.txt").rename(docs / name.lower())
    run("index", lease)
    evaluate(dataset({**recording(RENT), "files": [name]}), "--recorded")
    run("forget", lease, "--yes")
    assert holding(home, "900 euro") == []


@pytest.mark.parametrize("place", [{"file": "lease.txt"}, {}])
def test_a_reference_goes_though_the_search_missed_it(run, evaluate, dataset, docs, home, place):
    missed = {"question": "What is the interest?", "reference": "900 euro", **place}
    first = evaluate(dataset(ASK_LOAN, missed), docs).summary["run"]
    run("forget", docs / "lease.txt", "--yes")
    assert holding(home, "900 euro") == []
    later = evaluate(dataset(ASK_LOAN), docs / "loan.md", "--baseline", first)
    assert later.summary["baseline"]["none"]["cases"] == 1
