"""What an index knows of a reference beside its record, and keeps when the record is replaced."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..persons.signatures import INITIAL_BITS
from .database import Database
from .ids import PERSON, WORK, Kind, heir_of

_NAMES = f"""SELECT id, family || ',' || given || ',' || literal, block >> {INITIAL_BITS}
    FROM names WHERE ref = ? ORDER BY id"""
_LINKS = {WORK: ("record_links", "ref"), PERSON: ("name_links", "name")}


class Membership(NamedTuple):
    """Of a reference in a work, or of a name in a person."""

    cluster: int
    is_pinned: int
    merged_from: int | None
    links: list[Sequence]


class NameStanding(NamedTuple):
    spelling: str
    family: int  # a hash that other spellings share
    membership: Membership


class Standing(NamedTuple):
    work: Membership
    names: list[NameStanding]


def standing_of(database: Database, ref: int) -> Standing:
    names = [
        NameStanding(spelling, family, _membership(database, PERSON, name))
        for name, spelling, family in database.execute(_NAMES, (ref,))
    ]
    return Standing(_membership(database, WORK, ref), names)


def restore(database: Database, ref: int, standing: Standing) -> None:
    """The reference has been put in anew."""
    _join(database, WORK, ref, standing.work)
    for name, earlier in _paired(database.execute(_NAMES, (ref,)).fetchall(), standing.names):
        _join(database, PERSON, name, earlier.membership)


def _membership(database: Database, kind: Kind, member: int) -> Membership:
    query = f"SELECT {kind.name}, is_pinned, merged_from FROM {kind.table} WHERE id = ?"
    cluster, is_pinned, merged_from = database.execute(query, (member,)).fetchone()
    # A link without an origin comes from the record itself.
    query = "SELECT * FROM {} WHERE {} = ? AND origin != ''".format(*_LINKS[kind])
    links = database.execute(query, (member,))
    return Membership(cluster, is_pinned, merged_from, [link[1:] for link in links])


def _join(database: Database, kind: Kind, member: int, own: Membership) -> None:
    database.execute(
        f"UPDATE {kind.table} SET {kind.name} = ?, is_pinned = ?, merged_from = ? WHERE id = ?",
        (heir_of(database, kind, own.cluster), own.is_pinned, own.merged_from, member),
    )
    for link in own.links:
        insert = f"INSERT INTO {_LINKS[kind][0]} VALUES (?{', ?' * len(link)})"
        database.execute(insert, (member, *link))


def _paired(rows: list[tuple], earlier: list[NameStanding]) -> Iterator[tuple[int, NameStanding]]:
    """By their spelling, and the rest by a family name that only one of them has."""
    waiting, respelled = list(earlier), []
    for name, spelling, family in rows:
        if same := next((own for own in waiting if own.spelling == spelling), None):
            waiting.remove(same)
            yield name, same
        else:
            respelled.append((name, family))
    for name, family in respelled:
        if len(fitting := [own for own in waiting if own.family == family]) == 1:
            waiting.remove(fitting[0])
            yield name, fitting[0]
