"""The citing paper itself."""

from dataclasses import dataclass, field, fields

from .reference import Name, Reference, WorkType


@dataclass(slots=True)
class Paper:
    """What is unsure is left out. The fields are those of `Reference`."""

    title: str | None = None
    authors: list[Name] = field(default_factory=list)
    year: str | None = None
    doi: str | None = None
    type: WorkType | None = None
    container: str | None = None
    volume: str | None = None
    issue: str | None = None
    pages: str | None = None
    work: str | None = None  # from an index

    @classmethod
    def of(cls, reference: Reference) -> "Paper":
        return cls(**{name: getattr(reference, name) for name in PAPER_FIELDS})

    def as_reference(self) -> Reference:
        return Reference("", **{name: getattr(self, name) for name in PAPER_FIELDS})


PAPER_FIELDS = tuple(row.name for row in fields(Paper))
