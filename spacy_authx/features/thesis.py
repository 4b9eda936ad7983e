"""The features of the thesis's Table 5.2, on words with their punctuation."""

import re
from functools import lru_cache

import numpy as np

from ..names.lexicon import Lexicon
from ..words.tokens import Tokens

PATTERNS = {
    "capitalized": r"^\W*[A-ZÀ-ÖØ-Þ]",
    "period": r"^[^.]*\.[^.]*$",
    "periods": r"\..*\.",
    "containsperiod": r".\..",
    "endswithperiod": r"\.$",
    "containscomma": r".,.",
    "endswithcomma": r",$",
    "containsdash": r".[-–].",
    "endswithdash": r"[-–]$",
    "number": r"^\D*\d+\D*$",
    "numbers": r"\d\D+\d",
    "oneletter": r"^[\W\d]*[^\W\d][\W\d]*$",
    "braces": r"\(.*\)",
    "brackets": r"\[.*\]",
    "month": r"^\W*(?:Jan|Feb|M[aä]r|Apr|Ma[iy]|Ju[nl]|Aug|Sep|O[ck]t|Nov|De[cz])"
    r"(?:r?uary?|ch|z|il|[eiy]|ust|t?ember|t|ober)?\W*$",
    "year": r"(?<!\d)(?:1[7-9]|20)\d\d(?!\d)",
}
# Whether a word is in the list of names. A template of one alone has a real value.
NAME_WEIGHTS = ("given_weight", "family_weight")
_COMPILED = [re.compile(pattern) for pattern in PATTERNS.values()]
_WORD = re.compile(r"[^\s/]+")


def word_features(tokens: Tokens) -> np.ndarray:
    """One bit for each pattern that the word around each token matches."""
    words = [
        (origin + word.start(), _bits(word[0][:50]))
        for text, origin in zip(tokens.texts, tokens.text_starts.tolist(), strict=False)
        for word in _WORD.finditer(text)
    ]
    starts, bits = np.array(words, np.int64).reshape(-1, 2).T
    return bits[starts.searchsorted(tokens.starts, "right") - 1]


def is_name_weight(template: str) -> bool:
    return " " not in template and template.partition("@")[0] in NAME_WEIGHTS


def name_weights(templates: list[str], tokens: Tokens, lexicon: Lexicon) -> np.ndarray:
    """[tokens, templates]: the natural logarithm of how often the word is such a name."""
    logarithms = np.log(np.maximum(lexicon.frequencies(tokens), 1))
    weights = np.zeros((len(tokens), len(templates)), np.float32)
    firsts, stops = tokens.offsets[tokens.owners], tokens.offsets[tokens.owners + 1]
    for column, template in enumerate(templates):
        name, _, shift = template.partition("@")
        words = np.arange(len(tokens)) + int(shift or 0)
        inside = (firsts <= words) & (words < stops)
        weights[inside, column] = logarithms[words[inside], NAME_WEIGHTS.index(name)]
    return weights


@lru_cache(1 << 17)
def _bits(word: str) -> int:
    return sum(bool(pattern.search(word)) << bit for bit, pattern in enumerate(_COMPILED))
