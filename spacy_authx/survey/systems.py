"""The two kinds of system, as Thinc models: those that make a chain, and those that find spans."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from importlib.util import find_spec
from typing import Any

from thinc.model import Model

from ..chain import layers
from ..errors import AuthxError
from ..extraction.tagging.tagger import Tagger
from ..names.lexicon import Lexicon
from ..records.labelled import LabelledText
from ..training.recipe import Recipe
from .lessons import Batch, Lessons, Task
from .span_tagger import Span, SpanTagger


@dataclass(frozen=True)
class Trainer:
    """It is called in place of `training.trainer.train`."""

    task: Task
    teach: Callable[[Lessons, Model], Tagger]

    def __call__(
        self, corpus: Sequence[LabelledText], lexicon: Lexicon, model: Model, recipe: Recipe
    ) -> Tagger:
        return self.teach(Lessons.of(corpus, lexicon, recipe, self.task), model)


def chain_system(name: str, architecture: str, trainer: Trainer, **settings: Any) -> Model:
    """Once it is trained, it is a chain like any other."""
    model = layers.build_chain(name, architecture, layers.forward, settings)
    model.attrs["train"] = trainer
    return model


def span_system(
    name: str,
    architecture: str,
    task: Task,
    learn: Callable,
    find: Callable,
    tagger: type[SpanTagger] = SpanTagger,
    **settings: Any,
) -> Model:
    """`learn` makes arrays of Lessons, and `find` makes spans of those and a Batch.

    Both also get the `settings`.
    """
    attrs = {
        "settings": settings,
        "config": {"@architectures": architecture, **settings},
        "train": Trainer(task, tagger.taught),
        "restore": tagger.restored,
        "learn": learn,
        "find": find,
    }
    return Model(name, _forward, attrs=attrs)


def _forward(model: Model, batch: Batch, is_train: bool) -> tuple[list[Span], Callable]:
    attrs = model.attrs
    return attrs["find"](attrs["learned"], batch, **attrs["settings"]), lambda d_spans: None


def require_scikit_learn() -> None:
    if not find_spec("sklearn"):
        raise AuthxError('This model needs an extra. Run: pip install "spacy-authx[survey]"')


def require_at_least(least: int, name: str, value: float) -> None:
    if not value >= least:
        raise AuthxError(f"The model's {name} must be at least {least}, not {value}.")
