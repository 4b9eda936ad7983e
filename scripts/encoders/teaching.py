"""The large encoder labels real references and notes for the small ones."""

from collections.abc import Callable, Iterator, Sequence
from itertools import groupby

import numpy as np
from scipy.special import softmax

from scripts.encoders.lessons import LONGEST, SCHEME, Lesson
from spacy_authx.chain.sequences import mean_of_each
from spacy_authx.extraction.segmenting import finder
from spacy_authx.extraction.tagging import facts as f
from spacy_authx.extraction.tagging.decoding import Units, decode
from spacy_authx.records.labelled import LabelledText, Mark
from spacy_authx.records.labels import ALL_LABELS
from spacy_authx.records.reference import WORK_TYPES
from spacy_authx.words.tokens import Tokens

# A reference's own labels are followed, unless they make it e ** this times less probable.
MOST_SURPRISE = 5.0
# A stretch that has a token less sure than this is left unknown. A type this probable is allowed.
LEAST_SURE, LEAST_TYPE = 0.55, 0.25
LEAST_SURE_OF_NOTE = 0.4  # A note whose best labels are less probable is left out.


def teach(
    encode: Callable[[Tokens], np.ndarray], transitions: np.ndarray, texts: Sequence[LabelledText]
) -> Iterator[LabelledText]:
    texts = [text for text in texts if len(text.text) <= LONGEST]
    lesson, tokens = Lesson.of(texts, [True] * len(texts)), Tokens([text.text for text in texts])
    scores = encode(tokens)
    free = lesson.lattice(scores, transitions)
    is_doubted = free.log_totals - free.restricted(lesson.labels).log_totals > MOST_SURPRISE
    lattice = free.restricted(lesson.labels | is_doubted[tokens.owners, None])
    labels = lattice.best_labels()
    sureness = lattice.marginals[np.arange(len(labels)), labels]
    units = Units.of(tokens, SCHEME, labels)
    least = np.array([sureness[a:b].min() for a, b in zip(units.starts, units.stops, strict=True)])
    types = softmax(mean_of_each(scores[:, len(SCHEME) :], tokens.offsets), axis=1)
    readings = decode(tokens, SCHEME, labels, units, least)
    for text, stretches, own_types in zip(texts, readings, types, strict=True):
        marks = []
        for category, start, end, words, sure in stretches:
            if sure < LEAST_SURE:
                marks.append(Mark(start, end, "UNKNOWN"))
                continue
            marks.append(Mark(start, end, f.names_of(category)[0]))
            for part, run in groupby(words or (), key=lambda word: word[2]):
                own = list(run)
                marks.append(Mark(own[0][0], own[-1][1], f.names_of(part)[0]))
        probable = frozenset(np.compress(own_types >= LEAST_TYPE, WORK_TYPES).tolist())
        yield LabelledText(text.text, tuple(marks), ALL_LABELS, types=probable)


def teach_notes(
    encode: Callable[[Tokens], np.ndarray], texts: Sequence[LabelledText]
) -> Iterator[LabelledText]:
    tokens = Tokens([text.text for text in texts])
    lattice = finder.lattice_of(encode(tokens), tokens.offsets)
    found = finder.citations(tokens, lattice.best_labels())
    for text, own, sureness in zip(texts, found, lattice.best_probabilities, strict=True):
        if sureness >= LEAST_SURE_OF_NOTE:
            marks = (Mark(a, b, "FULL" if is_full else "SHORT") for a, b, is_full in own)
            yield LabelledText(text.text, tuple(marks))
