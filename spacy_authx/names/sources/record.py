"""What the reader of any format yields, for a catalogue and for a knowledge base alike."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

from ...records.reference import Name, WorkType

Role = Literal["author", "editor", "translator"]


@dataclass(slots=True)
class Record:
    # By their names in `Reference`, and "subtitle". They are not tidied yet, and may be empty.
    fields: dict[str, str] = field(default_factory=dict)
    type: WorkType | None = None
    names: list[tuple[Role, Name]] = field(default_factory=list)
    files: Sequence[str] = ()
    # The names that a knowledge base takes, `count` times each. It reports one with a `literal`.
    counted: list[Name] = field(default_factory=list)
    count: int = 1


def page_range(first: str, last: str) -> str:
    return f"{first}-{last}" if first and last and first != last else first
