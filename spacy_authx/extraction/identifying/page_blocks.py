"""The rows of a page, gathered into blocks, each of one kind."""

import re
from dataclasses import dataclass, field
from enum import Enum, auto
from itertools import pairwise
from statistics import median

from ...records.reference import Name
from ..tagging.tagger import Tagger
from . import cues
from .bylines import bylines_on
from .front import LARGE, MAX_LEADING, Front, Row
from .languages import differ_in_language

OPEN_LEADING = 2.9  # ems between baselines in a typescript, where a row plainly runs on
JUST_BELOW = 3.7  # ems between two blocks
MAX_TITLE, MAX_TITLE_ROWS = 330, 8
SHORT = 100  # characters
MIN_CONTENTS = 5  # rows that end in a page number
# Type this many times as large as the heading of a table of contents is a headline beside it.
HEADLINE = 1.3
_RUNS_ON = re.compile(
    r"(?i:[,:–—-]|\b(?:and|und|of|for|für|the|der|die|das|des|in|im|on|to|from|von|zur?|de|la))$"
)
_SENTENCE_END = re.compile(r"[a-zß)]{3}[.?!] [A-ZÄÖÜ]")


class Kind(Enum):
    PHRASE = auto()  # It may be a title.
    BYLINE = auto()
    LABEL = auto()
    MASTHEAD = auto()  # It names a journal, a series or an institution, or is an imprint.
    TEXT = auto()  # prose, or a heading within it
    CONTENTS = auto()


@dataclass(eq=False)
class Block:
    rows: list[Row]
    kind: Kind
    names: list[Name] = field(default_factory=list)  # of a byline

    @property
    def size(self) -> float:
        return self.rows[0].size

    @property
    def text(self) -> str:
        return " ".join(row.text for row in self.rows)

    def ems_below(self, other: "Block") -> float:
        return self.rows[0].ems_below(other.rows[-1])

    def is_just_below(self, other: "Block") -> bool:
        """On the page, and in the file: a masthead is often drawn after all else."""
        n_between = abs(self.rows[0].start - other.rows[-1].end)
        return 0 < self.ems_below(other) < JUST_BELOW and n_between < MAX_TITLE

    def shares_column_with(self, other: "Block") -> bool:
        return any(own.shares_column_with(row) for own in self.rows for row in other.rows)


def blocks_of(page: list[Row], front: Front, tagger: Tagger) -> list[Block]:
    """From the top of the page down."""
    contents = _table_of_contents(page)
    bylines = bylines_on([row for row in page if row not in contents], front, tagger)
    leadings = [row.ems_below(before) for before, row in pairwise(page)]
    usual = median([own for own in leadings if 0 < own < OPEN_LEADING] or [0])
    max_leading = max(MAX_LEADING, 1.1 * usual) if front.has_type else MAX_LEADING
    blocks: list[Block] = []
    for row in page:
        if (
            blocks
            and row not in contents
            and row not in bylines
            and _is_more_prose(row, blocks[-1])
        ):
            blocks[-1].rows.append(row)
            continue
        kind = Kind.CONTENTS if row in contents else Kind.BYLINE if row in bylines else _kind(row)
        if not (blocks and _continues(blocks[-1], row, kind, max_leading, front)):
            blocks.append(Block([], kind))
        blocks[-1].rows.append(row)
        blocks[-1].names += bylines.get(row, [])
    for block in blocks:
        if block.kind == Kind.PHRASE and _is_prose(block, front):
            block.kind = Kind.TEXT if len(block.text) > SHORT else Kind.LABEL
        elif block.kind == Kind.PHRASE and _is_masthead(block, front):
            block.kind = Kind.MASTHEAD
    return sorted(blocks, key=lambda block: block.rows[0].baseline) if front.has_type else blocks


