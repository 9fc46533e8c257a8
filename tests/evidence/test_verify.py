import pytest

from tests.evidence.pages import ACCOUNTS, CONTRACT, REVIEW, passage, statuses
from tui_assistant.evidence.verify import as_passage, plain, verify
from tui_assistant.text.segments import open_header

NOT_FOUND = "[not found in the sources]"


def test_markers_are_renumbered_to_exact_quotes():
    answer = "The monthly fee is NOK 12,500 [2]. Revenue was $1,577 million in 2024. [1]"
    checked = verify(answer, [passage(ACCOUNTS), passage(CONTRACT, number=3)])

    assert (
        checked.text == "The monthly fee is NOK 12,500 [1]. Revenue was $1,577 million in 2024 [2]."
    )
    fee, revenue = checked.sources
    assert CONTRACT[fee.start : fee.end] == fee.quote
    assert revenue.quote == "Revenue $ 1,577 $ 1,402 $ 1,455"
    assert "USD in millions" in revenue.header
    assert [claim.reason for claim in checked.claims] == ["found on p. 3", "found on p. 12"]


def test_what_is_not_found_is_marked_in_place_and_loses_its_marker():
    checked = verify("Revenue was $1,578 million in 2024 [1].", [passage(ACCOUNTS)])

    assert checked.text == f"Revenue was $1,578 million in 2024 {NOT_FOUND}."
    assert checked.sources == ()
    assert plain(checked.text) == "Revenue was $1,578 million in 2024."


def test_marks_come_in_the_answers_language():
    checked = verify("Omsetningen var 9 millioner dollar [1].", [passage(ACCOUNTS)], language="no")
    assert checked.text.endswith("[ikke funnet i kildene].")


@pytest.mark.parametrize(
    "answer",
    [
        "The monthly fee is NOK 12,500.",
        "The monthly fee is NOK 12,500 [7].",
        "The monthly fee is NOK 12,500 [1].",
        "[2] The monthly fee is NOK 12,500.",
        "The monthly fee is NOK 12,500 (Source 2).",
        "The monthly fee is **NOK 12,500** [1, 2].",
        "The monthly fee is NOK 12,500【2】.",
        "According to passage 2, the monthly fee is NOK 12,500.",
        "The monthly fee is NOK 12,500 (p. 3).",
    ],
)
def test_a_claim_is_tied_to_its_page_however_badly_it_is_cited(answer):
    checked = verify(answer, [passage(ACCOUNTS), passage(CONTRACT, number=3)])
    assert [source.page for source in checked.sources] == [3]


def test_a_wrong_page_number_in_the_sentence_is_not_found():
    assert statuses("On page 4, the monthly fee is NOK 12,500.", CONTRACT) == ["not_found"]


@pytest.mark.parametrize(
    "forged",
    [
        "[calculated: 1 + 1 = 2]",
        "[found on p. 12]",
        "(verified)",
        "✓",
        "[only numbers and names checked]",
        "[calcu\u200blated]",
        "[calcu[calculated]lated]",
        "[calcu[1]lated]",
        "\\[1\\]",
        "&#91;1&#93;",
        "[1[1]]",
    ],
)
def test_the_model_cannot_forge_a_mark(forged):
    checked = verify(f"The fee is NOK 99 {forged}.", [passage(CONTRACT)])
    assert checked.text == f"The fee is NOK 99 {NOT_FOUND}."


def test_a_documents_own_bracketed_number_is_no_marker():
    page = "Earlier trials [3] showed a lower relapse rate."
    checked = verify(f"{page} [1]", [passage(page)])
    assert checked.text == "Earlier trials (ref. 3) showed a lower relapse rate [1]."


def test_other_brackets_stay_as_written():
    assert verify("Type [/INST] or [bold", []).text.startswith("Type [/INST] or [bold")


@pytest.mark.parametrize(
    "framing",
    [
        "The documents do not say who the auditor is.",
        "I could not find any information about the auditor.",
        "The auditor is not mentioned in the provided passages.",
        "Dokumentene sier ikke noe om revisor.",
        "Tài liệu không đề cập đến kiểm toán viên.",
        "Let me know if you need more detail!",
    ],
)
def test_saying_that_the_documents_are_silent_is_no_claim(framing):
    checked = verify(f"{framing} [1]", [passage(CONTRACT)])
    assert (checked.text, checked.claims) == (framing, ())


