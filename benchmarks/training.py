"""The GE gradient against MALLET's, and training at scale."""

import shutil
import subprocess
import timeit
from itertools import pairwise

import numpy as np

from benchmarks.measure import HERE, OURS, PEERS, Setting, measure
from spacy_authx.chain.labeller import Labeller
from spacy_authx.chain.layers import build_crf
from spacy_authx.chain.loss import CorpusLoss, get_weights
from spacy_authx.extraction.tagging.named_schemes import SCHEMES
from spacy_authx.extraction.tagging.tagger import Tagger
from spacy_authx.features.feature_sets import FEATURE_SETS
from spacy_authx.features.featurizer import Featurizer
from spacy_authx.names.lexicon import Lexicon
from spacy_authx.training.arrays import choose_features
from spacy_authx.training.corpora.excite import read_excite
from spacy_authx.training.distant import DistantSupervision
from spacy_authx.training.recipe import ConstraintSettings, Recipe

THESIS_WORDS = 17_300_000


def ge_gradient(setting: Setting) -> None:
    """Five labels, and the features of the default config."""
    texts = [text.text for text in read_excite(setting.data / "excite/train")]
    featurizer = Featurizer(FEATURE_SETS["names"], Lexicon.packaged())
    labeller = Labeller.untrained(
        build_crf(), SCHEMES["BIO"].legal, choose_features(featurizer, texts, 2, 100_000)
    )
    seconds = {}
    for key in ("occurrence", "word"):
        recipe = Recipe(ge_weight=1.0, constraints=ConstraintSettings(key=key))
        [term] = DistantSupervision(
            Tagger(SCHEMES["BIO"], featurizer, labeller), texts, recipe
        ).terms()
        loss, weights = CorpusLoss(labeller.model, [term], threads=1), get_weights(labeller.model)
        seconds[key] = min(timeit.repeat(lambda: loss(weights), number=1, repeat=30))  # noqa: B023
        print(
            f"Ours, constraints by {key}: {seconds[key] / len(term.constraints) * 1e6:.2f} µs "
            "a word"
        )

    mallet = PEERS / "mallet"
    if not mallet.exists() and shutil.which("micromamba"):
        subprocess.run(["micromamba", "create", "-qy", "-p", mallet, "-c", "conda-forge", "mallet"])
    if not mallet.exists():
        print("MALLET was left out: installing it needs micromamba.")
        return
    # MALLET ties a constraint to a feature, so it needs one feature more.
    words = [
        " ".join(f"f{n}" for n in row if n >= 0) + (f" c{constraint}" if constraint >= 0 else "")
        for row, constraint in zip(
            term.sequences.features.tolist(), term.constraints.tolist(), strict=True
        )
    ]
    sequences = [
        "\t".join(words[a:b]) for a, b in pairwise(term.sequences.offsets.tolist()) if a < b
    ]
    targets = [
        f"c{n} {' '.join(map(str, term.targets[n]))}" for n in np.unique(term.constraints) if n >= 0
    ]
    files = setting.write("features.txt", sequences), setting.write("targets.txt", targets)
    command = [
        mallet / "bin/java",
        "-cp",
        f"{mallet}/dist/*",
        HERE / "peers/GeGradient.java",
        *files,
    ]
    theirs = float(
        subprocess.run(command, capture_output=True, text=True, check=True).stdout.split()[-1]
    )
    print(f"MALLET, constraints by word: {theirs / len(words) * 1e6:.2f} µs a word")
    print(
        f"    {theirs / seconds['word']:.0f}x MALLET's speed, and "
        f"{theirs / seconds['occurrence']:.0f}x by occurrence"
    )


def train(setting: Setting, n_words: int | None = None) -> None:
    setting.use_all_cores()
    lines = setting.references()
    if n_words:
        lines = setting.varied(n_words * len(lines) // sum(len(line.split()) for line in lines))
    name = f"train, {sum(len(line.split()) for line in lines):,} words, all cores"
    options = (
        "--names",
        setting.data / "names",
        "--references",
        setting.write("references.txt", lines),
    )
    del lines
    measure(name, *OURS, "train", *options, "-o", setting.scratch / "model")


def train_large(setting: Setting) -> None:
    train(setting, THESIS_WORDS)
