"""An empty chat: what is loaded and worth asking, or, with nothing loaded, where to start."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

from textual import work
from textual.app import ComposeResult
from textual.containers import VerticalGroup
from textual.content import Content
from textual.message import Message
from textual.widgets import OptionList, Static

from tui_assistant.ui.chat.conversation import Conversation
from tui_assistant.ui.display import MUTED, count, dotted, line, lines, plain
from tui_assistant.ui.keys import key_for
from tui_assistant.ui.panes.documents import document_line

if TYPE_CHECKING:
    from tui_assistant.workspace import Workspace

_MOST_FILES = 6
_MOST_SESSIONS = 5
_NO_MODEL = """No model: answers are word-for-word quotes from your documents.
For written answers, install Ollama (ollama.com) and press {}."""


@dataclass
class Start(Message):
    """One way to begin, posted when the user picks it."""

    kind: Literal["ask", "add", "samples", "resume"]
    value: str = ""


class Welcome(VerticalGroup):
    def __init__(self, conversation: Conversation) -> None:
        super().__init__()
        self.choices = OptionList(compact=True)
        self.choices.display = False
        self._conversation = conversation
        self._files = Static()
        self._advice = Static(classes="advice")
        self._starts: list[Start] = []
        self._stage = (0, False)

    def compose(self) -> ComposeResult:
        yield from (self._files, self.choices, self._advice)

    def show_model(self, spec: str) -> None:
        self._advice.update(plain(_NO_MODEL.format(key_for(self.app, "chat.choose_model")), MUTED))
        self._advice.display = spec == "none"

    def show_documents(self) -> None:
        if not self.display:
            return
        documents = self._conversation.documents
        listed = [document_line(document) for document in documents[:_MOST_FILES]]
        if (more := len(documents) - _MOST_FILES) > 0:
            key = key_for(self.app, "view.toggle_documents")
            listed.append(plain(f"  and {more} more ({key} lists them)", MUTED))
        heading = plain("Your documents" if documents else "No documents yet", "bold")
        if (files := lines(heading, *listed)) != self._files.content:
            self._files.update(files)
        # The questions come when the first file is read, and change only when the last one is.
        unread = [document.state in ("waiting", "reading") for document in documents]
        stage = (len(documents), any(unread))
        if unread[:1] == [True]:
            self.choices.display, self._stage = False, (0, False)
        elif stage != self._stage or not documents:
            self._stage = stage
            self._offer(bool(documents))

    @work(exclusive=True)
    async def _offer(self, has_documents: bool) -> None:
        starts = await self._conversation.core.read(_questions if has_documents else _openings)
        self._starts = [start for start, _ in starts]
        self.choices.set_options(plain("› ", MUTED) + label for _, label in starts)
        self.choices.highlighted = 0
        self.choices.display = bool(starts)
        back = key_for(self.app, "view.previous_area")
        self.choices.border_title = f"{'Worth asking' if has_documents else 'Start here'} ({back})"

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        start = self._starts[event.option_index]
        self.post_message(Start(start.kind, start.value))


def _questions(workspace: "Workspace") -> list[tuple[Start, Content]]:
    from tui_assistant.chat.suggestions import suggested_questions

    return [(Start("ask", asked), line(asked)) for asked in suggested_questions(workspace.library)]


def _openings(workspace: "Workspace") -> list[tuple[Start, Content]]:
    recent = [session for session in workspace.sessions.recent() if session.turns]
    return [
        (Start("add"), plain("Add files or a folder")),
        (Start("samples"), plain("Try the sample documents")),
        *(
            (Start("resume", s.id), dotted(line(f"Resume: {s.title}"), count(s.turns, "turn")))
            for s in recent[:_MOST_SESSIONS]
        ),
    ]
