"""What a line's place on the page, and the lines around it, say about it."""

from bisect import bisect_left
from functools import cached_property

import numpy as np

from ..chain.positions import Runs, as_bits, binned, share, stepped
from ..words.characters import DIGIT
from ..words.kinds import Kind
from ..words.signs import CLOSE, COLON, COMMA, QUOTE, SEMICOLON, STOP
from .line_cues import SERIAL, Heading, Marker
from .lines import Lines
from .wording import Wording

_NEIGHBOURS = np.arange(-5, 6)[:, None]
_BEFORE_CALL = STOP | COMMA | COLON | SEMICOLON | QUOTE | CLOSE
PDF, TEXT, SHORT_TEXT = range(3)
SHORT = 25  # lines
BODY_SIZE = 3  # the value of `size` for the type of the running text
SAME_SIZE = 2  # the value of `resize`
# The bits of `counting`.
FOLLOWS_LAST, FOLLOWS_EARLIER, NEXT_FOLLOWS, IS_ONE = 1, 2, 4, 8
NUMBERED_FOOT = 4  # the value of `foot` under larger type, and after a number
TOO_FEW = 5  # lines to tell a habit from; it follows the five steps of a share
_APART = 100_000  # This is added to numbers, so that those of two documents never follow on.
_FAR = 9  # lines from a break between pages
_LETTER_RANGE = 1 << 20  # above the code of every letter


