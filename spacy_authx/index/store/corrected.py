"""Put a user's corrections in the place of references, and undo them."""

import json
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import msgspec

from ...errors import AuthxError
from ...extraction.resolving.repointing import repointed
from ...plumbing.json_text import json_bytes
from ...records.reference import Reference
from .changes import Changes, decode_record, encode_record, pack_result, unpack_result
from .clusters import recompute_if_outdated, settle
from .database import Database, column, revision_of
from .ids import REFERENCE
from .standing import Standing, restore, standing_of

# A place is a reference's id and an offset in its text, since the parts of a split get new ids.
OFFSET_BITS = 24
# Each reference's last correction. A row without labels is none: its reference has only inherited
# other names, by "ders.", from one that was corrected.
LATEST = """SELECT ref, max(step) AS step, file, before, labels FROM corrections
    WHERE labels IS NOT NULL GROUP BY ref"""


class Stored(NamedTuple):
    ref: int
    file: int
    reference: Reference  # without the ids and links of the index
    step: int  # of its last correction, or 0
    labels: bytes | None


class Edit(NamedTuple):
    """What becomes of one reference."""

    ref: int | None  # None for a part that is split off the edit before it
    reference: Reference | None  # None takes it out.
    labels: bytes | None  # as in corrections.sql
    is_joined: bool = False  # Its mentions go to the edit before it.


class _State(NamedTuple):
    """All that an undo needs of one reference. It is stored as JSON, in the column `before`."""

    record: str
    mentions: list[int]  # among those of its paper
    standing: Standing | None


def stored(database: Database, ref: int) -> Stored:
    query = "SELECT file, json FROM refs JOIN records ON ref = id WHERE id = ? AND position"
    if not (row := database.execute(query, (ref,)).fetchone()):
        raise AuthxError(f"The index has no reference {REFERENCE.id(ref)}.")
    query = "SELECT max(step), labels FROM corrections WHERE ref = ? AND labels IS NOT NULL"
    step, labels = database.execute(query, (ref,)).fetchone()
    return Stored(ref, row[0], decode_record(row[1]), step or 0, labels)


def neighbours_of(database: Database, ref: int, *, later: bool) -> Iterator[Stored]:
    """The other references of its paper on one side, the nearest first."""
    side, order = (">", "") if later else ("<", "DESC")
    query = f"""SELECT other.id FROM refs own JOIN refs other USING (file)
        WHERE own.id = ? AND other.position AND other.position {side} own.position
        ORDER BY other.position {order}"""
    return (stored(database, other) for other in column(database, query, ref))


def apply(changes: Changes, file: int, edits: Sequence[Edit]) -> list[int]:
    """As one step. Returns the id of each edit's reference."""
    recompute_if_outdated(changes)
    database, paper = changes.database, _Paper(changes, file)
    refs: list[int] = []
    states: dict[int, _State | None] = {}
    for n, edit in enumerate(edits):
        before = paper.state(edit.ref) if edit.ref else None
        ref, head = edit.ref or changes.new_ref(), edits[n - 1].reference
        if not edit.ref and head:
            paper.places[ref] = paper.places[refs[-1]] + len(head.text)
        if edit.is_joined and before and (joined := states[refs[-1]]):
            states[refs[-1]] = joined._replace(mentions=joined.mentions + before.mentions)
        states[ref] = _after(before, edit.reference) if edit.reference else None
        row = ref, revision_of(database), file, paper.places[ref], before and json_bytes(before)
        database.execute("INSERT INTO corrections VALUES (?, ?, ?, ?, ?, ?)", (*row, edit.labels))
        refs.append(ref)
    is_split = any(not edit.ref for edit in edits)
    paper.rewrite(paper.with_mentions_found(states, refs[:1] if is_split else []))
    return refs


def _after(before: _State | None, reference: Reference) -> _State:
    record = encode_record(reference).decode()
    return before._replace(record=record) if before else _State(record, [], None)


def _state_of(before: bytes) -> _State:
    return msgspec.convert(json.loads(before), _State)


def undo(changes: Changes, step: int) -> list[int]:
    """Returns the references that are back. What the user has decided of them meanwhile stays."""
    recompute_if_outdated(changes)
    database = changes.database
    query = "SELECT ref, file, before, labels FROM corrections WHERE step = ? ORDER BY place"
    if not (rows := database.execute(query, (step,)).fetchall()):
        raise AuthxError(f"There is no correction {step}. It may have been undone already.")
    later = "SELECT before FROM corrections WHERE ref = ? AND step > ?"
    for ref, *_ in rows:
        if befores := column(database, later, ref, step):
            text = decode_record(_state_of(befores[0]).record).text
            raise AuthxError(f"A later correction has changed “{text[:80]}”. Undo that first.")
    paper = _Paper(changes, rows[0][1])
    states: dict[int, _State | None] = {}
    for ref, _, before, _ in rows:
        state = states[ref] = before and _state_of(before)
        if state and state.standing and ref in paper.positions:
            now = standing_of(database, ref)
            spellings = {name.spelling for name in now.names}
            gone = [name for name in state.standing.names if name.spelling not in spellings]
            states[ref] = state._replace(standing=Standing(now.work, now.names + gone))
    database.execute("DELETE FROM corrections WHERE step = ?", (step,))
    paper.rewrite(states)
    return [ref for ref, _, before, labels in rows if before and labels is not None]


