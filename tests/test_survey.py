"""The other systems: each through the commands and spaCy, and what makes it that system."""

import itertools
import pickle
import subprocess
import sys
from functools import cache

import numpy as np
import pytest
import spacy
from spacy.cli.train import train as spacy_train

import spacy_authx
from spacy_authx import AuthxError
from spacy_authx.chain.architectures import build
from spacy_authx.extraction.parsing import parse
from spacy_authx.extraction.tagging import facts as f
from spacy_authx.names.lexicon import Lexicon
from spacy_authx.survey import begin_end, chart, elie, hmm_search, hmms, mbl, relations, sift, snow
from spacy_authx.survey.lessons import Batch, Lessons, Task
from spacy_authx.training.corpora.excite import parse_markup, read_excite
from spacy_authx.training.recipe import Recipe
from spacy_authx.training.scoring import score_tagger
from spacy_authx.training.trainer import train
from spacy_authx.words.tokens import Tokens
from tests.helpers import (
    FAMILIES,
    PAPER,
    REFERENCES,
    ROOT,
    SAMPLE,
    families,
    results_of,
    run,
    write,
)

SYSTEMS = {
    "hmm-search": "SearchedHMM", "hhmm": "HHMM", "chhmm": "CHHMM", "bien": "BIEN", "mbl": "MBL",
    "begin-end": "BeginEnd", "elie": "ELIE", "snow": "SNoW", "sift": "SIFT",
}  # fmt: skip
pytestmark = pytest.mark.filterwarnings("ignore:Dropped")


@cache
def sample():
    return list(read_excite(SAMPLE))


def model(name, **settings):
    return build({"@architectures": f"spacy_authx.{name}.v1", **settings})


def taught(name, texts=None, features="auto", **settings):
    recipe = Recipe(features=features, min_count=1)
    return train(texts or sample(), Lexicon.packaged(), model(name, **settings), recipe)


def lessons_of(texts, attributes=("AUTHOR", "EDITOR"), features=("kind after", "before")):
    return Lessons.of(texts, Lexicon.packaged(), Recipe(min_count=1), Task(attributes, features))


def person(family, given):
    return f"<author><surname>{family}</surname>, <given-names>{given}</given-names></author>"


@pytest.fixture(scope="module")
def pipeline(tmp_path_factory):
    @cache
    def trained(system):
        folder = tmp_path_factory.mktemp(system)
        config = (
            (ROOT / f"configs/{system}.cfg")
            .read_text()
            .replace("max_changes = 8", "max_changes = 1")
        )
        run("train", "--config", write(folder / "a.cfg", config), "--labels", SAMPLE, "-o", folder / "model")  # fmt: skip
        return folder / "model"

    return trained


@pytest.mark.parametrize("system", SYSTEMS)
def test_it_trains_both_ways_and_runs_both_ways(system, pipeline, tmp_path):
    folder, lines = pipeline(system), "\n".join([*REFERENCES, "–", "Nur Worte " * 200])
    [result] = results_of("parse", "-", "--model", folder, input=lines.encode())
    assert sum(a == b for a, b in zip(families(result), FAMILIES, strict=False)) >= 5
    assert all(0 <= own["confidence"] <= 1 for own in result["references"])
    assert result["references"][0]["confidence"] > 0

    paths = {"paths.labels": str(SAMPLE), "paths.dev": str(SAMPLE / "5-References/paper-01.xml")}
    spacy_train(folder.parent / "a.cfg", tmp_path, overrides=paths)
    tagger = "author_crf/tagger.zip"
    assert (tmp_path / "model-best" / tagger).read_bytes() == (folder / tagger).read_bytes()
    nlp = pickle.loads(pickle.dumps(spacy.load(folder)))  # as for n_process
    found = [own._.family_name for own in nlp(PAPER).ents if own.label_ == "AUTHOR"]
    assert found == [name for own in families(result)[:6] for name in own] and not nlp("").ents


@pytest.mark.parametrize("system", SYSTEMS)
def test_one_label_is_enough_to_train_on(system):
    text = parse_markup(f"{person('Ost', 'Uta')} (<year>1990</year>)")
    tagger = taught(SYSTEMS[system], [text])
    assert len(parse(tagger, [*REFERENCES, "", "1"])) == 8


def test_a_particle_apart_is_learned_and_a_field_that_is_not_found_is_reported():
    name = "<author><surname>Ost</surname>, <given-names>Uta</given-names> <surname>von</surname></author>"
    text = parse_markup(f"{name}: <title>Dorf</title>. <publisher>Campus</publisher>")
    with pytest.warns(UserWarning, match="does not find: 9, such as 'Campus'"):
        [record] = parse(taught("HHMM", [text] * 9), [text.text])
    assert [(own.family, own.given) for own in record.authors] == [("von Ost", "Uta")]


