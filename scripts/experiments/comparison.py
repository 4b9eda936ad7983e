"""All models in one table, the survey's claims, and whether its ideas help the packaged model."""

import importlib
import json
import sys
import time
import timeit
from dataclasses import astuple, fields
from typing import Any, NamedTuple

import numpy as np
from threadpoolctl import threadpool_limits

from scripts.corpora.wild import read_items
from scripts.experiments.bench import Bench, f1_of, names_only, person_counts, table
from spacy_authx.extraction.extractor import Extractor
from spacy_authx.extraction.parsing import parse
from spacy_authx.extraction.segmenting.segmenter import Segmenter
from spacy_authx.extraction.tagging.tagger import Tagger
from spacy_authx.plumbing.plain_text import read_text
from spacy_authx.readers.text import document_from_text
from spacy_authx.records.jsonl import to_line
from spacy_authx.records.reference import Reference
from spacy_authx.records.result import Result
from spacy_authx.training.scoring import Scores

# By name: a config, and what is changed in it.
FROM_NAMES: dict[str, tuple[str, dict[str, Any]]] = {
    "CRF": ("default", {}),
    **{f"CRF, {scheme}": ("default", {"scheme": scheme}) for scheme in ("IOB1", "IOB2", "BIE")},
    "MEMM": ("memm", {}),
    "MaxEnt, IOB2": ("maxent", {}),
    "HMM, Viterbi": ("hmm", {}),
    "HMM, best label": ("hmm", {"model": {"decoding": "posterior"}}),
}
SYSTEMS = "hmm-search hhmm chhmm bien mbl begin-end elie snow sift".split()
WITHOUT_ITS_IDEA = {
    "simplest structure": ("hmm-search", {"model": {"max_changes": 0}}),
    "flat HMM": ("bien", {"model": {"remembers": False}}),
    "first level": ("elie", {"model": {"second_level": False}}),
    "separate types": ("snow", {"model": {"joint": False}}),
}
TYPES = ("AUTHOR", "EDITOR", "TITLE", "CONTAINER")
# What is said, and of which model against which.
CLAIMS = [
    ("An MEMM beats an HMM", "MEMM", "HMM, Viterbi"),
    ("An MEMM beats a classifier without states", "MEMM", "MaxEnt, IOB2"),
    ("A CRF, which has no label bias, beats an MEMM", "CRF", "MEMM"),
    ("Searching finds a better structure", "hmm-search", "simplest structure"),
    ("A hierarchical HMM beats a flat one", "hhmm", "flat HMM"),
    ("Trigrams make it better still", "chhmm", "hhmm"),
    ("Remembering the last field helps", "bien", "flat HMM"),
    ("Classifying tokens on rich features beats a generative chain", "elie", "hmm-search"),
    ("A second level gains more recall than it loses precision", "elie", "first level"),
    ("Relations help to type entities", "snow", "separate types"),
    ("One tree for everything comes up to the best", "sift", "CRF"),
]


class Run(NamedTuple):
    tagger: Tagger
    seconds: float
    records: list[Reference]  # of dev
    counts: np.ndarray


def compare(bench: Bench) -> dict[str, str]:
    dev, texts = bench.dev("*"), [text.text for text in bench.data.unlabelled[::8]]
    labelled = [text for text in bench.data.excite if text.complete]
    persons = list(map(names_only, labelled))

    def run(config: str, corpus: list, **changes: Any) -> Run:
        start = time.perf_counter()
        tagger = bench.train(config, corpus, **changes)
        seconds = time.perf_counter() - start
        records = parse(tagger, [text.text for text in dev])
        return Run(tagger, seconds, records, person_counts(dev, records))

    run("default", persons, max_steps=1)  # Compiles what would be timed.
    runs = {name: run(config, persons, **own) for name, (config, own) in FROM_NAMES.items()}
    runs |= {name: run(name, labelled) for name in SYSTEMS}
    rows = []
    for name, own in runs.items():
        from_names = ["", ""]
        if name in FROM_NAMES:
            config, changes = FROM_NAMES[name]
            unlabelled = run(config, bench.texts, **changes)
            from_names = [f1_of(unlabelled.counts), f"{unlabelled.seconds:.1f} s"]
        from_labels = f1_of(own.counts), f"{own.seconds:.1f} s", _speed(own.tagger, texts)
        rows.append((f"`{name}`" if name in SYSTEMS else name, *from_labels, *from_names))
    runs |= {name: run(config, labelled, **own) for name, (config, own) in WITHOUT_ITS_IDEA.items()}
    header = "F1 from labels", "Training", "References a second", "F1 from names", "Training"
    return {
        "models": table(["Model", *header], rows),
        "claims": _claims(runs, dev),
        "ideas": _ideas(bench, runs),
    }


