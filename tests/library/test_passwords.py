import pytest

from tests.library.helpers import found, is_on_disk, statuses
from tests.support.pdfs import make_pdf
from tui_assistant.events import PasswordNeeded

PASSWORD = "blåbær-sesame"


@pytest.fixture
def locked(docs):
    return make_pdf(docs / "secret.pdf", ["narwhals"], password=PASSWORD, outline=[("Sea", 1)])


def test_a_wrong_password_is_asked_for_again(start, locked, events):
    library = start(locked)
    assert library.documents()[0].state == "locked"

    library.unlock(str(locked), "guess", keep=False)
    assert statuses(library) == {"secret.pdf": "failed"}

    asked = [event for event in events if isinstance(event, PasswordNeeded)]
    assert asked == [PasswordNeeded(str(locked)), PasswordNeeded(str(locked), wrong=True)]


def test_a_locked_file_does_not_let_another_answer_for_an_unknown_name(start, locked, docs):
    other = make_pdf(docs / "alfa.pdf", ["Alfa Marine", "Alfa Marine had a revenue of 410."])
    assert start(locked, other).search("What was the revenue of Zulu?").absent == ("Zulu",)


def test_text_is_kept_on_request_but_never_the_password(start, locked, home):
    library = start(locked)
    library.unlock(str(locked), PASSWORD, keep=True)
    library.wait()
    library.close()

    later = start(locked)
    assert found(later, "narwhals") == [("secret.pdf", 1)]
    assert later.outline(later.documents()[0].hash)[0].title == "Sea"
    assert not is_on_disk(home, "sesame")


def test_otherwise_no_other_run_sees_it(start, locked):
    library = start(locked)
    library.unlock(str(locked), PASSWORD, keep=False)
    assert found(library, "narwhals") == [("secret.pdf", 1)]
    assert library.temporary_hashes() == [library.documents()[0].hash]

    other = start(locked)
    assert other.documents()[0].state == "locked"
    assert other.temporary_hashes() == []


def test_it_is_due_for_erasure_only_by_the_last_of_two_runs(start, locked, monkeypatch):
    monkeypatch.setenv("DOCASSIST_PDF_PASSWORD", PASSWORD)
    first, second = start(locked), start(locked)
    assert first.temporary_hashes() == []
    first.close()
    assert second.temporary_hashes() == [second.documents()[0].hash]


def test_the_variable_does_not_make_open_files_temporary(start, docs, monkeypatch):
    monkeypatch.setenv("DOCASSIST_PDF_PASSWORD", PASSWORD)
    library = start(make_pdf(docs / "open.pdf", ["otters"], owner_password="printing"))
    assert statuses(library) == {"open.pdf": "indexed"}
    assert library.temporary_hashes() == []
