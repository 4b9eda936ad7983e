"""What an index says of its works, persons and papers."""

from collections.abc import Callable
from dataclasses import dataclass, field

from ..records.reference import Reference


@dataclass(slots=True)
class Work:
    id: str
    # Its best-supported fields. Its names have their `person`. An unknown paper has only `text`.
    reference: Reference
    papers: int = 0  # that cite it
    mentions: int = 0
    self_citations: int = 0  # citing papers that share an author with it


@dataclass(slots=True)
class Person:
    """Or a body, if it has a `literal`."""

    id: str
    family: str = ""
    given: str = ""
    literal: str = ""
    as_author: int = 0  # references
    as_editor: int = 0
    papers: int = 0  # that cite the person
    mentions: int = 0
    self_citations: int = 0  # references in the person's own papers
    works: int = 0
    ambiguous: bool = False  # Only initials are known.
    forms: list[str] = field(default_factory=list)
    gnd: str | None = None
    orcid: str | None = None
    link_confidence: float | None = None

    @property
    def name(self) -> str:
        return self.literal or ", ".join(filter(None, (self.family, self.given)))


@dataclass(slots=True)
class Citation:
    """One paper cites one work, however often."""

    work: Work
    mentions: int = 0
    is_self_citation: bool = False


@dataclass(slots=True)
class CitingPaper:
    source: str
    work: Work  # Two papers can be one work, as two editions are.
    citations: list[Citation] = field(default_factory=list)  # each work once, and never its own
    copies: list[str] = field(default_factory=list)  # the sources of its other files


@dataclass(slots=True)
class Member:
    """One reference of a work or of a person."""

    id: str
    source: str
    number: int  # among its paper's references, from 1. The paper itself has 0.
    reference: Reference


@dataclass(slots=True)
class Collection:
    """A whole index. Each list has the most cited first."""

    works: list[Work]  # the papers' own too
    persons: Callable[[], list[Person]]  # Only one network needs them.
    papers: list[CitingPaper]
