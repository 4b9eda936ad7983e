"""The bare identifiers of persons, from the ways in which records write them."""

import re

_GND = re.compile(
    r"(?:\(DE-588[a-c]?\) ?|d-nb\.info/gnd/|\bGND(?:-ID)?:? ?)(\d{1,9}-?[\dX])\b", re.I
)
_ORCID = re.compile(
    r"(?:orcid(?:\.org/|\) ?|:? ?)|[(\[](?=000\d-))(\d{4})-?(\d{4})-?(\d{4})-?(\d{3}[\dX])", re.I
)


def gnd_in(text: str) -> str | None:
    """The text must say that it is one: other authorities' ids look the same."""
    found = _GND.search(text)
    return found[1].upper() if found else None


def orcid_in(text: str) -> str | None:
    found = _ORCID.search(text)
    return "-".join(found.groups()).upper() if found else None


def as_gnd(value: str) -> str | None:
    """From a field for GND ids, where it may be bare."""
    return gnd_in(f"(DE-588){value}")


def as_orcid(value: str) -> str | None:
    return orcid_in(f"orcid:{value}")
