"""The names in a line of authors.

The tagger knows names only within references. So a line is cut at its punctuation, and each piece
is set into two made-up references: one asks whether it is a person, and one how the name divides.
"""

import re
from collections.abc import Collection, Sequence
from dataclasses import replace
from itertools import islice, takewhile
from typing import NamedTuple

from ...records.reference import Name
from ...words.folding import words_of
from ...words.particles import PARTICLES
from ...words.tokens import Tokens
from ..parsing import parse
from ..tagging.tagger import Tagger
from .cues import INSTITUTION

# The made-up references, as what stands before a piece and after it.
_ALONE = "", " (2001): A title. London."
_AMONG_OTHERS = "Ann B. Lee, ", ", and Tom Fox. 2001. A title. London."
_AMONG_INVERTED = "Lee, Ann; ", "; Fox, Tom (2001): A title. London."
SURE_PERSON = 0.6  # the confidence that a name needs if the lexicon does not know it
COMMON_GIVEN = 20  # A given name is common from this many bearers on.
GENITIVE_RATIO = 30  # "Webers" is a genitive if "Weber" has this many times its bearers.
RARE_FAMILY = 5  # bearers
MAX_WORDS = 6
MAX_LINE = 1000  # characters

_LEAD_IN = re.compile(
    r"""^\W*(?:\d\.\ )?(?:
        (?:(?:vorgelegt|eingereicht|verfasst|rezension|written|submitted|reviewed|présenté)\ )?
        (?:von|by|par|por|door):?\ (?=\S)
        |(?:authors?|author\(s\)|autor\w*|verfasser\w*|auteurs?):\ ?
    )?""",
    re.IGNORECASE | re.VERBOSE,
)
_DEGREES = re.compile(
    r"""\b(?:(?:Univ|Prof|Dr|Dipl|Mag|Ass|Priv|Doz|DR|PROF)\.(?:-\w+\.?)?(?:\ ?[a-z]{1,4}\.)*
    |(?:Prof(?:essor)?|Dr|PD|Ph\.?D|MD|MSc|MPH|LL\.\ ?M)\b\.?|(?<=,\ )[MB]\.\ ?A\.(?=,|$))""",
    re.VERBOSE,
)
_ASIDE = re.compile(r"\([^()]*(?:\)|$)|<?\S+@\S+")
_CALLS = r"[\d*∗†‡§¶+#\ue000-\uf8ff]+"
# Letters and Roman numbers point to affiliations too, and a PDF does not say that they are raised.
_LETTER_CALLS = re.compile(r"(?:(?<=[ ,])[a-h]|(?<=[a-z])[IV]{1,3})(?= ?[,;&*∗†]| and |$)")
_AND = r"(?i:\b(?:and|und|et)\b|&)|\s(?:[ey]|[uU]\.)\s(?=\S+\s\w)"
# Some fonts give their dot between names as "Æ".
_DIVIDER = re.compile(rf"(?:\s*(?:[,;/·•|]|\sÆ(?!\w)|{_CALLS}|{_AND}|\s{{3}}))+\s*")
_NAME_WORD = re.compile(r"(?:d['’]|[ae]l-)?([^\W\d_])(?:[^\W\d_]|[.'’‐-])*")
_CONJUNCTIONS = {"e", "y"}
_LINKING = PARTICLES | _CONJUNCTIONS
_NO_NAME = re.compile(r"(?i)bericht|report|\w{6}\. ")
_BEFORE_LAST_WITH_S = re.compile(r"[^,]+ ([^\W\d_]{3,})[sS] \S+")
_SUFFIX = re.compile(r"[JS]r\.?|II+")


class Reading(NamedTuple):
    piece: str
    name: Name | None  # if the piece is taken for one
    is_body: bool  # when it stands alone
    confidence: float  # that it is then one name


def pieces_of(line: str) -> list[str]:
    """What may be the names that a line begins with. An affiliation may follow them."""
    if len(line) > MAX_LINE:
        return []
    line = _ASIDE.sub(",", _LETTER_CALLS.sub(",", _LEAD_IN.sub("", line)))
    line = _DEGREES.sub("", line).strip(" ,")
    inverted = [own.strip() for own in re.split(rf";|{_AND}", line)]
    if all(own.count(",") == 1 and _has_shape_of_name(own) for own in inverted):
        families = (own.partition(",")[0].split() for own in inverted)
        if ";" in line or all(len(set(own) - PARTICLES) == 1 for own in families):
            return inverted
    pieces = [own for own in _DIVIDER.split(line) if own.strip() and not _SUFFIX.fullmatch(own)]
    names = list(takewhile(_has_shape_of_name, pieces))
    if names and len(names) < len(pieces):
        divider = _DIVIDER.match(line, line.index(names[-1]) + len(names[-1]))
        is_cut_off = pieces[-1].istitle() and len(pieces) == len(names) + 1 > 2
        if not is_cut_off and not re.search("[,;·•|*]", divider[0] if divider else ""):
            return []  # "Max Weber und die Folgen"
    return [" ".join(own.split()) for own in names]


