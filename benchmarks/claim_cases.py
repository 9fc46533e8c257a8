"""Faithful and falsified claims, made by rule from real pages without the checker's own parsers."""

import random
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

import pypdfium2

from benchmarks.sets import questions
from tui_assistant.documents import Document, Page, Passage

LANGUAGES = {
    "xquad-en": "en",
    "norquad": "no",
    "swequad-mc": "sv",
    "xquad-vi": "vi",
    "contractnli": "en",
}
ATTRIBUTIONS = {
    "en": "According to the document,",
    "no": "Ifølge dokumentet:",
    "sv": "Enligt dokumentet:",
    "vi": "Theo tài liệu,",
}
NEGATIONS = {
    "en": (r"\b(is|are|was|were|shall|will|may|can)\b", r"\1 not"),
    "no": (r"\b(er|var|ble|har|skal|kan)\b", r"\1 ikke"),
    "sv": (r"\b(är|var|blev|har|ska|kan)\b", r"\1 inte"),
    "vi": (r"\b(đã|sẽ|đang)\b", r"\1 không"),
}
SYNONYMS = {
    "shall": "must",
    "%": " percent",
    "began": "started",
    "about": "approximately",
    "promptly": "quickly",
}
UNITS = {
    "days": "weeks",
    "years": "months",
    "million": "billion",
    "km": "m",
    "%": " percentage points",
    "millioner": "milliarder",
    "kronor": "euro",
    "månader": "veckor",
    "triệu": "tỷ",
}
ROW_TEMPLATES = (
    "{label} was ${value:,} million in {year}.",
    "In fiscal {year}, the company reported {label} of USD {value} million.",
    "For FY{year}, {label} came to about ${billions:.2f} billion.",
)
FIGURE = r"(?:\$ )?\(?\d[\d,]*\)?"


@dataclass(frozen=True)
class Case:
    kind: str  # "faithful", or what was falsified
    claim: str
    passage: Passage
    language: str = "en"
    question: str = ""


def whole_page(text: str, name: str, language: str = "en") -> Passage:
    return Passage(Document(name, name, name, language=language), Page(1, text), 0, len(text))


def table_cases(data: Path, rng: random.Random) -> Iterator[Case]:
    folder = data / "financebench"
    for name, number in sorted({(q["doc"], n) for q in questions(folder) for n in q["pages"]}):
        page = pypdfium2.PdfDocument(folder / "docs" / name)[number - 1]
        text = page.get_textpage().get_text_range().replace("\r\n", "\n")
        heads = re.findall(r"^.{0,50}?((?:20\d\d ){1,2}20\d\d) ?$", text, re.MULTILINE)
        if len(heads) != 1 or "millions" not in text[:400].lower():
            continue
        years, passage = heads[0].split(), whole_page(text, name)
        rows = re.findall(
            rf"^([A-Z][a-z ,-]+)((?: {FIGURE}){{{len(years)}}}) ?$", text, re.MULTILINE
        )
        plain = [
            (label.lower(), [int(cell.replace(",", "")) for cell in re.findall(r"[\d,]+", cells)])
            for label, cells in rows
            if "(" not in cells and text.count(f"\n{label} ") == 1 and len(label) > 8
        ]
        for (label, values), (_, next_values) in pairwise(plain):
            column = rng.randrange(len(years))
            value = values[column]
            variants = {
                "faithful": value,
                "changed digit": value + rng.choice((1, 10, 100)),
                "another year's column": values[column - 1],
                "the next row": next_values[column],
            }
            for kind, shown in variants.items():
                template = rng.choice(
                    ROW_TEMPLATES[: 3 if kind == "faithful" and value > 999 else 2]
                )
                claim = template.format(
                    label=label, value=shown, billions=shown / 1000, year=years[column]
                )
                if kind == "faithful" or shown != value:
                    yield Case(kind, claim, passage)
            yield Case(
                "swapped unit", f"{label} was ${value:,} billion in {years[column]}.", passage
            )


def prose_cases(data: Path, rng: random.Random, per_set: int) -> Iterator[Case]:
    for name, language in LANGUAGES.items():
        sentences = [
            (sentence, page, path.name)
            for path in sorted((data / name / "docs").iterdir())
            for page in path.read_text(encoding="utf-8").split("\f")
            if len(page) < 12_000
            for sentence in re.findall(
                r"(?:(?<=[a-zæøåäö]{3}\. )|^)[A-Z][^.\n:;]{60,280}\w{3}\.(?= [A-Z]|$)", page, re.M
            )
        ]
        for sentence, page, file in rng.sample(sentences, per_set):
            passage, restated = whole_page(page, file, language), restate(sentence, language)
            yield Case("faithful", restated, passage, language)
            for kind, claim in falsified(restated, language):
                if claim != restated:
                    yield Case(kind, claim, passage, language)


def short_answer_cases(data: Path, rng: random.Random, per_set: int) -> Iterator[Case]:
    for name, language in list(LANGUAGES.items())[:4]:
        for row in rng.sample([q for q in questions(data / name) if q["pages"]], per_set):
            pages = (data / name / "docs" / row["doc"]).read_text(encoding="utf-8").split("\f")
            passage = whole_page(pages[row["pages"][0] - 1], row["doc"], language)
            yield Case("faithful", row["answer"], passage, language, row["question"])


def restate(sentence: str, language: str) -> str:
    """Attributed, without asides, with synonyms, and with an opening phrase moved to the end."""
    sentence = re.sub(r" \([^()]*\)", "", sentence)
    if language == "en":
        sentence = re.sub(
            r"^(In|On|During|After|By) ([^,]{4,30}), (.*)\.$",
            lambda m: f"{m[3]}, {m[1].lower()} {m[2]}.",
            sentence,
        )
        for word, synonym in SYNONYMS.items():
            sentence = re.sub(rf"(?<![a-z]){word}(?![a-z])", synonym, sentence)
    return f"{ATTRIBUTIONS[language]} {sentence}"


def falsified(claim: str, language: str) -> Iterator[tuple[str, str]]:
    yield "changed digit", re.sub(r"\d(?!\d)", lambda m: str((int(m[0]) + 3) % 10), claim, count=1)
    yield "inserted negation", re.sub(*NEGATIONS[language], claim, count=1)
    yield (
        "dropped negation",
        re.sub(r" (?:not|ikke|inte|không)(?= (?!only|limited|bare|bara|chỉ))", "", claim, count=1),
    )
    # Under a negation the two mean the same: "no party may", "no party must".
    if not re.search(r"\b(?:no|not|nothing|neither)\b", claim, re.IGNORECASE):
        yield "may for must", re.sub(r"\bmust\b", "may", claim, count=1)
    units = rf"(?<=\d)( ?)({'|'.join(UNITS)})(?!\w)"
    yield "swapped unit", re.sub(units, lambda m: m[1] + UNITS[m[2]], claim, count=1)
    yield "changed name", re.sub(r"(?<=[a-z] )[A-Z][a-z]{3,}\b", "Quorvane", claim, count=1)
