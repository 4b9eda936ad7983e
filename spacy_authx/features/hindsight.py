"""What a first pass shows of each list's habits. A line is compared with others, never itself."""

from functools import cached_property

import numpy as np

from ..chain.positions import Runs, as_bits, binned, share, stepped
from .line_attributes import TOO_FEW, LineAttributes, share_alike
from .line_cues import Heading
from .line_labels import FIRST, INTERRUPTION, LATER
from .wording import STORED_NAMES

REACH = 30  # lines


class Hindsight:
    """Each public property is an integer for each line. Other names are those of the first pass."""

    def __init__(self, attributes: LineAttributes, labels: np.ndarray) -> None:
        self._line, self._documents = attributes, attributes.documents
        self._first, self._later = labels == FIRST, labels == LATER
        self._listed = self._first | self._later | (labels == INTERRUPTION)

    def __getitem__(self, name: str) -> np.ndarray:
        name = STORED_NAMES.get(name, name)
        return getattr(self, name) if hasattr(Hindsight, name) else self._line[name]

    # How first and later lines look in this list.

    @property
    def indent_habit(self) -> np.ndarray:
        return self._habit(self._line.indent > 0)

    @property
    def gap_habit(self) -> np.ndarray:
        return np.where(self._line.gap < 0, -1, self._habit(self._line.gap > 0))

    @property
    def room_habit(self) -> np.ndarray:
        return np.where(self._line.gap < 0, -1, self._habit(self._line.room > 0))

    @property
    def stop_habit(self) -> np.ndarray:
        return self._habit(self._line.stops[self._documents.shifted(-1)])

    @property
    def start_habit(self) -> np.ndarray:
        return self._habit(self._line.looks_first)

    @property
    def marker_habit(self) -> np.ndarray:
        return self._habit(self._line.counts_on)

    @property
    def aligned(self) -> np.ndarray:
        """Bits: whether it begins where the first and the later lines before and after it do."""
        left = self._line.table["left"]
        others = (*self._neighbours(self._first), *self._neighbours(self._later))
        return as_bits(*((abs(left - left[at]) < 2) & found for at, found in reversed(others)))

    @property
    def begins_alike(self) -> np.ndarray:
        """Whether it opens as the references around it do, and prints its year as they do."""
        result = np.zeros(len(self._first), np.int64)
        for values in (self._line.start1, self._line.first_year, self._line.first_word):
            result = result * 3 + sum(
                (values == values[at]) & found & (values != 0)
                for at, found in self._neighbours(self._first)
            )
        return result

    @property
    def so_far(self) -> np.ndarray:
        """How long the reference before it is by now, and whether that has had a year."""
        (at, found), _ = self._neighbours(self._first)
        years = self._documents.count_so_far(self._line.has_year) - self._line.has_year
        length, n_years = stepped(self._documents.at - at), np.minimum(years - years[at], 2)
        return np.where(found, length * 4 + n_years + 1, 0)

    @property
    def resumes(self) -> np.ndarray:
        """How the last line of a reference ended, if something else has come in between."""
        (at, found), _ = self._neighbours(self._first | self._later)
        return np.where(found & (self._documents.at - at > 1), self._line.close[at], 0)

    @property
    def left_open(self) -> np.ndarray:
        """At the top of a column: how the list broke off just before, and whether in this type."""
        (at, found), _ = self._neighbours(self._first | self._later)
        sizes, is_near = self._line.table["size"], self._documents.at - at <= 6
        is_alike = abs(sizes - sizes[at]) < 0.3
        ending = as_bits(self._line.stops[at], self._line.shortfall[at] > 1, is_alike)
        return np.where(found & is_near & (self._line.gap < 0), ending, -1)

    # The list that it is in, or else the one before it.

    @property
    def distance(self) -> np.ndarray:
        """To the references before it, and to those after it."""
        before, after = (
            np.where(found, binned(abs(at - self._documents.at), 2.5, 6.5), 3)
            for at, found in self._neighbours(self._first)
        )
        return before * 4 + after

    @cached_property
    def list_size(self) -> np.ndarray:
        return stepped(self._total(self._first) // 2)

    @property
    def list_rank(self) -> np.ndarray:
        """Whether the paper has references before this list, and after it."""
        so_far = self._documents.count_so_far(self._first)
        before = (so_far - self._first)[self._lists.first]
        after = so_far[self._documents.last] - so_far[self._lists.last]
        return binned(before, 0.5, 4.5) * 3 + binned(after, 0.5, 4.5)

    @property
    def list_heading(self) -> np.ndarray:
        """A bit for each heading that stands just above the list."""
        bits = np.zeros(len(self._first), np.int64)
        for heading in (Heading.REFERENCES, Heading.NOTES, Heading.BACK_MATTER, Heading.SERIES):
            is_above = self._documents.sum_near(self._line.heading == heading, -5, 0) > 0
            bits[is_above[self._lists.first]] |= 1 << heading
        return bits

    @property
    def list_cited(self) -> np.ndarray:
        """The share of its references that the prose cites, and that share in the whole paper."""
        cited, documents = self._first & self._line.cited, self._documents
        overall = share(
            documents.count_so_far(cited)[documents.last],
            documents.count_so_far(self._first)[documents.last],
            3,
        )
        return share(self._total(cited), self._total(self._first), 4) * 4 + overall

    @property
    def list_order(self) -> np.ndarray:
        (at, found), keys = self._neighbours(self._first)[0], self._line.sort_keys
        falling = self._first & found & (keys < keys[at])
        return share(self._total(falling), self._total(self._first), 6)

    @cached_property
    def _lists(self) -> Runs:
        begins = self._listed & (self._documents.sum_near(self._listed, -2, -1) == 0)
        return Runs(self._documents.begins | begins)

    def _total(self, flags: np.ndarray) -> np.ndarray:
        return self._lists.count_so_far(flags)[self._lists.last]

    def _neighbours(self, flags: np.ndarray) -> list[tuple[np.ndarray, np.ndarray]]:
        """The nearest flagged line before each and after it, and whether there is one."""
        documents = self._documents
        nearest = (
            documents.latest(flags)[documents.shifted(-1)],
            documents.earliest(flags)[documents.shifted(1)],
        )
        return [
            (at, flags[at] & (at != documents.at) & (abs(at - documents.at) < REACH))
            for at in nearest
        ]

    def _habit(self, flags: np.ndarray) -> np.ndarray:
        """The share of first lines that are like this one, and the share of later lines."""
        result = np.zeros(len(flags), np.int64)
        for peers in (self._first, self._later):
            whole, flagged = (
                self._documents.sum_near(lines, -REACH, REACH) - lines
                for lines in (peers, peers & flags)
            )
            alike = binned(share_alike(flags, flagged, whole), 0.08, 0.3, 0.7, 0.92)
            result = result * (TOO_FEW + 1) + np.where(whole < 2, TOO_FEW, alike)
        return result
