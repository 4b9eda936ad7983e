"""What is known of names, as hashes: how often each word is a name, and which forms are printed."""

from collections.abc import Iterable
from functools import cache, cached_property
from hashlib import blake2b
from itertools import islice
from pathlib import Path
from weakref import WeakValueDictionary

import numpy as np

from ..errors import AuthxError
from ..plumbing.archives import Arrays, pack, unpack
from ..plumbing.hashing import HashCounter, HashIndex, hash_range, mix
from ..plumbing.jit import kernel
from ..plumbing.packaged import LEXICON_FILE, WEIGHTS_OF_FORMAT_1, packaged_file
from ..words.characters import UPPER
from ..words.kinds import Kind, kinds_of
from ..words.tokens import Tokens, hash_ranges

CONTENT, VERSION = "name lexicon", 1
FINGERPRINT_OF_FORMAT_1 = "4f0aae86f564f5a7"
CHUNK = 50_000
# Forms are made from this many given names. Each more would double their number.
MAX_GIVEN = 3
_FORMS_PER_NAME = sum(2**n for n in range(1, MAX_GIVEN + 1)) + 2 * (MAX_GIVEN - 1)

_in_use: "WeakValueDictionary[str, Lexicon]" = WeakValueDictionary()


class Lexicon:
    """A form's key joins the letters of a family name with those of one way to print its given
    names. Case, punctuation and particles are left out, so "M. F." and "MF" are one form.
    """

    def __init__(self, words: np.ndarray, counts: np.ndarray, forms: np.ndarray) -> None:
        self.words = HashIndex(words)
        # uint32 [words + 1, 2]: as a given and as a family name. The last row, for -1, is zero.
        self.counts = counts
        self.forms = HashIndex(forms)

    @classmethod
    def build(cls, names: Iterable[tuple[str, str, int]]) -> "Lexicon":
        """From (family, given, count)."""
        given_words, family_words, forms = HashCounter(), HashCounter(), HashCounter()
        names = iter(names)
        while chunk := list(islice(names, CHUNK)):
            family_names, given_names, counts = zip(*chunk, strict=True)
            family, given = Tokens(family_names), Tokens(given_names)
            family_words.add(family.words, np.array(counts)[family.owners])
            given_words.add(given.words, np.array(counts)[given.owners])
            forms.add(_printed_forms(family, given))
        totals = given_words.totals(), family_words.totals()
        words = np.union1d(totals[0][0], totals[1][0])
        table = np.zeros((len(words) + 1, 2), np.uint32)
        for column, (keys, sums) in enumerate(totals):
            table[np.searchsorted(words, keys), column] = sums.clip(max=2**32 - 1)
        return cls(words, table, forms.totals()[0]).shared()

    def merged(self, other: "Lexicon") -> "Lexicon":
        """The names of both. A word keeps its higher count, so shared names do not count twice."""
        words = np.union1d(self.words.keys, other.words.keys)
        counts = np.zeros((len(words) + 1, 2), np.uint32)
        counts[:-1] = np.maximum(*(one.counts[one.words.find(words)] for one in (self, other)))
        return Lexicon(words, counts, np.union1d(self.forms.keys, other.forms.keys)).shared()

    def frequencies(self, tokens: Tokens) -> np.ndarray:
        """[tokens, 2]: how often each is a given name, and a family name."""
        return self.counts.take(self.words.find(tokens.words), axis=0)

    def arrays(self) -> Arrays:
        return {"words": self.words.keys, "counts": self.counts, "forms": self.forms.keys}

    @classmethod
    def from_arrays(cls, arrays: Arrays) -> "Lexicon":
        return cls(arrays["words"], arrays["counts"], arrays["forms"]).shared()

    def to_bytes(self) -> bytes:
        return pack(CONTENT, VERSION, {}, self.arrays())

    @classmethod
    def load(cls, source: bytes | Path) -> "Lexicon":
        return cls.from_arrays(unpack(source, CONTENT, VERSION).arrays)

    @staticmethod
    def packaged() -> "Lexicon":
        return _load_once(packaged_file(LEXICON_FILE))

    @staticmethod
    def of_format_1() -> "Lexicon":
        """The one that was packaged when models had format 1."""
        return _load_once(WEIGHTS_OF_FORMAT_1 / LEXICON_FILE)

    @property
    def is_of_format_1(self) -> bool:
        return self.fingerprint == FINGERPRINT_OF_FORMAT_1

    def require_fingerprint(self, stored: str) -> None:
        if self.fingerprint != stored:
            raise AuthxError(
                "The model's lexicon is not the one that it was trained with. Put that one back, "
                "or train again with the new names."
            )

    @cached_property
    def fingerprint(self) -> str:
        """The same for lexicons of the same names, wherever they were built."""
        sums = [(array.shape, int(array.sum(dtype=np.uint64))) for array in self.arrays().values()]
        pairing = (self.words.keys @ self.counts[:-1]).tolist()
        return blake2b(repr((sums, pairing)).encode(), digest_size=8).hexdigest()

    def shared(self) -> "Lexicon":
        """The one object with this content, so that components hold no copies."""
        return _in_use.setdefault(self.fingerprint, self)

    def __reduce__(self) -> tuple:
        return Lexicon.from_arrays, (self.arrays(),)


@cache
def _load_once(path: Path) -> Lexicon:
    return Lexicon.load(path)


def _printed_forms(family: Tokens, given: Tokens) -> np.ndarray:
    # Catalogues put "von" before the family name or after the given name: drop it from both.
    stems = np.flatnonzero(kinds_of(family) != Kind.PARTICLE)
    firsts, lasts = family.offsets[:-1], family.offsets[1:] - 1
    named = np.flatnonzero(firsts <= lasts)
    firsts = np.minimum(np.append(stems, len(family))[np.searchsorted(stems, firsts)], lasts)
    keys = np.zeros(len(firsts), np.uint64)
    keys[named] = hash_ranges(
        family.letters, family.starts[firsts[named]], family.ends[lasts[named]]
    )

    kinds = kinds_of(given)
    kept = (keys[given.owners] != 0) & (
        (kinds != Kind.PARTICLE) | (given.first_characters == UPPER)
    )
    starts, ends, owners = given.starts[kept], given.ends[kept], given.owners[kept]
    forms = np.zeros((len(keys), _FORMS_PER_NAME), np.uint64)
    offsets = np.searchsorted(owners, np.arange(len(keys) + 1))
    _spell_forms(keys, given.letters, starts, ends, offsets, np.zeros_like(given.letters), forms)
    return forms[forms != 0]


@kernel
def _spell_forms(
    family_keys: np.ndarray,
    letters: np.ndarray,
    starts: np.ndarray,
    ends: np.ndarray,
    offsets: np.ndarray,
    spelled: np.ndarray,
    forms: np.ndarray,
) -> None:
    """The first one, two or three given names, or one alone; each whole or as an initial."""
    for n in range(len(family_keys)):
        size, column = min(offsets[n + 1] - offsets[n], MAX_GIVEN), 0
        for first in range(size):
            for length in range(1, (size if first == 0 else 1) + 1):
                for abbreviated in range(1 << length):  # a bit for each given name
                    filled = 0
                    for i in range(length):
                        t = offsets[n] + first + i
                        end = starts[t] + 1 if abbreviated >> i & 1 else ends[t]
                        for at in range(starts[t], end):
                            spelled[filled] = letters[at]
                            filled += 1
                    forms[n, column] = mix(
                        family_keys[n] >> np.uint64(1), hash_range(spelled, 0, filled)
                    )
                    column += 1
