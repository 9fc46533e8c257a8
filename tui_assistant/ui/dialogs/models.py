"""Choose the model that answers, or pull one into Ollama."""

import threading
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import msgspec
from textual import work
from textual.app import App, ComposeResult
from textual.widgets import ProgressBar, Static

from tui_assistant.errors import DocassistError
from tui_assistant.events import Event, StepProgress
from tui_assistant.models import choice as models
from tui_assistant.models.addresses import ADDRESS_SETTINGS
from tui_assistant.ui.core import Core, CoreEvent, emitter
from tui_assistant.ui.dialogs.dialog import Confirm, Dialog
from tui_assistant.ui.dialogs.picker import Choice, Picker
from tui_assistant.ui.display import MUTED, WARNING, dotted, line, lines, tell
from tui_assistant.ui.remember import remember

if TYPE_CHECKING:
    from tui_assistant.workspace import Workspace


@dataclass(frozen=True)
class Wanted:
    spec: str
    pull: bool = False


class ModelPicker(Picker[Wanted]):
    def __init__(
        self, current: models.ModelChoice, installed: Sequence[models.ModelChoice], trouble: str
    ) -> None:
        known = dict.fromkeys([current, *installed, models.NO_MODEL])
        choices = [
            Choice(
                dotted(
                    line(model.label, "" if model.local else WARNING),
                    "in use" if model == current else "",
                ),
                Wanted(model.spec),
            )
            for model in known
        ]
        if not trouble and all(model.name != models.RECOMMENDED_MODEL for model in installed):
            choices.append(
                _pull(models.RECOMMENDED_MODEL, "recommended: small, multilingual, calls tools")
            )
        super().__init__(
            "Model", choices, "Filter, a name to pull, azure:DEPLOYMENT or openai:NAME"
        )
        self._trouble = trouble

    def on_mount(self) -> None:
        if self._trouble:
            get = f"Get Ollama at ollama.com, then run: ollama pull {models.RECOMMENDED_MODEL}"
            self.advise(lines(line(self._trouble, WARNING), line(get, MUTED)))

    async def find(self, text: str) -> Sequence[Choice[Wanted]]:
        if text.lower() == models.NO_MODEL.spec:  # its label does not say so
            return [choice for choice in self.choices if choice.value.spec == models.NO_MODEL.spec]
        found = list(await super().find(text))
        provider, _, name = text.partition(":")
        if provider.lower() not in ADDRESS_SETTINGS:
            provider, name = "ollama", text
        if name and all(choice.value.spec != f"{provider}:{name}" for choice in found):
            is_ollama = provider.lower() == "ollama"
            found.append(
                _pull(name, "") if is_ollama else Choice(line(f"Use {text}"), Wanted(text))
            )
        return found


class PullDialog(Dialog[bool]):
    def __init__(self, core: Core, name: str) -> None:
        super().__init__(f"Pulling {name}")
        self._core, self._model = core, name
        self._closed_by_user = threading.Event()

    def body(self) -> ComposeResult:
        yield Static("Asking Ollama…")
        yield ProgressBar()

    def on_mount(self) -> None:
        self._download()

    def on_unmount(self) -> None:
        self._closed_by_user.set()

    def on_core_event(self, message: CoreEvent) -> None:
        if isinstance(step := message.event, StepProgress):
            self.query_one(Static).update(line(f"{step.label}: {step.done:,} of {step.total:,} MB"))
            self.query_one(ProgressBar).update(total=step.total or None, progress=step.done)

    @work
    async def _download(self) -> None:
        def progress(event: Event) -> None:
            if self._closed_by_user.is_set():
                raise DocassistError("The download was stopped.")
            emitter(self)(event)

        try:
            await self._core.read(lambda w: models.pull_model(w.settings, self._model, progress))
        except DocassistError as error:
            tell(self, error, "error")
            self.dismiss(False)
        else:
            self.dismiss(True)


async def choose_model(app: App[Any], core: Core) -> bool:
    """Returns whether the user settled on a model, which is then the one in use."""
    wanted = await app.push_screen_wait(ModelPicker(*await core.read(_available)))
    if not wanted:
        return False
    if wanted.pull and not await app.push_screen_wait(
        PullDialog(core, wanted.spec.partition(":")[2])
    ):
        return False
    choice = await core.read(
        lambda w: models.choose_model(msgspec.structs.replace(w.settings, model=wanted.spec))
    )
    if not choice.local:
        sent = (
            f"{', '.join(choice.remote_hosts)} will get your questions, the earlier turns of the "
            "session, file names and the passages found. A summary, a review or an extraction "
            "sends whole documents. The choice lasts until you quit."
        )
        if not await app.push_screen_wait(Confirm("Send text off this machine?", sent, "Use it")):
            return False
    await core.write(lambda workspace: workspace.use_model(wanted.spec))
    return True


def remember_model(workspace: "Workspace") -> None:
    """Never a remote one: text must not leave the machine because of an earlier run's choice."""
    if workspace.choice.local:
        remember(workspace.home, "model", workspace.choice.spec)


def _available(workspace: "Workspace") -> tuple[models.ModelChoice, list[models.ModelChoice], str]:
    current, installed, trouble = models.NO_MODEL, [], ""
    with suppress(DocassistError):  # a mistaken setting is what the user came here to get past
        current = workspace.choice
    try:
        installed = models.list_ollama_models(workspace.settings)
    except DocassistError as error:
        trouble = str(error)
    return current, installed, trouble


def _pull(name: str, note: str) -> Choice[Wanted]:
    return Choice(dotted(line(f"Pull {name}"), note), Wanted(f"ollama:{name}", pull=True))
