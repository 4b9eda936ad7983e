"""The citation that a cover sheet or a first page suggests for its paper."""

import re
from dataclasses import replace
from typing import NamedTuple

from ...records.reference import Reference
from ..parsing import parse
from ..tagging.tagger import Tagger
from .author_names import bare
from .front import Front, Row, letters_of
from .imprints import whole_doi

_WORK = r"(?:this|the|cet|cette|ce|est[ea]|questo|diese[sn]?)\ \w+"
_CUE = rf"""(?:empfohlene|bevorzugte)\ (?:zitierung|zitation|zitierweise)
    |zit(?:ier|ations)(?:vorschlag|weise|hinweis|empfehlung)|quellenangabe(?:/\ ?reference)?
    |(?:{_WORK}\ )?bitte\ (?:wie\ folgt\ )?zitieren(?:\ sie)?(?:\ {_WORK})?(?:\ als|\ wie\ folgt)?
    |(?:suggested|recommended|preferred)\ citation
    |citation\ for\ (?:the\ )?published\ version(?:\ \(\w+\))?
    |(?:please\ )?cite\ (?:{_WORK}\ )?(?:in\ press\ )?as|(?:to\ )?cite\ {_WORK}(?=\ ?:|$)
    |(?:how\ to\ cite|(?:pour|comment)\ citer|c[oó]mo\ citar|(?:per|come)\ citare)(?:\ {_WORK})?
    |(?:citation|zitation|zitierung|citer\ {_WORK})(?=\ ?:|$)"""
_CUES = re.compile(rf"\W{{0,3}}(?:(?:{_CUE})(?!\w)[\s/|:.]*)+", re.IGNORECASE | re.VERBOSE)
_BEYOND = re.compile(
    r"""nutzungsbed|terms\ of\ use|this\ version\ is|(?:to\ )?link\ to|hal\ id|stable\ url
    |abstract\b|key\ ?words|published\ (?:online|by)|(?:academic\ )?editor:|received\b|copyright|©
    |in\ kooperation""",
    re.IGNORECASE | re.VERBOSE,
)
# SSOAR lists the issuing body after the authors, as an editor. The tagger would make them all so.
_ISSUING_BODY = re.compile(r"^([^:(]+?)(?: ; [^;:]+?\(Ed\.\))+(?=:)")
# HAL sets identifiers in brackets, which fonts often lack, and ends with one of its own.
_HAL_MARKS = re.compile(r"\W*\b[a-z]{3,8}-0\d+(?:v\d+)?\W*$|[⟨⟩〈〉]")
# JSTOR gives the parts on rows of their own, below the title.
_AUTHORS, _SOURCE = re.compile(r"(?:Author\(s\)|Review by): ?"), re.compile("Source: ?")
MAX_ROWS, MAX_LENGTH = 8, 1000
AROUND = 2500  # characters before and after a citation, where its title is looked for
MAX_LEADING, MAX_BELOW_CUE = 1.9, 4.0  # ems


class Suggestion(NamedTuple):
    reference: Reference
    is_title_printed: bool  # outside the citation too
    is_of_review: bool


def suggestion_on(page: list[Row], front: Front, tagger: Tagger) -> Suggestion | None:
    for n, row in enumerate(page):
        if cue := _CUES.match(row.text):
            rest = [replace(row, start=row.start + cue.end())] if row.text[cue.end() :] else []
            following = page[n + 1 :]
            if not rest and not (following and 0 < following[0].ems_below(row) < MAX_BELOW_CUE):
                continue
            rows = _paragraph([*rest, *following], front)
            text = front.joined(rows)
        elif n and _AUTHORS.match(row.text):
            text, rows = _from_labelled_rows(page, n, front)
        else:
            continue
        if 0 < len(text) <= MAX_LENGTH:
            text = _ISSUING_BODY.sub(r"\1", _HAL_MARKS.sub(" ", text).strip())
            [reference] = parse(tagger, [text])
            # A mere pattern, such as "Author (year): Title", has neither.
            if reference.year or reference.doi:
                return _checked(reference, row.start, rows[-1].end, front)
    return None


def _checked(reference: Reference, start: int, end: int, front: Front) -> Suggestion:
    # The authors of a book that is reviewed come after its reviewers.
    reviewers, is_of_review, _ = reference.text.partition("(Rev.):")
    authors = [bare(own) for own in reference.authors if own.span and own.span[0] < len(reviewers)]
    doi = reference.doi
    if doi and f"{doi} " in reference.text and doi != whole_doi(reference.text):
        doi = None  # It was broken at the end of a row.
    around = front.text[max(start - AROUND, 0) : start], front.text[end : end + AROUND]
    is_printed = any(letters_of(reference.title) in letters_of(own) for own in around)
    return Suggestion(replace(reference, authors=authors, doi=doi), is_printed, bool(is_of_review))


def _paragraph(rows: list[Row], front: Front) -> list[Row]:
    taken = rows[:1]
    if front.has_paragraphs:  # Each row is a whole one.
        return taken
    for row in rows[1:MAX_ROWS]:
        is_close = abs(row.ems_below(taken[-1])) < MAX_LEADING and row.has_size_of(taken[-1])
        if not is_close or _BEYOND.match(row.text):
            break
        taken.append(row)
    return taken


def _from_labelled_rows(page: list[Row], n: int, front: Front) -> tuple[str, list[Row]]:
    source = next((at for at, row in enumerate(page[: n + 4]) if _SOURCE.match(row.text)), 0)
    if source <= n:
        return "", []
    title, rows = _paragraph(page[n - 1 :: -1], front)[::-1], _paragraph(page[source:], front)
    authors = _AUTHORS.sub("", front.joined(page[n:source]))
    return f"{authors}, “{front.joined(title)},” {_SOURCE.sub('', front.joined(rows))}.", rows
