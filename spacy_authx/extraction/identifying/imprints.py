"""The year and the DOI that a page gives as its own, and not as those of a work that it cites."""

import re
from collections.abc import Iterator
from itertools import pairwise

from ..normalising.dates import month_of
from ..normalising.identifiers import doi_in
from . import cues
from .front import TIGHT_LEADING, Front, Row
from .page_blocks import Block, Kind

_ANY_YEAR = re.compile(r"(?<!\d)(?<!\d{3}[.–-])((?:19|20)\d\d)(?!\d|[–-]\d)")
_LINKS = re.compile(r"(?:https?:|www\.|urn:|10\.\d{4,9}/)\S+|(?i:is[sb]n)\D{0,12}[\dX –-]{8,}")
_NOTE = re.compile(r"[*∗†‡]|\[\d+\]|\d{1,2}[.)]?\s*(?:[^\W\d]\S*\s+){2}|\d{1,2}$")
# As in "Weber, M. (1922)", "vgl." and "originally published in".
_CITES = re.compile(
    r"""[a-z],\ (?:[A-Z]\.(?!\ ?\d)|[A-Z][a-z]+(?:,\ \d{4})?\ ?[(:])
    |[a-z]\ \((?:19|20)\d\d[a-z]?\)[:,.]\ [^\W\d]{2}
    |(?i:\b(?:vgl|cf|see|siehe|voir|originally|zuerst|erratum|correction\ to|data|supplementary)\b
        |\bin:)""",
    re.VERBOSE,
)
_OTHER_DATES = re.compile(
    r"(?i)receiv|accept|revis|submit|download|access|eingereicht|angenommen|re[cç][ieu]b?|acei?p?t"
    r"|aprov|abgerufen|heruntergeladen|\d\d:\d\d:\d\d"
)
# From the most telling to the least.
_YEAR_CUES = (
    re.compile(
        r"""(?i:\b(?:vol|volume|jg|jahrg|jahrgang|heft|nummer|issue|band|nr|no|n|v)\b\.?\ ?\d
        |\d\.\ ?(?:jg|jahrg))|\d\ ?\(\d{4}\)|\(\d{4}\)[\ ,:]*\d|\b\d\d?\ ?[/|]\ ?\d{4}\b
        |\d{4}[,;:]\ ?\d+[,(:–-]|\d[,:]\ ?e?\d+(?:[–-]\d+)?,\ \d{4}|\b\d{4}/\d\d?$""",
        re.VERBOSE,
    ),
    re.compile(r"(?i)©|\bcopyright\b|\bpublished\b|\bveröffentlicht\b|\bpublicado\b"),
)
_PUBLISHED = re.compile(r"(?i)(?:published|veröffentlicht|publicado|©|copyright)\D{0,60}.*")
_DATE_ALONE = re.compile(
    r"(?:[^\W\d]+(?:[ /][^\W\d]+){0,2}, )?(?:im |den )?(?:\d\d?(?:\.|st|nd|rd|th)? ?)?"
    r"(?:([^\W\d]+|\d\d?)\.? ?(?:\d\d?, )?)?(?:19|20)\d\d"
)
_BEGINS_IMPRINT = re.compile("(?i)©|copyright")
_REST_OF_DOI = re.compile(r"\d+[./_-]\w")
_DOI_LINE = re.compile(r"(?i)\bdoi\b|^10\.\d{4}")
MAX_ROW = 220  # characters


def own_rows(blocks: list[Block], title: list[Block]) -> list[Row]:
    """Those outside the title, the bylines, the prose, the notes and the references."""
    top = title[0].rows[0].baseline if title else 0
    rows, citing = list[Row](), None
    for block in sorted(blocks, key=lambda block: block.rows[0].start):
        if cues.END_OF_TEXT.fullmatch(block.rows[0].text) and block.rows[0].baseline > top:
            break
        for row in block.rows:
            is_imprint = _BEGINS_IMPRINT.match(row.text) or row.text.startswith("DOI")
            is_note = _NOTE.match(row.text) and row.baseline > top
            is_above = block.kind == Kind.BYLINE and row.baseline < top
            if not is_above and (is_note or _CITES.search(row.text) or _carries_on(row, citing)):
                citing = row
                continue
            citing = None
            is_text = block.kind in (Kind.TEXT, Kind.CONTENTS) and not is_imprint
            if not (is_text or block in title or len(row.text) > MAX_ROW):
                rows.append(row)
    return rows


def _carries_on(row: Row, note: Row | None) -> bool:
    if note is None or _BEGINS_IMPRINT.match(row.text):
        return False
    return row.has_size_of(note) and 0 <= row.ems_below(note) < TIGHT_LEADING


def year_in(rows: list[Row], is_title_page: bool) -> str | None:
    """None if the rows that are most telling disagree."""
    texts = [text for row in rows if (text := _dating(row.text))]
    by_cue = [[text for text in texts if cue.search(text)] for cue in _YEAR_CUES]
    for found in (*by_cue, [text for text in texts if _is_date(text, is_title_page)]):
        if years := {year for text in found for year in _ANY_YEAR.findall(text)}:
            return years.pop() if len(years) == 1 else None
    return None


def own_doi(rows: list[Row], front: Front) -> str | None:
    dois = {doi.lower(): doi for doi in _dois(rows, front)}
    return dois.popitem()[1] if len(dois) == 1 else None


def whole_doi(printed: str) -> str | None:
    """Without the punctuation around it. None if a gap may have cut it short."""
    words = [*printed.split(), ""]
    found = (doi_in(word) for word, rest in pairwise(words) if not _REST_OF_DOI.match(rest))
    doi = next(filter(None, found), "").rstrip(".,;>]⟩")
    return (doi.rstrip(")") if doi.count(")") > doi.count("(") else doi) or None


def _dating(text: str) -> str:
    """The part of a row that may say when the paper appeared."""
    if not _ANY_YEAR.search(text := _LINKS.sub("", text).strip()):
        return ""
    if _OTHER_DATES.search(text.replace("open access", "")):
        return found[0] if (found := _PUBLISHED.search(text)) else ""
    return text


def _is_date(text: str, is_title_page: bool) -> bool:
    """A title page may give a place and a year, or the year alone."""
    found = _DATE_ALONE.fullmatch(text)
    if not found:
        return False
    word = found[1] or ""
    return bool(month_of(word)) or (is_title_page and not word.islower()) or not word.isalpha()


def _dois(rows: list[Row], front: Front) -> Iterator[str]:
    for n, row in enumerate(rows):
        if _DOI_LINE.search(row.text):
            following = [own for own in rows[n + 1 : n + 2] if own.start - row.end < 3]
            is_broken = row.text.endswith(("/", "-", "_")) or (
                row.text.endswith(".") and any(own.text[0].isdigit() for own in following)
            )
            if is_broken and not following:
                continue
            printed = row.text + following[0].text if is_broken else front.joined([row])
            if doi := whole_doi(printed):
                yield doi
