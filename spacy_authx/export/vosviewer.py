"""A network as VOSviewer's JSON. Its links have no direction and no attributes."""

from collections.abc import Iterable
from html import escape
from itertools import islice
from typing import Any, BinaryIO
from urllib.parse import quote

from ..errors import AuthxError
from ..index.networks.network import Network
from ..index.networks.nodes import Node
from ..plumbing.json_text import json_bytes
from ..plumbing.plain_text import printable

MIN_ITEMS = 3
_WEIGHTS = {
    "citing_papers": "Citations", "mentions": "Mentions", "self_citations": "Self-citations",
    "works": "Works",
}  # fmt: skip
_SCORES = {"year": "Year", "in_collection": "In the collection"}
_RESOLVERS = {
    "doi": "https://doi.org/", "orcid": "https://orcid.org/", "gnd": "https://d-nb.info/gnd/",
}  # fmt: skip
_ELEMENTS_AT_ONCE = 10_000


def write(network: Network, stream: BinaryIO) -> None:
    if len(network.nodes) < MIN_ITEMS:
        raise AuthxError(
            "VOSviewer refuses a network with no links or fewer than three items, and this one has "
            f"{'only two items' if network.n_edges else 'no links'}. "
            "Lower --min-weight, raise --top, or add papers."
        )
    info = {"description": "Written by spacy-authx", "title": f"The {network.name} network"}
    stream.write(b'{"info": %s, "network": {"items": ' % json_bytes(info))
    items = (_item(number, node, network) for number, node in enumerate(network.nodes, 1))
    _write_array(map(json_bytes, items), stream)
    stream.write(b', "links": ')
    link = b'{"source_id": %d, "target_id": %d, "strength": %d}'
    _write_array((link % (edge[0] + 1, edge[1] + 1, edge[2]) for edge in network.edges()), stream)
    stream.write(b"}}\n")


def _item(number: int, node: Node, network: Network) -> dict[str, Any]:
    pairs = zip(network.node_attributes, node.values, strict=True)
    known: dict[str, Any] = {name: value for name, value in pairs if value is not None}
    item = {
        "id": number,
        "label": node.label,
        # This is shown as HTML.
        "description": escape(printable(f"{known.get('title', node.label)} ({node.id})")),
        "weights": {shown: known[name] for name, shown in _WEIGHTS.items() if name in known},
        "scores": {shown: int(known[name]) for name, shown in _SCORES.items() if name in known},
    }
    for name, resolver in _RESOLVERS.items():
        if name in known:
            return item | {"url": resolver + quote(printable(known[name]))}
    return item


def _write_array(elements: Iterable[bytes], stream: BinaryIO) -> None:
    elements, separator = iter(elements), b"\n"
    stream.write(b"[")
    while chunk := b",\n".join(islice(elements, _ELEMENTS_AT_ONCE)):
        stream.write(separator + chunk)
        separator = b",\n"
    stream.write(b"\n]")
