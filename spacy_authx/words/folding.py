"""A text as the words by which a citation is compared with it."""

import re
import unicodedata
from functools import lru_cache

_WORD = re.compile(r"[^\W\d_]+|\d+")
_ACCENTS = re.compile("[\u0300-\u036f]")
_UMLAUT = re.compile("(?<=[aou])e")
YEAR = re.compile(r"(?<!\d)(1[4-9]\d\d|20\d\d)([a-z]\b)?(?!\d)")
# They join or frame names and titles, and tell no work from another.
_MINOR = """and und et e y u a al ua others colleagues alii hrsg hg hgg ed eds dir in im zu zur zum
    fur der die das des dem den ein eine von van vom de del della di da do dos du la le les l d il
    el of the an for on to s jr ten ter"""


@lru_cache(1 << 16)
def folded(word: str) -> str:
    """Without case and accents, so that "MÜLLER", "Mueller" and "Muller" are one."""
    bare = _ACCENTS.sub("", unicodedata.normalize("NFKD", word.casefold().replace("ı", "i")))
    return _UMLAUT.sub("", bare)


MINOR_WORDS = frozenset(map(folded, _MINOR.split()))


def words_of(text: str | None) -> list[str]:
    return list(map(folded, _WORD.findall(text or "")))


def telling_words(text: str | None) -> list[str]:
    return [word for word in words_of(text) if word not in MINOR_WORDS]