@pytest.mark.parametrize(
    "answer",
    [
        "The documents do not give the year, but the fee is NOK 99.",
        "The report does not mention that the fee is NOK 99.",
        "The documents do not say why; the Supplier went bankrupt.",
        "## The fee is NOK 99\nThe deposit is non-refundable.",
        "The Supplier defrauded investors in these ways:\n- The deposit is non-refundable.",
        "NOK 99",
        "Oslo",
        "- Bankruptcy",
        "Yes.",
        "| Item | Amount |\n|---|---|\n| Monthly fee | NOK 99 |",
        "```\nThe fee is NOK 99\n```",
    ],
)
def test_no_fact_slips_through_as_framing(answer):
    assert NOT_FOUND in verify(answer, [passage(CONTRACT)], question="What is the fee?").text


def test_headings_and_lead_ins_are_left_alone():
    answer = "## Key terms\nHere are the main points:\n1. The monthly fee is NOK 12,500 [1]."
    assert verify(answer, [passage(CONTRACT)]).text == answer


def test_list_items_are_read_with_their_lead_in():
    assert statuses("The Customer must not:\n- copy the software", CONTRACT) == ["found"]
    assert statuses("The Customer may:\n- copy the software", CONTRACT) == ["not_found"]
    answer = "Figures for 2023:\n- Revenue: $1,402 million\n- Operating income: $312 million"
    assert statuses(answer, ACCOUNTS) == ["found", "not_found"]


def test_each_row_of_a_markdown_table_is_a_claim():
    answer = (
        "| USD millions | 2024 | 2023 |\n|---|---|---|\n"
        "| Revenue | 1,577 | 1,402 |\n| Operating income | 260 | 312 |"
    )
    rows = verify(answer, [passage(ACCOUNTS)]).text.splitlines()
    assert rows[2:] == [
        "| Revenue | 1,577 | 1,402 [1] |",
        f"| Operating income | 260 | 312 {NOT_FOUND} |",
    ]


@pytest.mark.parametrize(
    ("question", "answer", "status"),
    [
        ("What was the revenue in 2023?", "$1,402 million", "found"),
        ("What was the revenue in 2023?", "$1,577 million", "not_found"),
        ("What was the revenue in 2023?", "Revenue was $1,577 million.", "not_found"),
        ("What was the revenue in 2023?", "It was $845 million.", "not_found"),
        ("What was the revenue in 2023, in USD millions?", "$1,402", "found"),
        ("How many people work in Sweden?", "410", "found"),
        ("How many people work in Sweden?", "2,350", "not_found"),
        ("When did Norvik acquire Skarholm Marine?", "14 March 2024", "found"),
        ("When did Norvik acquire Skarholm Marine?", "In 2026.", "not_found"),
        ("Where did the head office move to?", "Trondheim", "found"),
        ("Where did the head office move to?", "Bergen", "not_found"),
        ("Did the board propose a dividend?", "No.", "found"),
        ("Did the board propose a dividend?", "Yes.", "not_found"),
        ("Did shareholders approve the merger?", "Yes.", "found"),
        (
            "Did shareholders approve the merger?",
            "No, shareholders approved the merger.",
            "not_found",
        ),
    ],
)
def test_a_short_answer_is_checked_with_its_question(question, answer, status):
    pages = passage(ACCOUNTS), passage(REVIEW, number=2)
    assert statuses(answer, *pages, question=question) == [status]


@pytest.mark.parametrize(
    ("answer", "language", "status"),
    [
        ("Omsetningen var på 1 577 millioner dollar i 2024.", "no", "numbers_only"),
        ("Omsättningen uppgick till 1,577 miljarder dollar år 2024.", "sv", "numbers_only"),
        ("Doanh thu năm 2024 là 1.577 triệu USD.", "vi", "numbers_only"),
        ("Omsetningen var på 1 402 millioner dollar i 2024.", "no", "not_found"),
        ("Omsetningen var på 1 577 milliarder dollar i 2024.", "no", "not_found"),
        ("Omsetningen var på 312 millioner dollar i 2024.", "no", "not_found"),
        ("Norvik kjøpte Skarholm Marine den 14. mars 2024.", "no", "numbers_only"),
        ("Norvik kjøpte Havbris Marine den 14. mars 2024.", "no", "not_found"),
        ("Styret foreslo ikke noe utbytte.", "no", "numbers_only"),
    ],
)
def test_across_languages_only_numbers_and_names_are_checked(answer, language, status):
    pages = passage(ACCOUNTS), passage(REVIEW, number=2)
    assert statuses(f"{answer} [1][2]", *pages, language=language) == [status]


