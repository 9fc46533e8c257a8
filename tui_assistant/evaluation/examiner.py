"""Takes one case to its result: gets the answer, scores it, and finds where it went wrong."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from time import perf_counter
from typing import TYPE_CHECKING

from tui_assistant.answers import Answer
from tui_assistant.evaluation.cases import Case, Output
from tui_assistant.evaluation.lost_step import find_lost_step
from tui_assistant.evaluation.results import WHOLE_CASE, Result
from tui_assistant.evaluation.scorers.trial import Trial
from tui_assistant.evaluation.scoring import score
from tui_assistant.evaluation.usage import usage_of
from tui_assistant.text.language import detect_language
from tui_assistant.workspace import Workspace

if TYPE_CHECKING:
    from tui_assistant.chat.assistant import Assistant
    from tui_assistant.chat.prompting import SystemPrompt
    from tui_assistant.evaluation.judge import Judge

RECORDED = "recorded"  # stands for the model of answers that were not run now


class Examiner:
    """Answers with the workspace's model. Nothing is added to the user's sessions."""

    def __init__(
        self,
        workspace: Workspace,
        judge: "Judge | None" = None,
        prompt: "SystemPrompt | None" = None,
    ) -> None:
        self._workspace, self._judge, self._prompt = workspace, judge, prompt
        self.seconds = {"answering": 0.0, "scoring": 0.0}

    async def recorded(self, case: Case, key: str) -> Result:
        result = Result(case.id, key, RECORDED, 1, rating=case.rating, trace_id=case.trace_id)
        if case.output is None:
            return replace(result, errors={WHOLE_CASE: "The row has no recorded answer."})
        problem = f"The recorded answer is {case.output.status}."
        return await self._scored(case, case.output, result, problem)

    async def live(self, case: Case, key: str, repeat: int = 1) -> Result:
        started = perf_counter()
        answer = await self._answer(case)
        self.seconds["answering"] += perf_counter() - started
        # The reference is stored with the trace, also when the search missed its document.
        quoted = (
            d.hash for d in self._workspace.library.documents() if case.may_quote(d.file, d.hash)
        )
        self._workspace.tracker.journal.tie(answer.trace_id, quoted)
        # A rating speaks of the answer that the user saw, and of no other.
        rating = case.rating if case.output and case.output.answer == answer.text else None
        model = self._workspace.choice.spec
        result = Result(case.id, key, model, repeat, rating=rating, trace_id=answer.trace_id)
        return await self._scored(case, Output.of(answer), result, answer.problem)

    @cached_property
    def _assistant(self) -> "Assistant":
        from tui_assistant.chat.assistant import Assistant

        return Assistant(self._workspace, self._prompt)

    async def _answer(self, case: Case) -> Answer:
        history: list[Answer] = []
        language = detect_language(" ".join(turn.question for turn in case.history))
        for turn in case.history:
            if turn.answer:
                query = turn.query or turn.question
                earlier = Answer(
                    "", "", turn.question, turn.answer, turn.intent, query=query, language=language
                )
            else:
                earlier = await self._assistant.ask(
                    turn.question, files=case.files, history=history
                )
            if earlier.status != "complete":
                return earlier
            history = [*history, earlier]
        return await self._assistant.ask(case.question, files=case.files, history=history)

    async def _scored(self, case: Case, output: Output, result: Result, problem: str) -> Result:
        settings, started = self._workspace.settings, perf_counter()
        usage = usage_of(output.spans, output.model, output.seconds, settings.prices)
        result = replace(result, output=output, usage=usage)
        if output.status != "complete":
            return replace(result, errors={WHOLE_CASE: problem})
        fixed = settings.chat.language.removeprefix("question")
        scores, errors = await score(Trial(case, output, fixed), self._judge)
        result = replace(result, scores=scores, errors=errors)
        if self._lost_answer(case, result):
            lost = find_lost_step(case.question, output, case.expected, self._workspace.library)
            result = replace(result, lost=lost)
        self.seconds["scoring"] += perf_counter() - started
        return result

    @staticmethod
    def _lost_answer(case: Case, result: Result) -> bool:
        values = result.values
        right = values.get("task_success", values.get("evidence_cited", 1)) == 1
        in_documents = case.expected.intent in (None, "document_question")
        wrong = not right or result.rating == "down"
        return wrong and in_documents and not case.expected.abstained


def workspace_models(workspace: Workspace, wanted: Sequence[str]) -> list[str]:
    """Their full names. One that is misspelt is refused before any time is spent."""
    specs = []
    for spec in wanted:
        workspace.use_model(spec)
        specs.append(workspace.choice.spec)
    return list(dict.fromkeys(specs)) or [workspace.choice.spec]
