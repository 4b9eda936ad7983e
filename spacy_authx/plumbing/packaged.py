"""The files that come with the package."""

from pathlib import Path

_PACKAGE = Path(__file__).parent.parent
TAGGER_FILE, LEXICON_FILE, SEGMENTER_FILE = "tagger.zip", "lexicon.zip", "segmenter.zip"
SEGMENTER_LEXICON_FILE, ADAPTER_FILE = "segmenter-lexicon.zip", "adapter.zip"
INDEX_FILE = "index.zip"

PAGE = _PACKAGE / "page"
WEIGHTS = _PACKAGE / "data"
# Pipelines of format 1 used the packaged lexicon and segmenter without storing them, so those of
# that time stay in the package for good.
WEIGHTS_OF_FORMAT_1 = WEIGHTS / "1"
# A wheel has the configs inside the package, and a clone beside it.
CONFIGS = _PACKAGE / "configs" if (_PACKAGE / "configs").is_dir() else _PACKAGE.parent / "configs"


def packaged_file(name: str) -> Path:
    """The newest weights of that name."""
    return WEIGHTS / name if (WEIGHTS / name).exists() else WEIGHTS_OF_FORMAT_1 / name
