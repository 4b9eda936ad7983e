"""What a short citation in a note says."""

import re

from ...words.folding import YEAR, telling_words
from .locators import split_locator

SAME_PLACE = (
    r"(?i:ebenda|ebda?|ibidem|ibid|ib|ivi|tamże|a\. ?a\. ?O|aaO"
    r"|(?:op|loc|art|ouv|ob|l)\.? ?cité?|l\. ?c)\b\.?"
)
_SAME_PLACE = re.compile(rf"\b{SAME_PLACE}")
_IBIDEM = re.compile(r"\W*(?:ebenda|ebda?|ibidem|ibid|ivi)\b", re.IGNORECASE)
_SAME_AUTHOR = re.compile(
    r"\W*(?:ders|dies|derselbe|dieselben?|id|idem|ead|eadem)\b", re.IGNORECASE
)
_NOTE = re.compile(
    r"(?:\b(?:wie|s|siehe|oben|o|supra|infra|above|see)\b[., ]*)*"
    r"(?:\b(?:Anm|Anmerkung|Fn|Fußn|Fußnote|note|nota|nt)|(?<=[( ])n)\.? ?(\d{1,4})\b(?:,? above)?",
    re.IGNORECASE,
)
_CUES = re.compile(
    r"\b(?:cit|cité|citato|supra|infra|passim|hier|bes|esp|vgl|see|cf|cfr"
    r"|Anm|Fn)\b",
    re.IGNORECASE,
)
_ENDS_IN_NUMBER = re.compile(r"\d(?: ?ff?\.)?\W{0,3}$")
_QUOTED = re.compile(r'[“„"»«]([^“„"»«”]{4,})')
_VOLUME = re.compile(r"\b(?:Bd|Band|[Vv]ol|t)\b\.? ?([\dIVX]+)\b")
_INITIAL = re.compile(r"\W*([A-ZÀ-Þ])\.")
_OTHERS = re.compile(r"\bet al\b|\bu\. ?a\b|and others")
LONGEST = 400  # characters that are read


class ShortCitation:
    def __init__(self, text: str) -> None:
        text = text[:LONGEST]
        pointer = _NOTE.search(text)
        # After a year or a page, "Fn. 4" is a place in the cited work.
        before = text[: pointer.start()] if pointer else ""
        if not before.endswith("(") and (_ENDS_IN_NUMBER.search(before) and "supra" not in text):
            pointer = None
        self.note = pointer[1] if pointer else None  # the number of the note that it points to
        if pointer:
            text = f"{text[: pointer.start()]}){text[pointer.end() :]}"
        self.has_section = "§" in text
        text, self.locator = split_locator(text)
        volume, initial = _VOLUME.search(text), _INITIAL.match(text)
        self.volume, self.initial = volume and volume[1], initial and initial[1]
        self.has_others = bool(_OTHERS.search(text))
        self.years = YEAR.findall(text)
        same_author = _SAME_AUTHOR.match(text)
        self.has_same_author = bool(same_author)
        rest = _SAME_PLACE.sub(" ", text[same_author.end() if same_author else 0 :])
        words = telling_words(_CUES.sub(" ", _VOLUME.sub(" ", rest)))
        self.words = [word for word in words if word.isalpha() and len(word) > 1]
        quoted = _QUOTED.search(rest)
        self.quoted = telling_words(quoted[1]) if quoted else []
        self.numbers = {word for word in words if word.isdecimal()}
        self.was_cited = bool(_SAME_PLACE.search(text))
        points_back = self.has_same_author or self.was_cited
        says_more = bool(self.words or self.years or self.note)
        self.is_same_place = bool(_IBIDEM.match(text)) or (points_back and not says_more)
