"""Stream XML: MARC records in any wrapper, and the persons of Dublin Core and Solr."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import BinaryIO

from lxml import etree

from ...errors import ReadError
from .marc import MarcField, marc_record, without_closing_signs
from .record import Record
from .skipped import Skipped
from .written_names import names_in

_PERSONS = re.compile(
    r"creator|contributor|author|editor|person|autor|verfasser|herausgeber", re.IGNORECASE
)


def read_xml(stream: BinaryIO, skipped: Skipped) -> Iterator[Record]:
    elements = etree.iterparse(stream, recover=True, resolve_entities=False, no_network=True)
    try:
        yield from _records(element for _, element in elements)
    except etree.XMLSyntaxError as error:
        raise ReadError("unreadable", f"This is not valid XML ({error}).") from None
    for entry in elements.error_log:
        skipped.add(f"line {entry.line}: {entry.message}")


def _records(elements: Iterator[etree._Element]) -> Iterator[Record]:
    fields: list[MarcField] = []
    owner = None  # of the fields
    for element in elements:
        tag = _local_name(element.tag)
        if tag == "subfield":
            continue  # It is read with its field.
        parent = element.getparent()
        if tag in ("datafield", "controlfield", "leader"):
            fields.append(_marc_field(element, tag))
            owner = parent
        elif element is owner:
            yield marc_record(fields)
            fields = []
        elif parent is not None and _PERSONS.search(
            element.get("name") or parent.get("name") or tag
        ):
            names = names_in(without_closing_signs(element.text or ""))
            if counted := [name for _, name in names]:
                yield Record(counted=counted)
        if parent is None:
            break
        element.clear()
        if element.getprevious() is not None:
            del parent[0]
    if fields:  # The file is cut short.
        yield marc_record(fields)


@lru_cache(1024)
def _local_name(tag: str) -> str:
    return tag.rpartition("}")[2].rpartition(":")[2]


def _marc_field(element: etree._Element, tag: str) -> MarcField:
    if tag != "datafield":
        return MarcField(element.get("tag") or tag, "", "", [("", element.text or "")])
    subfields = [(part.get("code") or "", part.text or "") for part in element]
    get = element.get
    return MarcField(get("tag", ""), get("ind1", " "), get("ind2", " "), subfields)
