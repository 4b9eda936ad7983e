"""Stream the items of JSON: an array, one value after another, or the pages of an API."""

import json
import re
from collections.abc import Iterator
from typing import Any

from ...errors import ReadError
from .skipped import Skipped

_GAP = re.compile(r"[\s,]*")
_PAGE = re.compile(r'\{[^\[]{0,2000}"(?:items|results)"\s*:\s*(?=\[)')
# In valid JSON, a comma would stand between two objects.
_NEXT_OBJECT = re.compile(r'\n(?=\{)|\}(?=\{")')
_decoded = json.JSONDecoder(strict=False).raw_decode


def items_in(pieces: Iterator[str], skipped: Skipped) -> Iterator[Any]:
    """After a bad value, reading goes on at a line that begins an object, but not in an array."""
    text, has_items, first_error = _Text(pieces), False, None
    while sign := text.next_sign():
        is_page = not has_items and text.enter_page()
        if is_page or sign == "[":
            yield from _array(text)
            if is_page:
                text.skip_to_object()
        else:
            try:
                yield from _unwrapped(text.value())
            except json.JSONDecodeError as error:
                first_error = first_error or _invalid(text.describe(error))
                skipped.add(text.line())
                text.skip_to_object()
                continue
        has_items = True
    if first_error and not has_items:
        raise first_error


def _array(text: "_Text") -> Iterator[Any]:
    text.at += 1
    while text.next_sign() != "]":
        try:
            yield from _unwrapped(text.value())
        except json.JSONDecodeError as error:
            raise _invalid(text.describe(error)) from None
    text.at += 1


def _unwrapped(value: Any) -> list[Any]:
    """Crossref answers with a "message", which may have "items", and OpenAlex with "results"."""
    if isinstance(value, dict):
        if isinstance(message := value.get("message"), dict):
            value = message
        if isinstance(items := value.get("items") or value.get("results"), list):
            return items
    return [value]


def _invalid(cause: str) -> ReadError:
    return ReadError("unreadable", f"This is not valid JSON ({cause}). Export it again.")


class _Text:
    """A position in a text of which only a piece or two are at hand."""

    def __init__(self, pieces: Iterator[str]) -> None:
        self.pieces, self.text, self.at = pieces, "", 0
        self.lines_before = 0

    def next_sign(self) -> str:
        """What the next value begins with. Empty at the end."""
        while True:
            self.at = _GAP.match(self.text, self.at).end()  # type: ignore[union-attr]
            if self.at < len(self.text) or not self._read_on():
                return self.text[self.at : self.at + 1]

    def value(self) -> Any:
        while True:
            try:
                value, self.at = _decoded(self.text, self.at)
                return value
            except json.JSONDecodeError as error:
                is_cut = error.pos >= len(self.text) or error.msg.startswith("Unterminated")
                if not (is_cut and self._read_on()):
                    raise
            except (ValueError, RecursionError) as error:  # too long a number, or too deep
                raise json.JSONDecodeError(str(error), self.text, self.at) from None

    def enter_page(self) -> bool:
        """Move to the items of a page. The first may be the whole file, and too long to decode."""
        if page := _PAGE.match(self.text, self.at):
            self.at = page.end()
            return True
        return False

    def skip_to_object(self) -> None:
        while not (found := _NEXT_OBJECT.search(self.text, self.at)):
            self.at = max(self.at, len(self.text) - 1)
            if not self._read_on():
                break
        self.at = found.end() if found else len(self.text)

    def line(self) -> str:
        return self.text[self.at : self.at + 80].partition("\n")[0]

    def describe(self, error: json.JSONDecodeError) -> str:
        return f"{error.msg}: line {self.lines_before + error.lineno}"

    def _read_on(self) -> bool:
        if (piece := next(self.pieces, None)) is None:
            return False
        self.lines_before += self.text.count("\n", 0, self.at)
        self.text, self.at = self.text[self.at :] + piece, 0
        return True
