"""The exports of an index, read back by the programs that they are for."""

import csv
import io
import json
import os
import random
import re
import subprocess
import sys
from collections import Counter
from dataclasses import replace
from itertools import combinations, permutations
from pathlib import Path

import bibtexparser
import networkx
import pytest
import rispy
import wosfile

from spacy_authx.errors import AuthxError
from spacy_authx.export.index_formats import (
    INDEX_FORMATS,
    choose_index_format,
    index_outputs,
    write_collection,
)
from spacy_authx.index.networks.edges import NETWORKS
from spacy_authx.index.networks.network import build_network
from spacy_authx.index.rows import Citation, CitingPaper, Collection, Person, Work
from spacy_authx.readers.own_output import why_no_paper
from spacy_authx.records.reference import FIELDS, WORK_TYPES, Name, Reference

WRITTEN = [name for name, format in INDEX_FORMATS.items() if format.module]
GRAPH_READERS = {"gexf": networkx.read_gexf, "graphml": networkx.read_graphml}
ORCID = "0000-0002-1825-0097"
HOSTILE = [
    '=HYPERLINK("x")', "</node><b a='\"'>&amp; ]]> -->", "a\nER\n\nEF\nPT J", "ER", "a; b, c,, [d]",
    "a --- b ---- c", "\x00\x01\x0b\x85\u2028\ud800\uffff", " ", "Doi V2 DOI x", "ALL CAPITALS", "R",
    "orcid:1 doi:2", "汉字，；", "{\\}%", "x" * 300, "10.1000/a;b,c---d", "9-3", "0", "２００１", "-1",
]  # fmt: skip
USABLE = {
    "year": "2001", "date": "2001-02-03", "pages": "45", "doi": "10.1000/A", "volume": "3",
    "isbn": "978-3-16-148410-0", "pmid": "12", "arxiv": "2206.03971", "url": "https://example.org/a?b=c",
}  # fmt: skip


def collected(references, persons, papers):
    """Works count from W1. `papers` are (source, its work, {cited work: mentions}), by number."""
    works = {number: Work(f"W{number}", own) for number, own in enumerate(references, 1)}
    citing = []
    for source, own, cited in papers:
        citing.append(CitingPaper(source, works[own]))
        for number, mentions in cited.items():
            work = works[number]
            is_own = bool(creators(work) & creators(works[own]))
            citing[-1].citations.append(Citation(work, mentions, is_own))
            work.papers += 1
            work.mentions += mentions
            work.self_citations += is_own
    for person in persons:
        person.papers = sum(any(person.id in creators(c.work) for c in p.citations) for p in citing)
    works, persons = (sorted(rows, key=lambda r: -r.papers) for rows in (works.values(), persons))
    return Collection(works, persons.copy, citing)


def creators(work):
    return {name.person for name in work.reference.authors or work.reference.editors}


@pytest.fixture
def collection():
    persons = [
        Person("P1", "Weber", "Max", gnd="118629743"),
        Person("P2", "Müller", "Hans-Peter", orcid=ORCID),
        Person("P3", "Ost", "Ute"),
        Person("P4", "Falk", "Eva"),
        Person("P5", literal="Amt für Arbeit, Bau und Verkehr"),
    ]
    weber, mueller, ost, falk, office = (
        Name(p.family or None, p.given or None, None, p.literal or None, person=p.id, orcid=p.orcid)
        for p in persons
    )
    journal = {"type": "article", "container": "Soziale Welt", "year": "2001", "volume": "52"}
    references = [
        Reference("", authors=[weber], type="book", year="1922", label="7", title="Wirtschaft und Gesellschaft. Grundriss der verstehenden Soziologie"),
        Reference("", authors=[mueller, falk], title="Wege", pages="101-20", doi="10.1000/abc", **journal),
        Reference("", authors=[mueller], title="Umwege", pages="45", **journal),
        Reference("", authors=[office], type="report", title="Bericht"),
        Reference("", authors=[ost, mueller], type="article", year="2005", title="Nachbarn", container="Leviathan"),
        Reference("papers/unknown.pdf"),
        Reference("papers/empty.pdf"),
    ]  # fmt: skip
    papers = [
        ("papers/wege.pdf", 2, {1: 1, 4: 0}),
        ("papers/nachbarn.pdf", 5, {1: 3, 2: 2, 3: 1}),
        ("papers/unknown.pdf", 6, {1: 1, 2: 1}),
        ("papers/empty.pdf", 7, {}),
    ]
    return collected(references, persons, papers)


