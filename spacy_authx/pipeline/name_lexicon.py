"""The component that says what the knowledge base knows of each word."""

from collections.abc import Callable, Iterable, Mapping
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
from spacy.attrs import IDX
from spacy.language import Language
from spacy.tokens import Doc, Token
from spacy.training import Example

from ..knowledge.base import load_lexicon
from ..knowledge.lexicon import Lexicon
from ..knowledge.matching import find_matches
from ..tagging.printing import name_end
from ..tagging.tagger import LEXICON_FILE
from ..words.cues import kinds_of
from ..words.tokens import Tokens
from .extensions import extension_key
from .stored import Stored
from .tokens import spans_at, text_of

MATCHES = "name_matches"
WEIGHTS = ("given_name_weight", "family_name_weight")


class NameLexicon(Stored):
    def __init__(self, name: str = "name_lexicon") -> None:
        self.name = name
        _register_extensions()

    @cached_property
    def lexicon(self) -> Lexicon:
        return Lexicon.packaged()

    def initialize(
        self,
        get_examples: Callable[[], Iterable[Example]],
        *,
        nlp: Language | None = None,
        names: Any = None,
    ) -> None:
        """`names` is a knowledge base or a name source, or a list of them."""
        if names:
            self.lexicon = load_lexicon(names)

    def __call__(self, doc: Doc) -> Doc:
        _register_extensions()
        text = text_of(doc)
        tokens = Tokens([text])
        matches = find_matches(self.lexicon, tokens, kinds_of(tokens), fitting_only=False)
        places = np.stack(
            [
                tokens.starts[matches.starts],
                tokens.starts[matches.stops - 1],
                tokens.ends[matches.stops - 1],
            ]
        )
        ranges = {
            (a, name_end(text, b, c, bare_initials=False), "NAME") for a, b, c in places.T.tolist()
        }
        doc.spans[MATCHES] = spans_at(doc, sorted(ranges))

        # A token of spaCy's that holds several words takes the highest weight.
        starts = doc.to_array(IDX)
        weights = np.zeros((len(doc), 2))
        holders = starts.searchsorted(tokens.starts.astype(starts.dtype), "right") - 1
        np.maximum.at(weights, holders, np.log1p(self.lexicon.frequencies(tokens)))
        for name, column in zip(WEIGHTS, weights.T, strict=True):
            keys = (extension_key(name, start) for start in starts[column > 0].tolist())
            doc.user_data.update(zip(keys, column[column > 0].tolist(), strict=True))
        return doc

    def to_files(self) -> dict[str, bytes]:
        return {LEXICON_FILE: self.lexicon.to_bytes()}

    def from_files(self, files: Mapping[str, bytes | Path]) -> None:
        self.lexicon = Lexicon.load(files[LEXICON_FILE])


def _register_extensions() -> None:
    for name in WEIGHTS:
        if not Token.has_extension(name):
            Token.set_extension(name, default=0.0)
