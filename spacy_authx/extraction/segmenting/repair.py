"""Join a reference's lines into one clean string, and remember where each character came from."""

import re
import unicodedata
from collections.abc import Iterable
from functools import cached_property

from ...readers.document import Document
from ..passage import Passage
from .accents import ACCENTS, attached, precede_their_letters

_LETTER, _LOWER = r"[^\W\d_]", "[a-zß-öø-ÿ]"
_INVISIBLE = r"\x00-\x08\x0e-\x1b\x7f\xad\u200b-\u200f\u202a-\u202e\u2060\ufeff\ud800-\udfff"
_COMBINING_RANGES = r"\u0300-\u036f\u3099\u309a\u1161-\u11ff"
# Linux Libertine, a favourite of German publishers, has these at private code points.
_PRIVATE_LIGATURES = {
    "\ue030": "fb", "\ue032": "ffh", "\ue033": "ffj", "\ue034": "ffk", "\ue035": "fft",
    "\ue036": "fh", "\ue037": "fj", "\ue038": "fk", "\ue039": "ft", "\ue03a": "ck",
    "\ue03b": "ch", "\ue03c": "tt", "\ue03d": "ct", "\ue048": "Qu", "\ue049": "Th",
    "\ue04a": "tz", "\ue0e0": "f", "\ue0e1": "ff",
}  # fmt: skip
_LIGATURES = "\ufb00-\ufb06ĳĲ" + "".join(_PRIVATE_LIGATURES)
_DAMAGE = re.compile(
    rf"(?P<spaced>\b[A-ZÄÖÜ](?:(?: {_LOWER}){{2,}}|(?: [A-ZÄÖÜ]){{4,}})\b(?![.'’]))"
    rf"|(?P<accent>{_LETTER}?(?: (?=.{_LOWER}))?[{ACCENTS}](?: (?=ı))?{_LETTER}?)"
    rf"|(?P<decomposed>.[{_COMBINING_RANGES}]+)|(?P<ligature>[{_LIGATURES}])"
    r"|(?P<coded>\(cid:\d{1,5}\)|[\x80-\x9f])"
    rf"|(?P<invisible>[{_INVISIBLE}]+)|(?P<space>\s\s+|[^\S ])"
)
# Much quicker than the search above, and finds nothing in most lines.
_SUSPECT = re.compile(
    r"[^ -_a-~§©«°»À-ıĴ-ſЀ-ӿ–—‘-„…]| (?: |\w \w\b)|\(cid:"
)  # fmt: skip
_LINE = re.compile(r"\S(?:[^\n\r\f]*\S)?")
_SOFT_HYPHEN = "\xad"
_HYPHENS = "-‐\xad¬"
_SUSPENDED = re.compile(r"(?:und|oder|and|or|bzw|sowie|u\.|&)(?!\w)")
_LINK = re.compile(r"://|www\.|^(?:doi:)?10\.\d{4}", re.IGNORECASE)
_COMPOUND = re.compile(r"-(?<=[a-z]{2}-)([a-z]{3,})")


def line_ranges(text: str, start: int, end: int) -> list[tuple[int, int]]:
    """Without their outer spaces. A blank stretch has one that is empty."""
    return [found.span() for found in _LINE.finditer(text, start, end)] or [(start, start)]


class Joiner:
    """Makes passages from ranges of one document's text."""

    def __init__(self, document: Document) -> None:
        self.document, self.text = document, document.text

    def join(self, ranges: Iterable[tuple[int, int]]) -> Passage:
        # Only the last word can change at a line break. What is before it is not copied again.
        settled, n_settled, joined, end = [], 0, "", 0
        anchors: list[tuple[int, int]] = []
        for start, end in ranges:
            if joined:
                last_space = max(joined.rfind(" "), 0)
                settled.append(joined[:last_space])
                n_settled += last_space
                following = self.text[start : min(start + 30, end)]
                joined = self._up_to_break(joined[last_space:], following)
                while anchors and anchors[-1][0] >= n_settled + len(joined):
                    anchors.pop()
            anchors.append((n_settled + len(joined), start))
            line, done = self.text[start:end], 0
            for damage in _DAMAGE.finditer(line) if _SUSPECT.search(line) else ():
                joined += line[done : damage.start()]
                done = damage.end()
                if (mended := self._mended(damage)) and (joined or mended != " "):
                    # The last character is pinned to the end, so a span takes in all of its source.
                    anchors.append((n_settled + len(joined), start + damage.start()))
                    joined += mended
                    if len(mended) > 1:
                        anchors.append((n_settled + len(joined) - 1, start + done - 1))
                anchors.append((n_settled + len(joined), start + done))
            joined += line[done:]
            if line.endswith(_SOFT_HYPHEN):
                joined += _SOFT_HYPHEN
        text = "".join([*settled, joined]).rstrip(_SOFT_HYPHEN + " ")
        return Passage(text, anchors, end, self.document.page_at(anchors[0][1]))

    def join_range(self, start: int, end: int) -> Passage:
        return self.join(line_ranges(self.text, start, end))

    def _up_to_break(self, before: str, after: str) -> str:
        """The text before a line break, ending as it must for the next line to follow."""
        word, first = before[before.rfind(" ") + 1 :], after[:1]
        if word.endswith(_SOFT_HYPHEN):
            is_compound = first.isupper() and word[-2:-1].islower()
            return before[:-1] + ("-" if is_compound else "")
        if word.isalpha():  # as at the end of most lines
            return before + " "
        if _LINK.search(word):
            is_open = word.startswith("<") and ">" not in word
            goes_on = is_open or word[-1] in "-_=?&" or (word[-1] in "/.:" and not first.isupper())
            return before if (goes_on and first not in "([") or first in "/." else before + " "
        if len(word) < 2 or word[-1] not in _HYPHENS + "–/" or _SUSPENDED.match(after):
            return before + " " if word else before
        if word[-1] in _HYPHENS and word[-2].isalpha() and self._is_one_word(word[:-1], after):
            return before[:-1]
        return before

    def _is_one_word(self, head: str, after: str) -> bool:
        tail = re.split(r"\W", after, maxsplit=1)[0]
        if head.isupper() and tail.isupper():
            return len(head) > 1 and min(len(head), len(tail)) <= 3
        return tail[:1].islower() and (head[-2:], tail) not in self._compounds

    @cached_property
    def _compounds(self) -> set[tuple[str, str]]:
        """What the paper hyphenates in the middle of a line, such as "long-term"."""
        text = self.text
        return {(text[m.start() - 2 : m.start()], m[1]) for m in _COMPOUND.finditer(text)}

    @cached_property
    def _accents_precede(self) -> bool | None:
        return precede_their_letters(self.text)

    def _mended(self, damage: re.Match[str]) -> str:
        found = damage[0]
        match damage.lastgroup:
            case "spaced":
                return found.replace(" ", "")
            case "accent":
                following = damage.string[damage.end() : damage.end() + 2]
                return attached(found, following, self._accents_precede)
            case "decomposed":
                return unicodedata.normalize("NFC", found.replace("ı", "i"))
            case "ligature":
                return _PRIVATE_LIGATURES.get(found) or unicodedata.normalize("NFKC", found)
            case "coded":  # Fonts without a table of characters mostly follow Windows-1252.
                code = int(found[5:-1]) if len(found) > 1 else ord(found)
                return bytes([code]).decode("cp1252", "ignore") if 127 < code < 256 else ""
            case "space":
                return " "
        return ""
