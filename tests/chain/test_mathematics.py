"""The kernels against enumeration and finite differences."""

from dataclasses import replace
from itertools import pairwise, product

import numpy as np
import pytest
from scipy.optimize import minimize

from spacy_authx.chain.fitting import Prior, fit
from spacy_authx.chain.labeller import Labeller
from spacy_authx.chain.layers import build_crf
from spacy_authx.chain.loss import CorpusLoss, get_weights, set_weights
from spacy_authx.chain.objectives import Expectation, Likelihood, PooledExpectation
from spacy_authx.chain.sequences import Sequences, offsets_of

LENGTHS = [3, 0, 1, 4, 2, 0]
N_FEATURES = 4
ARCHITECTURES = [(1, [0]), (0, [0]), (1, [1]), (1, [0, 1]), (2, [0]), (2, [0, 1, 2])]


def random_problem(seed, n_labels=3, model=None):
    rng = np.random.default_rng(seed)
    legal = rng.random((n_labels + 1, n_labels + 1)) > 0.25
    legal[0, :] = legal[:, 0] = legal[-1, 1] = legal[1, -1] = True
    features = np.arange(N_FEATURES, dtype=np.uint64)
    model = Labeller.untrained(model or build_crf(), legal, features).model
    set_weights(model, rng.normal(size=len(get_weights(model))))
    rows = rng.integers(-1, N_FEATURES, (sum(LENGTHS), 2), dtype=np.int32)
    return rng, model, Sequences(rows, offsets_of(LENGTHS))


def label_marginals(lattice):
    return lattice.marginals @ np.eye(lattice.labels.max() + 1)[lattice.labels]


def enumerate_paths(model, features):
    """Each legal path of a first-order CRF with its log weight, straight from the definition."""
    W, T, legal = model.get_param("W"), model.get_param("T"), model.attrs["legal"]
    paths = {}
    for path in product(range(len(legal) - 1), repeat=len(features)):
        steps = list(pairwise([-1, *path, -1])) if path else []
        if all(legal[step] for step in steps):
            used = [
                W[row, y] for y, rows in zip(path, features, strict=True) for row in rows[rows >= 0]
            ]
            paths[path] = sum(used) + sum(T[step] for step in steps)
    return paths


def log_total(scores):
    return np.logaddexp.reduce(list(scores), initial=-np.inf)


def random_terms(rng, sequences, n_labels=3):
    size = len(sequences.features)
    allowed = rng.random((size, n_labels)) > 0.4
    constraints = rng.integers(-1, 3, size, dtype=np.int32)
    targets = np.vstack([rng.dirichlet(np.ones(2), 3), [1, 0]])
    classes = np.arange(n_labels) % 2
    return {
        "likelihood": Likelihood(sequences, np.arange(size), allowed, rng.random(len(sequences))),
        "each": Expectation(sequences, constraints, targets, classes, 0.7),
        "pooled": PooledExpectation(sequences, constraints, targets, classes, 0.7),
    }


@pytest.mark.parametrize("seed, n_labels", list(product(range(4), [1, 2, 3, 5])))
def test_lattice_agrees_with_enumeration(seed, n_labels):
    _, model, sequences = random_problem(seed, n_labels)
    lattice = model.predict(sequences)
    for n, (first, stop) in enumerate(pairwise(sequences.offsets)):
        paths = enumerate_paths(model, sequences.features[first:stop])
        total = log_total(paths.values())
        marginals = np.zeros((stop - first, n_labels))
        for path, score in paths.items():
            marginals[np.arange(stop - first), list(path)] += np.exp(score - total)
        assert lattice.log_totals[n] == pytest.approx(total)
        assert label_marginals(lattice)[first:stop] == pytest.approx(marginals)
        assert paths[tuple(lattice.best_labels()[first:stop])] == pytest.approx(max(paths.values()))
        ranked = [(p, tuple(states)) for p, states in lattice.ranked_paths(n, 10**6)]
        assert sorted(path for _, path in ranked) == sorted(paths)
        expected = np.exp(np.sort(list(paths.values()))[::-1] - total)
        assert [p for p, _ in ranked] == pytest.approx(expected, rel=1e-3)
        assert lattice.best_probabilities[n] == pytest.approx(expected[0], rel=1e-3)


