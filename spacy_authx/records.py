"""What comes out: names, references, and the result for one file."""

from dataclasses import dataclass, field
from typing import Any, Literal

from .errors import Status

Origin = Literal["list", "note"]
WorkType = Literal["article", "chapter", "book"]

FIELDS = (
    "year", "title", "container", "volume", "issue", "pages", "publisher", "place", "doi", "url"
)  # fmt: skip


@dataclass(slots=True)
class Name:
    """A person, or a body if it has a `literal`."""

    family: str | None = None
    given: str | None = None
    suffix: str | None = None
    literal: str | None = None
    confidence: float | None = None
    inherited: bool = False
    # Where the name is printed in its reference's text. Known only straight from the tagger.
    span: tuple[int, int] | None = field(default=None, compare=False, repr=False)


@dataclass(slots=True)
class Reference:
    text: str
    page: int | None = None
    origin: Origin = "list"
    authors: list[Name] = field(default_factory=list)
    editors: list[Name] = field(default_factory=list)
    et_al: bool = False  # The authors are cut short.
    type: WorkType | None = None
    year: str | None = None
    title: str | None = None
    container: str | None = None
    volume: str | None = None
    issue: str | None = None
    pages: str | None = None
    publisher: str | None = None
    place: str | None = None
    doi: str | None = None
    url: str | None = None
    # (start, end, label) in `text`, in order: AUTHOR, EDITOR, CORPORATE, or a field in capitals.
    spans: list[tuple[int, int, str]] = field(default_factory=list, repr=False)
    # With n-best: the best readings, this one first, each with its probability.
    readings: list["Reference"] = field(default_factory=list, repr=False)
    probability: float | None = None
    editors_et_al: bool = False

    def is_cut_short(self, names: list[Name]) -> bool:
        """`names` is its own list of authors or of editors."""
        return self.editors_et_al if names is self.editors else self.et_al

    def mark_cut_short(self, names: list[Name]) -> None:
        if names is self.editors:
            self.editors_et_al = True
        else:
            self.et_al = True


@dataclass(slots=True)
class Result:
    """The outcome for one input file."""

    source: str
    status: Status = "ok"
    message: str | None = None
    references: list[Reference] = field(default_factory=list)
    unread_pages: list[int] = field(default_factory=list)
    sha256: str | None = None  # of the file's bytes
    # The release, model and options that it depends on, if a batch made it.
    settings: dict[str, Any] = field(default_factory=dict, compare=False, repr=False)
