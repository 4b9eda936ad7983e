"""Documents in; their lists, entries, notes and the citations in those out."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import islice, pairwise
from pathlib import Path
from typing import Any, Literal, NamedTuple, get_args

import numpy as np

from ...chain.labeller import Labeller
from ...chain.lattice import Lattice
from ...chain.positions import Runs
from ...chain.sequences import Sequences
from ...chain.templates import Templates
from ...errors import AuthxError
from ...features import line_labels
from ...features.featurizer import Featurizer, batches
from ...features.fingerprints import line_digests, probe_documents, probe_texts, require_unchanged
from ...features.hindsight import Hindsight
from ...features.line_attributes import PDF, SAME_SIZE, SHORT, LineAttributes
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
from .linear_finder import LinearFinder
from .notes import add_citations
from .numbering import Numbering
from .sifting import sift

CONTENT, VERSION = "reference segmenter", 3
_STAGES = ("lines", "lines_again", "one_line")
_LABELS = {"lines": list(line_labels.NAMES)}
_OUTSIDE = np.array([line_labels.OTHER, line_labels.INTERRUPTION])
_ONE_LINE_BATCH = 200_000  # characters

Input = Literal["auto", "paper", "references", "notes"]


class Stage(NamedTuple):
    templates: Templates
    labeller: Labeller

    def labels(self, hashes: np.ndarray, offsets: np.ndarray) -> np.ndarray:
        return self.labeller.lattice(hashes, offsets).best_labels()


@dataclass
class Segmenter:
    lines: Stage
    lines_again: Stage  # Its features come on top of the first pass's.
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
        else:
            found = self._in_papers(documents, input)
        add_citations(found, self.finder, large)
        doubtful = [
            n for n, own in enumerate(found) if input != "notes" and _is_doubtful(documents[n], own)
        ]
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
        (labels, starts), table = self.label(lines), lines.table
        rows = np.stack(
            [labels, table["page"], lines.numbers, table["start"], starts, table["end"]], axis=1
        )
        for document, (first, stop) in zip(documents, pairwise(lines.offsets), strict=True):
            if document.roles is not None:
                roles = document.roles[lines.sources[first:stop]]
                rows[first:stop, 0] = _labels_of_blocks(labels[first:stop], roles)
            yield gather(document, rows[first:stop].tolist())

    def label(self, lines: Lines) -> tuple[np.ndarray, np.ndarray]:
        """Each line's label, and where its text begins after a number or bullet."""
        if not lines.texts:
            return np.zeros(0, int), lines.starts
        attributes = LineAttributes(lines)
        lattice = self._lattice(attributes, lines.offsets)
        labels = lattice.best_labels()
        numbering = Numbering(lines, labels)
        numbering.allowed[np.ix_(_cut_off(attributes, labels), _OUTSIDE)] = False
        if not numbering.allowed[np.arange(len(labels)), labels].all():
            labels = lattice.restricted(numbering.allowed).best_labels()
        return labels, numbering.starts

    def _lattice(self, attributes: LineAttributes, offsets: np.ndarray) -> Lattice:
        """In two passes: the second knows what the first found around each line."""
        first, second = self.lines.labeller, self.lines_again.labeller
        rows = second.index.find(self.lines.templates.hashes(attributes, offsets))
        guessed = first.model.predict(Sequences(self._first_rows[rows], offsets)).best_labels()
        hindsight = Hindsight(attributes, guessed)
        more = second.index.find(self.lines_again.templates.hashes(hindsight, offsets))
        del hindsight  # In a long book, it holds the largest arrays.
        return second.model.predict(Sequences(np.hstack([rows, more]), offsets))

    @cached_property
    def _first_rows(self) -> np.ndarray:
        """The first pass's row for each row of the second, which has all its features."""
        rows = self.lines.labeller.index.find(self.lines_again.labeller.index.keys)
        return np.append(rows, np.int32(-1))

    @property
    def lexicon(self) -> Lexicon:
        return self.finder.featurizer.lexicon

    def to_files(self) -> dict[str, bytes]:
        settings: dict[str, Any] = {
            "labels": _LABELS,
            "attributes": self._digests(),
            "lexicon": self.lexicon.fingerprint,
        }
        arrays = Arrays()
        parts = {
            name: (stage.templates, stage.labeller.parts())
            for name in _STAGES
            for stage in [getattr(self, name)]
        }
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
            labeller = Labeller.from_parts(settings[name], arrays_of(name))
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
        segmenter = cls(**{name: stage(name) for name in _STAGES}, finder=finder)
        if version > 1:
            require_unchanged({"lines": settings["labels"]["lines"]}, _LABELS)
            require_unchanged(settings["attributes"], segmenter._digests())
        return segmenter

    @staticmethod
    @cache
    def packaged() -> "Segmenter":
        return Segmenter.load(packaged_file(SEGMENTER_FILE), packaged_file(LEXICON_FILE))

    def _digests(self) -> dict[str, str]:
        stages = self.lines, self.lines_again, self.one_line
        of_lines = {name for stage in stages for name in stage.templates.attributes}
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
    return document.roles is not None and bool(
        np.isin(document.roles, (Role.REFERENCE, Role.NOTE)).any()
    )


def _is_doubtful(document: Document, found: Segmentation) -> bool:
    """Whether it is short, and neither its format nor a heading says that it has references."""
    if len(document.lines) > SHORT or _names_references_or_notes(document):
        return False
    above = document.text[: found.sections[0][0]] if found.sections else ""
    return all(heading_of(line.strip()) != Heading.REFERENCES for line in above.splitlines())


def _cut_off(attributes: LineAttributes, labels: np.ndarray) -> np.ndarray:
    """The lines into which a list's last line runs on. No list ends in the middle of a paragraph."""
    runs_on = (attributes.medium == PDF) & (attributes.gap == 0) & (attributes.room == 0)
    runs_on &= (attributes.resize == SAME_SIZE) & (attributes.heading == Heading.NONE)
    is_listed = np.isin(labels, (line_labels.FIRST, line_labels.LATER))
    return (labels == line_labels.OTHER) & (Runs(~runs_on).count_so_far(is_listed) > 0)


def _labels_of_blocks(labels: np.ndarray, roles: np.ndarray) -> np.ndarray:
    """What the format knows goes before what the model guessed."""
    labels, begins = labels.copy(), roles != Role.LINE
    labels[begins & (labels == line_labels.LATER)] = line_labels.FIRST
    labels[begins & (labels == line_labels.NOTE_LATER)] = line_labels.NOTE_FIRST
    if Role.NOTE in roles:
        labels[np.isin(labels, (line_labels.NOTE_FIRST, line_labels.NOTE_LATER))] = (
            line_labels.OTHER
        )
    labels[roles == Role.REFERENCE] = line_labels.FIRST
    labels[roles == Role.NOTE] = line_labels.NOTE_FIRST
    return labels
