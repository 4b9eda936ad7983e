"""Give persons their id in the GND."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import islice

import numpy as np

from ...names.persons import given_names
from ...names.sources.gnd import Fact
from ...records.reference import Name
from ..matching.model import IndexModel
from ..persons.signatures import BODY, block_of, initial_in
from ..store.clusters import in_chunks, signatures_in
from ..store.database import LISTED, Database, column, listed, scratch
from .authority_evidence import (
    Authority,
    Candidate,
    Heading,
    candidates_for,
    evidence_on,
    persons_among,
)

CHUNK = 100_000
MIN_CONFIDENCE = 0.85
PERSONS = 2000  # whose candidates are in memory together
_YEAR = re.compile(r"(?:^-)?\d{3,4}")
_SCHEMA = """
CREATE TABLE headings (block INTEGER, gnd TEXT, given TEXT, is_preferred INTEGER);
CREATE TABLE facts (gnd TEXT, kind TEXT, value TEXT);
"""


def link_authority(
    database: Database,
    facts: Iterable[Fact],
    origin: str,
    model: IndexModel,
    min_confidence: float = MIN_CONFIDENCE,
) -> None:
    """The links that a file of this name gave earlier are replaced."""
    blocks = named_blocks(database)
    database.execute("DELETE FROM name_links WHERE origin = ? AND NOT is_stated", (origin,))
    with sifted(facts, blocks) as records:
        for chunk in in_chunks(column(records, "SELECT DISTINCT block FROM headings")):
            signatures, forms = signatures_in(database, chunk)
            headings, remaining = headings_in(records, chunk), iter(persons_among(signatures))
            while persons := list(islice(remaining, PERSONS)):
                own = {person.signatures[0].block for person in persons}
                if not (candidates := candidates_for(persons, {n: headings[n] for n in own})):
                    continue
                evidence = evidence_on(candidates, persons, forms, model)
                shares = shares_of(candidates, model.judges["authorities"].weigh(evidence))
                database.executemany(
                    "INSERT OR IGNORE INTO name_links VALUES (?, ?, 0, ?, ?, ?)",
                    (
                        (name.id, origin, authority.gnd, authority.orcid, share)
                        for (n, (_, _, authority), _), share in zip(candidates, shares, strict=True)
                        if share >= min_confidence
                        for signature in persons[n].signatures
                        for name in signature.occurrences
                    ),
                )
        # An id that a catalogue stated gets the ORCID of its record.
        stated = column(database, "SELECT DISTINCT gnd FROM name_links WHERE orcid IS NULL")
        query = "SELECT value FROM facts WHERE gnd = ? AND kind = 'orcid'"
        orcids = {gnd: orcid for gnd in stated for orcid in column(records, query, gnd)}
        database.create_function("orcid_of", 1, orcids.get)
        database.execute("UPDATE name_links SET orcid = orcid_of(gnd) WHERE orcid IS NULL")


def named_blocks(database: Database) -> set[int]:
    """The blocks of persons with an initial. A family name alone is never enough for a link."""
    blocks = column(database, "SELECT DISTINCT block FROM names")
    return {block for block in blocks if initial_in(block) > BODY}


def shares_of(candidates: Sequence[Candidate], log_odds: np.ndarray) -> list[float]:
    """A person's candidates exclude each other, and it may be that none is right."""
    persons, odds = np.array([own.person for own in candidates]), np.exp(log_odds.clip(max=30))
    return (odds / (1 + np.bincount(persons, odds)[persons])).tolist()


@contextmanager
def sifted(facts: Iterable[Fact], blocks: set[int]) -> Iterator[Database]:
    """Facts come in any order and do not fit in memory, so they are sorted on disk."""
    with scratch(_SCHEMA) as records:
        facts = iter(facts)
        while chunk := list(islice(facts, CHUNK)):
            headings, others = [], []
            for gnd, kind, value in chunk:
                if kind not in ("name", "variant"):
                    others.append((gnd, kind, value))
                    continue
                family, _, given = value.partition("\t")
                if (block := block_of(Name(family, given))) in blocks:
                    headings.append((block, gnd, given, kind == "name"))
            records.executemany("INSERT INTO headings VALUES (?, ?, ?, ?)", headings)
            records.executemany("INSERT INTO facts VALUES (?, ?, ?)", others)
        records.execute("CREATE INDEX headings_by_block ON headings (block)")
        records.execute("CREATE INDEX facts_by_id ON facts (gnd)")
        yield records


def headings_in(records: Database, blocks: list[int]) -> dict[int, list[Heading]]:
    headings, known = defaultdict(list), dict[str, Authority | None]()
    query = f"SELECT * FROM headings WHERE block IN {LISTED}"
    for block, gnd, given, is_preferred in records.execute(query, (listed(blocks),)):
        if gnd not in known:
            known[gnd] = _authority(records, gnd)
        if authority := known[gnd]:
            headings[block].append(Heading(given_names(given), bool(is_preferred), authority))
    return headings


def _authority(records: Database, gnd: str) -> Authority | None:
    """None for a record that stands for a name, and not for one person."""
    authority, is_person = Authority(gnd), False
    for kind, value in sorted(
        records.execute("SELECT kind, value FROM facts WHERE gnd = ?", (gnd,))
    ):
        if kind == "differentiated":
            is_person = True
        elif kind == "title":
            authority.titles.append(value)
        elif kind == "orcid":
            authority.orcid = value
        elif kind == "active":
            authority.active += map(int, _YEAR.findall(value))
        elif year := _YEAR.search(value):  # "born" or "died"
            setattr(authority, kind, int(year[0]))
    return authority if is_person else None
