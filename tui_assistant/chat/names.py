"""Tells a name typed in lower case, which no document has, from a topic."""

import re

from tui_assistant.chat.likeness import likeness
from tui_assistant.chat.state import TurnContext
from tui_assistant.evidence.quotes import best_quotes
from tui_assistant.text.words import is_stop_word

_LIKE_A_TOPIC, _LIKE_A_COMPANY = 0.04, -0.03  # differences between cosine similarities
_WHERE_A_NAME_STANDS = re.compile(r"\b(of|for|at|did|does|has) ([a-z]{3,})\b(?![.-]\w)")


def is_unknown_name(turn: TurnContext, word: str, language: str) -> bool:
    """Of a word that is all that a follow-up asks, as in "and volvo?"."""
    if best_quotes(word, turn.search(word).hits):
        return False
    if language == "en" and (lean := _lean_to_topic(turn, word)) is not None:
        return lean < _LIKE_A_TOPIC
    return turn.model is None  # only a model could find the topic under another word


def with_unknown_names_capitalised(turn: TurnContext, query: str, language: str) -> str:
    """So that "the revenue of volvo" is declined, and gets no other company's figure."""

    def spelled(match: re.Match[str]) -> str:
        before, word = match.groups()
        lean = None if is_stop_word(word, "en") else _lean_to_topic(turn, word)
        if lean is not None and lean < _LIKE_A_COMPANY and not turn.search(word).support:
            return f"{before} {word.title()}"
        return match[0]

    return _WHERE_A_NAME_STANDS.sub(spelled, query) if language == "en" else query


def _lean_to_topic(turn: TurnContext, word: str) -> float | None:
    """How much more it sounds like a topic than like a company; None without an embedder."""
    like = likeness(turn.workspace, word)
    return like["topic"] - like["company"] if like else None
