"""What the three components share: each is saved as a few named files."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any, TypeVar

import srsly

Self = TypeVar("Self", bound="Stored")


class Files(dict[str, bytes | Path]):
    """A file that is missing still has a path, so that the error in opening it can name it."""

    def __init__(self, files: dict[str, Any], folder: Path) -> None:
        super().__init__(files)
        self._folder = folder

    def __missing__(self, name: str) -> Path:
        return self._folder / name


class Stored:
    def to_files(self) -> dict[str, bytes]:
        raise NotImplementedError

    def from_files(self, files: Files) -> None:
        raise NotImplementedError

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        return srsly.msgpack_dumps(self.to_files())

    def from_bytes(self: Self, data: bytes, *, exclude: Iterable[str] = ()) -> Self:
        self.from_files(Files(srsly.msgpack_loads(data), Path("<bytes>")))
        return self

    def to_disk(self, path: Any, *, exclude: Iterable[str] = ()) -> None:
        Path(path).mkdir(parents=True, exist_ok=True)
        for name, content in self.to_files().items():
            Path(path, name).write_bytes(content)

    def from_disk(self: Self, path: Any, *, exclude: Iterable[str] = ()) -> Self:
        self.from_files(Files({file.name: file for file in Path(path).glob("*")}, Path(path)))
        return self
