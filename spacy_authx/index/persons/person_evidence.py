"""What speaks for and against two signatures being of one person."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from ...names.persons import family_word
from ...plumbing.hashing import hash_range, mix
from ...plumbing.jit import inlined, kernel
from ..matching.citers import Citers
from ..matching.model import IndexModel, as_matrix, features
from ..matching.pairs import Pairs, neighbours
from ..matching.phrases import Phrases, count_shared, is_among
from ..works.form_table import FormTable, may_be_one
from ..works.forms import CONTAINER, IMPRINT, N_PHRASES, PERSONS, TITLE, Form
from .signatures import Signature, rivals_of

WINDOW, WINDOW_OF_CLUES = 24, 8
TELLING = 5.0  # the rarity from which a word says something of a subject
INITIAL = 2.5  # its rarity
FEATURES = features(
    """family_rarity second_initials_agree second_names_agree agree_with_initials one_has_second
    one_has_whole_second one_is_compound spellings_differ has_coauthor rarest_coauthor coauthors
    smaller_team larger_team subject rarest_word words same_year year_gap log_year_gap lacks_year
    are_cited_together""",
    # These are by how many of the two first names are spelled out.
    whole_names=3,
    given_rarity=2,
    rivals=2,
    container=2,
    imprint=2,
)
_FACTS = np.dtype(
    [
        ("block", np.uint64), ("form", np.int32), ("rivals", np.int32),
        ("family", np.uint64), ("spelling", np.int64), ("first", np.uint64),
        ("first_length", np.int32), ("second_length", np.int32), ("is_compound", np.int32),
        ("family_rarity", np.float32), ("given_rarity", np.float32),
    ]
)  # fmt: skip


class _Arrays(NamedTuple):
    facts: np.ndarray  # of each signature
    citers: Citers
    forms: FormTable
    name_rarities: np.ndarray  # of the words in `PERSONS`


class PersonEvidence:
    def __init__(
        self, signatures: Sequence[Signature], forms: Mapping[int, Form], model: IndexModel
    ) -> None:
        table = FormTable.of(list(forms.values()), model)
        owners = np.repeat(range(len(signatures)), [len(own.occurrences) for own in signatures])
        files = np.array([name.file for own in signatures for name in own.occurrences])
        self.arrays = _Arrays(
            _facts(signatures, {form: n for n, form in enumerate(forms)}, model),
            Citers.of(owners, files, len(signatures)),
            table,
            _name_rarities(table, model),
        )

    def candidates(self) -> Pairs:
        """Some of a signature's block at random, and those that share a clue with it."""
        facts, offsets = self.arrays.facts, self.arrays.forms.words.offsets
        first_phrases = facts["form"] * N_PHRASES
        n_persons = (offsets[first_phrases + PERSONS + 1] - offsets[first_phrases + PERSONS]) // 2
        size = int(n_persons.sum()) + len(self.arrays.citers.files) + 4 * len(facts)
        keys, owners = np.empty(size, np.uint64), np.empty(size, np.int32)
        size = _clues(self.arrays, keys, owners)
        return neighbours(
            (facts["block"], np.arange(len(facts)), WINDOW),
            (keys[:size], owners[:size], WINDOW_OF_CLUES),
        )

    def __call__(self, left: np.ndarray, right: np.ndarray) -> np.ndarray:
        evidence = np.zeros(len(left), FEATURES)
        _compare(self.arrays, left, right, evidence)
        evidence["are_cited_together"] = self.arrays.citers.share_one(left, right)
        return as_matrix(evidence)


def _facts(signatures: Sequence[Signature], rows: dict[int, int], model: IndexModel) -> np.ndarray:
    facts = np.zeros(len(signatures), _FACTS)
    names, givens = [own.occurrences[0] for own in signatures], [own.given for own in signatures]
    facts["block"] = [own.block for own in signatures]
    facts["form"] = [rows[own.form] for own in signatures]
    facts["rivals"] = rivals_of(signatures)
    facts["family"] = Phrases.of([family_word(name.family) or "0" for name in names]).hashes
    facts["spelling"] = [hash(name.family.casefold().rpartition(" ")[2]) for name in names]
    facts["first"] = Phrases.of([given.first or "0" for given in givens]).hashes
    facts["first_length"] = [len(given.first) for given in givens]
    facts["second_length"] = [len(own.parts[1]) if len(own.parts) > 1 else 0 for own in givens]
    facts["is_compound"] = [given.is_compound for given in givens]
    facts["family_rarity"] = model.rarities["families"].of(facts["family"])
    facts["given_rarity"] = model.rarities["givens"].of(facts["first"])
    facts["given_rarity"][facts["first_length"] < 2] = 0
    return facts


def _name_rarities(table: FormTable, model: IndexModel) -> np.ndarray:
    """The last axis is for the word as a family name, and as a given name."""
    hashes = table.words.hashes
    return np.column_stack([model.rarities[part].of(hashes) for part in ("families", "givens")])


