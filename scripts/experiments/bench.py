"""Train from the shipped configs, and measure on dev."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
from spacy import registry, util

from scripts.corpora.data import Data
from spacy_authx.extraction.parsing import parse
from spacy_authx.extraction.tagging import facts as f
from spacy_authx.extraction.tagging.decoding import Units
from spacy_authx.extraction.tagging.tagger import Tagger
from spacy_authx.names.lexicon import Lexicon
from spacy_authx.plumbing.packaged import CONFIGS
from spacy_authx.records.labelled import LabelledText
from spacy_authx.records.labels import PART_LABELS
from spacy_authx.records.reference import Reference
from spacy_authx.training.corpora.excite import gold_files, read_excite, read_excite_file
from spacy_authx.training.corpora.loading import unlabelled
from spacy_authx.training.recipe import Recipe
from spacy_authx.training.scoring import Counts, persons_only
from spacy_authx.training.trainer import train
from spacy_authx.words.particles import PARTICLES


@dataclass
class Bench:
    data: Data

    @cached_property
    def texts(self) -> list[LabelledText]:
        """The references of the training papers, without their labels."""
        lists = map(read_excite_file, gold_files(self.data.folder / "excite/train"))
        return list(unlabelled([text.text for text in own] for own in lists))

    def dev(self, pattern: str) -> list[LabelledText]:
        folders = sorted((self.data.folder / "excite/dev").glob(f"{pattern}/1-*"))
        return [text for folder in folders for text in read_excite(folder) if text.complete]

    def train(
        self,
        config_name: str,
        corpus: Sequence[LabelledText] | None = None,
        lexicon: Lexicon | None = None,
        model: dict[str, Any] | None = None,
        constraints: dict[str, Any] | None = None,
        base: Tagger | None = None,
        **settings: Any,
    ) -> Tagger:
        config = util.load_config(CONFIGS / f"{config_name}.cfg")
        section = config["initialize"]["components"]["author_crf"]["recipe"] | settings
        section["constraints"] = section.get("constraints", {}) | (constraints or {})
        arguments = config["components"]["author_crf"]["model"] | (model or {})
        architecture = registry.get("architectures", arguments.pop("@architectures"))(**arguments)
        return train(
            self.texts if corpus is None else corpus,
            lexicon or self.data.names.lexicon,
            architecture,
            Recipe.from_config(section),
            base,
        )

    def person_f1(self, tagger: Tagger, texts: Sequence[LabelledText] | None = None) -> float:
        texts = texts or self.dev("*")
        return f1_of(person_counts(texts, parse(tagger, [text.text for text in texts])))

    def word_figures(self, tagger: Tagger, any_part: bool = False) -> dict[str, float]:
        """The thesis's measure, on the German lists: B-FN, B-LN, I-FN and I-LN of each word.

        With `any_part`, it is enough to know that a word belongs to an author.
        """
        texts, counts = self.dev("1-German*"), Counts()
        tokens, lattice, *_ = tagger.analyse([text.text for text in texts])
        labels = lattice.labels[tagger.labeller.decode(lattice)]
        facts, begins = tagger.scheme.facts[labels], np.zeros(len(labels), bool)
        begins[Units.of(tokens, tagger.scheme, labels).starts] = True
        for gold, origin in zip(texts, tokens.text_starts, strict=False):
            for word in re.finditer(r"[^\W_][^\s/]*", gold.text):
                over = {m.labels[0]: m for m in gold.marks if m.start <= word.start() < m.end}
                if "EDITOR" in over:
                    continue
                at = tokens.starts.searchsorted(origin + word.start())
                got = (
                    (begins[at], facts[at] & f.ANY_PART == f.GIVEN)
                    if facts[at] & f.PERSON
                    else None
                )
                wanted = None
                if "AUTHOR" in over and over.keys() & PART_LABELS:
                    wanted = (
                        not re.search(r"\w", gold.text[over["AUTHOR"].start : word.start()]),
                        "GIVEN" in over,
                    )
                right = got and wanted and (any_part or got == wanted)
                counts = Counts(
                    counts.right + bool(right), counts.found + bool(got), counts.gold + bool(wanted)
                )
        return counts.figures()


def person_counts(texts: Sequence[LabelledText], found: Sequence[Reference]) -> np.ndarray:
    """[texts, right and found and gold]. Both parts of a name must be right, but not its role."""
    rows = []
    for gold, record in zip(texts, found, strict=True):
        editors = [mark for mark in gold.marks if mark.labels[0] == "EDITOR"]
        names = [n for n in record.authors + record.editors if n.family and n.span]
        got = Counter(
            (_letters(n.family), _letters(n.given))
            for n in names
            if not any(e.start < n.span[1] and n.span[0] < e.end for e in editors)
        )
        authors = (mark for mark in gold.marks if mark.label == "AUTHOR")
        wanted = Counter(_gold_person(gold, mark.start, mark.end) for mark in authors)
        rows.append([(got & wanted).total(), got.total(), wanted.total()])
    return np.array(rows)


def f1_of(counts: np.ndarray) -> float:
    return Counts(*counts.sum(axis=0).tolist()).figures()["f"]


def names_only(text: LabelledText) -> LabelledText:
    """The answer of a user who corrects just the persons."""
    persons = persons_only(text)
    parts = [mark for mark in text.marks if mark.label in PART_LABELS]
    return replace(persons, marks=(*persons.marks, *parts), complete=text.complete & {"AUTHOR"})


def _gold_person(text: LabelledText, start: int, end: int) -> tuple[str, ...]:
    return tuple(
        _letters(
            " ".join(
                text.text[a:b]
                for a, b, label in sorted(text.marks)
                if label == part and start <= a < end
            )
        )
        for part in ("FAMILY", "GIVEN")
    )


def _letters(part: str | None) -> str:
    return "".join(
        word for word in re.findall(r"[^\W_]+", (part or "").casefold()) if word not in PARTICLES
    )


def table(header: Sequence[str], rows: Sequence[Sequence[Any]]) -> str:
    cells = [
        [f"{cell:.3f}" if isinstance(cell, float) else str(cell) for cell in row] for row in rows
    ]
    return "\n".join(f"| {' | '.join(row)} |" for row in [header, ["---"] * len(header), *cells])


def plot(path: Path, sizes: Sequence[int], curves: dict[str, Sequence[float]]) -> str:
    from matplotlib.figure import Figure

    figure = Figure(figsize=(6, 3.2), layout="constrained")
    axes = figure.subplots()
    for name, values in curves.items():
        axes.plot(range(len(sizes)), values, marker="o", label=name)
    axes.set_xticks(range(len(sizes)), [f"{size:,}" for size in sizes])
    axes.set(xlabel="Labelled references", ylabel="Person F1 on dev")
    axes.grid(alpha=0.3)
    axes.legend()
    path.parent.mkdir(exist_ok=True)
    figure.savefig(path, dpi=110)
    rows = [(name, *("" if np.isnan(v) else v for v in values)) for name, values in curves.items()]
    picture = f"![Person F1 by the number of labelled references](images/{path.name})"
    return f"{picture}\n\n{table(['Labelled', *map(str, sizes)], rows)}"
