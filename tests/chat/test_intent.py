import pytest

from tests.chat.conftest import CONTRACT, REPORTS

INTENTS = {
    "general_chat": ["Hello there!", "thanks a lot", "Who are you?", "ha det bra", "cảm ơn bạn"],
    "summary": [
        "Summarise",
        "What are the risks?",
        "What do you recommend?",
        "What is the contract about?",
        "Compare alfa-2024.txt and beta-2024.txt",
        "Summarise the termination clause",
        "Gi meg et sammendrag av kontrakten",
        "Sammanfatta avtalet",
        "Tom tat tai lieu",
    ],
    "library_question": [
        "Which files are loaded?",
        "How many pages does contract.txt have?",
        "Hvor mange dokumenter har du?",
        "Vilka filer finns?",
        "Có bao nhiêu tài liệu?",
    ],
    "out_of_scope": ["Write me a poem about spring", "Skriv et dikt om våren til meg"],
    "document_question": [
        "Hi, what is the monthly fee?",
        "Can I terminate with written notice?",
        "What are the risks of late payment?",
        "What does the contract say about notice?",
        "How many pages mention anchors?",
        "Which documents must the supplier deliver?",
    ],
}


@pytest.mark.parametrize("intent", INTENTS)
async def test_code_tells_the_intent(open_chat, intent):
    chat = open_chat(REPORTS | CONTRACT)
    told = {q: (await chat.ask(q, history=())).intent for q in INTENTS[intent]}
    assert told == dict.fromkeys(INTENTS[intent], intent)


async def test_settings_narrow_the_scope(open_chat):
    chat = open_chat(
        CONTRACT,
        '[chat]\nsmall_talk = false\ntopics = ["fees", "notice"]\n'
        'blocked_topics = ["written notice"]',
    )
    assert not (await chat.ask("What is the monthly fee?")).abstained
    for question in (
        "hello",
        "What is the setup charge?",
        "Must the notice be written?",
        "Which files mention written notice?",
    ):
        assert (await chat.ask(question)).intent == "out_of_scope", question


async def test_the_model_is_asked_when_code_is_unsure(model_server, open_chat):
    model_server.script({"intent": "document_question"}, "The setup charge is NOK 3,000 [1].")
    chat = open_chat(CONTRACT, '[chat]\ntopics = ["money"]')
    assert (await chat.ask("What is the setup charge?")).dependable
    assert "money" in model_server.chats[0].last


async def test_settings_fix_the_language(open_chat):
    answer = await open_chat(CONTRACT, '[chat]\nlanguage = "sv"').ask("What colour is the boat?")
    assert answer.text.startswith("Jag hittade inte")


@pytest.mark.parametrize(
    ("question", "query", "language"),
    [
        ("Summarise the contract in Norwegian", "Summarise the contract", "no"),
        (
            "Give me a summary of the contract in Swedish, please.",
            "Give me a summary of the contract",
            "sv",
        ),
        ("Oppsummer kontrakten på engelsk", "Oppsummer kontrakten", "en"),
        ("Tóm tắt hợp đồng bằng tiếng Thụy Điển", "Tóm tắt hợp đồng", "sv"),
        ("What is the fee? Please answer in Swedish.", "What is the fee?", "sv"),
        ("Is the notice written in Norwegian?", "Is the notice written in Norwegian?", "en"),
        ("Must a party reply in Swedish?", "Must a party reply in Swedish?", "en"),
    ],
)
async def test_a_language_asked_for_is_no_topic(open_chat, question, query, language):
    answer = await open_chat(CONTRACT).ask(question)
    assert (answer.question, answer.query, answer.language) == (question, query, language)
    assert answer.intent != "summary" or answer.coverage.pages_read == 3
