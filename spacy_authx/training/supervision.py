"""The term of the loss that labelled references give."""

import warnings
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from ..chain.objectives import Likelihood
from ..extraction.tagging import facts as f
from ..extraction.tagging.tagger import Tagger
from ..records.labelled import LabelledText
from ..records.labels import FIELD_LABELS, MINOR_ROLE_LABELS, PART_LABELS
from ..words.tokens import Tokens
from .arrays import encode
from .token_facts import token_facts

# A corpus is thorough if its marks cover this share of its letters and digits.
THOROUGH = 0.9
_BEYOND_NAMES = {*FIELD_LABELS, *MINOR_ROLE_LABELS}


def label_term(tagger: Tagger, texts: Sequence[LabelledText], weight: float) -> Likelihood:
    facts, dropped = [], []

    def visit(tokens: Tokens, batch: slice) -> None:
        found, left_out = token_facts(tokens, texts[batch])
        facts.append(found)
        dropped.extend(left_out)

    sequences = encode(tagger, [text.text for text in texts], visit)
    distinct, choices = np.unique(np.concatenate(facts), return_inverse=True)
    weights = weight * np.array([text.weight for text in texts])
    term = Likelihood(sequences, choices, tagger.scheme.allowed(distinct), weights)
    report_dropped(dropped, "gold spans that hold no word, or share a word with another")
    report_dropped(
        _impossible(tagger, term, texts), "references whose labels the scheme cannot express"
    )
    lacking = _BEYOND_NAMES - set(f.names_of(tagger.scheme.categories))
    unknown = [t.text[m.start : m.end] for t in texts for m in t.marks if m.label in lacking]
    report_dropped(unknown, "gold spans of a field that the base model does not have")
    return term


def first_lesson(texts: Sequence[LabelledText]) -> list[LabelledText]:
    """The texts for the first steps, in which a thorough corpus is complete in every field.

    Otherwise nothing teaches that its unmarked "S." and "Jg." are none of the fields that only
    other corpora mark. Empty if that would change nothing.
    """
    fields = {label for text in texts for label in text.complete} & _BEYOND_NAMES
    # A corpus is known by the labels that are complete in it.
    marked, total = Counter[frozenset[str]](), Counter[frozenset[str]]()
    for text in texts:
        if text.complete and not fields <= text.complete:
            wholes = (text.text[a:b] for a, b, label in text.marks if label not in PART_LABELS)
            marked[text.complete] += sum(map(str.isalnum, "".join(wholes)))
            total[text.complete] += sum(map(str.isalnum, text.text))
    thorough = {corpus for corpus in total if marked[corpus] >= THOROUGH * total[corpus]}
    if not thorough:
        return []
    return [
        replace(t, complete=t.complete | fields) if t.complete in thorough else t for t in texts
    ]


def report_dropped(dropped: Sequence[str], what: str) -> None:
    if dropped:
        examples = ", ".join(repr(text[:60]) for text in dropped[:3])
        warnings.warn(f"Dropped {what}: {len(dropped)}, such as {examples}.", stacklevel=2)


def _impossible(tagger: Tagger, term: Likelihood, texts: Sequence[LabelledText]) -> list[str]:
    impossible = []
    for window in term.sequences.windows(4096):
        lattice = tagger.labeller.model.predict(term.sequences[window])
        totals = term.observe(lattice, window)[0].log_totals
        impossible += [
            texts[window.sequences.start + n].text for n in np.flatnonzero(totals == -np.inf)
        ]
    return impossible
