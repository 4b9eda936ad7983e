"""A network, chosen by its name and ready to be written."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

import numpy as np

from ...errors import AuthxError
from ..rows import Collection
from .edges import NETWORKS, Block
from .nodes import OF_PERSONS, OF_WORKS, Attributes, Node, nodes_of

MAX_EDGES = 50_000_000  # some 3 GB of XML
_OF_CITATIONS: Attributes = {"mentions": int, "self_citation": bool}

# The positions of two nodes, the weight, and then the values of the edge's attributes.
Edge = tuple[int, ...]


@dataclass(slots=True)
class Network:
    name: str
    is_directed: bool
    node_attributes: Attributes
    edge_attributes: Attributes
    nodes: list[Node]  # only those that have an edge
    n_edges: int
    edges: Callable[[], Iterator[Edge]]  # Each call computes them anew.


def build_network(
    collection: Collection, name: str, *, min_weight: int = 1, top: int | None = None
) -> Network:
    name = choose_network(name)
    if min_weight < 1 or (top is not None and top < 1):
        raise AuthxError("--min-weight and --top must be 1 or more.")
    members, blocks = NETWORKS[name](collection, min_weight, top)
    is_linked, n_edges = _survey(blocks(), len(members))
    positions = np.cumsum(is_linked) - 1

    def edges() -> Iterator[Edge]:
        for sources, targets, *values in blocks():
            columns = positions[sources], positions[targets], *values
            yield from zip(*(column.tolist() for column in columns), strict=True)

    linked = [members[position] for position in np.flatnonzero(is_linked).tolist()]
    is_directed = name == "citation"
    return Network(
        name=name,
        is_directed=is_directed,
        node_attributes=OF_PERSONS if name == "author-co-citation" else OF_WORKS,
        edge_attributes=_OF_CITATIONS if is_directed else {},
        nodes=nodes_of(linked, collection),
        n_edges=n_edges,
        edges=edges,
    )


def choose_network(name: str) -> str:
    """Also as in "Cocitation", "author_co_citations" or "bibliographic coupling"."""
    letters = re.sub(r"[-_ ]|^bibliographic|^direct|s$", "", name.lower())
    for known in NETWORKS:
        if letters == known.replace("-", ""):
            return known
    raise AuthxError(f"Unknown network {name!r}. Choose from {', '.join(NETWORKS)}.")


def _survey(blocks: Iterable[Block], n_members: int) -> tuple[np.ndarray, int]:
    """Which members have an edge, and how many edges there are."""
    is_linked, n_edges = np.zeros(n_members, bool), 0
    for sources, targets, *_ in blocks:
        is_linked[sources] = is_linked[targets] = True
        n_edges += len(sources)
        if n_edges > MAX_EDGES:
            raise AuthxError(
                f"This network has more than {MAX_EDGES:,} edges. "
                "Keep the strong ones with --min-weight, or the main nodes with --top."
            )
    return is_linked, n_edges
