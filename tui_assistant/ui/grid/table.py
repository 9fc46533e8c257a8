"""Files by items. A cell has a sign and a word for its state, so that none depends on colour."""

from dataclasses import replace
from typing import ClassVar

from rich.text import Text
from textual.content import Content
from textual.widgets import DataTable
from textual.widgets.data_table import ColumnKey

from tui_assistant.grid.cells import Cell, GridStarted, Outcome
from tui_assistant.grid.export import finding, quote_lines
from tui_assistant.ui.display import BAD, MUTED, dotted, line, lines, rich_line

_NAME_CELLS = 28
_CELL_CELLS = 24
_SIGNS: dict[Outcome, str] = {
    "pass": "✓ ",
    "advice": "~ ",
    "warning": "! ",
    "fail": "✗ ",
    "none": "",
}
_THUMBS = {"up": " [+]", "down": " [-]", None: ""}


class CellTable(DataTable[Text]):
    COMPONENT_CLASSES: ClassVar = {f"cell--{kind}" for kind in (*_SIGNS, "open")}

    def __init__(self) -> None:
        super().__init__(fixed_columns=1, cursor_foreground_priority="css")
        self._plan = GridStarted((), ())
        self._cells: dict[tuple[str, str], Cell] = {}
        self._undrawn: dict[tuple[str, str], Text] = {}

    @property
    def cells(self) -> list[Cell]:
        """Those that are decided, row by row."""
        keys = ((d.file, c.id) for d in self._plan.documents for c in self._plan.columns)
        return [self._cells[key] for key in keys if key in self._cells]

    @property
    def progress(self) -> tuple[int, int]:
        return len(self._cells), len(self._plan.documents) * len(self._plan.columns)

    @property
    def current(self) -> Cell | None:
        if not self.row_count or not self.cursor_column:
            return None
        document, column = (
            self._plan.documents[self.cursor_row],
            self._plan.columns[self.cursor_column - 1],
        )
        return self._cells.get((document.file, column.id))

    def lay_out(self, plan: GridStarted) -> None:
        if self.row_count:
            return  # a second run fills the same table
        self._plan = plan
        self.add_column("File")
        for column in plan.columns:
            heading = f"{column.id} {column.question}" if column.id.isdigit() else column.id
            self.add_column(_cut(heading, 16), key=column.id)
        for document in plan.documents:
            empty = (Text("·") for _ in plan.columns)
            self.add_row(_cut(document.name, _NAME_CELLS), *empty, key=document.file)
        self.move_cursor(column=1)

    def fill(self, cell: Cell) -> None:
        self._cells[cell.document.file, cell.column.id] = cell
        text = _cut(("✗ " if cell.problem else _SIGNS[cell.outcome]) + cell.text, _CELL_CELLS)
        text.append(("*" if cell.decided_by == "person" else "") + _THUMBS[cell.thumb])
        undecided = cell.status in ("cannot_tell", "not_applicable", "absent")
        kind = "open" if undecided and cell.outcome == "none" else cell.outcome
        text.stylize(self.get_component_rich_style(f"cell--{kind}", partial=True))
        column = self.columns[ColumnKey(cell.column.id)]
        # At once: Textual measures the whole column for each cell that wrongly claims to widen it.
        if widens := text.cell_len > column.content_width:
            column.content_width = text.cell_len
        self._undrawn[cell.document.file, cell.column.id] = text
        # Any update has every visible row drawn again, so rows out of sight wait for a scroll.
        row = self.get_row_index(cell.document.file)
        if widens or self.scroll_y <= row + 1 <= self.scroll_y + self.size.height:
            self._draw(widened=(cell.document.file, cell.column.id) if widens else None)

    def on_mount(self) -> None:
        self.watch(self, "scroll_y", lambda: self._draw())

    def on_resize(self) -> None:
        self._draw()

    def _draw(self, widened: tuple[str, str] | None = None) -> None:
        while self._undrawn:
            key, text = self._undrawn.popitem()
            self.update_cell(*key, text, update_width=key == widened)

    def carried_over(self, cell: Cell) -> Cell:
        """In a second run an unchanged cell keeps its quotes, its rating and the rated trace."""
        old = self._cells.get((cell.document.file, cell.column.id))
        if not old or old.text != cell.text:
            return cell
        trace_id = old.trace_id if old.thumb else cell.trace_id
        evidence = cell.evidence if cell.decided_by == "model" else old.evidence or cell.evidence
        return replace(cell, evidence=evidence, thumb=old.thumb, trace_id=trace_id)

    def describe(self) -> Content:
        """The cell under the cursor in full."""
        if not self.row_count:
            return Content()
        name = self._plan.documents[self.cursor_row].name
        if not self.cursor_column:
            return line(name, "bold")
        heading = dotted(line(self._plan.columns[self.cursor_column - 1].question, "bold"), name)
        if not (cell := self.current):
            return lines(heading, line("Not decided yet.", MUTED))
        quotes = (line(quote, MUTED) for quote in quote_lines(cell))
        return lines(heading, line(finding(cell), BAD if cell.problem else ""), *quotes)


def _cut(words: str, cells: int) -> Text:
    text = rich_line(words)
    text.truncate(cells, overflow="ellipsis")
    return text
