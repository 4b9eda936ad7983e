"""Train and save a pipeline from a config, as `spacy train` does, without its loop and its logs."""

import configparser
import json
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from spacy import util
from spacy.training.initialize import init_nlp
from thinc.api import Config, ConfigValidationError

from ..batch.job import Job
from ..errors import AuthxError
from ..plumbing.packaged import CONFIGS
from .corpus_readers import TrainingCorpus
from .saving import save_pipeline

_RECIPE = "initialize.components.author_crf.recipe"


def require_inputs(inputs: Sequence[Path]) -> None:
    """Fail now, and not after reading the others."""
    for path in inputs:
        if not path.exists() and str(path) not in ("-", "packaged"):
            raise AuthxError(f"There is no file or folder {path}.")


def train_pipeline(
    config_name: str,
    inputs: Mapping[str, Sequence[Path]],
    base: str | None,
    settings: Sequence[str],
    output: Path,
    job: Job,
    jobs: int | None,
) -> None:
    paths: dict[str, Any] = {key: list(map(str, given)) or None for key, given in inputs.items()}
    config = _config(config_name, paths | ({"base": base} if base else {}), settings)
    try:
        nlp = init_nlp(config)
        [corpus] = util.resolve_dot_names(
            config.interpolate(), [nlp.config["training"]["train_corpus"]]
        )
    except ConfigValidationError as error:
        raise AuthxError(f"The config {config_name} is not valid. {error}") from None
    corpus.job, corpus.jobs = job, jobs
    component: Any = nlp.get_pipe("author_crf")
    is_ours = isinstance(corpus, TrainingCorpus)
    component.update([corpus.as_example(nlp, "corpus")] if is_ours else corpus(nlp))
    save_pipeline(nlp, output)


def _config(name: str, paths: dict[str, Any], settings: Sequence[str]) -> Config:
    packaged = sorted(path.stem for path in CONFIGS.glob("*.cfg"))
    path = CONFIGS / f"{name}.cfg" if name in packaged else Path(name)
    if not path.is_file():
        raise AuthxError(
            f"There is no config {name}. Give a file, or one of {', '.join(packaged)}."
        )
    try:
        config = util.load_config(path)
    except (ConfigValidationError, configparser.Error, UnicodeError) as error:
        raise AuthxError(f"The config {name} is not valid. {error}") from None
    if "author_crf" not in config.get("components", {}) or "train" not in config.get("corpora", {}):
        raise AuthxError(
            f"The config {name} needs an author_crf and a training corpus. Start from default.cfg."
        )
    config.setdefault("paths", {}).update({key: value for key, value in paths.items() if value})
    for setting in settings:
        _change_recipe(config, setting)
    return config


def _change_recipe(config: Config, setting: str) -> None:
    """A value that is no JSON is taken as a string."""
    key, equals, value = setting.partition("=")
    if not equals:
        raise AuthxError(f"--set takes NAME=VALUE, not {setting!r}.")
    *sections, last = f"{_RECIPE}.{key.strip()}".split(".")
    section = config
    for part in sections:
        section = section.setdefault(part, {})
        if not isinstance(section, dict):
            raise AuthxError(f"--set cannot change {key.strip()}: {part} is a single setting.")
    try:
        section[last] = json.loads(value)
    except ValueError:
        section[last] = value