@pytest.mark.parametrize("seed", range(5))
def test_losses_agree_with_their_definitions(seed):
    rng, model, sequences = random_problem(seed)
    terms = random_terms(rng, sequences)
    losses = {
        name: CorpusLoss(model, [term])(get_weights(model))[0] for name, term in terms.items()
    }

    expected, allowed = 0.0, terms["likelihood"].allowed
    for weight, (first, stop) in zip(
        terms["likelihood"].weight, pairwise(sequences.offsets), strict=True
    ):
        paths = enumerate_paths(model, sequences.features[first:stop])
        kept = [s for path, s in paths.items() if allowed[np.arange(first, stop), list(path)].all()]
        expected += weight * (log_total(paths.values()) - log_total(kept)) if kept else 0
    assert losses["likelihood"] == pytest.approx(expected)

    term = terms["each"]
    by_class = label_marginals(model.predict(sequences)) @ np.eye(2)[term.classes]
    groups = [
        (term.targets[k], by_class[term.constraints == k]) for k in set(term.constraints) - {-1}
    ]
    assert losses["each"] == pytest.approx(0.7 * sum((p * np.log(p / q)).sum() for p, q in groups))
    assert losses["pooled"] == pytest.approx(
        0.7 * sum(p @ np.log(p / q.mean(0)) for p, q in groups)
    )


@pytest.mark.parametrize("name", ["likelihood", "each", "pooled"])
@pytest.mark.parametrize("order, feature_orders", ARCHITECTURES)
def test_gradient_agrees_with_finite_differences(name, order, feature_orders, monkeypatch):
    monkeypatch.setattr("spacy_authx.chain.loss.BATCH_CELLS", 64)
    rng, model, sequences = random_problem(1, model=build_crf(order, feature_orders))
    loss, weights = CorpusLoss(model, [random_terms(rng, sequences)[name]]), get_weights(model)
    gradient = loss(weights)[1]
    for direction in rng.normal(size=(4, len(weights))) * 1e-6:
        change = (loss(weights + direction)[0] - loss(weights - direction)[0]) / 2
        assert gradient @ direction == pytest.approx(change, rel=1e-5)


def test_a_real_value_multiplies_its_features_weights():
    rng, model, plain = random_problem(3)
    values = rng.integers(0, 3, (len(plain.features), 1)).astype(np.float32)
    valued = replace(plain, values=values)
    copies = np.where(values > [0, 1], plain.features[:, :1], -1)
    repeated = Sequences(np.hstack([copies, plain.features[:, 1:]]), plain.offsets)
    term, weights = random_terms(rng, valued)["each"], get_weights(model)
    loss, gradient = CorpusLoss(model, [term])(weights)
    expected = CorpusLoss(model, [replace(term, sequences=repeated)])(weights)
    assert loss == pytest.approx(expected[0]) and gradient == pytest.approx(expected[1])


@pytest.mark.parametrize("seed", range(5))
def test_pruning_keeps_the_best_path_and_nearly_the_marginals(seed):
    _, model, sequences = random_problem(seed, n_labels=5)
    set_weights(model, get_weights(model) * 6)
    whole = model.predict(sequences)
    pruned = whole.pruned(1e-5)
    assert (pruned.best_states == whole.best_states).all()
    assert pruned.marginals == pytest.approx(whole.marginals, abs=1e-3)
    assert np.count_nonzero(pruned.marginals) < np.count_nonzero(whole.marginals)


def test_an_empty_batch_is_ordinary():
    _, model, _ = random_problem(0)
    lattice = model.predict(Sequences(np.zeros((0, 2), np.int32), offsets_of([])))
    assert len(lattice.best_labels()) == len(lattice.marginals) == len(lattice.log_totals) == 0


def test_fitting_finds_scipys_minimum():
    _, model, sequences = random_problem(2)
    term = Likelihood.of_labels(sequences, np.zeros(sum(LENGTHS), int), 3)
    loss = CorpusLoss(model, [term])

    def penalised(weights):
        value, gradient = loss(weights)
        return value + weights @ weights / 4, gradient + weights / 2

    expected = minimize(penalised, get_weights(model), jac=True, method="L-BFGS-B")
    assert fit(model, [term], Prior(2.0), tolerance=1e-9) == pytest.approx(expected.fun)


@pytest.mark.parametrize("order, learns", [(1, False), (2, True)])
def test_only_second_order_learns_a_pattern_of_pairs(order, learns):
    labels = np.tile([0, 0, 1, 1], 3)
    sequences = Sequences(np.zeros((12, 1), np.int32), offsets_of([12]))
    legal, features = np.ones((3, 3), bool), np.zeros(1, np.uint64)
    model = Labeller.untrained(build_crf(order), legal, features).model
    fit(model, [Likelihood.of_labels(sequences, labels, 2)])
    assert (model.predict(sequences).best_labels() == labels).all() == learns