def test_only_a_chain_gives_other_readings_and_ranks_for_review(pipeline, tmp_path):
    references, queue = write(tmp_path / "a.txt", "\n".join(REFERENCES)), tmp_path / "queue.jsonl"
    reading = "parse", references, "--n-best", 2, "--model"
    reviewing = "review", "--references", references, "--queue", queue, "-o", tmp_path / "b.jsonl", "--model"  # fmt: skip
    assert len(results_of(*reading, pipeline("bien"))[0]["references"][0]["readings"]) == 2
    run(*reviewing, pipeline("bien"))
    assert "cannot give other readings" in run(*reading, pipeline("snow"), status=1).stderr
    assert "cannot rank references" in run(*reviewing, pipeline("snow"), status=1).stderr
    paper = write(tmp_path / "b.txt", PAPER)
    refused = run("extract", paper, "--n-best", 2, "--model", pipeline("snow"), status=1)
    assert "cannot give other readings" in refused.stderr and not refused.stdout


def test_what_it_cannot_learn_from_is_refused(pipeline, tmp_path, monkeypatch):
    def refusal(*options):
        return run("train", *options, "-o", tmp_path / "model", status=1).stderr

    references = write(tmp_path / "a.txt", "\n".join(REFERENCES))
    assert "from labels alone" in refusal("--config", "hhmm", "--references", references)
    assert "takes no scheme" in refusal(
        "--config", "bien", "--labels", SAMPLE, "--set", "scheme=BIO"
    )
    assert "snow cannot be adapted" in refusal("--base", pipeline("snow"), "--labels", SAMPLE)
    assert "bien cannot be" in refusal("--config", "bien", "--base", "packaged", "--labels", SAMPLE)
    with pytest.raises(AuthxError, match="neighbours must be at least 1"):
        model("MBL", neighbours=0)
    monkeypatch.setitem(sys.modules, "sklearn", None)
    assert "spacy-authx[survey]" in refusal("--config", "elie", "--labels", SAMPLE)


def test_the_default_path_imports_none_of_it():
    program = "import spacy, sys; nlp = spacy.blank('de'); nlp.add_pipe('author_crf'); nlp('Ost, U. 1990: Dorf.'); print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", program], text=True)
    assert (
        "spacy_authx.pipeline" in modules and "survey" not in modules and "sklearn" not in modules
    )


def test_the_structure_that_is_found_beats_the_simplest():
    lessons = lessons_of(sample()[:450])
    (start, first), *_, (found, last) = hmm_search.climb(lessons, model("SearchedHMM"), 2)
    assert start == hmm_search.SIMPLEST != found and last > first
    grown = [sum(string.length for string in own) for own in hmm_search.neighbours(start)]
    assert grown == [5] * 7  # Three strings are lengthened, and four split.


def test_shrinkage_leans_on_the_kind_only_where_a_state_has_seen_little():
    counts = np.array([[900, 0, 0, 300], [100, 1, 0, 300], [0, 0, 900, 400]], float)
    shrunk = hmms.shrunk(counts, np.array([0, 0, 1, 1]))
    assert np.allclose(shrunk.sum(axis=0), 1) and shrunk.min() > 0
    assert np.allclose(shrunk[:, 0], [0.9, 0.1, 0], atol=0.01) and shrunk[0, 1] > shrunk[2, 1]
    assert shrunk[1, 1] < 0.5


@pytest.mark.parametrize("name", ["HHMM", "CHHMM"])
def test_the_word_model_ends_exactly_with_its_phrase(name):
    tagger = taught(name)
    lattice = tagger.analyse(["Eva Ost und Uta West: Das Dorf, Ulm 1990."]).lattice
    is_last = np.array([int(own.name.split("#")[1]) % 2 for own in tagger.scheme.labels])
    assert np.allclose(lattice.marginals @ is_last[lattice.labels], [0, 0, 0, 0, 1, 0, 1, 0, 1])


def test_only_the_context_variant_hears_the_next_word():
    def first_scores(name):
        tagger = taught(name, features=["kind"])
        return [tagger.analyse([text]).lattice.scores[0] for text in ("Ost Uta", "Ost 1990")]

    assert np.array_equal(*first_scores("HHMM")) and not np.array_equal(*first_scores("CHHMM"))


