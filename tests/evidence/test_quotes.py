import pytest
from hypothesis import given
from hypothesis import strategies as st

from tui_assistant.documents import Document, Page, Passage
from tui_assistant.evidence.quotes import best_quotes, key_sentences

ENGLISH = Document("hash", "/a.txt", "a.txt", language="en")
STATEMENT = """Income statement
NOK thousand
2024 2023
Cost of sales 4,100 3,900
Sales of used boats 310 280
Total sales 9,200 8,700
Operating profit 1,450 1,210
Profit before tax 1,300 1,100
"""


def hits(*texts, document=ENGLISH, header=""):
    pages = (Page(number, text) for number, text in enumerate(texts, 1))
    return [Passage(document, page, 0, len(page.text), header=header) for page in pages]


def first(question, *texts, language="en"):
    document = Document("hash", "/a.txt", "a.txt", language=language)
    return best_quotes(question, hits(*texts, document=document))[0].text


@pytest.mark.parametrize(
    ("question", "row"),
    [
        ("What were sales in 2024?", "Total sales"),
        ("What was the cost of sales in FY2023?", "Cost of sales"),
        ("How large was the operating profit?", "Operating profit"),
    ],
)
def test_the_right_row_comes_with_its_years_and_unit(question, row):
    [quote] = best_quotes(question, hits(STATEMENT), 1)
    assert quote.text.startswith(row)
    assert "NOK thousand" in quote.header
    assert "2024 2023" in quote.header


def test_a_row_keeps_the_header_of_the_page_before():
    page = "Ternholm route 88 91\nVika route 12 14\nSund route 7 9"
    [quote] = best_quotes("Vika in 2023", hits(page, header="NOK thousand\n2024 2023"), 1)
    assert (quote.text, quote.header) == ("Vika route 12 14", "NOK thousand\n2024 2023")


def test_a_sentence_may_take_its_subject_from_the_one_before():
    page = "The pump is blue. It was fitted by us. The boiler is red. It was fitted by a plumber."
    assert first("Who fitted the boiler?", page) == "It was fitted by a plumber."


def test_a_question_for_a_number_gets_one():
    page = "The ferry carries passengers. It rains. The ferry carries 240 passengers at most."
    assert "240" in first("How many passengers does the ferry carry?", page)


def test_a_heading_that_repeats_the_question_is_no_answer():
    page = "What does the warranty cover?\n\nParts and labour are included for two winters."
    assert first("What does the warranty cover?", page).startswith("Parts")


def test_a_word_is_found_inside_a_compound():
    page = "Taket er nytt og tett. Oppsigelsestiden er tre måneder. Husleien betales hver måned."
    assert first("Hva gjelder ved oppsigelse?", page, language="no").startswith("Oppsig")


def test_a_question_typed_without_accents_finds_its_sentence():
    page = "Văn phòng mở cửa lúc tám giờ. Nhân viên được nghỉ phép 14 ngày mỗi năm."
    assert "14" in first("nhan vien duoc nghi phep bao nhieu ngay", page, language="vi")


@pytest.mark.parametrize(
    "question", ["Who won the chess olympiad?", "Which taxi firm wins profit awards?", "?"]
)
def test_nothing_is_quoted_when_nothing_bears_on_the_question(question):
    assert best_quotes(question, hits(STATEMENT, "The board met twice in the spring.")) == []


def test_the_name_of_the_files_subject_is_no_answer():
    report = Document("hash", "/skarv-report.pdf", "skarv-report.pdf", language="en")
    pages = hits("Skarv runs four ferries. The board met twice.", document=report)
    assert best_quotes("What is Skarv's policy on dogs?", pages) == []


def test_the_name_that_chose_the_file_counts_for_less_than_the_topic():
    pages = hits("The Skarv Line Company pension plan is closed. We own four ferries. It rained.")
    asked = "Which ferries does the Skarv Line Company own?"
    [quote] = best_quotes(asked, pages, 1, terms="Which ferries does the own?")
    assert quote.text == "We own four ferries."


def test_a_question_that_names_only_a_table_gets_its_rows():
    assert first("What does the income statement show?", STATEMENT).startswith("Cost of sales")
    assert best_quotes("What was the dividend in 2024?", hits(STATEMENT)) == []


def test_a_repeated_sentence_is_quoted_once():
    assert len(best_quotes("When is rent due?", hits(*["Rent is due on the first day."] * 3))) == 1


@given(st.text(max_size=40), st.text("ab 12.,\n|?å", max_size=200))
def test_any_text_gives_at_most_the_limit_of_exact_quotes(question, text):
    found = best_quotes(f"{question} ab 12", hits(text), 2)
    found += key_sentences(ENGLISH, [Page(1, text)], 2, question)
    assert len(found) <= 4
    assert all(0 <= quote.start < quote.end <= len(text) for quote in found)


def report():
    topics = ["harbour", "fleet", "crew", "fuel", "ticket", "timetable"]
    return [
        Page(
            n,
            "This page is printed for the use of the owners only.\n\nOverview\n\n"
            f"The {topics[(n - 1) // 50]} budget of the ferry company grew in area {n} last year."
            + (" Storms are a serious risk to the winter service." if n == 123 else ""),
        )
        for n in range(1, 301)
    ]


def test_key_sentences_spread_over_a_long_file_and_skip_its_running_heads():
    found = key_sentences(ENGLISH, report(), 6)
    assert [(sentence.page.number - 1) // 50 for sentence in found] == [0, 1, 2, 3, 4, 5]
    assert all("budget" in sentence.text for sentence in found)


def test_a_focus_finds_its_one_page():
    [sentence] = key_sentences(ENGLISH, report(), 6, "risks")
    assert sentence.text.startswith("Storms")


def test_a_focus_takes_the_sentences_under_its_heading_and_nothing_else():
    fuel = "A rise in the price of fuel would cut the profit."
    page = Page(1, f"Principal risks\n\n{fuel}\n\nOwners\n\nThe county holds most of the shares.")
    assert [s.text for s in key_sentences(ENGLISH, [page], 3, "risk risks")] == [fuel]
    assert key_sentences(ENGLISH, [page], 3, "recommendations") == []


def test_a_heading_is_quoted_only_as_a_last_resort():
    page = "Roof (grade 1)\n\nNew tiles were laid in 2016."
    assert [q.text for q in best_quotes("How is the roof?", hits(page))] == [page[16:]]
    assert first("Who signed for Skarv?", "Signed Skarv Board Chair") == "Signed Skarv Board Chair"