@kernel
def _clues(arrays: _Arrays, keys: np.ndarray, owners: np.ndarray) -> int:
    words, rarities, size = arrays.forms.words, arrays.forms.rarities, 0
    for n in range(len(arrays.facts)):
        facts, first = arrays.facts[n], size
        at = words.offsets[facts.form * N_PHRASES :]
        for person in range(at[PERSONS], at[PERSONS + 1], 2):
            if words.hashes[person] != facts.family:
                keys[size] = words.hashes[person] + np.uint64(words.stems[person + 1] & 255)
                size += 1
        for file in arrays.citers.files[arrays.citers.offsets[n] : arrays.citers.offsets[n + 1]]:
            keys[size], size = file, size + 1
        keys[size], size = facts.first, size + 1
        if at[CONTAINER] < at[CONTAINER + 1]:
            keys[size], size = hash_range(words.hashes, at[CONTAINER], at[CONTAINER + 1]), size + 1
        rarest = second = -1
        for word in range(at[TITLE], at[CONTAINER]):
            if rarest < 0 or rarities[word] > rarities[rarest]:
                rarest, second = word, rarest
            elif second < 0 or rarities[word] > rarities[second]:
                second = word
        for word in (rarest, second):
            if word >= 0:
                keys[size], size = words.hashes[word], size + 1
        for clue in range(first, size):
            keys[clue], owners[clue] = mix(mix(facts.block, facts.block), keys[clue]), n
    return size


@kernel
def shared_subject(table: FormTable, one: int, other: int) -> tuple[float, float, float]:
    """Of the telling words of two titles and containers: the cosine, the rarest, and the sum."""
    own, at = table.words.offsets[one * N_PHRASES :], table.words.offsets[other * N_PHRASES :]
    rarest = total = squares = own_squares = other_squares = 0.0
    for word in range(at[TITLE], at[CONTAINER]):
        other_squares += table.rarities[word] ** 2
    for word in range(own[TITLE], own[CONTAINER]):
        rarity = float(table.rarities[word])
        own_squares += rarity**2
        if is_among(table.words, word, at[TITLE], at[CONTAINER + 1]):
            squares += rarity**2
            if rarity > TELLING and table.words.shapes[word]:
                rarest, total = max(rarest, rarity), total + rarity - TELLING
    return min(squares / max(np.sqrt(own_squares * other_squares), 1), 1), rarest, total


@inlined
def _likeness(table: FormTable, one: int, other: int, phrase: int, out: np.ndarray) -> None:
    """Whether both have the phrase, and how alike the beginnings of its words are."""
    offsets = table.words.offsets
    own, at = offsets[one * N_PHRASES + phrase :], offsets[other * N_PHRASES + phrase :]
    if own[0] < own[1] and at[0] < at[1]:
        shared = count_shared(table.words.stems, own[0], own[1], at[0], at[1])
        out[0], out[1] = 1, min(shared / max(own[1] - own[0], at[1] - at[0]), 1.0) ** 2


@kernel
def _company(arrays: _Arrays, one: int, other: int, family: np.uint64, out: Any) -> None:
    """Co-authors count by how rare their names are, as far as both forms give them."""
    words, rarities = arrays.forms.words, arrays.name_rarities
    own = words.offsets[one * N_PHRASES + PERSONS :]
    at = words.offsets[other * N_PHRASES + PERSONS :]
    rarest = total = 0.0
    for person in range(own[0], own[1], 2):
        for theirs in range(at[0], at[1], 2):
            if words.hashes[person] == family or not may_be_one(words, person, theirs):
                continue
            are_whole = min(words.stems[person + 1], words.stems[theirs + 1]) > 255
            if not are_whole or words.hashes[person + 1] == words.hashes[theirs + 1]:
                rarity = rarities[person, 0] + (rarities[person + 1, 1] if are_whole else INITIAL)
                rarest, total = max(rarest, rarity), total + rarity
                break
    sizes = max((own[1] - own[0]) // 2, 1), max((at[1] - at[0]) // 2, 1)
    out.has_coauthor, out.rarest_coauthor = total > 0, rarest / 15
    out.coauthors = min(total, 60) / 30
    out.smaller_team, out.larger_team = np.log(min(sizes)) / 2, np.log(max(sizes)) / 2


@kernel
def _compare_names(a: Any, b: Any, out: Any) -> None:
    n_whole = (a.first_length > 1) + (b.first_length > 1)
    out.whole_names[n_whole] = 1
    out.family_rarity = (a.family_rarity - 9) / 3
    if n_whole:
        out.given_rarity[n_whole - 1] = (max(a.given_rarity, b.given_rarity) - 7) / 3
    out.rivals[n_whole // 2] = np.log(max(a.rivals, 1)) / 2
    lengths = a.second_length, b.second_length
    shorter, longer = min(lengths), max(lengths)
    out.second_initials_agree, out.second_names_agree = shorter > 0, shorter > 1
    out.agree_with_initials = shorter > 0 and n_whole < 2
    if shorter == 0 and longer > 0:
        out.one_has_second, out.one_has_whole_second = 1, longer > 1
        out.one_is_compound = a.is_compound or b.is_compound
    out.spellings_differ = a.spelling != b.spelling


@kernel
def _compare(arrays: _Arrays, left: np.ndarray, right: np.ndarray, evidence: np.ndarray) -> None:
    table = arrays.forms
    for pair in range(len(left)):
        a, b, out = arrays.facts[left[pair]], arrays.facts[right[pair]], evidence[pair]
        _compare_names(a, b, out)
        _company(arrays, a.form, b.form, a.family, out)
        cosine, rarest, total = shared_subject(table, a.form, b.form)
        out.subject, out.rarest_word, out.words = np.sqrt(cosine), rarest / 10, min(total, 20) / 10
        _likeness(table, a.form, b.form, CONTAINER, out.container)
        _likeness(table, a.form, b.form, IMPRINT, out.imprint)
        year, other_year = table.numbers[a.form].year, table.numbers[b.form].year
        if year and other_year:
            gap = abs(year - other_year)
            out.same_year, out.year_gap = gap == 0, min(gap, 60) / 30
            out.log_year_gap = np.log1p(min(gap, 100)) / 3
        else:
            out.lacks_year = 1
