import csv
import json
from dataclasses import replace

import pytest
from markdown_it import MarkdownIt

from tui_assistant.answers import Source
from tui_assistant.documents import Document, Page, Passage
from tui_assistant.errors import UsageError
from tui_assistant.grid.answer_key import Expected, document_of, read_key, write_key
from tui_assistant.grid.cells import Cell, Column
from tui_assistant.grid.export import export_grid


def cell(value="x", file="/docs/Årsrapport [final].pdf", kind="extraction", **fields):
    document = Document("hash", file, file.rpartition("/")[2])
    quote = Source.of(1, Passage(document, Page(4, "It says\nso.", "128"), 0, 11))
    fields = {"status": "found", "value": value, "evidence": (quote,)} | fields
    return Cell(document, Column(kind, "fee", "The fee?", "Money"), **fields)


@pytest.mark.parametrize(
    ("value", "written"),
    [
        ("=SUM(A1)", "'=SUM(A1)"),
        ("\t@cmd", "'@cmd"),
        ("007", "'007"),
        ("3-4", "'3-4"),
        ("1.10", "'1.10"),
        ("12345678901234567", "'12345678901234567"),
        (1200, "1200"),
        ('a "b";\x1b c,\nd', 'a "b"; c,\nd'),
    ],
)
def test_csv_cells_stay_text(tmp_path, value, written):
    export_grid([cell(value)], tmp_path / "out.CSV")
    assert (tmp_path / "out.CSV").read_bytes().startswith(b"\xef\xbb\xbf")
    with (tmp_path / "out.CSV").open(encoding="utf-8-sig", newline="") as file:
        [row] = csv.DictReader(file)
    assert (row["file"], row["value"]) == ("Årsrapport [final].pdf", written)
    assert row["evidence"] == "p. 128 (PDF page 4): “It says so.”"


def test_markdown_shows_text_as_written(tmp_path):
    export_grid([cell("<b>2*3*4 | [a](b)\n# c")], tmp_path / "out.md")
    html = MarkdownIt().enable("table").render((tmp_path / "out.md").read_text(encoding="utf-8"))
    assert "<td>&lt;b&gt;2*3*4 | [a](b) # c</td>" in html


@pytest.mark.parametrize("name", ["out.csv", "out.md", "out.jsonl"])
def test_an_export_names_the_section(tmp_path, name):
    export_grid([cell()], tmp_path / name)
    assert "Money" in (tmp_path / name).read_text(encoding="utf-8")


@pytest.mark.parametrize("name", ["out.xlsx", "missing/out.csv"])
def test_a_path_that_cannot_be_written_is_refused(tmp_path, name):
    with pytest.raises(UsageError):
        export_grid([cell()], tmp_path / name)


def test_exported_json_lines_are_an_answer_key(tmp_path):
    export_grid([cell(None, kind="review", status="no")], tmp_path / "out.jsonl")
    [line] = read_key(tmp_path / "out.jsonl")
    assert (line.column, line.verdict) == ("fee", "no")


def test_a_key_takes_only_confirmed_cells_and_keeps_its_other_lines(tmp_path):
    path = tmp_path / "key.jsonl"
    a, b, c = (cell(None, str(tmp_path / n), "review", status="yes") for n in "abc")
    assert write_key([replace(a, thumb="up"), replace(b, thumb="up"), c], path) == 2
    assert write_key([replace(b, status="no", decided_by="person")], path) == 1
    assert [(line.file, line.verdict) for line in read_key(path)] == [("a", "yes"), ("b", "no")]


def test_adding_to_a_key_keeps_what_a_person_wrote_in_it(tmp_path):
    path, typed = tmp_path / "key.jsonl", '{"file": "a", "field": "fee", "note": "See the annex."}'
    path.write_text(typed)
    write_key([cell(5, str(tmp_path / "b"), thumb="up")], path)
    assert path.read_text().splitlines() == [typed, '{"file": "b", "field": "fee", "value": 5}']


def test_a_value_under_a_capitalised_name_is_not_taken_as_absent(tmp_path):
    (tmp_path / "key").write_text('{"file": "f", "field": "fee", "Value": 5}')
    assert read_key(tmp_path / "key")[0].value == 5


@pytest.mark.parametrize(
    "second",
    [{"item": "a", "verdict": "maybe"}, {"item": "b"}, {"item": "a", "verdict": "no"}],
)
def test_a_bad_line_in_a_key_is_named(tmp_path, second):
    lines = [{"item": "a", "verdict": "yes"}, second]
    (tmp_path / "key").write_text("\n".join(json.dumps({"file": "f", **x}) for x in lines))
    with pytest.raises(UsageError, match="line 2"):
        read_key(tmp_path / "key")


def test_a_verdict_may_be_typed_as_the_grid_shows_it(tmp_path):
    (tmp_path / "key").write_text('{"file": "f", "item": 1, "verdict": "Not mentioned "}')
    assert read_key(tmp_path / "key")[0].verdict == "not_mentioned"


def test_namesakes_are_told_apart_by_folder():
    twins = [cell(file=f"/docs/{year}/invoice.pdf").document for year in (2024, 2025)]
    assert document_of(Expected("..\\2025\\Invoice.pdf"), twins) == twins[1]
    with pytest.raises(UsageError, match="matches 2"):
        document_of(Expected("invoice.pdf"), twins)
