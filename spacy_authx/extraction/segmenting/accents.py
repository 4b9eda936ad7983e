"""Put an accent that a PDF has as a character of its own back on its letter."""

import re
import unicodedata

_COMBINING = {
    "¨": "\u0308", "´": "\u0301", "`": "\u0300", "ˆ": "\u0302", "˜": "\u0303", "ˇ": "\u030c",
    "¸": "\u0327", "˚": "\u030a", "˘": "\u0306", "˙": "\u0307", "˝": "\u030b", "¯": "\u0304",
    "˛": "\u0328",
}  # fmt: skip
ACCENTS = "".join(_COMBINING)
_VOWELS = tuple("aeiouı")
# As in "M¨uller" and "Mu¨ller". An acute before a capital, or before "s", may be an apostrophe.
_BEFORE_VOWEL = re.compile(r"[¨´ˆ](?<=[b-df-hj-np-tv-xB-DF-HJ-NP-TV-X].)[aeiouı]")
_AFTER_VOWEL = re.compile(r"¨(?<=[aou].)[b-df-gj-np-sv]|[´ˆ](?<=[aeiouı].)[bdfhjqtvxlrgm]")
# What follows the vowel in Polish and Croatian names, whose acute is on the consonant.
_SLAVIC = re.compile(r"n(?:sk|cz|c[ay])|c(?:[kw]|\b)|s[cnlwk]|z[dnw]")


def precede_their_letters(text: str) -> bool | None:
    """TeX puts accents before their letters, and other programs after. None if nothing shows it."""
    before, after = len(_BEFORE_VOWEL.findall(text)), len(_AFTER_VOWEL.findall(text))
    return None if before == after else before > after


def attached(found: str, following: str, accents_precede: bool | None) -> str:
    """`found` is an accent with the letters beside it."""
    accent = next(sign for sign in found if sign in _COMBINING)
    before, _, after = (part.strip() for part in found.partition(accent))
    is_possessive = after == "s" and not following[:1].isalpha()
    begins_name = after.isupper() and before and not following[:1].isupper()
    if accent in "´`" and (is_possessive or begins_name):
        return found
    early, late = (
        unicodedata.normalize("NFC", letter.replace("ı", "i") + _COMBINING[accent])
        for letter in (before or "?", after or "?")
    )
    if len(early) == 1 and len(late) == 1:
        takes_early = _is_on_earlier(
            before.lower(), accent, (after + following).lower(), accents_precede
        )
        return early + after if takes_early else before + late
    if len(early) == 1:
        return early + after
    may_be_apostrophe = accent in "´`" and not before and not after.isupper()
    return before + late if len(late) == 1 and not may_be_apostrophe else found


def _is_on_earlier(before: str, accent: str, after: str, accents_precede: bool | None) -> bool:
    """Where both letters could bear it."""
    if before not in _VOWELS or accent not in "¨´`ˆ":
        return False
    if after.startswith(_VOWELS):
        return accents_precede is False or (
            not accents_precede and before + accent + after[0] == "a¨u"
        )
    if accent == "´" and after[0] in "cnsz":
        return not (_SLAVIC.match(after) if accents_precede is None else accents_precede)
    return True
