"""From what a user has selected to whole words, which are what the model labels."""

from functools import lru_cache

from ...errors import AuthxError
from ...words.kinds import Kind, kinds_of
from ...words.tokens import Tokens

Range = tuple[int, int]


def words_in(text: str, start: int = 0, end: int | None = None) -> list[Range]:
    """Those that reach into the range."""
    return [(a, b) for a, b in _words(text) if start < b and (end is None or a < end)]


def require_inside(text: str, start: int, end: int) -> None:
    if not 0 <= start < end <= len(text):
        raise AuthxError(
            f"There is no stretch from {start} to {end} in a text of {len(text)} characters."
        )


def selected(text: str, start: int, end: int) -> Range:
    """Without the spaces and punctuation at its ends, and with all of a word that it cuts."""
    require_inside(text, start, end)
    if not (words := words_in(text, start, end)):
        raise AuthxError(f"{text[start:end]!r} holds no word. Select a word or a number.")
    first, last = words[0][0], words[-1][1]
    # "McDonald" is two words to the model, and so is "andMüller". Only an exact cut divides them.
    if first < start and text[first].isalpha():
        while first and text[first - 1].isalpha():
            first -= 1
    if end < last and text[last - 1].isalpha():
        while text[last : last + 1].isalpha():
            last += 1
    words = words_in(text, first, last)
    return words[0][0], words[-1][1]


def after_degrees(text: str, start: int, end: int) -> int:
    """Where the name in "Prof. Dr. Eva Ost" begins."""
    tokens = Tokens([text[start:end]])
    named = tokens.starts[kinds_of(tokens) != Kind.DEGREE]
    # "Phil" may be a degree, but not without its stop.
    is_titled = len(named) and text[start : start + named[0]].rstrip(" -").endswith(".")
    return start + int(named[0]) if is_titled else start


@lru_cache(64)
def _words(text: str) -> list[Range]:
    starts, ends = Tokens([text]).spans()
    return list(zip(starts.tolist(), ends.tolist(), strict=True))