def test_the_last_target_decides_what_follows_the_background():
    """Only the field before "und so" says what the last word is."""
    texts = [
        parse_markup(person("Ost", "Uta") + ": <title>Dorf</title> und so <source>Zett</source>"),
        parse_markup(person("Ost", "Uta") + ": <year>1990</year> und so <title>Zett</title>"),
    ]

    def last_labels(remembers):
        tagger = taught("BIEN", texts * 20, ["word"], remembers=remembers)
        return [own.spans[-1][2] for own in parse(tagger, [text.text for text in texts])]

    assert last_labels(True) == ["CONTAINER", "TITLE"] and len(set(last_labels(False))) == 1


def test_iob1_has_b_only_between_neighbours_and_gain_weighs_the_features():
    lessons = lessons_of([parse_markup(f"{person('Ost', 'U.')}/{person('West', 'E.')} und {person('Nord', 'A.')}")] * 2)  # fmt: skip
    assert mbl.iob1(lessons).tolist() == [1, 2, 3, 2, 0, 1, 2] * 2
    tags = np.array([0, 0, 1, 1])
    assert [mbl.information_gain(np.array(own), tags) for own in ([5, 5, 6, 6], [5, 6, 5, 6])] == [
        1,
        0,
    ]
    # The first in memory agrees in more features, and the second in the more telling one.
    memory, gains = np.array([[1, 1, 2, 1, 1], [1, 1, 1, 2, 2]]), np.array([9, 9, 3, 1, 1.0])
    learned = {"memory": memory, "gains": gains, "votes": np.eye(9)[:2]}
    [span] = mbl.find(learned, Batch(Tokens(["Ost"]), np.ones((1, 5), int)), neighbours=1)
    assert span.attribute == f.CATEGORY["AUTHOR"]


def test_lengths_decide_between_two_ends():
    batch = Batch(Tokens(["a b c d"]), np.zeros((4, 1), int))
    begins, ends = np.array([0.9, 0, 0, 0]), np.array([0, 0.8, 0.8, 0])
    for lengths, stop in [([0.1, 0.7, 0.2], 2), ([0.1, 0.2, 0.7], 3)]:
        [span] = begin_end.paired(begin_end.Edges(begins, ends, np.array(lengths)), batch, f.GIVEN)
        assert span[:2] == (0, stop)


def test_the_second_level_recovers_an_end_and_starts_nothing_by_itself():
    """Feature 1 is a clear begin, and 2 an end that only the second level accepts."""
    first, second = np.full((2, 3, 2, 5), -5.0)
    first[..., -1] = second[..., -1] = 0
    first[0, 0, 1] = second[0, 1, 2] = second[0, 0, 3] = 5
    learned = {"edges": first, "second": second, "lengths": np.full((3, 8), 1 / 8)}
    batch = Batch(Tokens(["Ost Uta", "Dorf Uta"]), np.array([[1], [2], [3], [2]]))
    assert elie.find(learned, batch, second_level=False) == []
    assert [own[:2] for own in elie.find(learned, batch, second_level=True)] == [(0, 2)]


def test_the_second_level_raises_recall():
    def found(second_level):
        tagger = taught("ELIE", sample()[:40], second_level=second_level)
        return score_tagger(tagger, sample()[200:]).by_label["AUTHOR"].right

    assert found(True) > found(False)


def test_the_filter_keeps_few_fragments_and_nearly_all_persons():
    lessons = lessons_of(sample()[:300], *snow.TASK)
    batch, sieve = Batch(lessons.tokens, lessons.rows), snow.learn(lessons, True)["person-filter"]
    every = snow.fragments(batch, 6)
    passed = set(zip(*snow.filtered(batch, every, sieve), strict=True))
    persons = set(zip(*lessons.spans(f.PERSON), strict=True))
    assert len(passed) < every.shape[1] / 10 and len(persons & passed) > 0.98 * len(persons)


def test_a_sparse_collocation_skips_words():
    rows = np.array([[1], [2], [3], [1], [9], [3], [7], [9], [3]])
    batch = Batch(Tokens(["a b c"] * 3), rows)
    one, gapped, other = snow.rich_features(batch, np.array([[0, 3, 6], [1, 4, 7]]))
    pair = list(itertools.combinations(range(8), 2)).index((2, 7)) + 3  # itself, and two further on
    assert one[pair] == gapped[pair] != other[pair]


