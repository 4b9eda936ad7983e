"""Cluster again only what has changed. The result is the same as if all were clustered anew."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import groupby, islice
from operator import itemgetter

import numpy as np

from ...plumbing.hashing import HashIndex
from ...plumbing.threads import no_garbage_collection
from ...records.reference import Name
from ..matching.citers import Citers
from ..matching.model import IndexModel
from ..matching.pairs import Pairs
from ..persons.person_clusters import cluster_signatures
from ..persons.signatures import INITIAL_BITS, Occurrence, Signature, block_of, signatures_of
from ..works.blocking import N_KEYS
from ..works.forms import Form
from ..works.work_clusters import candidates, cluster_forms
from .changes import Changes, Stale, decode_record
from .database import LISTED, Database, column, integers, listed, set_setting, setting
from .ids import PERSON, WORK, assign
from .papers import refresh_papers

METHOD = 1  # Raise it with any change to forms, keys, blocks or clustering.
BLOCKS = 20_000  # that are clustered together
_KEYED = np.dtype([("id", "i8"), ("rank", "i8"), ("component", "i8"), ("keys", f"V{8 * N_KEYS}")])


@no_garbage_collection()
def settle(changes: Changes) -> None:
    """Bring papers, works and persons up to date, in this order: each depends on the last."""
    changes.flush()
    recompute_if_outdated(changes)
    if changes.stale.papers:
        refresh_papers(changes)
    database, stale, changes.stale = changes.database, changes.stale, Stale()
    if stale.forms:
        stale.works |= _cluster_works(database, stale.forms, changes.model)
    if stale.works:
        stale.blocks |= _blocks_of_works(database, stale.works)
    if stale.blocks:
        _cluster_persons(database, stale.blocks, changes.model)


def recompute_if_outdated(changes: Changes) -> None:
    """If the index was made with another `METHOD` or model. Ids, pins and links stay."""
    database, method = changes.database, f"{METHOD} {changes.model.fingerprint}"
    if setting(database, "method", method) != method:
        database.execute("DELETE FROM forms")
        for ref, content in database.execute("SELECT ref, json FROM records"):
            changes.recompute_form(ref, decode_record(content))
        changes.flush()
        changes.touch("SELECT id FROM refs")
        changes.stale.papers = True
    set_setting(database, "method", method)


def _keyed_forms(database: Database) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The id, the component and the keys of every form, in the order of their ranks."""
    forms = np.fromiter(database.execute("SELECT id, rank, component, keys FROM forms"), _KEYED)
    order = np.lexsort((forms["id"], forms["rank"]))
    keys = forms["keys"][order].view("<u8").reshape(-1, N_KEYS)
    return forms["id"][order], forms["component"][order], keys


def stored_forms(database: Database, ids: Iterable[int] | np.ndarray) -> dict[int, Form]:
    query = f"SELECT id, form FROM forms WHERE id IN {LISTED}"
    return dict(database.execute(query, (listed(ids),)))


def _cluster_works(database: Database, stale: set[int], model: IndexModel) -> set[int]:
    """Return the works that have changed."""
    ids, old_components, pairs = _affected_forms(database, stale)
    query = f"SELECT id, form, file, work, is_pinned FROM refs WHERE form IN {LISTED}"
    refs, their_forms, files, old, is_pinned = integers(database, query, listed(ids))
    by_id = np.argsort(ids)
    nodes = by_id[np.searchsorted(ids, their_forms, sorter=by_id)]
    pins = np.zeros(len(ids), np.int64)
    np.maximum.at(pins, nodes, old * is_pinned)
    forms = list(map(stored_forms(database, ids).pop, ids.tolist()))
    citers = Citers.of(nodes, files, len(ids))
    clusters, components = cluster_forms(forms, citers, pairs, pins, model)

    moved = by_id[(ids[components] != old_components)[by_id]]
    rows = zip(ids[components[moved]].tolist(), ids[moved].tolist(), strict=True)
    database.executemany("UPDATE forms SET component = ? WHERE id = ?", rows)
    new = assign(database, WORK, refs, clusters[nodes], old, is_pinned > 0)
    return {*old[new != old].tolist(), *new[new != old].tolist()}


