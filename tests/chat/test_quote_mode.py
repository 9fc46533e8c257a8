import os

import pytest

from tests.chat.conftest import CONTRACT, IN_PASSING, REPORTS
from tests.support.pdfs import make_pdf
from tui_assistant.bundle import bundled
from tui_assistant.events import Answered, SpanStarted


async def test_a_quote_is_cut_from_its_page_and_says_that_it_is_one(open_chat):
    chat = open_chat(CONTRACT)
    answer = await chat.ask("How much notice is needed to terminate?")

    source = answer.sources[0]
    page = chat.workspace.library.page(source.hash, source.page)
    assert (source.page, page.text[source.start : source.end]) == (2, source.quote)
    assert "90 days" in answer.text and "word for word" in answer.text
    assert {claim.status for claim in answer.claims} == {"found"}
    assert chat.events[-1] == Answered(answer)
    assert chat.workspace.sessions.turns(chat.session)[0].answer == answer


async def test_spans_carry_the_names_of_the_graphs_nodes(open_chat):
    chat = open_chat(CONTRACT)
    await chat.ask("What is the monthly fee?")
    names = [event.span.name for event in chat.events if isinstance(event, SpanStarted)]
    steps = ["validate_input", "classify_intent", "retrieve_context", "generate_response"]
    assert [name for name in names if name in steps] == steps
    assert names[-1] == "verify_answer"


async def test_a_row_on_a_second_page_comes_with_the_first_pages_header(open_chat):
    chat = open_chat({})
    chat.workspace.library.add([bundled("sample_docs") / "lysholmen-annual-report-2024.pdf"])
    answer = await chat.ask("What was the ticket revenue of Ternholm Lighthouse in 2023?")
    assert "13,157" in answer.sources[0].quote and answer.sources[0].page == 5
    assert "NOK thousand" in answer.text and "2023" in answer.text


FLEET = """Key figures
Group
Five
years
NOK million
2024 2023
Revenue 410 380
Number of ships
Coastal 14 12
Ocean 5 4
Total 19 16
Dividend 31 28
"""


async def test_a_row_comes_with_its_section_which_ends_at_the_total(open_chat):
    chat = open_chat({"fleet.txt": FLEET})
    ships = await chat.ask("How many coastal ships were there in 2024?")
    assert ships.text.startswith(
        "Key figures Group Five years NOK million\n2024 2023\nNumber of ships\n“Coastal 14 12”"
    )
    dividend = await chat.ask("What was the dividend in 2024?")
    assert "2024 2023\n“Dividend 31 28”" in dividend.text


async def test_what_the_documents_do_not_hold_is_declined_with_where_was_searched(open_chat):
    answer = await open_chat(CONTRACT).ask("What colour is the lighthouse?")
    assert answer.abstained and not answer.sources
    assert "contract.txt (3 pages)" in answer.text


async def test_another_companys_figure_is_not_borrowed(open_chat):
    answer = await open_chat(REPORTS).ask("What was Gamma's revenue in 2024?")
    assert answer.abstained and "Gamma" in answer.text and "420" not in answer.text


async def test_unread_pages_and_files_are_named(open_chat, tmp_path):
    (tmp_path / "docs").mkdir()
    make_pdf(tmp_path / "docs/mixed.pdf", ["The rent is 900 euro.", "Pets are banned."], scans=[2])
    chat = open_chat({"broken.pdf": "<html></html>"}, settings="ocr = false")
    answer = await chat.ask("Are pets banned?")
    assert answer.abstained and "in what I could read" in answer.text
    assert answer.coverage.unread_pages == {"mixed.pdf": (2,)}
    assert "broken.pdf" in answer.coverage.note and "mixed.pdf (2)" in answer.coverage.note


async def test_an_edit_is_noticed_between_turns(open_chat):
    chat = open_chat(CONTRACT)
    await chat.ask("How many days of notice?")
    path = chat.folder / "contract.txt"
    before = path.stat()
    path.write_text(CONTRACT["contract.txt"].replace("90 days", "30 days"), encoding="utf-8")
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
    answer = await chat.ask("How many days of notice?")
    assert "30 days" in answer.text and "90 days" not in answer.text


