"""The small test model words things as it likes, so these assert what must hold for any model."""

import pytest

from tests.chat.conftest import CONTRACT

pytestmark = pytest.mark.ollama


async def test_an_answer_is_written_and_checked(real_ollama, open_chat):
    chat = open_chat(CONTRACT)
    # Which of these it declines differs between processors.
    for question in (
        "When may a party terminate?",
        "How many days of notice are needed?",
        "Who may terminate with notice?",
        "How much is the monthly fee?",
    ):
        answer = await chat.ask(question, history=())
        if not answer.abstained:
            break
    assert not answer.verbatim
    assert (answer.status, answer.model) == ("complete", real_ollama)
    assert any(span.output_tokens for span in answer.spans)
    assert answer.claims and all(
        claim.sources for claim in answer.claims if claim.status == "found"
    )


async def test_a_search_that_finds_nothing_is_reworded_once(real_ollama, open_chat):
    answer = await open_chat(CONTRACT).ask("Is quitting possible?")
    assert [call.name for call in answer.tool_calls] == ["search_documents"]
    assert answer.tool_calls[0].arguments["query"]


async def test_a_summary_reads_the_whole_document(real_ollama, open_chat):
    answer = await open_chat(CONTRACT).ask("Summarise the contract")
    assert (answer.intent, answer.status) == ("summary", "complete")
    assert answer.coverage.pages_read == 3 and answer.claims
