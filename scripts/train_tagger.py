"""Train the packaged token tagger, and build its lexicon."""

import random
from dataclasses import replace
from pathlib import Path

import typer

from scripts.corpora.cora import without_cora
from scripts.corpora.data import Data
from scripts.corpora.stock import real_stock
from scripts.invent.references import invent_references
from spacy_authx.chain.layers import build_crf
from spacy_authx.plumbing.packaged import LEXICON_FILE, TAGGER_FILE
from spacy_authx.training.recipe import Recipe
from spacy_authx.training.trainer import train

# EXCITE's weight is 1. Its papers are the most like those of our users.
OTHER_WEIGHT, INVENTED_WEIGHT = 0.25, 0.25
N_INVENTED, N_UNLABELLED = 16_000, 6_000


def main(
    folder: Path, output: Path, ge_weight: float = 0.003, variance: float = 0.4, steps: int = 100
) -> None:
    data, chance = Data(folder), random.Random(0)
    stock = real_stock(data.names, data.other_labelled + data.excite)
    corpus = [
        *data.excite,
        *(replace(text, weight=OTHER_WEIGHT) for text in data.other_labelled),
        *(
            replace(text, weight=INVENTED_WEIGHT)
            for text in invent_references(stock, chance, N_INVENTED)
        ),
        *without_cora(chance.sample(data.unlabelled, N_UNLABELLED), folder / "labelled/cora"),
    ]
    recipe = Recipe(
        ge_weight=ge_weight, variance=variance, max_steps=steps, max_features=160_000, tolerance=0
    )
    tagger = train(corpus, data.names.lexicon, build_crf(), recipe)
    output.mkdir(parents=True, exist_ok=True)
    files = tagger.to_files()
    (output / TAGGER_FILE).write_bytes(files[TAGGER_FILE])
    if tagger.lexicon.is_of_format_1:  # That one is in the package already.
        (output / LEXICON_FILE).unlink(missing_ok=True)
    else:
        (output / LEXICON_FILE).write_bytes(files[LEXICON_FILE])


if __name__ == "__main__":
    typer.run(main)
