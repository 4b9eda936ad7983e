"""The MEMM, the HMM and the probabilities of segments, against their definitions."""

from itertools import pairwise, product

import numpy as np
import pytest

from spacy_authx.chain.fitting import fit
from spacy_authx.chain.labeller import Labeller
from spacy_authx.chain.layers import build_crf
from spacy_authx.chain.loss import CorpusLoss, get_weights, set_weights
from spacy_authx.chain.objectives import Likelihood
from spacy_authx.chain.other_models import build_hmm, build_maxent, build_memm
from spacy_authx.chain.segments import segment_probabilities
from spacy_authx.chain.sequences import Sequences, offsets_of
from tests.chain.test_mathematics import enumerate_paths, random_problem, random_terms


def untrained(model, legal, n_features):
    return Labeller.untrained(model, legal, np.arange(n_features, dtype=np.uint64)).model


def encoded(rows):
    return Sequences(
        np.concatenate(rows).astype(np.int32)[:, None], offsets_of(list(map(len, rows)))
    )


def test_memm_is_normalised_at_each_state():
    rng, model = np.random.default_rng(0), untrained(build_memm(), np.ones((4, 4), bool), 4)
    set_weights(model, rng.normal(size=len(get_weights(model))))
    W, T, features = model.get_param("W"), model.get_param("T"), [2, 0, 3]
    expected = np.zeros((3, 3))
    for path in product(range(3), repeat=3):
        local = [np.exp(T[a, :3] + W[x]) for a, x in zip((-1, *path), features, strict=False)]
        expected[range(3), path] += np.prod(
            [own[y] / own.sum() for own, y in zip(local, path, strict=True)]
        )
    assert model.predict(encoded([features])).marginals == pytest.approx(expected)


@pytest.mark.parametrize("build", [build_memm, build_maxent])
@pytest.mark.parametrize("seed", range(3))
def test_gradients_agree_with_finite_differences(build, seed):
    rng, model, sequences = random_problem(seed, model=build())
    loss, weights = (
        CorpusLoss(model, list(random_terms(rng, sequences).values())),
        get_weights(model),
    )
    direction = rng.normal(size=len(weights)) * 1e-6
    slope = (loss(weights + direction)[0] - loss(weights - direction)[0]) / 2
    assert loss(weights)[1] @ direction == pytest.approx(slope, rel=1e-4)


def test_memm_has_label_bias_and_the_crf_has_not():
    """Two branches begin alike. A MEMM state with one way out must ignore what it sees."""
    legal = np.zeros((5, 5), bool)
    legal[[-1, -1, 0, 2, 1, 3], [0, 2, 1, 3, -1, -1]] = True
    common, rare = [0, 1], [0, 2]
    term = Likelihood.of_labels(
        encoded([common] * 30 + [rare] * 10), np.array([0, 1] * 30 + [2, 3] * 10), 4
    )
    readings = {}
    for build in (build_crf, build_memm):
        model = untrained(build(), legal, 3)
        fit(model, [term])
        readings[build] = model.predict(encoded([rare])).best_labels().tolist()
    assert readings == {build_crf: [2, 3], build_memm: [0, 1]}


def test_hmm_on_full_labels_counts_them():
    model = untrained(build_hmm(), np.ones((3, 3), bool), 2)
    term = Likelihood.of_labels(encoded([[0, 1], [0, 0]] * 500), np.array([0, 1] * 1000), 2)
    fit(model, [term], max_steps=2)
    assert np.exp(model.get_param("W")) == pytest.approx(np.array([[1, 0.5], [0, 0.5]]), abs=1e-3)
    assert np.exp(model.get_param("T"))[[2, 0, 1], [0, 1, 2]] == pytest.approx(1, abs=1e-3)


def test_baum_welch_lowers_the_loss_on_partial_labels():
    rng = np.random.default_rng(0)
    states = rng.integers(2, size=2000).repeat(2)
    sequences = encoded(list((states * 2 + rng.integers(3, size=4000)).reshape(-1, 8)))
    term = Likelihood.of_labels(sequences, np.where(rng.random(4000) < 0.1, states, -1), 2)
    losses = [
        fit(untrained(build_hmm(), np.ones((3, 3), bool), 5), [term], max_steps=n)
        for n in range(1, 6)
    ]
    assert all(later < earlier for earlier, later in pairwise(losses))


@pytest.mark.parametrize("seed", range(8))
def test_segment_probabilities_agree_with_enumeration(seed):
    rng, model, sequences = random_problem(seed)
    joins, lattice = rng.random((3, 3)) < 0.5, model.predict(sequences)

    def segments(path):
        cuts = [0, *(t for t in range(1, len(path)) if not joins[path[t - 1], path[t]]), len(path)]
        return [(a, b, tuple(path[a:b])) for a, b in pairwise(cuts) if a < b]

    for first, stop in pairwise(sequences.offsets):
        weights = {
            path: np.exp(s)
            for path, s in enumerate_paths(model, sequences.features[first:stop]).items()
        }
        for segment in segments(lattice.best_states[first:stop].tolist()):
            expected = sum(w for path, w in weights.items() if segment in segments(path)) / sum(
                weights.values()
            )
            bounds = np.array(segment[:2])[:, None] + first
            assert segment_probabilities(
                lattice, lattice.best_states, *bounds, joins
            ) == pytest.approx(expected)
