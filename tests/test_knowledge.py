"""Name sources, through `kb build` and as the knowledge base reads them."""

import gzip
import json
import re
import unicodedata
import warnings

import pytest
import rdflib

from spacy_authx import AuthxError
from spacy_authx.names.knowledge_base import KnowledgeBase
from spacy_authx.names.sources import gnd
from spacy_authx.names.sources.syntaxes import SourceOptions
from tests.helpers import FAULTS, run, write

NAMES = [("Müller", "Jörg", 1), ("von Beyme", "Klaus", 1)]
TURTLE = unicodedata.normalize(
    "NFD",
    """@prefix g: <https://d-nb.info/standards/elementset/gnd#> .
_:early g:forename "Jörg" ; g:surname "Müller" .
<http://example.org/1> a g:DifferentiatedPerson ; g:preferredNameEntityForThePerson _:early ;
    g:variantNameEntityForThePerson [ g:forename "Joerg" ; g:surname "Mueller" ] .
<http://example.org/2> g:preferredNameEntityForThePerson [ g:forename "Klaus" ; g:prefix "von" ; g:surname "Beyme" ] .
<http://example.org/3> a g:UndifferentiatedPerson ; g:preferredNameEntityForThePerson [ g:forename "Uta" ; g:surname "Ost" ] .
<http://example.org/4> a g:DifferentiatedPerson ; g:preferredNameEntityForThePerson [ g:personalName "Homer" ] .
<http://example.org/2> a g:DifferentiatedPerson .
""",
)
# The thesis's selection, with the prefix that it left out.
QUERY = """PREFIX g: <https://d-nb.info/standards/elementset/gnd#>
SELECT ?family ?given WHERE {
    ?person a g:DifferentiatedPerson ; g:preferredNameEntityForThePerson ?name .
    ?name g:forename ?given ; g:surname ?surname . OPTIONAL { ?name g:prefix ?prefix }
    BIND(CONCAT(COALESCE(?prefix, ""), " ", ?surname) AS ?family)
}"""
GRAPH = rdflib.Graph().parse(data=TURTLE)
SOURCES = {
    "plain.tsv": "family\tgiven\tcount\nMüller\tJörg\t1\nvon Beyme\tKlaus\t1\n",
    "no header.tsv": "Müller\tJörg\nBeyme\tKlaus von\n",
    "excel.csv": "Unsere Autoren;;\r\n;;\r\nVORNAME;Name;Ort\r\nJörg;Müller;Köln\r\n;;\r\nKlaus;von Beyme;Ulm\r\n".encode("cp1252"),
    "wide.txt": "Last Name\tFirst Name\nMüller\tJörg\nvon Beyme\tKlaus\n".encode("utf-16"),
    "dspace.csv": 'id,dc.contributor.author[de],dc.title\n7,"Müller, Jörg||Beyme, Klaus von",Dorf\n',
    "totals.csv": "family,given,count\nMüller,Jörg,1.00E+00\nvon Beyme\0,Klaus,1.0\nTotal,,2\n",
    "prefixed.csv": "id,author_first_name,author_last_name\n1,Jörg,Müller\n2,Klaus,von Beyme\n",
    "german.csv": "Vorname des Autors;Autor Nachname\nJörg;Müller\nKlaus;von Beyme\n",
    "french.csv": "Prénom;Nom\nJörg;Müller\nKlaus;von Beyme\n",
    "two persons.csv": "Author 1 first name,Author 1 last name,Author 2 first name,Author 2 last name\nJörg,Müller,Klaus,von Beyme\n",
    "title.csv": "Autoren\nNachname;Vorname\nMüller;Jörg\nvon Beyme;Klaus\n",
    "title and no header.csv": "Autoren;\nStand 2020;\nMüller;Jörg\nvon Beyme;Klaus\n",
    "stray byte.tsv": "Müller\t".encode() + "Jörg\nvon Beyme\tKlaus\n".encode("cp1252"),
    "semicolons.csv": "Müller;Jörg\nvon Beyme;Klaus\n",
    "quoted.csv": '"Müller","Jörg",1\n"von Beyme","Klaus",1\n',
    "one column.txt": "Müller, Jörg\n\nBeyme, Klaus von\n",
    "one quoted column.csv": 'Name\n"Müller, Jörg"\n"Beyme, Klaus von"\n',
    "one unquoted column.csv": "Name\nMüller, Jörg\nBeyme, Klaus von\n",
    "catalogue.csv": 'title,authors\n"Ein Buch, neu","Müller, Jörg; Beyme, Klaus von (1934-2021)"\n',
    "packed.tsv.gz": gzip.compress("Müller\tJörg\nvon Beyme\tKlaus\n".encode()),
    "solr.xml": '<r><doc><str name="person">Müller, Jörg; Beyme, Klaus von</str><str name="title">A, B</str></doc></r>',
    "oai.xml": '<r xmlns:dc="http://purl.org/dc/elements/1.1/"><dc:creator>Müller, Jörg</dc:creator>'
    "<dc:contributor>Beyme, Klaus von</dc:contributor></r>",
    "marc.xml": '<record xmlns="http://www.loc.gov/MARC21/slim"><datafield tag="100"><subfield code="a">Müller, Jörg,</subfield>'
    '<subfield code="d">1950-</subfield></datafield><datafield tag="700"><subfield code="a">Beyme, Klaus &#152;von&#156;</subfield></datafield></record>',
    "a.bib": '@book{a, Author = {M{\\"u}ller, J\\"{o}rg and {Amt für Daten} and others}}\n@book{a, editor = "Klaus von Beyme"}',
    "a.ris": "TY  - BOOK\r\nAU  - Müller, Jörg\r\nED  - Beyme, Klaus von\r\nER  - \r\n",
    "a.json": json.dumps([{"author": [{"family": "Müller", "given": "Jörg"}], "editor": [{"family": "Beyme", "given": "Klaus", "dropping-particle": "von"}]}]),
    "gnd.ttl": TURTLE,
    "old.ttl.gz": gzip.compress(TURTLE.replace("https:", "http:").encode()),
    "gnd.nt": GRAPH.serialize(format="nt"),
    "gnd.rdf": GRAPH.serialize(format="xml"),
    "gnd.jsonld": GRAPH.serialize(format="json-ld"),
}  # fmt: skip


