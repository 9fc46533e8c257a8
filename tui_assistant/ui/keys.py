"""Every key, declared once. The footer, F1, the palette and the manual derive from this table."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from textual.app import App
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.dom import DOMNode
from textual.keys import Keys, format_key
from textual.screen import Screen
from textual.widgets import TextArea

from tui_assistant.errors import UsageError
from tui_assistant.ui.display import MUTED, plain


@dataclass(frozen=True)
class Action:
    name: str  # runs `action_<name>` on the widget that owns the group
    keys: str  # empty when only the palette offers it
    help: str
    footer: str = ""
    priority: bool = False


GROUPS = {
    "prompt": [
        Action("send", "enter", "Send the question", "Send"),
        Action("new_line", "ctrl+j,shift+enter", "Add a line"),
    ],
    "answer": [
        Action("rate_up", "plus", "Rate helpful, or clear that rating"),
        Action("rate_down", "minus", "Rate not helpful, or clear that rating"),
        Action("note", "ctrl+t", "Add a note or a correction"),
        Action("open_source", "ctrl+o", "Open the first citation at its page", "Open"),
        Action("copy", "ctrl+c", "Copy the answer with references, or a selection"),
        Action("retry", "ctrl+r", "Ask the question again"),
        Action("retry_with_model", "", "Ask again with another model"),
    ],
    "transcript": [
        Action("earlier", "up", "Go to the earlier answer"),
        Action("later", "down", "Go to the later answer"),
        Action("inspect", "right", "Go to this answer's panes"),
        Action("menu", "enter", "List this answer's sources and actions", "Actions"),
    ],
    "view": [
        Action("toggle_sources", "f2", "Show or hide Sources", "Sources"),
        Action("toggle_trace", "f3", "Show or hide Trace", "Trace"),
        Action("toggle_intent", "f4", "Show or hide Intent"),
        Action("toggle_documents", "f5", "Show or hide Documents"),
        Action("enlarge", "f6", "Enlarge the focused pane, or restore it"),
        Action("next_area", "tab", "Go to the next area"),
        Action("previous_area", "shift+tab", "Go to the answer, or the previous area"),
        Action("page_up", "pageup", "Scroll the transcript up", priority=True),
        Action("page_down", "pagedown", "Scroll the transcript down", priority=True),
        Action("choose_theme", "", "Choose a theme"),
    ],
    "chat": [
        Action("back", "escape", "Return to the prompt, or stop the answer"),
        Action("export", "ctrl+s", "Export the session as an eval dataset", "Export"),
        Action("save_markdown", "", "Save the session as Markdown"),
        Action("new_session", "ctrl+n", "Start a new session"),
        Action("sessions", "ctrl+l", "Search, reopen, rename or delete sessions"),
        Action("add_documents", "ctrl+f", "Add files or a folder"),
        Action("choose_model", "ctrl+g", "Choose or pull a model"),
        Action("stats", "f8", "Show usage statistics and alerts"),
        Action("review", "f9", "Review the documents against a checklist"),
        Action("extract", "f12", "Extract fields from the documents"),
    ],
    "app": [
        Action("command_palette", "ctrl+p", "Search all commands", "Commands", priority=True),
        Action("help", "f1", "List the keys", "Help", priority=True),
        Action("quit", "ctrl+q", "Quit", "Quit", priority=True),
    ],
    "documents": [
        Action("scope", "space", "Ask only the marked files, or all again"),
        Action("remove", "delete,backspace", "Remove the file from this session"),
    ],
    "viewer": [
        Action("previous_page", "left", "Turn to the previous page", "Page"),
        Action("next_page", "right", "Turn to the next page", "Page"),
        Action("next_mark", "n", "Go to the next citation or match", "Next"),
        Action("previous_mark", "p", "Go to the previous citation or match", "Previous"),
        Action("find", "slash", "Find words, or go to a page with #12", "Find", priority=True),
        Action("open_outside", "o", "Open the file in the system's viewer", "Open file"),
    ],
    "sessions": [
        Action("rename", "f2", "Rename the session", "Rename"),
        Action("delete", "ctrl+d", "Delete the session", "Delete", priority=True),
    ],
    "grid": [
        Action("rate_up", "plus", "Rate the cell right, or clear that rating", "Right"),
        Action("rate_down", "minus", "Rate the cell wrong, or clear that rating", "Wrong"),
        Action("set_verdict", "v", "Set the verdict yourself", "Verdict"),
        Action("export", "ctrl+s", "Export as CSV, Markdown or JSON lines", "Export"),
        Action("save_key", "k", "Add the confirmed cells to an answer key", "Key"),
    ],
}

# Textual can remap only an action that has a binding, so keyless ones get a key nobody can press.
_UNBOUND = "unbound:"


def actions(*groups: str) -> Iterator[tuple[str, Action]]:
    """Each action of these groups, or of all, with the id that remaps it."""
    for group in groups or GROUPS:
        for action in GROUPS[group]:
            yield f"{group}.{action.name}", action


ACTIONS = dict(actions())


def bindings(*groups: str) -> list[BindingType]:
    return [
        Binding(
            action.keys or _UNBOUND + id,
            action.name,
            action.footer or action.help,
            show=bool(action.footer),
            priority=action.priority,
            tooltip=action.help,
            id=id,
        )
        for id, action in actions(*groups)
    ]


def keymap(written: Mapping[str, str]) -> dict[str, str]:
    """The user's `[ui.keys]`. Textual would ignore a mistake in silence."""
    chosen = {id.lower(): keys.lower().replace(" ", "") for id, keys in written.items()}
    for id, keys in chosen.items():
        if id not in ACTIONS:
            raise UsageError(f"[ui.keys] has no action {id!r}.", "F1 in the app lists the ids.")
        if not all(map(_is_key, keys.split(","))):
            raise UsageError(f"[ui.keys] {id}: {keys!r} is not a key.", 'Write it like "ctrl+b".')
    _refuse_clashes(chosen)
    return chosen


