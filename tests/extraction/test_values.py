import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from tests.extraction.readers import FEE, LAW, NOTICE, entry
from tui_assistant.documents import Document, Page
from tui_assistant.evidence.locate import locate
from tui_assistant.evidence.values import figure_in

SIGNED = "It was signed on 15 January 2025, and it ends on 03/04/2028."
SALES = "Sales were $5.2 million in 2024, up from $4.1 million in 2023."
TABLE = (
    "| NOK thousand | 2024 | 2023 |\n|---|---|---|\n| Wages | 918 | 861 |\n| Profit | (71) | 58 |"
)
RATE = "The rate is 0.00005% of the sum."
LOAD = "The crane lifts 12 tonnes."
PAGES = [f"{FEE} {NOTICE} {RATE} {LOAD}", f"{LAW} {SIGNED} {SALES}", TABLE]

FOUND = [
    ("fee (number)", FEE, "185000", 185000),
    ("price (amount)", FEE.upper(), "185,000", "185000 NOK"),
    ("notice (amount)", NOTICE, "6 months", "6 months"),
    ("notice in months (number)", NOTICE, "six", 6),
    ("load in tonnes (number)", LOAD, "12", 12),
    ("law", LAW, "Norwegian law", "Norwegian law"),
    ("short quote", "Norwegian law", "Norwegian", "Norwegian"),
    ("signed (date)", SIGNED, "January 15, 2025", "2025-01-15"),
    ("ends (date)", SIGNED, "03/04/2028", "03/04/2028"),
    ("sales 2024 (number)", SALES, "5.2", 5_200_000),
    ("profit 2024 (amount)", "Profit (71) 58", "71", "-71000 NOK"),
    ("wages 2023 (number)", "861", "861", 861_000),
    ("rate (amount)", RATE, "0.00005%", "0.00005 %"),
    ("can end (yes/no)", NOTICE, "yes", True),
]
REFUSED = [
    ("changed digit (number)", FEE, "186,000"),
    ("changed quote (number)", FEE.replace("185", "186"), "186,000"),
    ("other currency (amount)", FEE, "USD 185,000"),
    ("other unit (amount)", NOTICE, "six weeks"),
    ("notice in days (number)", NOTICE, "6"),
    ("load in kg (number)", LOAD, "12"),
    ("fee in EUR (number)", FEE, "185,000"),
    ("shortened", LAW, "This agreement ... law"),
    ("other scale (number)", SALES, "5.2 billion"),
    ("other sentence", FEE, "Norwegian law"),
    ("reworded", LAW, "Norway"),
    ("other day (date)", SIGNED, "16 January 2025"),
    ("sales 2024 (number)", SALES, "$4.1 million"),
    ("wages 2024 (number)", "Wages 918 861", "861"),
    ("next row (number)", "Wages 918 861", "58"),
    ("no quote", "", "Norwegian law"),
    ("common word", "agreement", "agreement"),
    ("invented (yes/no)", "The agreement can be ended at will.", "yes"),
]


def extracted(run, server, cases):
    entries = {
        c[0].partition(" (")[0].replace(" ", "_").lower(): [entry(c[1], c[2])] for c in cases
    }
    server.default = lambda chat: {key: entries[key] for key in chat.schema["properties"]}
    return list(run(PAGES, *(case[0] for case in cases)).values())


@pytest.mark.parametrize("provider", ["ollama", "azure"])
def test_values_are_typed_by_code_from_the_documents_own_words(run, model_server, provider):
    model_server.use(provider)
    model_server.tools = provider == "azure"
    model_server.script(*["Done."] * model_server.tools)
    cells = extracted(run, model_server, FOUND)
    assert [cell.value for cell in cells] == [case[3] for case in FOUND]
    assert [(source.page, source.quote) for source in cells[1].evidence] == [(1, FEE)]
    assert "model's reading" in cells[-1].reason


def test_a_value_that_its_quote_does_not_give_is_never_found(run, direct):
    cells = extracted(run, direct, REFUSED)
    assert {(cell.status, cell.value) for cell in cells} == {("cannot_tell", None)}


@given(st.integers(3000, 10**9), st.integers(3000, 10**9), st.sampled_from([",", " ", ""]))
def test_only_the_printed_number_is_confirmed(printed, other, separator):
    assume(printed != other)
    text = f"The fee is NOK {f'{printed:,}'.replace(',', separator)} a year."
    quote = locate(text, Document("hash", "deal.txt", "deal.txt"), [Page(1, text)])
    assert figure_in(str(printed), quote, "fee").value == printed
    assert figure_in(f"{other:,}", quote, "fee") is None