@pytest.mark.parametrize("name", SOURCES)
def test_every_source_gives_the_same_names(name, tmp_path):
    with warnings.catch_warnings():
        warnings.simplefilter("error", UserWarning)
        assert list(KnowledgeBase.build([write(tmp_path / name, SOURCES[name])])) == NAMES


@pytest.mark.parametrize("lag", [1, 1000])
def test_the_stream_agrees_with_sparql(lag, tmp_path, monkeypatch):
    monkeypatch.setattr(gnd, "LAG", lag)
    source = [write(tmp_path / "gnd.ttl", TURTLE)]
    assert (
        list(KnowledgeBase.build(source))
        == list(KnowledgeBase.build(source, SourceOptions(query=QUERY)))
        == NAMES
    )
    everything = KnowledgeBase.build(source, SourceOptions(all_persons=True, variants=True))
    assert [family for family, _, _ in everything] == ["Mueller", "Müller", "Ost", "von Beyme"]


def test_the_stream_agrees_with_sparql_on_real_records(shared):
    source = sorted((shared / "data/gnd").glob("lod-people*/*.ttl"))
    streamed, selected = (
        KnowledgeBase.build(source, SourceOptions(query=query)) for query in (None, QUERY)
    )
    assert list(streamed) == list(selected) and streamed.size > 10


def test_merging_trimming_and_exporting(tmp_path):
    write(tmp_path / "in/A.TSV", "Ost\tUta\t5\nWest\tUdo\t1\nMüller\tJörg\t2\n")
    run("kb", "build", tmp_path / "in", "-o", tmp_path / "first.kb")
    run(
        "kb",
        "build",
        tmp_path / "first.kb",
        "-",
        "--max-names",
        2,
        "-o",
        tmp_path / "kb",
        input=TURTLE.encode(),
    )
    assert (
        run("kb", "export", tmp_path / "kb").stdout.decode()
        == "family\tgiven\tcount\nMüller\tJörg\t3\nOst\tUta\t5\n"
    )


@pytest.mark.parametrize(
    "name, bad",
    [
        ("plain.tsv", "Ost\tUta\tmany\n"),
        ("a.bib", "@book{b, author = {Ost, Uta\n"),
        ("gnd.ttl", '<a> g:x "a" "b" .\n'),
    ],
)
def test_a_bad_record_is_reported_and_ends_nothing(name, bad, tmp_path):
    first, _, rest = SOURCES[name].partition("\n")
    with pytest.warns(UserWarning, match="bad record"):
        assert list(KnowledgeBase.build([write(tmp_path / name, f"{first}\n{bad}{rest}")])) == NAMES


@pytest.mark.parametrize(
    "content, cause",
    [
        ("", "empty"),
        ("Jörg Müller\nKlaus von Beyme\n", "told apart"),
        ("Spalte A;Spalte B\nJörg;Müller\nKlaus;Meier\nUte;Weiß\n", "seem to come first"),
        ("[{", "JSON"),
        ("<a/>", "No names"),
        ('Werk,Von wem\nDorf,"Lenz, Otto"\n', "told apart"),
        ("=100  1\\$aLenz, Otto\n=245  10$aDorf, Stadt\n", "told apart"),
        (gzip.compress(TURTLE.encode())[:-30], "cut short"),
    ],
)
def test_what_cannot_be_read_says_why(content, cause, tmp_path):
    with pytest.raises(AuthxError, match=cause):
        KnowledgeBase.build([write(tmp_path / "names", content)])


