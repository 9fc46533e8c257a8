import pytest

from tests.library.helpers import found
from tui_assistant.documents import Document
from tui_assistant.events import ignore
from tui_assistant.library.search.index import SearchIndex
from tui_assistant.settings import LibrarySettings


def report(company, year, more=()):
    return [
        f"{company}\nAnnual report {year}\nThis report was approved by the board of {company}.",
        f"Results\nNOK million {year} {year - 1}\nRevenue 410 380\nWages 120 110\nProfit 40 35",
        f"The staff of {company} grew in {year}, and sick leave fell.",
        *more,
    ]


REPORTS = {
    "alfa-2021.txt": report("Alfa Marine", 2021),
    "alfa-2024.txt": report("Alfa Marine", 2024),
    "BETAFOODS_2024.txt": report("Beta Foods", 2024),
}
RENAMED = {f"scan-{n}.txt": pages for n, pages in enumerate(REPORTS.values())}


def names(documents):
    return [document.name for document in documents]


@pytest.mark.parametrize("files", [REPORTS, RENAMED], ids=["named", "renamed"])
@pytest.mark.parametrize(
    ("query", "which"),
    [
        ("What was Alfa Marine's revenue in 2021?", 0),
        ("alfa revenue FY24", 1),
        ("What was the revenue of Alfa in 2023?", 1),
        ("Revenue for Beta Foods", 2),
        ("What was the revenue of BEFO?", 2),
    ],
)
def test_the_subject_and_year_choose_the_file(load, files, query, which):
    result = load(files).search(query)
    name = list(files)[which]
    assert names(result.named) == [name]
    assert (result.hits[0].document.name, result.hits[0].page.number) == (name, 2)
    assert not result.absent


def test_another_subject_is_never_among_the_hits(load):
    result = load(REPORTS).search("What was Beta Foods' revenue?")
    assert {hit.document.name for hit in result.hits} == {"BETAFOODS_2024.txt"}
    assert result.terms == "What was revenue?"


@pytest.mark.parametrize(
    ("query", "other"),
    [
        ("Compare the wages of Alfa and Beta in 2024", "BETAFOODS_2024.txt"),
        ("Alfa's wages in 2021 and 2024", "alfa-2021.txt"),
    ],
)
def test_each_subject_or_year_gets_its_share(load, query, other):
    wordy = [f"Wages\nWages and wages in 2024 at site {letter}." for letter in "abcdefgh"]
    library = load({**REPORTS, "alfa-2024.txt": report("Alfa Marine", 2024, wordy)})
    assert {hit.document.name for hit in library.search(query, k=2).hits} == {
        "alfa-2024.txt",
        other,
    }


@pytest.mark.parametrize(
    "query", ['revenue @"Års rapport.txt"', "@ars, revenue?", 'What is @"ÅRS RAPPORT" on revenue']
)
def test_an_at_name_limits_the_search(load, query):
    result = load({**REPORTS, "Års rapport.txt": ["Revenue fell."]}).search(query)
    assert names(result.searched) == names(result.named) == ["Års rapport.txt"]
    assert [hit.document.name for hit in result.hits] == ["Års rapport.txt"]


def test_an_unknown_at_name_is_absent_and_an_address_is_no_name(load):
    library = load(REPORTS)
    result = library.search("revenue @gamma")
    assert (result.absent, result.hits) == (("@gamma",), ())
    assert len(library.search("revenue post@example.org").searched) == 3


def test_a_definite_form_names_the_file(load):
    library = load({**REPORTS, "tilstandsrapport.txt": ["Taket er tett, og det har ikke skader."]})
    assert names(library.named("Hva sier tilstandsrapporten om taket?")) == ["tilstandsrapport.txt"]


@pytest.mark.parametrize(
    ("query", "absent"),
    [
        ("What was Gamma's revenue in 2024?", "Gamma"),
        ("Summarise Gamma's report", "Gamma"),
        ("what was gamma's revenue?", "gamma"),
        ("How much revenue did Alfa Textiles have?", "Alfa Textiles"),
        ("What was the profit of GMX?", "GMX"),
        ("What was Beta Foods' revenue in 2015?", "2015"),
        ("What was the revenue in 2030?", "2030"),
    ],
)
def test_what_no_document_is_about_is_absent(load, query, absent):
    result = load(RENAMED).search(query)
    assert (result.absent, result.named) == ((absent,), ())


