"""An edition's number, as digits."""

import re

from text_to_num import alpha2digit

_LANGUAGES = ("en", "de", "fr", "es", "pt", "it", "nl", "da")
_DIGITS = re.compile(r"\d+")
ROMAN = {word: n for n, word in enumerate("i ii iii iv v vi vii viii ix x xi xii".split(), 1)}
# The library leaves these alone: "seconde" may be a unit of time.
_OTHERS = {"seconde": 2} | ROMAN


def ordinal_in(printed: str) -> str:
    """What is no number, such as "revised", stays as it is."""
    if found := _DIGITS.search(printed):
        return found[0]
    for language in _LANGUAGES:
        if found := _DIGITS.search(alpha2digit(printed, language, threshold=0)):
            return found[0]
    return str(_OTHERS.get(printed.lower(), printed))