async def test_follow_ups_keep_their_subject_and_a_new_topic_drops_it(open_chat):
    chat = open_chat(REPORTS | CONTRACT)
    for question, expected in [
        ("What was Alfa's revenue in 2024?", "NOK 420 million"),
        ("and the year before?", "NOK 310 million"),
        ("and Beta?", "NOK 550 million"),
        ("How many employees did they have?", "557 employees"),
        ("what about 2024?", "667 employees"),
        ("What is the monthly fee?", "NOK 12,000"),
    ]:
        answer = await chat.ask(question)
        assert expected in answer.sources[0].quote, answer.query
    assert answer.query == "What is the monthly fee?"


@pytest.mark.parametrize(
    ("question", "reply"),
    [
        ("Hvilken farge har fyrtårnet?", "Jeg fant ikke"),
        ("Vilken färg har fyren?", "Jag hittade inte"),
        ("Ngọn hải đăng có màu gì?", "Tôi không tìm thấy"),
        ("Ngon hai dang co mau gi va o dau?", "Tôi không tìm thấy"),
        ("hei", "Spør meg"),
        ("Tack så mycket!", "Varsågod"),
        ("xin chao", "Xin chào"),
    ],
)
async def test_replies_come_in_the_questions_language(open_chat, question, reply):
    assert reply in (await open_chat(CONTRACT).ask(question)).text


async def test_the_library_is_counted_and_not_guessed_from_hits(open_chat):
    chat = open_chat({f"note-{n}.txt": f"Berth {n} takes ships of {n}0 metres." for n in range(12)})
    counted = await chat.ask("How many documents are there?")
    assert counted.intent == "library_question" and "12 documents" in counted.text
    lines = (await chat.ask("one line on each")).text.splitlines()
    assert len(lines) == 12 and all("note-" in line and "Berth" in line for line in lines)


async def test_which_files_mention_a_phrase(open_chat):
    answer = await open_chat(REPORTS).ask("Which documents mention buoys?")
    assert {source.name for source in answer.sources} == {"beta-2023.txt", "beta-2024.txt"}
    assert "2 of 4" in answer.text


async def test_each_file_gets_its_line(open_chat):
    answer = await open_chat(REPORTS | CONTRACT).ask("For each file, what was the revenue?")
    assert all(f"NOK {revenue} million" in answer.text for revenue in (310, 420, 550, 660))
    assert "contract.txt: nothing found" in answer.text


async def test_a_comparison_covers_both_files(open_chat):
    answer = await open_chat(REPORTS).ask("Compare the revenue of Alfa and Beta in 2024")
    assert {source.name for source in answer.sources} == {"alfa-2024.txt", "beta-2024.txt"}


async def test_a_summary_gives_the_outline_and_key_sentences(open_chat):
    chat = open_chat(CONTRACT)
    chat.workspace.library.add([bundled("sample_docs") / "lysholmen-annual-report-2024.pdf"])
    answer = await chat.ask("Summarise the Lysholmen annual report")
    assert answer.intent == "summary" and "Income statement" in answer.text
    assert answer.coverage.pages_read == 5 and len(answer.sources) > 3
    assert {source.name for source in answer.sources} == {"lysholmen-annual-report-2024.pdf"}


async def test_the_contract_is_the_file_that_calls_itself_an_agreement(open_chat):
    chat = open_chat(REPORTS | {"scan-7.txt": CONTRACT["contract.txt"]})
    await chat.ask("What was Alfa's revenue in 2024?")
    for question, file in [
        ("Summarise it", "alfa-2024.txt"),
        ("Summarise the contract", "scan-7.txt"),
        ("Summarise the Service Agreement", "scan-7.txt"),
    ]:
        assert {source.name for source in (await chat.ask(question)).sources} == {file}


async def test_a_page_that_is_asked_for_is_the_one_quoted(open_chat):
    answer = await open_chat(CONTRACT).ask("What is on page 2?")
    assert [source.page for source in answer.sources] == [2]


