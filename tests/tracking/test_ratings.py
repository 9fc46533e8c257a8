import threading

import pytest

from tests.tracking.helpers import EVIDENCE, assessments, client, eventually, stored_traces, traced
from tui_assistant.answers import Correction, Rating
from tui_assistant.errors import DocassistError
from tui_assistant.settings import Home, TrackingSettings
from tui_assistant.store.database import Store
from tui_assistant.tracking.journal import Journal
from tui_assistant.tracking.tracker import Tracker


def test_a_rating_is_one_human_assessment_that_can_be_changed_and_cleared(tracker, sessions):
    trace_id = traced(tracker)
    for rating in (Rating("up"), Rating("up"), Rating("down", "Wrong year"), Rating("up"), None):
        sessions.rate(trace_id, rating)
        tracker.flush()

        found = client(tracker.mlflow.uri).get_trace(trace_id).info.assessments
        assert [(a.name, a.value, a.rationale or "", a.source.source_type) for a in found] == (
            [("user_rating", rating.thumb == "up", rating.note, "HUMAN")] if rating else []
        )


def test_a_rating_arrives_in_the_background(tracker, sessions):
    trace_id = traced(tracker)
    sessions.rate(trace_id, Rating("down"))
    tracker.sync()

    eventually(lambda: not tracker.local.waiting)
    assert assessments(tracker.mlflow.uri, trace_id) == [("user_rating", False)]


def test_each_cell_has_an_assessment_and_other_peoples_stay(tracker, sessions):
    from mlflow.entities import Feedback

    trace_id = traced(tracker)
    tracker.flush()
    tracker.mlflow.writer.store.create_assessment(Feedback("tone", "fine", trace_id=trace_id))
    sessions.rate(trace_id, Rating("up"), cell="1.2")
    sessions.rate(trace_id, Rating("up"), cell="fee")
    tracker.flush()
    sessions.rate(trace_id, Rating("down"), cell="fee")
    tracker.flush()

    assert assessments(tracker.mlflow.uri, trace_id) == [
        ("tone", "fine"),
        ("user_rating_1_2", True),
        ("user_rating_fee", False),
    ]


def test_a_correction_becomes_expectations_until_the_rating_is_withdrawn(tracker, sessions):
    trace_id = traced(tracker)
    sessions.rate(trace_id, Rating("down"))
    sessions.correct(trace_id, Correction("wrong number", "90", EVIDENCE))
    tracker.flush()

    place = {"file": "lease.pdf", "hash": "c0ffee", "page": 3, "quote": "The fee is 90."}
    assert assessments(tracker.mlflow.uri, trace_id) == [
        ("expected_evidence", [place]),
        ("expected_response", "90"),
        ("user_rating", False),
    ]
    sessions.rate(trace_id, None)
    tracker.flush()
    assert assessments(tracker.mlflow.uri, trace_id) == []


def test_a_crash_between_copying_and_noting_it_duplicates_nothing(tracker, sessions, monkeypatch):
    tracker.flush()
    with monkeypatch.context() as patch:
        patch.setattr(Journal, "delivered", lambda *_: None)
        trace_id = traced(tracker)
        sessions.rate(trace_id, Rating("up"))
        tracker.flush()
    assert tracker.local.waiting == 1
    tracker.close()

    [stored] = stored_traces(tracker.mlflow.uri).values()
    assert len(stored.data.spans) == 2
    assert assessments(tracker.mlflow.uri, trace_id) == [("user_rating", True)]
    assert tracker.local.waiting == 0


def test_trackers_that_start_at_once_share_one_new_database(open_tracker):
    trackers = [open_tracker() for _ in range(3)]
    made = []

    def work(tracker):
        made.extend(traced(tracker) for _ in range(10))
        tracker.close()

    threads = [threading.Thread(target=work, args=(tracker,)) for tracker in trackers]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()

    assert len(made) == 30
    assert set(stored_traces(trackers[0].mlflow.uri)) == set(made)


def test_a_deleted_experiment_comes_back(tracker):
    experiment_id = tracker.flush()
    client(tracker.mlflow.uri).delete_experiment(experiment_id)
    trace_id = traced(tracker)
    tracker.close()

    assert trace_id in stored_traces(tracker.mlflow.uri)


def test_a_damaged_database_loses_nothing(home, tracker, sessions, notices):
    tracker.mlflow.path.write_bytes(b"not a database" * 100)
    trace_id = traced(tracker)
    sessions.rate(trace_id, Rating("up"))
    tracker.close()

    assert ["delete it" in notice.message for notice in notices] == [True]
    with pytest.raises(DocassistError, match=r"mlflow\.db"):
        tracker.diagnose()
    assert tracker.journal.ratings(trace_id) == {"": Rating("up")}
    assert tracker.local.waiting == 1


def test_a_missing_database_is_filled_again(tracker, sessions, store, tmp_path):
    trace_id = traced(tracker)
    sessions.rate(trace_id, Rating("up"))
    tracker.close()

    (empty := tmp_path / "without mlflow").mkdir()
    moved = Tracker(Home(empty, empty), store, TrackingSettings())
    moved.flush()
    assert assessments(moved.mlflow.uri, trace_id) == [("user_rating", True)]


def test_the_home_folder_may_have_any_name(tmp_path):
    home = Home(tmp_path, tmp_path / "blå 100%41 #2")
    home.create()
    tracker = Tracker(home, Store(home.database), TrackingSettings())
    trace_id = traced(tracker)
    tracker.close()

    assert (home.data / "mlflow.db").stat().st_size
    assert list(stored_traces(tracker.mlflow.uri)) == [trace_id]
