"""The papers and what they cite as Web of Science plain text, for bibliometrix and CRExplorer.

These know a work only by its line, "Weber M, 1922, WIRTSCHAFT UND GESELLSCHAFT, V1, P5, DOI 10…",
and bibliometrix only by its first three parts. So those differ for any two works, and a paper's
record repeats them letter for letter.
"""

import re
from collections.abc import Iterator
from itertools import chain
from typing import BinaryIO, NamedTuple
from urllib.parse import quote

from anyascii import anyascii

from ..index.citing import citing_works, file_name, year_of
from ..index.rows import CitingPaper, Collection, Work
from ..plumbing.plain_text import printable
from ..records.reference import Name, Reference
from .fields import container_and_series, page_range

MAX_PART = 100  # characters of a name or a source
MIN_LINE = 11  # bibliometrix drops a shorter one.
_TYPES = {
    "article": ("J", "Article"), "book": ("B", "Book"), "chapter": ("B", "Book Chapter"),
    "conference-paper": ("C", "Proceedings Paper"), "newspaper": ("J", "News Item"),
}  # fmt: skip
_WORD = re.compile(r"[A-Za-z0-9&]+(?:['-][A-Za-z0-9&]+)*")
_GIVEN_NAME = re.compile(r"[^\W\d_]+")
_NUMBER = re.compile(r"[0-9]{1,9}")
# bibliometrix cuts a line at either, in the middle of a word too.
_AS_VOLUME = re.compile(r"(?<=[Vv])(?=[0-9])")
_AS_DOI = re.compile(r"(?i)(?<=DOI)(?= |$)")
_DASHES = re.compile("-{3,}")


class _Cited(NamedTuple):
    """How a work is cited. What is not known is empty."""

    author: str
    year: str
    source: str
    volume: str
    page: str
    doi: str

    def head(self) -> str:
        # "NA" is what R makes of a record without a year.
        return f"{self.author.replace(',', '')}, {self.year or 'NA'}, {self.source}"

    def line(self) -> str:
        further = ("V", self.volume), ("P", self.page), ("DOI ", self.doi)
        return ", ".join([self.head(), *(sign + value for sign, value in further if value)])


def write(collection: Collection, stream: BinaryIO) -> None:
    papers = citing_works(collection)
    cited = _cited_forms(papers, collection.works)
    stream.write(b"FN Clarivate Analytics Web of Science\nVR 1.0\n")
    for paper in papers:
        stream.write("".join(_lines(_record(paper, cited))).encode())
    stream.write(b"EF\n")


def _cited_forms(papers: list[CitingPaper], works: list[Work]) -> dict[str, _Cited]:
    """Of two that would be alike, the later has its id after its source. Papers come first."""
    forms: dict[str, _Cited] = {}
    heads: set[str] = set()
    citing = ((paper.work, file_name(paper.source)) for paper in papers)
    for work, text in chain(citing, ((work, work.reference.text) for work in works)):
        if work.id not in forms:
            form = _cited_form(work.reference, text)
            while (head := form.head().upper()) in heads or len(head) < MIN_LINE:
                form = form._replace(source=f"{form.source} {work.id}")
            heads.add(head)
            forms[work.id] = form
    return forms


def _cited_form(reference: Reference, text: str) -> _Cited:
    """`text` stands for the source if none is known."""
    names = reference.authors or reference.editors
    source = container_and_series(reference)[0] or reference.title or text
    page = _NUMBER.match(reference.pages or "")
    doi = quote("".join(printable(reference.doi or "").split()), safe="/:()<>#+")
    return _Cited(
        author=_short_name(names[0] if names else Name()),
        year=str(year_of(reference) or ""),
        source=_words(source).upper() or "UNTITLED",
        volume=_number(reference.volume),
        page=page[0] if page else "",
        doi=doi.replace("--", "-%2D") if "---" in doi else doi,
    )


def _record(paper: CitingPaper, cited: dict[str, _Cited]) -> dict[str, list[str]]:
    work, reference, form = paper.work, paper.work.reference, cited[paper.work.id]
    names = reference.authors or reference.editors
    publication_type, document_type = _TYPES.get(reference.type or "", ("J", ""))
    return {
        "PT": [publication_type],
        "AU": [form.author, *map(_short_name, names[1:])],
        "AF": [_text(name.inverted()) or _short_name(name) for name in names],
        "BE": list(map(_short_name, reference.editors)),
        "TI": [_text(reference.title) or _text(file_name(paper.source))],
        "SO": [form.source],
        "DT": [document_type],
        "CR": sorted(cited[citation.work.id].line() for citation in paper.citations),
        "NR": [str(len(paper.citations))],
        "TC": [str(work.papers)],
        "PU": [_text(reference.publisher)],
        "J9": [form.source],
        "PY": [form.year],
        "VL": [form.volume],
        "IS": [_text(reference.issue)],
        "BP": [form.page],
        "EP": [_number(page_range(reference.pages or "")[1])],
        "DI": [form.doi],
        "UT": [f"AUTHX:{work.id}"],
    }


def _lines(record: dict[str, list[str]]) -> Iterator[str]:
    """CRExplorer fails on a tag without a value."""
    for tag, values in record.items():
        if any(values):
            yield tag + " " + "\n   ".join(values) + "\n"
    yield "ER\n\n"


def _short_name(name: Name) -> str:
    """As in "King, ML"."""
    family = _words(name.literal or name.family or "")
    if not family:
        return _words(name.given or "") or "Anonymous"
    letters = "".join(anyascii(word[0])[:1] for word in _GIVEN_NAME.findall(name.given or ""))
    return ", ".join(filter(None, (family, _words(letters).upper())))


def _words(text: str) -> str:
    """In ASCII and without punctuation, so that every reader divides and compares them alike."""
    text = printable(text[: 2 * MAX_PART])
    words = " ".join(_WORD.findall((text if text.isascii() else anyascii(text))[:MAX_PART]))
    return _AS_DOI.sub("_", _AS_VOLUME.sub(" ", words))


def _text(text: str | None) -> str:
    """bibliometrix divides values at ";", and at "---" while it reads."""
    return _DASHES.sub("—", " ".join(printable(text or "").replace(";", ",").split()))


def _number(text: str | None) -> str:
    return text if text and _NUMBER.fullmatch(text) else ""
