"""A document's first pages, as rows of clean text."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from ...readers.document import Document, Role, Style
from ...words.folding import words_of
from ..segmenting.repair import Joiner

MAX_PAGES, MAX_ROWS, MAX_CHARACTERS = 4, 150, 40_000
ROWS_WITHOUT_PAGES = 60
SAME_SIZE = 0.04  # Sizes that differ by less than this share are one.
LARGE = 1.08  # Type is larger than another from this many times its size.
TIGHT_LEADING, MAX_LEADING = 1.5, 2.0  # ems between the baselines of a note, and of any block
# A call is the raised sign that points to a note or an affiliation. This stands for all of them.
CALL = "*"
_PLACE = ["start", "end", "left", "right", "baseline", "size", "page_height"]


@dataclass(slots=True, eq=False)
class Row:
    """A line of a page, or a paragraph where the format has no pages. Lengths are as in `LINE`."""

    text: str
    start: int
    end: int
    left: float
    right: float
    baseline: float
    size: float
    page_height: float

    def has_size_of(self, other: "Row") -> bool:
        return abs(self.size - other.size) <= SAME_SIZE * self.size

    def ems_below(self, other: "Row") -> float:
        return (self.baseline - other.baseline) / max(self.size, other.size)

    def follows(self, other: "Row", leading: float = TIGHT_LEADING) -> bool:
        return self.has_size_of(other) and 0 < self.ems_below(other) < leading

    def shares_column_with(self, other: "Row") -> bool:
        return self.left < other.right and other.left < self.right


class Front:
    def __init__(self, document: Document) -> None:
        self.text = document.text[:MAX_CHARACTERS]
        self.metadata = document.metadata
        self.has_paragraphs = document.roles is not None
        is_shown = document.lines["end"] <= len(self.text)
        if document.roles is not None:
            is_shown &= np.isin(document.roles, (Role.PARAGRAPH, Role.LINE))
        self._lines = document.lines[is_shown]
        self._lines["size"] = np.fmax(self._lines["size"], 1)  # A damaged font may have none.
        self._max_rows = MAX_ROWS if document.n_pages else ROWS_WITHOUT_PAGES
        self.has_type = bool(self._lines["page_width"].any())
        self._joiner = Joiner(replace(document, text=self.text))
        self._styled, self._pages = document.styled, dict[int, list[Row]]()

    def pages(self) -> Iterator[list[Row]]:
        """Those that have text. Most papers need only the first, so each is made when asked for."""
        for number in np.unique(self._lines["page"])[:MAX_PAGES].tolist():
            if number not in self._pages:
                self._pages[number] = self._rows(self._lines[self._lines["page"] == number])
            yield self._pages[number]

    def _rows(self, lines: np.ndarray) -> list[Row]:
        """The first lines, and later ones in large type: a full page may draw its title last."""
        later = lines[self._max_rows :]
        large = later[later["size"] > LARGE * self.body_size][: self._max_rows]
        places = np.concatenate([lines[: self._max_rows], large])[_PLACE].tolist()
        return [Row(self._marked[place[0] : place[1]], *place) for place in places]

    @cached_property
    def body_size(self) -> float:
        """That of the median character."""
        by_size = np.argsort(self._lines["size"])
        lengths = np.cumsum((self._lines["end"] - self._lines["start"])[by_size])
        return float(self._lines["size"][by_size[np.searchsorted(lengths, lengths[-1] / 2)]])

    def joined(self, rows: Sequence[Row]) -> str:
        """As one line, with its hyphens, accents and ligatures mended."""
        return self._joiner.join((row.start, row.end) for row in rows).text

    def printed(self, rows: Sequence[Row]) -> str:
        """The same, with `CALL` for each raised number."""
        return self._marked_joiner.join((row.start, row.end) for row in rows).text

    @cached_property
    def _marked_joiner(self) -> Joiner:
        return Joiner(replace(self._joiner.document, text=self._marked))

    @cached_property
    def _marked(self) -> str:
        pieces, done = [], 0
        for start, end, style in self._styled:
            if end > len(self.text):
                break
            if style == Style.RAISED and start >= done:
                pieces += [self.text[done:start], CALL * (end - start)]
                done = end
        return "".join([*pieces, self.text[done:]])


def letters_of(text: str | None) -> str:
    """Equal for two printings of the same words."""
    return "".join(words_of(re.sub(r"(?<=\w)[¨´`ˆ˜ˇ˘] ?", "", text or "")))
