"""The large encoder: BERT, from the model hub or from a folder, with our adapter."""

import os
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Any
from weakref import WeakValueDictionary

import numpy as np

from ...errors import AuthxError
from ...plumbing.archives import pack, unpack
from ...words.tokens import Tokens

if TYPE_CHECKING:
    from .bert import Bert

CONTENT, VERSION = "BERT adapter", 2  # Version 1 scores nothing in notes.
BERT = "google-bert/bert-base-multilingual-cased"
BERT_VARIABLE = "SPACY_AUTHX_BERT"
BERT_FILES = ["config.json", "model.safetensors", "tokenizer.json", "tokenizer_config.json"]
# On a CPU, BERT reads only the texts of which the small encoder is less sure than this.
SURE = 0.95
# By folder and adapter, so that two components of one pipeline share one BERT.
_loaded: "WeakValueDictionary[tuple[str, bytes], Bert]" = WeakValueDictionary()


class LargeEncoder:
    """BERT is loaded when it is first needed."""

    def __init__(self, adapter: bytes | Path, bert: str | None = None) -> None:
        self._settings, self._adapter, _ = unpack(adapter, CONTENT, VERSION)
        self._folder = find_bert(bert, self._settings.get("folder"))
        self._bert: Bert | None = None
        if bert:  # The command line reads no config, and finds it here.
            self._settings["folder"] = self._folder
        self.columns: list[str] = self._settings["columns"]
        self.note_columns: list[str] = self._settings.get("note_columns", [])
        self.calibration: list[float] = self._settings["calibration"]
        self.share: float = self._settings["share"]  # of the scores; the rest is the small one's

    def __call__(self, tokens: Tokens) -> np.ndarray:
        return self.load().predict(tokens)[:, : len(self.columns)]

    def in_notes(self, tokens: Tokens) -> np.ndarray:
        return self.load().predict(tokens)[:, len(self.columns) :]

    def doubts(self, confidences: np.ndarray) -> np.ndarray:
        """Which texts it should read."""
        from .bert import gpu

        return confidences < (np.inf if gpu() else SURE)

    def to_bytes(self) -> bytes:
        settings = self._settings | {"calibration": self.calibration, "share": self.share}
        return pack(CONTENT, VERSION, settings, self._adapter)

    def load(self) -> "Bert":
        from .bert import load_bert

        key = self._folder, self._adapter["head.weight"].tobytes()
        if self._bert is None:
            self._bert = _loaded.get(key)
        if self._bert is None:
            n_scores = len(self.columns) + len(self.note_columns)
            bert = load_bert(self._folder, self._settings["n_layers"], n_scores)
            if self._settings["checksum"] != bert.checksum():
                raise AuthxError(f"{self._folder} holds another model than {BERT}.")
            bert.adapt(self._adapter)
            bert.place()
            self._bert = _loaded[key] = bert
        return self._bert

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_bert": None}


def find_bert(folder: str | None = None, saved: str | None = None) -> str:
    """The folder that is chosen, or was when a model was saved; or else the hub's copy."""
    if not all(map(find_spec, ("torch", "transformers"))):
        raise AuthxError(
            "The large model needs PyTorch and Transformers. Install spacy-authx with its extra "
            '`large`: in a clone, that is pip install ".[large]".'
        )
    saved = saved if saved and os.path.isdir(saved) else None
    folder = folder or os.environ.get(BERT_VARIABLE) or saved or _from_hub()
    if not Path(folder).expanduser().is_dir():
        raise AuthxError(f"There is no folder {Path(folder).absolute()}, which should hold BERT.")
    if missing := [name for name in BERT_FILES if not Path(folder, name).expanduser().is_file()]:
        raise AuthxError(
            f"{folder} lacks {', '.join(missing)}. It should be a folder with the files of "
            f"https://huggingface.co/{BERT}."
        )
    return str(Path(folder).expanduser().absolute())


def _from_hub() -> str:
    from huggingface_hub import hf_hub_download, try_to_load_from_cache

    try:
        # The cache is asked first, so that only the first use needs the network.
        files = [
            try_to_load_from_cache(BERT, name) or hf_hub_download(BERT, name) for name in BERT_FILES
        ]
    except Exception as error:  # Its HTTP client's errors have no class in common with its own.
        raise AuthxError(
            f"The large model needs {BERT} (714 MB), which could not be downloaded "
            f"({type(error).__name__}). Try again online, or put its {', '.join(BERT_FILES)} in a "
            f'folder and name that with --bert, the setting "bert" or {BERT_VARIABLE}.'
        ) from error
    return str(Path(str(files[0])).parent)
