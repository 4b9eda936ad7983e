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
        path = _path(row[1])
        exact[row[1]].append(row)
        by_name[path.name].append(row)
        for own in (path, *path.parents):
            by_path[own].append(row)
    chosen = []
    for name in wanted:
        found = exact[name] or (name and by_path[_path(name)]) or by_name[name]
        if not found:
            raise AuthxError(f"The index has no source {name}. `index papers` lists them.")
        if found is by_name[name] and len(found) > 1:
            raise AuthxError(
                f"{name} may be {found[0][1]} or {found[1][1]}. Give the whole source."
            )
        chosen += found
    database.executemany("DELETE FROM sources WHERE file = ? AND source = ?", chosen)
    for file in column(database, "SELECT id FROM files EXCEPT SELECT file FROM sources"):
        changes.drop_file(file)
    settle(changes)
    return [source for _, source in dict.fromkeys(chosen)]


def _path(source: str) -> Path:
    return Path(os.path.normcase(os.path.abspath(source)))  # noqa: PTH100
