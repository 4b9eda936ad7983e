"""Where the files of a model lie, and what tells one model from another. Nothing is loaded."""

import zipfile
from hashlib import blake2b
from pathlib import Path
from typing import NamedTuple

from .errors import AuthxError

PACKAGED = Path(__file__).parent / "data"
TAGGER_FILE, LEXICON_FILE, SEGMENTER_FILE = "tagger.zip", "lexicon.zip", "segmenter.zip"


class ModelFiles(NamedTuple):
    tagger: Path
    segmenter: Path


def find_model_files(pipeline: Path | None) -> ModelFiles:
    """The packaged ones, or those in the folder of a saved pipeline."""
    if pipeline is None:
        return ModelFiles(PACKAGED / TAGGER_FILE, PACKAGED / SEGMENTER_FILE)
    taggers = sorted(pipeline.glob(f"*/{TAGGER_FILE}"))
    if len(taggers) != 1:
        raise AuthxError(
            f"{pipeline} is not the folder of a pipeline with one author_crf. Give the folder "
            "that `spacy-authx train` wrote, or the `model-best` folder of `spacy train`."
        )
    segmenter = min(pipeline.glob(f"*/{SEGMENTER_FILE}"), default=PACKAGED / SEGMENTER_FILE)
    return ModelFiles(taggers[0], segmenter)


def model_fingerprint(pipeline: Path | None) -> str:
    """From the checksums that the archives list, so that no weights have to be read."""
    checksums = []
    for file in find_model_files(pipeline):
        try:
            with zipfile.ZipFile(file) as archive:
                checksums += [(member.filename, member.CRC) for member in archive.infolist()]
        except zipfile.BadZipFile as error:
            raise AuthxError(f"{file} is damaged ({error}).") from None
    return blake2b(repr(checksums).encode(), digest_size=8).hexdigest()