def _refuse_clashes(chosen: Mapping[str, str]) -> None:
    """A key that something nearer the prompt takes would never reach its action."""
    editing = Binding.make_bindings(TextArea.BINDINGS)
    owners = {binding.key: "editing the prompt" for binding in editing}
    in_chat = dict(actions("prompt", "answer", "view", "chat", "app"))
    for id in sorted(in_chat, key=chosen.__contains__):
        for key in filter(None, chosen.get(id, in_chat[id].keys).split(",")):
            if id in chosen and key in owners:
                raise UsageError(f"[ui.keys] {id}: {key} is for {owners[key]}.", "Choose another.")
            owners[key] = id


def _is_key(key: str) -> bool:
    *modifiers, name = key.split("+") if len(key) > 1 else [key]
    known = name in set(Keys) or len(format_key(name)) == 1
    return known and set(modifiers) <= {"ctrl", "shift", "alt", "super"}


def key_for(app: App[Any], id: str) -> str:
    """An action's first key as the footer writes it, after remapping; empty if it has none."""
    key = app._keymap.get(id, ACTIONS[id].keys).split(",")[0]
    return app.get_key_display(Binding(key, "")) if key else ""


def action_label(app: App[Any], id: str, prefix: str = "") -> Content:
    return plain(prefix + ACTIONS[id].help) + plain(f"  {key_for(app, id)}", MUTED)


def offered(screen: Screen[Any]) -> Iterator[tuple[DOMNode, str, Action]]:
    """The actions within reach of a screen's focus, nearest first, each with its owner."""
    for node in (screen.focused or screen).ancestors_with_self:
        for binding in node.BINDINGS:
            if isinstance(binding, Binding) and binding.id in ACTIONS:
                yield node, binding.id, ACTIONS[binding.id]