def test_a_sure_relation_overrules_a_doubtful_type_as_enumeration_says():
    given_types = np.full((2, 2, 3), 0.01)
    given_types[0, 0, 1] = given_types[1, 1, 2] = given_types[0, 1, 0] = given_types[1, 0, 0] = 0.98
    edited = np.array([[[0.05, 0.05, 0.9]]])
    types = relations.jointly(np.array([[0.6, 0.4]]), np.array([[0.3, 0.7]]), edited, given_types)
    assert [own.item() for own in types] == [1, 1, 2]

    chance = np.random.default_rng(0)
    for _ in range(10):
        persons, works, ties = (chance.dirichlet([1] * n, shape) for n, shape in ((2, 2), (2, 2), (3, (2, 2))))  # fmt: skip

        def probability(own, persons=persons, works=works, ties=ties):
            pairs = zip(itertools.product((0, 1), (0, 1)), own[4:], strict=True)
            tied = [ties[p, w, r] * given_types[own[p], own[2 + w], r] for (p, w), r in pairs]
            return np.prod([*persons[[0, 1], own[:2]], *works[[0, 1], own[2:4]], *tied])

        best = max(itertools.product(*[range(2)] * 4, *[range(3)] * 4), key=probability)
        found = relations.jointly(persons, works, ties, given_types)
        assert tuple(np.concatenate(found, axis=None)) == best


def every_tree(grammar, tags, symbol, start, stop):
    """Each as its log probability and its nodes."""

    def rest(item, at):
        if at == stop and item is not None:
            yield grammar.closing[item], []
        for following in np.flatnonzero(grammar.parents == symbol):
            step = (
                grammar.opening[following] if item is None else grammar.following[item, following]
            )
            for end in range(at + 1, stop + 1):
                for first, nodes in every_tree(grammar, tags, grammar.children[following], at, end):
                    for others, more in rest(following, end):
                        yield step + first + others, nodes + more

    if symbol >= tags.shape[1]:
        yield from ((score, [(symbol, start, stop), *nodes]) for score, nodes in rest(None, start))
    elif stop == start + 1:
        yield tags[start, symbol], [(symbol, start, stop)]


@pytest.mark.parametrize("seed", range(4))
def test_the_chart_agrees_with_enumeration(seed):
    chance = np.random.default_rng(seed)
    parents, children = np.array([[2, 0], [2, 1], [3, 1], [3, 2], [4, 0], [4, 2], [4, 3]]).T.copy()
    following = np.where(parents[:, None] == parents, np.log(chance.random((7, 7))), -np.inf)
    opening, closing = np.log(chance.random((2, 7)))
    grammar = chart.Grammar(parents, children, opening, following, closing)
    tags = 3 * np.log(chance.random((seed + 1, 2)))
    trees = list(every_tree(grammar, tags, 4, 0, len(tags)))
    best, nodes = max(trees)
    found, probability = chart.parse(grammar, tags, beam=np.inf)
    assert sorted(found) == sorted(nodes)
    assert probability == pytest.approx(np.exp(best) / sum(np.exp(own) for own, _ in trees))
    found, pruned = chart.parse(grammar, tags, beam=0.01)
    assert found[0] == (4, 0, len(tags)) and (seed == 0 or pruned > probability)


def test_trees_have_relations_and_witten_bell_trusts_what_varies_little():
    text = f"{person('Ost', 'U.')}: <title>Dorf</title>. In: <editor>West, E.</editor> (Hg.): <source>Land</source>"
    lessons = lessons_of([parse_markup(text)], *sift.TASK)
    [tree] = sift.trees_of(lessons)
    wrote, _, edited = (
        [f.names_of(own.category) for own in node.children] for node in tree.children
    )
    assert (wrote, edited) == ([["AUTHOR"], ["TITLE"]], [["EDITOR"], [], ["CONTAINER"]])
    smoothed = sift.witten_bell(np.array([[4, 0, 0], [2, 2, 0], [0, 0, 0]]), 1 / 3)
    assert np.allclose(smoothed.sum(axis=1), 1) and np.allclose(
        smoothed[:, 2], [1 / 15, 1 / 9, 1 / 3]
    )


def test_naive_bayes_decides_what_a_short_citation_points_to(pipeline):
    notes = [
        REFERENCES[2],
        "Dornbusch, Karl (1992): Vereine im Wandel. Opladen: Campus.",
        "Dornbusch, Nachbarn, S. 5.",
        "Dornbusch 1992, S. 7.",
        "Dornbusch, Meeresbiologie, S. 9.",
    ]
    text = "\n".join(f"{n} Vgl. {note}" for n, note in enumerate(notes, 1))
    [result] = results_of("parse", "--notes", "-", "--model", pipeline("sift"), input=text.encode())
    assert [own.get("reference") for own in result["mentions"]] == [0, 1, 0, 1, None]

    nlp = spacy.load(pipeline("sift"), config={"components.reference_segmenter.input": "notes"})
    nlp.get_pipe("author_crf").tagger.judge.counts[1] = 0  # as if no citation had ever pointed back
    assert [own.reference for own in spacy_authx.mentions(nlp(text))] == [0, 1, None, None, None]
