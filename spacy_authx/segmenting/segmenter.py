"""Papers in, their reference sections and single references out."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property
from pathlib import Path
from typing import Any, Literal, get_args

import numpy as np

from ..chain.labeller import Labeller
from ..chain.templates import Templates
from ..errors import AuthxError
from ..knowledge.lexicon import Lexicon
from ..reading.paper import Paper
from ..storage import PACKAGED, pack, unpack
from ..tagging.features import Featurizer
from .citation import Citation
from .cues import LABEL
from .labels import FIRST, INTERRUPTION, LATER, NOTE_FIRST, OTHER
from .line_tagger import LineTagger
from .lines import Lines
from .notes import CitedWorks, NoteTagger, cites_something
from .repair import Joiner

KIND, VERSION = "reference segmenter", 1
SEGMENTER_FILE = "segmenter.zip"

Input = Literal["auto", "paper", "references"]


@dataclass(slots=True)
class Segmentation:
    sections: list[tuple[int, int]] = field(default_factory=list)  # in the paper's text
    citations: list[Citation] = field(default_factory=list)


@dataclass
class Segmenter:
    line_tagger: LineTagger
    note_templates: list[str]
    note_labeller: Labeller

    def segment(self, papers: Sequence[Paper], input: Input = "auto") -> list[Segmentation]:
        """With "paper", a text of one line is not taken for a reference."""
        if checked(input) == "references":
            return [one_for_each_line(paper) for paper in papers]
        lines = Lines(papers)
        if not lines.texts:
            return [Segmentation() for _ in papers]
        labels, table = self.line_tagger.labels(lines), lines.table
        rows = np.stack([labels, table["page"], table["start"], lines.starts, table["end"]], axis=1)
        results = []
        for paper, first, stop in zip(
            papers, lines.offsets.tolist(), lines.offsets[1:].tolist(), strict=False
        ):
            is_skipped = input == "paper" and stop - first == 1
            results.append(
                Segmentation() if is_skipped else self._gather(paper, rows[first:stop].tolist())
            )
        return results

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
        return NoteTagger(Featurizer(self.note_templates, Lexicon.packaged()), self.note_labeller)

    def to_bytes(self) -> bytes:
        settings, arrays, lines = {}, {}, self.line_tagger
        for name, templates, labeller in (
            ("lines", lines.templates.templates, lines.labeller),
            ("hindsight", lines.more_templates.templates, lines.second_labeller),
            ("notes", self.note_templates, self.note_labeller),
        ):
            own_settings, own_arrays = labeller.parts()
            settings[name] = {**own_settings, "features": templates}
            arrays |= {f"{name}/{key}": array for key, array in own_arrays.items()}
        return pack(KIND, VERSION, settings, arrays)

    @classmethod
    def load(cls, source: bytes | Path) -> "Segmenter":
        settings, arrays = unpack(source, KIND, VERSION)

        def labeller(name: str) -> Labeller:
            own = {key.removeprefix(f"{name}/"): array for key, array in arrays.items()}
            return Labeller.from_parts(settings[name], own)

        first, more = (Templates(settings[name]["features"]) for name in ("lines", "hindsight"))
        lines = LineTagger(first, labeller("lines"), more, labeller("hindsight"))
        return cls(lines, settings["notes"]["features"], labeller("notes"))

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
