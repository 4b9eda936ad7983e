"""A reference and its names. `FIELDS` is derived from the attributes of `Reference`."""

import dataclasses
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple, get_args

Origin = Literal["list", "note"]
WorkType = Literal[
    "article", "chapter", "book", "conference-paper", "thesis", "report", "webpage", "newspaper",
    "dataset", "software", "case", "law", "archival", "other",
]  # fmt: skip
WORK_TYPES: tuple[WorkType, ...] = get_args(WorkType)
# These lie in a container that has its own editors and imprint.
PARTS_OF_WORKS = ("article", "chapter", "conference-paper", "newspaper")
Notation = Literal[
    "text", "year", "date", "ordinal", "pages", "doi", "url", "arxiv", "isbn", "pmid"
]
# A role's list is named by its plural, and its spans by its capitals.
ROLES = ("author", "editor", "translator", "container_author")


class Field(NamedTuple):
    name: str
    label: str  # of its spans
    colour: str  # in displaCy, in the HTML view and in `review`
    is_phrase: bool  # It has many words, so a model learns its first apart from the rest.
    notation: Notation  # how `normalising` gets its value from the printed words


def _field(colour: str, *, is_phrase: bool = False, notation: Notation = "text") -> Any:
    return field(default=None, metadata={"row": (colour, is_phrase, notation)})


@dataclass(slots=True)
class Name:
    """A person, or a body if it has a `literal`."""

    family: str | None = None
    given: str | None = None
    suffix: str | None = None
    literal: str | None = None
    confidence: float | None = None
    inherited: bool = False
    # Where the name is printed in its reference's text. An inherited one is not.
    span: tuple[int, int] | None = field(default=None, compare=False, repr=False)
    # From an index, or from a catalogue:
    person: str | None = None
    gnd: str | None = None
    orcid: str | None = None
    link_confidence: float | None = None  # that `gnd` is right

    def inverted(self) -> str:
        """As in "King, M. L., Jr."."""
        return self.literal or ", ".join(filter(None, (self.family, self.given, self.suffix)))


@dataclass(slots=True)
class Reference:
    text: str
    page: int | None = None
    origin: Origin = "list"
    authors: list[Name] = field(default_factory=list)
    editors: list[Name] = field(default_factory=list)
    et_al: bool = False  # The authors are cut short.
    type: WorkType | None = None

    year: str | None = _field("#c9e8a0", notation="year")
    title: str | None = _field("#e9e4f7", is_phrase=True)
    container: str | None = _field("#c9bdf0", is_phrase=True)
    volume: str | None = _field("#bdeadb")
    issue: str | None = _field("#9fdcc6")
    pages: str | None = _field("#d6eee6", notation="pages")
    publisher: str | None = _field("#f3d9bd", is_phrase=True)
    place: str | None = _field("#efe6cf", is_phrase=True)
    doi: str | None = _field("#d4dbe4", notation="doi")
    url: str | None = _field("#e2e7ed", notation="url")
    date: str | None = _field("#b4dc84", notation="date")
    original_year: str | None = _field("#dff0c8", notation="year")
    edition: str | None = _field("#f5e3a8", notation="ordinal")
    series: str | None = _field("#d9c6e8", is_phrase=True)
    series_number: str | None = _field("#e6d5ee")
    genre: str | None = _field("#f6cfc4", is_phrase=True)
    locator: str | None = _field("#c6e6ee", notation="pages")
    accessed: str | None = _field("#e3ecd5", notation="date")
    arxiv: str | None = _field("#c8d2df", notation="arxiv")
    isbn: str | None = _field("#cfd8d3", notation="isbn")
    pmid: str | None = _field("#dcd6d6", notation="pmid")
    label: str | None = _field("#ececec")

    # (start, end, label) in `text`, in order: a role, CORPORATE, or a field's label.
    spans: list[tuple[int, int, str]] = field(default_factory=list, repr=False)
    # With n-best: the best readings, this one first, each with its probability.
    readings: "list[Reference]" = field(default_factory=list, repr=False)
    probability: float | None = None
    editors_et_al: bool = False
    translators: list[Name] = field(default_factory=list)
    container_authors: list[Name] = field(default_factory=list)
    confidence: float | None = None  # that the whole record is right
    note: str | None = None  # the number of the note that first gives it
    # From an index:
    work: str | None = None
    record: str | None = None  # the catalogue's id for the work
    link_confidence: float | None = None  # that `record` is right

    def roles(self) -> Iterator[tuple[str, list[Name]]]:
        lists = self.authors, self.editors, self.translators, self.container_authors
        return zip(ROLES, lists, strict=True)

    def all_names(self) -> list[Name]:
        return self.authors + self.editors + self.translators + self.container_authors

    def is_cut_short(self, names: list[Name]) -> bool:
        """`names` is one of its own lists."""
        return self.et_al if names is self.authors else names is self.editors and self.editors_et_al

    def set_cut_short(self, names: list[Name], is_so: bool = True) -> None:
        if names is self.editors:
            self.editors_et_al = is_so
        elif names is self.authors:
            self.et_al = is_so


FIELDS = {
    row.name: Field(row.name, row.name.upper(), *row.metadata["row"])
    for row in dataclasses.fields(Reference)
    if "row" in row.metadata
}
