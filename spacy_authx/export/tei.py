"""TEI, in the shape that GROBID writes: a listBibl of biblStructs for each paper."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import count
from typing import Any, BinaryIO

from lxml import etree

from ..plumbing.plain_text import printable
from ..records.reference import PARTS_OF_WORKS, Name, Reference
from ..records.result import Result
from .fields import container_and_series, filled_fields, issued, page_range

TEI = "http://www.tei-c.org/ns/1.0"
_ID = "{http://www.w3.org/XML/1998/namespace}id"
_HEADER = """<teiHeader><fileDesc><titleStmt><title>References</title></titleStmt><publicationStmt>
<p>Extracted by spacy-authx</p></publicationStmt><sourceDesc><p>The head of each division names its
source.</p></sourceDesc></fileDesc></teiHeader>"""
# The unit of each biblScope.
_SCOPES = {"volume": "volume", "issue": "issue"}
_IDENTIFIERS = {"doi": "DOI", "arxiv": "arXiv", "pmid": "PMID"}
# These have elements of their own. Any other field becomes a note of its type.
_PLACED = (
    "title", "container", "url", "publisher", "place", "pages", "year", "date", "original_year",
    "accessed", "edition", "series", "series_number", "locator", "isbn", "label", *_SCOPES,
    *_IDENTIFIERS,
)  # fmt: skip
_SCHEMELESS = re.compile(r"^(?=[\w-]+\.)")  # Such a target would be relative.
_HYPHEN = re.compile(r"\.? ?([-‐‑–]) ?")
_BODY = "<body><div><p/></div></body>"  # The schema wants one before the back matter.


def write(results: Iterable[Result], stream: BinaryIO) -> None:
    """Elements are built without a namespace, and take the root's."""
    numbers = count()
    with etree.xmlfile(stream, encoding="utf-8") as xml:
        xml.write_declaration()
        with xml.element(f"{{{TEI}}}TEI", nsmap={None: TEI}):
            xml.write(etree.fromstring(_HEADER))
            with xml.element("text"):
                xml.write(etree.fromstring(_BODY))
                with xml.element("back"):
                    for result in results:
                        _write_division(xml, result, numbers)


def _write_division(xml: Any, result: Result, numbers: Iterator[int]) -> None:
    """GROBID's schema allows no head in a listBibl."""
    with xml.element("div", type="references"):
        with xml.element("head"):
            xml.write(printable(result.source))
        if result.message:
            with xml.element("p"):
                xml.write(printable(f"{result.status}: {result.message}"))
        if result.references:
            with xml.element("listBibl"):
                for reference in result.references:
                    xml.write("\n", structure_of(reference, next(numbers)))
    xml.write("\n")


def structure_of(reference: Reference, number: int | None, *, as_grobid: bool = False) -> Any:
    """A biblStruct. `as_grobid` keeps to what GROBID's clients expect, where TEI allows more."""
    notes = filled_fields(reference, but=_PLACED)
    if as_grobid:
        reference, set_aside = _without_misleading_fields(reference)
        notes |= set_aside
    root = etree.Element("biblStruct", {} if number is None else {_ID: f"b{number}"})
    for attribute, value in (("type", reference.type), ("n", reference.label)):
        if value:
            root.set(attribute, printable(value))
    container, series = container_and_series(reference)
    is_part = reference.type in PARTS_OF_WORKS or bool(container and reference.title)
    work = etree.SubElement(root, "analytic" if is_part else "monogr")
    _add(work, "title", reference.title, level="a" if is_part else "m", type="main")
    if as_grobid and not (reference.title or (container and not is_part)):
        etree.SubElement(work, "title")
    _add_names(work, "author", reference.authors, as_grobid)
    for field, kind in _IDENTIFIERS.items():
        _add(work, "idno", getattr(reference, field), type=kind)
    if reference.url:
        etree.SubElement(work, "ptr", target=printable(_SCHEMELESS.sub("http://", reference.url)))
    whole = etree.SubElement(root, "monogr") if is_part else work
    in_journal = reference.type in ("article", "newspaper")
    _add(whole, "title", container, level="j" if in_journal else "m")
    _add(whole, "idno", reference.isbn, type="ISBN")
    _add_names(whole, "author", reference.container_authors, as_grobid)
    _add_names(whole, "editor", reference.editors, as_grobid)
    _add_names(whole, "editor", reference.translators, as_grobid, role="translator")
    if as_grobid:
        _add_institution(whole, reference.authors)
        if is_part and container and not in_journal:
            notes["book_title"] = container  # The Python client's JSON has no other place for it.
    _add(whole, "edition", reference.edition)
    _add_imprint(whole, reference)
    if series or reference.series_number:
        holder = etree.SubElement(root, "series")
        _add(holder, "title", series, level="s")
        _add(holder, "biblScope", reference.series_number, unit="volume")
    _add(root, "citedRange", reference.locator)
    for field, value in notes.items():
        _add(root, "note", value, type=field)
    _add(root, "note", reference.text, type="raw_reference")
    return root


