"""Ids that stay the same while clusters grow, join and part."""

import re
from typing import NamedTuple

import numpy as np

from ...errors import AuthxError
from .database import Database, column, set_setting, setting


class Kind(NamedTuple):
    """Works, persons or references: where their ids are stored, and how they are written."""

    name: str  # also of its column
    table: str  # of its members
    ref: str  # the column there with a member's reference
    letter: str

    def id(self, number: int) -> str:
        return f"{self.letter}{number}"

    def number(self, id: str) -> int:
        return int(id.removeprefix(self.letter))


WORK, PERSON = Kind("work", "refs", "id", "W"), Kind("person", "names", "ref", "P")
REFERENCE = Kind("id", "refs", "id", "R")  # It is its own only member.
_KINDS = {kind.letter: kind for kind in (WORK, PERSON, REFERENCE)}
_ID = re.compile(r"([WPR])([1-9][0-9]{0,14})")


class Named(NamedTuple):
    """What an id that a user gave stands for."""

    kind: Kind
    number: int  # as given
    current: int  # its heir, if it was merged away


def resolve(database: Database, id: str) -> Named:
    if not (found := _ID.fullmatch(str(id).strip().upper())):
        raise AuthxError(f"{id!r} is no id. A work's is like W12, and a person's like P7.")
    kind, number = _KINDS[found[1]], int(found[2])
    current = heir_of(database, kind, number)
    if not column(database, f"SELECT 1 FROM {kind.table} WHERE {kind.name} = ? LIMIT 1", current):
        raise AuthxError(f"The index has no {id}. `index works` and `index persons` list the ids.")
    return Named(kind, number, current)


def heir_of(database: Database, kind: Kind, number: int) -> int:
    """Itself, unless it was merged away."""
    query = "SELECT heir FROM heirs WHERE kind = ? AND id = ?"
    while heir := column(database, query, kind.name, number):
        [number] = heir
    return number


def new_ids(database: Database, kind: Kind, count: int) -> np.ndarray:
    last = setting(database, f"last {kind.name}", 0)
    set_setting(database, f"last {kind.name}", last + count)
    return np.arange(last + 1, last + count + 1)


def assign(
    database: Database,
    kind: Kind,
    members: np.ndarray,
    clusters: np.ndarray,
    old: np.ndarray,
    is_pinned: np.ndarray,
) -> np.ndarray:
    """Store and return the id of each member. Its `old` one is 0 if it is new.

    An id goes to the cluster with most of its members. One that inherits several keeps the oldest.
    """
    _, clusters = np.unique(clusters, return_inverse=True)
    ids = np.zeros(clusters.max(initial=-1) + 1, np.int64)
    np.maximum.at(ids, clusters[is_pinned], old[is_pinned])

    # A claim is an old id and a cluster that has some of its members. Of equal claims, that with
    # the first member wins.
    known = np.flatnonzero(old)
    known = known[np.argsort(members[known])]
    claims, firsts, sizes = np.unique(
        old[known] << 32 | clusters[known], return_index=True, return_counts=True
    )
    claims = claims[np.lexsort((firsts, -sizes, claims >> 32))]
    claimed, strongest = np.unique(claims >> 32, return_index=True)
    heirs = claims[strongest] & 0xFFFFFFFF

    # A pinned id stays with its pinned members.
    pinned = f"SELECT DISTINCT {kind.name} FROM {kind.table} WHERE is_pinned"
    is_free = ~np.isin(claimed, column(database, pinned))
    claimed, heirs = claimed[is_free], heirs[is_free]
    inheriting, oldest = np.unique(heirs, return_index=True)
    ids[inheriting] = np.where(ids[inheriting], ids[inheriting], claimed[oldest])
    ids[ids == 0] = new_ids(database, kind, int(np.count_nonzero(ids == 0)))

    is_retired = ids[heirs] != claimed
    for retired, heir in zip(
        claimed[is_retired].tolist(), ids[heirs[is_retired]].tolist(), strict=True
    ):
        retire(database, kind, retired, heir)
    new = np.where(is_pinned, old, ids[clusters])
    changed = np.flatnonzero(new != old)
    changed = changed[np.argsort(members[changed])]
    database.executemany(
        f"UPDATE {kind.table} SET {kind.name} = ? WHERE id = ?",
        zip(map(int, new[changed]), map(int, members[changed]), strict=True),
    )
    return new


def retire(database: Database, kind: Kind, number: int, heir: int) -> None:
    database.execute("REPLACE INTO heirs VALUES (?, ?, ?)", (kind.name, number, heir))
