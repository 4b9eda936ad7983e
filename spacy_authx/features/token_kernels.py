"""Fill in a row for each token. `token_attributes` says what the fields mean."""

from typing import Any

import numpy as np

from ..chain.positions import step_of
from ..plumbing.hashing import finished, folded, hash_range
from ..plumbing.jit import inlined, kernel
from ..words.kinds import KIND_RANGE, Kind, kind_bits
from ..words.signs import APOSTROPHE, CLOSE, COLON, HYPHEN, OPEN, QUESTION, QUOTE, SPACE, STOP

# Fields of a row that are no attributes.
WORKING_FIELDS = [
    "start", "end", "signs_before", "signs_after",
    "own_landmark", "year", "phrase_index", "clause_index",
]  # fmt: skip

_LANDMARKS = kind_bits(
    [Kind.YEAR], [Kind.IN], [Kind.EDITED], [Kind.TRANSLATED], [Kind.LINK],
    [Kind.PAGES, Kind.VOLUME, Kind.ISSUE],
)  # fmt: skip
_CONTENTS = kind_bits(
    [Kind.FUNCTION, Kind.LOWER_CASE, Kind.IN], [Kind.BODY], [Kind.PUBLISHER],
    [Kind.JOURNAL], [Kind.COLLECTION, Kind.REPORT], [Kind.CITY], [Kind.NUMBER, Kind.YEAR],
)  # fmt: skip
_FOREIGN_TO_NAMES = kind_bits(
    [Kind.LOWER_CASE, Kind.FUNCTION, Kind.NUMBER, Kind.YEAR, Kind.IN, Kind.EDITED, Kind.TRANSLATED]
)
_IN_FAMILY, _BEGINS_WITH_FAMILY, _IN_GIVEN, _BEGINS_WITH_GIVEN, _STRONG_MATCH = 1, 2, 4, 8, 16
# `passed` has a byte for each of its six answers.
_STILL_TO_COME = kind_bits([Kind.YEAR]) | kind_bits([Kind.IN]) << 8 | kind_bits([Kind.EDITED]) << 16
_SO_FAR = 256**3
_ENDS_PHRASE = ~(SPACE | HYPHEN | APOSTROPHE)
_ENDS_CLAUSE = STOP | COLON | QUOTE | QUESTION | OPEN | CLOSE

Row = Any  # of a structured array. Numba offers its fields as attributes.


@kernel
def describe(
    rows: np.ndarray,
    offsets: np.ndarray,
    letters: np.ndarray,
    characters: np.ndarray,
    frequencies: np.ndarray,
) -> None:
    for t in range(len(rows)):
        _describe_word(rows[t], letters, characters)
        _describe_name(rows[t], frequencies[t, 0], frequencies[t, 1])
    for n in range(len(offsets) - 1):
        text = rows[offsets[n] : offsets[n + 1]]
        if len(text):
            _describe_phrases(text, letters)
            _describe_clauses(text)
            _look_back(text)
            _look_ahead(text)
            _compare_years(text)


@inlined
def _describe_word(row: Row, letters: np.ndarray, characters: np.ndarray) -> None:
    start, end = row.start, row.end
    row.first_letter = hash_range(letters, start, start + 1)
    row.prefix = hash_range(letters, start, min(end, start + 4))
    row.last_letters = hash_range(letters, max(start, end - 2), end)
    row.suffix = hash_range(letters, max(start, end - 3), end)
    row.ending = hash_range(letters, max(start, end - 6), end)
    row.shape = hash_range(characters, start, min(end, start + 5))
    row.length = step_of(end - start)
    # An "in" counts only beside punctuation, since titles are full of the word.
    if row.kind != Kind.IN or row.signs_before != SPACE or row.signs_after != SPACE:
        row.own_landmark = _LANDMARKS[row.kind]
    if row.kind == Kind.YEAR:
        for at in range(start, start + 4):
            row.year = row.year * 10 + letters[at]


@inlined
def _describe_name(row: Row, as_given: int, as_family: int) -> None:
    while as_given >> 2 * row.given:
        row.given += 1
    while as_family >> 2 * row.family:
        row.family += 1
    if row.given or row.family:
        row.leaning = min(max(row.given - row.family, -2), 2) + 3


@inlined
def _next_division(text: np.ndarray, t: int, dividers: int) -> int:
    """The next token that has one of these signs before it. An initial's full stop is none."""
    for t in range(t + 1, len(text)):  # noqa: B020
        ignored = STOP if text[t - 1].end - text[t - 1].start == 1 else 0
        if text[t].signs_before & dividers & ~ignored:
            return t
    return len(text)