def random_collection(seed):
    """It has bodies, repeated names, editors, papers that cite nothing and two that are one work."""
    rng = random.Random(seed)
    persons = [Person(f"P{n}", "Ost", literal="Amt" * (n < 2)) for n in range(rng.randint(3, 20))]

    def names():
        return [Name("Ost", person=p.id) for p in rng.choices(persons, k=rng.choice((0, 1, 2, 6)))]

    references = [Reference("", authors=names(), editors=names()) for _ in range(12)]
    papers = []
    for own in rng.choices(range(1, 13), k=rng.randint(0, 9)):
        cited = rng.sample(range(1, 13), rng.randint(0, 6))
        papers.append((f"{own}.pdf", own, {n: rng.randint(0, 3) for n in cited if n != own}))
    return collected(references, persons, papers)


@pytest.fixture(scope="module")
def hostile():
    """Any field is missing, usable or hostile."""
    rng = random.Random(0)

    def text(usable):
        return rng.choice([None, usable, rng.choice(HOSTILE)])

    def names():
        return [
            Name(text("Ost"), text("U."), text(None), text(None), person=p.id, orcid=text(ORCID))
            for p in rng.choices(persons, k=rng.randint(0, 2))
        ]

    persons = [Person(f"P{n}", own, own, gnd=own) for n, own in enumerate(HOSTILE)]
    references = [
        Reference(
            text("") or "",
            authors=names(),
            editors=names(),
            type=rng.choice([None, *WORK_TYPES]),
            **{name: text(USABLE.get(name, "Wege")) for name in FIELDS},
        )
        for _ in range(200)
    ]
    papers = [
        (source, own, dict.fromkeys(set(range(own % 20 + 1, 201, 20)) | {200} - {own}, 1))
        for own, source in enumerate(HOSTILE, 1)
    ]
    return collected(references, persons, papers)


@pytest.fixture(params=["collection", "hostile"])
def either(request):
    return request.getfixturevalue(request.param)


def written(collection, format, **options):
    stream = io.BytesIO()
    write_collection(collection, format, stream, **options)
    return stream.getvalue()


def saved(collection, format, folder):
    (folder / format).write_bytes(written(collection, format))
    return folder / format


def table(collection, format):
    return list(csv.DictReader(io.StringIO(written(collection, format).decode(), newline="")))


def weights_of(network):
    ids, edges = [node.id for node in network.nodes], list(network.edges())
    ends = tuple if network.is_directed else frozenset
    weights = {ends((ids[edge[0]], ids[edge[1]])): edge[2] for edge in edges}
    assert len(weights) == len(edges) == network.n_edges
    assert {id for pair in weights for id in pair} == set(ids)
    return weights


def counted(collection, name):
    """The slow and obvious way."""
    weights, cited_by = Counter(), {}
    bodies = {person.id for person in collection.persons() if person.literal}
    for paper in collection.papers:
        works = [citation.work for citation in paper.citations]
        cited_by.setdefault(paper.work.id, set()).update(work.id for work in works)
        if name == "citation":
            weights |= Counter(
                {(paper.work.id, c.work.id): c.mentions or 1 for c in paper.citations}
            )
        elif name == "co-citation":
            weights.update(frozenset((a.id, b.id)) for a, b in combinations(works, 2))
        elif name == "author-co-citation":
            pairs = {
                frozenset((a, b))
                for one, other in permutations(works, 2)
                for a in creators(one) - bodies
                for b in creators(other) - bodies - {a}
            }
            weights.update(pairs)
    if name == "coupling":
        for a, b in combinations(cited_by, 2):
            weights[frozenset((a, b))] = len(cited_by[a] & cited_by[b])
    return weights


@pytest.mark.parametrize("name", NETWORKS)
def test_weights_agree_with_counting(name, monkeypatch):
    for seed in range(24):
        monkeypatch.setattr("spacy_authx.index.networks.edges.BLOCK", 25 if seed % 2 else 1000)
        monkeypatch.setattr("spacy_authx.index.networks.edges.CROWD", 1 + seed % 4)
        collection, least = random_collection(seed), 1 + seed % 3
        expected = {pair: n for pair, n in counted(collection, name).items() if n >= least}
        assert weights_of(build_network(collection, name, min_weight=least)) == expected, seed


