"""What is done to each file. Importing this is cheap; the models load when the work begins."""

import gc
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import pairwise
from pathlib import Path
from typing import TYPE_CHECKING, Literal, NamedTuple

from ..errors import ReadError, Status
from ..export.jsonl import from_line, to_line
from ..reading.options import ReadOptions
from ..records import Result

if TYPE_CHECKING:
    from ..extractor import Extractor

# A list and a note, so that every kernel is compiled before a file's time starts to count.
_WARM_UP = (
    "Text.1\n\nNotes\n1 See Ann Lee, A Book (York 1990), 5.\n\nReferences\nLee, A. "
    "(1991): A Title. York."
)


def collect_garbage_rarely() -> None:
    """Records have no cycles, and searching them for some would take a sixth of the time."""
    gc.set_threshold(500_000)


class Source(NamedTuple):
    name: str
    content: Path | bytes


@dataclass
class Outcome:
    """A result as the line that is written, so that the main process has little left to do."""

    source: str
    status: Status
    message: str | None
    n_references: int
    line: bytes

    @classmethod
    def of(cls, result: Result) -> "Outcome":
        outcome = cls(
            result.source, result.status, result.message, len(result.references), to_line(result)
        )
        outcome.__dict__["result"] = result
        return outcome

    @cached_property
    def result(self) -> Result:
        return from_line(self.line)

    @property
    def failed(self) -> bool:
        return self.status not in ("ok", "no_references")


@dataclass(frozen=True)
class Job:
    model: Path | None = None
    input: Literal["auto", "references"] = "auto"
    reading: ReadOptions = field(default_factory=ReadOptions)
    n_best: int = 0
    min_confidence: float = 0.0
    timeout: float | None = None
    max_memory: float = 4000  # MB

    @property
    def seconds(self) -> float:
        """The time for one file."""
        return self.timeout or (3600 if self.reading.ocr else 300)

    @cached_property
    def extractor(self) -> "Extractor":
        from ..extractor import Extractor

        loaded = Extractor.load(self.model)
        return replace(
            loaded, input=self.input, n_best=self.n_best, min_confidence=self.min_confidence
        )

    def prepare(self) -> None:
        """Raise whatever would fail for every file."""
        if self.reading.ocr:
            from ..reading.ocr import require_tesseract

            require_tesseract(self.reading.ocr_languages)
        from ..reading.text import paper_from_text

        self.extractor.references([paper_from_text(_WARM_UP)])

    def run(self, source: Source) -> Result:
        from ..reading.reader import NO_TEXT_REMEDY, read_paper

        try:
            paper = read_paper(source.content, self.reading, text_only=self.input == "references")
        except ReadError as error:
            return Result(source.name, error.status, error.message)
        result = Result(
            source.name, "ok", None, self.extractor.references([paper])[0], paper.unread_pages
        )
        if paper.unread_pages:
            result.message = (
                f"No usable text on page {_ranges(paper.unread_pages)}. {NO_TEXT_REMEDY}"
            )
        if not result.references:
            # A repository's cover sheet may be all the text that a scan has.
            is_scan = 2 * len(paper.unread_pages) >= paper.text.count("\f") > 0
            result.status = "no_text" if is_scan else "no_references"
            result.message = result.message or (
                "No references were found. If the file has one on each line, use `parse`."
            )
        elif self.input == "references" and _looks_wrapped([r.text for r in result.references]):
            result.message = (
                "Some references seem to run over several lines. `parse` takes each line for one "
                "reference; `extract` joins them."
            )
        return result


def _looks_wrapped(lines: list[str]) -> bool:
    """Short lines, many of which stop in mid-sentence or have no number, not even a year."""
    sample = lines[:200]
    broken = sum(
        line.endswith(("-", ",", "&", ":"))
        or not any(map(str.isdigit, line))
        or (line[-1] != "." and (following[0].islower() or following[0].isdigit()))
        for line, following in pairwise(sample)
    )
    return broken > 0.15 * len(sample) and max(map(len, sample)) < 135


def _ranges(pages: list[int]) -> str:
    known = set(pages)
    firsts, lasts = ([page for page in pages if page + step not in known] for step in (-1, 1))
    return ", ".join(f"{a}-{b}" if a < b else str(a) for a, b in zip(firsts, lasts, strict=True))
