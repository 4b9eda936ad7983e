"""Documents in; their lists, entries, notes and the citations in those out."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import islice, pairwise
from pathlib import Path
from typing import Any, Literal, get_args

import numpy as np

from ...chain.architectures import model_for
from ...chain.labeller import Labeller
from ...chain.templates import Templates
from ...errors import AuthxError
from ...features import line_labels
from ...features.featurizer import Featurizer, batches
from ...features.fingerprints import line_digests, probe_documents, probe_texts, require_unchanged
from ...features.line_attributes import SHORT
from ...features.line_cues import Heading, heading_of
from ...features.lines import Lines
from ...features.wording import Wording
from ...names.lexicon import FINGERPRINT_OF_FORMAT_1, Lexicon
from ...plumbing.archives import Arrays, pack, unpack
from ...plumbing.packaged import LEXICON_FILE, SEGMENTER_FILE, SEGMENTER_LEXICON_FILE, packaged_file
from ...readers.document import Document, Role
from ..tagging.encoder import Encoder
from ..tagging.large import LargeEncoder
from .dividing import divide
from .finder import Finder
from .gathering import Segmentation, gather, one_for_each_line, one_note_for_each_line
from .line_tagger import LineTagger, Stage
from .linear_finder import LinearFinder
from .notes import add_citations
from .sifting import sift

CONTENT, VERSION = "reference segmenter", 3
_LABELS = {"lines": list(line_labels.NAMES)}
_ONE_LINE_BATCH = 200_000  # characters

Input = Literal["auto", "paper", "references", "notes"]


@dataclass
class Segmenter:
    lines: LineTagger
    one_line: Stage  # Is this string a reference?
    finder: Finder | LinearFinder

    def segment(
        self,
        documents: Sequence[Document],
        input: Input = "auto",
        large: LargeEncoder | None = None,
    ) -> list[Segmentation]:
        """With "paper", a text of one line is not taken for a reference."""
        if checked(input) == "references":
            return [one_for_each_line(document) for document in documents]
        if input == "notes":
            found = list(map(one_note_for_each_line, documents))
            add_citations(found, self.finder, large)
            return found
        found = self._in_papers(documents, input)
        add_citations(found, self.finder, large)
        doubtful = [n for n, own in enumerate(found) if _is_doubtful(documents[n], own)]
        for n, own in zip(doubtful, self._confirmed([found[n] for n in doubtful]), strict=True):
            found[n] = own
        return found

    def _in_papers(self, documents: Sequence[Document], input: Input) -> list[Segmentation]:
        longer = self._lists_and_notes(list(filter(_has_structure, documents)))
        found = []
        for document in documents:
            if _has_structure(document):
                found.append(next(longer))
            else:
                found.append(one_for_each_line(document) if input == "auto" else Segmentation())
        if isinstance(self.finder, Finder):
            sift([own for own in found if own.document], self.finder)
            divide(found, self.finder)
        return found

    def _confirmed(self, found: list[Segmentation]) -> Iterator[Segmentation]:
        """A short text has little context, so one of its passages must convince by itself."""
        texts, passed = [passage.text for own in found for passage in own.passages], list[bool]()
        for batch in batches(texts, _ONE_LINE_BATCH):
            offsets = np.arange(batch.stop - batch.start + 1)
            hashes = self.one_line.templates.hashes(Wording(texts[batch]), offsets)
            passed += (self.one_line.labels(hashes, offsets) == line_labels.FIRST).tolist()
        verdicts = iter(passed)
        for own in found:
            own_verdicts = list(islice(verdicts, len(own.passages)))
            yield own if any(own_verdicts) else Segmentation()

    def _lists_and_notes(self, documents: list[Document]) -> Iterator[Segmentation]:
        lines = Lines(documents)
        (labels, starts), table = self.lines.label(lines), lines.table
        rows = np.stack(
            [labels, table["page"], lines.numbers, table["start"], starts, table["end"]], axis=1
        )
        for document, (first, stop) in zip(documents, pairwise(lines.offsets), strict=True):
            yield gather(document, rows[first:stop].tolist())

    @property
    def lexicon(self) -> Lexicon:
        return self.finder.featurizer.lexicon

    @property
    def _stages(self) -> dict[str, Stage]:
        return {
            "lines": self.lines.first,
            "lines_again": self.lines.second,
            "one_line": self.one_line,
        }

    def to_files(self) -> dict[str, bytes]:
        settings: dict[str, Any] = {
            "labels": _LABELS,
            "attributes": self._digests(),
            "lexicon": self.lexicon.fingerprint,
        }
        arrays = Arrays()
        parts = {name: (own.templates, own.labeller.parts()) for name, own in self._stages.items()}
        parts["notes"] = self.finder.featurizer.templates, self.finder.parts()
        for name, (templates, (own_settings, own_arrays)) in parts.items():
            settings[name] = {**own_settings, "features": templates.templates}
            arrays |= {f"{name}/{key}": array for key, array in own_arrays.items()}
        files = {SEGMENTER_FILE: pack(CONTENT, VERSION, settings, arrays)}
        if not self.lexicon.is_of_format_1:  # That one stays in the package.
            files[SEGMENTER_LEXICON_FILE] = self.lexicon.to_bytes()
        return files

    @classmethod
    def load(cls, source: bytes | Path, lexicon_source: bytes | Path) -> "Segmenter":
        """The lexicon is opened only if it is not that of format 1."""
        settings, arrays, version = unpack(source, CONTENT, VERSION)

        def arrays_of(name: str) -> Arrays:
            return {key.removeprefix(f"{name}/"): array for key, array in arrays.items()}

        def stage(name: str) -> Stage:
            labeller = Labeller.from_parts(model_for(settings[name]), arrays_of(name))
            return Stage(Templates(settings[name]["features"]), labeller)

        if version == 1 or settings["lexicon"] == FINGERPRINT_OF_FORMAT_1:
            lexicon = Lexicon.of_format_1()
        else:
            lexicon = Lexicon.load(lexicon_source)
            lexicon.require_fingerprint(settings["lexicon"])
        finder: Finder | LinearFinder
        of_notes = settings["notes"]
        featurizer = Featurizer(of_notes["features"], lexicon)
        if "encoder" in of_notes:
            finder = Finder(featurizer, Encoder.from_parts(of_notes["encoder"], arrays_of("notes")))
        else:
            finder = LinearFinder(featurizer, stage("notes").labeller)
        segmenter = cls(LineTagger(stage("lines"), stage("lines_again")), stage("one_line"), finder)
        if version > 1:
            require_unchanged({"lines": settings["labels"]["lines"]}, _LABELS)
            require_unchanged(settings["attributes"], segmenter._digests())
        return segmenter

    @staticmethod
    @cache
    def packaged() -> "Segmenter":
        return Segmenter.load(packaged_file(SEGMENTER_FILE), packaged_file(LEXICON_FILE))

    def _digests(self) -> dict[str, str]:
        of_lines = {name for stage in self._stages.values() for name in stage.templates.attributes}
        of_notes = self.finder.featurizer.digests(probe_texts())
        return line_digests(of_lines, probe_documents()) | {
            f"{name} (in notes)": digest for name, digest in of_notes.items()
        }


def checked(input: Any) -> Input:
    if input not in get_args(Input):
        raise AuthxError(f"Unknown input {input!r}. Choose from {', '.join(get_args(Input))}.")
    return input


def _has_structure(document: Document) -> bool:
    return len(document.lines) > 1 or _names_references_or_notes(document)


def _names_references_or_notes(document: Document) -> bool:
    roles = () if document.roles is None else document.roles
    return Role.REFERENCE in roles or Role.NOTE in roles


def _is_doubtful(document: Document, found: Segmentation) -> bool:
    """Whether it is short, and neither its format nor a heading says that it has references."""
    if len(document.lines) > SHORT or _names_references_or_notes(document):
        return False
    above = document.text[: found.sections[0][0]] if found.sections else ""
    return all(heading_of(line.strip()) != Heading.REFERENCES for line in above.splitlines())
