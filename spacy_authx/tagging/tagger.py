"""The token tagger: reference strings in, names and fields out."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from ..chain.labeller import Labeller
from ..chain.lattice import Lattice
from ..chain.segments import segment_probabilities
from ..errors import AuthxError
from ..knowledge.lexicon import Lexicon
from ..model_files import LEXICON_FILE, PACKAGED, TAGGER_FILE
from ..records import Reference
from ..storage import pack, unpack
from ..words.tokens import Tokens
from .decoding import Units, decode
from .features import Featurizer, batches
from .schemes import SCHEMES, Scheme

KIND, VERSION = "token tagger", 1
# Several paths can give one reading. The search for n readings looks at this many for each.
PATHS_PER_READING = 8


@dataclass
class Tagger:
    scheme_name: str
    featurizer: Featurizer
    labeller: Labeller
    loss: float = 0.0  # where its training ended; not stored

    @property
    def scheme(self) -> Scheme:
        return SCHEMES[self.scheme_name]

    @property
    def lexicon(self) -> Lexicon:
        assert self.featurizer.lexicon is not None
        return self.featurizer.lexicon

    def lattice(self, texts: Sequence[str]) -> tuple[Tokens, Lattice]:
        """Memory grows with the texts: pass them in `batches`."""
        tokens, hashes = self.featurizer(texts)
        return tokens, self.labeller.lattice(hashes, tokens.offsets)

    def tag(self, texts: Sequence[str], n_best: int = 0) -> list[Reference]:
        """One reference for each text, before `inherit` has resolved its "ders." and dashes."""
        references: list[Reference] = []
        for batch in batches(texts):
            tokens, lattice = self.lattice(texts[batch])
            tagged = self.read(tokens, lattice, self.labeller.decode(lattice))
            for n, reference in enumerate(tagged if n_best else ()):
                reference.readings = self._readings(reference.text, lattice.sequence(n), n_best)
            references += tagged
        return references

    def read(self, tokens: Tokens, lattice: Lattice, states: np.ndarray) -> list[Reference]:
        """What a path through the lattice says."""
        labels, scheme = lattice.labels[states], self.scheme
        units = Units.of(tokens, scheme, labels)
        starts, stops = units.starts[units.are_names], units.stops[units.are_names]
        confidences = segment_probabilities(lattice, states, starts, stops, scheme.joins)
        return decode(tokens, scheme, labels, units, confidences)

    def _readings(self, text: str, lattice: Lattice, n_best: int) -> list[Reference]:
        tokens = Tokens([text], self.featurizer.whole_words)
        readings: dict[tuple, Reference] = {}
        for probability, states in lattice.ranked_paths(0, n_best * PATHS_PER_READING):
            [reading] = self.read(tokens, lattice, states)
            reading.probability = float(probability)
            names = [(name.family, name.given) for name in reading.authors + reading.editors]
            readings.setdefault((len(reading.authors), *names, *reading.spans), reading)
            if len(readings) == n_best:
                break
        return list(readings.values())

    def to_files(self) -> dict[str, bytes]:
        settings, arrays = self.labeller.parts()
        settings |= {
            "scheme": self.scheme_name,
            "features": self.featurizer.templates.templates,
            "whole_words": self.featurizer.whole_words,
            "lexicon": self.lexicon.fingerprint,
        }
        return {
            TAGGER_FILE: pack(KIND, VERSION, settings, arrays),
            LEXICON_FILE: self.lexicon.to_bytes(),
        }

    @classmethod
    def from_files(cls, tagger: bytes | Path, lexicon_file: bytes | Path) -> "Tagger":
        settings, arrays = unpack(tagger, KIND, VERSION)
        lexicon = Lexicon.load(lexicon_file)
        if lexicon.fingerprint != settings["lexicon"]:
            raise AuthxError(
                f"The model's {LEXICON_FILE} is not the one that it was trained with. "
                "Put that one back, or train again with the new names."
            )
        featurizer = Featurizer(settings["features"], lexicon, settings["whole_words"])
        return cls(settings["scheme"], featurizer, Labeller.from_parts(settings, arrays))

    @classmethod
    def from_folder(cls, folder: Path) -> "Tagger":
        return cls.from_files(folder / TAGGER_FILE, folder / LEXICON_FILE)

    @staticmethod
    @cache
    def packaged() -> "Tagger":
        """Shared by all its users, so it must not be changed."""
        return Tagger.from_folder(PACKAGED)
