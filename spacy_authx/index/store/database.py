"""Open the file, and change it in whole steps."""

import json
import os
import sqlite3
import threading
import time
import weakref
from collections.abc import Collection, Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

import numpy as np

from ...errors import AuthxError
from ...plumbing.files import peek

APPLICATION_ID, VERSION = int.from_bytes(b"Atx1", "big"), 2
WAIT_SECONDS = 10
CACHE_KILOBYTES = 400_000
# `WHERE id IN {LISTED}` takes any number of ids, as one parameter made by `listed`.
LISTED = "(SELECT value FROM json_each(?))"

Database = sqlite3.Connection

_REMEDIES = {
    "locked": "Another run is changing it. Try again when that has ended.",
    "full": "It is as it was before this step. Free some space, and run the command again.",
    "I/O": "It is as it was before this step. See that the disk has room.",
    "malformed": "Restore it from a copy, or add its papers to a new index.",
    "readonly": "Get the right to write to it and to its folder.",
    "unable to open": "Check the path, and the right to write to its folder.",
}


@contextmanager
def reading(path: Path) -> Iterator[Database]:
    """One state throughout, whatever is written meanwhile."""
    with _connected(path, may_create=False) as database:
        _migrate(database, is_temporary=True)  # Reading changes no file.
        database.execute("BEGIN")
        yield database


@contextmanager
def writing(path: Path, *, may_create: bool = False) -> Iterator[Database]:
    """Nothing is kept unless the block ends well."""
    with _connected(path, may_create) as database:
        _migrate(database)
        with _transaction(database):
            yield database


class InMemory:
    """An index that touches no disk, and is gone with this object. Threads take turns."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._database = sqlite3.connect(":memory:", isolation_level=None, check_same_thread=False)
        _configure(self._database)
        self._database.executescript(f"PRAGMA temp_store = MEMORY; {_schema()}")
        weakref.finalize(self, self._database.close)
        self.n_bytes = 0

    @contextmanager
    def reading(self) -> Iterator[Database]:
        with self._lock:
            yield self._database

    @contextmanager
    def writing(self) -> Iterator[Database]:
        with self._lock, _transaction(self._database):
            yield self._database
            size = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
            [self.n_bytes] = column(self._database, size)


@contextmanager
def scratch(schema: str | None = None) -> Iterator[Database]:
    """A database that spills to a temporary file, and is gone afterwards. By default, an index."""
    with _explained("A temporary file"), closing(sqlite3.connect("", isolation_level=None)) as own:
        _configure(own)
        own.executescript(schema or _schema())
        own.execute("BEGIN")
        yield own


def is_database(path: Path) -> bool:
    return peek(path).startswith(b"SQLite format 3")


def listed(ids: Iterable[int] | np.ndarray) -> str:
    return json.dumps(sorted(ids.tolist() if isinstance(ids, np.ndarray) else ids))


def among(name: str, ids: Collection[int] | None) -> str:
    """The condition that a column has one of these ids. With None, it holds for all rows."""
    return "1" if ids is None else f"{name} IN ({', '.join(map(str, map(int, ids)))})"


def column(database: Database, query: str, *parameters: Any) -> list:
    return [row[0] for row in database.execute(query, parameters)]


def integers(database: Database, query: str, *parameters: Any) -> np.ndarray:
    """An array for each column of the query."""
    rows = database.execute(query, parameters)
    return np.fromiter(rows, np.dtype((np.int64, (len(rows.description),)))).T


def setting(database: Database, name: str, default: Any) -> Any:
    return next(iter(column(database, "SELECT value FROM settings WHERE name = ?", name)), default)


def set_setting(database: Database, name: str, value: Any) -> None:
    database.execute("REPLACE INTO settings VALUES (?, ?)", (name, value))


def revision_of(database: Database) -> int:
    """Every write raises it by one, as it begins."""
    return setting(database, "revision", 0)


@contextmanager
def _transaction(database: Database) -> Iterator[None]:
    database.execute("BEGIN IMMEDIATE")
    with database:
        set_setting(database, "revision", revision_of(database) + 1)
        yield


@contextmanager
def _connected(path: Path, may_create: bool) -> Iterator[Database]:
    if path.is_dir() or (peek(path) and not is_database(path)):
        raise AuthxError(f"{path} is no index. Name the index first, and then the other files.")
    if not path.exists() and not may_create:
        raise AuthxError(f"There is no index {path}. Make one with `index add`.")
    if may_create:
        path.parent.mkdir(parents=True, exist_ok=True)
    # SQLite reads through a log beside the file, unless it is told that nothing can change.
    is_frozen = not os.access(path.parent, os.W_OK) and not Path(f"{path}-wal").exists()
    address = path.absolute().as_uri() + ("?immutable=1" if is_frozen and path.exists() else "")
    with (
        _explained(str(path)),
        closing(sqlite3.connect(address, WAIT_SECONDS, isolation_level=None, uri=True)) as database,
    ):
        _configure(database)
        if not column(database, "SELECT 1 FROM sqlite_master LIMIT 1"):
            if not may_create:
                raise AuthxError(f"{path} is empty. Make an index with `index add`.")
            database.execute("PRAGMA journal_mode = WAL")
            # An open page can then tell an index that was made anew from the one before it.
            revision = f"INSERT INTO settings VALUES ('revision', {time.time_ns() // 10**6});"
            database.executescript(f"BEGIN IMMEDIATE; {_schema()} {revision} COMMIT;")
        _require_ours(database, path)
        yield database


def _schema() -> str:
    tables = _script("schema") + _script("corrections")
    return f"{tables} PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {VERSION};"


def _script(name: str) -> str:
    return Path(__file__).with_name(f"{name}.sql").read_text("utf-8")


def _migrate(database: Database, *, is_temporary: bool = False) -> None:
    """Version 1 has no corrections."""
    if column(database, "PRAGMA user_version") != [1]:
        return
    if is_temporary:
        database.executescript(_script("corrections").replace("CREATE", "CREATE TEMP"))
    else:
        database.executescript(f"{_script('corrections')} PRAGMA user_version = {VERSION};")


def _configure(database: Database) -> None:
    database.executescript(
        f"PRAGMA foreign_keys = ON; PRAGMA trusted_schema = OFF; "
        f"PRAGMA cache_size = -{CACHE_KILOBYTES};"
    )


def _require_ours(database: Database, path: Path) -> None:
    if column(database, "PRAGMA application_id") != [APPLICATION_ID]:
        raise AuthxError(f"{path} is the database of another program. Name another file.")
    [version] = column(database, "PRAGMA user_version")
    if version > VERSION:
        raise AuthxError(
            f"{path} is an index of format {version}, and this release reads up to format "
            f"{VERSION}. Upgrade spacy-authx."
        )


@contextmanager
def _explained(name: str) -> Iterator[None]:
    try:
        yield
    except sqlite3.DatabaseError as error:
        if type(error) not in (sqlite3.DatabaseError, sqlite3.OperationalError):
            raise
        remedy = next((own for cause, own in _REMEDIES.items() if cause in str(error)), "")
        raise AuthxError(f"{name}: {error}. {remedy}".strip()) from error
