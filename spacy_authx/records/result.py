"""The outcome for one input file."""

from dataclasses import dataclass, field
from typing import Any

from ..errors import Status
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

    @classmethod
    def of(
        cls, source: str, references: list[Reference], unread_pages: list[int], n_pages: int
    ) -> "Result":
        """With the status and message of a file that could be opened."""
        result = cls(source, "ok", None, references, unread_pages)
        if unread_pages:
            result.message = unread_message(unread_pages)
        if not references:
            # A repository's cover sheet may be all the text that a scan has.
            is_scan = bool(unread_pages) and len(unread_pages) >= n_pages / 2
            result.status = "no_text" if is_scan else "no_references"
            result.message = result.message or (
                "No references were found. If the file has one on each line, use `parse`."
            )
        return result


def unread_message(pages: list[int]) -> str:
    known = set(pages)
    firsts = [page for page in pages if page - 1 not in known]
    lasts = [page for page in pages if page + 1 not in known]
    ranges = (f"{a}-{b}" if a < b else str(a) for a, b in zip(firsts, lasts, strict=True))
    return f"No usable text on page {', '.join(ranges)}. {NO_TEXT_REMEDY}"
