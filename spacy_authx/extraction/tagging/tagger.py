"""The token tagger: reference strings in, labelled stretches out."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from ...chain.labeller import Labeller
from ...chain.lattice import Lattice
from ...chain.layers import ChainModel
from ...chain.segments import segment_probabilities
from ...features.featurizer import Featurizer
from ...features.fingerprints import probe_texts, require_unchanged
from ...names.lexicon import Lexicon
from ...plumbing.archives import pack, unpack
from ...plumbing.packaged import LEXICON_FILE, TAGGER_FILE, packaged_file
from ...words.tokens import Tokens
from .decoding import Stretch, Units, decode
from .schemes import Scheme, scheme_of_format_1

CONTENT, VERSION = "token tagger", 2


@dataclass
class Tagger:
    scheme: Scheme
    featurizer: Featurizer
    labeller: Labeller
    loss: float = 0.0  # where its training ended; not stored

    @property
    def lexicon(self) -> Lexicon:
        return self.featurizer.lexicon

    def lattice(self, texts: Sequence[str]) -> tuple[Tokens, Lattice]:
        """Memory grows with the texts: pass them in `batches`."""
        tokens, hashes = self.featurizer(texts)
        return tokens, self.labeller.lattice(hashes, tokens.offsets)

    def best(self, tokens: Tokens, lattice: Lattice) -> Iterator[list[Stretch]]:
        """The stretches of each text."""
        return self._read(tokens, lattice, self.labeller.decode(lattice))

    def ranked(
        self, text: str, lattice: Lattice, limit: int
    ) -> Iterator[tuple[float, list[Stretch]]]:
        """The best paths through one text's lattice, each with its probability."""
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
        settings, arrays = self.labeller.parts()
        settings |= {
            "scheme": self.scheme.to_stored(),
            "features": self.featurizer.templates.templates,
            "whole_words": self.featurizer.whole_words,
            "attributes": self.featurizer.digests(probe_texts()),
            "lexicon": self.lexicon.fingerprint,
        }
        return {
            TAGGER_FILE: pack(CONTENT, VERSION, settings, arrays),
            LEXICON_FILE: self.lexicon.to_bytes(),
        }

    @classmethod
    def load(
        cls, source: bytes | Path, lexicon: Lexicon, model: ChainModel | None = None
    ) -> "Tagger":
        """See `Labeller.from_parts` for the model."""
        settings, arrays, version = unpack(source, CONTENT, VERSION)
        lexicon.require_fingerprint(settings["lexicon"])
        featurizer = Featurizer(settings["features"], lexicon, settings["whole_words"])
        if version == 1:
            scheme = scheme_of_format_1(settings["scheme"])
        else:
            scheme = Scheme.from_stored(settings["scheme"])
            require_unchanged(settings["attributes"], featurizer.digests(probe_texts()))
        return cls(scheme, featurizer, Labeller.from_parts(settings, arrays, model))

    @staticmethod
    @cache
    def packaged() -> "Tagger":
        """Shared by all its users, so it must not be changed."""
        return Tagger.load(packaged_file(TAGGER_FILE), Lexicon.packaged())
