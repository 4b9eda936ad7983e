"""Compare the models and schemes, and measure adapting and active learning."""

import random
import time
from itertools import islice
from pathlib import Path
from statistics import mean

import typer

from scripts.corpora.data import Data
from scripts.corpora.stock import real_stock
from scripts.experiments.bench import Bench, names_only, plot, table
from scripts.invent.names import NameStyle
from scripts.invent.references import print_list
from scripts.invent.styles import Style
from spacy_authx.extraction.parsing import parse
from spacy_authx.extraction.tagging.tagger import Tagger
from spacy_authx.records.labelled import LabelledText
from spacy_authx.training.review.doubts import rank
from spacy_authx.training.scoring import score_tagger

SIZES, SEEDS = [0, 50, 100, 200, 400, 800], 5
_PAGE = """# Adapting, active learning and other models

`spacy project run model-experiments` writes this page. Person F1 needs family and given name right,
and is measured on the German and English `dev` lists, gold editors left out. Times are from two
cores of a shared x86-64 server.

## Adapting

The packaged model has not seen catalogue records of the form "Title / Names. – Place : Publisher,
Year". It is adapted with `--base packaged` on 2,000 invented ones, with no labels, and tested on
500 others. The last two columns are span F1, as `evaluate` has it.

{adapting}

## Active learning

The gold labels of `train` stand in for the user, who corrects persons only. Both curves start from
the model trained without labels. Margin selection ranks as `review` does, and trains again at each
point; it has no randomness. Random selection is the mean of {seeds} seeds.

{active}

## Models and schemes

Each is trained on the `train` references twice: from the names alone, and from the persons' labels.

{models}

Use the CRF, with its own scheme. The others are there to compare with: the HMM cannot use
overlapping features, the MEMM cannot let a later word overrule an earlier choice (label bias), and
the MaxEnt classifier knows nothing of order. Of the other statistical systems for information
extraction, these are not built: probabilistic parsing (SIFT), hierarchical HMMs, memory-based
learning, two-level begin/end SVMs (ELIE), fragment classification (SNoW-IE) and Bayesian networks.
"""


def _models(bench: Bench) -> str:
    runs = [
        ("CRF", "default", {}),
        *((f"CRF, {scheme}", "default", {"scheme": scheme}) for scheme in ("IOB1", "IOB2", "BIE")),
        ("MEMM", "memm", {}),
        ("MaxEnt, IOB2", "maxent", {}),
        ("HMM, Viterbi", "hmm", {}),
        ("HMM, best label", "hmm", {"model": {"decoding": "posterior"}}),
    ]
    labelled = [names_only(text) for text in bench.data.excite if text.complete]
    texts, rows = [text.text for text in bench.data.unlabelled[::4]], []
    parse(bench.train("default", max_steps=1), texts[:1])  # Compiles what would be timed.
    for name, config, changes in runs:
        tagger, seconds = bench.train(config, **changes), bench.seconds
        start = time.process_time()
        parse(tagger, texts)
        speed = round(len(texts) / (time.process_time() - start), -2)
        taught = bench.person_f1(bench.train(config, labelled, **changes))
        rows.append((name, bench.person_f1(tagger), taught, f"{seconds:.1f} s", f"{speed:,.0f}"))
    return table(
        ["Model", "F1 from names", "F1 from labels", "Training from names", "References a second"],
        rows,
    )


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

    tagger, asked = trained([]), list[str]()
    margin = [bench.person_f1(tagger)]
    for size in SIZES[1:]:
        asked += [
            doubt.text for doubt in islice(rank(tagger, list(gold), asked), size - len(asked))
        ]
        tagger = trained(asked)
        margin.append(bench.person_f1(tagger))
    orders = [random.Random(seed).sample(list(gold), SIZES[-1]) for seed in range(SEEDS)]
    by_chance = margin[:1] + [
        mean(bench.person_f1(trained(o[:size])) for o in orders) for size in SIZES[1:]
    ]
    curves = {"Margin": margin, "Random": by_chance}
    return plot(docs / "images/active.png", SIZES, curves)


def main(folder: Path, docs: Path) -> None:
    bench = Bench(Data(folder))
    parts = {
        "models": _models(bench),
        "adapting": _adapting(bench),
        "active": _active_learning(bench, docs),
    }
    (docs / "models.md").write_text(_PAGE.format(seeds=SEEDS, **parts), encoding="utf-8")


if __name__ == "__main__":
    typer.run(main)
