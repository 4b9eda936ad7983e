"""Catalogues in XML: MARCXML, OAI Dublin Core, and exports from Solr."""

import re
from collections.abc import Iterator
from typing import BinaryIO

from lxml import etree

from .names import Entry, Skipped, inverted_names

_PERSONS = re.compile(
    r"creator|contributor|author|editor|person|autor|verfasser|herausgeber", re.IGNORECASE
)
_MARC_PERSONS = ("100", "700")


def read_catalogue(stream: BinaryIO, skipped: Skipped) -> Iterator[Entry]:
    elements = etree.iterparse(stream, recover=True, resolve_entities=False, no_network=True)
    for _, element in elements:
        tag, parent = element.tag.rpartition("}")[2].rpartition(":")[2], element.getparent()
        if parent is None:
            break
        if tag == "subfield":
            if parent.get("tag") in _MARC_PERSONS and element.get("code") == "a":
                name = (element.text or "").replace("<<", "").replace(">>", "")
                # The full stop that closes a field belongs to the name only after an initial.
                yield from inverted_names(re.sub(r"(?<=\w{3})\.$", "", name.strip()), skipped)
        elif _PERSONS.search(element.get("name") or parent.get("name") or tag):
            yield from inverted_names(element.text or "", skipped)
        element.clear()
        if element.getprevious() is not None:
            del parent[0]
    for error in elements.error_log:
        skipped.add(f"line {error.line}: {error.message}")
