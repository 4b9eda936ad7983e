"""The title of a page, and its authors: by the size of their type, and by standing together."""

import re
from collections.abc import Iterator
from itertools import pairwise
from math import log2
from typing import NamedTuple

from ...readers.metadata import with_subtitle
from ...records.reference import Name
from ...words.folding import MINOR_WORDS, words_of
from . import cues
from .front import LARGE, MAX_LEADING, Front, Row, letters_of
from .languages import differ_in_language
from .page_blocks import Block, Kind

# A phrase's score is the doublings of its size over that of the text, up to a limit, plus these.
MAX_DOUBLINGS = 1.3
ABOVE_BYLINE, BELOW_BYLINE = 0.8, 0.65
BESIDE_BYLINE, FOR_EACH_BETWEEN = -0.3, -0.15  # These lessen the last two.
IN_PROPERTIES = 0.6
BY_WORDS = {0: -2, 1: -0.7, 2: -0.25}
LIKE_A_SECTION = -0.7
LIKE_AN_AFFILIATION = -0.3
IN_THE_HEAD = -0.4
AFTER_TEXT, AFTER_PLAIN_TEXT = -0.3, -1.0
MIN_SCORE = 0.3
HEAD = 0.075  # the share of a page that its running head takes
MAX_BETWEEN = 4  # blocks between a title and its byline
LARGEST_SUBTITLE = 1.1  # times its title
MAX_ALIKE = 3  # titles with bylines, of one size. More are a table of contents.
_CALLS = re.compile(r" ?[*∗†‡\ue000-\uf8ff]+(?:,[*∗†‡]+)*|(?<=[a-zß?!”“»«).]{3})\d$")
# With a capital at the start of a row, these begin a subtitle that is set like its title.
_BEGINS_SUBTITLE = re.compile(r"(?:Der|Die|Das|Eine?|Zu[rm]?|Über|Vo[mn]|Wie|Warum|The|An?) \w")


class Heading(NamedTuple):
    title: str
    authors: list[Name]
    blocks: list[Block]  # of the title
    is_confirmed: bool  # by its byline, or by the file's properties


def heading_of(blocks: list[Block], front: Front) -> Heading | None:
    declared = _declared(blocks, front)
    scores = {
        n: _score(blocks, n, front) + IN_PROPERTIES * (block in declared)
        for n, block in enumerate(blocks)
        if block.kind == Kind.PHRASE and not _is_fragment(block)
    }
    if not scores or scores[best := max(scores, key=scores.__getitem__)] < MIN_SCORE:
        return None
    if _are_contents(blocks, blocks[best]) or _are_imprint(blocks, blocks[best], front):
        return None
    if blocks[best] not in declared:
        best = _main_title(best, list(scores), blocks, front)
    byline = _byline_of(blocks, best)
    parts = declared.get(blocks[best], [blocks[best]])
    below = _next_in_column(range(best + 1, len(blocks)), blocks, blocks[best])
    if len(parts) == 1 and below is not None:
        is_enclosed = byline is not None and byline > below
        if _is_subtitle(blocks[below], parts[0], front, is_enclosed):
            parts = [*parts, blocks[below]]
    title = ""
    for part in parts:
        title = with_subtitle(title, _printed(part, front)) or _printed(part, front)
    authors = [] if byline is None else authors_from(blocks, byline)
    title = title.partition(" | ")[0]  # A translation follows.
    return Heading(tidied(title), authors, parts, bool(authors) or blocks[best] in declared)


def byline_beside(title: str, blocks: list[Block]) -> list[Name]:
    """The authors of a title that is known already."""
    letters = letters_of(title)
    for n, block in enumerate(blocks):
        own = letters_of(block.text) if block.kind != Kind.TEXT else ""
        if own and letters.startswith(own) and (byline := _byline_of(blocks, n)) is not None:
            return authors_from(blocks, byline)
    return []


