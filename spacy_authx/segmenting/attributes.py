"""What a line's place on the page, and the lines around it, say about it."""

from bisect import bisect_left
from functools import cached_property

import numpy as np

from ..chain.positions import Runs, binned, stepped
from ..words.characters import CLOSE, COLON, COMMA, DIGIT, QUOTE, SEMICOLON, STOP
from ..words.cues import Kind
from .cues import Heading
from .lines import Lines
from .wording import Wording, share

_NEIGHBOURS = np.arange(-5, 6)[:, None]
_BEFORE_MARK = STOP | COMMA | COLON | SEMICOLON | QUOTE | CLOSE
PDF, TEXT, SHORT_TEXT = range(3)
SHORT = 25  # lines


class LineAttributes(Wording):
    """Lengths are measured in ems, against the neighbouring lines of the same column."""

    def __init__(self, lines: Lines) -> None:
        super().__init__(lines.texts)
        self._lines, self.table = lines, lines.table
        self.papers = Runs.of_offsets(lines.offsets)

    @cached_property
    def medium(self) -> np.ndarray:
        has_geometry, lengths = self.table["page_width"] > 0, self.papers.lengths
        return np.where(has_geometry, PDF, np.where(lengths > SHORT, TEXT, SHORT_TEXT))

    # Its label.

    @property
    def label(self) -> np.ndarray:
        return self._lines.labels

    @cached_property
    def counting(self) -> np.ndarray:
        """Bits: its number follows the last, or an earlier one; the next follows it; it is 1."""
        numbers, result = self._lines.numbers, np.zeros(len(self.table), np.int64)
        rows = numbers.nonzero()[0]
        own = numbers[rows] + self.papers.of[rows] * 100_000
        for step in (1, 2, 3):
            follows = own[step:] == own[:-step] + 1
            result[rows[step:][follows]] |= 1 if step == 1 else 2
            result[rows[:-step][follows]] |= 4
        return result | (numbers == 1) * 8

    @property
    def doubled(self) -> np.ndarray:
        """Whether the next label has the same number, so that one of the two is none."""
        numbers, papers = self._lines.numbers, self.papers
        following = papers.earliest(numbers > 0)[papers.shifted(1)]
        return (numbers > 0) & (numbers[following] == numbers) & (following > papers.at)

    @cached_property
    def labelled_near(self) -> np.ndarray:
        """Whether a line shortly before it has a label that counts on, and one shortly after."""
        counted = (self.counting & 7 > 0) | (self.label == 2) | (self.label == 8)
        before, after = (self.papers.sum_near(counted, *reach) > 0 for reach in ((-6, -1), (1, 6)))
        return before * 2 + after

    @property
    def called(self) -> np.ndarray:
        """Whether its number hangs on a word shortly before it, as the mark of a note does."""
        tokens, result = self._tokens, np.zeros(len(self.table), bool)
        glued = (self._kinds == Kind.NUMBER) & (tokens.marks_before & ~_BEFORE_MARK == 0)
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
            result[line] = before and callers[before - 1] >= self.papers.first[line]
        return result

    @property
    def last_label(self) -> np.ndarray:
        return self.label[self.papers.latest(self.counting & 7 > 0)] * (self.labelled_near > 1)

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
        return binned(self._free[self.papers.shifted(-1)] * 2 - first_word, 1, 6)

    @property
    def width(self) -> np.ndarray:
        """The longest line nearby. Text that was never wrapped has long ones."""
        sizes = np.diff(self._tokens.text_starts)
        return binned(sizes[self._near].max(axis=0), 45, 75, 100, 130)

    @cached_property
    def size(self) -> np.ndarray:
        """Against the size of the paper's body."""
        sizes, offsets = self.table["size"], self._lines.offsets
        by_size = sizes[np.lexsort((sizes, self.papers.of))]
        weights = np.diff(self._tokens.text_starts)[np.lexsort((sizes, self.papers.of))].cumsum()
        totals = np.append(0, weights)[offsets]
        body = by_size[
            weights.searchsorted((totals[:-1] * 0.35 + totals[1:] * 0.65)[np.diff(offsets) > 0])
        ]
        return binned(sizes / body[self.papers.of], 0.75, 0.87, 0.96, 1.04, 1.2)

    @property
    def resize(self) -> np.ndarray:
        sizes = self.table["size"]
        return binned(sizes / sizes[self.papers.shifted(-1)], 0.88, 0.96, 1.04, 1.13)

    @property
    def height(self) -> np.ndarray:
        down = self.table["baseline"] / np.maximum(self.table["page_height"], 1)
        return binned(down, 0.09, 0.2, 0.5, 0.7, 0.85, 0.92)

    @cached_property
    def edge(self) -> np.ndarray:
        """How near it is to a break between pages, counted in lines."""
        pages, papers = self._pages, self.papers
        top = np.where(pages.first > papers.first, pages.at - pages.first, 9)
        bottom = np.where(pages.last < papers.last, pages.last - pages.at, 9)
        return np.where(top < 2, top + 1, np.where(bottom < 2, bottom + 3, 0))

    @property
    def foot(self) -> np.ndarray:
        """Whether small type runs from here to the end of the column, under larger type."""
        large, columns = self.size > 2, self._columns
        above = columns.count_so_far(large)
        below, counted = (
            above[columns.last] - above + large,
            columns.count_so_far(self.counting > 0),
        )
        since_large = counted - (counted * large)[columns.latest(large)]
        return (below == 0) * (1 + (above > 0) + 2 * (since_large > 0))

    # Its place in the paper.

    @property
    def progress(self) -> np.ndarray:
        papers = self.papers
        return binned((papers.at - papers.first) / papers.lengths, 0.05, 0.5, 0.7, 0.85, 0.95)

    @property
    def first_page(self) -> np.ndarray:
        return self.table["page"] == 1

    @cached_property
    def section(self) -> np.ndarray:
        return self.heading[self._latest_heading]

    @property
    def section_age(self) -> np.ndarray:
        return stepped((self.papers.at - self._latest_heading + 3) // 4)

    @cached_property
    def lists(self) -> np.ndarray:
        """Whether a heading of references has come, and whether one is still to come."""
        so_far = self.papers.count_so_far(self.heading == Heading.REFERENCES)
        return (so_far > 0) * 2 + (so_far[self.papers.last] > so_far)

    @property
    def series_age(self) -> np.ndarray:
        """How long ago a line looked like the heading of a publisher's list."""
        latest = self.papers.latest(self.heading == Heading.SERIES)
        return np.where(
            self.heading[latest] == Heading.SERIES, stepped((self.papers.at - latest) // 4), -1
        )

    @property
    def lists_passed(self) -> np.ndarray:
        """Whether references came before the last stretch that had none."""
        papers = self.papers
        dense = papers.sum_near(self.looks_first & (self.contents & 1 > 0), -9, 0) >= 2
        fresh = dense & (papers.sum_near(dense, -8, -1) == 0)
        return np.minimum(papers.count_so_far(fresh), 3) * (self.lists >= 2)

    @cached_property
    def cited(self) -> np.ndarray:
        """Whether its first word stands before a year somewhere in the paper's prose."""
        tokens, papers = self._tokens, self.papers
        in_prose = ((self.prose > 2) & ~self.looks_first & (self.section != Heading.REFERENCES))[
            tokens.owners
        ]
        years = (in_prose & (self._kinds == Kind.YEAR)).nonzero()[0]
        names = np.maximum(years - np.arange(1, 5)[:, None], 0).ravel()
        salt = papers.of.astype(np.uint64)
        return np.isin(self.first_word + salt, tokens.words[names] + salt[tokens.owners[names]])

    @property
    def cited_around(self) -> np.ndarray:
        """The share of first lines nearby that are cited, and whether the paper cites so at all."""
        papers, cited = self.papers, self.cited & self.looks_first
        near = share(papers.sum_near(cited, -12, 12), papers.sum_near(self.looks_first, -12, 12), 3)
        return near * 4 + binned(papers.count_so_far(cited)[papers.last], 1.5, 5.5, 15.5)

    @property
    def prose_since(self) -> np.ndarray:
        """How often running prose has come since the heading of references."""
        running = self.papers.sum_near((self.prose > 3) & (self.clues == 0), -3, 0) == 4
        so_far = self.papers.count_so_far(running)
        headed = self.papers.latest(self.heading == Heading.REFERENCES)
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
        papers = self.papers
        before = papers.shifted(-1)
        latest, years = (
            papers.latest(self.looks_first)[before],
            papers.count_so_far(self.contents & 1),
        )
        dated = years[before] - years[latest] + (self.contents & 1)[latest] > 0
        return stepped(papers.at - latest) * 2 + dated

    @cached_property
    def order(self) -> np.ndarray:
        """How it sorts among the nearest lines before and after it that look like first ones."""
        papers, keys = self.papers, self.sort_keys
        before = keys[papers.latest(self.looks_first)[papers.shifted(-1)]]
        after = keys[papers.earliest(self.looks_first)[papers.shifted(1)]]
        return (before <= keys) * 4 + (keys <= after) * 2 + (before <= after)

    @property
    def sortedness(self) -> np.ndarray:
        firsts = self.papers.sum_near(self.looks_first, -25, 25)
        in_order = self.papers.sum_near(self.looks_first & (self.order >= 4), -25, 25)
        return np.where(firsts < 4, 0, 1 + binned(in_order / np.maximum(firsts, 1), 0.6, 0.75, 0.9))

    @cached_property
    def sort_keys(self) -> np.ndarray:
        """Its first two letters."""
        letters, starts = self._tokens.letters, self._tokens.starts[self._firsts]
        return letters[starts].astype(np.int64) << 20 | letters.take(starts + 1, mode="clip")

    @cached_property
    def _latest_heading(self) -> np.ndarray:
        return self.papers.latest((self.heading > 0) & (self.heading != Heading.SERIES))

    @cached_property
    def _em(self) -> np.ndarray:
        return np.maximum(self.table["size"], 4)

    @cached_property
    def _pages(self) -> Runs:
        pages = self.table["page"]
        return Runs(self.papers.begins | (pages != pages[self.papers.shifted(-1)]))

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
        count = self.papers.sum_near(np.ones(len(values)), start, end)
        return np.where(
            count > 0, share(self.papers.sum_near(values, start, end), count, steps), -1
        )

    def _peers(self, flags: np.ndarray) -> np.ndarray:
        """The list's own habit: how often first lines nearby are like this one, and others are."""
        counts = [
            self.papers.sum_near(kind & side, -20, 20)
            for kind in (self.looks_first, ~self.looks_first)
            for side in (flags, True)
        ]
        result = np.zeros(len(flags), np.int64)
        for flagged, whole in (counts[:2], counts[2:]):
            alike = np.where(flags, flagged, whole - flagged) / np.maximum(whole, 1)
            result = result * 6 + np.where(whole < 3, 5, binned(alike, 0.1, 0.35, 0.65, 0.9))
        return result
