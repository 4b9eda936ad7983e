"""What speaks for and against two forms being of one work."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from rapidfuzz.distance import Indel, Prefix
from rapidfuzz.process import cpdist

from ...plumbing.jit import inlined, kernel
from ...records.reference import WORK_TYPES
from ..matching.model import IndexModel, as_matrix, features
from ..matching.phrases import Phrases, count_shared, is_among, is_number, next_number
from .form_table import FormTable, is_numbered, may_be_one
from .forms import (
    CONTAINER,
    IMPRINT,
    N_PHRASES,
    NAMES,
    PERSONS,
    SUBTITLE,
    TEXT,
    TITLE,
    Form,
    title_in,
)  # fmt: skip

_KINDS = (
    ("book",), ("article",), ("chapter",), ("conference-paper",), ("thesis", "report"),
    ("newspaper", "webpage", "dataset", "software"), ("case", "law", "archival"),
)  # fmt: skip
_KIND_OF_TYPE = np.array(
    [-1, *(next((n for n, own in enumerate(_KINDS) if t in own), -1) for t in WORK_TYPES)]
)
# How much of one form the other has. The judge sees the lower and the higher of each.
_SIDE = features(
    """title_in_title title_in_text main_title_in_text lacking lacking_of_main_title shared
    is_untitled lacks_title_number names_in_text first_name_in_text is_anonymous
    container_lacking imprint_in_text title_in_container confidence numbers_lacking
    main_title_in_main main_title_shared subtitle_lacking names_shared known_lacking"""
)
_N_SIDED = len(_SIDE.names or ())
_FEATURES = features(
    """years_are_far year_gap has_editions roles_differ one_has_volume is_cut_short same_persons
    no_same_person same_anyone have_containers same_numbers numbers_differ letters_of_longer
    letters_of_shorter same_beginning are_in_one_paper""",
    # Whether both have one and it agrees, and whether it differs.
    **dict.fromkeys("year volume issue first_page last_digit identifier url day".split(), 2),
    lower=_N_SIDED,
    higher=_N_SIDED,
    differing_number=4,
    same_kind=len(_KINDS),
    differing_kinds=len(_KINDS),
)


class WorkEvidence:
    def __init__(self, forms: Sequence[Form], model: IndexModel) -> None:
        self.table = FormTable.of(forms, model)
        self._titles = np.array(list(map(title_in, forms)), object)
        self._lengths = np.fromiter(map(len, self._titles), np.int32, len(forms))

    def __call__(
        self, left: np.ndarray, right: np.ndarray, are_in_one_paper: np.ndarray | bool = False
    ) -> np.ndarray:
        evidence, sides = np.zeros(len(left), _FEATURES), np.zeros(2, _SIDE)
        _compare(self.table, left, right, sides, as_matrix(sides), evidence)
        titles = self._titles[left], self._titles[right]
        lengths = self._lengths[left], self._lengths[right]
        shorter, longer = np.minimum(*lengths).clip(1), np.maximum(*lengths).clip(1)
        shared = cpdist(*titles, scorer=Indel.similarity) / 2
        evidence["letters_of_longer"] = (shared / longer) ** 4
        evidence["letters_of_shorter"] = (shared / shorter) ** 8
        evidence["same_beginning"] = cpdist(*titles, scorer=Prefix.similarity) / shorter
        # A list has each work once, so its entries that look alike are seldom one.
        evidence["are_in_one_paper"] = are_in_one_paper
        return as_matrix(evidence)


@kernel
def _compare(
    table: FormTable,
    left: np.ndarray,
    right: np.ndarray,
    sides: np.ndarray,
    sides_as_matrix: np.ndarray,
    evidence: np.ndarray,
) -> None:
    words = table.words
    for pair in range(len(left)):
        out, a, b = evidence[pair], table.numbers[left[pair]], table.numbers[right[pair]]
        own, at = words.offsets[left[pair] * N_PHRASES :], words.offsets[right[pair] * N_PHRASES :]
        _one_side(table, own, at, sides[0])
        _one_side(table, at, own, sides[1])
        sides[0].confidence, sides[1].confidence = a.confidence / 4, b.confidence / 4
        for n in range(_N_SIDED):
            values = sides_as_matrix[0, n], sides_as_matrix[1, n]
            out.lower[n], out.higher[n] = min(values), max(values)
        _compare_numbers(a, b, out)

        n_same = 0
        for person in range(own[PERSONS], own[PERSONS + 1], 2):
            for theirs in range(at[PERSONS], at[PERSONS + 1], 2):
                if may_be_one(words, person, theirs):
                    out.same_anyone = 1
                    is_leading = person < own[PERSONS] + 2 * a.n_leading
                    n_same += is_leading and theirs < at[PERSONS] + 2 * b.n_leading
        out.same_persons = min(n_same, 3) / 3
        out.no_same_person = min(a.n_leading, b.n_leading) > 0 and n_same == 0
        out.have_containers = own[CONTAINER] < own[IMPRINT] and at[CONTAINER] < at[IMPRINT]

        # A case or a file in an archive is known by its first numbers. Later ones are pages.
        if is_numbered(table, left[pair]) or is_numbered(table, right[pair]):
            n_same, differ = _same_numbers(words, own, at)
            of_other = _same_numbers(words, at, own)
            if of_other[0] > n_same or (of_other[0] == n_same and of_other[1]):
                n_same, differ = of_other
            out.same_numbers, out.numbers_differ = min(n_same, 6) / 6, differ
            if differ and n_same < len(out.differing_number):
                out.differing_number[n_same] = 1


@kernel
def _compare_numbers(a: Any, b: Any, out: Any) -> None:
    _agree(a.year, b.year, out.year)
    _agree(a.volume, b.volume, out.volume)
    _agree(a.issue, b.issue, out.issue)
    _agree(a.first_page, b.first_page, out.first_page)
    _agree(a.last_digit, b.last_digit, out.last_digit)
    _agree(a.identifier, b.identifier, out.identifier)
    _agree(a.url, b.url, out.url)
    _agree(a.day, b.day, out.day)
    gap = abs(a.year - b.year) if a.year and b.year else 0
    out.years_are_far, out.year_gap = gap > 1, min(gap, 20) / 20
    out.has_editions = a.edition + b.edition + a.original_year + b.original_year > 0
    out.roles_differ = a.is_edited != b.is_edited
    out.one_has_volume = (a.volume > 0) != (b.volume > 0)
    out.is_cut_short = a.is_cut_short or b.is_cut_short
    kinds = _KIND_OF_TYPE[a.type], _KIND_OF_TYPE[b.type]
    for kind in kinds:
        if kind >= 0 and kinds[0] == kinds[1]:
            out.same_kind[kind] = 1
        elif kind >= 0:
            out.differing_kinds[kind] = 1


@inlined
def _agree(one: int, other: int, out: np.ndarray) -> None:
    if one and other:
        out[0], out[1] = one == other, one != other


@kernel
def _one_side(table: FormTable, own: np.ndarray, at: np.ndarray, out: Any) -> None:
    """`own` and `at` are the offsets of the phrases of one form, and of the other."""
    words, start, end = table.words, own[TITLE], own[CONTAINER]
    title, text = (at[TITLE], at[CONTAINER]), (at[NAMES], at[TEXT + 1])
    in_title = _found(table, start, end, title)
    of_main = _found(table, start, own[SUBTITLE], text)
    of_subtitle = _found(table, own[SUBTITLE], end, text)
    found, total = of_main[0] + of_subtitle[0], in_title[1]
    out.title_in_title = _share(in_title)
    out.title_in_text, out.main_title_in_text = _share((found, total)), _share(of_main)
    out.lacking = min(total - found, 30) / 30
    out.lacking_of_main_title = min(of_main[1] - of_main[0], 15) / 15
    out.shared, out.is_untitled = min(in_title[0], 60) / 60, start == end
    in_main = _found(table, start, own[SUBTITLE], (at[TITLE], at[SUBTITLE]))
    out.main_title_in_main, out.main_title_shared = _share(in_main) ** 4, min(in_main[0], 25) / 25
    out.subtitle_lacking = 1 - _share(of_subtitle) if own[SUBTITLE] < end else 0
    # A chapter names its book.
    in_container = _share(_found(table, start, end, (at[CONTAINER], at[IMPRINT])))
    out.title_in_container = max(in_container - out.title_in_title, 0)

    is_anonymous = own[NAMES] == start
    out.is_anonymous = is_anonymous
    names = _found(table, own[NAMES], start, text)
    out.names_in_text, out.names_shared = _share(names), min(names[0], 20) / 20
    out.first_name_in_text = not is_anonymous and is_among(words, own[NAMES], *text)

    after_title, size = (at[CONTAINER], at[TEXT + 1]), own[IMPRINT] - end
    stems = count_shared(words.stems, end, own[IMPRINT], *after_title)
    out.container_lacking = 1 - stems / size if size else 0
    out.imprint_in_text = _share(_found(table, own[IMPRINT], own[TEXT], after_title))

    # A slip makes a word that nobody knows. One that is known, such as "Westdeutschland", is meant.
    out.known_lacking = 0
    for word in range(start, own[SUBTITLE]):
        if table.rarities[word] < table.of_unknown and not is_among(words, word, *text):
            out.known_lacking = max(out.known_lacking, table.rarities[word] / table.of_unknown)

    # A number in a title is that of a volume, or the year of a serial.
    in_the_title = elsewhere = 0
    for word in range(start, own[TEXT + 1]):
        if word < end and not words.shapes[word]:
            in_the_title += not is_among(words, word, *text)
        elif word >= end and is_number(words, word):
            elsewhere += not is_among(words, word, *text)
    out.lacks_title_number, out.numbers_lacking = in_the_title > 0, min(elsewhere, 3) / 3


@kernel
def _found(table: FormTable, start: int, end: int, within: tuple[int, int]) -> tuple[float, float]:
    """The rarity of those words that the other range has too, and of all."""
    found = total = 0.0
    for word in range(start, end):
        total += table.rarities[word]
        if is_among(table.words, word, *within):
            found += table.rarities[word]
    return found, total


@inlined
def _share(found: tuple[float, float]) -> float:
    return found[0] / found[1] if found[1] else 0.0


@kernel
def _same_numbers(words: Phrases, own: np.ndarray, at: np.ndarray) -> tuple[int, bool]:
    """How many of one form's first numbers the other has in a row, and if the next differ."""
    end, other_end, best = own[TEXT + 1], at[TEXT + 1], (-1, False)
    first, start = next_number(words, own[TITLE], end), next_number(words, at[TITLE], other_end)
    while start < other_end:
        one, other, count = first, start, 0
        while one < end and other < other_end and words.hashes[one] == words.hashes[other]:
            one, other = next_number(words, one + 1, end), next_number(words, other + 1, other_end)
            count += 1
        if count > best[0]:
            best = count, one < end and other < other_end
        start = next_number(words, start + 1, other_end)
    return max(best[0], 0), best[1]
