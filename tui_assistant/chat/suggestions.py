"""Questions worth asking about the loaded files, for an empty chat."""

from tui_assistant.chat.phrases import say
from tui_assistant.library.library import Library
from tui_assistant.text.mentions import mention
from tui_assistant.text.words import written_words

_HEADING_QUESTIONS = 2


def suggested_questions(library: Library) -> list[str]:
    documents = [document for document in library.documents() if document.readable]
    if not documents:
        return []
    first = documents[0]
    questions = [say(first.language, "suggest_summary", name=mention(first.name))]
    for document in [*documents[1:], first][:_HEADING_QUESTIONS]:
        headings = [_topic(heading.title) for heading in library.outline(document.hash)]
        if topics := [topic for topic in headings if 8 <= len(topic) <= 40]:
            heading = topics[len(topics) // 2]  # the first and last are mostly formalities
            name = mention(document.name)
            questions.append(say(document.language, "suggest_heading", name=name, heading=heading))
    return questions


def _topic(title: str) -> str:
    return " ".join(word for word in written_words(title) if word.isalpha()).lower()
