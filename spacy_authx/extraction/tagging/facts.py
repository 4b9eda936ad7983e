"""What a token may be, as bits: the common language of marks, matches and label schemes.

The bits fall into groups. A set of facts has at least one bit of each group, and several where
the truth is uncertain. Two sets agree if they overlap in every group.
"""

from collections.abc import Iterable

import numpy as np

from ...errors import AuthxError
from ...records.labels import FIELD_LABELS, PART_LABELS, ROLE_LABELS

# What a token is part of. Models store facts by name, so a new field may move the bits.
_FORMS_OF_NAMES = ("", "CORPORATE_", "REPEATED_")
CATEGORIES = (
    "OTHER", *(form + role for form in _FORMS_OF_NAMES for role in ROLE_LABELS), *FIELD_LABELS
)  # fmt: skip
_NAMES = (
    *PART_LABELS, "APART", "ADJOINING", "CONTINUES", "ENDS", "GOES_ON", *CATEGORIES
)  # fmt: skip
_BITS = {name: 1 << bit for bit, name in enumerate(_NAMES)}
assert len(_NAMES) == len(_BITS) < 64, "Facts need distinct names, and must fit in an int64."

CATEGORY = {name: _BITS[name] for name in CATEGORIES}
ANY_CATEGORY = sum(CATEGORY.values())
ANY_FIELD = sum(CATEGORY[label] for label in FIELD_LABELS)
OTHER = CATEGORY["OTHER"]
PERSON, CORPORATE, REPEATED = (
    sum(CATEGORY[form + role] for role in ROLE_LABELS) for form in _FORMS_OF_NAMES
)
# The three forms that a name of each role can have.
ROLE = {role: sum(CATEGORY[form + role] for form in _FORMS_OF_NAMES) for role in ROLE_LABELS}

PART = {name: _BITS[name] for name in PART_LABELS}
FAMILY, GIVEN, SUFFIX, DEGREE = PART.values()
ANY_PART = sum(PART.values())

# A name or field begins apart from others of its category, or begins straight after one.
APART, ADJOINING, CONTINUES = _BITS["APART"], _BITS["ADJOINING"], _BITS["CONTINUES"]
BEGINS = APART | ADJOINING
ANY_START = BEGINS | CONTINUES

ENDS, GOES_ON = _BITS["ENDS"], _BITS["GOES_ON"]
ANY_END = ENDS | GOES_ON

GROUPS = (ANY_CATEGORY, ANY_PART, ANY_START, ANY_END)


def names_of(facts: int) -> list[str]:
    return [name for name, bit in _BITS.items() if facts & bit]


def from_names(names: Iterable[str]) -> int:
    try:
        return sum(_BITS[name] for name in names)
    except KeyError as error:
        message = f"The model has the label {error}, which this release lacks. Upgrade spacy-authx."
        raise AuthxError(message) from None


def completed(facts: int) -> int:
    """Leave every group open that nothing is said of."""
    return facts | sum(group for group in GROUPS if not facts & group)


def agree(these: np.ndarray, those: np.ndarray) -> np.ndarray:
    """bool [these, those]"""
    shared = these[:, None] & those
    return np.all([shared & group > 0 for group in GROUPS], axis=0)
