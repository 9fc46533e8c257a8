"""One question and its answer in the transcript, from the first event to the rating."""

import math
import time
from collections.abc import Callable

from textual.app import ComposeResult
from textual.containers import VerticalGroup
from textual.content import Content
from textual.widget import Widget
from textual.widgets import Static

from tui_assistant.answers import Answer, Source, TurnStatus
from tui_assistant.events import Answered, TextDelta
from tui_assistant.text.printable import printable
from tui_assistant.ui.chat.answer_markdown import AnswerMarkdown
from tui_assistant.ui.chat.answer_text import cautions, findings, verbatim
from tui_assistant.ui.chat.exchange import INTENTS, Exchange
from tui_assistant.ui.chat.growing import Growing, Holder
from tui_assistant.ui.chat.messages import Cited, ExchangeChanged
from tui_assistant.ui.core import CoreEvent
from tui_assistant.ui.display import BAD, GOOD, WARNING, dotted, duration, line, lines, meter, plain
from tui_assistant.ui.keys import key_for

_REDRAW_SECONDS = 0.1
_REDRAW_SECONDS_WHILE_TYPING = 1.5
_TYPING_PAUSE_SECONDS = 0.4
_LONGEST_QUESTION = 2000


class Cites(Static):
    """Text whose citations can be clicked."""

    def action_cite(self, n: int) -> None:
        self.post_message(Cited(n))


class Reply(VerticalGroup, Growing):
    pass