@pytest.mark.parametrize(
    ("name", "top", "ids"),
    [
        ("citation", 1, {"W1", "W2", "W5", "W6"}),
        ("co-citation", 2, {"W1", "W2"}),
        ("coupling", 2, {"W5", "W6"}),
        ("author-co-citation", 2, {"P1", "P2"}),
    ],
)
def test_top_keeps_the_main_nodes_and_their_weights(collection, name, top, ids):
    network = build_network(collection, name, top=top)
    assert {node.id for node in network.nodes} == ids
    assert weights_of(network).items() <= counted(collection, name).items()


def test_co_authors_are_not_co_cited_however_many():
    persons = [Person(f"P{n}", "Ost") for n in range(3001)]
    names = [Name("Ost", person=person.id) for person in persons]
    references = [Reference("", authors=names[1:]), Reference("", authors=names[:1]), Reference("")]
    works = [Work(f"W{n}", reference) for n, reference in enumerate(references)]
    papers = [CitingPaper("a.pdf", works[2], [Citation(works[0]), Citation(works[1])])] * 500
    weights = weights_of(
        build_network(Collection(works, persons.copy, papers), "author-co-citation")
    )
    assert weights == {frozenset(("P0", person.id)): 500 for person in persons[1:]}


def test_too_many_edges_are_refused(collection, monkeypatch):
    monkeypatch.setattr("spacy_authx.index.networks.network.MAX_EDGES", 3)
    with pytest.raises(AuthxError, match=r"more than 3 edges.*--min-weight.*--top"):
        build_network(collection, "co-citation")
    assert build_network(collection, "co-citation", min_weight=2).n_edges == 1


@pytest.mark.parametrize("format", GRAPH_READERS)
def test_networkx_reads_the_attributes(collection, format):
    graph = GRAPH_READERS[format](io.BytesIO(written(collection, format)))
    assert graph.nodes["W2"] == {
        "label": "Müller 2001: Wege", "title": "Wege", "year": 2001, "doi": "10.1000/abc",
        "citing_papers": 2, "mentions": 3, "self_citations": 1, "in_collection": True,
    }  # fmt: skip
    assert graph.nodes["W1"]["label"] == "Weber 1922: Wirtschaft und Gesellschaft. Grundriss…"
    assert graph.nodes["W6"]["label"] == "unknown.pdf"
    for *_, values in graph.edges(data=True):
        values.pop("id", None)
    assert graph.edges["W5", "W2"] == {"weight": 2, "mentions": 2, "self_citation": True}
    assert graph.edges["W2", "W4"] == {"weight": 1, "mentions": 0, "self_citation": False}
    content = written(collection, format, network="author-co-citation")
    persons = GRAPH_READERS[format](io.BytesIO(content)).nodes
    assert (persons["P1"]["gnd"], persons["P2"]["orcid"]) == ("118629743", ORCID)


@pytest.mark.parametrize("name", NETWORKS)
@pytest.mark.parametrize("format", GRAPH_READERS)
def test_networkx_reads_every_network(either, format, name):
    graph = GRAPH_READERS[format](io.BytesIO(written(either, format, network=name)))
    ends = tuple if graph.is_directed() else frozenset
    assert {ends((a, b)): n for a, b, n in graph.edges(data="weight")} == +counted(either, name)
    labels = {node.id: node.label for node in build_network(either, name).nodes}
    assert dict(graph.nodes(data="label")) == labels
    assert len(set(labels.values())) == len(labels)


@pytest.mark.parametrize("name", NETWORKS)
def test_vosviewer_gets_what_it_asks_for(either, name):
    network = json.loads(written(either, "vosviewer", network=name))["network"]
    items, links = network["items"], network["links"]
    ids = {item["id"] for item in items}
    assert len(ids) == len(items) >= 3 and all(ids)
    assert {link[end] for link in links for end in ("source_id", "target_id")} == ids
    assert Counter(link["strength"] for link in links) == Counter((+counted(either, name)).values())
    for item in items:
        assert all(type(n) is int and n >= 0 for n in (item["weights"] | item["scores"]).values())
        assert item["label"] and not set("<>\"'") & set(item["description"] + item.get("url", ""))


@pytest.mark.parametrize(
    ("format", "options", "message"),
    [
        ("vosviewer", {"network": "co-citation", "top": 2}, "VOSviewer refuses.*only two items"),
        ("vosviewer", {"min_weight": 9}, "VOSviewer refuses.*has no links"),
        ("gexf", {"top": 0}, "1 or more"),
        ("gexf", {"network": "friends"}, "Unknown network"),
        ("wos", {"top": 5}, "wos holds no network"),
        ("opencitations", {}, "two tables"),
    ],
)
def test_a_refusal_writes_nothing(collection, format, options, message):
    stream = io.BytesIO()
    with pytest.raises(AuthxError, match=message):
        write_collection(collection, format, stream, **options)
    assert not stream.getvalue()


