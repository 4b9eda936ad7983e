"""The component that says what the knowledge base knows of each word."""

from collections.abc import Callable, Iterable
from functools import cached_property
from typing import Any

import numpy as np
from spacy.attrs import IDX
from spacy.language import Language
from spacy.tokens import Doc, Token
from spacy.training import Example

from ..extraction.normalising.printed_names import name_end
from ..names.knowledge_base import load_lexicon
from ..names.lexicon import Lexicon
from ..names.matching import find_matches
from ..plumbing.packaged import LEXICON_FILE
from ..words.kinds import kinds_of
from ..words.tokens import Tokens
from .extensions import extension_key
from .span_keys import MATCHES_KEY
from .splitting import spans_at, text_of
from .stored import Files, Stored

WEIGHTS = ("given_name_weight", "family_name_weight")


class NameLexicon(Stored):
    def __init__(self, name: str = "name_lexicon", *, spans_key: str = MATCHES_KEY) -> None:
        self.name, self.spans_key = name, spans_key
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
        lasts = matches.stops - 1
        places = np.stack([tokens.starts[matches.starts], tokens.starts[lasts], tokens.ends[lasts]])
        ranges = {
            (start, name_end(text, last_start, end, bare_initials=False), "NAME")
            for start, last_start, end in places.T.tolist()
        }
        doc.spans[self.spans_key] = spans_at(doc, sorted(ranges))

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

    def from_files(self, files: Files) -> None:
        self.lexicon = Lexicon.load(files[LEXICON_FILE])


def _register_extensions() -> None:
    for name in WEIGHTS:
        if not Token.has_extension(name):
            Token.set_extension(name, default=0.0)
