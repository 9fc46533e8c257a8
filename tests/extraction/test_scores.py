import pytest

from tui_assistant.bundle import bundled
from tui_assistant.documents import Document
from tui_assistant.evaluation.findings import Counts, score_findings
from tui_assistant.extraction.field_lists import load_fields, shipped_field_lists
from tui_assistant.grid.answer_key import Expected, key_files, read_key
from tui_assistant.grid.cells import Cell, Column


def score(found, expected):
    document = Document("hash", "docs/deal.pdf", "deal.pdf")
    cell = Cell(document, Column("extraction", "x", "x"), "found" if found else "absent", found)
    return score_findings([cell], [Expected("deal.pdf", field="x", value=expected)]).total


@pytest.mark.parametrize(
    ("found", "expected", "counts"),
    [
        ("governed by Norwegian law", "norwegian law", (1, 1, 1)),
        ("law", "Norwegian law", (0, 1, 1)),
        ("5000000 NOK", "NOK 5 million", (1, 1, 1)),
        ("6 weeks", "6 months", (0, 1, 1)),
        (-71, 71, (0, 1, 1)),
        (1978, "1978", (1, 1, 1)),
        ("2025-03-01", "1 March 2025", (1, 1, 1)),
        ("2025-03-02", "2025-03-01", (0, 1, 1)),
        (None, "Alfa", (0, 0, 1)),
        ("Alfa", None, (0, 1, 0)),
        (["Alfa Holding", "Alfa", "Gamma"], ["Alfa", "Alfa Holding"], (2, 3, 2)),
        ([{"part": "roof", "grade": 3, "cost": 5}], [{"part": "Roof", "grade": 3}], (1, 1, 1)),
        ([{"part": "roof", "grade": None}], [{"part": "roof", "grade": 3}], (0, 1, 1)),
    ],
)
def test_what_counts_as_right(found, expected, counts):
    assert score(found, expected) == Counts(*counts)


def test_precision_and_recall():
    counts = score(["a", "b"], ["a", "c", "d", "e"])
    assert (counts.precision, counts.recall) == (0.5, 0.25)
    assert score(None, None).precision is None


@pytest.mark.parametrize("name", shipped_field_lists())
def test_each_shipped_list_has_a_key_for_a_sample(name):
    path = bundled("examples") / "fields" / f"{name}.key.jsonl"
    key = read_key(path)
    assert [line.field for line in key] == [field.name for field in load_fields(name)]
    assert all(file.is_file() for file in key_files(key, path))
