"""What networks and other exports need to know of the citing papers and their works."""

import re
from collections.abc import Iterator
from pathlib import PureWindowsPath

from ..records.reference import Reference
from .rows import Citation, CitingPaper, Collection, Work

_YEAR = re.compile(r"(?<![0-9])[12][0-9]{3}(?![0-9])")


def citing_works(collection: Collection) -> list[CitingPaper]:
    """The papers, with those that are one work made one."""
    merged: dict[str, CitingPaper] = {}
    for paper in collection.papers:
        first = merged.setdefault(paper.work.id, paper)
        if first is not paper:
            citations = {citation.work.id: citation for citation in first.citations}
            for new in paper.citations:
                old = citations.get(new.work.id, new)
                citations[new.work.id] = Citation(
                    new.work,
                    max(old.mentions, new.mentions),  # Editions repeat each other.
                    old.is_self_citation or new.is_self_citation,
                )
            merged[paper.work.id] = CitingPaper(first.source, first.work, [*citations.values()])
    return list(merged.values())


def year_of(reference: Reference) -> int | None:
    found = _YEAR.search(reference.year or reference.date or "")
    return int(found[0]) if found else None


def file_name(source: str) -> str:
    return PureWindowsPath(source).name or source  # It divides at both kinds of slash.


def creators_of(work: Work) -> Iterator[str]:
    return (name.person for name in work.reference.authors or work.reference.editors if name.person)
