"""The container of every model and knowledge base: named arrays under a versioned header."""

import io
import json
import zipfile
from pathlib import Path
from typing import Any

import numpy as np

from .errors import AuthxError

Arrays = dict[str, np.ndarray]


def pack(kind: str, version: int, settings: dict[str, Any], arrays: Arrays) -> bytes:
    """Write a zip of .npy files. The same content always gives the same bytes."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        header = {"kind": kind, "version": version, "settings": settings}
        archive.writestr(zipfile.ZipInfo("header.json"), json.dumps(header, sort_keys=True))
        for name, array in sorted(arrays.items()):
            with archive.open(zipfile.ZipInfo(f"{name}.npy"), "w", force_zip64=True) as member:
                np.save(member, array, allow_pickle=False)
    return buffer.getvalue()


def unpack(source: bytes | Path, kind: str, version: int) -> tuple[dict[str, Any], Arrays]:
    """Return the settings and arrays of a `kind` whose format is at most `version`."""
    where = "The data" if isinstance(source, bytes) else str(source)
    try:
        with zipfile.ZipFile(
            io.BytesIO(source) if isinstance(source, bytes) else source
        ) as archive:
            header = json.loads(archive.read("header.json"))
            found_kind, found_version = header["kind"], header["version"]
            arrays = {
                name.removesuffix(".npy"): np.load(archive.open(name), allow_pickle=False)
                for name in archive.namelist()
                if name.endswith(".npy")
            }
    except (FileNotFoundError, IsADirectoryError):
        raise AuthxError(f"There is no file {where}, which should be a {kind}.") from None
    except (zipfile.BadZipFile, KeyError, ValueError, EOFError, OSError, RuntimeError) as error:
        raise AuthxError(f"{where} is damaged, or is no {kind} ({error}).") from error
    if found_kind != kind:
        raise AuthxError(f"{where} is a {found_kind}, not a {kind}.")
    if found_version > version:
        raise AuthxError(
            f"{where} is a {kind} of format {found_version}, and this release reads up to "
            f"format {version}. Upgrade spacy-authx."
        )
    return header["settings"], arrays
