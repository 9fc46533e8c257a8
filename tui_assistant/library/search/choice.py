"""Which documents a query is about, going by the names and years in it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from tui_assistant.documents import Document
from tui_assistant.library.search.matches import Matches
from tui_assistant.library.search.naming import Name, file_words
from tui_assistant.library.search.query import Query

_NEAR = (1, 2, -1)  # the next two reports look back at a year, and the one before looks ahead


@dataclass(frozen=True)
class Choice:
    groups: list[list[Document]]  # one for each subject and year; each gets a share of the hits
    names: Sequence[Name]

    @cached_property
    def subjects(self) -> list[Name]:
        subjects = [name for name in self.names if name.is_subject]
        return [name for name in subjects if name.is_sure] or subjects

    @cached_property
    def documents(self) -> list[Document]:
        return list(dict.fromkeys(document for group in self.groups for document in group))


def choose(
    query: Query, names: Sequence[Name], documents: Sequence[Document], matches: Matches
) -> Choice:
    subjects = Choice([], names).subjects
    leading = [name for name in names if name.is_sure or name in subjects] or names
    leading = [*leading, *_beside(subjects, names, query, matches)]
    groups = []
    for family in _families(leading):
        covering = [d for d in family if can_cover(d, query.years, matches)]
        groups += _by_year(covering, query.years, matches) or [covering]
    if not names and query.years:
        groups = _by_year([d for d in documents if _years(d, matches)], query.years, matches)
    for name in names:
        groups = [[d for d in group if d in name.documents] or group for group in groups]
    return Choice([group for group in groups if group], names)


def can_cover(document: Document, asked: Sequence[int], matches: Matches) -> bool:
    """A report speaks for the years around its own. A contract from one year governs later ones."""
    index = matches.indexes.get(document)
    if not asked or not index or not index.year:
        return True
    own = {index.year, *_years(document, matches)}
    return any(year + shift in own for year in asked for shift in (0, *_NEAR))


def superseded(choice: Choice, matches: Matches) -> list[Document]:
    """Chosen reports with a later one on the same subject among the chosen."""
    earlier = []
    for name in choice.subjects:
        chosen = [document for document in name.documents if document in choice.documents]
        years = {document: max(_years(document, matches), default=0) for document in chosen}
        earlier += [document for document, year in years.items() if 0 < year < max(years.values())]
    return earlier


def _beside(
    subjects: Sequence[Name], names: Sequence[Name], query: Query, matches: Matches
) -> list[Name]:
    """Files that are wanted as well as the subject's, as in "Does Alfa meet the travel policy?"."""
    if not subjects or any(query.is_possessive(name.words[-1]) for name in subjects):
        return []
    own = matches.pages_of([document for name in subjects for document in name.documents])
    whole = (name for name in names if name.is_whole_file_name and name not in subjects)
    return [name for name in whole if own.any() and not matches.holding(name.words)[own].any()]


def _families(names: Sequence[Name]) -> list[list[Document]]:
    """Names that fit the same documents narrow each other; other names stand side by side."""
    families: list[list[Document]] = []
    for name in names:
        named = set(name.documents)
        overlapping = [family for family in families if named.intersection(family)]
        for family in overlapping:
            family[:] = [document for document in family if document in named]
        if not overlapping:
            families.append(list(name.documents))
    return families


def _by_year(family: list[Document], asked: list[int], matches: Matches) -> list[list[Document]]:
    """A group for each year asked that has documents, or else one for the nearest year."""
    years = {document: _years(document, matches) for document in family}
    undated = [document for document in family if not years[document]]
    groups = [[d for d in family if year in years[d]] for year in asked]
    if not any(groups):
        near = (year + shift for shift in _NEAR for year in asked)
        groups = [next(filter(None, ([d for d in family if y in years[d]] for y in near)), [])]
    return [group + undated for group in groups if group]


def _years(document: Document, matches: Matches) -> set[int]:
    words = file_words(document.name)
    in_name = {int(w) for w in words if len(w) == 4 and w.isdecimal() and w[:2] in ("19", "20")}
    index = matches.indexes.get(document)
    return in_name or ({index.year} if index and index.year else set())
