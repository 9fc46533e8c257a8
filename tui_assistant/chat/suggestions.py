"""Questions worth asking about the loaded files, for an empty chat."""

from tui_assistant.chat.phrases import say
from tui_assistant.documents import Document
from tui_assistant.library.library import Library
from tui_assistant.text.mentions import mention
from tui_assistant.text.words import is_stop_word, written_words

_HEADING_QUESTIONS = 2
_MOST_HEADINGS, _MOST_PAGES = 200, 60


def suggested_questions(library: Library) -> list[str]:
    documents = [document for document in library.documents() if document.readable]
    if not documents:
        return []
    first = documents[0]
    questions = [say(first.language, "suggest_summary", name=mention(first.name))]
    for document in [*documents[1:], first][:_HEADING_QUESTIONS]:
        if topic := _best_topic(library, document):
            name = mention(document.name)
            questions.append(say(document.language, "suggest_heading", name=name, heading=topic))
    return questions


def _best_topic(library: Library, document: Document) -> str:
    """The heading that the text most takes up in lower case, which no name or formality is."""
    headings = library.outline(document.hash)[:_MOST_HEADINGS]
    topics = [topic for h in headings if (topic := _topic(h.title, document.language))]
    text = " ".join(page.text for page in library.pages(document.hash)[:_MOST_PAGES])
    middle = len(topics) // 2  # if none recurs: the first and last are mostly formalities
    topics = topics[middle:] + topics[:middle]
    # A single word recurs for many reasons, so only phrases are counted.
    return max(topics, key=lambda topic: text.count(f" {topic}") if " " in topic else 0, default="")


def _topic(title: str, language: str) -> str:
    words = [word.lower() for word in written_words(title) if word.isalpha()]
    topic = " ".join(words)
    if not 8 <= len(topic) <= 40 or any(is_stop_word(words[end], language) for end in (0, -1)):
        return ""
    return topic