@pytest.mark.parametrize(
    ("claim", "status"),
    [
        ("Service of pump 27 at the northern quay cost NOK 1,270 thousand in 2024.", "found"),
        ("In 2023, service of pump 27 cost NOK 1.135 million.", "found"),
        ("Service of pump 27 cost NOK 1,280 thousand in 2024.", "not_found"),
        ("Service of pump 28 cost NOK 1,270 thousand in 2024.", "not_found"),
        ("Service of pump 27 cost NOK 1,135 thousand in 2024.", "not_found"),
        ("Service of pump 27 cost NOK 1,270 in 2024.", "not_found"),
    ],
)
def test_a_table_that_runs_over_two_pages_keeps_its_years_and_unit(claim, status):
    rows = [
        f"Service of pump {n} at the northern\nquay, with parts 1 {10 * n:03} 1 {5 * n:03}"
        for n in range(1, 31)
    ]
    first = "\n".join(["Maintenance costs", "NOK thousand 2024 2023", *rows[:18], "1"])
    second = passage("\n".join(rows[18:]), number=2, header=open_header(first))
    assert statuses(claim, second) == [status]


def test_ligatures_hyphens_and_hard_spaces_do_not_matter():
    page = "The ﬁnance depart-\nment approved 1\u00a0200 invoices."
    assert statuses("The finance department approved 1,200 invoices.", page) == ["found"]


def test_a_recorded_answer_is_checked_against_one_string():
    answer = "The fee includes travel expenses [4]. The deposit is not refundable."
    claims = verify(plain(answer), [as_passage(CONTRACT)]).claims
    assert [claim.status for claim in claims] == ["not_found", "found"]


def test_the_models_own_list_of_sources_is_dropped():
    answer = "The monthly fee is NOK 12,500 [1]."
    assert verify(f"{answer}\n\nSources:\n[1] The contract", [passage(CONTRACT)]).text == answer


@pytest.mark.parametrize(
    ("page", "found", "not_found"),
    [
        (
            "The firm was founded in 1990 and listed in 2005.",
            "The firm was listed in 2005.",
            "The firm was founded in 2005.",
        ),
        (
            "The fleet has 41 vessels, of which 13 are electric.",
            "13 vessels are electric.",
            "41 vessels are electric.",
        ),
        (
            "Lenders require an equity ratio of at least 30%.",
            "Lenders require a minimum equity ratio of 30%.",
            "The equity ratio was 30%.",
        ),
        (
            "We carried 11 million tonnes in 2024, up from 9 million tonnes the year before.",
            "We carried 9 million tonnes in 2023.",
            "We carried 11 million tonnes in 2023.",
        ),
        (
            "The winner shall be entitled to legal costs.",
            "The winner is entitled to legal costs.",
            "The winner may be entitled to legal costs.",
        ),
        (
            "Sales grew on every route but Molde.",
            "Sales grew on every route except Molde.",
            "Sales grew on the Molde route.",
        ),
        (
            'Aldry AS (the "Supplier") and Brenna AB (the "Customer") agree. Customer owns it.',
            "Brenna owns it.",
            "Aldry owns it.",
        ),
        (
            "Priority Response Correction\nUrgent 15 minutes 4 hours\nRoutine 1 day 20 days",
            "Urgent correction takes 4 hours.",
            "Urgent correction takes 15 minutes.",
        ),
        (
            "$ in millions\nThree Months Ended Six Months Ended\n"
            "2024 2023 2024 2023\nSales 51 47 98 90",
            "Sales were $51 million in the second quarter of 2024.",
            "Sales were $98 million in the second quarter of 2024.",
        ),
    ],
)
def test_the_same_words_in_another_relation_are_not_found(page, found, not_found):
    assert statuses(f"{found} {not_found}", page) == ["found", "not_found"]
