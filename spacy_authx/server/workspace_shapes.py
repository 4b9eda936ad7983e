"""What the workspace's endpoints take and give. The OpenAPI description is made from these."""

from dataclasses import dataclass, field
from typing import Annotated, Literal

from pydantic import BaseModel, Field

from ..index.listing import ListedPaper, ListedPerson
from ..records.mention import Mention
from ..records.reference import Reference, WorkType
from ..training.review.corrections import Action

ReferenceId = Annotated[str, Field(pattern=r"^R[0-9]{1,15}$", examples=["R12"])]
WorkId = Annotated[str, Field(pattern=r"^W[0-9]{1,15}$", examples=["W3"])]


class Correcting(BaseModel, extra="forbid"):
    action: Action
    start: int = Field(0, description="In the reference's text, in code points")
    end: int = 0
    label: str = Field("", description="For `mark`: AUTHOR, CORPORATE_AUTHOR, TITLE and so on")
    type: WorkType | None = None
    reading: int = Field(0, description="Among the reference's readings, from 0")
    after: int | None = Field(
        None, description="The reference's last correction, or 0. If it is another, this fails."
    )
    following: str | None = Field(
        None, description="For `join`: the next reference's text. If it is another, this fails."
    )


class Deciding(BaseModel, extra="forbid"):
    ids: list[str] = Field(description="As for `index merge` and `index split`")


class Exporting(BaseModel, extra="forbid"):
    """With neither references nor works, it is of everything."""

    format: str
    references: list[ReferenceId] | None = None
    works: list[WorkId] | None = None
    network: str | None = None


@dataclass
class Revision:
    revision: int


@dataclass
class Listing(Revision):
    """A reference is its id, text, confidence, work, persons, mentions, correction, inherited."""

    papers: list[ListedPaper]
    persons: list[ListedPerson]


@dataclass
class Change(Listing):
    """The papers and persons that a write has changed."""

    previous: int  # the revision before it
    removed: list[int]  # papers
    ids: list[str | int | None]  # what it has made
    correction: int | None = None


@dataclass
class Shown:
    id: str
    record: Reference
    mentions: list[Mention] = field(default_factory=list)


@dataclass
class OfferedFormat:
    name: str
    scope: Literal["references", "collection"]  # The first takes any choice of references.
    is_text: bool
    is_network: bool
