"""Keys, of which two forms of one work nearly always share one."""

from collections.abc import Sequence

import numpy as np

from ...plumbing.hashing import hash_range, mix
from ...plumbing.jit import inlined, kernel
from ...plumbing.threads import in_threads, slices
from ..matching.model import IndexModel
from ..matching.phrases import next_number
from .form_table import FormTable, is_numbered
from .forms import CONTAINER, N_PHRASES, NAMES, SUBTITLE, TEXT, TITLE, Form

N_KEYS = 16
CHUNK = 10_000  # forms
OPENING = 4  # words
TELLING = 4.5  # a rarity


def keyed(forms: Sequence[Form], model: IndexModel) -> tuple[np.ndarray, np.ndarray]:
    """The rank and the keys of each."""
    ranks, keys = np.empty(len(forms), np.int64), np.empty((len(forms), N_KEYS), "<u8")

    def fill(chunk: slice) -> None:
        table = FormTable.of(forms[chunk], model)
        ranks[chunk], keys[chunk] = _ranks_of(table), keys_of(table)

    in_threads(fill, slices(len(forms), CHUNK))
    return ranks, keys


def keys_of(table: FormTable) -> np.ndarray:
    """[forms, N_KEYS], with 0 for a key that a form lacks."""
    keys = np.zeros((len(table.numbers), N_KEYS), np.uint64)
    _fill(table, keys)
    return keys


def _ranks_of(table: FormTable) -> np.ndarray:
    """Forms are taken in this order, which keeps those of one work together under a common key."""
    starts = table.words.offsets[TITLE::N_PHRASES]
    hashes = np.append(table.words.hashes, np.zeros(2, np.uint64))
    sizes = table.words.offsets[TEXT + 1 :: N_PHRASES] - starts
    first, second = (
        (hashes[starts + n] >> np.uint64(44)).astype(np.int64) * (sizes > n) for n in (0, 1)
    )
    return first << 40 | second << 20 | table.numbers["year"]


@inlined
def _both(one: np.uint64, other: np.uint64) -> np.uint64:
    """The same in either order, since a word may be parsed into either field."""
    return mix(min(one, other) >> np.uint64(1), max(one, other)) if one and other else np.uint64(0)


@kernel
def _rarest(table: FormTable, start: int, end: int, but: np.uint64) -> np.uint64:
    best, rarity = np.uint64(0), 0.0
    for word in range(start, end):
        if table.rarities[word] > rarity and table.words.hashes[word] != but:
            best, rarity = table.words.hashes[word], table.rarities[word]
    return best


@kernel
def _drawn(table: FormTable, start: int, end: int, above: np.uint64) -> np.uint64:
    """The telling word with the next hash. Unlike the rarest, it is seldom the misspelt one."""
    least = np.uint64(0)
    for word in range(start, end):
        own = table.words.hashes[word]
        if table.rarities[word] > TELLING and own > above and (own < least or not least):
            least = own
    return least


@kernel
def _number_keys(table: FormTable, start: int, end: int, keys: np.ndarray) -> None:
    """Of the first two numbers, and of the last pairs, since a date may stand before them."""
    keys[:], hashes = 0, table.words.hashes
    one, count = next_number(table.words, start, end), 0
    other = next_number(table.words, one + 1, end)
    while other < end:
        keys[count and 1 + count % (len(keys) - 1)] = _both(hashes[one], hashes[other])
        one, other, count = other, next_number(table.words, other + 1, end), count + 1


@kernel
def _fill(table: FormTable, keys: np.ndarray) -> None:
    hashes, none = table.words.hashes, np.uint64(0)
    for n in range(len(keys)):
        at, numbers, own = table.words.offsets[n * N_PHRASES :], table.numbers[n], keys[n]
        n_names = at[NAMES + 1] - at[NAMES]
        first = hashes[at[NAMES]] if n_names else none
        second = hashes[at[NAMES] + 1] if n_names > 1 else none
        start, end = at[TITLE], at[CONTAINER]
        own[0] = _both(np.uint64(1), np.uint64(numbers.identifier or numbers.url))
        if start == end:
            start, end = at[CONTAINER], at[TEXT + 1]
            if end - start < 2:
                continue  # A name and a year could be any work.
        # A title is cut at its end, so its opening says most.
        opening = min(start + OPENING, end)
        main = min(at[SUBTITLE], opening) if at[SUBTITLE] > start else opening
        leading = _rarest(table, start, main, none)
        following = _rarest(table, start, opening, leading)
        rarest, drawn = _rarest(table, start, end, none), _drawn(table, start, end, none)
        drawn_next, year = _drawn(table, start, end, drawn), np.uint64(numbers.year)
        own[1], own[2] = _both(first, leading), _both(first, following)
        own[3], own[4] = _both(first, drawn), _both(first, rarest)
        # For references that differ in their names.
        own[5] = hash_range(hashes, start, opening)
        own[6] = _both(_both(leading, following), year)
        own[7] = _both(_both(drawn, drawn_next), year)
        own[8] = _both(_both(rarest, _rarest(table, start, end, rarest)), year)
        # For those that differ in their titles.
        initial = table.words.stems[start] & 255
        own[9] = _both(first or leading, np.uint64(numbers.year << 8 | initial))
        own[10] = _both(first, np.uint64(numbers.first_page << 32))
        own[11] = _both(_both(np.uint64(numbers.volume << 32), np.uint64(numbers.first_page)), year)
        if is_numbered(table, n):
            _number_keys(table, start, at[TEXT + 1], own[12:])
        else:
            own[12], own[13] = _both(second, leading), _both(second, drawn_next)
            own[14] = _both(_both(first, second), year)
        for column in range(1, N_KEYS):
            for earlier in range(column):
                if own[column] == own[earlier]:
                    own[column] = none
