"""A plain python-crfsuite pipeline, with features of words, shapes, position and what came before.

crfsuite.py train MODEL GOLD_FOLDER
crfsuite.py parse MODEL OUT TEXT...
"""

import json
import re
import sys
from functools import cache
from itertools import groupby
from pathlib import Path

import pycrfsuite

TOKEN = re.compile(r"[^\W\d_]+|\d+|\S")
FIELDS = ("TITLE", "CONTAINER", "YEAR")
YEAR = re.compile(r"(1[5-9]|20)\d\d")
EDITED = {"hg", "hgg", "hrsg", "ed", "eds"}


@cache
def shape(word):
    return re.sub(
        r"(.)\1\1+",
        r"\1\1",
        "".join(
            "X" if c.isupper() else "x" if c.isalpha() else "d" if c.isdigit() else c for c in word
        ),
    )


def features(words):
    lower, shapes, rows = [word.lower() for word in words], list(map(shape, words)), []
    year = next((n for n, word in enumerate(words) if YEAR.fullmatch(word)), len(words))
    edited = next((n for n, word in enumerate(lower) if word in EDITED), len(words))
    within = lower.index("in") if "in" in lower else len(words)
    for n, word in enumerate(lower):
        row = [
            "bias",
            f"prefix={word[:3]}",
            f"suffix={word[-3:]}",
            f"at={min(n, 12)}",
            f"tenth={10 * n // len(words)}",
            f"after={n > year},{n > within},{n > edited}",
            f"editors={n < edited < year}",
        ]
        for step in range(-2, 3):
            if 0 <= n + step < len(words):
                row += f"word{step}={lower[n + step]}", f"shape{step}={shapes[n + step]}"
        row += f"before={shapes[max(n - 2, 0) : n + 1]}", f"ahead={shapes[n : n + 3]}"
        rows.append(row)
    return rows


def train(model, gold):
    from spacy_authx.training.corpora.excite import read_excite

    trainer = pycrfsuite.Trainer(
        params={"c1": 0.05, "c2": 0.1, "max_iterations": 200}, verbose=False
    )
    for reference in read_excite(Path(gold)):
        tokens, labels, last = list(TOKEN.finditer(reference.text)), [], "O"
        for token in tokens:
            over = {m.labels[0]: m for m in reference.marks if m.start <= token.start() < m.end}
            whole = over.get("AUTHOR") or over.get("EDITOR")
            label = next(
                (name for name in ("FAMILY", "GIVEN") if name in over), next(iter(over), "O")
            )
            # What separates names has a label of its own, so that the chain remembers the list.
            if label == "O" and last in ("FAMILY", "GIVEN", "BETWEEN"):
                label = "BETWEEN"
            last = label
            labels.append(f"B-{label}" if whole and whole.start == token.start() else label)
        if reference.complete:
            trainer.append(features([token[0] for token in tokens]), labels)
    trainer.train(model)


def record(text, tagger):
    tokens, found = list(TOKEN.finditer(text)), {"text": text, "authors": [], "editors": []}
    labels, begun = tagger.tag(features([token[0] for token in tokens])), 0
    runs = [(begun := begun + label.startswith("B-"), label.removeprefix("B-")) for label in labels]
    names = {}
    for (number, label), run in groupby(zip(runs, tokens, strict=True), lambda pair: pair[0]):
        run = [token for _, token in run]
        value = text[run[0].start() : run[-1].end()]
        if label in ("FAMILY", "GIVEN"):
            names.setdefault(number, {}).setdefault(label.lower(), value)
        elif label == "EDITOR":
            found["editors"].append({"literal": value})
        elif label in FIELDS:
            found.setdefault(label.lower(), value)
    return found | {"authors": list(names.values())}


def parse(model, out, *files):
    tagger = pycrfsuite.Tagger()
    tagger.open(model)
    with Path(out).open("w", encoding="utf-8") as stream:
        for file in files:
            lines = filter(str.strip, Path(file).read_text(encoding="utf-8").split("\n"))
            print(
                json.dumps(
                    {"source": file, "references": [record(line, tagger) for line in lines]}
                ),
                file=stream,
            )


{"train": train, "parse": parse}[sys.argv[1]](*sys.argv[2:])
