"""Link works to a catalogue's records, which also give ids to names and descriptions to papers."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import islice
from pathlib import PureWindowsPath
from typing import NamedTuple
from unicodedata import normalize
from urllib.parse import unquote

from scipy.special import expit, logit

from ...names.persons import given_names
from ...names.sources.catalogues import Entry
from ...plumbing.json_text import json_bytes
from ...plumbing.plain_text import printable
from ...records.jsonl import paper_record
from ...records.paper import Paper
from ...records.reference import Name, Reference
from ..persons.signatures import block_of
from ..store.changes import Changes
from ..store.clusters import settle
from ..store.database import LISTED, Database, column, listed
from .record_search import RecordSearch

CHUNK = 20_000
MIN_CONFIDENCE = 0.55
SURE, MAX_LENIENCE = 2.0, 3.0  # log odds
FEW = 50  # references, which prove little


class Match(NamedTuple):
    log_odds: float
    record: str
    doi: str | None
    names: list[Name]  # that have an id

    @classmethod
    def of(cls, record: Reference, log_odds: float) -> "Match":
        names = [name for name in record.all_names() if name.gnd or name.orcid]
        doi = record.doi and printable(record.doi)
        return cls(log_odds, printable(record.record or ""), doi, names)


def link_catalogue(
    changes: Changes, entries: Iterable[Entry], origin: str, min_confidence: float = MIN_CONFIDENCE
) -> None:
    """The links that a catalogue of this name gave earlier are replaced."""
    database, entries = changes.database, iter(entries)
    search, files = RecordSearch(database, changes.model), _FileNames(database)
    least, best = logit(min_confidence), dict[int, Match]()
    while chunk := list(islice(entries, CHUNK)):
        records = [entry.reference for entry in chunk]
        for form, record, log_odds in search.matches(records, least - MAX_LENIENCE):
            match = Match.of(record, round(log_odds, 6))
            if form not in best or match[:2] > best[form][:2]:
                best[form] = match
        for entry in chunk:
            files.offer(entry)
    # A doubtful match is likelier in a catalogue that has proved to hold most of what is cited.
    n_sure = sum(match.log_odds > SURE for match in best.values())
    [n_cited] = column(database, "SELECT count(DISTINCT form) FROM refs WHERE position")
    lenience = MAX_LENIENCE * min(n_sure / (n_cited + FEW), 1)
    best = {
        form: match._replace(log_odds=match.log_odds + lenience)
        for form, match in best.items()
        if match.log_odds + lenience >= least
    }

    stated = "SELECT block FROM name_links JOIN names ON id = name WHERE origin = ? AND is_stated"
    changes.stale.blocks.update(column(database, stated, origin))
    database.execute("DELETE FROM name_links WHERE origin = ? AND is_stated", (origin,))
    _forget_descriptions(changes, origin)
    database.execute("DELETE FROM record_links WHERE origin = ?", (origin,))
    refs = database.execute(f"SELECT id, form FROM refs WHERE form IN {LISTED}", (listed(best),))
    for ref, form in refs.fetchall():
        _store(changes, ref, best[form], origin)
    for file, (_, record) in files.rows.items():
        described = json_bytes(paper_record(Paper.of(record)))
        database.execute("UPDATE files SET catalogued = ? WHERE id = ?", (described, file))
        [ref] = column(database, "SELECT id FROM refs WHERE file = ? AND position = 0", file)
        _store(changes, ref, Match.of(record, float("inf")), origin)
    settle(changes)


def _forget_descriptions(changes: Changes, origin: str) -> None:
    """Of the papers that only this catalogue has described. Such a link is certain."""
    described = """SELECT file FROM record_links JOIN refs ON id = ref
        WHERE position = 0 AND confidence = 1 GROUP BY file HAVING min(origin = ?)"""
    changes.database.execute(
        f"UPDATE files SET catalogued = NULL WHERE id IN ({described})", (origin,)
    )
    changes.stale.papers = True


def _store(changes: Changes, ref: int, match: Match, origin: str) -> None:
    database, confidence = changes.database, float(expit(match.log_odds))
    row = ref, origin, match.record, confidence, match.doi
    database.execute("REPLACE INTO record_links VALUES (?, ?, ?, ?, ?)", row)
    if not match.names:
        return
    names = database.execute("SELECT id, block, given FROM names WHERE ref = ?", (ref,))
    for name, block, given in names.fetchall():
        fitting = {
            (own.gnd, own.orcid)
            for own in match.names
            if block_of(own) == block and given_names(own.given or "").fit(given_names(given))
        }
        if len(fitting) == 1:
            link = name, origin, *fitting.pop(), confidence
            database.execute("REPLACE INTO name_links VALUES (?, ?, 1, ?, ?, ?)", link)
            changes.stale.blocks.add(block)


class _FileNames:
    """Pairs an entry with the file whose path ends most like the entry's, if just one does."""

    def __init__(self, database: Database) -> None:
        # For each file: how many parts of the path agree, and the entry's record.
        self.rows: dict[int, tuple[int, Reference]] = {}
        self._by_ending: dict[tuple[str, ...], set[int]] = defaultdict(set)
        for file, source in database.execute("SELECT file, source FROM sources"):
            parts = _parts(source)
            for start in range(len(parts)):
                self._by_ending[parts[start:]].add(file)
            if parts and (stem := PureWindowsPath(parts[-1]).stem) != parts[-1]:
                self._by_ending[stem,].add(file)

    def offer(self, entry: Entry) -> None:
        for path in entry.files:
            parts = _parts(path)
            endings = (parts[start:] for start in range(len(parts)))
            ending = next((own for own in endings if own in self._by_ending), None)
            if ending and len(self._by_ending[ending]) == 1:
                [file] = self._by_ending[ending]
                if len(ending) > self.rows.get(file, (0,))[0]:
                    self.rows[file] = len(ending), entry.reference


def _parts(path: str) -> tuple[str, ...]:
    """Of a path from any system, which may be percent-encoded."""
    return PureWindowsPath(normalize("NFC", unquote(path)).casefold()).parts
