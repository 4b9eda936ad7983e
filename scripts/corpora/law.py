"""Law and history articles, with the text of the zones in which they cite."""

import re
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from scripts.corpora.measured import letters_of
from scripts.corpora.wild import read_items
from spacy_authx.features.line_attributes import LineAttributes
from spacy_authx.features.line_cues import Heading
from spacy_authx.features.lines import Lines
from spacy_authx.readers.dispatch import read_document
from spacy_authx.readers.read_options import ReadOptions
from spacy_authx.training.segmenter import line_labelling as sets
from spacy_authx.training.segmenter.line_labelling import LabelledDocument, on_all_lines

SHORTEST = 20  # letters, by which a line can be known


def read_law(folder: Path) -> Iterator[LabelledDocument]:
    for row in read_items(folder / "zones.jsonl"):
        if row["split"] == "train":
            document = read_document(folder / f"train/{row['id']}.pdf", ReadOptions())
            lines = Lines([document])
            yield on_all_lines(lines, _allowed(lines, letters_of("".join(row["zones"]))))


def _allowed(lines: Lines, zones: str) -> np.ndarray:
    """The zones leave out some notes that cite nothing, and take in some prose."""
    attributes, letters = LineAttributes(lines), list(map(letters_of, lines.texts))
    is_long = np.array([len(own) >= SHORTEST for own in letters])
    inside = is_long & [own[2 : 2 * SHORTEST] in zones for own in letters]
    is_small = attributes.size < np.median(attributes.size[is_long & ~inside])
    beside = attributes.documents.sum_near(inside, -2, 2) > 0
    is_numbered = attributes.counts_on | attributes.raised
    may_be_numbered = [bool(re.match(r"\d", text)) for text in lines.texts] | (
        attributes.marker > 0
    )
    as_note = np.select(
        [is_numbered, may_be_numbered], [sets.NOTE_FIRST, sets.NOTE], sets.NOTE_LATER
    )
    in_list = (attributes.section == Heading.REFERENCES) & ~(attributes.foot > 0)
    return np.select(
        [
            in_list & inside & ~attributes.raised,
            in_list & beside,
            inside & is_small,
            inside | (beside & ~is_long),
            is_small,
        ],
        [sets.ANY & ~sets.NOTE, sets.ANY, as_note, sets.ANY, sets.OTHER | as_note],
        sets.OTHER,
    )
