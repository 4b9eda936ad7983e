"""Note which papers and persons a write changes, so that a page need not load all again."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from .database import Database, column

# For each event, the file and the person that it concerns.
_EVENTS = {
    "INSERT ON sources": "new.file, NULL",
    "UPDATE OF counted_as ON files": "new.id, NULL",
    "INSERT ON refs": "new.file, NULL",
    "DELETE ON refs": "old.file, NULL",
    "UPDATE OF work ON refs WHEN new.work != old.work": "new.file, NULL",
    "DELETE ON names": "NULL, old.person",
    "UPDATE OF person ON names WHEN new.person != old.person": (
        "(SELECT file FROM refs WHERE id = new.ref), old.person"
    ),
}


@dataclass
class Changed:
    files: set[int] = field(default_factory=set)  # Some may be gone.
    persons: set[int] = field(default_factory=set)  # those that have lost a name


@contextmanager
def watched(database: Database) -> Iterator[Changed]:
    """Inside a write. What it yields is filled when the block ends."""
    database.execute("CREATE TEMP TABLE changed (file, person)")
    for n, (event, row) in enumerate(_EVENTS.items()):
        database.execute(
            f"CREATE TEMP TRIGGER watch_{n} AFTER {event} "
            f"BEGIN INSERT INTO changed VALUES ({row}); END"
        )
    changed = Changed()
    yield changed
    changed.files.update(column(database, "SELECT file FROM changed WHERE file"))
    changed.persons.update(column(database, "SELECT person FROM changed WHERE person"))
    for n in range(len(_EVENTS)):
        database.execute(f"DROP TRIGGER watch_{n}")
    database.execute("DROP TABLE changed")
