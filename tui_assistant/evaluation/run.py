"""A whole evaluation: every case, model and repeat, then MLflow, the baseline and the gate."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import combinations
from time import perf_counter
from typing import TYPE_CHECKING

from tui_assistant.chat.prompting import active_prompt
from tui_assistant.evaluation.cases import Case, case_keys, digest
from tui_assistant.evaluation.comparison import compare
from tui_assistant.evaluation.examiner import RECORDED, Examiner, workspace_models
from tui_assistant.evaluation.mlflow_run import EXPERIMENT, log_run
from tui_assistant.evaluation.prompt_versions import register
from tui_assistant.evaluation.report import Report
from tui_assistant.evaluation.results import CaseScored, Result
from tui_assistant.evaluation.runs import Runs
from tui_assistant.evaluation.summary import grouped, summarise
from tui_assistant.events import Emit, Notice, StepProgress, ignore
from tui_assistant.workspace import Workspace

if TYPE_CHECKING:
    from tui_assistant.evaluation.judge import Judge


@dataclass(frozen=True)
class Plan:
    recorded: bool = False
    models: Sequence[str] = ()  # empty: the workspace's
    repeats: int = 1
    judge: str | None = None  # "": a local one
    baseline: str | None = None
    thresholds: Mapping[str, float] = field(default_factory=dict)
    resume: bool = False
    detailed: int = 60  # cases of each model that MLflow gets one by one


class Evaluation:
    """Making one checks the plan, so that a mistake in it costs no run."""

    def __init__(
        self, workspace: Workspace, cases: Sequence[Case], plan: Plan, emit: Emit = ignore
    ) -> None:
        self._workspace, self._plan, self._emit = workspace, plan, emit
        self._cases = dict(zip(case_keys(cases), cases, strict=True))
        self._runs = Runs(workspace.store)
        self._judge = self._choose_judge()
        self._models = [RECORDED] if plan.recorded else workspace_models(workspace, plan.models)
        self._prompt = active_prompt(workspace.home)
        self._examiner = Examiner(workspace, self._judge, self._prompt)
        self._resumed = self._runs.unfinished(self._setup()) if plan.resume else None
        self._baseline = self._runs.find(plan.baseline, self._resumed) if plan.baseline else None
        if plan.resume and not self._resumed:
            emit(Notice("No unfinished run has these cases and settings. Starting anew."))
        authors = {case.output.model for case in cases if case.output and plan.recorded}
        if self._judge and self._judge.spec in {*self._models, *authors}:
            emit(Notice(f"{self._judge.spec} judges its own answers, and may favour them."))

    async def run(self) -> Report:
        run = self._resumed or self._runs.start(self._setup())
        with self._workspace.tracker.use_experiment(EXPERIMENT):
            results = await self._examine(run)
            by_model = grouped(results, lambda result: result.model)
            started = perf_counter()
            logged = [self._log(run, model, each) for model, each in by_model.items()]
            logging_seconds = perf_counter() - started
        self._runs.finish(run, logged, complete=not any(result.errors for result in results))
        earlier = self._runs.results(self._baseline) if self._baseline else []
        against = {m: compare(_counterpart(earlier, m), now) for m, now in by_model.items()}
        return Report(
            run=run,
            overall=summarise(results),
            models={model: summarise(each) for model, each in by_model.items()},
            between={
                f"{a} to {b}": compare(by_model[a], by_model[b])
                for a, b in combinations(by_model, 2)
            },
            baseline_run=self._baseline,
            baseline=against if self._baseline else {},
            preferences=await self._preferences(by_model, earlier),
            judge=self._judge.spec if self._judge else None,
            thresholds=dict(self._plan.thresholds),
            seconds=self._examiner.seconds | {"mlflow": logging_seconds},
            mlflow_runs=logged,
            detailed=min(self._plan.detailed, len(self._cases) * self._plan.repeats),
        )

    def _choose_judge(self) -> "Judge | None":
        if self._plan.judge is None:
            return None
        from tui_assistant.evaluation.judge import Judge

        return Judge(self._workspace.settings, self._plan.judge)

    def _setup(self) -> str:
        """What a run must have in common with this one to be resumed by it."""
        documents = sorted(document.hash for document in self._workspace.library.documents())
        judge = self._judge and self._judge.spec
        settings = self._workspace.settings
        answering = (self._models, self._plan.repeats, self._prompt, settings.library, documents)
        return digest((self._cases, judge, answering))

    async def _examine(self, run: str) -> list[Result]:
        """Cases that ended in an error are tried again when a run is resumed."""
        done = {(r.model, r.repeat, r.key): r for r in self._runs.results(run) if not r.errors}
        total = len(self._models) * self._plan.repeats * len(self._cases)
        if done:
            self._emit(Notice(f"Resuming run {run}: {len(done):,} of {total:,} cases are done."))
        results: list[Result] = []
        for model in self._models:
            if model != RECORDED:
                self._workspace.use_model(model)
            for repeat in range(1, self._plan.repeats + 1):
                for key in self._cases:
                    result = done.get((model, repeat, key)) or await self._one(run, key, repeat)
                    results.append(result)
                    self._emit(CaseScored(result))
                    self._emit(StepProgress("Cases", len(results), total))
        return results

    async def _one(self, run: str, key: str, repeat: int) -> Result:
        if self._plan.recorded:
            result = await self._examiner.recorded(self._cases[key], key)
        else:
            result = await self._examiner.live(self._cases[key], key, repeat)
        self._runs.save(run, result)
        return result

    def _log(self, run: str, model: str, results: Sequence[Result]) -> str:
        plan = self._plan
        parameters = {"model": model, "repeats": plan.repeats, "run": run}
        if self._judge:
            parameters["judge"] = self._judge.spec
        if not plan.recorded:
            parameters["prompt_version"] = self._prompt.version
            register(self._prompt)
        scored = [(self._cases[result.key], result) for result in results]
        tracker, name = self._workspace.tracker, f"{run} {model}"
        return log_run(
            tracker, name, parameters, scored, recorded=plan.recorded, detailed=plan.detailed
        )

    async def _preferences(
        self, by_model: Mapping[str, list[Result]], earlier: Sequence[Result]
    ) -> dict[str, dict[str, int]]:
        """Which answers the judge prefers, between each two models and against the baseline."""
        if not self._judge:
            return {}
        rivals = {f"{a} / {b}": (by_model[a], by_model[b]) for a, b in combinations(by_model, 2)}
        for model, results in by_model.items() if earlier else ():
            rivals[f"baseline / {model}"] = (_counterpart(earlier, model), results)
        tallies = {}
        for name, sides in rivals.items():
            first, second = (
                {r.key: r.output for r in side if r.output and r.scores and r.repeat == 1}
                for side in sides
            )
            pairs = [(self._cases[key], first[key], second[key]) for key in second if key in first]
            tallies[name] = await self._judge.preferences(pairs)
        return tallies


def _counterpart(earlier: Sequence[Result], model: str) -> list[Result]:
    """The baseline's results for the same model, or else for its first."""
    by_model = grouped(earlier, lambda result: result.model)
    return by_model.get(model) or next(iter(by_model.values()), [])