def _without_misleading_fields(reference: Reference) -> tuple[Reference, dict[str, str]]:
    """Clients take any `author`, `editor` or `date` for the work's own, so these become notes."""
    notes = {
        "translator": "; ".join(map(Name.inverted, reference.translators)),
        "container_author": "; ".join(map(Name.inverted, reference.container_authors)),
        "original_year": reference.original_year or "",
        "accessed": reference.accessed or "",
    }
    rest = replace(
        reference, translators=[], container_authors=[], original_year=None, accessed=None
    )
    rest.volume = rest.volume or rest.series_number  # They look for it in the imprint.
    return rest, notes


def _add_institution(parent: Any, authors: list[Name]) -> None:
    """grobid-tei-xml drops an author that is no person, but reads this as the `institution`."""
    if bodies := "; ".join(name.literal for name in authors if name.literal):
        statement = etree.SubElement(parent, "respStmt")
        _add(statement, "resp", "author")
        _add(statement, "orgName", bodies)


def _add_imprint(parent: Any, reference: Reference) -> None:
    imprint = etree.SubElement(parent, "imprint")
    _add(imprint, "publisher", reference.publisher)
    _add(imprint, "pubPlace", reference.place)
    for field, unit in _SCOPES.items():
        _add(imprint, "biblScope", getattr(reference, field), unit=unit)
    if reference.pages:
        first, last = page_range(reference.pages)
        ends = {"from": first, "to": last} if last else {}
        _add(imprint, "biblScope", reference.pages, unit="page", **ends)
    dates = issued(reference), reference.original_year, reference.accessed
    for kind, date in zip(("published", "original", "accessed"), dates, strict=True):
        _add(imprint, "date", date, type=kind, when=printable(date or ""))
    if not len(imprint):
        etree.SubElement(imprint, "date")


def _add_names(
    parent: Any, tag: str, names: list[Name], as_grobid: bool, **attributes: str
) -> None:
    for name in names:
        if as_grobid and tag == "editor" and name.literal:
            _add(parent, tag, name.literal, **attributes)
        else:
            etree.SubElement(parent, tag, attributes).append(name_of(name, as_grobid=as_grobid))


def name_of(name: Name, *, as_grobid: bool = False) -> Any:
    """A persName, or a body's orgName."""
    if name.literal:
        body = etree.Element("orgName", {"type": "collaboration"} if as_grobid else {})
        body.text = printable(name.literal)
        return body
    person = etree.Element("persName")
    first, *middle = (_forenames(name) if as_grobid else []) or [name.given or ""]
    _add(person, "forename", first, type="first")
    _add(person, "forename", " ".join(middle), type="middle")
    _add(person, "surname", name.family)
    _add(person, "genName", name.suffix)
    return person


def _forenames(name: Name) -> list[str]:
    """Without stops: "B.M." and "BM" are two, and "H.-J." is one."""
    # In "LEE, ANN", capitals do not show that these are initials.
    most_initials = 2 if (name.family or "").isupper() else 3
    forenames: list[str] = []
    for word in _HYPHEN.sub(r"\1", name.given or "").replace(".", " ").split():
        are_initials = word.isalpha() and word.isupper() and len(word) <= most_initials
        forenames += word if are_initials else [word]
    return forenames


def _add(parent: Any, tag: str, text: str | None, **attributes: str) -> None:
    if text:
        etree.SubElement(parent, tag, attributes).text = printable(text)
