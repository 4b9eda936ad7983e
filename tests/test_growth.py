"""Small inputs that must not grow into large work. Steps and bytes are counted, never seconds."""

import cProfile
import itertools
import pstats
import string
import tracemalloc

import spacy_authx
from spacy_authx import Name, Reference, Result
from tests.helpers import FAULTS, PAPER, results_of, run, write

WORDS = ["".join(letters) for letters in itertools.product(string.ascii_lowercase, repeat=3)]


def calls_in(*arguments):
    profile = cProfile.Profile()
    profile.runcall(run, *arguments)
    return pstats.Stats(profile).total_calls


def test_dies_brings_each_name_once():
    [result] = results_of("parse", FAULTS / "dies-one-line-6kb.txt")
    [reference] = result["references"]
    printed = sum(label in ("AUTHOR", "EDITOR", "CORPORATE") for _, _, label in reference["spans"])
    assert len(reference["authors"]) + len(reference["editors"]) <= 2 * printed


def test_a_chain_of_dies_is_cut_short(tmp_path):
    lines = [f"Dies./Ost{word}, Uta (1990): Das Dorf. Ulm." for word in WORDS[:300]]
    [result] = results_of("parse", write(tmp_path / "a.txt", "\n".join(lines)))
    last = result["references"][-1]
    assert len(last["authors"]) == 101 and last["et_al"]


def test_authors_is_linear_in_namesakes(tmp_path):
    def calls(size):
        givens = [
            given for word in WORDS[:size] for given in (f"W{word} Li", f"W. {word.title()}.")
        ]
        references = [Reference("x", authors=[Name("Wang", given)]) for given in givens]
        spacy_authx.write(Result("a", references=references), tmp_path / "a.jsonl")
        return calls_in("authors", tmp_path / "a.jsonl")

    assert calls(2000) < 12 * calls(200)


def test_many_readings_of_many_authors(tmp_path):
    names = ", ".join(f"Ost{word}, U." for word in WORDS[:300])
    source = write(tmp_path / "a.txt", f"{names} (2012): A new boson. Physics Letters 716, 1-29.")
    run("parse", source, "--n-best", 2)
    tracemalloc.start()
    try:
        [result] = results_of("parse", source, "--n-best", 100)
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert len(result["references"][0]["readings"]) == 100 and peak < 60e6


def test_resolving_is_linear_in_the_works_of_one_author(tmp_path):
    def calls(size):
        notes = [
            f"Uta Ost, Das Dorf {word.title()}heim, Ulm 1990; vgl. Ost, {word.title()}heim, S. 3."
            for word in WORDS[:size]
        ]
        return calls_in("parse", "--notes", write(tmp_path / "a.txt", "\n".join(notes)))

    assert calls(1000) < 7 * calls(200)


def test_a_run_of_years_or_numbers_is_not_repeated_in_each_mention(tmp_path):
    runs = f"So auch (Ahlbrink {'1998; ' * 3000}1998) und [{'1, ' * 3000}2]."
    [result] = results_of("extract", write(tmp_path / "a.txt", f"{runs}\n\n{PAPER}"))
    assert 0 < sum(len(mention["text"]) for mention in result["mentions"]) < len(runs)
