"""What is known so far about one question. The transcript and the panes both draw from it."""

import time
from dataclasses import dataclass, field

from tui_assistant import events
from tui_assistant.answers import Answer, Correction, Intent, Rating, Source, Span, Thumb, Turn

STEPS = {
    "validate_input": "reading the question",
    "classify_intent": "reading the question",
    "retrieve_context": "searching",
    "summarize": "reading the documents",
    "generate_response": "writing",
    "small_talk": "writing",
    "tools": "looking further",
    "verify_answer": "checking",
}

INTENTS = {
    "document_question": "question",
    "summary": "summary",
    "library_question": "about the library",
    "general_chat": "small talk",
    "out_of_scope": "out of scope",
}


@dataclass
class Exchange:
    question: str
    answer: Answer | None = None
    rating: Rating | None = None
    correction: Correction | None = None
    lost_at: str = ""  # which step lost the right answer, once the user has given it
    intent: Intent | None = None
    query: str = ""
    retrieved: tuple[Source, ...] = ()
    spans: dict[str, Span] = field(default_factory=dict)
    draft: str = ""  # streamed, and not checked
    progress: events.StepProgress | None = None
    notice: str = ""
    waiting: bool = False  # for an earlier question
    began_at: float = field(default_factory=time.monotonic)
    held: Thumb | None = None  # a sign that was typed, and may yet turn out to be text

    @classmethod
    def of(cls, turn: Turn) -> "Exchange":
        exchange = cls(turn.answer.question, rating=turn.rating, correction=turn.correction)
        exchange.apply(events.Answered(turn.answer))
        return exchange

    @property
    def trace_id(self) -> str:
        """Empty until the turn is saved, and so can be rated."""
        return self.answer.trace_id if self.answer else ""

    @property
    def cited(self) -> tuple[Source, ...]:
        return self.answer.sources if self.answer else ()

    @property
    def shown_rating(self) -> Rating | None:
        return self.rating_after(self.held) if self.held else self.rating

    def rating_after(self, thumb: Thumb) -> Rating | None:
        """The same sign again clears a rating, and the other one replaces it."""
        return None if self.rating and self.rating.thumb == thumb else Rating(thumb)

    @property
    def step(self) -> str:
        """What the graph is doing, in the user's words."""
        running = [span.name for span in self.spans.values() if span.end_ns is None]
        return next((STEPS[name] for name in running if name in STEPS), "starting")

    def apply(self, event: events.Event) -> None:
        match event:
            case events.SpanStarted(span) | events.SpanEnded(span):
                self.spans[span.id] = span
            case events.IntentFound(intent, query):
                self.intent, self.query = intent, query
            case events.SourcesFound(sources):
                self.retrieved = sources
            case events.TextDelta(text):
                self.draft += text
                self.notice = ""
            case events.TextReset():
                self.draft = ""
            case events.StepProgress():
                self.progress = event
            case events.Notice(message):
                self.notice = message
            # The stand-in for a stopped turn must not replace one that finished just in time.
            case events.Answered(answer) if not self.trace_id:
                self.answer = answer
                if answer.trace_id:
                    self.intent, self.query = answer.intent, answer.query
                    self.retrieved = answer.retrieved
                    self.spans = {span.id: span for span in answer.spans}
