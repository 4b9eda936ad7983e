"""Compare the models and schemes, and measure adapting and active learning."""

import random
from collections.abc import Callable
from pathlib import Path
from statistics import mean

import typer

from scripts.corpora.data import Data
from scripts.corpora.stock import real_stock
from scripts.experiments.bench import Bench, names_only, plot, table
from scripts.experiments.comparison import compare, persons_in
from scripts.invent.names import NameStyle
from scripts.invent.references import print_list
from scripts.invent.styles import Style
from spacy_authx.extraction.parsing import parse
from spacy_authx.extraction.tagging.tagger import Tagger
from spacy_authx.records.labelled import LabelledText
from spacy_authx.training.review.doubts import rank
from spacy_authx.training.scoring import score_tagger

SIZES, SEEDS = [0, 50, 100, 200, 400, 800], 5
_PAGE = """# Models compared

`spacy project run model-experiments` writes this page. Person F1 needs family and given name right,
and is measured on the strings of EXCITE's German and English `dev` lists, gold editors left out.
Times are from two cores of a shared x86-64 server, and speeds are the best of three runs on one.

## All models

Each is trained on the `train` references. The first eight learn from the names alone, or from the
persons' labels. The [other systems](systems.md) learn from all the labels, and from nothing else.

{models}

Use the CRF, with its own scheme. The others are there to compare with: the HMM cannot use
overlapping features, the MEMM cannot let a later word overrule an earlier choice (label bias), and
the MaxEnt classifier knows nothing of order.

## The survey's claims

The systems come from a survey of statistical information extraction, whose claims are about other
texts. One has held here if the difference in F1 from labels is in its favour in 97.5% of 1,000
resamplings of `dev`. The flat HMM is `bien` without its Last Target.

{claims}

{ideas}

The packaged model uses neither. Nor does `review` put [disputed texts](#active-learning) first.

## Adapting

The packaged model has not seen catalogue records of the form "Title / Names. – Place : Publisher,
Year". It is adapted with `--base packaged` on 2,000 invented ones, with no labels, and tested on
500 others. The last two columns are span F1, as `evaluate` has it.

{adapting}

## Active learning

The gold labels of `train` stand in for the user, who corrects persons only. All curves start from
the model trained without labels. Margin selection ranks as `review` does, and trains again at each
point; it has no randomness. "Disputed first" puts before those the references whose persons an
ELIE, trained on the answers so far, reads in another way. Random selection is the mean of {seeds}
seeds.

{active}
"""


def _adapting(bench: Bench) -> str:
    chance, names = random.Random(0), NameStyle("Anna Wolf", "Anna Wolf", " ; ", " ; ")
    stock = real_stock(bench.data.names, bench.data.other_labelled + bench.data.excite)
    book, part = "{T} / {A}. – {L} : {U}, {Y}", "{T} / {A}. – In: {C}. – {V} ({Y}), S. {P}"
    templates = {"article": part, "chapter": part, "book": book, "edited": book, "web": book}
    records = print_list(stock, chance, Style("de", names, names, "Hrsg.", "", templates), 2500)
    chance.shuffle(records)
    unlabelled = [LabelledText(record.text) for record in records[500:]]
    models = {
        "Packaged": Tagger.packaged(),
        "Adapted": bench.train("default", unlabelled, base=Tagger.packaged()),
    }
    rows = []
    for name, tagger in models.items():
        scores = score_tagger(tagger, bench.dev("*")).by_label
        spans = (scores[label].figures()["f"] for label in ("AUTHOR", "TITLE"))
        rows.append((name, bench.person_f1(tagger, records[:500]), bench.person_f1(tagger), *spans))
    return table(
        ["Model", "Person F1, catalogue", "Person F1, `dev`", "Authors, `dev`", "Titles, `dev`"],
        rows,
    )


def _active_learning(bench: Bench, docs: Path) -> str:
    gold = {text.text: names_only(text) for text in bench.data.excite if text.complete}

    def trained(texts: list[str]) -> Tagger:
        return bench.train("default", [gold[text] for text in texts] + bench.texts)

    def by_margin(tagger: Tagger, asked: list[str]) -> list[str]:
        return [doubt.text for doubt in rank(tagger, list(gold), asked)]

    def disputed_first(tagger: Tagger, asked: list[str]) -> list[str]:
        texts = by_margin(tagger, asked)
        if not asked:
            return texts
        taggers = tagger, bench.train("elie", [gold[text] for text in asked])
        ours, theirs = (map(persons_in, parse(own, texts)) for own in taggers)
        agreed = {text: a == b for text, a, b in zip(texts, ours, theirs, strict=True)}
        return sorted(texts, key=agreed.__getitem__)

    def curve(ranked: Callable[[Tagger, list[str]], list[str]]) -> list[float]:
        tagger, asked = trained([]), list[str]()
        figures = [bench.person_f1(tagger)]
        for size in SIZES[1:]:
            asked += ranked(tagger, asked)[: size - len(asked)]
            tagger = trained(asked)
            figures.append(bench.person_f1(tagger))
        return figures

    margin = curve(by_margin)
    orders = [random.Random(seed).sample(list(gold), SIZES[-1]) for seed in range(SEEDS)]
    by_chance = margin[:1] + [
        mean(bench.person_f1(trained(o[:size])) for o in orders) for size in SIZES[1:]
    ]
    curves = {"Margin": margin, "Disputed first": curve(disputed_first), "Random": by_chance}
    return plot(docs / "images/active.png", SIZES, curves)


def main(folder: Path, docs: Path) -> None:
    bench = Bench(Data(folder))
    parts = {
        **compare(bench),
        "adapting": _adapting(bench),
        "active": _active_learning(bench, docs),
    }
    (docs / "models.md").write_text(_PAGE.format(seeds=SEEDS, **parts), encoding="utf-8")


if __name__ == "__main__":
    typer.run(main)
