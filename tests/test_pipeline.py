"""The components, as spaCy's users meet them."""

import json
import pickle
import random
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest
import spacy
from spacy import displacy
from spacy.tokens import Doc, DocBin, Span

import spacy_authx
from spacy_authx.records.labels import COLORS
from tests.helpers import EXAMPLE, FAMILIES, PAPER, PROSE, REFERENCES, make_pdf

EXPECTED = [
    ("Andretta, G.", "AUTHOR", "Andretta", "G."),
    ("Baethge, M.", "AUTHOR", "Baethge", "M."),
]


def names(doc):
    return [(e.text, e.label_, e._.family_name, e._.given_name) for e in doc.ents]


def all_three(lang="de"):
    nlp = spacy.blank(lang)
    for name in ("reference_segmenter", "name_lexicon", "author_crf"):
        nlp.add_pipe(name)
    return nlp


@pytest.mark.parametrize("lang", ["de", "en", "xx"])
def test_each_person_is_one_entity(lang):
    doc = all_three(lang)(EXAMPLE)
    assert names(doc) == EXPECTED and doc.text == EXAMPLE
    assert [(e._.name_role, e._.name_confidence > 0.9) for e in doc.ents] == [("author", True)] * 2


def test_being_installed_imports_nothing_heavy():
    code = "import spacy, sys; spacy.blank('de'); print([m for m in sys.modules if m.startswith(('numba', 'spacy_authx.'))])"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout
    assert loaded.strip() == "['spacy_authx.pipeline', 'spacy_authx.pipeline.factories']"


def test_fields_and_records(nlp):
    doc = nlp(
        "Lathrop, S. M., & van Dyke, J. (2013). Waiting lists and trust. Journal of Social Policy, "
        "42(3), 60–84. https://doi.org/10.1000/jsp.2013.7"
    )
    [reference] = spacy_authx.references(doc)
    assert [(n.family, n.given) for n in reference.authors] == [
        ("Lathrop", "S. M."),
        ("van Dyke", "J."),
    ]
    assert (reference.type, reference.year, reference.doi) == (
        "article",
        "2013",
        "10.1000/jsp.2013.7",
    )
    assert {span.label_: span.text for span in doc.spans["reference_fields"]}.items() >= {
        "TITLE": "Waiting lists and trust", "CONTAINER": "Journal of Social Policy", "VOLUME": "42",
        "ISSUE": "3", "PAGES": "60–84",
    }.items()  # fmt: skip


def test_n_best_and_min_confidence():
    nlp, text = spacy.blank("de"), "Paul Werner Klaus, Martin (1990): Titel. Bonn."
    nlp.add_pipe("author_crf", config={"n_best": 3, "min_confidence": 0.999, "input": "references"})
    [reference] = spacy_authx.references(doc := nlp(text))
    probabilities = [reading.probability for reading in reference.readings]
    assert (
        len(probabilities) == 3
        and probabilities == sorted(probabilities, reverse=True)
        and sum(probabilities) <= 1
    )
    assert reference.readings[0].authors and not reference.authors and not doc.ents


@pytest.mark.parametrize(
    "text", ["", " \n ", "...", PROSE, PROSE * 5, "Angela Merkel besuchte 2005 Paris."]
)
def test_prose_is_left_untouched(nlp, text):
    assert nlp(text).to_bytes() == nlp.make_doc(text).to_bytes()


def test_spans_point_at_the_printed_characters():
    text = (
        "Literatur\nGr¨unewald, J¨org/Meier-\nKolthoff, Doro-\nthea (2002): Die Ge-\nsellschaft. Opladen.\n"
        + REFERENCES[2]
    )
    doc = all_three()(text)
    assert names(doc)[:2] == [
        ("Gr¨unewald, J¨org", "AUTHOR", "Grünewald", "Jörg"),
        ("Meier-\nKolthoff, Doro-\nthea", "AUTHOR", "Meier-Kolthoff", "Dorothea"),
    ]
    assert spacy_authx.references(doc)[0].title == "Die Gesellschaft"
    assert doc.spans["references"][1].text == REFERENCES[2]
    assert [span.text for span in doc.spans["reference_sections"]] == [
        text.removeprefix("Literatur\n")
    ]