def _affected_forms(database: Database, stale: set[int]) -> tuple[np.ndarray, np.ndarray, Pairs]:
    """Their ids and components, and their pairs. Forms that nothing has any more are deleted.

    Only the pairs under a key of a stale form can have changed, and so only their components.
    """
    ids, components, keys = _keyed_forms(database)
    is_stale = np.isin(ids, list(stale))
    is_near = is_stale | _among(keys, keys[is_stale]).any(axis=1)
    is_affected = np.isin(components, components[is_near])
    used = "SELECT 1 FROM refs WHERE refs.form = forms.id"
    unused = f"SELECT id FROM forms WHERE id IN {LISTED} AND NOT EXISTS ({used})"
    gone = column(database, unused, listed(stale))
    database.execute(f"DELETE FROM forms WHERE id IN {LISTED}", (listed(gone),))
    is_gone = np.isin(ids, gone)
    keys[is_gone], is_affected[is_gone] = 0, False

    # The other owners of their keys decide who is whose neighbour.
    left, right = candidates(np.where(_among(keys, keys[is_affected]), keys, 0))
    are_affected = is_affected[left] & is_affected[right]
    places = np.cumsum(is_affected, dtype=np.int32) - 1
    pairs = places[left[are_affected]], places[right[are_affected]]
    return ids[is_affected], components[is_affected], pairs


def _among(keys: np.ndarray, wanted: np.ndarray) -> np.ndarray:
    if len(wanted) == len(keys):
        return keys != 0
    return HashIndex(np.unique(wanted[wanted != 0])).find(keys) >= 0


def _blocks_of_works(database: Database, works: set[int]) -> set[int]:
    """The blocks of their names.

    On the way, a family name alone moves to the block that it has in other references to the work.
    """
    of_works = f"FROM refs JOIN names ON ref = refs.id WHERE work IN {LISTED}"
    blocks = set(column(database, f"SELECT DISTINCT block {of_works}", listed(works)))
    query = f"SELECT DISTINCT work {of_works} AND family > '' AND given = ''"
    bare = column(database, query, listed(works))
    query = f"SELECT work, names.id, block, family, given {of_works} AND family > '' ORDER BY work"
    for _, rows in groupby(database.execute(query, (listed(bare),)).fetchall(), itemgetter(0)):
        names, fuller = list(rows), defaultdict(set)
        for _, _, block, _, given in names:
            if given:
                fuller[block >> INITIAL_BITS].add(block)
        for _, name, block, family, given in names:
            fitting = fuller[block >> INITIAL_BITS]
            wanted = min(fitting) if len(fitting) == 1 else block_of(Name(family))
            if not given and wanted != block:
                database.execute("UPDATE names SET block = ? WHERE id = ?", (wanted, name))
                blocks.add(wanted)
    return blocks


def signatures_in(
    database: Database, blocks: Iterable[int]
) -> tuple[list[Signature], dict[int, Form]]:
    """The signatures of these blocks, and their forms by id."""
    rows = database.execute(
        f"""SELECT names.id, block, work, form, file, role, namesake, family, given, suffix, person,
            names.is_pinned, (SELECT min(gnd) FROM name_links WHERE name = names.id AND is_stated)
        FROM names JOIN refs ON refs.id = ref WHERE block IN {LISTED} ORDER BY block, work""",
        (listed(blocks),),
    )
    signatures = signatures_of(map(Occurrence._make, rows))
    return signatures, stored_forms(database, {own.form for own in signatures})


def in_chunks(blocks: Iterable[int]) -> Iterator[list[int]]:
    remaining = iter(sorted(blocks))
    while chunk := list(islice(remaining, BLOCKS)):
        yield chunk


def _cluster_persons(database: Database, blocks: set[int], model: IndexModel) -> None:
    parts, first_cluster = [np.zeros((0, 4), np.int64)], 0
    for chunk in in_chunks(blocks):
        signatures, forms = signatures_in(database, chunk)
        if not signatures:
            continue
        clusters = (cluster_signatures(signatures, forms, model) + first_cluster).tolist()
        rows = [
            (name.id, cluster, name.person, name.is_pinned)
            for own, cluster in zip(signatures, clusters, strict=True)
            for name in own.occurrences
        ]
        parts.append(np.array(rows))
        first_cluster += len(signatures)
    names, clusters, old, is_pinned = np.concatenate(parts).T
    assign(database, PERSON, names, clusters, old, is_pinned > 0)
