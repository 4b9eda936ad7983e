"""Stream what the GND says of its persons. No graph of its dump fits in memory."""

import unicodedata
from collections.abc import Collection, Iterable, Iterator
from pathlib import Path
from typing import Any, BinaryIO

import pyoxigraph

from ...errors import AuthxError, ReadError
from ...plumbing.files import head_of, naming, opened
from ...plumbing.folders import files_in
from ..persons import normalised, particles_first
from .person_ids import orcid_in
from .skipped import Skipped
from .syntaxes import EMPTY, RDF, RDF_SUFFIXES, syntax_of

Fact = tuple[str, str, str]  # the bare GND id, a kind, and its value
KINDS = ("name", "variant", "differentiated", "born", "died", "active", "title", "orcid")

# Before 2019 it began with http.
NAMESPACES = [f"{scheme}://d-nb.info/standards/elementset/gnd#" for scheme in ("https", "http")]
_PARTS = ("surname", "forename", "prefix", "personalName")
_PROPERTIES = {
    "preferredNameEntityForThePerson": "name", "variantNameEntityForThePerson": "variant",
    "dateOfBirth": "born", "dateOfDeath": "died", "periodOfActivity": "active",
    "publication": "title", **{part: part for part in _PARTS},
}  # fmt: skip
_MEANINGS = {
    "http://www.w3.org/1999/02/22-rdf-syntax-ns#type": "differentiated",
    "http://www.w3.org/2002/07/owl#sameAs": "orcid",
    **{space + name: meaning for space in NAMESPACES for name, meaning in _PROPERTIES.items()},
}
_DIFFERENTIATED = {space + "DifferentiatedPerson" for space in NAMESPACES}
_FORMATS = "Turtle, N-Triples, RDF/XML or JSON-LD"
# A name's triples are taken to be complete once this many later names have begun.
LAG = 20_000


def read_authority(path: Path) -> Iterator[Fact]:
    """The facts of a file or folder, in no order. An id without a "name" is not a person's."""
    has_persons = False
    for file in files_in(path, RDF_SUFFIXES | {".xml", ".json"}):
        skipped = Skipped()
        with naming(file), opened(file) as stream:
            for fact in facts_in(stream, _rdf_syntax(head_of(stream), file), skipped):
                has_persons = has_persons or fact[1] == "name"
                yield fact
        skipped.warn(file)
    if not has_persons:
        raise AuthxError(
            f"{path}: It has no person of the GND: nothing has a preferredNameEntityForThePerson. "
            f"Give the GND's dump of persons, as {_FORMATS}."
        )


def facts_in(
    stream: BinaryIO, syntax: str, skipped: Skipped, kinds: Collection[str] = KINDS
) -> Iterator[Fact]:
    """`syntax` is a file extension. A name is "family\\tgiven"."""
    names = _Names(kinds, skipped)
    parts, links = names.parts, names.links
    # Variants are always followed, or their nodes would pile up.
    wanted = {*kinds, *_PARTS, "variant"}
    meaning_of = {
        pyoxigraph.NamedNode(name): meaning
        for name, meaning in _MEANINGS.items()
        if meaning in wanted
    }.get
    triples: Any = pyoxigraph.parse(
        stream, pyoxigraph.RdfFormat.from_extension(syntax), lenient=True
    )
    has_names = False
    while True:
        try:
            for triple in triples:
                meaning = meaning_of(triple.predicate)
                if meaning is None:
                    continue
                subject, value = triple.subject.value, triple.object.value
                if meaning in parts:
                    parts[meaning][subject] = value
                elif meaning in ("name", "variant"):
                    has_names = True
                    links.append((subject, meaning, value))
                    if len(links) == 2 * LAG:
                        yield from names.settle_oldest()
                elif meaning == "differentiated":
                    if value in _DIFFERENTIATED:
                        yield _bare(subject), meaning, ""
                elif meaning == "orcid":
                    if "orcid" in value and (orcid := orcid_in(value)):
                        yield _bare(subject), meaning, orcid
                else:
                    yield _bare(subject), meaning, unicodedata.normalize("NFC", value)
            break
        except (SyntaxError, AttributeError) as error:
            skipped.add(str(error))
            # These two parsers cannot find their way back after an error.
            if syntax in ("rdf", "jsonld"):
                if not has_names:
                    raise ReadError("unreadable", f"This is not valid RDF ({error}).") from None
                break
    yield from names.settle_all()


class _Names:
    """Joins persons to the nodes of their names, which may come before them or after."""

    def __init__(self, kinds: Collection[str], skipped: Skipped) -> None:
        self.kinds, self.skipped = kinds, skipped
        self.parts = {part: dict[str, str]() for part in _PARTS}  # each by its node
        self.links: list[tuple[str, str, str]] = []  # person, kind, node
        self.waiting: list[tuple[str, str, str]] = []  # for a node that is far away

    def settle_oldest(self) -> Iterator[Fact]:
        surnames, _, _, personal_names = self.parts.values()
        ripe: list[tuple[str, str, str]] = []
        for link in self.links[:LAG]:
            is_known = link[2] in surnames or link[2] in personal_names
            (ripe if is_known else self.waiting).append(link)
        del self.links[:LAG]
        return self._facts(ripe)

    def settle_all(self) -> Iterator[Fact]:
        return self._facts(self.waiting + self.links)

    def _facts(self, links: Iterable[tuple[str, str, str]]) -> Iterator[Fact]:
        surnames, forenames, prefixes, personal_names = self.parts.values()
        for person, kind, node in links:
            family, given = surnames.pop(node, ""), forenames.pop(node, "")
            prefix, personal_name = prefixes.pop(node, ""), personal_names.pop(node, "")
            if kind not in self.kinds or not (family or personal_name):
                continue
            parts = particles_first(family, given, prefix) if family else (personal_name, "")
            if name := normalised(*parts):
                yield _bare(person), kind, "\t".join(name)
            else:
                self.skipped.add(", ".join(parts))


def _bare(address: str) -> str:
    return address.rpartition("/gnd/")[2]


def _rdf_syntax(head: bytes, path: Path) -> str:
    if not head:
        raise ReadError("unreadable", EMPTY)
    if (syntax := syntax_of(head, path, "persons of the GND")) not in RDF:
        raise ReadError("unreadable", f"This is not RDF. Give the GND's persons as {_FORMATS}.")
    return syntax
