"""The outcome for one input file."""

from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any

from ..errors import Status
from .mention import Mention
from .paper import Paper
from .reference import Reference

NO_TEXT_REMEDY = "Read it with --ocr, which needs Tesseract."


@dataclass(slots=True)
class Result:
    source: str
    status: Status = "ok"
    message: str | None = None
    references: list[Reference] = field(default_factory=list)
    unread_pages: list[int] = field(default_factory=list)
    sha256: str | None = None  # of the file's bytes
    # The release, model and options that it depends on, if a batch made it.
    settings: dict[str, Any] = field(default_factory=dict, compare=False, repr=False)
    # What a relative `source` starts from, as seen from the folder of the batch's output.
    folder: str | None = field(default=None, compare=False, repr=False)
    mentions: list[Mention] = field(default_factory=list)
    paper: Paper | None = None
    sketch: str | None = field(default=None, repr=False)  # of its text, to tell copies by

    @classmethod
    def of(
        cls,
        source: str,
        references: list[Reference],
        mentions: list[Mention],
        unread_pages: list[int],
        n_pages: int,
    ) -> "Result":
        """With the status and message of a file that could be opened."""
        result = cls(source, "ok", None, references, unread_pages, mentions=mentions)
        remarks = [unread_message(unread_pages)] if unread_pages else []
        if missing := _missing_numbers(references):
            remarks.append(
                f"The numbered list lacks {_as_ranges(missing)}. Check it beside its page."
            )
        result.message = " ".join(remarks) or None
        if not references:
            # A repository's cover sheet may be all the text that a scan has.
            is_scan = bool(unread_pages) and len(unread_pages) >= n_pages / 2
            result.status = "no_text" if is_scan else "no_references"
            result.message = result.message or (
                "The notes cite no work in full."
                if mentions
                else "No references were found. If the file has one on each line, use `parse`."
            )
        return result


def unread_message(pages: list[int]) -> str:
    return f"No usable text on page {_as_ranges(pages)}. {NO_TEXT_REMEDY}"


def _missing_numbers(references: list[Reference]) -> list[int]:
    """Only in lists that mostly count on. One that begins far above 1 is an excerpt."""
    labels = (own.label for own in references if own.origin == "list" and own.label)
    numbers = [int(label) for label in labels if label.isdecimal() and len(label) < 6]
    steps = [(a, b) for a, b in pairwise(numbers) if a < b]
    if not steps or 2 * sum(b == a + 1 for a, b in steps) < len(steps):
        return []
    if numbers[0] <= 1 + len(numbers) // 4:
        steps.append((0, numbers[0]))
    gaps = {n for a, b in steps if b - a <= len(numbers) + 10 for n in range(a + 1, b)}
    # A number that comes later is only out of order, unless a second list counts again.
    return sorted(gaps if numbers.count(1) > 1 else gaps - set(numbers))


def _as_ranges(numbers: list[int]) -> str:
    known = set(numbers)
    firsts = [number for number in numbers if number - 1 not in known]
    lasts = [number for number in numbers if number + 1 not in known]
    return ", ".join(f"{a}-{b}" if a < b else str(a) for a, b in zip(firsts, lasts, strict=True))
