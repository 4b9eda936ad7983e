"""Save a trained pipeline, in place of nothing but what an earlier `train` wrote."""

import json
import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

from spacy.language import Language

from ..errors import AuthxError
from ..plumbing.files import sha256_of
from ..plumbing.replacing import replacing_folder

# The checksum of each file that was written. A key in meta.json would not do: it travels with
# every pipeline that a user builds from this one.
MANIFEST = "written-by-train.json"


def require_replaceable(output: Path) -> None:
    if output.is_file():
        raise AuthxError(f"{output} is a file. Name a new or empty folder.")
    if not output.exists() or not any(output.iterdir()):
        return
    written = _manifest(output)
    if not written:
        raise AuthxError(
            f"{output} is no pipeline that this release of `train` wrote, and is left as it is. "
            "Name a new or empty folder."
        )
    for name, sha256 in written.items():
        if (output / name).exists() and sha256_of(output / name) != sha256:
            raise AuthxError(
                f"{output / name} was changed after `train` wrote it, and is left as it is. "
                "Name a new or empty folder."
            )


def save_pipeline(nlp: Language, output: Path) -> None:
    """Files that a user has put into the folder stay."""
    with replacing_folder(output) as folder, TemporaryDirectory() as scratch:
        require_replaceable(output)
        earlier = _manifest(folder)
        for name, file in _files(folder).items():
            if name in earlier:
                file.unlink()
        nlp.to_disk(scratch)
        written = {name: sha256_of(file) for name, file in _files(Path(scratch)).items()}
        for name in written:
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.move(Path(scratch, name), folder / name)
        (folder / MANIFEST).write_text(json.dumps(written, indent=2), encoding="utf-8")


def _files(folder: Path) -> dict[str, Path]:
    files = sorted(file for file in folder.rglob("*") if file.is_file())
    return {file.relative_to(folder).as_posix(): file for file in files}


def _manifest(folder: Path) -> dict[str, str]:
    try:
        return dict(json.loads((folder / MANIFEST).read_bytes()))
    except (OSError, ValueError, TypeError):
        return {}
