"""The `@name` that limits a question to a file."""

import re

_MENTION = re.compile(r"""(?<![^\s(])@(?:["“]([^"”]+)["”]|(\S*\w))""")


def mention(name: str) -> str:
    return f"@{name}" if re.fullmatch(r"[\w./-]+", name) else f'@"{name}"'


def mentions_in(text: str) -> dict[str, str]:
    """Each one as it is written, and the name in it."""
    return {m[0]: re.sub("['’]s$", "", m[1] or m[2]) for m in _MENTION.finditer(text)}


def without_mentions(text: str) -> str:
    return _MENTION.sub("", text)
