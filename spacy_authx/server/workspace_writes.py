"""What the page changes in a workspace. Each write is one transaction."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import tee

from fastapi import HTTPException

from ..errors import AuthxError, is_failure
from ..extraction.tagging.tagger import Tagger
from ..index.listing import listed_papers, listed_persons, persons_of
from ..index.matching.model import packaged_model
from ..index.store import corrected
from ..index.store.changes import Changes, digest_of
from ..index.store.clusters import settle
from ..index.store.corrected import Edit, Stored, neighbours_of
from ..index.store.database import column, revision_of
from ..index.store.ids import REFERENCE
from ..index.store.watching import watched
from ..records.reference import Reference
from ..records.result import Result
from ..training.corpora.tasks import Task
from ..training.review import corrections
from ..training.review.corrections import Correction, Entry
from .workspace_shapes import Change, Correcting
from .workspaces import Workspace

Ids = Sequence[str | int | None]


def change(workspace: Workspace, write: Callable[[Changes], Ids]) -> Change:
    """Do a write, and list the papers and persons that it has changed."""
    with workspace.turn, workspace.writing() as database:
        with watched(database) as changed:
            ids = write(Changes(database, packaged_model()))
        papers = list(listed_papers(database, changed.files))
        persons = changed.persons.union(persons_of(database, changed.files))
        return Change(
            revision=revision_of(database),
            previous=revision_of(database) - 1,
            papers=papers,
            persons=list(listed_persons(database, persons)),
            removed=sorted(changed.files - {paper.id for paper in papers}),
            ids=list(ids),
        )


def add(changes: Changes, results: Iterable[Result]) -> Ids:
    """The paper of each result. One that has failed is left out."""
    papers: list[int | None] = []
    for result in results:
        if is_failure(result.status):
            papers.append(None)
            continue
        changes.add(result)
        query = "SELECT id FROM files WHERE digest = ?"
        papers += column(changes.database, query, digest_of(result))
    if not papers:
        raise AuthxError("There are no results in this. Send the jsonl of `extract` or `parse`.")
    settle(changes)
    return papers


def remove(changes: Changes, paper: int) -> Ids:
    if not column(changes.database, "SELECT 1 FROM files WHERE id = ?", paper):
        raise HTTPException(404, f"There is no paper {paper}. It may have been removed already.")
    changes.drop_file(paper)
    settle(changes)
    return []


def correct(changes: Changes, tagger: Tagger, ref: int, asked: Correcting) -> Ids:
    """The references that stand in its place."""
    database = changes.database
    correction = Correction(**asked.model_dump(exclude={"after", "following"}))
    own = corrected.stored(database, ref)
    if asked.after not in (None, own.step):
        raise HTTPException(409, "Someone has corrected this record meanwhile. Look at it again.")
    previous = next(neighbours_of(database, ref, later=False), None)
    later = neighbours_of(database, ref, later=True)
    joined = next(later, None) if correction.action == "join" else None
    if joined and asked.following not in (None, joined.reference.text):
        raise HTTPException(409, "Another text follows this record now. Look at it again.")
    first, *parts = corrections.correct(
        tagger, correction, _entry(own), previous and previous.reference, joined and _entry(joined)
    )
    edits = [_edit(ref, first), *(_edit(None, part) for part in parts)]
    n_standing = sum(edit.reference is not None for edit in edits)
    if joined:
        edits.append(Edit(joined.ref, None, b"", is_joined=True))
    if standing := edits[max(n_standing - 1, 0)].reference:
        edits += _passed_on(joined or own, standing, later)
    return list(map(REFERENCE.id, corrected.apply(changes, own.file, edits)[:n_standing]))


def undo(changes: Changes, step: int) -> Ids:
    return list(map(REFERENCE.id, corrected.undo(changes, step)))


def _entry(own: Stored) -> Entry:
    return Entry(own.reference, Task.from_line(own.labels) if own.labels else None)


def _edit(ref: int | None, entry: Entry) -> Edit:
    assert entry.task
    return Edit(
        ref, None if entry.task.answer == "reject" else entry.reference, entry.task.to_line()
    )


def _passed_on(old: Stored, new: Reference, later: Iterator[Stored]) -> list[Edit]:
    """The edits of later references that inherit the corrected names, by "ders." or a dash."""
    refs, references = tee(later)
    changed = corrections.passed_on(old.reference, new, (own.reference for own in references))
    return [Edit(own.ref, reference, None) for reference, own in zip(changed, refs, strict=False)]
