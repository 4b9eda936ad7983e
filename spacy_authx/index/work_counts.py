"""The works and the papers of an index, counted and ranked. Of a paper's copies, one counts."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import groupby
from operator import attrgetter

from ..records.reference import Reference
from .rows import Citation, CitingPaper, Work
from .store.annotated import COUNTED, IS_CITATION, OWN_AUTHORS, Links, annotated
from .store.database import LISTED, Database, listed
from .store.ids import WORK
from .store.papers import UNTITLED
from .works.consensus import consensus_of

_NOT_YET_DESCRIBED = Reference("")
_HAS_AUTHORS = "EXISTS (SELECT 1 FROM names WHERE ref = refs.id AND role = 0)"


def works_and_papers(
    database: Database, links: Links, top: int | None = None
) -> tuple[list[Work], list[CitingPaper]]:
    """With `top`, only so many works and the papers' own get their fields, which saves time."""
    works, papers = _counted(database)
    wanted = set(works)
    if top and top < len(works):
        least = sorted(map(_counts, works.values()))[top - 1]
        wanted = {number for number, work in works.items() if _counts(work) <= least}
        wanted.update(WORK.number(paper.work.id) for paper in papers)
    for number, reference in described_works(database, links, wanted):
        works[number].reference = reference
    for paper in papers:
        if paper.work.reference.text.startswith(UNTITLED):
            paper.work.reference.text = paper.source
    return (
        sorted((works[number] for number in wanted), key=_sort_key)[:top],
        sorted(papers, key=lambda own: (_counts(own.work), own.source)),
    )


def described_works(
    database: Database, links: Links, works: Iterable[int]
) -> Iterator[tuple[int, Reference]]:
    """Each with its best-supported fields, unless only the copies of papers have it."""
    condition = f"WHERE work IN {LISTED} AND {COUNTED} ORDER BY work"
    references = annotated(database, links, condition, listed(works))
    for id, same in groupby(references, attrgetter("work")):
        number, reference = WORK.number(id), consensus_of(list(same))
        if (link := links.records.get(number)) and link.other_id:
            reference.doi = link.other_id
        yield number, reference


def _counted(database: Database) -> tuple[dict[int, Work], list[CitingPaper]]:
    own = dict(database.execute(f"SELECT file, work FROM refs WHERE position = 0 AND {COUNTED}"))
    works = {number: Work(WORK.id(number), _NOT_YET_DESCRIBED) for number in own.values()}
    papers: dict[int, CitingPaper] = {}
    sources = "SELECT counted_as, source FROM sources JOIN files ON id = file"
    for file, source in database.execute(f"{sources} ORDER BY id != counted_as, sources.rowid"):
        if file in papers:
            papers[file].copies.append(source)
        else:
            papers[file] = CitingPaper(source, works[own[file]])

    of_files, of_works = _authors(database)
    cited = f"SELECT file, work, sum(mentions) FROM refs WHERE {COUNTED} AND {IS_CITATION}"
    rows = database.execute(f"{cited} GROUP BY file, work ORDER BY file, min(position)")
    for file, number, mentions in rows:
        if number not in works:
            works[number] = Work(WORK.id(number), _NOT_YET_DESCRIBED)
        work, is_self = works[number], not of_files[file].isdisjoint(of_works.get(number, ()))
        work.papers += 1
        work.mentions += mentions
        work.self_citations += is_self
        papers[file].citations.append(Citation(work, mentions, is_self))
    return works, list(papers.values())


def _authors(database: Database) -> tuple[dict[int, set[int]], dict[int, set[int]]]:
    """For self-citations: the authors of each paper, and which of these persons wrote each work.

    Any reference to a work can show that. Its editors count if it names no authors.
    """
    of_files, of_works = defaultdict(set), defaultdict(set)
    for file, person in database.execute(OWN_AUTHORS):
        of_files[file].add(person)
    query = f"""SELECT work, person FROM names JOIN refs ON refs.id = ref
        WHERE person IN {LISTED} AND (role = 0 OR role = 1 AND NOT {_HAS_AUTHORS})"""
    for work, person in database.execute(query, (listed(set().union(*of_files.values())),)):
        of_works[work].add(person)
    return of_files, of_works


def _counts(work: Work) -> tuple[int, int]:
    return -work.papers, -work.mentions


def _sort_key(work: Work) -> tuple:
    own = work.reference
    first = [name.inverted() for name in (own.authors or own.editors)[:1]]
    return *_counts(work), not first, first, own.year or "", own.title or "", own.text
