"""The labelled sets of the index, as papers with their keys. docs/accuracy.md lists them."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from zlib import crc32

from scripts.corpora.wild import Item, read_items
from spacy_authx import parse
from spacy_authx.index.matching.model import IndexModel
from spacy_authx.index.store.changes import Changes
from spacy_authx.index.store.clusters import settle
from spacy_authx.index.store.database import Database, scratch
from spacy_authx.names.persons import family_word
from spacy_authx.names.sources.catalogues import read_catalogue
from spacy_authx.records.jsonl import from_record
from spacy_authx.records.reference import Reference
from spacy_authx.records.result import Result

N_FOLDS = 5


@dataclass
class LabelledSet:
    path: Path  # without its suffixes

    @cached_property
    def rows(self) -> list[Item]:
        """Each paper's rows together."""
        papers = defaultdict(list)
        for row in read_items(self.path.with_suffix(".jsonl.gz")):
            papers[row["paper"]].append(row)
        return [row for rows in papers.values() for row in rows]

    @cached_property
    def references(self) -> list[Reference]:
        if "text" in self.rows[0]:
            return parse([row["text"] for row in self.rows])
        return [from_record(row["reference"]) for row in self.rows]

    @cached_property
    def folds(self) -> list[int]:
        """By the first family name, so that namesakes and an author's works are held out whole."""
        firsts = (next(iter(own.authors or own.editors), None) for own in self.references)
        words = (family_word(own.family or own.literal or "") if own else "" for own in firsts)
        return [crc32(word.encode()) % N_FOLDS for word in words]

    def results(self) -> list[Result]:
        papers = defaultdict(list)
        for row, reference in zip(self.rows, self.references, strict=True):
            papers[row["paper"]].append(reference)
        return [Result(paper, references=references) for paper, references in papers.items()]


@contextmanager
def indexed(results: list[Result], model: IndexModel) -> Iterator[Changes]:
    """The references' ids are their numbers in all the results, from 1."""
    with scratch() as database:
        changes = Changes(database, model)
        for result in results:
            changes.add(result)
        settle(changes)
        yield changes


@cache
def labelled_set(folder: Path, name: str) -> LabelledSet:
    return LabelledSet(folder / "index" / name)


@cache
def catalogue_of(folder: Path, name: str) -> list[Reference]:
    return [entry.reference for entry in read_catalogue(folder / f"index/{name}.csl.json.gz")]


def first_names(database: Database, n_rows: int) -> dict[int, int]:
    """The row of each name that is the first of its reference."""
    query = "SELECT min(id), ref - 1 FROM names WHERE ref <= ? GROUP BY ref"
    return dict(database.execute(query, (n_rows,)))