def _table_of_contents(page: list[Row]) -> set[Row]:
    """Its rows, which look like titles and bylines. A page that continues one has no heading."""
    entries = [n for n, row in enumerate(page) if cues.ENTRY_OF_CONTENTS.search(row.text[-40:])]
    for n, row in enumerate(page):
        if cues.CONTENTS.fullmatch(row.text):
            below = page[n : entries[-1] + 1 if entries else None]
            largest = HEADLINE * row.size
            return {own for own in below if own.baseline >= row.baseline and own.size <= largest}
    is_table = len(entries) >= MIN_CONTENTS
    return set(page[max(entries[0] - 3, 0) : entries[-1] + 1] if is_table else ())


def _is_more_prose(row: Row, block: Block) -> bool:
    """Whether it carries on a block too long for a title. Most rows do, and so need no search."""
    last = block.rows[-1]
    is_prose = block.kind in (Kind.PHRASE, Kind.TEXT) and len(block.rows) > 1
    is_next = is_prose and row.follows(last) and row.shares_column_with(last)
    return is_next and (
        len(block.rows) > MAX_TITLE_ROWS or last.end - block.rows[0].start > MAX_TITLE
    )


def _kind(row: Row) -> Kind:
    text = row.text[:200]
    if cues.SECTION.match(text):
        return Kind.TEXT
    if cues.LABEL.fullmatch(text) or not re.search(r"[^\W\d_]{2}", text):
        return Kind.LABEL
    if cues.OTHERS_FOLLOW.match(text) or cues.APPARATUS.search(text) or cues.MASTHEAD.match(text):
        return Kind.MASTHEAD
    return Kind.PHRASE


def _continues(block: Block, row: Row, kind: Kind, max_leading: float, front: Front) -> bool:
    last = block.rows[-1]
    if front.has_paragraphs or not row.has_size_of(last):
        return False
    runs_on = bool(_RUNS_ON.search(last.text[-12:])) or row.text[0].islower()
    is_open = front.has_type and (runs_on or (last.text.isupper() and row.text.isupper()))
    if not 0 < row.ems_below(last) < (max(OPEN_LEADING, max_leading) if is_open else max_leading):
        return False
    is_short_phrase = block.kind == Kind.PHRASE and len(block.rows) < 4
    if is_short_phrase and not runs_on and _begins_translation(row, block):
        return False
    if front.has_type and not row.shares_column_with(last):
        return False
    match block.kind, kind:
        case Kind.PHRASE | Kind.TEXT, Kind.PHRASE:
            return True
        case Kind.PHRASE | Kind.TEXT, Kind.MASTHEAD if not cues.APPARATUS.search(row.text):
            return runs_on or front.has_type
        case Kind.PHRASE | Kind.TEXT, Kind.MASTHEAD | Kind.LABEL | Kind.TEXT:
            ends_title = runs_on and kind == Kind.LABEL and len(row.text) > 4
            return ends_title or len(block.rows) > MAX_TITLE_ROWS
        case Kind.MASTHEAD, Kind.PHRASE:
            return runs_on or (front.has_type and not re.search(r"\d|www|http|@", last.text))
    return kind == block.kind


def _begins_translation(row: Row, block: Block) -> bool:
    """A title that quotes another language does so in fewer words, or marks it."""
    is_long = min(len(row.text.split()), len(block.text.split())) > 5
    return is_long and row.text[0].isalpha() and differ_in_language(block.text, row.text)


def _is_masthead(block: Block, front: Front) -> bool:
    """In plain text, a wide gap is all that shows a running head."""
    is_spread = not front.has_type and re.search(r"\S\S {6,}\S", block.text)
    return bool(is_spread or (len(block.rows) > 1 and cues.MASTHEAD.match(block.text)))


def _is_prose(block: Block, front: Front) -> bool:
    text = block.text
    if len(text) > MAX_TITLE or len(block.rows) > MAX_TITLE_ROWS:
        return True
    if block.size > LARGE * front.body_size:
        return False
    n_sentences = len(_SENTENCE_END.findall(text)) + text.endswith(".")
    return text[0].islower() or (len(text) > 120 and (n_sentences > 1 or text.endswith(".")))
