"""Reference strings to records: tagging, then normalising."""

from collections.abc import Iterable, Iterator, Sequence
from operator import attrgetter

from ..features.featurizer import batches
from ..records.reference import Reference, WorkType
from .normalising.assembling import assemble_reference
from .normalising.work_types import infer_type, set_type
from .tagging.decoding import Stretch
from .tagging.emphasis import Ranges
from .tagging.tagger import Tagger

# Several paths can give one reading. The search for n readings looks at this many for each.
PATHS_PER_READING = 8
_identifying_fields = attrgetter(
    "title", "container", "series", "doi", "url", "arxiv", "isbn", "pmid"
)


def parse(
    tagger: Tagger, texts: Sequence[str], n_best: int = 0, emphasised: Sequence[Ranges] = ()
) -> list[Reference]:
    """One reference for each text, before `inherit` has resolved its "ders." and dashes."""
    return list(parse_lazily(tagger, texts, n_best, emphasised))


def parse_lazily(
    tagger: Tagger, texts: Sequence[str], n_best: int, emphasised: Sequence[Ranges]
) -> Iterator[Reference]:
    knows_titles = "TITLE" in tagger.scheme.span_labels
    for batch in batches(texts):
        tagged = tagger.tag(texts[batch], emphasised[batch], n_best * PATHS_PER_READING)
        for text, (stretches, work_type, confidence, paths) in zip(
            texts[batch], tagged, strict=True
        ):
            reference = _record(tagger, text, stretches, work_type)
            # However sure the model is of a lone number, that is no record of a work.
            is_empty = knows_titles and not any(_identifying_fields(reference))
            reference.confidence = 0.0 if is_empty else confidence
            if n_best:
                reference.readings = _readings(tagger, reference, paths, n_best)
            yield reference


def _record(
    tagger: Tagger, text: str, stretches: list[Stretch], work_type: WorkType | None
) -> Reference:
    reference = assemble_reference(text, stretches)
    if work_type:
        set_type(reference, work_type)
    elif tagger.scheme.knows_roles:
        infer_type(reference)
    return reference


def _readings(
    tagger: Tagger, best: Reference, paths: Iterable[tuple[float, list[Stretch]]], n_best: int
) -> list[Reference]:
    readings: dict[tuple, Reference] = {}
    for probability, stretches in paths:
        reading = _record(tagger, best.text, stretches, best.type if tagger.encoder else None)
        reading.probability = probability
        names = [(name.family, name.given) for name in reading.all_names()]
        readings.setdefault((len(reading.authors), *names, *reading.spans), reading)
        if len(readings) == n_best:
            break
    return list(readings.values())
