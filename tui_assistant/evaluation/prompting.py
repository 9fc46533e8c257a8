"""The instructions in `prompts/`, and the material that goes with them."""

from tui_assistant.text.prompts import inert, prompt_beside


def instructions(name: str) -> str:
    return prompt_beside(__file__, name)


def labelled(parts: dict[str, str]) -> str:
    return "\n".join(
        f"{label}:\n<source>\n{inert(text)}\n</source>" for label, text in parts.items() if text
    )
