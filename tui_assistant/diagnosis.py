"""What `doctor` checks: each part that a question depends on, and where text would go."""

import asyncio
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

from tui_assistant.errors import DocassistError, StoreError
from tui_assistant.library.ocr_check import diagnose_ocr
from tui_assistant.models.choice import RECOMMENDED_MODEL
from tui_assistant.models.destinations import remote_destinations
from tui_assistant.store.schema import VERSION
from tui_assistant.workspace import Workspace


@dataclass(frozen=True)
class Finding:
    check: str
    ok: bool
    detail: str
    remedy: str = ""


def diagnose(workspace: Workspace) -> Iterator[Finding]:
    beside = ThreadPoolExecutor(1)
    ocr = beside.submit(_ocr, workspace)  # it takes seconds, in a process of its own
    beside.shutdown(wait=False)
    checks: dict[str, Callable[[Workspace], str]] = {
        "settings": _settings,
        "privacy": _privacy,
        "model": _model,
        "embedder": lambda workspace: workspace.library.diagnose(),
        "store": _store,
        "traces": lambda workspace: workspace.tracker.diagnose(),
        "ocr": lambda _: ocr.result(),
    }
    for name, check in checks.items():
        try:
            yield Finding(name, True, check(workspace))
        except DocassistError as error:
            yield Finding(name, False, error.message, error.remedy)


def _settings(workspace: Workspace) -> str:
    path = workspace.home.settings_file
    return f"{path} is valid." if path.exists() else f"Defaults; to change them, create {path}"


def _privacy(workspace: Workspace) -> str:
    if places := remote_destinations(workspace.settings, workspace.choice):
        return f"Text is sent off this machine, to {', '.join(places)}."
    return "All text stays on this machine."


def _model(workspace: Workspace) -> str:
    if workspace.model is None:
        return (
            "None: answers are quotes. For written answers, start Ollama and run: "
            f"ollama pull {RECOMMENDED_MODEL}"
        )
    return asyncio.run(workspace.model.diagnose())


def _ocr(workspace: Workspace) -> str:
    if not workspace.settings.library.ocr:
        return "Off, so scans stay unread. To read them, set ocr = true under [library]."
    return diagnose_ocr()


def _store(workspace: Workspace) -> str:
    store = workspace.store
    [(verdict,)] = store.query("PRAGMA quick_check(1)")
    if verdict != "ok":
        raise StoreError(
            f"{store.path} is damaged: {verdict}.",
            "Restore it from a backup, or move it away to start afresh.",
        )
    with store.transaction() as db:
        db.execute(f"PRAGMA user_version={VERSION}")  # proves that it can be written
    return f"{store.path} is sound (format {VERSION}, {store.path.stat().st_size / 1e6:,.1f} MB)."
