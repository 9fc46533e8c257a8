"""Scorers of what the answer says. Each returns None where it would mean nothing."""

import re

from tui_assistant.evaluation.cases import Evidence
from tui_assistant.evaluation.reference import match_reference
from tui_assistant.evaluation.results import Score
from tui_assistant.evaluation.scorers.trial import Trial
from tui_assistant.evidence import groundedness as checker
from tui_assistant.evidence.verify import plain
from tui_assistant.text.language import detect_language
from tui_assistant.text.sentences import sentence_spans
from tui_assistant.text.words import fold, stems

_QUOTED = re.compile(r"[“\"«]([^”\"»]+)[”\"»]")
_CITED = re.compile(r"“(.+?)” \[\d+\]")
_TO_SAY = re.compile(
    r"(?:(?:the answer|it) )?(?:(?:must|should|does) )?(?P<not>not |never )?"
    r"(?:mention|state|say|include|give|name|contain)s? (?:that )?(?P<what>.+)",
    re.IGNORECASE | re.DOTALL,
)


def groundedness(trial: Trial) -> Score | None:
    output = trial.output
    if not trial.about_documents or output.abstained or output.context is None:
        return None
    if output.intent not in (None, "document_question", "summary"):
        return None
    if trial.abstained and len(list(sentence_spans(trial.text))) == 1:
        return Score(1.0, "It declines, and claims nothing.")
    context = "\n\n".join(output.context)
    if output.model == "none" and (quotes := _CITED.findall(output.answer)):
        held = sum(Evidence(quote=quote).quoted_in(context) for quote in quotes)
        value = 1.0 if held == len(quotes) else 0.5 if held else 0.0
        return Score(value, f"{held} of {len(quotes)} quotes stand in the context word for word.")
    value, why = checker.groundedness(trial.text, context, trial.question)
    return Score(value, why, certain=value != 0.5)


def helpfulness(trial: Trial) -> Score | None:
    """Code can only tell whether the answer takes up the question; a judge reads it."""
    if not trial.about_documents or trial.case.expected.abstained:
        return None
    if trial.abstained or not trial.text.strip():
        return Score(0.0, "It gives no answer.")
    asked, said = (set(stems(text, trial.language)) for text in (trial.question, trial.text))
    if not said - asked:
        return Score(0.0, "It adds nothing to the question's words.", certain=False)
    cited = " ".join(source.quote for source in trial.output.sources or ())
    if trial.intent == "summary" or asked & (said | set(stems(cited, trial.language))):
        return Score(1.0, "It takes up the question and adds to it.", certain=False)
    return Score(0.5, "It shares no word with the question.", certain=False)


def answer_language(trial: Trial) -> Score | None:
    wanted = trial.fixed_language or trial.case.expected.language or trial.language
    # Quotes stay in the original, and so do their column heads and the titles of files.
    own_words = _QUOTED.sub("", trial.text)
    if trial.output.intent == "library_question":
        own_words = own_words.partition("\n")[0]
    elif trial.output.model == "none" and trial.output.sources:
        own_words = own_words.rpartition("\n")[2]
    found = detect_language(own_words, default=wanted)
    if found == wanted and not detect_language(own_words, default=""):
        return None
    return Score(float(found == wanted), f"It is in {found}; {wanted} was wanted.")


def task_success(trial: Trial) -> Score | None:
    expected = trial.case.expected
    parts = [_meets(criterion, trial) for criterion in expected.criteria]
    if expected.response and not expected.abstained and trial.intent != "out_of_scope":
        if trial.abstained:
            return Score(0.0, "It abstains where the reference has an answer.")
        reference = plain(expected.response)  # an answer that was rated up has the checker's marks
        parts.append(match_reference(trial.text, reference, trial.question, trial.language))
    if not parts:
        return None
    failed = [part for part in parts if part.value == 0]
    if failed:
        return Score(0.0, _joined(failed), any(part.certain for part in failed))
    if undecided := [part for part in parts if part.value is None]:
        return Score(None, _joined(undecided), certain=False)
    return Score(1.0, _joined(parts), all(part.certain for part in parts))


def intent_accuracy(trial: Trial) -> Score | None:
    wanted, found = trial.case.expected.intent, trial.output.intent
    if not wanted or not found:
        return None
    return Score(float(found == wanted), f"Taken as {found}; {wanted} was expected.")


def abstention(trial: Trial) -> Score | None:
    expected = trial.case.expected
    if not trial.about_documents:
        return None
    if expected.abstained is None and not (expected.response or expected.evidence):
        return None
    declined = trial.abstained or trial.output.intent == "out_of_scope"
    did = "abstains" if declined else "answers"
    holds = "do not hold" if expected.abstained else "hold"
    return Score(
        float(declined == bool(expected.abstained)), f"It {did}; the documents {holds} the answer."
    )


def _meets(criterion: str, trial: Trial) -> Score:
    """Code decides a criterion to say, or not to say, a quoted phrase or a figure."""
    met = None
    if to_say := _TO_SAY.fullmatch(criterion):
        if phrase := _QUOTED.fullmatch(to_say["what"].rstrip(".")):
            met = fold(phrase[1]) in fold(trial.text)
        else:
            match = match_reference(trial.text, to_say["what"], trial.question, trial.language)
            met = bool(match.value) if match.certain else None
    if not to_say or met is None:
        return Score(None, f"Only a judge can decide: {criterion}", certain=False)
    met = met != bool(to_say["not"])
    return Score(float(met), f"{'Met' if met else 'Not met'}: {criterion}")


def _joined(parts: list[Score]) -> str:
    return " ".join(part.rationale for part in parts)