def test_a_batch_gives_what_single_calls_give(nlp):
    texts = [EXAMPLE, PROSE, PAPER, "", *REFERENCES]
    for batched, text in zip(nlp.pipe(texts), texts, strict=True):
        ours, alone = (spacy_authx.references(doc) for doc in (batched, nlp(text)))
        for one, other in zip(ours, alone, strict=True):
            # The order in which a matrix product is summed depends on the size of the batch.
            assert one.confidence == pytest.approx(other.confidence, abs=0.002)
            assert one == replace(other, confidence=one.confidence)


def test_the_users_own_reference_spans_are_used(nlp):
    doc = nlp.make_doc(f"Siehe dazu {EXAMPLE}")
    doc.spans["references"] = [doc[2:]]
    assert names(nlp(doc)) == EXPECTED


def test_name_lexicon_keeps_overlapping_matches(tmp_path):
    (tmp_path / "names.tsv").write_text("Wagner\tMia\t3\nWagner\tMax\t1\n")
    nlp = spacy.blank("de")
    nlp.add_pipe("name_lexicon").initialize(list, names=tmp_path / "names.tsv")
    doc = nlp("Mia Wagner, Max Friedrich (2010)")
    assert [span.text for span in doc.spans["name_matches"]] == ["Mia Wagner", "Wagner, Max"]
    assert (doc[0]._.given_name_weight, doc[1]._.family_name_weight) == pytest.approx(
        np.log([4, 5])
    )
    assert doc[4]._.family_name_weight == 0


@pytest.mark.parametrize("way", ["disk", "bytes", "pickle", "processes", "docbin"])
def test_it_survives(way, tmp_path):
    nlp = all_three()
    if way == "disk":
        nlp.to_disk(tmp_path)
        nlp = spacy.load(tmp_path)
    elif way == "bytes":
        nlp = all_three().from_bytes(nlp.to_bytes())
    elif way == "pickle":
        nlp = pickle.loads(pickle.dumps(nlp))
    docs = list(nlp.pipe([EXAMPLE] * 3, n_process=2 if way == "processes" else 1, batch_size=1))
    if way == "docbin":
        docs = list(
            DocBin()
            .from_bytes(DocBin(docs=docs, store_user_data=True).to_bytes())
            .get_docs(nlp.vocab)
        )
    assert names(docs[2]) == EXPECTED and spacy_authx.references(docs[2])[0].year == "1994"
    assert nlp.get_pipe("name_lexicon").lexicon is nlp.get_pipe("author_crf").tagger.lexicon


def test_bare_initialize_keeps_the_packaged_model(nlp):
    nlp.initialize()
    assert names(nlp(EXAMPLE)) == EXPECTED


@pytest.mark.parametrize("first", [True, False])
def test_other_entities_stay_unless_they_overlap(first):
    nlp = spacy.blank("de")
    patterns = [{"label": "LOC", "pattern": "Göttingen"}, {"label": "MISC", "pattern": "M. 1994"}]
    nlp.add_pipe("entity_ruler").add_patterns(patterns)
    nlp.add_pipe("author_crf", first=first or None)
    assert names(nlp(EXAMPLE)) == [*EXPECTED, ("Göttingen", "LOC", None, None)]


@pytest.mark.parametrize("seed", range(5))
def test_splitting_tokens_damages_nothing(nlp, seed):
    chance, plain = random.Random(seed), nlp.make_doc(EXAMPLE)
    size = len(plain)
    doc = Doc(
        nlp.vocab, [t.text for t in plain], [bool(t.whitespace_) for t in plain],
        heads=[chance.randint(n + 1, size - 1) for n in range(size - 1)] + [size - 1],
        deps=["x"] * (size - 1) + ["ROOT"], tags=[f"T{n}" for n in range(size)],
        lemmas=[t.lower_ for t in plain], morphs=["Case=Nom"] * size, user_data={"kept": 1},
    )  # fmt: skip
    doc.spans["other"] = [Span(doc, 1, 6, "A", kb_id="Q1", span_id="s"), Span(doc, 7, size, "B")]
    doc.spans["other"].attrs["scores"] = [0.5, 0.25]
    doc.cats, doc.tensor = {"list": 1.0}, np.arange(size, dtype="f")[:, None]

    def view(starts):
        tokens = [
            (t.idx, t.head.idx, t.dep_, t.tag_, str(t.morph), doc.tensor[t.i, 0])
            for t in doc
            if t.idx in starts
        ]
        spans = [(s.text, s.label_, s.kb_id_, s.id_) for s in doc.spans["other"]]
        return (
            tokens,
            spans,
            doc.spans["other"].attrs,
            doc.cats,
            doc.user_data["kept"],
            doc[-2].lemma_,
            len(list(doc.sents)),
        )

    before = view(starts := {token.idx for token in doc})
    assert names(nlp(doc)) == EXPECTED and len(doc) > size
    assert view(starts) == before


