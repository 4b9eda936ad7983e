"""A whole index in memory, for the formats that need it at once."""

from functools import partial

from .person_counts import persons_in
from .rows import Collection
from .store.annotated import Links
from .store.database import Database
from .work_counts import works_and_papers


def collection_in(database: Database) -> Collection:
    links = Links(database)
    works, papers = works_and_papers(database, links)
    return Collection(works, partial(persons_in, database, links), papers)
