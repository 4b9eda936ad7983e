"""A network as GEXF 1.2, which is Gephi's own format."""

from collections.abc import Iterable, Iterator
from typing import BinaryIO

from ..index.networks.network import Network
from ..index.networks.nodes import Attributes, Value
from .graph_xml import PROLOGUE, TYPES, write_text, xml_text, xml_values


def write(network: Network, stream: BinaryIO) -> None:
    write_text(_lines(network), stream)


def _lines(network: Network) -> Iterator[str]:
    of_nodes, of_edges = network.node_attributes, network.edge_attributes
    yield PROLOGUE
    yield '<gexf xmlns="http://www.gexf.net/1.2draft" version="1.2">\n'
    yield f"<meta><creator>spacy-authx</creator><description>{network.name}</description></meta>\n"
    yield f'<graph defaultedgetype="{"directed" if network.is_directed else "undirected"}">\n'
    yield from _declarations("node", of_nodes)
    yield from _declarations("edge", of_edges)
    yield "<nodes>\n"
    ids = [xml_text(node.id) for node in network.nodes]
    for id, (_, label, values) in zip(ids, network.nodes, strict=True):
        yield f'<node id="{id}" label="{xml_text(label)}">{_values(of_nodes, values)}</node>\n'
    yield "</nodes>\n<edges>\n"
    for number, (source, target, weight, *further) in enumerate(network.edges()):
        end = f">{_values(of_edges, further)}</edge>" if further else "/>"
        ends = f'source="{ids[source]}" target="{ids[target]}"'
        yield f'<edge id="{number}" {ends} weight="{weight}"{end}\n'
    yield "</edges>\n</graph>\n</gexf>\n"


def _declarations(owner: str, attributes: Attributes) -> Iterator[str]:
    if attributes:
        yield f'<attributes class="{owner}">\n'
        for name, kind in attributes.items():
            yield f'<attribute id="{name}" title="{name}" type="{TYPES[kind]}"/>\n'
        yield "</attributes>\n"


def _values(attributes: Attributes, values: Iterable[Value | None]) -> str:
    known = xml_values(attributes, values)
    elements = "".join(f'<attvalue for="{name}" value="{text}"/>' for name, text in known)
    return f"<attvalues>{elements}</attvalues>"