@inlined
def _describe_phrases(text: np.ndarray, letters: np.ndarray) -> None:
    first = index = previous = 0
    while first < len(text):
        stop = _next_division(text, first, _ENDS_PHRASE)
        opening, closing = text[first], text[stop - 1]
        contents, names, kinds = 0, 0, np.uint64(0)
        for t in range(first, stop):
            contents |= _CONTENTS[text[t].kind]
            names |= 0 if text[t].kind == Kind.INITIAL else 1 << text[t].leaning // 2
            kinds = folded(kinds, text[t].kind + 1) if t < first + 4 else kinds
        words = hash_range(letters, opening.start, closing.end)
        for t in range(first, stop):
            row = text[t]
            row.phrase, row.phrase_pattern = words, finished(kinds)
            row.phrase_start, row.phrase_end = opening.word, closing.word
            row.phrase_before, row.phrase_after = opening.before, closing.after
            row.phrase_contents, row.phrase_names = contents, names
            row.phrase_length, row.phrase_index = step_of(stop - 1 - first), index
            row.previous_phrase = previous
        closing.ends_phrase = closing.phrase_place = 1
        opening.phrase_place += 2
        first, index, previous = stop, index + 1, opening.phrase_pattern


@inlined
def _describe_clauses(text: np.ndarray) -> None:
    first = index = 0
    while first < len(text):
        stop, contents = _next_division(text, first, _ENDS_CLAUSE), 0
        for t in range(first, stop):
            contents |= _CONTENTS[text[t].kind]
        for t in range(first, stop):
            row = text[t]
            row.clause_start, row.clause_contents = text[first].word, contents
            row.clause_before, row.clause_after = text[first].before, text[stop - 1].after
            row.clause_length = step_of(stop - 1 - first)
            row.clause_index, row.clause_number = index, step_of(index)
        first, index = stop, index + 1


@inlined
def _look_back(text: np.ndarray) -> None:
    bracket = quote = landmark = landmarks_clause = passed = foreign_at = foreign_kind = 0
    for t in range(len(text)):
        row = text[t]
        row.position, row.opening, row.landmark = step_of(t), text[0].phrase_pattern, landmark
        if row.signs_before & (OPEN | CLOSE):
            bracket = row.signs_before & OPEN
        if row.signs_before & QUOTE:
            quote = 1 - quote
        if row.own_landmark:
            landmark, landmarks_clause = row.own_landmark, row.clause_index
            passed |= _STILL_TO_COME[row.kind]
        if _FOREIGN_TO_NAMES[row.kind]:
            foreign_at, foreign_kind = t, row.kind
        row.enclosed, row.passed = bracket | quote, passed * _SO_FAR
        row.clauses_since = step_of(row.clause_index - landmarks_clause)
        row.names_follow = foreign_kind + (KIND_RANGE if foreign_at < 2 else 0)


@inlined
def _look_ahead(text: np.ndarray) -> None:
    later = last = text[len(text) - 1]
    landmark = to_come = next_phrase = next_clause = 0
    foreign_kind, years_phrase = last.kind, -1
    for distance in range(len(text)):
        row = text[len(text) - 1 - distance]
        row.passed |= to_come
        if row.own_landmark:
            landmark = row.own_landmark
            to_come |= _STILL_TO_COME[row.kind]
        if _FOREIGN_TO_NAMES[row.kind]:
            foreign_kind = row.kind
        if row.year:
            years_phrase = row.phrase_index
        if row.phrase_index < later.phrase_index:
            next_phrase = later.phrase_pattern
        if row.clause_index < later.clause_index:
            next_clause = later.clause_contents * KIND_RANGE + later.kind
        row.next_landmark, row.names_precede = landmark, foreign_kind
        row.next_phrase, row.next_clause = next_phrase, next_clause
        row.year_ahead = step_of(years_phrase - row.phrase_index) if years_phrase >= 0 else -1
        row.remaining = step_of(distance)
        row.clauses_left = step_of(last.clause_index - row.clause_index)
        later = row


@inlined
def _compare_years(text: np.ndarray) -> None:
    latest = 0
    for t in range(len(text)):
        latest = max(latest, text[t].year)
    for t in range(len(text)):
        year = text[t].year
        if year:
            beside = max(text[max(t - 1, 0)].year, text[min(t + 1, len(text) - 1)].year)
            order = 1 if beside > year else 2 if 0 < beside < year else 0
            text[t].year_order = order + (5 if year == latest else 1)


@kernel
def mark_matches(
    starts: np.ndarray,
    stops: np.ndarray,
    given_starts: np.ndarray,
    given_stops: np.ndarray,
    kinds: np.ndarray,
    places: np.ndarray,
) -> None:
    for n in range(len(starts)):
        # A match on a whole given name says more than one on initials.
        strength = _STRONG_MATCH if kinds[given_starts[n]] == Kind.CAPITALISED else 0
        for t in range(starts[n], stops[n]):
            if given_starts[n] <= t < given_stops[n]:
                places[t] |= strength | (_BEGINS_WITH_GIVEN if t == starts[n] else _IN_GIVEN)
            else:
                places[t] |= strength | (_BEGINS_WITH_FAMILY if t == starts[n] else _IN_FAMILY)