def test_an_empty_collection():
    empty = Collection([], list, [])
    for name in NETWORKS:
        for format, read in GRAPH_READERS.items():
            assert not read(io.BytesIO(written(empty, format, network=name)))
    assert json.loads(written(empty, "csl-json")) == []
    with pytest.raises(AuthxError, match="empty table"):
        written(empty, "opencitations-meta")


def test_wosfile_reads_the_papers(collection, tmp_path):
    records = {r["UT"]: r for r in wosfile.records_from(saved(collection, "wos", tmp_path))}
    assert records["AUTHX:W5"]["CR"] == [
        "Muller HP, 2001, SOZIALE WELT W3, V52, P45",
        "Muller HP, 2001, SOZIALE WELT, V52, P101, DOI 10.1000/abc",
        "Weber M, 1922, WIRTSCHAFT UND GESELLSCHAFT GRUNDRISS DER VERSTEHENDEN SOZIOLOGIE",
    ]
    cited = records["AUTHX:W2"]
    assert cited.record_id in records["AUTHX:W6"]["CR"]
    assert (cited["AF"], cited["EP"]) == (["Müller, Hans-Peter", "Falk, Eva"], "120")
    assert records["AUTHX:W7"]["TI"] == "empty.pdf"


def test_each_work_has_one_line_that_bibliometrix_can_link(either, tmp_path):
    path = saved(either, "wos", tmp_path)
    records = list(wosfile.records_from(path))
    assert not re.search(r";|---|^(?!ER|EF).. ?$", path.read_text("utf-8"), re.MULTILINE)
    heads = {}  # what bibliometrix keeps of a line, and the papers that have it
    for record, paper in zip(records, either.papers, strict=True):
        assert len(record.get("CR", [])) == len(paper.citations) == int(record["NR"])
        for line in record.get("CR", []):
            head = re.split(r"V\d|DOI ", line.upper())[0].rstrip(", ").split(", P")
            head = ", P".join(head[:-1] if head[-1].isdecimal() else head)
            assert len(head) > 10 and head.count(",") == 2
            heads.setdefault(head, []).append(line)
    assert all(len(set(lines)) == 1 for lines in heads.values())
    assert sorted(map(len, heads.values())) == sorted(w.papers for w in either.works if w.papers)
    for record, paper in zip(records, either.papers, strict=True):
        own = f"{record['AU'][0].replace(',', '')}, {record.get('PY', 'NA')}, {record['SO']}"
        dois = [line.partition(", DOI ")[2] for line in heads.get(own.upper(), [])]
        assert dois == [record.get("DI", "")] * paper.work.papers


def test_opencitations_rows(collection):
    rows = {row["id"]: row for row in table(collection, "opencitations-meta")}
    assert rows["doi:10.1000/abc temp:W2"] == {
        "id": "doi:10.1000/abc temp:W2", "title": "Wege", "pub_date": "2001", "venue": "Soziale Welt",
        "author": f"Müller, Hans-Peter [orcid:{ORCID}]; Falk, Eva", "volume": "52", "issue": "",
        "page": "101-120", "type": "journal article", "publisher": "", "editor": "",
    }  # fmt: skip
    assert rows["temp:W3"]["page"] == "45-45"
    undated = rows["temp:W4"]
    assert undated["author"] == "Amt für Arbeit Bau und Verkehr"
    assert (undated["pub_date"], undated["type"]) == ("", "archival document")


def test_opencitations_loses_no_citation_and_has_no_formula(either):
    works, citations = table(either, "opencitations-meta"), table(either, "opencitations-cits")
    assert len(citations) == sum(len(paper.citations) for paper in either.papers)
    named = {row[end] for row in citations for end in ("citing_id", "cited_id")}
    assert sorted(row["id"] for row in works) == sorted(named)
    assert not any(cell.startswith(tuple("=+-@")) for row in works for cell in row.values())


def printed_by_readers(script, *arguments):
    """These readers cannot be installed beside this package. `scripts/check-readers` has them."""
    python = os.environ.get("SPACY_AUTHX_READERS")
    if not python:
        pytest.skip("SPACY_AUTHX_READERS names no Python with oc-validator and bibx")
    done = subprocess.run([python, "-c", script, *arguments], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout.splitlines()[-1])