def test_read_gives_layout_and_pages(nlp, tmp_path):
    paper = spacy_authx.read(make_pdf(tmp_path / "a.pdf", rows=12))
    nlp.max_length = 10
    for doc in (nlp(paper), *nlp.pipe([paper], n_process=2)):
        found = spacy_authx.references(doc)
        assert [[name.family for name in reference.authors] for reference in found] == FAMILIES
        assert (found[0].page, found[-1].page) == (1, 2)
    with pytest.raises(spacy_authx.ReadError, match=r"b\.pdf") as error:
        spacy_authx.read(tmp_path / "b.pdf")
    assert error.value.status == "unreadable"


def test_displacy_has_our_colours(nlp):
    assert COLORS["AUTHOR"] in displacy.render(nlp(EXAMPLE), style="ent", jupyter=False)


def test_bad_settings_fail_at_once():
    with pytest.raises(ValueError, match="auto, paper, references"):
        spacy.blank("de").add_pipe("author_crf", config={"input": "pdf"})


@pytest.mark.parametrize(
    "url",
    [
        "https://example.org/wiki/Air_(band)",
        "https://example.org/a_b?id=3&y=2020",
        "www.example.org/air/",
    ],
)
def test_links_stay_whole(nlp, url):
    [reference] = spacy_authx.references(nlp(f"Lee, K. (2020). Indoor air. Retrieved from {url}."))
    assert (reference.url, reference.year) == (url, "2020")


def test_an_edited_volume_has_a_title(nlp):
    [reference] = spacy_authx.references(nlp("Lena Voß (Hrsg.), Handbuch Wohnen, Wiesbaden 2003."))
    assert (reference.type, reference.title, reference.container) == (
        "book",
        "Handbuch Wohnen",
        None,
    )


def test_a_last_line_that_is_only_a_number(nlp):
    text = "References\n1. Ng TW, Wu X. Sleep among port workers. Occup Med. 2019;61(4):300-\n7.\n2. Lee K. Air. Lancet. 2001;3:1-9."
    assert [reference.pages for reference in spacy_authx.references(nlp(text))] == ["300-7", "1-9"]


def test_a_name_does_not_end_inside_a_bracket(nlp):
    doc = nlp("Ahlers, Regine (Ÿ¤¤¡) Aspekte der Arbeit. Lernen im Beruf. Wiesbaden: Campus.")
    assert [entity.text for entity in doc.ents] == ["Ahlers, Regine"]


@pytest.mark.parametrize("text", [REFERENCES[3], PAPER])
@pytest.mark.parametrize(
    "copied",
    [
        lambda doc: Doc.from_docs([doc]),
        lambda doc: doc[:].as_doc(),
        lambda doc: doc[:].as_doc(copy_user_data=True),
        lambda doc: Doc(doc.vocab).from_json(json.loads(json.dumps(doc.to_json()))),
        lambda doc: next(DocBin(docs=[doc]).get_docs(doc.vocab)),
    ],
    ids=["from_docs", "as_doc", "as_doc with user data", "json", "docbin without user data"],
)
def test_records_survive_a_copy(copied, text, nlp):
    doc = nlp(text)
    assert spacy_authx.references(copied(doc)) == spacy_authx.references(doc) != []


def test_records_of_joined_and_cut_docs():
    nlp = all_three()
    docs = list(nlp.pipe([*REFERENCES[:2], PROSE, PAPER]))
    records = [record for doc in docs for record in spacy_authx.references(doc)]
    assert spacy_authx.references(Doc.from_docs(docs)) == records
    for copy_user_data in (False, True):
        part = docs[-1].spans["references"][3].as_doc(copy_user_data=copy_user_data)
        assert spacy_authx.references(part) == [records[5]]


def test_another_models_records_are_kept_or_missed_aloud(trained):
    doc = spacy.load(trained)(REFERENCES[3])
    kept = Doc(doc.vocab).from_json(doc.to_json(underscore=["reference_record"]))
    assert spacy_authx.references(kept) == spacy_authx.references(doc)
    with pytest.raises(spacy_authx.AuthxError, match="lost its records"):
        spacy_authx.references(Doc(doc.vocab).from_json(doc.to_json()))
