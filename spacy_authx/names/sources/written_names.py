"""Names that a source gives as text, and not in parts."""

import re
from collections.abc import Iterator
from functools import lru_cache

import numpy as np

from ...records.reference import Name
from ...words.particles import PARTICLES
from ...words.tokens import Tokens
from ..lexicon import Lexicon
from .person_ids import gnd_in, orcid_in

# Dates, roles and identifiers that catalogues put after a name.
_ADDITIONS = re.compile(r"\s*(?:[(\[<].*|::.*|,\s*(?:ca\. ?)?-?\d.*)")
_BETWEEN_NAMES = re.compile(r";|\|\|")
_AND = re.compile(r",? (?:and|und|&) | / | \| ")
_OTHERS = re.compile(r"(?:^|,? )(?:et al\.?|and others|u\. ?a\.)\s*$")
# As Scopus prints them: "Lenz O., Brandt K.M."
_INITIALS_LAST = re.compile(r"(?:\s*[^,.\s][^,.]* (?:[A-Z]\.-?)+(?:,|\s*$))+")
_INITIALS = re.compile(r"(?:[^\W\d_]\.?-?){1,3}")
_SUFFIX = re.compile(r"[JS]r\.?|II|III|IV")
_BODY = re.compile(
    r"\b(?:für|for|of|gmbh|inc|ltd|(?-i:the|pour))\b(?![.-]\w)|^the [^,]+$|(?-i:\be\. ?V\.$)|\d"
    r"|institut|universit|ministeri|ministry|gesellschaft|society|associa[tcz]|stiftung|foundation"
    r"|[ck]ommission|committee|organi[sz]ation|[ck]onsortium|collaboration|a[ck]adem|department"
    r"|zentrum|verband\b|verein\b|bibliothek|library|museum|(?:bundes|landes)(?:amt|anstalt|reg)"
    r"|arbeits(?:gruppe|kreis|gemeinschaft)"
    # These are family names too, but those stand before the comma.
    r"|^[^,]* (?:council|group|team|office|agency|bureau|cent(?:er|re)|union|nations)$"
    r"|(?:world|central|development) bank",
    re.IGNORECASE,
)
_MAX_WORDS = 6


def names_in(field: str) -> Iterator[tuple[str, Name]]:
    """Each name between semicolons, as printed and as `inverted_name` reads it."""
    for printed in filter(str.strip, _BETWEEN_NAMES.split(field)):
        if _INITIALS_LAST.fullmatch(printed):
            for one in filter(None, map(str.strip, printed.split(","))):
                family, _, given = one.rpartition(" ")
                yield one, Name(family, given)
        else:
            yield printed, inverted_name(printed)


def with_semicolons(cell: str) -> str:
    """Between the names of "A, B and C", as people type them into a table."""
    return ";".join(
        name for part in _BETWEEN_NAMES.split(_OTHERS.sub("", cell)) for name in _listed(part)
    )


def inverted_name(printed: str) -> Name:
    """From "Family, Given". One without a comma may be a body, so it is a `literal`."""
    bare = _ADDITIONS.sub("", printed)
    parts = [part for part in map(str.strip, bare.split(",")) if part]
    suffix = next(filter(_SUFFIX.fullmatch, parts), None)
    parts = [part for part in parts if not _SUFFIX.fullmatch(part)] if suffix else parts
    name = Name(parts[0], parts[1], suffix) if len(parts) > 1 else Name(literal=printed.strip())
    if bare != printed:
        name.gnd, name.orcid = gnd_in(printed), orcid_in(printed)
    return name


def person_or_body(printed: str, inverted: Name) -> Name:
    """The best guess at a name that may also be a body's, or "Given Family"."""
    bare = _OTHERS.sub("", _ADDITIONS.sub("", printed)).strip()
    words = bare.replace(",", " ").split()
    # EndNote closes a body with a comma.
    if _is_body(bare) or (inverted.literal and (bare[-1:] == "," or not _may_be_person(words))):
        name = Name(literal=bare.rstrip(","))
    elif inverted.literal:
        name = _given_first(words)
    else:
        return inverted
    name.gnd, name.orcid = inverted.gnd, inverted.orcid
    return name


@lru_cache(1 << 16)
def _is_body(printed: str) -> bool:
    return bool(_BODY.search(printed))


def _may_be_person(words: list[str]) -> bool:
    if len(words) == 1:
        return not words[0].isupper()
    return 0 < len(words) <= _MAX_WORDS and not {"and", "und", "&"} & set(words)


def _given_first(words: list[str]) -> Name:
    suffix = words.pop() if len(words) > 2 and _SUFFIX.fullmatch(words[-1]) else None
    if len(words) > 1 and _is_initials(words[-1]) and not words[0].isupper():  # "Brandt KM"
        start = next(n for n, word in enumerate(words) if _is_initials(word))
        return Name(" ".join(words[:start]), " ".join(words[start:]), suffix)
    start = next((n for n in range(1, len(words)) if words[n] in PARTICLES), len(words) - 1)
    while start > 1 and words[start - 1].lower() in PARTICLES:  # "Jan Van Dijk"
        start -= 1
    if words[0] in PARTICLES:
        start = 0
    return Name(" ".join(words[start:]), " ".join(words[:start]), suffix)


def _is_initials(word: str) -> bool:
    return word.isupper() and bool(_INITIALS.fullmatch(word))


def _listed(part: str) -> list[str]:
    names = list(filter(str.strip, _AND.split(part)))
    if len(names) > 1 and not all(" " in name.strip() or "," in name for name in names):
        return [part]  # "Amt für Arbeit und Soziales"
    if len(names) > 1 and _is_body(names[0]) and not all("," in name for name in names[1:]):
        return [part]
    return [one for name in names for one in _between_commas(name)]


def _between_commas(printed: str) -> list[str]:
    """A comma divides two names in "Eva Ost, Udo West", and not in "Ruiz Soto, Ana Eva"."""
    bare = _ADDITIONS.sub("", printed)
    names = [name.split() for name in bare.split(",")]
    if len(names) < 2 or _is_body(bare):
        return [printed]
    if len(names) % 2 == 0 and len(names) > 2 and _are_pairs(names):  # "Ost, E., West, U."
        return [
            f"{' '.join(a)}, {' '.join(b)}" for a, b in zip(names[::2], names[1::2], strict=True)
        ]
    if min(map(len, names)) < 2:
        return [printed]
    are_whole = (
        all(_is_initials(name[-1]) for name in names)
        or all(_is_initials(name[0]) and not _is_initials(name[-1]) for name in names)
        or (_leaning(names[0][0]) > 0 and not _ends_given_names(names[1][-1], len(names)))
    )
    return bare.split(",") if are_whole else [printed]


def _are_pairs(names: list[list[str]]) -> bool:
    return all(given and all(map(_is_initials, given)) for given in names[1::2])


def _ends_given_names(word: str, n_parts: int) -> bool:
    if _is_initials(word) or not word[0].isupper():
        return True
    return n_parts == 2 and _leaning(word) >= 0


@lru_cache(1 << 16)
def _leaning(word: str) -> float:
    return float(leanings([word])[0])


def leanings(texts: list[str]) -> np.ndarray:
    """Above zero for each text whose words the packaged names have more often as given names."""
    words = Tokens(texts)
    as_given, as_family = np.log1p(Lexicon.packaged().frequencies(words)).T
    return np.bincount(words.owners, as_given - as_family, len(texts))
