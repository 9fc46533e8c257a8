"""The model only extracts; the shipped checklists' rules decide."""

import pytest

from tests.review.conftest import gives, reader, says
from tui_assistant.review.checklist import load_checklist
from tui_assistant.review.rules import first_rule

NUMBER = '[[item]]\nextract = "number"\nquestion = '


@pytest.mark.parametrize(
    ("place", "values", "verdict", "outcome"),
    [
        ("abroad", [], "not_mentioned", "warning"),
        ("abroad", ["abroad"], "yes", "warning"),
        ("to Germany and the Netherlands", ["Germany", "the Netherlands"], "yes", "advice"),
        ("till Tyskland och Norge", ["Germany", "Norge"], "yes", "advice"),
        ("to Germany and the USA", ["Germany", "USA"], "yes", "pass"),
        ("to a laboratory in Sweden", ["Sweden"], "yes", "pass"),
        ("within the EU/EEA", ["EU/EEA"], "yes", "pass"),
        ("to Germany and overseas", ["Germany", "overseas"], "yes", "warning"),
        ("within Sweden and the EU/EEA", ["Sweden", "EU/EEA"], "yes", "pass"),
        ("to the US", ["United States"], "yes", "pass"),
        ("to Germany", ["Canada"], "cannot_tell", "none"),
        ("to our IT department", ["Italy"], "cannot_tell", "none"),
        ("abroad with my consent", ["USA"], "cannot_tell", "none"),
    ],
)
def test_countries_are_looked_up(review, write, model_server, place, values, verdict, outcome):
    sentence = f"Samples are sent {place}."
    yes = says("yes", sentence)
    model_server.default = reader(
        {"research study": yes, "elsewhere": yes, "countries": gives(sentence, *values)}
    )
    line = review("participant-information", write("a.txt", sentence)).items["countries"]
    assert (line["verdict"], line["outcome"]) == (verdict, outcome)


@pytest.mark.parametrize(
    ("item", "printed", "value", "outcome"),
    [
        ("duration", "five (5) years", "five years", "pass"),
        ("duration", "60 months", "60", "pass"),
        ("duration", "61 months", "61 months", "warning"),
        ("duration", "10 years", "10 months", "none"),
        ("duration", "10 years", "1 year", "none"),
        ("duration", "as long as the stars shine", "as long as the stars shine", "none"),
        ("duration", "no more than 5 years", "5 years", "pass"),
        ("duration", "more than 5 years", "5 years", "none"),
        ("duration", "between 3 and 8 years", "3 years", "none"),
        ("penalty-amount", "in excess of EUR 25,000", "25000", "none"),
        ("penalty-amount", "EUR 25,000", "25000", "pass"),
        ("penalty-amount", "€0.5 million", "0.5", "fail"),
        ("penalty-amount", "USD 9,000", "9,000", "none"),
    ],
)
def test_limits_use_the_documents_own_unit(
    review, write, model_server, item, printed, value, outcome
):
    sentence = f"The parties agree on {printed} for this."
    yes = says("yes", sentence)
    model_server.default = reader(
        {"EXTRACT": gives(sentence, value), "non-disclosure": yes, "fixed penalty": yes}
    )
    line = review("nda", write("a.txt", sentence)).items[item]
    assert line["outcome"] == outcome
    assert (line["verdict"] == "cannot_tell") == (outcome == "none")


def test_a_value_is_shown_with_the_unit_that_the_model_left_out(review, write, model_server):
    sentence = "Secrecy lasts for 18 months."
    model_server.default = reader({"non-": says("yes", sentence), "long": gives(sentence, "18")})
    assert review("nda", write("a.txt", sentence)).items["duration"]["value"] == ["18 months"]


def test_a_limit_needs_no_unit(review, write, model_server):
    sentence = "The firm has 12 employees."
    model_server.default = reader({"many": gives(sentence, "12")})
    checklist = f'{NUMBER}"How many work there?"\nrules = [{{ at_most = 50, outcome = "pass" }}]'
    line = review(write("list.toml", checklist), write("a.txt", sentence)).items["1"]
    assert (line["value"], line["outcome"]) == (["12"], "pass")


def test_another_years_figure_is_refused_also_without_a_limit(review, write, model_server):
    sentence = "Wages were NOK 918 in 2024, up from NOK 861 in 2023."
    model_server.default = reader({"wages": gives(sentence, "861")})
    checklist = write("list.toml", f'{NUMBER}"What were the wages in 2024?"')
    assert review(checklist, write("a.txt", sentence)).verdicts == {"1": "cannot_tell"}


def test_a_persons_yes_has_no_outcome_that_depends_on_a_value():
    checklist = load_checklist("nda")
    [duration] = (item for item in checklist.items if item.id == "duration")
    assert first_rule(duration, "yes", [], checklist.lists).outcome == "none"
    assert first_rule(duration, "not_mentioned", [], checklist.lists).outcome == "warning"


def test_values_from_every_part_count(review, write, model_server):
    first, last = "The law of Norway governs.", "The law of Japan governs."
    model_server.window = 2048
    model_server.default = lambda chat: reader(
        {
            "non-disclosure": says("yes", first),
            "country": gives(first, "Norway") if first in chat.last else gives(last, "Japan"),
        }
    )(chat)
    text = "\f".join([first, *["Notices go by post. " * 60] * 6, last])
    line = review("nda", write("a.txt", text)).items["governing-law"]
    assert (sorted(line["value"]), line["outcome"]) == (["Japan", "Norway"], "advice")