def persons_in(record: Reference) -> list[tuple]:
    return [(own.family, own.given) for own in record.authors + record.editors if own.family]


def _speed(tagger: Tagger, texts: list[str]) -> str:
    with threadpool_limits(1):
        seconds = min(timeit.repeat(lambda: parse(tagger, texts), number=1, repeat=3))
    return f"{float(f'{len(texts) / seconds:.2g}'):,.0f}"


def _claims(runs: dict[str, Run], dev: list) -> str:
    samples = np.random.default_rng(0).integers(len(dev), size=(1000, len(dev)))
    rows = []
    for claim, better, worse in CLAIMS:
        counts = [runs[name].counts for name in (better, worse)]
        if better == "snow":  # Person F1 does not see a type.
            counts = [_type_counts(runs[name].records, dev) for name in (better, worse)]
            claim += " (span F1 of all four types)"
        gains = [f1_of(counts[0][sample]) - f1_of(counts[1][sample]) for sample in samples]
        low, high = np.quantile(gains, [0.025, 0.975])
        verdict = "Yes" if low > 0 else "No, the reverse" if high < 0 else "No clear difference"
        figures = (
            f"{name} {f1_of(own):.3f}" for name, own in zip((better, worse), counts, strict=True)
        )
        rows.append((claim, *figures, verdict))
    return table(["Claim", "For", "Against", "Held"], rows)


def _type_counts(records: list[Reference], dev: list) -> np.ndarray:
    rows = []
    for gold, record in zip(dev, records, strict=True):
        scores = Scores()
        scores.add(gold, record.spans)
        rows.append(np.sum([astuple(scores.by_label[own]) for own in TYPES], axis=0))
    return np.array(rows)


def _ideas(bench: Bench, runs: dict[str, Run]) -> str:
    dev, packaged = bench.dev("*"), Tagger.packaged()
    alone = parse(packaged, [text.text for text in dev])
    voters = zip(*(runs[name].records for name in ("elie", "snow", "hmm-search")), strict=True)
    voted = [
        votes[0] if all(persons_in(own) == persons_in(votes[0]) for own in votes) else record
        for record, votes in zip(alone, voters, strict=True)
    ]

    class WithNaiveBayes(Tagger):
        judge = runs["sift"].tagger.judge

    judged = WithNaiveBayes(*(getattr(packaged, own.name) for own in fields(Tagger)))
    rows = [
        (
            "`elie`, `snow` and `hmm-search` overrule it where they agree; person F1",
            *(f1_of(person_counts(dev, own)) for own in (alone, voted)),
        ),
        (
            "SIFT's naive Bayes resolves short citations; F1 of the works that the notes of "
            "[the chapters](accuracy.md) cite",
            *(_resolved(bench, own) for own in (packaged, judged)),
        ),
    ]
    return table(["Does it help the packaged model?", "As it is", "With that"], rows)


def _resolved(bench: Bench, tagger: Tagger) -> float:
    sys.path.append(str(bench.data.folder.parent))
    scorer, folder = (
        importlib.import_module("score_records"),
        bench.data.folder / "documents/chapters",
    )
    extractor, results = Extractor(tagger, Segmenter.packaged(), "notes"), {}
    for file in folder.glob("*.txt"):
        [found] = extractor.extract([document_from_text(read_text(file))])
        result = Result(file.name, references=found.references, mentions=found.mentions)
        results[file.stem] = json.loads(to_line(result))
    return scorer.f1(
        *scorer.note_works(read_items(folder / "key.jsonl"), results)["all", "resolved"]
    )