class LineAttributes(Wording):
    """Lengths are measured in ems, against the neighbouring lines of the same column."""

    def __init__(self, lines: Lines) -> None:
        super().__init__(lines.texts)
        self._lines, self.table = lines, lines.table
        self.documents = Runs.of_offsets(lines.offsets)

    @cached_property
    def medium(self) -> np.ndarray:
        has_geometry, lengths = self.table["page_width"] > 0, self.documents.lengths
        return np.where(has_geometry, PDF, np.where(lengths > SHORT, TEXT, SHORT_TEXT))

    # Its number, key or bullet.

    @property
    def marker(self) -> np.ndarray:
        return self._lines.markers

    @property
    def raised(self) -> np.ndarray:
        return self._lines.raised > 0

    @cached_property
    def counting(self) -> np.ndarray:
        """Bits: its number follows the last, or an earlier one; the next follows it; it is 1."""
        numbers = self._lines.numbers
        bits, rows = np.where(numbers == 1, IS_ONE, 0), numbers.nonzero()[0]
        own = numbers[rows] + self.documents.of[rows] * _APART
        for step in (1, 2, 3):
            follows = own[step:] == own[:-step] + 1
            bits[rows[step:][follows]] |= FOLLOWS_LAST if step == 1 else FOLLOWS_EARLIER
            bits[rows[:-step][follows]] |= NEXT_FOLLOWS
        return bits

    @cached_property
    def counts_on(self) -> np.ndarray:
        return (self.counting & (FOLLOWS_LAST | FOLLOWS_EARLIER | NEXT_FOLLOWS)) > 0

    @property
    def doubled(self) -> np.ndarray:
        """Whether the next marker has the same number, so that one of the two is none."""
        numbers, documents = self._lines.numbers, self.documents
        following = documents.earliest(numbers > 0)[documents.shifted(1)]
        return (numbers > 0) & (numbers[following] == numbers) & (following > documents.at)

    @cached_property
    def markers_near(self) -> np.ndarray:
        """Whether a line shortly before it has a marker of a list, and one shortly after."""
        return as_bits(self.marker_before, self.marker_after)

    @cached_property
    def marker_before(self) -> np.ndarray:
        return self.documents.sum_near(self._is_listed, -6, -1) > 0

    @property
    def marker_after(self) -> np.ndarray:
        return self.documents.sum_near(self._is_listed, 1, 6) > 0

    @property
    def called(self) -> np.ndarray:
        """Whether its number hangs on a word shortly before it, as the call of a note does."""
        tokens, result = self._tokens, np.zeros(len(self.table), bool)
        glued = (self._kinds == Kind.NUMBER) & (tokens.signs_before & ~_BEFORE_CALL == 0)
        calls = glued.nonzero()[0]
        calls = calls[
            (calls > tokens.offsets[tokens.owners[calls]])
            & (tokens.first_characters[calls - 1] > DIGIT)
        ]
        places: dict[str, list[int]] = {}
        for line, start, end in zip(
            *(a[calls].tolist() for a in (tokens.owners, *tokens.spans())), strict=True
        ):
            places.setdefault(self._texts[line][start:end], []).append(line)
        for line in self._lines.numbers.nonzero()[0].tolist():
            callers = places.get(str(self._lines.numbers[line]), [])
            before = bisect_left(callers, line)
            result[line] = before > 0 and callers[before - 1] >= self.documents.first[line]
        return result

    @property
    def last_marker(self) -> np.ndarray:
        return np.where(self.marker_before, self.marker[self.documents.latest(self.counts_on)], 0)

    # Its place on the page.

    @cached_property
    def indent(self) -> np.ndarray:
        left, em = self.table["left"], self._em
        distances = left - left[self._near]
        return binned(np.where(distances < 7 * em, distances, 0).max(axis=0) / em, 0.3, 1.7, 3.5)

    @cached_property
    def step(self) -> np.ndarray:
        """How far it begins to the right of the line before, or -1 at the top of a column."""
        moved = (self.table["left"] - self.table["left"][self._before]) / self._em
        return np.where(self._columns.begins, -1, binned(moved, -7, -0.3, 0.3, 7))

    @cached_property
    def gap(self) -> np.ndarray:
        """The space above it against the usual space, or -1 at the top of a column."""
        usual = np.where(self._leading > 0.7, self._leading, 9)[self._near].min(axis=0)
        return np.where(self._columns.begins, -1, binned(self._leading / usual, 1.1, 1.3, 1.7, 2.6))

    @property
    def leading(self) -> np.ndarray:
        return binned(self._leading, 0.1, 1.1, 1.35, 1.7, 2.1, 2.7, 4)

    @cached_property
    def shortfall(self) -> np.ndarray:
        return binned(self._free, 1, 3, 8, 16)

    @cached_property
    def room(self) -> np.ndarray:
        """Whether its first word would have fitted on the line before."""
        first_word = np.array([len(text.partition(" ")[0]) for text in self._texts])
        return binned(self._free[self.documents.shifted(-1)] * 2 - first_word, 1, 6)

    @property
    def width(self) -> np.ndarray:
        """The longest line nearby. Text that was never wrapped has long ones."""
        sizes = np.diff(self._tokens.text_starts)
        return binned(sizes[self._near].max(axis=0), 45, 75, 100, 130)

    @cached_property
    def size(self) -> np.ndarray:
        """Against the size of the paper's body."""
        sizes, offsets = self.table["size"], self._lines.offsets
        by_size = np.lexsort((sizes, self.documents.of))
        # The body's size is the one that 65% of a document's characters do not exceed.
        characters = np.diff(self._tokens.text_starts)[by_size].cumsum()
        totals = np.append(0, characters)[offsets]
        quantiles = (totals[:-1] * 0.35 + totals[1:] * 0.65)[np.diff(offsets) > 0]
        body = sizes[by_size][characters.searchsorted(quantiles)]
        return binned(sizes / body[self.documents.of], 0.75, 0.87, 0.96, 1.04, 1.2)

    @property
    def resize(self) -> np.ndarray:
        sizes = self.table["size"]
        return binned(sizes / sizes[self.documents.shifted(-1)], 0.88, 0.96, 1.04, 1.13)

    @property
    def height(self) -> np.ndarray:
        down = self.table["baseline"] / np.maximum(self.table["page_height"], 1)
        return binned(down, 0.09, 0.2, 0.5, 0.7, 0.85, 0.92)

    @cached_property
    def edge(self) -> np.ndarray:
        """How near it is to a break between pages, counted in lines."""
        pages, documents = self._pages, self.documents
        top = np.where(pages.first > documents.first, pages.at - pages.first, _FAR)
        bottom = np.where(pages.last < documents.last, pages.last - pages.at, _FAR)
        return np.where(top < 2, top + 1, np.where(bottom < 2, bottom + 3, 0))

    @property
    def foot(self) -> np.ndarray:
        """Whether small type runs from here to the end of the column, under larger type."""
        is_large, columns = self.size >= BODY_SIZE, self._columns
        large_so_far = columns.count_so_far(is_large)
        is_small_to_end = ~is_large & (large_so_far == large_so_far[columns.last])
        numbered = columns.count_so_far(self.counting > 0)
        numbered_above = np.where(is_large, numbered, 0)[columns.latest(is_large)]
        return np.where(
            is_small_to_end, 1 + as_bits(numbered > numbered_above, large_so_far > 0), 0
        )

    # Its place in the paper.

    @property
    def progress(self) -> np.ndarray:
        documents = self.documents
        return binned(
            (documents.at - documents.first) / documents.lengths, 0.05, 0.5, 0.7, 0.85, 0.95
        )

    @property
    def first_page(self) -> np.ndarray:
        return self.table["page"] == 1

    @cached_property
    def section(self) -> np.ndarray:
        return self.heading[self._latest_heading]

    @property
    def section_age(self) -> np.ndarray:
        return stepped((self.documents.at - self._latest_heading + 3) // 4)

    @cached_property
    def lists(self) -> np.ndarray:
        """Whether a heading of references has come, and whether one is still to come."""
        so_far = self.documents.count_so_far(self.heading == Heading.REFERENCES)
        return as_bits(so_far > 0, so_far[self.documents.last] > so_far)

    @property
    def series_age(self) -> np.ndarray:
        """How long ago a line looked like the heading of a publisher's list."""
        latest = self.documents.latest(self.heading == Heading.SERIES)
        return np.where(
            self.heading[latest] == Heading.SERIES, stepped((self.documents.at - latest) // 4), -1
        )

    @property
    def serials_near(self) -> np.ndarray:
        """How many lines nearby begin as the items of a publisher's list do."""
        is_serial = np.array([bool(SERIAL.match(text)) for text in self._texts])
        return binned(self.documents.sum_near(is_serial, -15, 15), 0.5, 1.5, 2.5, 4.5)

    @property
    def lists_passed(self) -> np.ndarray:
        """Whether references came before the last stretch that had none."""
        documents = self.documents
        dense = documents.sum_near(self.looks_first & self.has_year, -9, 0) >= 2
        fresh = dense & (documents.sum_near(dense, -8, -1) == 0)
        is_headed = documents.count_so_far(self.heading == Heading.REFERENCES) > 0
        return np.where(is_headed, np.minimum(documents.count_so_far(fresh), 3), 0)

    @cached_property
    def cited(self) -> np.ndarray:
        """Whether its first word stands before a year somewhere in the paper's prose."""
        tokens, documents = self._tokens, self.documents
        is_prose = (self.prose > 2) & ~self.looks_first & (self.section != Heading.REFERENCES)
        in_prose = is_prose[tokens.owners]
        years = (in_prose & (self._kinds == Kind.YEAR)).nonzero()[0]
        names = np.maximum(years - np.arange(1, 5)[:, None], 0).ravel()
        salt = documents.of.astype(np.uint64)
        return np.isin(self.first_word + salt, tokens.words[names] + salt[tokens.owners[names]])

    @property
    def cited_around(self) -> np.ndarray:
        """The share of first lines nearby that are cited, and whether the paper cites so at all."""
        documents, cited = self.documents, self.cited & self.looks_first
        near = share(
            documents.sum_near(cited, -12, 12), documents.sum_near(self.looks_first, -12, 12), 3
        )
        return near * 4 + binned(documents.count_so_far(cited)[documents.last], 1.5, 5.5, 15.5)

    @property
    def prose_since(self) -> np.ndarray:
        """How often running prose has come since the heading of references."""
        is_prose, n_lines = (self.prose > 3) & (self.clues == 0), 4
        running = self.documents.sum_near(is_prose, 1 - n_lines, 0) == n_lines
        so_far = self.documents.count_so_far(running)
        headed = self.documents.latest(self.heading == Heading.REFERENCES)
        return np.where(
            self.heading[headed] == Heading.REFERENCES, stepped(so_far - so_far[headed]), -1
        )

    # The lines around it.

    @property
    def clues_before(self) -> np.ndarray:
        return self._mean(self.clues, -4, -1, 2)

    @property
    def clues_after(self) -> np.ndarray:
        return self._mean(self.clues, 1, 4, 2)

    @property
    def clues_around(self) -> np.ndarray:
        return self._mean(self.clues, -15, 15, 3)

    @property
    def prose_around(self) -> np.ndarray:
        return self._mean(self.prose, -4, 4, 1)

    @property
    def firsts_before(self) -> np.ndarray:
        return self._mean(self.looks_first, -10, -1, 6)

    @property
    def firsts_after(self) -> np.ndarray:
        return self._mean(self.looks_first, 1, 10, 6)

    @property
    def indent_peers(self) -> np.ndarray:
        return self._peers(self.indent > 0)

    @property
    def gap_peers(self) -> np.ndarray:
        return np.where(self.gap < 0, -1, self._peers(self.gap > 0))

    @property
    def room_peers(self) -> np.ndarray:
        return self._peers(self.room > 0)

    @property
    def since_first(self) -> np.ndarray:
        """How many lines ago one looked like the first of a reference, and what came since."""
        documents = self.documents
        before = documents.shifted(-1)
        latest = documents.latest(self.looks_first)[before]
        years = documents.count_so_far(self.has_year)
        dated = years[before] - years[latest] + self.has_year[latest] > 0
        return stepped(documents.at - latest) * 2 + dated

    @cached_property
    def order(self) -> np.ndarray:
        """How it sorts among the nearest lines before and after it that look like first ones."""
        documents, keys = self.documents, self.sort_keys
        before = keys[documents.latest(self.looks_first)[documents.shifted(-1)]]
        after = keys[documents.earliest(self.looks_first)[documents.shifted(1)]]
        return as_bits(before <= keys, keys <= after, before <= after)

    @property
    def sortedness(self) -> np.ndarray:
        firsts = self.documents.sum_near(self.looks_first, -25, 25)
        sorts_after = self.order >= 0b100
        in_order = self.documents.sum_near(self.looks_first & sorts_after, -25, 25)
        return np.where(firsts < 4, 0, 1 + binned(in_order / np.maximum(firsts, 1), 0.6, 0.75, 0.9))

    @cached_property
    def sort_keys(self) -> np.ndarray:
        """Its first two letters."""
        letters, starts = self._tokens.letters, self._tokens.starts[self._tokens.offsets[:-1]]
        first, second = letters[starts].astype(np.int64), letters.take(starts + 1, mode="clip")
        return first * _LETTER_RANGE + second

    @cached_property
    def _is_listed(self) -> np.ndarray:
        return self.counts_on | (self.marker == Marker.KEY) | (self.marker == Marker.BULLET)

    @cached_property
    def _latest_heading(self) -> np.ndarray:
        return self.documents.latest((self.heading > 0) & (self.heading != Heading.SERIES))

    @cached_property
    def _em(self) -> np.ndarray:
        return np.maximum(self.table["size"], 4)

    @cached_property
    def _pages(self) -> Runs:
        pages = self.table["page"]
        return Runs(self.documents.begins | (pages != pages[self.documents.shifted(-1)]))

    @cached_property
    def _columns(self) -> Runs:
        baselines = self.table["baseline"]
        return Runs(
            self._pages.begins | (baselines < baselines[self._pages.shifted(-1)] - 2 * self._em)
        )

    @cached_property
    def _near(self) -> np.ndarray:
        return self._columns.shifted(_NEIGHBOURS)

    @cached_property
    def _before(self) -> np.ndarray:
        return self._columns.shifted(-1)

    @cached_property
    def _leading(self) -> np.ndarray:
        return (self.table["baseline"] - self.table["baseline"][self._before]) / self._em

    @cached_property
    def _free(self) -> np.ndarray:
        return (self.table["right"][self._near].max(axis=0) - self.table["right"]) / self._em

    def _mean(self, values: np.ndarray, start: int, end: int, steps: int) -> np.ndarray:
        count = self.documents.sum_near(np.ones(len(values)), start, end)
        return np.where(
            count > 0, share(self.documents.sum_near(values, start, end), count, steps), -1
        )

    def _peers(self, flags: np.ndarray) -> np.ndarray:
        """The list's own habit: how often first lines nearby are like this one, and others are."""
        result, near = np.zeros(len(flags), np.int64), self.documents.sum_near
        for peers in (self.looks_first, ~self.looks_first):
            flagged, whole = near(peers & flags, -20, 20), near(peers, -20, 20)
            alike = binned(share_alike(flags, flagged, whole), 0.1, 0.35, 0.65, 0.9)
            result = result * (TOO_FEW + 1) + np.where(whole < 3, TOO_FEW, alike)
        return result


def share_alike(flags: np.ndarray, flagged: np.ndarray, whole: np.ndarray) -> np.ndarray:
    """The share of some other lines that are flagged as each line is."""
    return np.where(flags, flagged, whole - flagged) / np.maximum(whole, 1)
