"""Fit the confidence of records on the fold that training has left out."""

from types import ModuleType

import numpy as np
from scipy.optimize import minimize

from scripts.corpora.wild import Item
from spacy_authx.extraction.parsing import parse
from spacy_authx.extraction.tagging.tagger import Tagger
from spacy_authx.records.jsonl import to_record

# The credit for a record whose names, year, title and container are right, but not all else. The
# fold is harder than lists drawn at random, and with no credit the confidence would be too low.
MINOR_SLIP = 0.9


def judge(tagger: Tagger, items: list[Item], scorer: ModuleType) -> tuple[np.ndarray, np.ndarray]:
    """For each full citation, the model's evidence, and how right its record is."""
    texts, wanted = [], []
    for item in items:
        for citation in (own for own in item["citations"] if not own.get("short")):
            wanted.append(scorer.record_of(item["text"], citation))
            is_alone = item["kind"] == "entry" and len(item["citations"]) == 1
            texts.append(item["text"] if is_alone else wanted[-1]["text"])
    credits = []
    for gold, found in zip(wanted, parse(tagger, texts), strict=True):
        wrong = scorer.wrong_keys(gold, to_record(found))
        core, whole = (scorer.is_right(gold, wrong, keys) for keys in (scorer.CORE, scorer.WHOLE))
        credits.append(1.0 if whole else MINOR_SLIP * core)
    return tagger.analyse(texts).evidence, np.array(credits)


def fit_calibration(evidence: np.ndarray, credits: np.ndarray) -> list[float]:
    """A logistic regression."""

    def loss(weights: np.ndarray) -> float:
        odds = evidence @ weights
        return (np.logaddexp(0, odds) - credits * odds).sum()

    return minimize(loss, np.zeros(evidence.shape[1])).x.round(4).tolist()
