"""Take out what is set like an entry and is none: a subheading, an index, a list of addresses."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import groupby, takewhile
from operator import itemgetter

from ...chain.sequences import mean_of_each
from ...features.featurizer import batches
from ..passage import Passage
from .dividing import YEAR, YEAR_OR_LINK
from .finder import OUTSIDE, Finder, citations
from .gathering import Segmentation

SAMPLE = 5  # entries of a section, by which it is judged
LAST = 3  # entries of a section, which may be what follows the list
LONGEST = 2000  # characters of an entry that are judged
FAR = 3000  # characters between two sections that are not parts of one bibliography
# An entry fails if it has no full citation, and citations of any sort fill less of it than this.
LEAST_CITED = 0.35
# With a smaller share of failures a section is sound, and with a larger one it goes whole.
SOUND, UNSOUND = 0.3, 0.7


def sift(found: Sequence[Segmentation], finder: Finder) -> None:
    """Judge a sample of each section, then its last and undated entries, or all if many fail."""
    by_paper = list(map(_sections, found))
    sections = [entries for own in by_paper for entries in own]
    samples = [entries[:: len(entries) // SAMPLE + 1] for entries in sections]
    failed = _failures((entry for sample in samples for entry in sample), finder)
    suspects: list[Passage] = []
    for entries, sample in zip(sections, samples, strict=True):
        is_sound = _share_failed(sample, failed) < SOUND
        suspects += (own for own in entries if not is_sound or not YEAR.search(own.text))
        suspects += entries[-LAST:] if is_sound else ()
    failed |= _failures(suspects, finder)
    dropped = {id(entry) for entries in sections for entry in _dropped(entries, failed)}
    dropped |= {id(entry) for own in by_paper for entry in _strays(own)}
    if not dropped:
        return
    for own in found:
        own.passages = [entry for entry in own.passages if id(entry) not in dropped]
        own.sections = [
            own.sections[n] for n in sorted({_section_of(own, e) for e in own.passages})
        ]


def _sections(found: Segmentation) -> list[list[Passage]]:
    return [list(own) for _, own in groupby(found.guessed(), partial(_section_of, found))]


def _strays(sections: list[list[Passage]]) -> Iterator[Passage]:
    """The entries of sections that have no year or link, and lie far from those that have."""
    dated, undated = list[list[Passage]](), list[list[Passage]]()
    for entries in sections:
        is_dated = any(YEAR_OR_LINK.search(entry.text) for entry in entries)
        (dated if is_dated else undated).append(entries)
    if not dated:
        return
    for entries in undated:
        gaps = (
            max(own[0].start - entries[-1].end, entries[0].start - own[-1].end) for own in dated
        )
        if min(gaps) > FAR:
            yield from entries


def _section_of(found: Segmentation, entry: Passage) -> int:
    return bisect_right(found.sections, entry.start, key=itemgetter(0)) - 1


def _share_failed(entries: list[Passage], failed: set[str]) -> float:
    return sum(entry.text in failed for entry in entries) / len(entries)


def _dropped(entries: list[Passage], failed: set[str]) -> list[Passage]:
    share = _share_failed(entries, failed)
    if share > UNSOUND:
        return entries
    if share >= SOUND:
        return [entry for entry in entries if entry.text in failed]
    # Within a sound list, a number, a year or a link outweighs the model's doubt.
    if 2 * sum(bool(entry.label) for entry in entries) > len(entries):
        entries = [entry for entry in entries if not entry.label]
    last = takewhile(lambda entry: entry.text in failed, reversed(entries))
    return [
        *last,
        *(own for own in entries if own.text in failed and not YEAR_OR_LINK.search(own.text)),
    ]


def _failures(entries: Iterable[Passage], finder: Finder) -> set[str]:
    texts, failed = [entry.text for entry in entries], set()
    for batch in batches(texts):
        tokens, lattice = finder.analyse([text[:LONGEST] for text in texts[batch]])
        outside = mean_of_each(lattice.marginals, tokens.offsets)[:, OUTSIDE]
        found = citations(tokens, lattice.best_labels())
        for text, share, own in zip(texts[batch], outside, found, strict=True):
            if 1 - share < LEAST_CITED and not any(cited.is_full for cited in own):
                failed.add(text)
    return failed
