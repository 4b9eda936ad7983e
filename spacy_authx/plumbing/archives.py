"""The container of every model and knowledge base: named arrays under a versioned header."""

import io
import json
import zipfile
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from ..errors import AuthxError

Arrays = dict[str, np.ndarray]


class Archive(NamedTuple):
    settings: dict[str, Any]
    arrays: Arrays
    version: int


_DAMAGE = zipfile.BadZipFile, KeyError, TypeError, ValueError, EOFError, OSError, RuntimeError


def pack(content: str, version: int, settings: dict[str, Any], arrays: Arrays) -> bytes:
    """Write a zip of .npy files. The same input always gives the same bytes.

    `content` says in words what it is, such as "knowledge base".
    """
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        header = {"kind": content, "version": version, "settings": settings}
        archive.writestr(zipfile.ZipInfo("header.json"), json.dumps(header, sort_keys=True))
        for name, array in sorted(arrays.items()):
            with archive.open(zipfile.ZipInfo(f"{name}.npy"), "w", force_zip64=True) as member:
                np.save(member, array, allow_pickle=False)
    return buffer.getvalue()


def unpack(source: bytes | Path, content: str, newest_version: int) -> Archive:
    where = "The data" if isinstance(source, bytes) else str(source)
    file = io.BytesIO(source) if isinstance(source, bytes) else source
    try:
        with zipfile.ZipFile(file) as archive:
            header = json.loads(archive.read("header.json"))
            found, version, settings = header["kind"], int(header["version"]), header["settings"]
            arrays = {
                name.removesuffix(".npy"): np.load(archive.open(name), allow_pickle=False)
                for name in archive.namelist()
                if name.endswith(".npy")
            }
    except (FileNotFoundError, IsADirectoryError):
        raise AuthxError(f"There is no file {where}, which should be a {content}.") from None
    except _DAMAGE as error:
        raise AuthxError(f"{where} is damaged, or is no {content} ({error}).") from error
    if found != content:
        raise AuthxError(f"{where} is a {found}, not a {content}.")
    if version > newest_version:
        raise AuthxError(
            f"{where} is a {content} of format {version}, and this release reads up to "
            f"format {newest_version}. Upgrade spacy-authx."
        )
    return Archive(settings, arrays, version)


def read_settings(path: Path) -> dict[str, Any]:
    """Without the arrays, which take much longer."""
    with zipfile.ZipFile(path) as archive:
        return json.loads(archive.read("header.json"))["settings"]
