"""Papers in, their reference sections and single references out."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import islice, pairwise
from pathlib import Path
from typing import Any, Literal, NamedTuple, get_args

import numpy as np

from ..chain.labeller import Labeller
from ..chain.sequences import Sequences
from ..chain.templates import Templates
from ..errors import AuthxError
from ..knowledge.lexicon import Lexicon
from ..model_files import PACKAGED, SEGMENTER_FILE
from ..reading.paper import Paper
from ..storage import Arrays, pack, unpack
from ..tagging.features import Featurizer, batches
from .attributes import SHORT, LineAttributes
from .cues import Heading, heading_of
from .gathering import Segmentation, gather, one_for_each_line
from .hindsight import Hindsight
from .labels import FIRST
from .lines import Lines
from .notes import NoteTagger
from .wording import Wording

KIND, VERSION = "reference segmenter", 1
_STAGES = ("lines", "lines_again", "one_line", "notes")

Input = Literal["auto", "paper", "references"]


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
    notes: Stage

    def segment(self, papers: Sequence[Paper], input: Input = "auto") -> list[Segmentation]:
        """With "paper", a text of one line is not taken for a reference."""
        if checked(input) == "references":
            return [one_for_each_line(paper) for paper in papers]
        longer = self._lists_and_notes([paper for paper in papers if len(paper.lines) > 1])
        found = [
            next(longer) if len(paper.lines) > 1
            else one_for_each_line(paper) if input == "auto"
            else Segmentation()
            for paper in papers
        ]  # fmt: skip
        short = [
            n
            for n, own in enumerate(found)
            if len(papers[n].lines) <= SHORT and not _is_headed(papers[n], own)
        ]
        for n, own in zip(short, self._confirmed([found[n] for n in short]), strict=True):
            found[n] = own
        return found

    def _confirmed(self, found: list[Segmentation]) -> Iterator[Segmentation]:
        """A short text has little context, so one of its citations must convince by itself."""
        texts, passed = [c.text for own in found for c in own.citations], list[bool]()
        for batch in batches(texts, 200_000):
            offsets = np.arange(batch.stop - batch.start + 1)
            hashes = self.one_line.templates.hashes(Wording(texts[batch]), offsets)
            passed += (self.one_line.labels(hashes, offsets) == FIRST).tolist()
        verdicts = iter(passed)
        for own in found:
            yield own if sum(islice(verdicts, len(own.citations))) else Segmentation()

    def _lists_and_notes(self, papers: list[Paper]) -> Iterator[Segmentation]:
        lines = Lines(papers)
        labels, table = self._label(lines) if lines.texts else lines.starts, lines.table
        rows = np.stack([labels, table["page"], table["start"], lines.starts, table["end"]], axis=1)
        for paper, (first, stop) in zip(papers, pairwise(lines.offsets), strict=True):
            found, notes = gather(paper, rows[first:stop].tolist())
            if notes:
                found.citations += list(self._note_tagger.new_works(paper, notes, found.citations))
            yield found

    def _label(self, lines: Lines) -> np.ndarray:
        """In two passes: the second knows what the first found around each line."""
        attributes, offsets = LineAttributes(lines), lines.offsets
        hashes = self.lines.templates.hashes(attributes, offsets)
        first, second = self.lines.labels(hashes, offsets), self.lines_again.labeller
        rows = second.index.find(hashes)
        del hashes  # In a long book, these are the largest array.
        more = second.index.find(
            self.lines_again.templates.hashes(Hindsight(attributes, first), offsets)
        )
        del attributes
        return second.model.predict(Sequences(np.hstack([rows, more]), offsets)).best_labels()

    @cached_property
    def _note_tagger(self) -> NoteTagger:
        featurizer = Featurizer(self.notes.templates.templates, Lexicon.packaged())
        return NoteTagger(featurizer, self.notes.labeller)

    def to_bytes(self) -> bytes:
        settings, arrays = {}, Arrays()
        for name in _STAGES:
            templates, labeller = getattr(self, name)
            own_settings, own_arrays = labeller.parts()
            settings[name] = {**own_settings, "features": templates.templates}
            arrays |= {f"{name}/{key}": array for key, array in own_arrays.items()}
        return pack(KIND, VERSION, settings, arrays)

    @classmethod
    def load(cls, source: bytes | Path) -> "Segmenter":
        settings, arrays = unpack(source, KIND, VERSION)

        def stage(name: str) -> Stage:
            own = {key.removeprefix(f"{name}/"): array for key, array in arrays.items()}
            return Stage(
                Templates(settings[name]["features"]), Labeller.from_parts(settings[name], own)
            )

        return cls(*map(stage, _STAGES))

    @staticmethod
    @cache
    def packaged() -> "Segmenter":
        return Segmenter.load(PACKAGED / SEGMENTER_FILE)


def checked(input: Any) -> Input:
    if input not in get_args(Input):
        raise AuthxError(f"Unknown input {input!r}. Choose from {', '.join(get_args(Input))}.")
    return input


def _is_headed(paper: Paper, found: Segmentation) -> bool:
    above = paper.text[: found.sections[0][0]] if found.sections else ""
    return any(heading_of(line.strip()) == Heading.REFERENCES for line in above.splitlines())
