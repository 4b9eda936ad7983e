"""The recurrent encoder against its definition, and against finite differences."""

from itertools import pairwise

import numpy as np
import pytest

from spacy_authx.chain.recurrent import build_recurrent, params_of
from spacy_authx.chain.sequences import Sequences, mean_of_each, offsets_of

LENGTHS = [3, 0, 1, 5, 0]


def random_encoder(seed):
    rng = np.random.default_rng(seed)
    model = build_recurrent(n_features=6, n_scores=3, embedding=5, width=4, depth=2)
    for layer, name in params_of(model).values():
        layer.set_param(name, rng.normal(size=layer.get_param(name).shape))
    features = rng.integers(-1, 6, (sum(LENGTHS), 3), dtype=np.int32)
    return rng, model, Sequences(features, offsets_of(LENGTHS))


def by_definition(model, features):
    def project(rows, layer):
        normed = rows / np.sqrt((rows**2).mean(axis=1, keepdims=True) + 1e-6)
        return normed @ layer.get_param("W") + layer.get_param("b")

    def gate(x):
        return 0.5 + 0.5 * x / np.sqrt(1 + x * x)

    embed, first, *blocks, last = model.layers
    rows = project(np.array([embed.get_param("E")[f[f >= 0]].sum(0) for f in features]), first)
    for block in blocks:
        value, keep, show = np.split(project(rows, block.layers[0]), 3, axis=1)
        means, order = np.zeros_like(value), range(len(rows))
        for units, positions in ((slice(0, 2), order), (slice(2, 4), order[::-1])):
            mean = 0
            for t in positions:
                kept = gate(keep[t, units])
                means[t, units] = mean = kept * mean + (1 - kept) * value[t, units]
        rows = rows + (gate(show) * means) @ block.get_param("V")
    return project(rows, last)


@pytest.mark.parametrize("seed", range(3))
def test_each_sequence_is_encoded_as_defined(seed):
    _, model, sequences = random_encoder(seed)
    scores = model.predict(sequences).rows
    means = mean_of_each(scores, sequences.offsets)
    for n, (first, stop) in enumerate(pairwise(sequences.offsets)):
        if first < stop:
            wanted = by_definition(model, sequences.features[first:stop])
            assert scores[first:stop] == pytest.approx(wanted)
        assert means[n] == pytest.approx(wanted.mean(axis=0) if first < stop else 0)


@pytest.mark.parametrize("seed", range(3))
def test_gradient(seed):
    rng, model, sequences = random_encoder(seed)
    scores, backprop = model.begin_update(sequences)
    slopes = rng.normal(size=scores.rows.shape)
    backprop(slopes)
    for layer, name in params_of(model).values():
        param = layer.get_param(name)
        step, losses = rng.normal(size=param.shape) * 1e-6, []
        for moved in (param + step, param - step):
            layer.set_param(name, moved)
            losses.append((model.predict(sequences).rows * slopes).sum())
        layer.set_param(name, param)
        assert (layer.get_grad(name) * step).sum() == pytest.approx(
            (losses[0] - losses[1]) / 2, rel=1e-4
        )
