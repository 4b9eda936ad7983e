"""Where the files of a model lie, and what tells one model from another. Nothing is loaded."""

import zipfile
from hashlib import blake2b
from importlib.util import find_spec
from os import PathLike
from pathlib import Path
from typing import Literal, NamedTuple

from ..errors import AuthxError
from ..plumbing.packaged import (
    ADAPTER_FILE,
    SEGMENTER_FILE,
    TAGGER_FILE,
    WEIGHTS_OF_FORMAT_1,
    packaged_file,
)

# The packaged default, the packaged large model, or the folder of a saved pipeline.
Model = Path | Literal["large"] | None


class ModelFiles(NamedTuple):
    tagger: Path
    segmenter: Path
    adapter: Path | None = None  # of BERT, in a large model


def choose_model(name: str | PathLike | None) -> Model:
    """From what a user has typed. "large" is the packaged model, and "./large" a folder."""
    if name == "large":
        return "large"
    return locate_pipeline(name) if name else None


def locate_pipeline(name: str | PathLike) -> Path:
    """A folder, or the name of an installed package that `spacy package` made."""
    folder = Path(name)
    package = str(name).replace("-", "_")
    spec = find_spec(package) if package.isidentifier() and not folder.exists() else None
    if spec and spec.origin:
        folder = Path(spec.origin).parent
    if (folder / "__init__.py").exists():  # A package has its pipeline one level down.
        folder = next((file.parent for file in folder.glob("*/config.cfg")), folder)
    return folder.absolute()


def find_model_files(model: Model) -> ModelFiles:
    if not isinstance(model, Path):
        adapter = packaged_file(ADAPTER_FILE) if model else None
        return ModelFiles(packaged_file(TAGGER_FILE), packaged_file(SEGMENTER_FILE), adapter)
    pipeline = locate_pipeline(model)
    taggers = sorted(pipeline.glob(f"*/{TAGGER_FILE}"))
    if len(taggers) != 1:
        raise AuthxError(
            f"{pipeline} is not the folder of a pipeline with one author_crf. Give the folder "
            "that `spacy-authx train` wrote, the `model-best` folder of `spacy train`, the "
            'name of an installed package, or "large".'
        )
    # As in the pipeline, a reference_segmenter goes before the one that author_crf falls back on.
    segmenters = sorted(pipeline.glob(f"*/{SEGMENTER_FILE}"))
    segmenters.sort(key=lambda file: file.parent == taggers[0].parent)
    segmenter = next(iter(segmenters), WEIGHTS_OF_FORMAT_1 / SEGMENTER_FILE)
    return ModelFiles(taggers[0], segmenter, next(taggers[0].parent.glob(ADAPTER_FILE), None))


def model_fingerprint(model: Model) -> str:
    """From the checksums that the archives list, so that no weights have to be read."""
    checksums = []
    for file in filter(None, find_model_files(model)):
        try:
            with zipfile.ZipFile(file) as archive:
                checksums += [(member.filename, member.CRC) for member in archive.infolist()]
        except zipfile.BadZipFile as error:
            raise AuthxError(f"{file} is damaged ({error}).") from None
    return blake2b(repr(checksums).encode(), digest_size=8).hexdigest()
