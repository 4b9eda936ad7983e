"""Find the record of each form in a catalogue that streams by."""

from collections.abc import Iterator, Sequence

import numpy as np

from ...records.reference import Reference
from ..matching.model import IndexModel
from ..matching.pairs import Pairs, distinct_pairs, ranges
from ..store.clusters import stored_forms
from ..store.database import Database, column
from ..works.blocking import keys_of
from ..works.form_table import FormTable
from ..works.forms import CONTAINER, N_PHRASES, TITLE, Form, form_of
from ..works.work_evidence import WorkEvidence

# A key that more forms have is a common one, or that of a work which other forms will link.
MAX_PER_KEY = 50
MAX_WORD_PAIRS = 12  # of one title
RARE_WORD_PAIR = 12.0  # the sum of two rarities
CHUNK = 50_000


class RecordSearch:
    def __init__(self, database: Database, model: IndexModel) -> None:
        self.database, self.model = database, model
        self.forms = np.array(column(database, "SELECT id FROM forms ORDER BY id"), np.int64)
        keys, owners = [np.zeros(0, np.uint64)], [np.zeros(0, np.int32)]
        for start in range(0, len(self.forms), CHUNK):
            own_keys, own = _keys(self._forms(self.forms[start : start + CHUNK]), model)
            keys.append(own_keys)
            owners.append(own.astype(np.int32) + start)
        order = np.argsort(np.concatenate(keys), kind="stable")
        self._keys, self._owners = np.concatenate(keys)[order], np.concatenate(owners)[order]

    def candidates(self, records: Sequence[Reference]) -> tuple[np.ndarray, WorkEvidence, Pairs]:
        """The form of each pair, and the pairs as the evidence numbers them: the records first."""
        theirs = list(map(form_of, records))
        keys, rows = _keys(theirs, self.model)
        starts, ends = self._keys.searchsorted(keys), self._keys.searchsorted(keys, "right")
        sizes = np.minimum(ends - starts, MAX_PER_KEY)
        left, right = distinct_pairs(
            np.repeat(rows, sizes) << 32 | self._owners[ranges(starts, sizes)]
        )
        needed, places = np.unique(self.forms[right], return_inverse=True)
        evidence = WorkEvidence(theirs + self._forms(needed), self.model)
        return self.forms[right], evidence, (left, places + len(theirs))

    def matches(
        self, records: Sequence[Reference], least: float
    ) -> Iterator[tuple[int, Reference, float]]:
        """Each form and record whose log odds of being one work are at least so high."""
        forms, evidence, pairs = self.candidates(records)
        log_odds = self.model.judges["records"].log_odds(evidence, *pairs)
        for n in np.flatnonzero(log_odds >= least):
            yield int(forms[n]), records[pairs[0][n]], float(log_odds[n])

    def _forms(self, forms: np.ndarray) -> list[Form]:
        stored = stored_forms(self.database, forms)
        return [stored[form] for form in forms.tolist()]


def _keys(forms: Sequence[Form], model: IndexModel) -> tuple[np.ndarray, np.ndarray]:
    """The keys, and the form that has each.

    A record has one chance to be found, so each rare pair of words in a title is a key too.
    """
    table = FormTable.of(forms, model)
    keys, (offsets, hashes, *_) = keys_of(table), table.words
    owners, columns = np.nonzero(keys)
    starts = offsets[TITLE:-1:N_PHRASES]
    sizes = (offsets[CONTAINER::N_PHRASES] - starts - 1).clip(0, MAX_WORD_PAIRS)
    words = ranges(starts, sizes)
    are_rare = table.rarities[words] + table.rarities[words + 1] > RARE_WORD_PAIR
    word_pairs = hashes[words] ^ hashes[words + 1] >> np.uint64(1)
    return (
        np.append(keys[owners, columns], word_pairs[are_rare]),
        np.append(owners, np.repeat(np.arange(len(forms)), sizes)[are_rare]),
    )
