"""What is done to each file. Importing this is cheap; the models load when the work begins."""

import gc
import json
from dataclasses import dataclass, field, replace
from functools import cache, cached_property, lru_cache
from itertools import pairwise
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from ..errors import ReadError, Status, is_failure
from ..export.jsonl import from_line, to_line
from ..model_files import model_fingerprint
from ..reading.files import sha256_of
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


@cache
def release() -> str:
    from importlib.metadata import version

    return version("spacy-authx")


class Source(NamedTuple):
    name: str
    content: Path | bytes

    def sha256(self) -> str | None:
        return sha256_of(self.content)


@dataclass
class Outcome:
    """A result as the line that is written, so that the main process has little left to do."""

    source: str
    status: Status
    message: str | None
    n_references: int
    line: bytes
    _result: Result | None = None

    @classmethod
    def of(cls, result: Result) -> "Outcome":
        size = len(result.references)
        return cls(result.source, result.status, result.message, size, to_line(result), result)

    @classmethod
    def of_line(cls, line: bytes) -> "Outcome":
        record = json.loads(line)
        size = len(record.get("references") or ())
        return cls(record["source"], record.get("status", "ok"), record.get("message"), size, line)

    @property
    def result(self) -> Result:
        return self._result or from_line(self.line)

    @property
    def failed(self) -> bool:
        return is_failure(self.status)

    def __getstate__(self) -> dict[str, Any]:
        """Between processes, the line alone is much quicker."""
        return vars(self) | {"_result": None}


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

    def prepare(self) -> None:
        """Raise whatever would fail for every file."""
        if self.reading.ocr:
            from ..reading.ocr import require_tesseract

            require_tesseract(self.reading.ocr_languages)
        from ..reading.text import paper_from_text

        self._extractor().references([paper_from_text(_WARM_UP)])

    def run(self, source: Source, sha256: str | None) -> Result:
        from ..reading.reader import NO_TEXT_REMEDY, read_paper

        extractor = self._extractor()
        try:
            paper = read_paper(source.content, self.reading, text_only=self.input == "references")
        except ReadError as error:
            return self.failure(source, sha256, error)
        result = Result(
            source.name, "ok", None, extractor.references([paper])[0], paper.unread_pages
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
        result.sha256, result.settings = sha256, self._settings(result.status, paper.has_ocr)
        return result

    def failure(self, source: Source, sha256: str | None, error: ReadError) -> Result:
        settings = self._settings(error.status, self.reading.ocr)
        return Result(source.name, error.status, error.message, sha256=sha256, settings=settings)

    def has_other_model_than(self, earlier: Result) -> bool:
        return earlier.settings.get("model", self._fingerprint) != self._fingerprint

    def would_repeat(self, earlier: Result) -> bool:
        """Whether the same content needs no second reading.

        A result that took a password, OCR or a raised limit stays good without them.
        """
        if earlier.status in ("unreadable", "encrypted"):
            return False  # Trying is quick, and the password is not saved.
        if is_failure(earlier.status):
            return earlier.settings == self._settings(earlier.status, self.reading.ocr)
        has_scans = bool(earlier.unread_pages) or "ocr" in earlier.settings
        wanted = self._settings(earlier.status, has_scans and self.reading.ocr)
        return earlier.settings in (wanted, {"ocr": earlier.settings.get("ocr")} | wanted)

    def _settings(self, status: Status, has_ocr: bool) -> dict[str, Any]:
        """What a result depends on, beside its file. Options that are off are left out."""
        reading = self.reading
        settings: dict[str, Any] = {
            "release": release(),
            "model": self._fingerprint,
            "input": self.input,
            "reader": reading.reader,
            "n_best": self.n_best,
            "min_confidence": self.min_confidence,
            "ocr": has_ocr and reading.ocr_languages,
        }
        if status in ("too_large", "timeout"):
            settings |= {
                "timeout": self.seconds,
                "max_memory": self.max_memory,
                "max_megabytes": reading.max_megabytes,
                "max_pages": reading.max_pages,
                "max_line_length": reading.max_line_length,
            }
        return {name: value for name, value in settings.items() if value}

    @cached_property
    def _fingerprint(self) -> str:
        return model_fingerprint(self.model)

    def _extractor(self) -> "Extractor":
        loaded = _load(self.model, self._fingerprint)
        return replace(
            loaded, input=self.input, n_best=self.n_best, min_confidence=self.min_confidence
        )


@lru_cache(2)
def _load(model: Path | None, fingerprint: str) -> "Extractor":
    """The fingerprint tells a folder that was trained anew from the one that is loaded."""
    from ..extractor import Extractor

    return Extractor.load(model)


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
