"""Outside text inside a prompt stays text: it can neither end its frame nor open a new role."""

import re
from functools import cache
from pathlib import Path

_STRUCTURE = re.compile(
    r"<(?=[|｜]|/?(?:source|think|tool_|start_of_turn|end_of_turn|s>)|</?SYS>)|\[(?=/?INST\])",
    re.IGNORECASE,
)


@cache
def prompt_beside(module_file: str, name: str) -> str:
    path = Path(module_file).parent / "prompts" / f"{name}.md"
    return path.read_text(encoding="utf-8").strip()


def inert(text: str) -> str:
    return _STRUCTURE.sub(r"\g<0> ", text)


def framed(number: int, name: str, page: int, text: str) -> str:
    return f"<source>\n[{number}] {inert(name)}, page {page}\n{inert(text.strip())}\n</source>"