VALIDATE = """
import json, sys
from oc_validator.main import ClosureValidator, Validator
meta, cits, reports = sys.argv[1:]
offline = {"verify_id_existence": False}
alone = [Validator(table, reports, **offline).validate() for table in (meta, cits)]
both = ClosureValidator(meta, reports, cits, reports, meta_kwargs=offline, cits_kwargs=offline)
print(json.dumps([*alone, *both.validate()]))
"""
READ_WITH_BIBX = """
import json, sys, bibx
with open(sys.argv[1], encoding="utf-8") as file:
    pairs = bibx.read_wos(file).citation_pairs
print(json.dumps([[citing.title, cited.title, cited.year] for citing, cited in pairs]))
"""


def test_the_validator_of_opencitations_passes_both_tables(either, tmp_path):
    tables = [saved(either, f"opencitations-{part}", tmp_path) for part in ("meta", "cits")]
    verdicts = printed_by_readers(VALIDATE, *tables, tmp_path)
    assert verdicts == [True] * 4, [path.read_text("utf-8") for path in tmp_path.glob("*.txt")]


def test_bibx_links_a_paper_of_the_collection(collection, hostile, tmp_path):
    pairs = printed_by_readers(READ_WITH_BIBX, saved(collection, "wos", tmp_path))
    assert ["Nachbarn", "Wege", 2001] in pairs and ["Wege", None, 1922] in pairs
    assert printed_by_readers(READ_WITH_BIBX, saved(hostile, "wos", tmp_path))


def test_a_bibliography_has_each_known_work_once(collection, hostile):
    items = json.loads(written(collection, "csl-json"))
    assert len(items) == 5 and not any("citation-label" in item for item in items)
    for own, n_works in ((collection, 5), (hostile, 200)):
        keys = [item["id"] for item in json.loads(written(own, "csl-json"))]
        assert keys == sorted(set(keys)) and len(keys) == n_works
        entries = bibtexparser.parse_string(written(own, "bibtex").decode()).entries
        assert [entry.key for entry in entries] == keys
        assert [record["id"] for record in rispy.loads(written(own, "ris").decode())] == keys


def test_keys_stay_when_works_are_added_or_completed(collection):
    def titles():
        items = json.loads(written(collection, "csl-json"))
        return {item["id"]: (item["title"], item.get("edition")) for item in items}

    before, most_cited = titles(), collection.works[0]
    collection.works.insert(0, Work("W10", replace(most_cited.reference, edition="5"), 99))
    most_cited.reference = replace(most_cited.reference, text="[3] Weber", place="Tübingen")
    assert before.items() < titles().items()


@pytest.mark.parametrize("format", WRITTEN)
def test_no_export_is_read_as_a_paper(collection, format):
    assert why_no_paper(written(collection, format))


@pytest.mark.parametrize(
    ("name", "path", "network", "format"),
    [
        (None, None, None, "jsonl"),
        (None, None, "coupling", "gexf"),
        (None, "a.JSON", None, "csl-json"),
        (None, "a.json", "Cocitation", "vosviewer"),
        ("json", None, "bibliographic coupling", "vosviewer"),
        (None, "a.txt", None, "wos"),
        ("Web of Science", "a.bib", None, "wos"),
        ("bib", None, None, "bibtex"),
        ("Gephi", None, None, "gexf"),
        ("opencitations_cits", "a.csv", None, "opencitations-cits"),
    ],
)
def test_choosing_a_format(name, path, network, format):
    path = path and Path(path)
    assert choose_index_format(name, path, network) == format
    assert index_outputs(name, path, network) == [(format, path)]


@pytest.mark.parametrize(
    ("name", "path", "network", "message"),
    [
        ("pajek", None, None, "Unknown format 'pajek'"),
        (None, "a.csv", None, "extension .csv.*opencitations"),
        (None, "a.bib", "citation", "bibtex holds no network. Choose from gexf"),
        ("opencitations", None, None, "two tables"),
    ],
)
def test_a_choice_that_cannot_be_met(name, path, network, message):
    with pytest.raises(AuthxError, match=message):
        index_outputs(name, path and Path(path), network)


def test_opencitations_means_both_tables():
    assert index_outputs("OpenCitations", Path("out/x.csv"), None) == [
        ("opencitations-meta", Path("out/x-meta.csv")),
        ("opencitations-cits", Path("out/x-cits.csv")),
    ]


def test_the_table_of_formats_is_cheap_to_import():
    script = "import sys, spacy_authx.export.index_formats; sys.exit('numpy' in sys.modules)"
    subprocess.run([sys.executable, "-c", script], check=True)
