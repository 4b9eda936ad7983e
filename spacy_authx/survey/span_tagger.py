"""Where a system that is no chain meets the tagger: it gets tokens, and gives scored spans."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple, NoReturn

import numpy as np
from thinc.model import Model

from ..chain.architectures import describe
from ..chain.labeller import Labeller
from ..errors import AuthxError
from ..extraction.tagging import facts as f
from ..extraction.tagging.decoding import Stretch
from ..extraction.tagging.emphasis import Ranges
from ..extraction.tagging.schemes import Scheme
from ..extraction.tagging.tagger import Tagged, Tagger
from ..features.featurizer import Featurizer
from ..plumbing.archives import Arrays
from ..plumbing.hashing import HashIndex
from ..words.tokens import Tokens
from .lessons import Batch, Lessons


class Span(NamedTuple):
    start: int  # among a batch's tokens
    stop: int
    attribute: int  # a category, or GIVEN. The rest of a person is the family name.
    score: float  # from 0 to 1


class SpanTagger(Tagger):
    @classmethod
    def taught(cls, lessons: Lessons, model: Model) -> "SpanTagger":
        learned = model.attrs["learn"](lessons, **model.attrs["settings"])
        arrays = {**learned, "features": lessons.index.keys}
        return cls.restored(lessons.scheme, lessons.featurizer, model.copy(), arrays)

    @classmethod
    def restored(
        cls, scheme: Scheme, featurizer: Featurizer, model: Model, arrays: Arrays
    ) -> "SpanTagger":
        model.attrs["learned"] = arrays
        return cls(scheme, featurizer, Labeller(HashIndex(arrays["features"]), model, np.zeros(0)))

    def tag(
        self, texts: Sequence[str], emphasised: Sequence[Ranges] = (), n_paths: int = 0
    ) -> Iterator[Tagged]:
        """A record is as sure as its least sure span."""
        if n_paths:
            self.require_lattice("give other readings")
        batch, model = Batch.of(texts, self.featurizer, self.labeller.index), self.labeller.model
        spans: Any = model.predict(batch) if len(batch.tokens) else []  # type: ignore[arg-type]
        for stretches in stretches_of(batch.tokens, spans):
            yield Tagged(stretches, None, round(min((own[4] for own in stretches), default=0.0), 3))

    def analyse(self, texts: Sequence[str], emphasised: Sequence[Ranges] = ()) -> NoReturn:
        self.require_lattice("rank references for review, or work out a new name's parts")

    def require_lattice(self, purpose: str) -> NoReturn:
        raise AuthxError(
            f"The model {self.labeller.model.name} has just one reading, so it cannot {purpose}. "
            "Use a model that is a chain, such as the packaged one."
        )

    def _parts(self) -> tuple[dict[str, Any], Arrays]:
        return describe(self.labeller.model), dict(self.labeller.model.attrs["learned"])


def stretches_of(tokens: Tokens, spans: Sequence[Span]) -> list[list[Stretch]]:
    """For each text. Where names or fields overlap, the surer one wins."""
    parts = np.full(len(tokens), f.FAMILY)
    for given in (span for span in spans if span.attribute == f.GIVEN):
        parts[given.start : given.stop] = f.GIVEN
    words = list(zip(*(own.tolist() for own in (*tokens.spans(), parts)), strict=True))
    stretches: list[list[Stretch]] = [[] for _ in tokens.texts]
    for start, stop, category, score in apart(own for own in spans if own.attribute != f.GIVEN):
        own = words[start:stop]
        stretch = category, own[0][0], own[-1][1], own if category & f.PERSON else None
        stretches[tokens.owners[start]].append((*stretch, round(float(score), 4)))
    return stretches


def apart(spans: Iterable[Span]) -> list[Span]:
    """The surest that do not overlap, in their order."""
    taken, kept = set[int](), []
    for span in sorted(spans, key=lambda own: -own.score):
        if taken.isdisjoint(covered := range(span.start, span.stop)):
            taken.update(covered)
            kept.append(span)
    return sorted(kept)