class TurnView(VerticalGroup, Holder, can_focus=True):
    DEFAULT_CSS = """
    TurnView {
        margin-top: 1;
        max-width: 110;
        .question {
            padding-left: 1;
            border-left: outer $primary;
            color: $text-primary;
            text-style: bold;
        }
        Reply { padding-left: 1; border-left: solid $border-blurred; }
        &.-picked Reply { border-left: outer $accent; }
        .status.-busy { height: 1; text-wrap: nowrap; text-overflow: ellipsis; }
        .quotes { margin-bottom: 1; }
        Static {
            link-color: $text-accent;
            link-style: none;
            link-background-hover: $accent-muted;
            link-color-hover: $text-accent;
        }
        AnswerMarkdown {
            padding: 0;
            &.-unchecked { color: $text-muted; text-style: italic; }
            MarkdownHeader {
                margin: 0;
                content-align: left top;
                color: $foreground;
                text-style: bold;
            }
            MarkdownBlock > .s { color: $text-error; background: $error-muted; text-style: bold; }
        }
    }
    """

    def __init__(self, exchange: Exchange, is_outdated: Callable[[Source], bool]) -> None:
        super().__init__()
        self.exchange = exchange
        self._is_outdated = is_outdated
        self._body = self._new_body()
        self._cautions, self._findings = Static(), Cites()
        self._status = Static(classes="status")
        self._reply = Reply(self._cautions, self._body, self._findings, self._status)
        self._drawn = ""
        self._drawn_at = self._typed_at = -math.inf
        self._has_news = True
        self._second = 0

    def compose(self) -> ComposeResult:
        question = plain(self.exchange.question).truncate(_LONGEST_QUESTION, ellipsis=True)
        yield Static(question, classes="question")
        yield self._reply

    def on_mount(self) -> None:
        answered = bool(self.exchange.answer)
        self._ticker = self.set_interval(_REDRAW_SECONDS, self._tick, pause=answered)
        self.show_findings()
        self.show_status()

    async def on_core_event(self, message: CoreEvent) -> None:
        """Events only update the record; drawing follows the ticker, however fast they come."""
        self.exchange.apply(message.event)
        self._has_news |= not isinstance(message.event, TextDelta) or not self._drawn
        if isinstance(message.event, Answered):
            self._ticker.stop()
            await self._replace_body()
            self.show_findings()
            self.show_status()
            self.post_message(ExchangeChanged())
            if not self._drawn:
                self.call_after_refresh(self._show_from_the_top)

    def end_early(self, status: TurnStatus, problem: str = "") -> None:
        asked = self.exchange
        answer = Answer("", "", asked.question, asked.draft, status=status, problem=problem)
        self.post_message(CoreEvent(Answered(answer)))

    def key_echoed(self) -> None:
        """A key that meets a redraw waits for all of it, and the next is now furthest off."""
        self._typed_at = time.monotonic()
        if self._typed_at - self._drawn_at >= _REDRAW_SECONDS_WHILE_TYPING:
            self.call_later(self._redraw)

    def on_markdown_link_clicked(self, message: AnswerMarkdown.LinkClicked) -> None:
        self.post_message(Cited(int(message.href)))

    def show_findings(self) -> None:
        answer = self.exchange.answer
        above = below = Content()
        if answer:
            # Cautions go where the reader will be: quotes open at their top, a stream ends below.
            caution = cautions(answer, self._is_outdated)
            above = caution if answer.verbatim else above
            below = lines(findings(answer), below if answer.verbatim else caution)
        for widget, content in ((self._cautions, above), (self._findings, below)):
            if content != widget.content:
                widget.update(content)
            widget.display = bool(content)

    def show_status(self) -> None:
        if not self.is_attached:
            return  # a turn can leave the screen while its rating is being saved
        content = self._outcome() if self.exchange.answer else self._activity()
        self._status.update(content, layout=self.exchange.answer is not None)
        self._status.set_class(not self.exchange.answer, "-busy")

    def reveal_status(self) -> None:
        self._status.scroll_visible(immediate=True)

    def _show_from_the_top(self) -> None:
        """An answer that came all at once has its best quote first, which must stay in view."""
        if isinstance(self.parent, Widget) and self.size.height > self.parent.size.height:
            self.scroll_visible(top=True, immediate=True)

    def _tick(self) -> None:
        if time.monotonic() - self._typed_at >= _TYPING_PAUSE_SECONDS:
            self.call_later(self._redraw)  # queued, so that it never overlaps the answer's arrival

    async def _redraw(self) -> None:
        if self.exchange.answer or not self._reply.is_attached:
            return
        self._drawn_at = time.monotonic()
        draft = printable(self.exchange.draft)
        if not draft.startswith(self._drawn):
            self._drawn = ""
            await self._replace_body()
        if draft != self._drawn and isinstance(self._body, AnswerMarkdown):
            added, self._drawn = draft[len(self._drawn) :], draft
            await self._body.append(added)
        # Clocks move once a second: a local model needs the processor more than they do.
        second = int(time.monotonic() - self.exchange.began_at)
        if self._has_news or second != self._second:
            self._has_news, self._second = False, second
            self.show_status()
            self.post_message(ExchangeChanged())

    async def _replace_body(self) -> None:
        if not self._reply.is_attached:
            return  # a stopped turn's last event can arrive while the transcript is being cleared
        old, self._body = self._body, self._new_body()
        with self.app.batch_update():
            await self._reply.mount(self._body, before=old)
            await old.remove()

    def _new_body(self) -> Widget:
        answer = self.exchange.answer
        if answer and answer.verbatim:
            return Cites(verbatim(answer), classes="quotes")
        checked_in = answer.language if answer and answer.status == "complete" else None
        return AnswerMarkdown(printable(answer.text) if answer else "", checked_in)

    def _activity(self) -> Content:
        exchange = self.exchange
        if exchange.waiting:
            return dotted("waiting for the answer above")
        step = plain(f"{exchange.step}…", "$text-primary")
        if progress := exchange.progress:
            counted = f" {progress.label} {progress.done}/{progress.total}"
            step = meter(progress.done, progress.total) + line(counted)
        return dotted(
            line(exchange.notice, WARNING) or step,
            plain("not checked yet", WARNING) if exchange.draft else "",
            f"{self._second}s",
            f"{key_for(self.app, 'chat.back')} stops",
        )

    def _outcome(self) -> Content:
        answer, rating = self.exchange.answer, self.exchange.shown_rating
        assert answer
        facts: list[Content | str] = []
        if answer.status != "complete":
            facts += ["not checked" if answer.text else "", self._hint("retry", "tries again")]
        else:
            model = "" if answer.model == "none" else answer.model.partition(":")[2]
            facts += [INTENTS[answer.intent], model, duration(answer.seconds)]
        if rating and rating.thumb == "up":
            facts += [plain("[+] helpful", f"bold {GOOD}"), rating.note]
        elif rating:
            told = rating.note or self.exchange.correction
            facts += [plain("[-] not helpful", f"bold {BAD}"), rating.note]
            facts.append("" if told else self._hint("note", "says why"))
        return lines(dotted(*facts), self._correction())

    def _correction(self) -> Content:
        if not (correction := self.exchange.correction) or self.exchange.held:
            return Content()
        right = correction.answer and f"right answer: {correction.answer}"
        passage = f"see {correction.evidence.reference}" if correction.evidence else ""
        lost_at = line(self.exchange.lost_at, WARNING)
        return lines(dotted(correction.reason, right, passage), lost_at)

    def _hint(self, action: str, words: str) -> Content:
        return plain(key_for(self.app, f"answer.{action}"), "bold") + plain(f" {words}")