def test_initials_after_the_family_name(tmp_path):
    source = write(
        tmp_path / "a.csv", 'Authors,Title\n"Lenz O., de Brandt K.M.",Dorf\n"Ost, Uta B.",Stadt\n'
    )
    assert [name[:2] for name in KnowledgeBase.build([source])] == [
        ("Lenz", "O."),
        ("Ost", "Uta B."),
        ("de Brandt", "K.M."),
    ]


def test_xml_reads_no_other_file(tmp_path):
    secret = write(tmp_path / "secret.txt", "Geheim, Gerd")
    xml = f'<!DOCTYPE r [<!ENTITY e SYSTEM "{secret.as_uri()}">]><r><author>&e;</author><author>Ost, Uta</author></r>'
    assert list(KnowledgeBase.build([write(tmp_path / "a.xml", xml)])) == [("Ost", "Uta", 1)]


def test_the_goddag_shows_why_a_word_got_its_constraint(tmp_path):
    names = write(tmp_path / "names.tsv", "Wagner\tMia\nWagner\tMax\n")
    drawn = run(
        "kb",
        "match",
        "Mia Wagner, Max Friedrich (2010)",
        "--names",
        names,
        "--thesis",
        "-o",
        tmp_path / "g.json",
    )
    rows = [line.split() for line in drawn.stdout.decode().splitlines()]
    assert rows[1:5] == [
        ["Mia", "FN", "B-FN"],
        ["Wagner", "LN", "LN", "B-LN", "or", "I-LN"],
        ["Max", "FN", "I-FN"],
        ["Friedrich", "O"],
    ]
    assert json.loads((tmp_path / "g.json").read_bytes())["authors"] == [[0, 1], [1, 2]]


@pytest.mark.parametrize(
    "printed",
    [
        "Weber, Max Karl",
        "Weber, M. K.",
        "Weber MK",
        "M. Weber",
        "Max K. Weber",
        "WEBER, Max",
        "Karl Weber",
    ],
)
def test_every_printed_form_matches(printed, tmp_path):
    from spacy_authx.training.constraints import explain
    from spacy_authx.training.recipe import ConstraintSettings

    lexicon = KnowledgeBase.build([write(tmp_path / "names.tsv", "Weber\tMax Karl\n")]).lexicon
    *name, year = explain(f"{printed} (1922)", lexicon, ConstraintSettings())[1]
    assert [label[0] for label in name] == ["B"] + ["I"] * (len(name) - 1) and year == "O"


@pytest.mark.parametrize(
    "source",
    [
        "Vorname;Namenszusatz;Nachname\nKlaus;Freiherr von;Beyme\nUta;Dr.;Ost\n",
        "Vorname;Namenszusatz;Nachname\nKlaus;von;von Beyme\nUta;;Ost\nEva;von;\n",
        """<record><datafield tag="100"><subfield code="a">Beyme, Klaus von</subfield></datafield>
        <datafield tag="700" ind1="3"><subfield code="a">Fugger, Familie</subfield></datafield>
        <datafield tag="700" ind1="1"><subfield code="a">Ost, Uta</subfield></datafield></record>""",
    ],
)
def test_particles_in_a_column_and_families_in_marc(source, tmp_path):
    run("kb", "build", write(tmp_path / "names", source), "-o", tmp_path / "a.kb")
    rows = run("kb", "export", tmp_path / "a.kb").stdout.decode().splitlines()
    assert set(rows[1:]) == {"von Beyme\tKlaus\t1", "Ost\tUta\t1"}


@pytest.mark.parametrize("prefix", ["", "marc:"])
@pytest.mark.parametrize("declared", [True, False])
def test_indented_marc(prefix, declared, tmp_path):
    xml = (FAULTS / "indented-marc.xml").read_text("utf-8")
    xml = re.sub(r"<(/?)(?=\w)", rf"<\1{prefix}", xml if declared else xml.partition("\n")[2])
    xml = xml.replace("xmlns=", "xmlns:marc=") if prefix else xml
    run(
        "kb",
        "build",
        write(tmp_path / "names", unicodedata.normalize("NFD", xml)),
        "-o",
        tmp_path / "a.kb",
    )
    assert run("kb", "export", tmp_path / "a.kb").stdout.decode().splitlines()[1:] == [
        "Tessmer\tAndré\t1", "de Brugge\tWim\t1", "von Arnswald\tUte\t1"
    ]  # fmt: skip
