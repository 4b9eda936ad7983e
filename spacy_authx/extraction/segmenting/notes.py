"""From whole notes to their citations."""

import re
from collections.abc import Sequence
from dataclasses import replace

from ..tagging.large import LargeEncoder
from .finder import Finder
from .gathering import Segmentation
from .linear_finder import LinearFinder

_ABBREVIATED = re.compile(
    r"(?:\b|\d)(?:ff?|ss?|sq+|seq|cit|al|O|ebda?|ibid|ib|id)\.$", re.IGNORECASE
)


def add_citations(
    found: Sequence[Segmentation], finder: Finder | LinearFinder, large: LargeEncoder | None
) -> None:
    cited = finder.find([note.text for own in found for note in own.notes], large)
    for own in found:
        for note, citations in zip(own.notes, cited, strict=False):
            for start, end, is_full in citations:
                if not is_full and note.text[end - 1] == ".":
                    end -= not _ABBREVIATED.search(note.text, start, end)
                citation = note.excerpt(start, end)
                page = own.document.page_at(citation.start) if own.document else None
                (own.passages if is_full else own.short).append(replace(citation, page=page))
