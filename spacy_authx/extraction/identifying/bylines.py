"""The rows of a page that name its authors."""

import re

from ...records.reference import Name
from ...words.folding import YEAR, words_of
from ..tagging.tagger import Tagger
from . import cues
from .author_names import MAX_LINE, names_in, pieces_of, without_glued_calls
from .front import LARGE, MAX_LEADING, Front, Row

MAX_SMALL_WORDS = 5  # An affiliation may have this many.
NEAR = 12  # ems
_BEGINS_AS_PROSE = re.compile(
    r"(?:\S+ )?(?!(?:vo[nr]|van|[au]nd|par|por)\b|\w+ (?:von|by) )[a-zäöü]{3,}\b(?!\.)"
)
_COLLABORATION = re.compile(r"(?:[A-Z][\w-]* (?:and )?){1,5}(?:Collaborations?|Consortium)(?=\W*$)")
_LETTERED = re.compile(r"[a-h] ?[A-Z][a-z]")
_SMALL_WORD = re.compile(r" (?!and|und|v[ao]n|d[aeo][lnrs])[a-zäöü]{2}")
_BETWEEN_NAMES = re.compile(r"[,;&]| [au]nd ")

Bylines = dict[Row, list[Name]]


def bylines_on(page: list[Row], front: Front, tagger: Tagger) -> Bylines:
    """Where a name is broken, the first of its rows gets the names of all."""
    lines = _candidates(page, front)
    vouched = {word for own in front.metadata.possible_authors for word in words_of(own)}
    lettered = (row.text for row in page if _LETTERED.match(row.text))
    calls = {text[0] for text in lettered if cues.INSTITUTION.search(text)}
    cut = [without_glued_calls(pieces, rows[0].text, calls) for rows, pieces in lines.items()]
    found = {row: [Name(literal=own[0])] for row in page if (own := _COLLABORATION.match(row.text))}
    for rows, names in zip(lines, names_in(cut, tagger, vouched), strict=True):
        if names:
            found |= {row: names if row is rows[0] else [] for row in rows}
    return {row: names for row, names in found.items() if not _is_in_title(row, page, found)}


def _candidates(page: list[Row], front: Front) -> dict[tuple[Row, ...], list[str]]:
    """Rows that look like names, with their pieces."""
    lines: dict[tuple[Row, ...], list[str]] = {}
    line: tuple[Row, ...] = ()
    for before, row in zip([None, *page], page, strict=False):
        if line and _is_broken(line[-1], row):
            pieces = pieces_of(front.printed([*line, row]))
            if len(pieces) >= len(lines[line]) and pieces != lines[line]:
                del lines[line]
                line = (*line, row)
                lines[line] = pieces
                continue
        line = ()
        if _may_be_byline(row, before, front):
            # Mending would close the wide gaps that may be all that divides two names.
            text = row.text if "   " in row.text else front.printed([row])
            if pieces := pieces_of(text):
                line = (row,)
                lines[line] = pieces
    return lines


def _may_be_byline(row: Row, before: Row | None, front: Front) -> bool:
    return not (
        len(row.text) > MAX_LINE
        or _BEGINS_AS_PROSE.match(row.text)
        or len(_SMALL_WORD.findall(row.text)) > MAX_SMALL_WORDS
        or cues.OTHERS_PRECEDE.search(row.text)
        or _COLLABORATION.match(row.text)
        or (before and cues.OTHERS_FOLLOW.search(before.text[-30:]))
        or (before and _is_in_small_print(row, before, front))
    )


def _is_in_small_print(row: Row, before: Row, front: Front) -> bool:
    """Whether it carries on a note. In larger type, the row before may well be the title."""
    return (
        row.size * LARGE < front.body_size
        and row.follows(before)
        and len(_SMALL_WORD.findall(before.text)) > 3
    )


def _is_broken(before: Row, row: Row) -> bool:
    """Whether a name may run from one row into the next."""
    if not row.follows(before, MAX_LEADING) or YEAR.search(row.text):
        return False
    earlier, later = _BETWEEN_NAMES.split(before.text), _BETWEEN_NAMES.split(row.text)
    is_short = len(earlier[-1].split()) == 1 or len(later[0].split()) == 1 or len(later[0]) < 12
    return len(earlier) > 1 and (is_short or before.text.endswith((".", "-")))


def _is_in_title(row: Row, page: list[Row], bylines: Bylines) -> bool:
    """A title may have a person's name on a row of its own. The authors are then set smaller."""
    return all(row.size >= own.size or row.has_size_of(own) for own in page) and any(
        own.size * LARGE < row.size
        and abs(own.ems_below(row)) < NEAR
        and not any(name in names for name in bylines[row])  # as in a running head
        for own, names in bylines.items()
    )
