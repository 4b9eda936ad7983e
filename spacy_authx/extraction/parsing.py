"""Reference strings to records: tagging, then normalising."""

from collections.abc import Sequence

from ..chain.lattice import Lattice
from ..features.featurizer import batches
from ..records.reference import Reference
from .normalising.assembling import assemble_reference
from .tagging.tagger import Tagger

# Several paths can give one reading. The search for n readings looks at this many for each.
PATHS_PER_READING = 8


def parse(tagger: Tagger, texts: Sequence[str], n_best: int = 0) -> list[Reference]:
    """One reference for each text, before `inherit` has resolved its "ders." and dashes."""
    references, knows_roles = [], tagger.scheme.knows_roles
    for batch in batches(texts):
        tokens, lattice = tagger.lattice(texts[batch])
        for n, stretches in enumerate(tagger.best(tokens, lattice)):
            reference = assemble_reference(tokens.texts[n], stretches, knows_roles=knows_roles)
            if n_best:
                reference.readings = _readings(tagger, reference.text, lattice.sequence(n), n_best)
            references.append(reference)
    return references


def _readings(tagger: Tagger, text: str, lattice: Lattice, n_best: int) -> list[Reference]:
    readings: dict[tuple, Reference] = {}
    for probability, stretches in tagger.ranked(text, lattice, n_best * PATHS_PER_READING):
        reading = assemble_reference(text, stretches, knows_roles=tagger.scheme.knows_roles)
        reading.probability = probability
        names = [(name.family, name.given) for name in reading.authors + reading.editors]
        readings.setdefault((len(reading.authors), *names, *reading.spans), reading)
        if len(readings) == n_best:
            break
    return list(readings.values())