@pytest.mark.parametrize(
    "question", ["What was Alfa's revenue in 2012?", "For each file, what was the revenue in 2012?"]
)
async def test_a_year_named_in_passing_does_not_bring_up_other_years_rows(open_chat, question):
    answer = await open_chat(IN_PASSING).ask(question)
    assert "410" not in answer.text and "770" not in answer.text


async def test_a_question_past_the_limit_is_refused_with_the_remedy(open_chat):
    answer = await open_chat(CONTRACT).ask("fee " * 5000)
    assert answer.status == "failed" and "Shorten it" in answer.problem


async def test_a_company_that_no_file_covers_stays_declined_through_follow_ups(open_chat):
    chat = open_chat(REPORTS)
    await chat.ask("What was Alfa's revenue in 2024?")
    for question in ("and Gamma?", "what about employees?", "Summarise the Gamma report"):
        answer = await chat.ask(question)
        assert answer.abstained and "covers Gamma" in answer.text, answer.query


async def test_half_a_comparison_says_which_half_is_missing(open_chat):
    chat = open_chat(REPORTS)
    half = await chat.ask("Compare the revenue of Alfa and Gamma in 2024")
    assert "covers Gamma" in half.coverage.note
    assert not (await chat.ask("Compare the revenue of Alfa and Beta in 2024")).coverage.note


async def test_comparing_it_keeps_the_topic_and_both_subjects(open_chat):
    chat = open_chat(REPORTS)
    await chat.ask("What was Alfa's revenue in 2024?")
    answer = await chat.ask("How does that compare with Beta?")
    assert answer.intent == "document_question"
    assert "420" in answer.text and "660" in answer.text and "550" not in answer.text


async def test_library_questions_keep_to_the_files_named_and_take_alternatives(open_chat):
    chat = open_chat(REPORTS | CONTRACT)
    assert len((await chat.ask("Which files mention buoys or anchors?")).sources) == 4
    assert "2 of 2" in (await chat.ask("Which Beta files mention revenue?")).text
    assert len((await chat.ask("one line on each Beta file")).text.splitlines()) == 2
    assert "90 days" in (await chat.ask("Which files contain notice to terminate?")).text


async def test_a_summary_may_ask_for_a_form_or_a_page_and_outlasts_thanks(open_chat):
    chat = open_chat(REPORTS | CONTRACT)
    assert "90 days" in (await chat.ask("Summarise page 2 of the contract")).text
    assert (
        await chat.ask("Summarise the contract in three bullet points")
    ).coverage.pages_read == 3
    await chat.ask("What was Beta's revenue in 2023?")
    await chat.ask("thanks")
    assert {source.name for source in (await chat.ask("Summarise it")).sources} == {"beta-2023.txt"}


async def test_comparing_whole_files_reads_both_however_they_are_called(open_chat):
    chat = open_chat(REPORTS | {"scan-7.txt": CONTRACT["contract.txt"]})
    answer = await chat.ask("Compare the contract and alfa-2024.txt")
    assert {source.name for source in answer.sources} == {"scan-7.txt", "alfa-2024.txt"}


@pytest.mark.parametrize(
    ("question", "name"),
    [("and volvo?", "Volvo"), ("Was Northwind Traders profitable?", "Northwind Traders")],
)
async def test_an_unknown_name_is_declined_however_it_is_put(open_chat, question, name):
    chat = open_chat(REPORTS)
    await chat.ask("What was Alfa's revenue in 2024?")
    answer = await chat.ask(question)
    assert answer.abstained and f"covers {name}" in answer.text


async def test_a_file_name_is_suggested_as_it_must_be_typed(open_chat):
    chat = open_chat({f"log {n}.txt": f"Ship {n} came in.\f" * 80 for n in (1, 2)})
    assert '@"log 1.txt"' in (await chat.ask("Summarise")).text


async def test_a_follow_up_is_not_answered_by_its_carried_subject_alone(open_chat):
    chat = open_chat(REPORTS)
    await chat.ask("What was Alfa's revenue in 2024?")
    assert (await chat.ask("Who is their auditor?")).abstained
    assert "427 employees" in (await chat.ask("and employees?")).text
