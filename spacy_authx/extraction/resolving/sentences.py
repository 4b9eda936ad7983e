"""The sentence around a citation. Scholarly prose is full of stops that end none."""

import re

_END = re.compile(
    r"(?:(?<=[^\W\d_]{4})|(?<=[)\]“”«»\"])|(?<=\d\d\d\d)|(?<= [a-zäöü]{3})|(?<= [aeiu][mnst])"
    r"|\b(?:S|pp?)\. ?[\d–-]{1,12}(?: ?ff?)?)"
    r"[.!?][”“\"«»]?[\d⁰¹²³⁴-⁹,–-]{0,12} (?=[„“\"«»]?[A-ZÀ-Þ])"
)
_ABBREVIATION = re.compile(
    r"\b(?i:vgl|bzw|etc|cfr|hrsg|aufl|prof|bspw|insb|ibid|ebd|vol|eds|trans|zit|sog|ggf)$"
)
REACH = 600  # characters on either side


def sentence_around(text: str, start: int, end: int) -> str:
    low, high = max(start - REACH, 0), min(end + REACH, len(text))
    ends = [
        found.end()
        for found in _END.finditer(text, low, high)
        if not _ABBREVIATION.search(text, max(found.start() - 6, 0), found.start())
    ]
    first = max((at for at in ends if at <= start), default=low)
    return text[first : min((at for at in ends if at >= end), default=high)].strip()
