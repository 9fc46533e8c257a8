from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tui_assistant.errors import UsageError
from tui_assistant.extraction.field_lists import load_fields, parse_fields
from tui_assistant.extraction.fields import Detail, Field

FEE = Field("fee", "the monthly fee", "amount")


@pytest.mark.parametrize(
    ("line", "fields"),
    [
        ("fee (amount): the monthly fee", [FEE]),
        ("**fee** (Money) – the monthly fee", [FEE]),
        ("signed:date", [Field("signed", type="date")]),
        ("total (number): amount", [Field("total", "amount", "number")]),
        ("revenue (2024) (number)", [Field("revenue (2024)", type="number")]),
        ("revenue (2024): in total (group)", [Field("revenue (2024)", "in total (group)")]),
        ("parties (list); law", [Field("parties", list=True), Field("law")]),
        ("deadlines (list of dates)", [Field("deadlines", type="date", list=True)]),
        ("Who pays the fee, and when?", [Field("Who pays the fee, and when?")]),
        (
            "defects (list: part, cost (number)): each defect (all)",
            [
                Field(
                    "defects",
                    "each defect (all)",
                    details=(Detail("part"), Detail("cost", type="number")),
                )
            ],
        ),
    ],
)
def test_fields_as_people_type_them(line, fields):
    assert list(parse_fields([line])) == fields


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.txt", "\ufefflaw\r\n\r\nfee (amount): the monthly fee\r\n"),
        ("a.MD", "# Contract\n\n1. law\n2. `fee` (AMOUNT): the monthly\n   fee\n"),
        (
            "a.toml",
            '[[Field]]\nname = "law"\n'
            '[[Field]]\nName = "fee"\ntype = "Amount"\ndescription = "the monthly fee"',
        ),
    ],
)
def test_each_form_of_file_gives_the_same_fields(tmp_path, name, text):
    (tmp_path / name).write_bytes(text.encode())
    assert load_fields(tmp_path / name) == (Field("law"), FEE)


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("a.txt", "", "no fields"),
        ("a.toml", '[[field]]\nname = "a"\n[[Field]]\nname = "b"', "capitals"),
        ("a.txt", "fee (amuont)", "Did you mean amount"),
        ("a.txt", "Notice period\nnotice_period", "is taken"),
        ("a.txt", "\n".join(f"field {n}" for n in range(201)), "limit is 200"),
        ("a.txt", "x" * 101, "1 to 100 characters"),
        ("a.toml", '[[field]]\nname = "a"\ntpye = "date"', "tpye"),
        ("a.toml", '[[field]]\nname = "a"\ntype = "colour"', "The types are"),
        ("a.toml", '[[field]]\nname = "a"\ntype = "date"\noptions = ["b"]', "options and a type"),
        ("a.toml", "a = " + "[" * 5000, "Correct the TOML"),
    ],
    ids=range(10),
)
def test_a_mistake_is_named(tmp_path, name, text, message):
    (tmp_path / name).write_text(text)
    with pytest.raises(UsageError, match=message):
        load_fields(tmp_path / name)


@given(st.lists(st.sampled_from([*"():,;- `", "list", " of ", "date", "fee", "å"])).map("".join))
def test_any_line_gives_usable_fields_or_a_usage_error(line):
    with suppress(UsageError):
        assert all(slot.key for field in parse_fields([line]) for slot in (field, *field.slots))
