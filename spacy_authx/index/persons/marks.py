"""What the names of one person cannot differ in, as the bits that `link` takes."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from ...names.persons import GivenNames
from ...plumbing.hashing import hash_text
from .signatures import Signature

NAME, AUTHORITY = range(2)  # the last axis
# For the first and the second given name, the second and the third initial, and the suffix.
_BITS = 24, 16, 8, 8, 8


def marks_of(signatures: Sequence[Signature]) -> np.ndarray:
    """[signatures, 2, 2]: the values and then their known bits, each of `NAME` and `AUTHORITY`."""
    # "Weiming" is "Wei-Ming", where a block has both.
    divided = {
        (own.block, "".join(own.given.parts)): own.given for own in signatures if _has_two(own)
    }
    marks = [
        _marks(
            divided.get((own.block, own.given.first), own.given),
            max(name.suffix for name in own.occurrences),
            max(name.authority or "" for name in own.occurrences),
        )
        for own in signatures
    ]
    return np.array(marks, np.uint64).reshape(-1, 2, 2)


def first_names(marks: np.ndarray) -> np.ndarray:
    """A hash of each whole first name, and 0 for an initial."""
    return (marks[:, 0, NAME] >> np.uint64(64 - _BITS[0])).astype(np.int64)


def _has_two(signature: Signature) -> bool:
    parts = signature.given.parts
    return len(parts) == 2 and min(map(len, parts)) > 1


@lru_cache(1 << 16)
def _marks(given: GivenNames, suffix: str, authority: str) -> tuple[int, int, int, int]:
    first, second, third = (*given.parts, "", "", "")[:3]
    whole_first, whole_second = (name if len(name) > 1 else "" for name in (first, second))
    parts = whole_first, whole_second, second[:1], third[:1], suffix.lower()[:1]
    values = known = 0
    for text, bits in zip(parts, _BITS, strict=True):
        ones = (1 << bits) - 1 if text else 0
        value = ord(text) if len(text) == 1 else hash_text(text)
        values, known = values << bits | value & ones, known << bits | ones
    has_id = (1 << 64) - 1 if authority else 0
    return values, hash_text(authority) & has_id, known, has_id
