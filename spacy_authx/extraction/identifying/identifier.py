"""Put together what the metadata, a suggested citation and the first pages say of a paper."""

import re
from dataclasses import replace
from itertools import islice

from ...readers.document import Document
from ...readers.metadata import Metadata
from ...records.paper import PAPER_FIELDS, Paper
from ...records.reference import Name
from ...words.folding import YEAR
from ..tagging.tagger import Tagger
from .author_names import MAX_LINE, pieces_of, readings_of
from .cues import JOURNAL
from .front import LARGE, Front, letters_of
from .imprints import own_doi, own_rows, whole_doi, year_in
from .page_blocks import Block, Kind, blocks_of
from .suggested import Suggestion, suggestion_on
from .titles import Heading, byline_beside, heading_of, tidied

PAGES_WITH_SUGGESTION = 2
MAX_AUTHORS = 5000
SURE = 0.5  # the confidence that a suggested citation needs if the page does not confirm it
INNER_TITLE = 0.6  # The title within is at least this share of the size of that on a cover.
FULL_PAGE = 900  # characters of prose, which no title page has


def identify(document: Document) -> Paper | None:
    """Always with the packaged tagger, since a user's model may know no titles."""
    tagger, front = Tagger.packaged(), Front(document)
    paper = _stated(document.metadata, tagger)
    heading, blocks = _title_page(front, tagger)
    pages = islice(front.pages(), PAGES_WITH_SUGGESTION)
    if suggestion := next(filter(None, (suggestion_on(own, front, tagger) for own in pages)), None):
        paper = _completed(paper, _suggested(suggestion, heading, front))
    is_review = suggestion and suggestion.is_of_review  # Its page may name the book's author.
    if paper.title and not paper.authors and not is_review:
        paper.authors = byline_beside(paper.title, blocks)
    if heading and (not paper.title or _overlap(paper.title, heading.title)):
        paper = _completed(paper, Paper(heading.title, [] if is_review else heading.authors))
    # Nothing says that the top of a page without a title is the beginning of a paper.
    if paper.title or front.has_type:
        rows = own_rows(blocks, heading.blocks if heading else [])
        year = year_in(rows, front.has_type and not _has_prose(blocks)) if paper.title else None
        paper = _completed(paper, Paper(year=year, doi=own_doi(rows, front)))
    return None if paper == Paper() else paper


def _stated(metadata: Metadata, tagger: Tagger) -> Paper:
    stated = metadata.stated
    year = YEAR.search(stated.year or "")
    pieces = [
        piece
        for line in metadata.bylines
        if 0 < len(line) <= MAX_LINE
        for piece in ([line] if _is_one_inverted_name(line) else pieces_of(line) or [line])
    ]
    names = [
        Name(literal=own.piece) if own.is_body or not own.name else own.name
        for own in readings_of(pieces[:MAX_AUTHORS], tagger)
    ]
    return replace(
        stated,
        authors=stated.authors or names,
        year=year[1] if year else None,
        doi=whole_doi(stated.doi or ""),
    )


def _is_one_inverted_name(line: str) -> bool:
    return line.count(",") == 1 and not re.search(r"[;&]| [au]nd ", line)


def _title_page(front: Front, tagger: Tagger) -> tuple[Heading | None, list[Block]]:
    """A cover may name only the series or the journal, so the search goes on to the first prose."""
    found: list[tuple[Heading | None, list[Block]]] = []
    for page in front.pages():
        blocks = blocks_of(page, front, tagger)
        heading = heading_of(blocks, front)
        if heading and heading.authors and (not found or _outranks(heading, found[0][0], front)):
            return heading, blocks
        found.append((None if _is_cover_of_journal(heading, blocks) else heading, blocks))
        if _has_prose(blocks):
            break
    return found[0] if found else (None, [])


def _outranks(later: Heading, first: Heading | None, front: Front) -> bool:
    """An imprint, a chart or a chapter may have something like a title and a byline too."""
    size = later.blocks[0].size
    if first is None:
        return size * LARGE > front.body_size
    is_as_large = size > max(LARGE * front.body_size, INNER_TITLE * first.blocks[0].size)
    return _overlap(later.title, first.title) or (is_as_large and not first.is_confirmed)


def _is_cover_of_journal(heading: Heading | None, blocks: list[Block]) -> bool:
    if not heading or heading.is_confirmed or _has_prose(blocks):
        return False
    return any(own.kind == Kind.MASTHEAD and JOURNAL.search(own.text) for own in blocks)


def _has_prose(blocks: list[Block]) -> bool:
    return sum(len(own.text) for own in blocks if own.kind == Kind.TEXT) > FULL_PAGE


def _suggested(suggestion: Suggestion, heading: Heading | None, front: Front) -> Paper:
    """The heading shows where the citation's title ends, and has the given names in full."""
    reference = suggestion.reference
    paper, cited = Paper.of(reference), letters_of(reference.text)
    byline = heading.authors if heading else []
    is_by_them = any(own.family and letters_of(own.family.split()[-1]) in cited for own in byline)
    titles = [reference.title] if reference.title and suggestion.is_title_printed else []
    if heading and letters_of(heading.title) in cited and _overlap(heading.title, reference.title):
        titles.append(heading.title)
    if titles:
        paper.title = tidied(max(titles, key=lambda own: len(letters_of(own))))
    elif heading and is_by_them:
        paper.title = heading.title
    elif byline or (reference.confidence or 0) < SURE:
        return Paper()  # It may be that of a data set, or of the volume.
    # A citation may cut the list short.
    if is_by_them and len(byline) >= len(paper.authors) and not suggestion.is_of_review:
        paper.authors = byline
    return paper


def _overlap(one: str | None, other: str | None) -> bool:
    shorter, longer = sorted(map(letters_of, (one, other)), key=len)
    return bool(shorter) and shorter in longer


def _completed(paper: Paper, other: Paper) -> Paper:
    return Paper(**{name: getattr(paper, name) or getattr(other, name) for name in PAPER_FIELDS})
