"""The two tables that OpenCitations takes: META-CSV of the works, and CITS-CSV of the citations."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from string import capwords
from typing import BinaryIO, NamedTuple

from ..errors import AuthxError
from ..index.citing import citing_works, file_name, year_of
from ..index.rows import CitingPaper, Collection, Work
from ..plumbing.plain_text import printable
from ..records.reference import Name, Reference
from .csv import no_formula
from .fields import container_and_series, issued, page_range

_TYPES = {
    "article": "journal article", "chapter": "book chapter", "book": "book",
    "conference-paper": "proceedings article", "thesis": "dissertation", "report": "report",
    "webpage": "web content", "newspaper": "newspaper article", "dataset": "dataset",
    "software": "computer program", "archival": "archival document", "case": "other",
    "law": "other", "other": "other",
}  # fmt: skip
# The validator asks no fields of these types, even if a work has no identifier.
_UNDEMANDING = ("archival document", "newspaper article", "computer program")
# A work that lacks a field takes this type. That is better than to lose its citations, or to
# make up a date or an author.
INCOMPLETE = "archival document"
_BOOKS = ("", "book", "edited book", "dissertation", "report")
_PAPERS = (*_BOOKS, "journal article", "book chapter", "proceedings article", "dataset", "other")
# For each identifier: its pattern, and the types that may have it, or None if all may.
_SCHEMES = {
    "doi": (re.compile(r"10\.[0-9]{4,9}/\S+"), None),
    "isbn": (re.compile(r"(?:97[89])?[0-9]{9}[0-9X]"), _BOOKS),
    "pmid": (re.compile(r"[1-9][0-9]*"), _PAPERS),
    "arxiv": (re.compile(r"(?a)(?:\d{4}\.\d{4,5}|[a-z-]+(?:\.[A-Z]{2})?/\d{7})(?:v\d+)?"), _PAPERS),
    # With a path, since the address of a whole site identifies no work.
    "url": (
        re.compile(
            r"(?a)(?:[a-z0-9](?:[a-z0-9-]{0,61}[a-z0-9])?\.){1,6}[a-z]{2,24}"
            r"/[\w.~%+/-]+(?:\?[\w.-]+=[\w.%-]+(?:&[\w.-]+=[\w.%-]+)*)?"
        ),
        None,
    ),
}
_CITS_COLUMNS = ("citing_id", "citing_publication_date", "cited_id", "cited_publication_date")
_ORCID = re.compile(r"(?:[0-9]{4}-){3}[0-9]{3}[0-9X]")
_DATE = re.compile(r"[12][0-9]{3}-(?:0[1-9]|1[0-2])(?:-(?:0[1-9]|[12][0-9]|3[01]))?")
_PAGES = re.compile(r"([A-Za-z]?)([1-9][0-9]{0,8})-\1([1-9][0-9]{0,8})")
_PROTOCOL = re.compile(r"^https?://")
# In a name, the validator takes these for identifiers that have lost their brackets.
_AS_IDENTIFIER = re.compile(
    r"(doi|is[bs]n|pmc?id|url|wikidata|wikipedia|openalex|omid|jid|arxiv|crossref|orcid|viaf|ror):"
)
_RESERVED = str.maketrans("[];", "(),")


class _Row(NamedTuple):
    id: str
    title: str
    author: str
    pub_date: str
    venue: str
    volume: str
    issue: str
    page: str
    type: str
    publisher: str
    editor: str


def write_meta(collection: Collection, stream: BinaryIO) -> None:
    """Only works that cite or are cited, so that the two tables name the same ones."""
    papers = _citing(collection)
    ids = _identifiers(papers, collection.works)
    sources = {paper.work.id: file_name(paper.source) for paper in collection.papers}
    rows = (
        _row(work.reference, ids[work.id], sources.get(work.id, work.reference.text))
        for work in collection.works
        if work.id in ids
    )
    _write_table(_Row._fields, (map(no_formula, row) for row in rows), stream)


def write_cits(collection: Collection, stream: BinaryIO) -> None:
    papers = _citing(collection)
    ids = _identifiers(papers, collection.works)
    cells = {w.id: (ids[w.id], _date(w.reference)) for w in collection.works if w.id in ids}
    rows = (
        cells[paper.work.id] + cells[citation.work.id]
        for paper in papers
        for citation in paper.citations
    )
    _write_table(_CITS_COLUMNS, rows, stream)


def _citing(collection: Collection) -> list[CitingPaper]:
    papers = [paper for paper in citing_works(collection) if paper.citations]
    if not papers:
        raise AuthxError("OpenCitations refuses an empty table, and no paper here cites a work.")
    return papers


def _write_table(header: Iterable[str], rows: Iterable[Iterable[str]], stream: BinaryIO) -> None:
    """Without the byte order mark of our other tables, which the validator cannot read."""
    text = io.TextIOWrapper(stream, "utf-8", newline="")
    try:
        csv.writer(text).writerow(header)
        csv.writer(text, quoting=csv.QUOTE_ALL).writerows(rows)
    finally:
        text.detach()


def _identifiers(papers: list[CitingPaper], works: list[Work]) -> dict[str, str]:
    """The `id` cells. Two works with one identifier would be one, so the more cited keeps it."""
    wanted = {paper.work.id for paper in papers}
    wanted.update(citation.work.id for paper in papers for citation in paper.citations)
    cells: dict[str, str] = {}
    taken: set[str] = set()
    for work in works:
        if work.id in wanted:
            own = [id for id in _public_ids(work.reference) if id not in taken]
            taken.update(own)
            cells[work.id] = " ".join([*own, f"temp:{work.id}"])
    return cells


def _public_ids(reference: Reference) -> Iterator[str]:
    values = {
        "doi": (reference.doi or "").lower(),
        "isbn": (reference.isbn or "").replace("-", "").replace(" ", "").upper(),
        "pmid": reference.pmid,
        "arxiv": reference.arxiv,
        "url": _PROTOCOL.sub("", reference.url or ""),
    }
    for scheme, value in values.items():
        form, types = _SCHEMES[scheme]
        is_valid = value and value.isprintable() and form.fullmatch(value)
        if is_valid and (types is None or _type(reference) in types):
            yield f"{scheme}:{value}"


def _row(reference: Reference, ids: str, text: str) -> _Row:
    """`text` stands for the title if none is known."""
    container, series = container_and_series(reference)
    venue = _name_text(container or series)
    row = _Row(
        id=ids,
        title=_not_in_capitals(_text(reference.title) or _text(text)),
        author=_agents(reference.authors),
        pub_date=_date(reference),
        venue=venue,
        volume=_text(reference.volume) if venue else "",
        issue=_text(reference.issue) if venue else "",
        page=_pages(reference.pages or ""),
        type=_type(reference),
        publisher=_name_text(reference.publisher),
        editor=_agents(reference.editors),
    )
    return row._replace(type=_accepted_type(row))


def _type(reference: Reference) -> str:
    if reference.type == "book" and reference.editors and not reference.authors:
        return "edited book"
    return _TYPES.get(reference.type or "", "")


def _accepted_type(row: _Row) -> str:
    """Of a work without a public identifier, the validator demands the fields of its type."""
    if not row.id.startswith("temp:") or row.type in _UNDEMANDING:
        return row.type
    is_complete = row.title and row.pub_date and (row.author or row.editor)
    if row.type == "book chapter":
        if row.title and row.venue:
            return row.type
        return "other" if is_complete else INCOMPLETE
    return row.type if is_complete else INCOMPLETE


def _agents(names: list[Name]) -> str:
    agents, orcids = [], set()
    for name in names:
        if agent := _agent(name):
            if name.orcid and _ORCID.fullmatch(name.orcid) and name.orcid not in orcids:
                orcids.add(name.orcid)
                agent = f"{agent.rstrip()} [orcid:{name.orcid}]"
            agents.append(agent)
    return "; ".join(agents)


def _agent(name: Name) -> str:
    """A person has one comma, even without a given name, and a body has none."""
    body, family, given, suffix = (
        _text(_name_text(part).replace(",", " "))
        for part in (name.literal, name.family, name.given, name.suffix)
    )
    if body or not (family or given):
        return body
    return f"{family}, {f'{given} {suffix}'.strip()}" if family else f"{given}, "


def _date(reference: Reference) -> str:
    date = issued(reference) or ""
    return date if _DATE.fullmatch(date) else str(year_of(reference) or "")


def _pages(pages: str) -> str:
    """Always a range, and one that runs forwards."""
    first, last = page_range(pages)
    found = _PAGES.fullmatch(f"{first}-{last or first}")
    return found[0] if found and int(found[2]) <= int(found[3]) else ""


def _not_in_capitals(title: str) -> str:
    """The validator fails a table for one such title."""
    if not title.isupper():
        return title
    return title.lower() if capwords(title).isupper() else capwords(title)


def _name_text(text: str | None) -> str:
    return _AS_IDENTIFIER.sub(r"\1 :", _text(text).translate(_RESERVED)) if text else ""


def _text(text: str | None) -> str:
    return " ".join(printable(text).split()) if text else ""
