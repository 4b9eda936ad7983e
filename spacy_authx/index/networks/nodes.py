"""The works and persons of a network, with their labels and attributes."""

from collections import Counter
from typing import NamedTuple

from ...plumbing.plain_text import printable
from ..citing import creators_of, file_name, year_of
from ..rows import Collection, Person, Work

LABEL_PART = 40  # characters of a name or title

Value = str | int | bool
Attributes = dict[str, type]

_COUNTS: Attributes = {"citing_papers": int, "mentions": int, "self_citations": int}
OF_WORKS: Attributes = {"title": str, "year": int, "doi": str, **_COUNTS, "in_collection": bool}
OF_PERSONS: Attributes = {"works": int, **_COUNTS, "in_collection": bool, "gnd": str, "orcid": str}


class Node(NamedTuple):
    id: str
    label: str
    values: tuple[Value | None, ...]  # of the network's `node_attributes`


def nodes_of(members: list[Work | Person], collection: Collection) -> list[Node]:
    sources = {paper.work.id: paper.source for paper in collection.papers}
    writers = {person for paper in collection.papers for person in creators_of(paper.work)}
    nodes = [
        _work_node(member, sources.get(member.id))
        if isinstance(member, Work)
        else _person_node(member, member.id in writers)
        for member in members
    ]
    uses = Counter(node.label for node in nodes)
    return [
        node if uses[node.label] == 1 else node._replace(label=f"{node.label} ({node.id})")
        for node in nodes
    ]


def _work_node(work: Work, source: str | None) -> Node:
    """`source` is that of its paper, if it is in the collection."""
    reference = work.reference
    names, year = reference.authors or reference.editors, year_of(reference)
    name = _shortened(names[0].family or names[0].inverted()) if names else ""
    title = reference.title or (file_name(source) if source else reference.container)
    head = f"{name} {year or ''}".strip()
    label = ": ".join(filter(None, (head, _shortened(title or reference.text))))
    counts = work.papers, work.mentions, work.self_citations
    values = reference.title, year, reference.doi, *counts, source is not None
    return Node(work.id, label or work.id, values)


def _person_node(person: Person, has_paper: bool) -> Node:
    counts = person.works, person.papers, person.mentions, person.self_citations
    label = _shortened(person.name) or person.id
    return Node(person.id, label, (*counts, has_paper, person.gnd, person.orcid))


def _shortened(text: str) -> str:
    text = " ".join(printable(text).split())
    if len(text) <= LABEL_PART:
        return text
    return text[:LABEL_PART].rsplit(" ", 1)[0].rstrip(".,:;") + "…"