def labels_in(database: Database) -> list[bytes]:
    """A line for each reference that was corrected or rejected, as it stands now."""
    return list(filter(None, column(database, f"SELECT labels FROM ({LATEST}) ORDER BY step, ref")))


class _Paper:
    """One file's references, while some are replaced."""

    def __init__(self, changes: Changes, file: int) -> None:
        self._changes, self._file, database = changes, file, changes.database
        query = "SELECT id, position FROM refs WHERE file = ? AND position ORDER BY position"
        self.positions: dict[int, int] = dict(database.execute(query, (file,)))
        self.places = {ref: ref << OFFSET_BITS for ref in self.positions}
        self.places.update(
            database.execute("SELECT ref, place FROM corrections WHERE file = ?", (file,))
        )
        self._result, refs = unpack_result(database, file), list(self.positions)
        self._cited = [
            None if mention.reference is None else refs[mention.reference]
            for mention in self._result.mentions
        ]

    def state(self, ref: int) -> _State:
        mentions = [n for n, cited in enumerate(self._cited) if cited == ref]
        return _State(self._record(ref), mentions, standing_of(self._changes.database, ref))

    def _record(self, ref: int) -> str:
        [record] = column(self._changes.database, "SELECT json FROM records WHERE ref = ?", ref)
        return record.decode()

    def with_mentions_found(
        self, states: dict[int, _State | None], split: Collection[int]
    ) -> dict[int, _State | None]:
        """The mentions of what was `split`, and those that never had a record, are read anew."""
        living = {ref: state for ref, state in states.items() if state}
        loose = {n for n, ref in enumerate(self._cited) if ref is None} - self._once_cited()
        loose.update(n for ref in split for n in living[ref].mentions)
        if not loose or not living:
            return states
        refs = self._order_with(states)
        records = (living[ref].record if ref in living else self._record(ref) for ref in refs)
        references, corrected = list(map(decode_record, records)), list(map(refs.index, living))
        found = repointed(self._result.mentions, references, loose, corrected)
        for ref, state in living.items():
            gained = {n for n, number in found.items() if refs[number] == ref}
            living[ref] = state._replace(mentions=sorted(set(state.mentions) - set(found) | gained))
        return states | living

    def _once_cited(self) -> set[int]:
        """Those of a rejected reference wait for it, since it may come back."""
        query = "SELECT before FROM corrections WHERE file = ? AND before IS NOT NULL"
        befores = column(self._changes.database, query, self._file)
        return {n for before in befores for n in _state_of(before).mentions}

    def _order_with(self, states: dict[int, _State | None]) -> list[int]:
        gone = {ref for ref, state in states.items() if state is None}
        refs = {*self.positions, *states} - gone
        return sorted(refs, key=lambda ref: (self.places[ref], ref))

    def rewrite(self, states: dict[int, _State | None]) -> None:
        """Put each of these references in its state. None takes it out."""
        changes, database, cited = self._changes, self._changes.database, self._cited
        self._cited = [None if ref in states else ref for ref in self._cited]
        for ref in states:
            changes.drop_ref(ref)
        living = {ref: state for ref, state in states.items() if state}
        for ref, state in living.items():
            # A new one waits at a negative position for `_renumber`.
            reference, position = decode_record(state.record), self.positions.get(ref, -ref)
            changes.put(self._file, position, reference, len(state.mentions), ref)
            changes.flush()
            if state.standing:
                restore(database, ref, state.standing)
            changes.touch_ref(ref)
            for n in state.mentions:
                self._cited[n] = ref
        refs = self._order_with(states)
        if refs != list(self.positions) or cited != self._cited:
            self._renumber(refs)
        copies = (
            "SELECT 1 FROM files WHERE counted_as = (SELECT counted_as FROM files WHERE id = ?)"
        )
        changes.stale.papers |= len(column(database, copies, self._file)) > 1
        settle(changes)

    def _renumber(self, refs: list[int]) -> None:
        database, numbers = self._changes.database, {ref: n for n, ref in enumerate(refs)}
        moved = [(n + 1, ref) for ref, n in numbers.items() if self.positions.get(ref) != n + 1]
        # They step aside first, since no two may have one position even for a moment.
        database.executemany("UPDATE refs SET position = -id WHERE id = ?", (m[1:] for m in moved))
        database.executemany("UPDATE refs SET position = ? WHERE id = ?", moved)
        for mention, ref in zip(self._result.mentions, self._cited, strict=True):
            mention.reference = None if ref is None else numbers[ref]
        result = replace(self._result, references=[Reference("")] * len(refs))
        pack_result(database, self._file, result)
