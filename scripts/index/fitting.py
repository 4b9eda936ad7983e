"""Fit a judge to pairs whose truth is known."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit

from spacy_authx.index.matching.model import Judge


class Examples(NamedTuple):
    evidence: np.ndarray
    are_same: np.ndarray
    weights: np.ndarray

    def where(self, chosen: np.ndarray) -> "Examples":
        return Examples(*(column[chosen] for column in self))


def fit_judge(
    material: Sequence[Examples], *, decay: float = 1.0, n_units: int = 12, n_runs: int = 5
) -> Judge:
    """The mean of several small networks, which is itself one."""
    examples = Examples(*map(np.concatenate, zip(*material, strict=True)))
    runs = [_fit(examples, decay, n_units, seed) for seed in range(n_runs)]
    return Judge(
        np.mean([run.direct for run in runs], axis=0),
        np.hstack([run.hidden for run in runs]),
        np.concatenate([run.output for run in runs]) / n_runs,
    )


def _fit(examples: Examples, decay: float, n_units: int, seed: int) -> Judge:
    inputs = np.column_stack([examples.evidence, np.ones(len(examples.evidence))]).astype("f4")
    width = inputs.shape[1]

    def judge_of(flat: np.ndarray) -> Judge:
        direct, hidden, output = np.split(flat, [width, width * (n_units + 1)])
        return Judge(direct, hidden.reshape(width, n_units), output)

    def objective(flat: np.ndarray) -> tuple[float, np.ndarray]:
        direct, hidden, output = judge_of(flat.astype("f4"))
        units = np.maximum(inputs @ hidden, 0)
        log_odds = (inputs @ direct + units @ output).astype(float)
        loss = examples.weights @ (np.logaddexp(0, log_odds) - examples.are_same * log_odds)
        errors = (examples.weights * (expit(log_odds) - examples.are_same)).astype("f4")
        of_units = np.outer(errors, output) * (units > 0)
        gradient = np.concatenate([errors @ inputs, (inputs.T @ of_units).ravel(), errors @ units])
        return loss + decay * flat @ flat / 2, gradient + decay * flat

    start = np.random.default_rng(seed).normal(0, 0.2, width * (n_units + 1) + n_units)
    return judge_of(
        minimize(objective, start, jac=True, method="L-BFGS-B", options={"maxiter": 250}).x
    )
