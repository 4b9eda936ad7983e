"""Catalogues in XML: MARCXML, OAI Dublin Core, and exports from Solr."""

import re
import unicodedata
from collections.abc import Iterator
from typing import Any, BinaryIO

from lxml import etree

from ...words.particles import TRAILING_PARTICLES, particle_in
from .counted_names import CountedName, Skipped, inverted_names

_PERSONS = re.compile(
    r"creator|contributor|author|editor|person|autor|verfasser|herausgeber", re.IGNORECASE
)
_MARC_PERSONS = ("100", "700")
_MARC_FAMILY = "3"  # as in "Fugger, Familie"
_NOT_SORTED_ON = re.compile("<<|>>|[\x98\x9c]")
_CLOSING_STOP = re.compile(r"(?<=[^\W\d_]{2})(?<!\b(?:Th|Ch|Ph|St))\.$")


def read_catalogue(stream: BinaryIO, skipped: Skipped) -> Iterator[CountedName]:
    elements = etree.iterparse(stream, recover=True, resolve_entities=False, no_network=True)
    for _, element in elements:
        tag, parent = element.tag.rpartition("}")[2].rpartition(":")[2], element.getparent()
        if parent is None:
            break
        if tag == "subfield":
            continue  # It is read with its field.
        if tag == "datafield" and element.get("tag") in _MARC_PERSONS:
            if element.get("ind1") != _MARC_FAMILY:
                yield from inverted_names(_marc_name(element), skipped)
        elif _PERSONS.search(element.get("name") or parent.get("name") or tag):
            yield from inverted_names(_without_closing_signs(element.text or ""), skipped)
        element.clear()
        if element.getprevious() is not None:
            del parent[0]
    for error in elements.error_log:
        skipped.add(f"line {error.line}: {error.message}")


def _marc_name(field: Any) -> str:
    """$a is the name. $c holds titles, such as "Freiherr von", and their particle belongs to it."""
    subfields = [(part.get("code"), _without_closing_signs(part.text or "")) for part in field]
    name = next((text for code, text in subfields if code == "a"), "")
    if TRAILING_PARTICLES.search(name) or name[:1].islower():
        return name
    particles = (particle_in(text) for code, text in subfields if code == "c")
    return name + next((f" {particle}" for particle in particles if particle), "")


def _without_closing_signs(text: str) -> str:
    """The full stop that closes a field belongs to the name only after an initial."""
    text = unicodedata.normalize("NFC", " ".join(_NOT_SORTED_ON.sub("", text).split()))
    return _CLOSING_STOP.sub("", text.rstrip(" ,"))
