"""Split one reference into two, or join two into one. The model reads the new texts afresh."""

import re

from ...errors import AuthxError
from ...extraction.normalising.inheritance import inherit_from
from ...extraction.parsing import parse
from ...extraction.segmenting.repair import Joiner
from ...extraction.tagging.tagger import Tagger
from ...readers.text import document_from_text
from ...records.reference import Reference
from .selection import require_inside, words_in

_SPACE = re.compile(r"\s+")


def split(
    tagger: Tagger, reference: Reference, at: int, previous: Reference | None
) -> list[Reference]:
    text = reference.text
    require_inside(text, at, at + 1)
    later = words_in(text, at)
    earlier = words_in(text, 0, later[0][0]) if later else []
    if not earlier:
        raise AuthxError("Both parts need a word. Split where the second reference begins.")
    # A stop stays with the word before it, and a bracket with the word after it.
    spaces = [found.end() for found in _SPACE.finditer(text, earlier[-1][1], later[0][0])]
    cut = max((end for end in spaces if end <= at), default=spaces[0] if spaces else later[0][0])
    return _read(tagger, [text[:cut].rstrip("; \t\n"), text[cut:]], reference, previous)


def join(
    tagger: Tagger, reference: Reference, following: Reference, previous: Reference | None
) -> list[Reference]:
    lines = f"{reference.text}\n{following.text}"
    joined = Joiner(document_from_text(lines)).join_range(0, len(lines))
    return _read(tagger, [joined.text], reference, previous)


def _read(
    tagger: Tagger, texts: list[str], source: Reference, previous: Reference | None
) -> list[Reference]:
    references = parse(tagger, texts)
    for reference in references:
        reference.page, reference.origin, reference.note = source.page, source.origin, source.note
        inherit_from(reference, previous)
        previous = reference
    references[0].label = source.label or references[0].label
    return references
