"""Fit the confidence of records on the fold that training has left out."""

from types import ModuleType

import numpy as np
from scipy.optimize import minimize

from scripts.corpora.wild import Item
from spacy_authx.extraction.parsing import parse
from spacy_authx.extraction.tagging.tagger import Tagger
from spacy_authx.records.jsonl import to_record


def judge(tagger: Tagger, items: list[Item], scorer: ModuleType) -> tuple[np.ndarray, np.ndarray]:
    """For each full citation, the model's evidence, and whether its whole record is right."""
    texts, wanted = [], []
    for item in items:
        for citation in (own for own in item["citations"] if not own.get("short")):
            wanted.append(scorer.record_of(item["text"], citation))
            is_alone = item["kind"] == "entry" and len(item["citations"]) == 1
            texts.append(item["text"] if is_alone else wanted[-1]["text"])
    right = [
        scorer.is_right(gold, scorer.wrong_keys(gold, to_record(found)), scorer.WHOLE)
        for gold, found in zip(wanted, parse(tagger, texts), strict=True)
    ]
    return tagger.analyse(texts).evidence, np.array(right)


def fit_calibration(evidence: np.ndarray, right: np.ndarray) -> list[float]:
    """A logistic regression."""

    def loss(weights: np.ndarray) -> float:
        return np.logaddexp(0, np.where(right, -1, 1) * (evidence @ weights)).sum()

    return minimize(loss, np.zeros(evidence.shape[1])).x.round(4).tolist()
