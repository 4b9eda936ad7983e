"""Which files are copies of one paper, and what is known of that paper."""

import json
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from rapidfuzz.fuzz import partial_ratio

from ...plumbing.sketches import SIZE, as_numbers, resemblance
from ...records.jsonl import paper_from_record
from ...records.paper import PAPER_FIELDS, Paper
from ...records.reference import Reference
from ...words.spelling import plain
from ..matching.pairs import components_of, neighbours
from .changes import Changes, encode_record
from .database import Database, column
from .standing import restore, standing_of

UNTITLED = "\0"  # It begins the text of a paper without a title, and no other.
WINDOW = 4  # of `neighbours`
MIN_LIST = 5  # references, for a list alone to tell a copy
SAME_LIST, SIMILAR_LIST = 0.8, 0.4
SAME_TEXT, CLOSE_TEXT, SIMILAR_TEXT = 0.9, 0.8, 0.6
SAME_TITLE = 85  # of 100


class File(NamedTuple):
    id: int
    digest: str
    size: int
    has_checksum: bool
    sketch: np.ndarray | None
    list_sketch: np.ndarray | None
    stated: bytes | None
    catalogued: bytes | None
    counted_as: int | None
    source: str


def refresh_papers(changes: Changes) -> None:
    """Choose the copy that counts, and give every copy the paper's description as a reference."""
    database = changes.database
    files = _files(database)
    own = """SELECT file, id, json FROM refs JOIN records ON ref = id
        WHERE file IN (SELECT id FROM files) AND position = 0"""
    described = {file: (ref, content) for file, ref, content in database.execute(own)}
    corrected = Counter(column(database, "SELECT file FROM corrections"))
    for copies in _grouped(files):
        counted = max(copies, key=lambda file: (corrected[file.id], file.size, file.digest))
        reference = _description(
            _likeliest_first([counted, *(own for own in copies if own is not counted)])
        )
        content = encode_record(reference)
        for file in copies:
            if file.counted_as != counted.id:
                database.execute(
                    "UPDATE files SET counted_as = ? WHERE id = ?", (counted.id, file.id)
                )
            if file.id not in described:
                changes.put(file.id, 0, reference)
            elif described[file.id][1] != content:
                _describe_anew(changes, file.id, described[file.id][0], reference)
    changes.flush()


def _files(database: Database) -> list[File]:
    query = """SELECT files.*, min(source) FROM files JOIN sources ON file = id
        GROUP BY id ORDER BY digest"""
    return [
        File(id, digest, size, has_checksum, as_numbers(sketch), as_numbers(list_sketch), *rest)
        for id, digest, size, has_checksum, sketch, list_sketch, *rest in database.execute(query)
    ]


def _bands(sketches: list[np.ndarray | None]) -> tuple[np.ndarray, np.ndarray, int]:
    """Two sketches that are half alike nearly always share one of their pairs of numbers."""
    owners = np.flatnonzero([sketch is not None for sketch in sketches])
    bands = np.array([sketches[n] for n in owners], np.uint16).reshape(-1, SIZE).view(np.uint32)
    keys = bands.astype(np.int64) * SIZE + np.arange(SIZE // 2)
    rows, columns = np.nonzero(bands != 0xFFFFFFFF)
    return keys[rows, columns], owners[rows], WINDOW


def _grouped(files: Sequence[File]) -> list[list[File]]:
    # Texts share their cover sheets, so they are looked at only where the list says little.
    texts = [file.sketch if file.size < 2 * MIN_LIST else None for file in files]
    left, right = neighbours(_bands([file.list_sketch for file in files]), _bands(texts))
    are_copies = [_are_copies(files[a], files[b]) for a, b in zip(left, right, strict=True)]
    copies = components_of((left[are_copies], right[are_copies]), len(files))
    groups = defaultdict(list)
    for file, group in zip(files, copies, strict=True):
        groups[group].append(file)
    return list(groups.values())


def _are_copies(one: File, other: File) -> bool:
    lists = _resemblance(one.list_sketch, other.list_sketch)
    if one.sketch is None or other.sketch is None:
        are_files = one.has_checksum and other.has_checksum
        are_alike = min(one.size, other.size) >= MIN_LIST and lists >= SAME_LIST
        return are_alike and (are_files or one.source == other.source) and not _differ(one, other)
    texts = resemblance(one.sketch, other.sketch)
    # A repository's cover sheet may be all the text that two scans have.
    if lists < SIMILAR_LIST:
        is_scan = min(one.size, other.size) == 0
        return texts >= (SAME_TEXT if is_scan else CLOSE_TEXT) and not _differ(one, other)
    return texts >= SAME_TEXT or (texts >= SIMILAR_TEXT and not _differ(one, other))


def _resemblance(one: np.ndarray | None, other: np.ndarray | None) -> float:
    return 0 if one is None or other is None else resemblance(one, other)


def _differ(one: File, other: File) -> bool:
    """Whether they say that they are different papers."""
    first, second = _paper(one.stated), _paper(other.stated)
    if not first.title or not second.title:
        return False
    return partial_ratio(plain(first.title), plain(second.title)) < SAME_TITLE


def _paper(content: bytes | None) -> Paper:
    return paper_from_record(json.loads(content)) if content else Paper()


def _likeliest_first(copies: list[File]) -> list[File]:
    """One copy may have its cover sheet's heading for a title."""
    if len(copies) < 3:
        return copies
    openings = [plain(_paper(file.stated).title)[:20] for file in copies]
    votes = Counter(filter(None, openings))
    return [copies[n] for n in sorted(range(len(copies)), key=lambda n: -votes[openings[n]])]


def _description(copies: Sequence[File]) -> Reference:
    """Each field from a catalogue, and else from the first copy that states it."""
    contents = [file.catalogued for file in copies] + [file.stated for file in copies]
    papers = [_paper(content) for content in contents if content]
    paper = Paper()
    for name in PAPER_FIELDS:
        for value in filter(None, (getattr(own, name) for own in reversed(papers))):
            setattr(paper, name, value)
    paper.work = None
    # Papers without a title would else all read the same, and so be one work.
    return replace(paper.as_reference(), text="" if paper.title else UNTITLED + copies[0].digest)


def _describe_anew(changes: Changes, file: int, ref: int, reference: Reference) -> None:
    """Its work and its authors' persons stay."""
    database = changes.database
    standing = standing_of(database, ref)
    changes.drop_ref(ref)
    changes.put(file, 0, reference, ref=ref)
    changes.flush()
    restore(database, ref, standing)