@pytest.mark.parametrize(
    "query",
    [
        "What is the EBT?",
        "What was Alfa's EBT in 2024?",
        "Describe the sick leave.",
        "What is the CEO's salary?",
        "Describe Marine's staff. Answer in Swedish.",
        "Do the staff work on Sunday?",
        "What was the company's revenue in December?",
        "What was the revenue of Alfa Marnie?",
    ],
)
def test_terms_months_and_slips_are_not_absent_subjects(load, query):
    assert load(REPORTS).search(query).absent == ()


def test_a_name_in_passing_counts_only_for_what_is_said_of_it(load):
    more = [f"Site {letter} was painted." for letter in "abcdefghij"]
    library = load({"a.txt": report("Alfa Marine", 2024, [*more, "We lease cranes from Gamma."])})
    assert library.search("What were Gamma's revenue and wages?").absent == ("Gamma",)
    assert library.search("What do we lease from Gamma?").absent == ()


def test_a_year_far_from_the_report_is_answered_only_by_pages_that_name_it(load):
    library = load({"a.txt": report("Alfa Marine", 2024, ["The loan falls due in 2031."])})
    assert found(library, "What falls due for Alfa in 2031, and the revenue?") == [("a.txt", 4)]


def test_a_table_that_shares_only_the_year_does_not_outrank_the_prose_that_answers(load):
    rows = "\n".join(f"Item {letter} {n}10 {n}80" for n, letter in enumerate("ABCDEFGH", 1))
    tables = [f"Alfa Marine 2024\n2024 2023\n{rows}"] * 3
    prose = ["The auditor is Revisjon Nord."] * 2
    library = load({"alfa-2024.txt": report("Alfa Marine", 2024, [*prose, *tables])})
    assert "auditor" in library.search("Who was Alfa Marine's auditor in 2024?").hits[0].text


def test_a_contract_also_speaks_for_later_years(load):
    contract = ["Lease\nSigned on 3 March 2019 by Delta Estates.", "The rent is 900 a month."]
    library = load({"delta-lease-2019.txt": contract})
    for query in ("What is Delta's rent in 2026?", "What is the rent in 2026?"):
        result = library.search(query)
        assert (result.absent, result.hits[0].page.number) == ((), 2)


@pytest.mark.parametrize(("name", "file"), [("4X", "4X_2024.pdf"), ("Gamma", "GAMMASTEEL.pdf")])
def test_no_other_file_answers_for_one_that_is_still_unread(load, home, store, name, file):
    library = load({"a.txt": report("Alfa Marine", 2024, [f"Our revenue came from {name}."])})
    unread = Document("unread", file, file, state="reading")
    index = SearchIndex(home, store, LibrarySettings(embedder="none"), ignore, library.page, None)
    result = index.search(f"What was {name}'s revenue in 2024?", [*library.documents(), unread], 5)
    assert (result.named, result.hits, result.absent) == ((unread,), (), ())


def test_a_shared_first_word_is_not_the_name_even_if_the_other_word_turns_up(load):
    pages = [f"The ships of Alfa Marine called at quay {n}." for n in range(30)]
    pages[7] += " One of them carried timber."
    library = load({"scan-1.txt": report("Alfa Marine", 2024, pages)})
    assert library.search("What was the revenue of Alfa Timber?").absent == ("Alfa Timber",)
    assert not library.search("What was the revenue of Alfa?").absent


POLICY = {"travel-policy-v2.txt": ["Staff fly in economy class.", "Hotels cost at most NOK 1500."]}


def test_a_file_named_in_full_is_searched_beside_the_subject(load):
    result = load({**REPORTS, **POLICY}).search("Does Beta Foods meet the travel policy on hotels?")
    assert names(result.named) == ["BETAFOODS_2024.txt", "travel-policy-v2.txt"]
    assert ("travel-policy-v2.txt", 2) in [(h.document.name, h.page.number) for h in result.hits]


@pytest.mark.parametrize(
    ("query", "file"),
    [
        ("What does Beta Foods's travel policy say on hotels?", "travel-policy.txt"),
        ("What does Beta Foods say about sick leave?", "sick-leave.txt"),
        ("What does Beta Foods pay for hotels?", "hotels.txt"),
    ],
)
def test_another_file_does_not_answer_for_what_is_the_subjects_own(load, query, file):
    result = load({**REPORTS, file: ["Hotels and sick leave are paid in full."]}).search(query)
    assert {hit.document.name for hit in result.hits} <= {"BETAFOODS_2024.txt"}
