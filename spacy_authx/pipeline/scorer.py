"""The scores of a pipeline against gold Docs."""

from collections.abc import Collection, Iterable
from typing import Any

from spacy.training import Example

from ..records.labels import ALL_LABELS
from ..training.corpora.loading import with_complete_labels
from ..training.scoring import Scores, persons_only
from .gold import labelled_text
from .span_keys import FIELDS_KEY


def score_examples(
    examples: Iterable[Example],
    *,
    spans_key: str = FIELDS_KEY,
    labels: Collection[str] = ALL_LABELS,
    **_: Any,
) -> dict[str, Any]:
    """spaCy passes the component's settings, and the `labels` that its model finds."""
    examples, scores = list(examples), Scores()
    golds = with_complete_labels(labelled_text(eg.reference, spans_key) for eg in examples)
    for example, gold in zip(examples, golds, strict=True):
        found = (*example.predicted.ents, *example.predicted.spans.get(spans_key, ()))
        scores.add(
            gold if "EDITOR" in labels else persons_only(gold),
            [(span.start_char, span.end_char, span.label_) for span in found],
        )
    figures: dict[str, Any] = dict(scores.names().figures())
    figures["per_type"] = {
        label: counts.figures() for label, counts in sorted(scores.by_label.items())
    }
    keys = ["authx"]
    # `spacy evaluate` prints only the keys that it knows. It knows these, if no spancat needs them.
    if not any("sc" in example.predicted.spans for example in examples):
        keys.append("spans_sc")
    return {f"{key}_{name}": value for key in keys for name, value in figures.items()}
