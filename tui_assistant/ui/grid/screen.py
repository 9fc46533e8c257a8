"""A review or an extraction as it fills in, and what a person can do with its cells."""

from collections import deque
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, get_args

from textual import work
from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.content import Content
from textual.widgets import Static
from textual.worker import Worker

from tui_assistant.answers import Rating, Thumb
from tui_assistant.documents import Document
from tui_assistant.errors import DocassistError
from tui_assistant.events import Emit, Event, Notice, StepProgress
from tui_assistant.grid.answer_key import write_key
from tui_assistant.grid.cells import CellFilled, GridStarted, Verdict
from tui_assistant.grid.export import export_grid
from tui_assistant.grid.marks import Marks
from tui_assistant.logs import report_fault
from tui_assistant.settings import Home
from tui_assistant.ui import keys
from tui_assistant.ui.chat.conversation import Conversation
from tui_assistant.ui.chat.status_bar import leaving
from tui_assistant.ui.dialogs.dialog import Dialog
from tui_assistant.ui.dialogs.exports import ask_path
from tui_assistant.ui.dialogs.page_viewer import PageViewer
from tui_assistant.ui.dialogs.picker import Choice, Picker
from tui_assistant.ui.display import BAD, count, dotted, line, meter, tell
from tui_assistant.ui.grid.table import CellTable

if TYPE_CHECKING:
    from tui_assistant.workspace import Workspace

Workflow = Callable[["Workspace", Sequence[Document], Emit], Awaitable[None]]

_REDRAW_SECONDS = 0.25
_STOPPED = "stopped; what is finished is kept"


class GridScreen(Dialog[None]):
    BINDINGS = keys.bindings("grid")
    DEFAULT_CLASSES = "-full"

    def __init__(
        self,
        conversation: Conversation,
        title: str,
        stem: str,
        documents: Sequence[Document],
        workflow: Workflow,
    ) -> None:
        super().__init__(title)
        self.table = CellTable()
        self._conversation, self._core = conversation, conversation.core
        self._stem, self._workflow = stem, workflow
        self._status, self._detail = Static(id="progress"), Static()
        self._filling: Worker[None] | None = None
        self._due = documents  # those that the latest run is about
        self._arrived: deque[Event] = deque()

    def body(self) -> ComposeResult:
        yield from (self._status, self.table, VerticalScroll(self._detail, id="detail"))

    def on_mount(self) -> None:
        self._filling = self._fill()
        self._name_the_model()
        self.set_interval(_REDRAW_SECONDS, self._catch_up)

    def on_data_table_cell_highlighted(self) -> None:
        self._describe()

    def on_data_table_cell_selected(self) -> None:
        if (cell := self.table.current) and cell.evidence:
            self.app.push_screen(PageViewer(self._conversation, cell.evidence, cell.evidence[0]))
        elif cell and cell.document.readable:
            self.app.push_screen(PageViewer.of(self._conversation, cell.document))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        cell = self.table.current
        return action != "set_verdict" or not cell or cell.column.kind == "review"

    def action_close(self) -> None:
        if self._filling:
            self._filling.cancel()
            self._filling = None
            self._catch_up()
            self._show_status(_STOPPED)
        else:
            super().action_close()

    def action_rate_up(self) -> None:
        self._rate("up")

    def action_rate_down(self) -> None:
        self._rate("down")

    @work
    async def action_set_verdict(self) -> None:
        if not (cell := self.table.current):
            return
        choices = [Choice(line(name.replace("_", " ")), name) for name in get_args(Verdict)]
        if cell.decided_by == "person":
            choices.append(Choice(line("withdraw my verdict"), ""))
        verdict = await self.app.push_screen_wait(Picker(cell.column.question, choices))
        if verdict is not None:
            marked = await self._core.write(
                lambda w: Marks(w.store).set_verdict(cell, verdict or None)
            )
            self._catch_up()
            self.table.fill(marked)
            self._describe()
            # The file's items that depend on this one follow it; the rest come from the cache.
            unfinished = self._due if self._filling else ()
            self._due = list({d.file: d for d in (cell.document, *unfinished)}.values())
            self._filling = self._fill()

    @work
    async def action_export(self) -> None:
        formats = "End the name in .csv, .md or .jsonl."
        if path := await ask_path(
            self.app, "Export the grid", formats, f"{self._stem}-results.csv"
        ):
            cells = self.table.cells
            await self._core.write(lambda _: export_grid(cells, path))
            tell(self, f"Exported {count(len(cells), 'cell')} to {path}")

    @work
    async def action_save_key(self) -> None:
        what = "Cells that you decided or rated + are added to it, for docassist eval."
        name = f"{self._stem}.key.jsonl"
        if path := await ask_path(self.app, "Answer key", what, name, replaces=False):
            cells = self.table.cells
            added = await self._core.write(lambda _: write_key(cells, path))
            tell(self, f"Added {count(added, 'cell')} to {path}")

    @work
    async def _name_the_model(self) -> None:
        """This screen covers the header, which would say so if text leaves the machine."""
        choice, destinations = await self._conversation.model()
        self.frame.border_subtitle = leaving(destinations) or line(choice.label)

    @work(exclusive=True, group="fill")
    async def _fill(self) -> None:
        self._show_status("starting…", "esc stops")
        documents = self._due
        try:
            await self._core.run(lambda workspace: self._workflow(workspace, documents, self._emit))
            ending = Content()
        except DocassistError as error:
            ending = line(str(error), BAD)
        except Exception as error:
            ending = line(report_fault(error, Home.locate()), BAD)
        self._filling = None
        self._catch_up()
        done, total = self.table.progress
        ending = ending or line("done" if done == total else _STOPPED)
        failed = sum(bool(cell.problem) for cell in self.table.cells)
        self._show_status(
            ending, line(f"{failed} failed" if failed else "", BAD), "enter opens a page"
        )

    def _emit(self, event: Event) -> None:
        """Drawing follows a timer, since it takes the interpreter from the workflow."""
        if isinstance(event, GridStarted | CellFilled | StepProgress | Notice):
            self._arrived.append(event)
        if isinstance(event, GridStarted):
            self.call_later(self._catch_up)

    def _catch_up(self) -> None:
        if not self._arrived:
            return
        for _ in range(len(self._arrived)):
            doing = ""
            match self._arrived.popleft():
                case GridStarted() as plan:
                    self.table.lay_out(plan)
                case CellFilled(cell):
                    self.table.fill(self.table.carried_over(cell))
                case StepProgress(label, done, total):
                    doing = f"{label} {done}/{total}"
                case Notice(text):
                    doing = text
        if self._filling:
            self._show_status(doing, "esc stops")
        self._describe()

    @work
    async def _rate(self, thumb: Thumb) -> None:
        if not (cell := self.table.current):
            return
        given = None if cell.thumb == thumb else thumb
        rating = Rating(given) if given else None
        self.table.fill(replace(cell, thumb=given))
        try:
            await self._core.write(lambda w: w.rate(cell.trace_id, rating, cell.column.id))
        except DocassistError as error:
            self.table.fill(cell)
            why = "Rate it when its file is finished." if self._filling else error
            tell(self, f"The rating was not saved. {why}", "error")

    def _describe(self) -> None:
        if (detail := self.table.describe()) != self._detail.content:
            self._detail.update(detail)

    def _show_status(self, *facts: Content | str) -> None:
        done, total = self.table.progress
        self._status.update(
            dotted(meter(done, total), f"{done} of {total} cells", *facts), layout=False
        )
