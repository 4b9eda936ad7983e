"""Stream the persons of the GND. No graph of its dump fits in memory."""

from collections.abc import Iterator
from typing import Any, BinaryIO

import pyoxigraph

from ...errors import ReadError
from ..persons import particles_first
from .counted_names import CountedName, Skipped

# Before 2019 it began with http.
NAMESPACES = [f"{scheme}://d-nb.info/standards/elementset/gnd#" for scheme in ("https", "http")]
_SURNAME, _FORENAME, _PREFIX, _PERSONAL, _PREFERRED, _VARIANT, _TYPE = range(7)
_PROPERTIES = (
    "surname", "forename", "prefix", "personalName", "preferredNameEntityForThePerson",
    "variantNameEntityForThePerson",
)  # fmt: skip
_ROLES = {space + name: role for space in NAMESPACES for role, name in enumerate(_PROPERTIES)}
_ROLES["http://www.w3.org/1999/02/22-rdf-syntax-ns#type"] = _TYPE
_DIFFERENTIATED = {space + "DifferentiatedPerson" for space in NAMESPACES}
# A record's triples are taken to be complete once this many later names have begun.
LAG = 20_000


def read_gnd(
    stream: BinaryIO, syntax: str, skipped: Skipped, *, all_persons: bool, variants: bool
) -> Iterator[CountedName]:
    """`syntax` is a file extension. A name's node may come before its person, or after."""
    surnames, forenames, prefixes, personal = parts = [dict[Any, str]() for _ in range(4)]
    links: list[tuple[int, Any, int]] = []
    waiting: list[tuple[int, Any, int]] = []
    untyped: list[tuple[int, CountedName]] = []
    differentiated: set[int] = set()

    def settle(ripe: list[tuple[int, Any, int]], last: bool) -> Iterator[CountedName]:
        for link in ripe:
            person, node, role = link
            if not last and node not in surnames and node not in personal:
                waiting.append(link)
                continue
            surname, forename = surnames.pop(node, None), forenames.pop(node, None)
            prefix, _ = prefixes.pop(node, ""), personal.pop(node, None)
            if surname and forename and (variants or role == _PREFERRED):
                entry = *particles_first(surname, forename, prefix), 1
                if all_persons or person in differentiated:
                    yield entry
                else:
                    untyped.append((person, entry))

    triples = pyoxigraph.parse(stream, pyoxigraph.RdfFormat.from_extension(syntax), lenient=True)
    role_of = {pyoxigraph.NamedNode(name): role for name, role in _ROLES.items()}.get
    while True:
        try:
            for triple in triples:
                role = role_of(triple.predicate)
                if role is None:
                    continue
                if role <= _PERSONAL:
                    parts[role][triple.subject.value] = triple.object.value
                elif role != _TYPE:
                    links.append((hash(triple.subject), triple.object.value, role))
                    if len(links) == 2 * LAG:
                        yield from settle(links[:LAG], last=False)
                        del links[:LAG]
                elif triple.object.value in _DIFFERENTIATED:
                    differentiated.add(hash(triple.subject))
            break
        except (SyntaxError, AttributeError) as error:
            skipped.add(str(error))
            # These two parsers cannot find their way back after an error.
            if syntax in ("rdf", "jsonld"):
                if not links:
                    raise ReadError("unreadable", f"This is not valid RDF ({error}).") from None
                break
    yield from settle(waiting + links, last=True)
    yield from (entry for person, entry in untyped if person in differentiated)
