"""Papers in, their reference sections and single references out."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property
from itertools import pairwise
from pathlib import Path
from typing import Any, Literal, NamedTuple, get_args

import numpy as np

from ..chain.labeller import Labeller
from ..chain.templates import Templates
from ..errors import AuthxError
from ..knowledge.lexicon import Lexicon
from ..reading.paper import Paper
from ..storage import PACKAGED, Arrays, pack, unpack
from ..tagging.features import Featurizer, batches
from .attributes import LineAttributes
from .citation import Citation
from .cues import LABEL
from .hindsight import Hindsight
from .labels import FIRST, INTERRUPTION, LATER, NOTE_FIRST, OTHER
from .lines import Lines
from .notes import CitedWorks, NoteTagger, cites_something
from .repair import Joiner
from .wording import Wording

KIND, VERSION = "reference segmenter", 1
SEGMENTER_FILE = "segmenter.zip"
_STAGES = ("lines", "lines_again", "one_line", "notes")

Input = Literal["auto", "paper", "references"]


class Stage(NamedTuple):
    templates: Templates
    labeller: Labeller

    def labels(self, hashes: np.ndarray, offsets: np.ndarray) -> np.ndarray:
        return self.labeller.lattice(hashes, offsets).best_labels()


@dataclass(slots=True)
class Segmentation:
    sections: list[tuple[int, int]] = field(default_factory=list)  # in the paper's text
    citations: list[Citation] = field(default_factory=list)


@dataclass
class Segmenter:
    lines: Stage
    lines_again: Stage  # Its features come on top of the first pass's.
    one_line: Stage  # Is a text of one line a reference?
    notes: Stage

    def segment(self, papers: Sequence[Paper], input: Input = "auto") -> list[Segmentation]:
        """With "paper", a text of one line is not taken for a reference."""
        if checked(input) == "references":
            return [one_for_each_line(paper) for paper in papers]
        single = self._single_references([p for p in papers if len(p.lines) == 1])
        longer = self._lists_and_notes([p for p in papers if len(p.lines) > 1])
        return [
            next(longer) if len(paper.lines) > 1
            else next(single) if len(paper.lines) and input == "auto"
            else Segmentation()
            for paper in papers
        ]  # fmt: skip

    def _single_references(self, papers: list[Paper]) -> Iterator[Segmentation]:
        found = [one_for_each_line(paper) for paper in papers]
        texts = [own.citations[0].text if own.citations else "" for own in found]
        for batch in batches(texts, 200_000):
            offsets = np.arange(batch.stop - batch.start + 1)
            labels = self.one_line.labels(
                self.one_line.templates.hashes(Wording(texts[batch]), offsets), offsets
            )
            for own, label in zip(found[batch], labels.tolist(), strict=True):
                yield own if label == FIRST else Segmentation()

    def _lists_and_notes(self, papers: list[Paper]) -> Iterator[Segmentation]:
        lines = Lines(papers)
        labels, table = self._label(lines) if lines.texts else lines.starts, lines.table
        rows = np.stack([labels, table["page"], table["start"], lines.starts, table["end"]], axis=1)
        for paper, (first, stop) in zip(papers, pairwise(lines.offsets), strict=True):
            yield self._gather(paper, rows[first:stop].tolist())

    def _label(self, lines: Lines) -> np.ndarray:
        """In two passes: the second knows what the first found around each line."""
        attributes, offsets = LineAttributes(lines), lines.offsets
        hashes = self.lines.templates.hashes(attributes, offsets)
        more = self.lines_again.templates.hashes(
            Hindsight(attributes, self.lines.labels(hashes, offsets)), offsets
        )
        return self.lines_again.labels(np.hstack([hashes, more]), offsets)

    def _gather(self, paper: Paper, rows: list[list[int]]) -> Segmentation:
        """Each row is a line's label, page, start, start after its label, and end."""
        found = Segmentation()
        entries: list[list[tuple[int, int]]] = []
        notes: list[list[tuple[int, int]]] = []
        in_section, note_page = False, -9
        for label, page, start, after_label, end in rows:
            if label in (FIRST, LATER):
                if label == FIRST or not entries:
                    entries.append([(after_label, end)])
                else:
                    entries[-1].append((start, end))
                opening = found.sections.pop()[0] if in_section else start
                found.sections.append((min(opening, start), end))
                in_section = True
            elif label == OTHER:
                in_section = False
            elif label != INTERRUPTION:
                if label == NOTE_FIRST or page > note_page + 1:
                    notes.append([(after_label, end)])
                else:
                    notes[-1].append((start, end))
                note_page = page
        joiner = Joiner(paper)
        found.citations = [c for ranges in entries if (c := joiner.cite(ranges)).text]
        if notes:
            found.citations += self._cited_in(
                list(map(joiner.cite, notes)), found.citations, joiner
            )
        return found

    def _cited_in(
        self, notes: list[Citation], listed: list[Citation], joiner: Joiner
    ) -> list[Citation]:
        """The works that are neither in a list nor in an earlier note."""
        works, citations = CitedWorks(), []
        for citation in listed:
            works.add(citation.text)
        last_note, last_end = 0, 0
        for n, start, end in self._note_tagger.citations([note.text for note in notes]):
            citation = joiner.excerpt(notes[n], start, end)
            if citation.text not in works:
                skipped = " ".join(note.text for note in notes[last_note:n]) + notes[n].text[:start]
                citation.follows_on = not cites_something(skipped[last_end:])
                works.add(citation.text)
                citations.append(citation)
                last_note, last_end = n, end
        return citations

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


def one_for_each_line(paper: Paper) -> Segmentation:
    joiner, citations = Joiner(paper), []
    for start, end in zip(paper.lines["start"].tolist(), paper.lines["end"].tolist(), strict=True):
        label = LABEL.match(paper.text, start, end)
        citation = joiner.cite([(label.end() if label and label.end() < end else start, end)])
        citations += [citation] * bool(citation.text)
    return Segmentation([(citations[0].start, citations[-1].end)] if citations else [], citations)
