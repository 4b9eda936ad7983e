"""A corpus as integer arrays, built batch by batch."""

from collections.abc import Callable, Sequence

import numpy as np

from ..chain.labeller import frequent_features
from ..chain.sequences import Sequences, offsets_of
from ..extraction.tagging.tagger import Tagger
from ..features.featurizer import Featurizer, batches
from ..words.tokens import Tokens

BATCH = 200_000  # characters
# Features are chosen on at most this many references, spread evenly over the corpus.
FEATURE_SAMPLE = 100_000


def choose_features(
    featurizer: Featurizer, texts: Sequence[str], min_count: int, limit: int
) -> np.ndarray:
    sample = texts[:: len(texts) // FEATURE_SAMPLE + 1]
    hashes = (featurizer(sample[batch])[1] for batch in batches(sample, BATCH))
    return frequent_features(hashes, min_count, limit)


def encode(
    tagger: Tagger, texts: Sequence[str], visit: Callable[[Tokens, slice], None]
) -> Sequences:
    """Each batch's tokens are shown to `visit`, with the batch's place among the texts."""
    cuts, featurizer = list(batches(texts, BATCH)), tagger.featurizer
    # Counting the tokens first lets the one large array be allocated once.
    lengths = [np.diff(Tokens(texts[batch], featurizer.whole_words).offsets) for batch in cuts]
    offsets = offsets_of(np.concatenate(lengths))
    features = np.empty((offsets[-1], len(featurizer.templates.templates)), np.int32)
    encoded = np.zeros((offsets[-1], len(tagger.scheme) if tagger.encoder else 0), np.float32)
    values = np.empty((offsets[-1], len(featurizer.weighted)), np.float32)
    for batch in cuts:
        tokens, hashes = featurizer(texts[batch])
        rows = slice(offsets[batch.start], offsets[batch.stop])
        features[rows] = tagger.labeller.index.find(hashes)
        if tagger.encoder:
            encoded[rows] = tagger.encoder(hashes, tokens.offsets)[:, : len(tagger.scheme)]
        if featurizer.weighted:
            values[rows] = featurizer.values(tokens)
        visit(tokens, batch)
    return Sequences(
        features,
        offsets,
        encoded if tagger.encoder else None,
        values if featurizer.weighted else None,
    )
