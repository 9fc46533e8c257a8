"""A deep agent that directs the reading of one document. It can reach nothing but that document."""

import re
from typing import Any, get_args

from deepagents import (
    CompiledSubAgent,
    FsToolName,
    GeneralPurposeSubagentProfile,
    HarnessProfile,
    create_deep_agent,
    register_harness_profile,
)
from langchain.agents.middleware import ModelCallLimitMiddleware
from langchain_core.messages import AIMessage, HumanMessage
from langchain_core.runnables import RunnableLambda
from langchain_core.tools import BaseTool, tool

from tui_assistant.errors import ModelError
from tui_assistant.events import Emit, Notice
from tui_assistant.extraction.form import claim_of, listing
from tui_assistant.extraction.reading import Reading
from tui_assistant.grid.cells import value_text
from tui_assistant.models.chat_model import ChatModel
from tui_assistant.models.failures import one_line
from tui_assistant.models.traced import HARNESS_NAME
from tui_assistant.text.prompts import framed, inert, prompt_beside

MAX_STEPS = 8

_INSTRUCTIONS = prompt_beside(__file__, "orchestrator")
_REPLY_TOKENS = 400
_PARTS_LISTED = 20
_PAGE_CHARACTERS = 5000

# The stock tools' descriptions alone would fill most of a local model's window.
register_harness_profile(
    HARNESS_NAME,
    HarnessProfile(
        excluded_tools=frozenset(get_args(FsToolName)),
        excluded_middleware=frozenset({"SummarizationMiddleware"}),
        general_purpose_subagent=GeneralPurposeSubagentProfile(enabled=False),
        tool_description_overrides={"task": "Hand work to a subagent:\n{available_agents}"},
    ),
)


async def orchestrate(model: ChatModel, reading: Reading, order: list[int], emit: Emit) -> None:
    """`order` has the likeliest parts first. What the agent leaves undone is left to the caller."""
    agent = create_deep_agent(
        model.langchain(max_tokens=_REPLY_TOKENS, emit=emit),
        _tools(reading, emit),
        system_prompt=_INSTRUCTIONS,
        subagents=[_extractor(reading, order)],
        middleware=[ModelCallLimitMiddleware(run_limit=MAX_STEPS)],
        name="orchestrator",
    )
    parts = "; ".join(
        f"{n + 1} (pages {reading.parts[n][0].number}-{reading.parts[n][-1].number})"
        for n in order[:_PARTS_LISTED]
    )
    brief = (
        f"Document: {inert(reading.document.name)}, in {len(reading.parts)} parts.\n"
        f"Parts to read, likeliest first: {parts}\n{listing(reading.fields)}"
    )
    try:
        await agent.ainvoke({"messages": [HumanMessage(brief)]})
    except ModelError:
        # Small models fumble tool calls. A server that is really failing will fail the caller too.
        emit(Notice(f"The orchestrator failed on {reading.document.name}; going on without it."))


def _extractor(reading: Reading, order: list[int]) -> CompiledSubAgent:
    async def extract(state: dict[str, Any]) -> dict[str, Any]:
        task = state["messages"][-1].text
        named = {int(number) - 1 for number in re.findall(r"\d{1,6}", task)}
        everything = re.search(r"\ball\b", task, re.IGNORECASE) or not named
        await reading.read(n for n in order if everything or n in named)
        return {"messages": [AIMessage(_standing(reading))]}

    return CompiledSubAgent(
        name="extractor",
        description='reads parts for every field. Describe the task as "all" or like "1, 4".',
        runnable=RunnableLambda(extract),
    )


def _tools(reading: Reading, emit: Emit) -> list[BaseTool]:
    fields = {field.key: field for field in reading.fields}

    @tool
    async def read_page(page: int, start: int = 0) -> str:
        """Read a page, from the character at `start`."""
        if page not in reading.pages:
            return f"There is no page {page}."
        text, end = reading.pages[page].text, start + _PAGE_CHARACTERS
        more = f"\nThe page goes on at start={end}." if len(text) > end else ""
        return framed(page, reading.document.name, page, text[start:end]) + more

    @tool
    async def save_finding(field: str, page: int, quote: str, value: str | dict[str, str]) -> str:
        """Save a value with the sentence that gives it. Give details as an object."""
        if field not in fields:
            return f"There is no such field. There are: {', '.join(fields)}."
        entry = value if isinstance(value, dict) else {"value": value}
        claim = claim_of(fields[field], {**entry, "quote": quote, "quotes": [quote]})
        if claim and reading.save(fields[field], page, claim):
            return "Saved."
        return "Not saved: the quote must be on that page, and the value in the quote."

    @tool
    async def report_progress(message: str) -> str:
        """Tell the user in one line what you are doing."""
        emit(
            Notice(f"The model's note on {reading.document.name} (unchecked): {one_line(message)}")
        )
        return "Shown."

    return [read_page, save_finding, report_progress]


def _standing(reading: Reading) -> str:
    lines = [f"{len(reading.parts_left)} parts are still unread."]
    for field in reading.fields:
        result = reading.result(field)
        pages = sorted({quote.page.number for quote in result.quotes})
        detail = one_line(value_text(result.value) or result.reason)
        lines.append(
            f"{field.key}: {result.status} {detail} {f'on pages {pages}' if pages else ''}"
        )
    return inert("\n".join(lines))