def authors_from(blocks: list[Block], first: int) -> list[Name]:
    """Each author may have a byline, with an affiliation below it."""
    names, last = list[Name](), first
    for n, block in enumerate(blocks[first:], first):
        is_larger = block.kind == Kind.PHRASE and block.size > LARGE * blocks[first].size
        if (block.kind == Kind.TEXT or is_larger) and block.shares_column_with(blocks[first]):
            break
        if _is_alike(block, blocks[first]) and block.ems_below(blocks[last]) < 9:
            names += [name for name in block.names if name not in names]
            last = n
    return names


def _is_alike(block: Block, byline: Block) -> bool:
    """Small capitals make the size of a row less sure."""
    return block.kind == Kind.BYLINE and abs(log2(block.size / byline.size)) < 0.18


def tidied(title: str) -> str:
    """Without a closing stop, and without the space that catalogues put before a colon."""
    title = re.sub(r"(?<=[?!]) : ", " ", " ".join(title.split())).replace(" : ", ": ")
    return re.sub(r"(?<=\w{3})\.$", "", title.rstrip(" :,;–—-"))


def _main_title(best: int, phrases: list[int], blocks: list[Block], front: Front) -> int:
    """The best phrase may be a translation to the right of the title, or its subtitle."""
    row = blocks[best].rows[0]
    level = (n for n in phrases if abs(blocks[n].rows[0].ems_below(row)) < 0.2)
    twins = (n for n in level if blocks[n].rows[0].has_size_of(row))
    if row.size > LARGE * front.body_size:
        best = min(twins, key=lambda n: blocks[n].rows[0].left)
    above = _next_in_column(range(best - 1, -1, -1), blocks, blocks[best])
    if above is None or above not in phrases:
        return best
    # A single word that stands apart is a rubric.
    is_close = blocks[best].ems_below(blocks[above]) < MAX_LEADING
    is_title = is_close or _n_words(blocks[above]) > 1
    return above if is_title and _is_subtitle(blocks[best], blocks[above], front, False) else best


def _next_in_column(places: range, blocks: list[Block], block: Block) -> int | None:
    return next((n for n in places if blocks[n].shares_column_with(block)), None)


def _printed(block: Block, front: Front) -> str:
    def text_of(rows: list[Row]) -> str:
        return _CALLS.sub("", front.printed(rows)).strip("# ")

    for n, (before, row) in enumerate(pairwise(block.rows), 1):
        is_closed = before.text.split()[-1].lower() not in MINOR_WORDS
        is_new = _BEGINS_SUBTITLE.match(row.text) or before.text.isupper()
        if is_closed and is_new and not row.text.isupper():
            return with_subtitle(text_of(block.rows[:n]), text_of(block.rows[n:]))
    return text_of(block.rows)


def _declared(blocks: list[Block], front: Front) -> dict[Block, list[Block]]:
    """The runs of phrases that spell a title of the file's properties, by their first."""
    found = {}
    for wanted in filter(None, map(letters_of, front.metadata.possible_titles)):
        for first, block in enumerate(blocks):
            rest, run = wanted, list[Block]()
            for own in blocks[first : first + 3]:
                letters = letters_of(_CALLS.sub("", own.text)) if own.kind == Kind.PHRASE else ""
                if not letters or not (rest.startswith(letters) or letters.startswith(rest)):
                    break
                rest, run = rest[len(letters) :], [*run, own]
                if not rest:
                    break
            is_telling = len(wanted) > 12 or wanted == letters_of(block.text[:40])
            if run and not rest and is_telling:
                found[block] = run
    return found


def _is_fragment(block: Block) -> bool:
    """It carries on what stands above it."""
    return block.text.startswith("(") or block.text.split()[0] in MINOR_WORDS


def _n_words(block: Block) -> int:
    return sum(len(word) > 1 and word.isalpha() for word in words_of(block.text))


def _are_contents(blocks: list[Block], title: Block) -> bool:
    """A page with many titles and their authors, or with many authors and their pages."""
    shown = [block for block in blocks if block.kind != Kind.LABEL]
    entries = [
        (block, byline)
        for block, byline in pairwise(shown)
        if (block.kind, byline.kind) == (Kind.PHRASE, Kind.BYLINE) and _n_words(block) > 4
    ]
    n_alike = sum(
        block.rows[0].has_size_of(title.rows[0]) or bool(re.search(r" \d+$", byline.text))
        for block, byline in entries
    )
    return n_alike > MAX_ALIKE


