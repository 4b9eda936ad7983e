"""From whole notes to their citations."""

import re
from collections.abc import Sequence
from dataclasses import replace

from ..tagging.large import LargeEncoder
from .case_chains import with_chains_divided
from .finder import Finder
from .gathering import Segmentation
from .linear_finder import LinearFinder

# What follows this is the paper itself.
_CITE_AS = re.compile(
    r"(?:to cite|cite (?:as|this)|citation|zitier|zitation|c[oó]mo citar|pour citer)[\w ]*:\W*$",
    re.I,
)
_IN_HOST = re.compile(
    r"[,.”“»«] ?(?:[Ii]n:?|dans) "
    r"(?=.{0,120}?(?i:\bebd|\bibid|a\. ?a\. ?O|\bcit\b|supra|(?:\(|wie )(?:Anm|Fn)))(.+)"
)
_ABBREVIATED = re.compile(
    r"(?:\b|\d)(?:ff?|ss?|sq+|seq|cit|al|O|ebda?|ibid|ib|id)\.$", re.IGNORECASE
)


def host_in(citation: str) -> str | None:
    """The short citation of the book that holds a piece: "..., in: ebd.", "in: Kalb (Anm. 1)"."""
    found = _IN_HOST.search(citation)
    return found[1] if found else None


def add_citations(
    found: Sequence[Segmentation], finder: Finder | LinearFinder, large: LargeEncoder | None
) -> None:
    cited = finder.find([note.text for own in found for note in own.notes], large)
    for own in found:
        for note, citations in zip(own.notes, cited, strict=False):
            for start, end, is_full in with_chains_divided(note.text, citations):
                if note.page in (1, 2) and _CITE_AS.search(note.text, max(start - 40, 0), start):
                    continue
                is_full = is_full or bool(host_in(note.text[start:end]))
                has_stop = not is_full and note.text[end - 1] == "."
                if has_stop and not _ABBREVIATED.search(note.text, start, end):
                    end -= 1  # The stop is the sentence's.
                citation = note.excerpt(start, end)
                page = own.document.page_at(citation.start) if own.document else None
                (own.passages if is_full else own.short).append(replace(citation, page=page))
