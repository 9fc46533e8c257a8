import pytest
from hypothesis import given
from hypothesis import strategies as st

from tui_assistant.chat.follow_ups import Lookup, standalone

REVENUE = "What was Alfa's revenue in 2024?"


def resolved(question, previous, language="en"):
    lookup = Lookup(
        names_file=lambda word: word.lower() in ("alfa", "beta"),
        is_uncovered=lambda query: "Gamma" in query,
        is_unknown_name=lambda word: "gamma" in word,
    )
    return standalone(question, previous, language, lookup)


@pytest.mark.parametrize(
    ("previous", "question", "language", "expected"),
    [
        (REVENUE, "and the year before?", "en", "What was Alfa's revenue in 2023?"),
        (REVENUE, "2021?", "en", "What was Alfa's revenue in 2021?"),
        (REVENUE, "and beta?", "en", "What was beta's revenue in 2024?"),
        (REVENUE, "What about Gamma Corp in 2022?", "en", "What was Gamma Corp's revenue in 2022?"),
        (REVENUE, "and gamma corp in 2022?", "en", "What was Gamma Corp's revenue in 2022?"),
        (REVENUE, "and which gamma?", "en", "and which gamma? (for Alfa 2024)"),
        (REVENUE, "and debt?", "en", "and debt? (for Alfa 2024)"),
        ("What is the dose?", "and gamma?", "en", "and gamma?"),
        (REVENUE, "and EBITDA?", "en", "and EBITDA? (for Alfa 2024)"),
        (REVENUE, "Who is their auditor?", "en", "Who is their auditor? (for Alfa 2024)"),
        (REVENUE, "Why did it fall?", "en", f"{REVENUE} Why did it fall?"),
        (REVENUE, "and Net Income?", "en", "and Net Income? (for Alfa 2024)"),
        (REVENUE, "and in Europe?", "en", f"{REVENUE} and in Europe?"),
        (REVENUE, "what about FY21?", "en", "What was Alfa's revenue in FY2021?"),
        (REVENUE, "And Beta's debt?", "en", "And Beta's debt? (for 2024)"),
        (REVENUE, "Beta's debt the year before?", "en", "Beta's debt the year before? (for 2023)"),
        (REVENUE, "Compare it with Beta", "en", f"{REVENUE} Compare it with Beta"),
        ("Alfa's Gross Margin in 2024?", "and Beta?", "en", "Beta's Gross Margin in 2024?"),
        ("Alfa from 2022 to 2023?", "and the year before?", "en", "Alfa from 2021 to 2022?"),
        ("Sales of Alfa and Beta?", "and Gamma?", "en", "Sales of Gamma?"),
        ("Sales of Alfa?", "and the year before?", "en", "Sales of Alfa? and the year before?"),
        ("Alfa sales in Q2 2024?", "and Q3?", "en", "Alfa sales in Q3 2024?"),
        ("Hva tjente Alfa i 2024?", "og året før?", "no", "Hva tjente Alfa i 2023?"),
        ("Vad tjänade Alfa 2024?", "och Beta då?", "sv", "Vad tjänade Beta 2024?"),
        ("Doanh thu của Alfa năm 2024?", "còn năm trước?", "vi", "Doanh thu của Alfa năm 2023?"),
    ],
)
def test_a_follow_up_is_made_to_stand_alone(previous, question, language, expected):
    assert resolved(question, previous, language) == expected


@pytest.mark.parametrize(
    "question",
    [
        "What is the notice period?",
        "How many employees does Beta have?",
        "Who signed this contract?",
        "Is it allowed to park lorries on the quay overnight?",
        "And who is the auditor of Beta?",
    ],
)
def test_a_new_topic_drops_the_old_subject(question):
    query = resolved(question, REVENUE)
    assert "Alfa" not in query and "revenue" not in query


@pytest.mark.parametrize(
    ("question", "language"),
    [
        ("Is it allowed to subcontract?", "en"),
        ("What is the fee that applies?", "en"),
        ("Can the supplier raise their prices?", "en"),
        ("Which company grew its revenue most?", "en"),
        ("Is the fee the same for all users?", "en"),
        ("Can leave be carried over from the previous year?", "en"),
        ("Did Beta's revenue rise from the prior year?", "en"),
        ("Compare Alfa and Beta", "en"),
        ("When is the invoice due and how is it paid?", "en"),
        ("What happens this month?", "en"),
        ("Er det radon?", "no"),
        ("Finns det biverkningar?", "sv"),
    ],
)
def test_a_question_that_is_complete_is_left_as_it_is(question, language):
    assert resolved(question, REVENUE, language) == question


@given(st.integers(1950, 2090), st.integers(1, 6))
def test_each_step_back_is_one_year(year, steps):
    query = f"What was Alfa's revenue in {year}?"
    for _ in range(steps):
        query = resolved("and the year before?", query)
    assert query == f"What was Alfa's revenue in {year - steps}?"


@given(st.text(max_size=60), st.sampled_from(["en", "no", "sv", "vi", "de"]))
def test_any_text_gives_a_query_and_a_first_question_is_left_alone(question, language):
    assert resolved(question, "", language) == question
    assert resolved(f"and {question}", REVENUE, language).strip()
