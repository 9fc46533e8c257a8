"""Markdown for what a model wrote: nothing in it vanishes, and only our citations are links."""

import re
from collections.abc import Iterator
from functools import cache, partial

from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.widget import Widget
from textual.widgets import Markdown
from textual.widgets._markdown import (
    MarkdownBlock,
    MarkdownBulletList,
    MarkdownOrderedList,
    MarkdownParagraph,
)

from tui_assistant.evidence.checking.marks import mark
from tui_assistant.ui.chat.growing import Growing, Holder

_TIMES = re.compile(r"(?<=[\d)])\*(?=[\d(])")
# Each of these hides part of the text, or could bring back a character that `printable` dropped.
_HIDING_RULES = ["reference", "link", "image", "autolink", "entity", "strikethrough"]


class _Paragraph(MarkdownParagraph, Growing):
    def set_content(self, content: Content) -> None:
        """Most streamed words fit on the last line, and then the screen needs no new layout."""
        width, height = self.size if self.is_mounted else (0, 0)
        self._content = content
        self.update(content, layout=not width or content.get_height({}, width) != height)


class _GrowingList(MarkdownBlock, Holder):
    async def _update_from_block(self, block: MarkdownBlock) -> None:
        """Textual would mount the whole list again for each word that its last item gains."""
        shown, grown = list(self.query(MarkdownParagraph)), list(_leaves(block))
        if type(block) is type(self) and list(map(type, grown)) == list(map(type, shown)):
            for old, new in zip(shown, grown, strict=True):
                if old._content != new._content:
                    old.set_content(new._content)
        else:
            await super()._update_from_block(block)


class _Item(Horizontal, Holder):
    class Body(Vertical, Holder):
        pass

    def __init__(self, composed: Widget) -> None:
        bullet, body = composed._pending_children
        super().__init__(bullet, self.Body(*body._pending_children))


class _Bullets(MarkdownBulletList, _GrowingList):
    def compose(self) -> ComposeResult:
        return map(_Item, super().compose())


class _Numbers(MarkdownOrderedList, _GrowingList):
    def compose(self) -> ComposeResult:
        return map(_Item, super().compose())


class AnswerMarkdown(Markdown, Holder):
    BLOCKS = Markdown.BLOCKS | {
        "paragraph_open": _Paragraph,
        "bullet_list_open": _Bullets,
        "ordered_list_open": _Numbers,
    }

    def __init__(self, text: str, checked_in: str | None) -> None:
        """`checked_in` is the language of the checker's marks, or None for unchecked text."""
        super().__init__(text, parser_factory=lambda: _parser(checked_in), open_links=False)
        self.set_class(checked_in is None, "-unchecked")


def _leaves(block: MarkdownBlock) -> Iterator[MarkdownBlock]:
    for child in block._blocks:
        yield from _leaves(child) if child._blocks else [child]


@cache
def _parser(checked_in: str | None) -> MarkdownIt:
    parser = MarkdownIt("gfm-like", {"html": False, "linkify": False}).disable(_HIDING_RULES)
    parser.inline.ruler.before("emphasis", "multiplication", _multiplication)
    parser.core.ruler.push("line_breaks", _keep_line_breaks)
    if checked_in is not None:
        marks = re.compile(rf"(\[\d+\]|{re.escape(mark('not_found', checked_in))})")
        parser.core.ruler.push("marks", partial(_style_marks, marks))
    return parser


def _multiplication(state: StateInline, silent: bool) -> bool:
    """`2*3*4` is a sum, not emphasis."""
    if not _TIMES.match(state.src, state.pos):
        return False
    if not silent:
        state.pending += "*"
    state.pos += 1
    return True


def _keep_line_breaks(state: StateCore) -> None:
    for block in state.tokens:
        for token in block.children or ():
            if token.type == "softbreak":
                token.type = "hardbreak"


def _style_marks(marks: re.Pattern[str], state: StateCore) -> None:
    for block in state.tokens:
        if block.children:
            block.children = [part for token in block.children for part in _split(token, marks)]


def _split(token: Token, marks: re.Pattern[str]) -> Iterator[Token]:
    if token.type != "text":
        yield token
        return
    for index, text in enumerate(marks.split(token.content)):
        words = Token("text", "", 0, content=text)
        if index % 2 == 0:
            yield words
        elif (number := text.strip("[]")).isdecimal():
            link = Token("link_open", "a", 1, attrs={"href": number})
            yield from (link, words, Token("link_close", "a", -1))
        else:
            # Strikethrough is off, which frees its style for what was not found.
            yield from (Token("s_open", "s", 1), words, Token("s_close", "s", -1))
