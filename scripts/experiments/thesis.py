"""Answer the thesis's eight research questions on our data."""

import random
from collections.abc import Iterator
from itertools import compress
from pathlib import Path
from typing import Any

import numpy as np
import typer

from scripts.corpora.data import Data
from scripts.experiments.bench import Bench, names_only, plot, table
from spacy_authx.names.knowledge_base import KnowledgeBase

_INTRODUCTION = """# The thesis's experiments

`spacy project run thesis-experiments` writes this page.

**The corpus is not the thesis's.** It trained on up to 17.3 million words of SSOAR reference
sections, with names from the GND and Sowiport. These runs train on the {words:,} words of the
EXCITE `train` references, without their labels, with the [public name lists](accuracy.md#data).
So compare the directions, and not the levels.

Each run changes one thing in `configs/thesis.cfg`. The measure is the thesis's: precision, recall
and F1 over the four name labels of each word, on the German `dev` lists, gold editors left out.
Each figure is one run, and gaps below 0.01 may be noise."""
NOISE = 0.01
LABELLED = [0, 25, 50, 100, 200, 500, 1500]


def _question(
    title: str, theirs: str, their_best: str | None, runs: dict[str, dict[str, float]]
) -> str:
    """`their_best` is the run that the thesis would expect to win, or None if it expects a tie."""
    scores = {name: figures["f"] for name, figures in runs.items()}
    best, spread = max(scores, key=scores.__getitem__), max(scores.values()) - min(scores.values())
    agrees = spread < 2 * NOISE if their_best is None else scores[best] - scores[their_best] < NOISE
    ours = f"The best is {best}, and F1 spans {spread:.3f}. " + (
        "That does not contradict the thesis." if agrees else "**This differs from the thesis.**"
    )
    rows = [(name, *figures.values()) for name, figures in runs.items()]
    findings = table(["The thesis", "Here"], [(theirs, ours)])
    return f"## {title}\n\n{findings}\n\n{table(['Run', 'P', 'R', 'F1'], rows)}"


def _questions(bench: Bench) -> Iterator[str]:
    def run(**changes: Any) -> dict[str, float]:
        return bench.word_figures(bench.train("thesis", **changes))

    usual, names = bench.train("thesis"), bench.data.folder / "names"
    baseline = bench.word_figures(usual)
    near, far = (
        [file for prefix in prefixes.split() for file in sorted(names.glob(f"{prefix}*"))]
        for prefixes in ("tib-sid socabstracts nber", "acl glottolog langsci opencit")
    )
    related = KnowledgeBase.build(near)
    unrelated = KnowledgeBase.build(far, max_names=related.size)
    yield _question(
        "RQ1: Does a related list of names help?",
        "Sowiport's names beat the GND's by 0.01 to 0.05, also at equal size.",
        "related",
        {"related": run(lexicon=related.lexicon), "unrelated": run(lexicon=unrelated.lexicon)},
    ) + (
        f"\n\nEach list has {related.size:,} names. Related are a German library catalogue, "
        "sociology and economics; unrelated are linguistics and Crossref. All our lists together "
        f"give {baseline['f']:.3f}. In the thesis, merging lists did not help."
    )
    yield _question(
        "RQ2: BIEO or BIO?",
        "BIO is better by 0.01 to 0.02.",
        "BIO",
        {"BIO": baseline, "BIEO": run(scheme="BIEO")},
    )
    masses = {
        str(mass): run(constraints={"other_mass": mass}) for mass in (0.7, 0.8, 1.0, "estimated")
    }
    yield _question(
        "RQ3: How much of an unmatched word's mass should go to O?",
        "More mass raises precision and lowers recall. It chose 0.9.",
        "0.9",
        dict(sorted({**masses, "0.9": baseline}.items())),
    )
    shares = {
        str(share): run(constraints={"unmatched_share": share}) for share in (0.2, 0.5, 0.7, "all")
    }
    yield _question(
        "RQ4: What share of the constraining words should be unmatched?",
        "F1 rises with the share and then falls, as recall drops. It chose a third.",
        "0.33",
        dict(sorted({**shares, "0.33": baseline}.items())),
    )
    yield _question(
        "RQ5: For author-or-not, is a model with two labels better?",
        "No: labels derived from the five-label model score higher.",
        "derived",
        {
            "derived": bench.word_figures(usual, any_part=True),
            "A-O model": bench.word_figures(bench.train("thesis", scheme="A-O"), any_part=True),
        },
    )
    more = bench.texts + bench.data.unlabelled[::3]
    sections = np.cumsum([not text.continues for text in bench.texts])
    fewer = (list(compress(bench.texts, sections % step == 0)) for step in (10, 3))
    sizes = {f"{len(texts):,} references": run(corpus=texts) for texts in fewer}
    sizes |= {
        f"{len(bench.texts):,} references": baseline,
        f"{len(more):,} with other fields": run(corpus=more),
    }
    yield _question(
        "RQ6: Does more unlabelled text help?",
        "F1 rises from 0.82 to 0.88 up to 2,000 sections, and no further.",
        f"{len(bench.texts):,} references",
        sizes,
    )
    orders = {"order 0": (0, [0]), "order 1": (1, [1]), "order 2": (2, [0])}
    yield _question(
        "RQ7: Which Markov order?",
        "Orders 0 and 1 together beat either alone. It could not run order 2.",
        "orders 0 and 1",
        {"orders 0 and 1": baseline}
        | {name: run(model={"order": a, "feature_orders": b}) for name, (a, b) in orders.items()},
    )
    yield _question(
        "RQ8: Does the prior matter?",
        "Not for variances from 5 to 45.",
        None,
        {"5": run(variance=5), "10": baseline, "45": run(variance=45)},
    )
    recipes = {
        "`thesis.cfg`": usual,
        "`default.cfg`": bench.train("default"),
        "`default.cfg`, on the gold labels": bench.train("default", bench.data.excite),
    }
    rows = [
        (name, bench.word_figures(tagger)["f"], bench.person_f1(tagger))
        for name, tagger in recipes.items()
    ]
    yield "## Our recipe\n\n[The method](method.md) says what it changes.\n\n" + table(
        ["Recipe", "Word F1", "Person F1"], rows
    )


def _learning_curve(bench: Bench, docs: Path) -> str:
    labelled = [names_only(text) for text in bench.data.excite if text.complete]
    random.Random(0).shuffle(labelled)
    sizes = [*LABELLED, len(labelled)]
    curves = {
        "With GE": [
            bench.person_f1(bench.train("default", labelled[:n] + bench.texts)) for n in sizes
        ],
        "Labels alone": [
            bench.person_f1(bench.train("default", labelled[:n])) if n else float("nan")
            for n in sizes
        ],
    }
    return (
        "## What labels add\n\n`default.cfg`, with the persons labelled in a random sample of "
        "`train`. Person F1 needs "
        "family and given name right, in the German and English `dev` lists.\n\n"
        + plot(docs / "images/labels.png", sizes, curves)
    )


def main(folder: Path, docs: Path) -> None:
    bench = Bench(Data(folder))
    introduction = _INTRODUCTION.format(words=sum(len(text.text.split()) for text in bench.texts))
    page = "\n\n".join([introduction, *_questions(bench), _learning_curve(bench, docs)])
    (docs / "experiments.md").write_text(page + "\n", encoding="utf-8")


if __name__ == "__main__":
    typer.run(main)