def without_glued_calls(pieces: list[str], line: str, calls: Collection[str]) -> list[str]:
    """As in "Ann Leea, Tom Foxb". `calls` are the letters that affiliations begin with."""
    are_glued = "a" in calls and not re.search(r" [a-h]\b", line)
    are_all_called = are_glued and all(piece[-1] in calls for piece in pieces)
    return [piece[:-1] for piece in pieces] if are_all_called else pieces


def _has_shape_of_name(piece: str) -> bool:
    words, is_inverted = piece.replace(",", " ").split(), "," in piece
    return (
        2 <= len(words) <= MAX_WORDS
        and all(
            word in _LINKING or ((found := _NAME_WORD.fullmatch(word)) and not found[1].islower())
            for word in words
        )
        and not (words[0].islower() or (words[-1].islower() and not is_inverted))
        and not (INSTITUTION.search(piece) or _NO_NAME.search(piece))
        and not (len(words[-1]) < 3 and words[-1].isupper() and not is_inverted)
    )


def names_in(
    lines: Sequence[Sequence[str]], tagger: Tagger, vouched: Collection[str] = ()
) -> list[list[Name]]:
    """For the pieces of each line, its persons. `vouched` are words that are known to be names."""
    readings = iter(readings_of([piece for line in lines for piece in line], tagger))
    found = []
    for line in lines:
        own = list(islice(readings, len(line)))
        # A piece that is surely a person speaks for those before it.
        sure = (n for n, one in enumerate(own) if _is_person(one, n > 0, tagger, vouched))
        persons = takewhile(
            lambda one: not one.is_body or _is_person(one, True, tagger, vouched),
            own[: max(sure, default=-1) + 1],
        )
        found.append([one.name for one in persons if one.name])
    return found


def readings_of(pieces: Sequence[str], tagger: Tagger) -> list[Reading]:
    frames = [_AMONG_INVERTED if "," in piece else _AMONG_OTHERS for piece in pieces]
    names = _read([*pieces, *pieces], frames + [_ALONE] * len(pieces), tagger)
    readings = []
    for piece, listed, alone in zip(pieces, names, names[len(pieces) :], strict=False):
        name = listed or alone
        is_body, confidence = (bool(alone.literal), alone.confidence or 0) if alone else (False, 0)
        if listed and not alone and _CONJUNCTIONS.intersection(piece.split()):
            # Standing alone, "Ana Brito e Cunha" could as well be two persons.
            confidence = listed.confidence or 0
        readings.append(Reading(piece, name and bare(name), is_body, confidence))
    return readings


def _is_person(
    reading: Reading, has_company: bool, tagger: Tagger, vouched: Collection[str]
) -> bool:
    name, is_sure = reading.name, reading.confidence >= SURE_PERSON
    if not name or not name.given:
        return False
    if all(word in vouched for word in words_of(name.family)):
        return True
    if _has_genitive(reading.piece, tagger):
        return False
    as_given, as_family = tagger.lexicon.frequencies(Tokens([name.given]))[:1].sum(axis=0).tolist()
    if "," in reading.piece:  # A town and its country are printed so too.
        return bool(as_given > as_family)
    if reading.is_body:
        return as_given >= COMMON_GIVEN and (has_company or not is_sure)
    return is_sure or (as_given > as_family and (has_company or as_given >= COMMON_GIVEN))


def _has_genitive(piece: str, tagger: Tagger) -> bool:
    """As the subtitle "Max Webers Soziologie" has. In a reference it would be a name."""
    if not (found := _BEFORE_LAST_WITH_S.fullmatch(piece)):
        return False
    with_s, without = tagger.lexicon.frequencies(Tokens([f"{found[1]}s", found[1]]))
    return bool(without[1] > max(GENITIVE_RATIO * with_s.sum(), RARE_FAMILY))


def bare(name: Name) -> Name:
    """Without what it had from its place in a reference."""
    return replace(name, confidence=None, span=None)


def _read(
    pieces: Sequence[str], frames: Sequence[tuple[str, str]], tagger: Tagger
) -> list[Name | None]:
    """The name that fills each piece, if one does."""
    texts = [before + own + after for own, (before, after) in zip(pieces, frames, strict=True)]
    found = []
    for piece, (before, _), reference in zip(pieces, frames, parse(tagger, texts), strict=True):
        start, end = len(before), len(before) + len(piece.rstrip("."))
        filling = (
            name
            for name in reference.authors
            if name.span and name.span[0] == start and end <= name.span[1] <= end + 1
        )
        found.append(next(filling, None))
    return found