def _are_imprint(blocks: list[Block], title: Block, front: Front) -> bool:
    """A page without large type, that names editors, typesetters and whom to write to."""
    n_roles = sum(bool(cues.OTHERS_FOLLOW.match(row.text)) for own in blocks for row in own.rows)
    return front.has_type and n_roles > 1 and title.size < LARGE * front.body_size


def _score(blocks: list[Block], n: int, front: Front) -> float:
    block = blocks[n]
    score = min(log2(block.size / front.body_size), MAX_DOUBLINGS)
    score += BY_WORDS.get(_n_words(block), 0)
    if (byline := _byline_of(blocks, n)) is not None:
        score += ABOVE_BYLINE if byline > n else BELOW_BYLINE
        if front.has_type and not blocks[byline].shares_column_with(block):
            score += BESIDE_BYLINE
        between = blocks[min(n, byline) : max(n, byline)]
        score += FOR_EACH_BETWEEN * sum(_interrupts(*pair) for pair in pairwise(between))
    if _is_like_section(block):
        score += LIKE_A_SECTION
    if block.size < LARGE * front.body_size and cues.INSTITUTION.search(block.text):
        score += LIKE_AN_AFFILIATION
    if front.has_type and block.rows[-1].baseline < HEAD * block.rows[-1].page_height:
        score += IN_THE_HEAD
    if any(own.kind == Kind.TEXT and own.shares_column_with(block) for own in blocks[:n]):
        score += AFTER_TEXT if front.has_type else AFTER_PLAIN_TEXT
    return score


def _is_like_section(block: Block) -> bool:
    return bool(cues.NUMBERED.match(block.text) or cues.OPENING.fullmatch(block.text))


def _interrupts(before: Block, block: Block) -> bool:
    """A subtitle or a translation does not part a title from its byline."""
    are_phrases = block.kind == before.kind == Kind.PHRASE and _n_words(before) > 1
    return block.kind != Kind.LABEL and not (are_phrases and block.is_just_below(before))


def _byline_of(blocks: list[Block], n: int) -> int | None:
    """The nearest above or below. One in a margin, or in the small type of a head, gives way."""
    sides = range(n + 1, len(blocks)), range(n - 1, -1, -1)
    places = [place for side in sides for place in _bylines_along(side, blocks, blocks[n])]
    if not places:
        return None
    places = [own for own in places if blocks[own].shares_column_with(blocks[n])] or places
    largest = max((blocks[own] for own in places), key=lambda block: block.size)
    place = min(
        (own for own in places if _is_alike(blocks[own], largest)), key=lambda own: abs(own - n)
    )
    while 0 < place < n and _is_alike(blocks[place - 1], blocks[place]):
        place -= 1
    return place


def _bylines_along(places: range, blocks: list[Block], title: Block) -> Iterator[int]:
    """Until prose or a larger phrase parts them from the title."""
    n_between = 0
    for place in places:
        block = blocks[place]
        if block.kind == Kind.BYLINE:
            yield place
        if block.shares_column_with(title):
            is_larger = block.kind == Kind.PHRASE and block.size > LARGE * title.size
            n_between += block.kind != Kind.LABEL
            is_end = block.kind in (Kind.TEXT, Kind.CONTENTS)
            if is_end or is_larger or n_between > MAX_BETWEEN:
                return


def _is_subtitle(block: Block, title: Block, front: Front, is_enclosed: bool) -> bool:
    """`is_enclosed` if the byline comes after it."""
    if block.kind != Kind.PHRASE or block.size > LARGEST_SUBTITLE * title.size:
        return False
    if _is_like_section(block):
        return False
    is_announced = title.text.rstrip("*").endswith((":", "–", "—", "-"))
    stands_out = block.size > LARGE * front.body_size
    return (
        block.is_just_below(title)
        and block.shares_column_with(title)
        and (is_announced or is_enclosed or stands_out)
        and (is_announced or not differ_in_language(block.text, title.text))
    )
