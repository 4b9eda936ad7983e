"""Tie saved mentions to records that a user has corrected. Their texts are all there is."""

from collections.abc import Collection, Iterator, Sequence
from itertools import groupby
from operator import attrgetter

from rapidfuzz.distance import Prefix

from ...records.mention import Mention
from ...records.reference import Reference
from ..passage import Passage
from .author_year import AuthorYear
from .choosing import meant_by
from .labelled_citations import Labelled
from .short_citations import ShortCitation
from .works import Work, Works


def repointed(
    mentions: Sequence[Mention],
    references: Sequence[Reference],
    loose: Collection[int],
    corrected: Sequence[int],
) -> dict[int, int]:
    """For each `loose` mention that names one of the `corrected` references, that reference."""
    works = Works.of(references)
    labelled, own_works = Labelled(works), [works.all[number] for number in corrected]
    found: dict[int, int] = {}
    latest: dict[bool, int] = {}  # The notes and the running text each have their own "ibid.".
    for n, (mention, place) in enumerate(zip(mentions, _places(mentions), strict=True)):
        is_in_note = bool(mention.note)
        before = latest.get(is_in_note)
        latest[is_in_note] = n
        if n not in loose:
            continue
        if ShortCitation(mention.text).is_same_place:
            if before in found and mentions[before].reference == mention.reference:
                found[n] = found[before]
        elif mention.full and mention.reference is not None:
            found[n] = max(own_works, key=lambda own: _alike(own, mention)).number
        elif (work := _named(mention, place, works, labelled)) in own_works:
            found[n] = work.number
    return found


def _places(mentions: Sequence[Mention]) -> Iterator[int]:
    """Each one's place among those with the same text: "[3-5]" is three mentions."""
    for _, run in groupby(mentions, attrgetter("text", "page", "note")):
        yield from range(len(list(run)))


def _alike(work: Work, mention: Mention) -> int:
    return Prefix.similarity(work.reference.text, mention.text)


def _named(mention: Mention, place: int, works: Works, labelled: Labelled) -> Work | None:
    text = mention.text
    bracketed = f"[{text.strip('[]()')}]"  # Numbers may also be raised, or in parentheses.
    pointers = list(labelled.in_note(Passage.alone(bracketed)))
    if not pointers and mention.note:
        return meant_by(ShortCitation(text), works, None, [], {}, None)
    pointers = pointers or list(AuthorYear(Passage.alone(f"({text})"), works).pointers())
    # "Ost 1990, 1992" is the mention of the last year. The first has one of its own.
    last = [own for own in pointers if own.end == pointers[-1].end]
    return last[place % len(last)].work if last else None
