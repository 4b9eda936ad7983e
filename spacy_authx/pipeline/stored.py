"""What the three components share: each is saved as a few named files."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, TypeVar

import srsly

Self = TypeVar("Self", bound="Stored")


class Stored:
    def to_files(self) -> dict[str, bytes]:
        raise NotImplementedError

    def from_files(self, files: Mapping[str, bytes | Path]) -> None:
        raise NotImplementedError

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        return srsly.msgpack_dumps(self.to_files())

    def from_bytes(self: Self, data: bytes, *, exclude: Iterable[str] = ()) -> Self:
        self.from_files(srsly.msgpack_loads(data))
        return self

    def to_disk(self, path: Any, *, exclude: Iterable[str] = ()) -> None:
        Path(path).mkdir(parents=True, exist_ok=True)
        for name, content in self.to_files().items():
            Path(path, name).write_bytes(content)

    def from_disk(self: Self, path: Any, *, exclude: Iterable[str] = ()) -> Self:
        self.from_files(_Folder(path))
        return self


class _Folder(dict):
    """Gives the path of any file that is asked for, so that an error can name it."""

    def __init__(self, path: Any) -> None:
        self.path = Path(path)

    def __missing__(self, name: str) -> Path:
        return self.path / name
