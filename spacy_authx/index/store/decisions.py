"""A user's merges and splits. Each pins the members that it is about."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from ...errors import AuthxError
from ..matching.citers import Citers
from ..matching.linkage import Graph, link
from ..matching.pairs import neighbours
from ..persons import person_clusters
from ..persons.marks import marks_of
from ..works import work_clusters
from .annotated import COUNTED
from .changes import Changes
from .clusters import recompute_if_outdated, settle, signatures_in, stored_forms
from .database import LISTED, column, integers, listed
from .ids import PERSON, REFERENCE, WORK, Kind, Named, new_ids, resolve, retire

WINDOW = 100  # of `neighbours`, among the forms of a work that is split
Side = list[int]  # the ids of references, or of names


def merge(changes: Changes, ids: Sequence[str]) -> str:
    """Return the id that stays, which is the first."""
    named = [resolve(changes.database, own) for own in ids]
    kind, numbers = _one_kind(named), list(dict.fromkeys(own.current for own in named))
    if len({own.number for own in named}) < 2:
        raise AuthxError("Name two or more works, or two or more persons, to merge.")
    sides = {number: _members(changes, kind, number) for number in numbers}
    for number, members in sides.items():
        _pin(changes, kind, members, numbers[0], merged_from=number if len(numbers) > 1 else None)
        if number != numbers[0]:
            retire(changes.database, kind, number, numbers[0])
    settle(changes)
    return kind.id(numbers[0])


def split(changes: Changes, ids: Sequence[str]) -> list[str]:
    """Return the ids of the parts. docs/citation-index.md says what the ids can name."""
    recompute_if_outdated(changes)
    named = [resolve(changes.database, own) for own in ids]
    kind = _one_kind(named[:1])
    if len({own.kind for own in named}) > 1:
        sides = _taken_out(changes, named[0], named[1:])
    else:
        sides = {}
        for number in dict.fromkeys(own.current for own in named):
            n_named = len({own.number for own in named if own.current == number})
            if n_named == 1 and len({own.current for own in named}) > 1:
                sides[number] = _members(changes, kind, number)
            else:
                sides |= _parts(changes, kind, number)
    for number, members in sides.items():
        _pin(changes, kind, members, number)
    settle(changes)
    return list(map(kind.id, sides))


def _one_kind(named: Sequence[Named]) -> Kind:
    kinds = {own.kind for own in named}
    if len(kinds) != 1 or REFERENCE in kinds:
        raise AuthxError("Name works (W…) or persons (P…), and not some of each.")
    return kinds.pop()


def _members(changes: Changes, kind: Kind, number: int) -> Side:
    return column(changes.database, f"SELECT id FROM {kind.table} WHERE {kind.name} = ?", number)


def _pin(
    changes: Changes, kind: Kind, members: Side, number: int, merged_from: int | None = None
) -> None:
    database, chosen = changes.database, listed(members)
    refs = f"SELECT {kind.ref} FROM {kind.table} WHERE id IN {LISTED}"
    changes.touch(refs, chosen)
    database.execute("DELETE FROM heirs WHERE kind = ? AND id = ?", (kind.name, number))
    database.execute(
        f"UPDATE {kind.table} SET {kind.name} = ?, is_pinned = 1, merged_from = ? "
        f"WHERE id IN {LISTED}",
        (number, merged_from, chosen),
    )
    changes.touch(refs, chosen)


def _taken_out(changes: Changes, whole: Named, parts: Sequence[Named]) -> dict[int, Side]:
    """What stays and what leaves. References can leave a work or a person, and works a person."""
    kind, leaving = whole.kind, set()
    table = "refs" if kind is WORK else "names JOIN refs ON refs.id = ref"
    for part in parts:
        condition = f"{kind.name} = ? AND refs.{part.kind.name} = ?"
        query = f"SELECT {kind.table}.id FROM {table} WHERE {condition}"
        fits = part.kind not in (kind, PERSON)
        if not (found := fits and column(changes.database, query, whole.current, part.current)):
            name = kind.id(whole.current)
            raise AuthxError(f"{part.kind.id(part.number)} is no part of {name}. See `index show`.")
        leaving.update(found)
    if not (staying := set(_members(changes, kind, whole.current)) - leaving):
        raise AuthxError(f"That is all of {kind.id(whole.current)}. Name only what is to leave it.")
    return _numbered(changes, kind, whole.current, [sorted(staying), sorted(leaving)])


def _parts(changes: Changes, kind: Kind, number: int) -> dict[int, Side]:
    """As they were before the user merged them, or else as they hold together least."""
    query = f"SELECT merged_from, id FROM {kind.table} WHERE {kind.name} = ? AND merged_from"
    former = defaultdict(list)
    for old, member in changes.database.execute(query, (number,)):
        former[old].append(member)
    if len(former) > 1:
        return dict(sorted(former.items(), key=lambda side: side[0] != number))
    nodes, graph = (_graph_of_forms if kind is WORK else _graph_of_signatures)(changes, number)
    if len(nodes) == 1:
        sides = list(_by_paper(changes, kind, nodes[0]).values())
    else:
        # Join from the strongest edges down, and stop when two clusters are left.
        levels = np.quantile(np.append(graph.weights, 0), np.linspace(1, 0, 20)).astype(np.int64)
        clusters = link(graph, levels.tolist(), np.zeros(len(nodes)), n_joins=len(nodes) - 2)
        sides = [
            [member for n in np.flatnonzero(clusters == own) for member in nodes[n]]
            for own in np.unique(clusters)
        ]
    members = [member for side in sides for member in side]
    if len(sides) < 2 or _is_one_reference(changes, kind, members):
        raise AuthxError(f"{kind.id(number)} has only one reference, and so cannot be split.")
    return _numbered(changes, kind, number, sorted(sides, key=len, reverse=True))


def _by_paper(changes: Changes, kind: Kind, members: Side) -> dict[int, Side]:
    """The copies of a paper stay together."""
    query = f"""SELECT counted_as, own.id FROM {kind.table} own
        JOIN refs ON refs.id = own.{kind.ref} JOIN files ON files.id = refs.file
        WHERE own.id IN {LISTED}"""
    sides = defaultdict(list)
    for paper, member in changes.database.execute(query, (listed(members),)):
        sides[paper].append(member)
    return sides


def _is_one_reference(changes: Changes, kind: Kind, members: Side) -> bool:
    query = f"""SELECT 1 FROM {kind.table} own JOIN refs ON refs.id = own.{kind.ref}
        WHERE own.id IN {LISTED} AND {COUNTED} LIMIT 2"""
    return len(column(changes.database, query, listed(members))) < 2


def _graph_of_forms(changes: Changes, work: int) -> tuple[list[Side], Graph]:
    query = "SELECT form, file, id FROM refs WHERE work = ?"
    their_forms, files, refs = integers(changes.database, query, work)
    ids, nodes = np.unique(their_forms, return_inverse=True)
    forms = list(map(stored_forms(changes.database, ids).pop, ids.tolist()))
    pairs = neighbours((np.zeros(len(ids)), np.arange(len(ids)), WINDOW))
    graph = work_clusters.weighed(forms, Citers.of(nodes, files, len(ids)), pairs, changes.model)
    return [refs[nodes == n].tolist() for n in range(len(ids))], graph


def _graph_of_signatures(changes: Changes, person: int) -> tuple[list[Side], Graph]:
    blocks = column(changes.database, "SELECT DISTINCT block FROM names WHERE person = ?", person)
    signatures, forms = signatures_in(changes.database, blocks)
    names = [[name.id for name in own.occurrences if name.person == person] for own in signatures]
    signatures = [own for own, theirs in zip(signatures, names, strict=True) if theirs]
    graph = person_clusters.weighed(signatures, forms, marks_of(signatures), changes.model)
    return list(filter(None, names)), graph


def _numbered(changes: Changes, kind: Kind, number: int, sides: list[Side]) -> dict[int, Side]:
    """The first keeps the id."""
    numbers = [number, *new_ids(changes.database, kind, len(sides) - 1).tolist()]
    return dict(zip(numbers, sides, strict=True))
