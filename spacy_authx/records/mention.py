"""One work, at one place that cites it."""

from dataclasses import dataclass, field


@dataclass(slots=True)
class Mention:
    text: str
    page: int | None = None
    note: str | None = None  # None in the running text
    locator: str | None = None
    reference: int | None = None  # among the paper's references. None if the work is not there.
    full: bool = False  # It is a full citation in a note.
    context: str | None = None  # its sentence
    # Where it is printed in the paper's text.
    span: tuple[int, int] | None = field(default=None, compare=False, repr=False)
