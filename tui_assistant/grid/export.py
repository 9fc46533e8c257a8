"""A filled grid as CSV, Markdown or JSON lines."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Sequence
from itertools import groupby
from pathlib import Path

from tui_assistant.documents import page_reference
from tui_assistant.errors import UsageError
from tui_assistant.grid.cells import Cell, value_text
from tui_assistant.text.files import json_lines, write_text
from tui_assistant.text.markdown import literal
from tui_assistant.text.printable import printable

_CSV_HEADS = "file item question result value outcome reason evidence by section"
# Excel runs these as formulas, or rewrites them as numbers and dates: 007, 1.10, 3-4, 1E5.
_NOT_TEXT_IN_EXCEL = re.compile(r"[=+\-@]|(?![1-9]\d{0,10}$)\d[\d\s.,/:eE%-]*$")


def export_grid(cells: Sequence[Cell], path: Path) -> None:
    write_text(path, renderer(path)(cells))


def renderer(path: Path) -> Callable[[Sequence[Cell]], str]:
    """Call this before a long run too: it refuses a path that could not be written."""
    formats = {".csv": _as_csv, ".md": _as_markdown, ".jsonl": _as_json_lines}
    if path.suffix.lower() not in formats:
        raise UsageError(f"Cannot tell the format of {path}.", "End it in .csv, .md or .jsonl.")
    if not path.parent.is_dir():
        raise UsageError(f"There is no folder {path.parent}.", "Create it, or choose another.")
    return formats[path.suffix.lower()]


def _as_json_lines(cells: Sequence[Cell]) -> str:
    return json_lines(cell.record() for cell in cells)


def _as_csv(cells: Sequence[Cell]) -> str:
    """A row for each cell, so that a spreadsheet can filter and pivot it."""
    out = io.StringIO()
    out.write("\ufeff")  # without the mark, Excel does not read UTF-8
    writer = csv.writer(out, quoting=csv.QUOTE_ALL)
    writer.writerow(_CSV_HEADS.split())
    for cell in cells:
        row = (
            cell.document.name,
            cell.column.id,
            cell.column.question,
            cell.status,
            value_text(cell.value),
            cell.outcome,
            cell.reason,
            "\n".join(quote_lines(cell)),
            cell.decided_by,
            cell.column.section,
        )
        writer.writerow(map(_spreadsheet_text, row))
    return out.getvalue()


def _spreadsheet_text(text: str) -> str:
    text = printable(text).strip()
    return f"'{text}" if _NOT_TEXT_IN_EXCEL.match(text) else text


def _as_markdown(cells: Sequence[Cell]) -> str:
    """The table, then each file's reasons and quotes."""
    columns = list(dict.fromkeys(cell.column for cell in cells))
    files: dict[str, dict[str, Cell]] = {}
    for cell in cells:
        files.setdefault(cell.document.name, {})[cell.column.id] = cell
    lines = [_table_row(["File", *(c.id for c in columns)]), "|---" * (len(columns) + 1) + "|"]
    for name, row in files.items():
        lines.append(_table_row([name, *(row[c.id].text if c.id in row else "" for c in columns)]))
    for name, row in files.items():
        lines += ["", f"## {_literal(name)}"]
        for section, run in groupby(row.values(), lambda cell: cell.column.section):
            lines += ["", f"### {_literal(section)}", ""] if section else [""]
            for cell in run:
                lines.append(f"- **{_literal(cell.column.label)}** {_literal(finding(cell))}")
                lines += [f"  - {_literal(line)}" for line in quote_lines(cell)]
    return "\n".join(lines) + "\n"


def finding(cell: Cell) -> str:
    """The result, its outcome and the reason, in one line."""
    result = cell.text if cell.outcome == "none" else f"{cell.text} ({cell.outcome})"
    if cell.value and cell.column.kind == "review":
        result += f", {value_text(cell.value)}"
    return f"{result}: {cell.reason}" if cell.reason else result


def quote_lines(cell: Cell) -> list[str]:
    lines = []
    for source in cell.evidence:
        header = f" (under: {source.header})" if source.header else ""
        place = page_reference(source.page, source.page_label)
        lines.append(" ".join(f"{place}: “{source.quote}”{header}".split()))
    return lines


def _table_row(texts: Iterable[str]) -> str:
    return f"| {' | '.join(map(_literal, texts))} |"


def _literal(text: str) -> str:
    return literal(" ".join(printable(text).split()))
