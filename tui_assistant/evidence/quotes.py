"""Quote mode: the document's own sentences and table rows as the answer."""

from collections.abc import Sequence

from tui_assistant.documents import Passage
from tui_assistant.evidence.quoting.key_points import key_sentences
from tui_assistant.evidence.quoting.ranking import candidates

__all__ = ["best_quotes", "key_sentences"]

_FAR_BEHIND = 7


def best_quotes(
    question: str, hits: Sequence[Passage], limit: int = 3, *, terms: str = ""
) -> list[Passage]:
    """Best first; empty when nothing on the hits' pages bears on the question.

    `terms` is the question without the names that chose the files.
    """
    ranked = sorted(
        candidates(question, hits, terms or question), key=lambda found: -found.quote.score
    )
    if not any(found.convincing for found in ranked):
        return []
    best = ranked[0].quote
    distinct: dict[tuple[str, str, str], Passage] = {}
    for quote in (found.quote for found in ranked if found.informative):
        if quote.score > best.score - _FAR_BEHIND:
            distinct.setdefault((quote.document.hash, quote.header, quote.text), quote)
    return list(distinct.values())[:limit] or [best]
