"""A network as GraphML, which most programs for graphs read."""

from collections.abc import Iterable, Iterator
from typing import BinaryIO

from ..index.networks.network import Network
from ..index.networks.nodes import Value
from .graph_xml import PROLOGUE, TYPES, write_text, xml_text, xml_values


def write(network: Network, stream: BinaryIO) -> None:
    write_text(_lines(network), stream)


def _lines(network: Network) -> Iterator[str]:
    # Nodes and edges both have mentions, and no two keys may have one id.
    of_nodes = {name: (name, kind) for name, kind in network.node_attributes.items()}
    of_edges = {f"edge_{name}": (name, kind) for name, kind in network.edge_attributes.items()}
    yield PROLOGUE
    yield '<graphml xmlns="http://graphml.graphdrawing.org/xmlns">\n'
    yield '<key id="label" for="node" attr.name="label" attr.type="string"/>\n'
    yield '<key id="weight" for="edge" attr.name="weight" attr.type="double"/>\n'
    for owner, keys in (("node", of_nodes), ("edge", of_edges)):
        for key, (name, kind) in keys.items():
            yield f'<key id="{key}" for="{owner}" attr.name="{name}" attr.type="{TYPES[kind]}"/>\n'
    direction = "directed" if network.is_directed else "undirected"
    yield f'<graph id="{network.name}" edgedefault="{direction}">\n'
    ids = [xml_text(node.id) for node in network.nodes]
    for id, (_, label, values) in zip(ids, network.nodes, strict=True):
        yield f'<node id="{id}">{_data(("label", *of_nodes), (label, *values))}</node>\n'
    for source, target, weight, *further in network.edges():
        data = f'<data key="weight">{weight}</data>{_data(of_edges, further) if further else ""}'
        yield f'<edge source="{ids[source]}" target="{ids[target]}">{data}</edge>\n'
    yield "</graph>\n</graphml>\n"


def _data(keys: Iterable[str], values: Iterable[Value | None]) -> str:
    return "".join(f'<data key="{key}">{text}</data>' for key, text in xml_values(keys, values))
