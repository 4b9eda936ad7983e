"""Works in JSON. The keys of each item tell OpenAlex's from CSL and Crossref's."""

from collections.abc import Iterator

from ...errors import BAD_RECORD
from .csl_items import csl_record
from .json_values import items_in
from .openalex import is_openalex, openalex_record
from .record import Record
from .skipped import Skipped


def read_json(pieces: Iterator[str], skipped: Skipped) -> Iterator[Record]:
    for item in items_in(pieces, skipped):
        try:
            yield openalex_record(item) if is_openalex(item) else csl_record(item)
        except BAD_RECORD:
            skipped.add(str(item))
