"""What is done to each file. Importing this is cheap; the models load when the work begins."""

import gc
from dataclasses import dataclass, field, replace
from functools import cache, cached_property, lru_cache
from itertools import islice
from typing import TYPE_CHECKING, Any, Literal

from ..errors import ReadError, Status, is_failure
from ..extraction.model_files import Model, find_model_files, model_fingerprint
from ..readers.read_options import ReadOptions
from ..records.result import Result
from . import MAX_MEMORY
from .outcome import Outcome, Source

if TYPE_CHECKING:
    from ..extraction.extractor import Extractor
    from ..readers.document import Document

# "pasted" is text from the page. It is read as "references" if each line seems to be one, and
# else as "auto".
Kind = Literal["auto", "references", "notes", "pasted"]
# Of a longer list, the rest goes straight to disk, and does not count in the result's message.
MAX_REFERENCES_IN_MEMORY = 5000

# A byline, a note and a list, so that every kernel is compiled before a file's time counts.
_WARM_UP = (
    "Tom Fox\n\nText.1\n\nNotes\n1 See Ann Lee, A Book (York 1990), 5.\n\nReferences\nLee, A. "
    "(1991): A Title. York."
)


def collect_garbage_rarely() -> None:
    """Records have no cycles, and searching them for some would take a sixth of the time."""
    gc.set_threshold(500_000)


@cache
def release() -> str:
    from importlib.metadata import version

    return version("spacy-authx")


@dataclass(frozen=True)
class Job:
    model: Model = None
    input: Kind = "auto"
    reading: ReadOptions = field(default_factory=ReadOptions)
    n_best: int = 0
    min_confidence: float = 0.0
    timeout: float | None = None
    max_memory: float = MAX_MEMORY
    bert: str | None = None  # the folder of BERT, for a large model
    context: bool = False
    describes: bool = True  # whether to find the paper's own title and authors

    @cached_property
    def is_large(self) -> bool:
        return find_model_files(self.model).adapter is not None

    @property
    def seconds(self) -> float:
        """The time for one file."""
        return self.timeout or (3600 if self.reading.ocr or self.is_large else 300)

    def prepare(self) -> None:
        """Load and compile everything, and so raise whatever would fail for every file."""
        if self.reading.ocr:
            from ..readers.ocr import require_tesseract

            require_tesseract(self.reading.ocr_languages)
        from ..readers.text import document_from_text

        extractor = self.extractor()
        if extractor.tagger.large:
            extractor.tagger.large.load()
        document = document_from_text(_WARM_UP)
        extractor.extract([document])
        if self.input == "auto":
            _describe(Result(""), document)

    def run(self, source: Source, sha256: str | None, *, as_line: bool = True) -> Outcome:
        """With `as_line`, only the line of jsonl is wanted, so a long list stays out of memory."""
        try:
            if self.input == "references":
                return self._parse_list(
                    source, sha256, MAX_REFERENCES_IN_MEMORY if as_line else None
                )
            return Outcome.of(self._extract(source, sha256))
        except ReadError as error:
            return Outcome.of(self.failure(source, sha256, error))

    def _parse_list(self, source: Source, sha256: str | None, n_kept: int | None) -> Outcome:
        from ..readers.dispatch import read_text_in_parts
        from .pasting import looks_wrapped

        references = self.extractor().parse_list(read_text_in_parts(source.content, self.reading))
        result = Result.of(source.name, list(islice(references, n_kept)), [], [], 0)
        if result.references and looks_wrapped([kept.text for kept in result.references]):
            result.message = (
                "Some references seem to run over several lines. `parse` takes each line for one "
                "reference; `extract` joins them."
            )
        return Outcome.of(self._with_origin(result, source, sha256, has_ocr=False), references)

    def _extract(self, source: Source, sha256: str | None) -> Result:
        from ..readers.dispatch import read_document
        from .pasting import as_plain_list

        extractor, is_paper = self.extractor(), self.input == "auto"
        name = source.name if is_paper else ""  # That of a pasted text says nothing of its format.
        document = read_document(source.content, self.reading, name=name, text_only=not is_paper)
        if self.input == "pasted" and (listed := as_plain_list(document)):
            extractor, document = replace(extractor, input="references"), listed
        [found] = extractor.extract([document])
        result = Result.of(
            source.name, found.references, found.mentions, document.unread_pages, document.n_pages
        )
        if self.describes and is_paper:
            _describe(result, document)
        if self.input == "pasted" and not (result.references or result.mentions):
            result.message = "No references were found. If there is one on each line, say so."
        return self._with_origin(result, source, sha256, document.has_ocr)

    def failure(self, source: Source, sha256: str | None, error: ReadError) -> Result:
        result = Result(source.name, error.status, error.message)
        return self._with_origin(result, source, sha256, self.reading.ocr)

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
        if "ocr" in earlier.settings:
            wanted.setdefault("ocr", earlier.settings["ocr"])
        return earlier.settings == wanted

    def _with_origin(
        self, result: Result, source: Source, sha256: str | None, has_ocr: bool
    ) -> Result:
        settings = self._settings(result.status, has_ocr)
        return replace(result, sha256=sha256, settings=settings, folder=source.folder)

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
            "context": self.context,
            "ocr": reading.ocr_languages if has_ocr else None,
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

    def extractor(self) -> "Extractor":
        loaded = _load(self.model, self.bert, self._fingerprint)
        return replace(
            loaded,
            input="auto" if self.input == "pasted" else self.input,
            n_best=self.n_best,
            min_confidence=self.min_confidence,
            context=self.context,
        )


@lru_cache(2)
def _load(model: Model, bert: str | None, fingerprint: str) -> "Extractor":
    """The fingerprint tells a folder that was trained anew from the one that is loaded."""
    from ..extraction.extractor import Extractor

    return Extractor.load(model, bert)


def _describe(result: Result, document: "Document") -> None:
    """Add the paper's own record, and the sketch by which an index knows copies of it."""
    from ..extraction.identifying.identifier import identify
    from ..plumbing.sketches import sketch_of

    result.paper, result.sketch = identify(document), sketch_of(document.text)
