"""Texts to hashed features."""

from collections.abc import Iterator, Sequence

import numpy as np

from ..chain.templates import Templates
from ..errors import AuthxError
from ..names.lexicon import Lexicon
from ..words.tokens import Tokens
from . import thesis
from .fingerprints import digests
from .token_attributes import ATTRIBUTES, TokenAttributes

# Characters in a batch: enough to hide the cost of a call, few enough to stay in the cache.
BATCH = 24_000


class Featurizer:
    def __init__(
        self, templates: Sequence[str], lexicon: Lexicon, whole_words: bool = False
    ) -> None:
        self.lexicon, self.whole_words = lexicon, whole_words
        self.weighted = list(filter(thesis.is_name_weight, templates))
        others = [template for template in templates if template not in self.weighted]
        self.templates = Templates(self.weighted + others)
        if unknown := set(self.templates.attributes) - ATTRIBUTES:
            raise AuthxError(
                f"Unknown attributes in the features: {', '.join(sorted(unknown))}. "
                f"Choose from {', '.join(sorted(ATTRIBUTES))}."
            )

    def __call__(self, texts: Sequence[str]) -> tuple[Tokens, np.ndarray]:
        tokens = Tokens(texts, self.whole_words)
        return tokens, self.templates.hashes(TokenAttributes(tokens, self.lexicon), tokens.offsets)

    def values(self, tokens: Tokens) -> np.ndarray | None:
        """Of the real-valued features, which come first."""
        return thesis.name_weights(self.weighted, tokens, self.lexicon) if self.weighted else None

    def digests(self, texts: Sequence[str]) -> dict[str, str]:
        """See `fingerprints`."""
        tokens = Tokens(texts, self.whole_words)
        attributes = TokenAttributes(tokens, self.lexicon)
        return digests(self.templates.attributes, attributes, tokens.offsets)


def batches(texts: Sequence[str], size: int = BATCH) -> Iterator[slice]:
    """Cut the texts into runs of about `size` characters."""
    first = filled = 0
    for stop, text in enumerate(texts, 1):
        filled += len(text) + 1
        if filled >= size or stop == len(texts):
            yield slice(first, stop)
            first, filled = stop, 0
