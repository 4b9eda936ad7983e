"""The token tagger: reference strings in, labelled stretches out."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import compress
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from ...chain.architectures import attrs_of, model_for
from ...chain.labeller import Labeller
from ...chain.lattice import Lattice
from ...chain.layers import ChainModel
from ...chain.segments import segment_probabilities
from ...chain.sequences import mean_of_each
from ...errors import AuthxError
from ...features.featurizer import Featurizer
from ...features.fingerprints import probe_texts, require_unchanged
from ...names.lexicon import Lexicon
from ...plumbing.archives import Arrays, pack, unpack
from ...plumbing.packaged import ADAPTER_FILE, LEXICON_FILE, TAGGER_FILE, packaged_file
from ...records.reference import WorkType
from ...words.tokens import Tokens
from .confidence import calibrated, evidence
from .decoding import Stretch, Units, decode
from .emphasis import Ranges, penalties
from .encoder import Encoder
from .large import LargeEncoder
from .schemes import Scheme, scheme_of_format_1

if TYPE_CHECKING:
    from ..resolving.choosing import Judge

CONTENT, VERSION = "token tagger", 3
NEGLIGIBLE = 1e-5  # as the probability of a token's label


class Analysis(NamedTuple):
    """What the model makes of a batch of texts."""

    tokens: Tokens
    lattice: Lattice
    types: Sequence[WorkType | None]  # Only an encoder has learned them.
    confidences: np.ndarray  # that each whole record is right
    evidence: np.ndarray | None = None  # what those were calibrated from


class Tagged(NamedTuple):
    stretches: list[Stretch]
    type: WorkType | None
    confidence: float
    paths: Iterable[tuple[float, list[Stretch]]] = ()  # the best, each with its probability


@dataclass
class Tagger:
    scheme: Scheme
    featurizer: Featurizer
    labeller: Labeller
    encoder: Encoder | None = None
    large: LargeEncoder | None = None
    loss: float = 0.0  # where its training ended; not stored

    @property
    def lexicon(self) -> Lexicon:
        return self.featurizer.lexicon

    def enlarged(self, adapter: bytes | Path, bert: str | None = None) -> "Tagger":
        """A copy that asks BERT too."""
        large = LargeEncoder(adapter, bert)
        if not self.encoder or large.columns != self.columns:
            raise AuthxError(
                'size="large" needs the labels of the packaged model, which these weights lack. '
                "Leave it out, or train again with --base large."
            )
        return replace(self, large=large)

    @property
    def columns(self) -> list[str]:
        """What its encoders score."""
        types = self.encoder.types if self.encoder else []
        return [*(label.name for label in self.scheme.labels), *types]

    @property
    def judge(self) -> "Judge | None":
        """A subclass may score short citations itself. With None, the rules in `choosing` do."""
        return None

    def require_lattice(self, purpose: str) -> None:
        """A subclass whose model is no chain raises an error here."""

    def tag(
        self, texts: Sequence[str], emphasised: Sequence[Ranges] = (), n_paths: int = 0
    ) -> Iterator[Tagged]:
        """Memory grows with the texts: pass them in `batches`."""
        tokens, lattice, types, confidences, _ = self.analyse(texts, emphasised)
        best = self._read(tokens, lattice, self.labeller.decode(lattice))
        for n, row in enumerate(zip(best, types, confidences.round(3).tolist(), strict=True)):
            paths = self._ranked(texts[n], lattice.sequence(n), n_paths) if n_paths else ()
            yield Tagged(*row, paths)

    def analyse(self, texts: Sequence[str], emphasised: Sequence[Ranges] = ()) -> Analysis:
        tokens, hashes = self.featurizer(texts)
        if not self.encoder:
            values = self.featurizer.values(tokens)
            lattice = self.labeller.lattice(hashes, tokens.offsets, values=values)
            return Analysis(tokens, lattice, [None] * len(texts), lattice.best_probabilities)
        scores = self.encoder(hashes, tokens.offsets)
        lost = penalties(tokens, emphasised, self.scheme) if any(emphasised) else None
        small = self._analysis(tokens, hashes, scores, lost, self.encoder.calibration)
        if not self.large or not (doubtful := self.large.doubts(small.confidences)).any():
            return small
        rows = doubtful[tokens.owners]
        second_opinion = self.large(Tokens(list(compress(texts, doubtful))))
        scores[rows] += self.large.share * (second_opinion - scores[rows])
        large = self._analysis(tokens, hashes, scores, lost, self.large.calibration)
        return large._replace(confidences=np.where(doubtful, large.confidences, small.confidences))

    def _analysis(
        self,
        tokens: Tokens,
        hashes: np.ndarray,
        scores: np.ndarray,
        lost: np.ndarray | None,
        calibration: list[float],
    ) -> Analysis:
        assert self.encoder
        n_labels = scores.shape[1] - len(self.encoder.types)
        by_label = scores[:, :n_labels] if lost is None else scores[:, :n_labels] - lost
        lattice = self.labeller.lattice(hashes, tokens.offsets, encoded=by_label).pruned(NEGLIGIBLE)
        by_type = np.exp(mean_of_each(scores[:, n_labels:].copy(), tokens.offsets))
        best = zip(by_type.argmax(axis=1).tolist(), tokens.sizes, strict=True)
        types = [self.encoder.types[column] if n_tokens else None for column, n_tokens in best]
        found = evidence(lattice, by_type.max(axis=1) / by_type.sum(axis=1))
        return Analysis(tokens, lattice, types, calibrated(found, calibration), found)

    def _ranked(
        self, text: str, lattice: Lattice, limit: int
    ) -> Iterator[tuple[float, list[Stretch]]]:
        tokens = Tokens([text], self.featurizer.whole_words)
        for probability, states in lattice.ranked_paths(0, limit):
            yield float(probability), next(self._read(tokens, lattice, states))

    def _read(
        self, tokens: Tokens, lattice: Lattice, states: np.ndarray
    ) -> Iterator[list[Stretch]]:
        labels = lattice.labels[states]
        units = Units.of(tokens, self.scheme, labels)
        are_names, confidences = units.are_names, np.zeros(len(units.starts))
        confidences[are_names] = segment_probabilities(
            lattice, states, units.starts[are_names], units.stops[are_names], self.scheme.joins
        )
        return decode(tokens, self.scheme, labels, units, confidences)

    def to_files(self) -> dict[str, bytes]:
        settings, arrays = self._parts()
        settings |= {
            "scheme": self.scheme.to_stored(),
            "features": self.featurizer.templates.templates,
            "whole_words": self.featurizer.whole_words,
            "attributes": self.featurizer.digests(probe_texts()),
            "lexicon": self.lexicon.fingerprint,
        }
        if self.encoder:
            settings["encoder"], of_encoder = self.encoder.parts()
            arrays |= of_encoder
        return {
            TAGGER_FILE: pack(CONTENT, VERSION, settings, arrays),
            LEXICON_FILE: self.lexicon.to_bytes(),
            **({ADAPTER_FILE: self.large.to_bytes()} if self.large else {}),
        }

    def _parts(self) -> tuple[dict[str, Any], Arrays]:
        return self.labeller.parts()

    @classmethod
    def load(
        cls, source: bytes | Path, lexicon: Lexicon, model: ChainModel | None = None
    ) -> "Tagger":
        """The weights go into `model` if it has the stored architecture, or into a new one."""
        settings, arrays, version = unpack(source, CONTENT, VERSION)
        lexicon.require_fingerprint(settings["lexicon"])
        featurizer = Featurizer(settings["features"], lexicon, settings["whole_words"])
        if version == 1:
            scheme = scheme_of_format_1(settings["scheme"])
        else:
            scheme = Scheme.from_stored(settings["scheme"])
            require_unchanged(settings["attributes"], featurizer.digests(probe_texts()))
        model = model_for(settings, model)
        if restore := attrs_of(model).get("restore"):
            return restore(scheme, featurizer, model, arrays)
        encoder = Encoder.from_parts(settings["encoder"], arrays) if "encoder" in settings else None
        return cls(scheme, featurizer, Labeller.from_parts(model, arrays), encoder)

    @staticmethod
    @cache
    def packaged() -> "Tagger":
        """Shared by all its users, so it must not be changed."""
        return Tagger.load(packaged_file(TAGGER_FILE), Lexicon.packaged())
