"""Take files out of an index, by the names under which they were added."""

import os
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path

from ...errors import AuthxError
from .changes import Changes
from .clusters import settle
from .database import column


def remove(changes: Changes, wanted: Iterable[str]) -> list[str]:
    """Return their sources. Content stays as long as the index has it under another name."""
    database = changes.database
    rows = database.execute("SELECT file, source FROM sources").fetchall()
    exact, by_path, by_name = defaultdict(list), defaultdict(list), defaultdict(list)
    for row in rows:
        _, source = row
        path = _path(source)
        exact[source].append(row)
        by_name[path.name].append(row)
        for own in (path, *path.parents):
            by_path[own].append(row)
    chosen = []
    for name in wanted:
        # As a path, an empty name would be the whole working folder.
        if found := exact[name] or (name and by_path[_path(name)]):
            chosen += found
        elif len(by_name[name]) == 1:
            chosen += by_name[name]
        elif by_name[name]:
            (_, one), (_, other), *_ = by_name[name]
            raise AuthxError(f"{name} may be {one} or {other}. Give the whole source.")
        else:
            raise AuthxError(f"The index has no source {name}. `index papers` lists them.")
    database.executemany("DELETE FROM sources WHERE file = ? AND source = ?", chosen)
    for file in column(database, "SELECT id FROM files EXCEPT SELECT file FROM sources"):
        changes.drop_file(file)
    settle(changes)
    return [source for _, source in dict.fromkeys(chosen)]


def _path(source: str) -> Path:
    return Path(os.path.normcase(os.path.abspath(source)))  # noqa: PTH100
