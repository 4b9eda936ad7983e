"""What a token may be, as bits: the common language of marks, matches and label schemes.

The bits fall into groups. A set of facts has at least one bit of each group, and several where
the truth is uncertain. Two sets agree if they overlap in every group.
"""

import numpy as np

from ..labelled import FIELD_LABELS

KINDS = (
    "OTHER", "AUTHOR", "EDITOR", "CORPORATE_AUTHOR", "CORPORATE_EDITOR", "REPEATED_AUTHOR",
    "REPEATED_EDITOR", *FIELD_LABELS,
)  # fmt: skip
KIND = {name: 1 << bit for bit, name in enumerate(KINDS)}
ANY_KIND = sum(KIND.values())
OTHER = KIND["OTHER"]
PERSON = KIND["AUTHOR"] | KIND["EDITOR"]
CORPORATE = KIND["CORPORATE_AUTHOR"] | KIND["CORPORATE_EDITOR"]
REPEATED = KIND["REPEATED_AUTHOR"] | KIND["REPEATED_EDITOR"]

FAMILY, GIVEN, SUFFIX = (1 << bit for bit in range(24, 27))
ANY_PART = FAMILY | GIVEN | SUFFIX

# A name or field begins apart from others of its kind, or begins straight after one.
APART, ADJOINING, CONTINUES = (1 << bit for bit in range(27, 30))
BEGINS = APART | ADJOINING
ANY_START = BEGINS | CONTINUES

ENDS, GOES_ON = 1 << 30, 1 << 31
ANY_END = ENDS | GOES_ON

GROUPS = (ANY_KIND, ANY_PART, ANY_START, ANY_END)


def completed(facts: int) -> int:
    """Leave every group open that nothing is said of."""
    return facts | sum(group for group in GROUPS if not facts & group)


def agree(these: np.ndarray, those: np.ndarray) -> np.ndarray:
    """bool [these, those]"""
    shared = these[:, None] & those
    return np.all([shared & group > 0 for group in GROUPS], axis=0)
