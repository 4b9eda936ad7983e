"""The term of the loss that labelled references give."""

import warnings
from collections.abc import Sequence

import numpy as np

from ..chain.objectives import Likelihood
from ..labelled import LabelledText
from ..tagging.tagger import Tagger
from ..words.tokens import Tokens
from .arrays import encode
from .gold import token_facts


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
    return term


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
