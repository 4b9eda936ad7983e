"""Names that a SPARQL query selects from a graph of any vocabulary. The graph is held in memory."""

from collections.abc import Iterator
from typing import Any, BinaryIO

import rdflib

from ...errors import ReadError
from ...records.reference import Name
from .record import Record
from .written_names import names_in

_FORMATS = {"ttl": "turtle", "nt": "nt", "rdf": "xml", "jsonld": "json-ld"}


def read_query(stream: BinaryIO, syntax: str, query: str) -> Iterator[Record]:
    """The query selects ?family and ?given, or a ?name that is "Family, Given"."""
    try:
        graph = rdflib.Graph().parse(data=stream.read(), format=_FORMATS[syntax])
    except Exception as error:  # Each of its parsers has errors of its own.
        raise ReadError("unreadable", f"This is not valid RDF ({error}).") from None
    try:
        rows: Any = graph.query(query)
        selected = set(map(str, rows.vars or ()))
        found = [row.asdict() for row in rows] if selected else []
    except Exception as error:
        raise ReadError("unreadable", f"The SPARQL query failed ({error}).") from None
    if not {"family", "given"} <= selected and "name" not in selected:
        raise ReadError("unreadable", "The SPARQL query must select ?family and ?given, or ?name.")
    for row in found:
        if "family" in row:
            yield Record(counted=[Name(str(row["family"]), str(row.get("given", "")))])
        else:
            yield Record(counted=[name for _, name in names_in(str(row.get("name", "")))])
