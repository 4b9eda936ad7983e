"""Reference strings to records: tagging, then normalising."""

from collections.abc import Sequence
from operator import attrgetter

from ..chain.lattice import Lattice
from ..features.featurizer import batches
from ..records.reference import Reference, WorkType
from .normalising.assembling import assemble_reference
from .normalising.work_types import infer_type, set_type
from .tagging.decoding import Stretch
from .tagging.emphasis import Ranges
from .tagging.tagger import Tagger

# Several paths can give one reading. The search for n readings looks at this many for each.
PATHS_PER_READING = 8
_of_the_work = attrgetter("title", "container", "series", "doi", "url", "arxiv", "isbn", "pmid")


def parse(
    tagger: Tagger, texts: Sequence[str], n_best: int = 0, emphasised: Sequence[Ranges] = ()
) -> list[Reference]:
    """One reference for each text, before `inherit` has resolved its "ders." and dashes."""
    references = []
    for batch in batches(texts):
        tokens, lattice, types, confidences, _ = tagger.analyse(texts[batch], emphasised[batch])
        rows = zip(tagger.best(tokens, lattice), types, confidences.round(3).tolist(), strict=True)
        for n, (stretches, work_type, confidence) in enumerate(rows):
            reference = _record(tagger, tokens.texts[n], stretches, work_type)
            # However sure the model is of a lone number, that is no record of a work.
            is_empty = tagger.scheme.knows_roles and not any(_of_the_work(reference))
            reference.confidence = 0.0 if is_empty else confidence
            if n_best:
                reference.readings = _readings(tagger, reference, lattice.sequence(n), n_best)
            references.append(reference)
    return references


def _record(
    tagger: Tagger, text: str, stretches: list[Stretch], work_type: WorkType | None
) -> Reference:
    reference = assemble_reference(text, stretches)
    if work_type:
        set_type(reference, work_type)
    elif tagger.scheme.knows_roles:
        infer_type(reference)
    return reference


def _readings(tagger: Tagger, best: Reference, lattice: Lattice, n_best: int) -> list[Reference]:
    readings: dict[tuple, Reference] = {}
    for probability, stretches in tagger.ranked(best.text, lattice, n_best * PATHS_PER_READING):
        reading = _record(tagger, best.text, stretches, best.type if tagger.encoder else None)
        reading.probability = probability
        names = [(name.family, name.given) for name in reading.all_names()]
        readings.setdefault((len(reading.authors), *names, *reading.spans), reading)
        if len(readings) == n_best:
            break
    return list(readings.values())
