"""Each format, read back by an independent reader."""

import base64
import csv
import gzip
import io
import json
import re
import shutil
import subprocess
from xml.etree import ElementTree

import bibtexparser
import pytest
import rispy
import spacy
from spacy.tokens import DocBin

import spacy_authx
from spacy_authx import Name, Reference, Result
from spacy_authx.records.jsonl import from_line
from spacy_authx.records.reference import WORK_TYPES
from tests.helpers import FAMILIES, FAULTS, PAPER, results_of, run, write

NASTY = "=1+1 </script><b onclick=x>&amp; \\input{x} 50% $a_b$ } \x0b end"
AUTHORS = [
    Name("von Beyme", "Klaus"),
    Name("King", "M. L.", "Jr."),
    Name("Dörr", "H.-J."),
    Name(literal="Food and Drug Office"),
]
CHAPTER = Reference(
    "printed text", authors=AUTHORS, editors=[Name("Ost", "Uta")], type="chapter", year="1997",
    title="Der Gesetzgeber", container="Ein Band", pages="3–9", publisher="Campus", place="Opladen",
)  # fmt: skip
RESULTS = [
    Result(
        "a.pdf",
        references=[CHAPTER, CHAPTER, Reference(NASTY, authors=[Name("@x", "-y")], title=NASTY)],
    ),
    Result("b.pdf", "no_text", "It is a scan."),
]
CSL = [
    {"family": "von Beyme", "given": "Klaus"},
    {"family": "King", "given": "M. L.", "suffix": "Jr."},
    {"family": "Dörr", "given": "H.-J."},
    {"literal": "Food and Drug Office"},
]


@pytest.fixture
def saved(tmp_path):
    def save(name, results=RESULTS):
        spacy_authx.write(results, tmp_path / name)
        return tmp_path / name

    return save


@pytest.mark.skipif(not shutil.which("pandoc"), reason="needs pandoc")
@pytest.mark.parametrize("name, reader", [("a.bib", "bibtex"), ("a.json", "csljson")])
def test_pandoc_gets_the_same_names(saved, name, reader):
    done = subprocess.run(
        ["pandoc", "-f", reader, "-t", "csljson", saved(name)], capture_output=True, check=True
    )
    items = json.loads(done.stdout)
    for person in items[0]["author"]:
        for key in ("dropping-particle", "non-dropping-particle"):
            if key in person:
                person["family"] = f"{person.pop(key)} {person['family']}"
        person.pop("comma-suffix", None)
    assert items[0]["author"] == CSL and items[0]["editor"] == [{"family": "Ost", "given": "Uta"}]
    printed = items[0]["annote" if reader == "bibtex" else "note"]
    assert (items[0]["type"], printed) == ("chapter", "printed text")
    assert len({item["id"] for item in items}) == 3
    assert "\\input" in items[2]["title"] and "50%" in items[2]["title"]


def test_bibtex_has_no_command_from_a_paper(saved):
    library = bibtexparser.parse_file(saved("a.bib"))
    assert not library.failed_blocks and len(library.entries) == 3
    assert (
        library.entries[0]["author"]
        == "von Beyme, Klaus and King, Jr., M. L. and Dörr, H.-J. and {Food and Drug Office}"
    )
    assert all(
        command.startswith("text")
        for command in re.findall(r"\\([a-z]+)", library.entries[2]["title"])
    )


def test_ris(saved):
    first, _, last = rispy.loads(saved("a.ris").read_text(encoding="utf-8"))
    assert first["authors"] == [
        "von Beyme, Klaus",
        "King, M. L., Jr.",
        "Dörr, H.-J.",
        "Food and Drug Office",
    ]
    assert (first["type_of_reference"], first["secondary_authors"], first["end_page"]) == (
        "CHAP",
        ["Ost, Uta"],
        "9",
    )
    assert last["notes"] == [NASTY.replace("\x0b", " ")]


def test_tei(saved):
    tei = {"": "http://www.tei-c.org/ns/1.0"}
    first, _, last = ElementTree.parse(saved("a.xml")).findall(
        "text/back/div/listBibl/biblStruct", tei
    )
    assert [list(author.itertext()) for author in first.findall("analytic/author", tei)] == [
        ["Klaus", "von Beyme"], ["M. L.", "King", "Jr."], ["H.-J.", "Dörr"], ["Food and Drug Office"]
    ]  # fmt: skip
    assert first.findtext("monogr/editor/persName/surname", namespaces=tei) == "Ost"
    assert first.find("monogr/imprint/date", tei).get("when") == "1997"
    assert last.findtext("note", namespaces=tei) == NASTY.replace("\x0b", " ")


def test_csv_has_a_row_for_each_name_and_no_formula(saved):
    content = saved("a.csv").read_bytes()
    rows = list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"), newline=""), delimiter=";"))
    assert content.startswith(b"\xef\xbb\xbf") and len(rows) == 12
    assert [(row["family"], row["role"]) for row in rows[2:5]] == [
        ("Dörr", "author"),
        ("", "author"),
        ("Ost", "editor"),
    ]
    assert not any(cell.startswith(tuple("=+-@")) for row in rows for cell in row.values())
    assert (rows[-1]["source"], rows[-1]["status"]) == ("b.pdf", "no_text")


@pytest.mark.parametrize("format", ["bibtex", "ris", "csl-json", "csv"])
def test_the_entries_in_the_static_view_make_up_each_export(format, saved):
    """tests/page has the view in a browser."""
    results = [RESULTS[0], Result("c.pdf", references=[CHAPTER] * 600)]
    page = saved("a.html", results).read_text("utf-8")
    data = json.loads(re.search(r'id="data">(.*?)</script>', page, re.DOTALL)[1])
    chunks = (json.loads(gzip.decompress(base64.b64decode(own))) for own in data["references"])
    frame = data["formats"][format]
    entries = frame["separator"].join(own["entries"][format] for chunk in chunks for own in chunk)
    wanted = saved("a" + frame["suffix"], results).read_bytes().decode()
    assert (frame["head"] + entries + frame["tail"]).split() == wanted.split()


@pytest.mark.parametrize("extension", ["jsonl", "csv", "json", "bib", "ris", "xml", "html"])
def test_convert_gives_what_extract_gives(extension, tmp_path):
    paper, direct, converted = (
        write(tmp_path / "a.txt", PAPER),
        tmp_path / f"a.{extension}",
        tmp_path / f"b.{extension}",
    )
    run("extract", paper, "-o", direct)
    run("convert", "-", "-o", converted, input=run("extract", paper).stdout)
    assert direct.read_bytes() == converted.read_bytes() and b"Brandhorst" in direct.read_bytes()


def test_docbin(tmp_path):
    run("extract", write(tmp_path / "a.txt", PAPER), "-o", tmp_path / "a.spacy")
    nlp = spacy.blank("de")
    nlp.add_pipe("author_crf")
    [doc] = DocBin().from_disk(tmp_path / "a.spacy").get_docs(nlp.vocab)
    assert [e._.family_name for e in doc.ents if e.label_ == "AUTHOR"] == [
        name for own in FAMILIES for name in own
    ]
    assert len(doc.spans["references"]) == len(spacy_authx.references(doc)) == 6
    assert "1.000" in run("evaluate", tmp_path / "a.spacy").stdout.decode().splitlines()[-1]


def test_docbin_is_as_spacy_writes_it(saved, tmp_path):
    glued = Reference("SmithJ 1990", authors=[Name("Smith", "J", span=(0, 6))])
    glued.spans = [(0, 6, "AUTHOR"), (0, 5, "FAMILY"), (5, 6, "GIVEN")]
    results = saved("a.jsonl", [Result("a.pdf", references=[glued]), Result("empty.pdf")])
    run("convert", results, "-o", tmp_path / "a.spacy")
    ours = DocBin().from_disk(tmp_path / "a.spacy")
    docs = list(ours.get_docs(spacy.blank("de").vocab))
    assert [[token.text for token in doc] for doc in docs] == [["Smith", "J", "1990"], []]
    theirs = DocBin(["ENT_IOB", "ENT_TYPE"], store_user_data=True, docs=docs)
    for field in ("version", "attrs", "cats", "flags", "span_groups"):
        assert list(getattr(ours, field)) == list(getattr(theirs, field))
    assert [own.tolist() for own in ours.tokens] == [own.tolist() for own in theirs.tokens]


def test_a_windows_console_gets_what_it_can_show(saved):
    results = saved(
        "a.jsonl", [Result("a.pdf", references=[Reference("x", authors=[Name("Żółć", "Jörg")])])]
    )
    table, data = (
        run("convert", results, *options, env={"PYTHONIOENCODING": "cp1252"}).stdout
        for options in (["--format", "table"], [])
    )
    assert "?ó??, Jörg".encode("cp1252") in table and "Żółć".encode() in data


def test_authors_are_folded_and_initials_joined(saved):
    def paper(*authors, editors=()):
        return Result(
            "doc 1", references=[Reference("x", authors=list(authors), editors=list(editors))]
        )

    results = saved(
        "a.jsonl",
        [
            paper(
                Name("von Beyme", "Klaus"),
                Name("Weber", "Max"),
                Name("Weber", "Marianne"),
                Name(literal="OECD"),
            ),
            paper(
                Name("BEYME", "Klaus von"),
                Name("Weber", "M."),
                editors=[Name("v. Beyme", "K.", inherited=True)],
            ),
            paper(Name("Weber", "Hans-Jörg"), editors=[Name("Weber", "HJ")]),
        ],
    )
    rows = [tuple(row.values()) for row in results_of("authors", results, "--format", "jsonl")]
    beyme = ["von Beyme, Klaus", "BEYME, Klaus von", "v. Beyme, K."]
    assert rows == [
        ("von Beyme", "Klaus", 2, 0, 2, False, beyme, ""),
        ("Weber", "Hans-Jörg", 1, 0, 1, False, ["Weber, Hans-Jörg", "Weber, HJ"], ""),
        ("Weber", "M.", 1, 0, 1, True, ["Weber, M."], ""),
        ("Weber", "Marianne", 1, 0, 1, False, ["Weber, Marianne"], ""),
        ("Weber", "Max", 1, 0, 1, False, ["Weber, Max"], ""),
        ("", "", 1, 0, 1, False, ["OECD"], "OECD"),
    ]
    _, first, *_ = run("authors", results).stdout.decode("utf-8-sig").splitlines()
    assert first.startswith("von Beyme,Klaus,2,0,2,false,")


def exported(path, format):
    return run("parse", path, "--format", format).stdout.decode("utf-8-sig")


@pytest.mark.parametrize(
    "format, separator, decimal_mark", [("csv", ";", ","), ("csv-comma", ",", ".")]
)
def test_csv_has_every_reference(format, separator, decimal_mark):
    rows = list(
        csv.DictReader(io.StringIO(exported(FAULTS / "nameless.txt", format)), delimiter=separator)
    )
    assert [row["text"] for row in rows] == (FAULTS / "nameless.txt").read_text(
        "utf-8"
    ).splitlines()
    assert re.fullmatch(rf"[01][{decimal_mark}]\d+", rows[0]["confidence"])


def test_csv_does_not_repeat_a_long_text(saved):
    long = Reference("Ost, U., " * 1000, authors=[Name("Ost", "U.")] * 1000, title="Dorf")
    content = saved("a.csv", [Result("a", references=[long])]).read_text("utf-8")
    assert (content.count(long.text), content.count("Dorf")) == (1, 1000)


def test_each_list_has_its_own_et_al(tmp_path):
    chapter = (FAULTS / "et-al-editors.txt").read_text("utf-8").splitlines()[0]
    lines = (
        chapter,
        chapter.replace("A. (2004)", "A. et al. (2004)"),
        "Dies. (2005): Das Amt. Bonn.",
    )
    source = write(tmp_path / "a.txt", "\n".join(lines))
    [result] = results_of("parse", source)
    flags = [(r.get("et_al"), r.get("editors_et_al")) for r in result["references"]]
    assert flags == [(None, True), (True, True), (True, None)]
    entries = bibtexparser.parse_string(exported(source, "bibtex")).entries
    assert [(e["author"], e["etal"]) for e in entries] == [
        ("Lee, A.", "editor"), ("Lee, A.", "author, editor"), ("Lee, A.", "author")
    ]  # fmt: skip
    assert entries[0]["editor"] == "Meier, B." and "note" not in entries[0]
    rows = csv.DictReader(io.StringIO(exported(source, "csv-comma")))
    assert [row["et_al"] for row in rows] == ["false", "true", "true", "true", "true"]


def test_ris_puts_names_where_importers_look():
    chapter, book = rispy.loads(exported(FAULTS / "et-al-editors.txt", "ris"))
    assert chapter["secondary_authors"] == ["Meier, B."]
    assert book["tertiary_authors"] == ["Falk, Ute"] and "secondary_authors" not in book
    [report] = rispy.loads(exported(FAULTS / "body-comma.txt", "ris"))
    assert report["authors"] == ["Ministerium für Arbeit Gesundheit und Soziales"]


def test_csl_has_the_suffix_where_zotero_reads_it(saved):
    assert json.loads(saved("a.json").read_bytes())[0]["author"][1] == {
        "family": "King",
        "given": "M. L., Jr.",
    }


def test_a_key_names_one_work_in_every_run(tmp_path):
    works = [
        "Weber, Max (1984): Die Stadt. Tübingen: Mohr.",
        "Weber, Max (1984): Das Dorf. Tübingen: Mohr.",
        "Weber, Max (1984): Das Dorf. Band 2. Tübingen: Mohr.",
        "Weber, Alfred (1984): Die Stadt. Tübingen: Mohr.",
    ]

    def keys(lines):
        return re.findall(
            r"@\w+\{(.*),", exported(write(tmp_path / "a.txt", "\n".join(lines)), "bibtex")
        )

    first = keys(works)
    assert keys(works[::-1]) == first[::-1] and len(set(first)) == 4
    assert keys(["Weber, M. (1984a). Die Stadt. Mohr.", works[0]]) == [first[0], f"{first[0]}-2"]


def test_tei_has_the_envelope_of_grobids_schema(saved):
    def tags(element):
        return [child.tag.rpartition("}")[2] for child in element]

    _, text = ElementTree.parse(saved("a.xml")).getroot()
    found, failed = text[1]
    assert (tags(text), tags(found), tags(failed)) == (
        ["body", "back"],
        ["head", "listBibl"],
        ["head", "p"],
    )
    assert tags(found[1]) == ["biblStruct"] * 3 and found[0].text == "a.pdf"


EVERY_FIELD = Reference(
    "printed text", authors=[Name("Ost", "Uta")], editors=[Name("Kurz", "Eva")], translators=[Name("Lenz", "Otto")],
    container_authors=[Name("West", "Karl")], type="chapter", year="2001", title="Das Dorf", container="Werke",
    date="2001-05-03", original_year="1962", edition="3", series="Studien", series_number="12", genre="Essay",
    locator="17", accessed="2021-02-04", arxiv="2104.99127", isbn="9783999991184", pmid="9912", label="O1",
    url="https://example.org/a", confidence=0.75,
)  # fmt: skip
OF_EACH_TYPE = [Reference("a", type=own, title="T", publisher="P") for own in WORK_TYPES]


@pytest.mark.skipif(not shutil.which("pandoc"), reason="needs pandoc")
@pytest.mark.parametrize("name, reader", [("a.bib", "biblatex"), ("a.json", "csljson")])
def test_pandoc_finds_each_field_and_type_in_its_slot(saved, name, reader):
    command = ["pandoc", "-f", reader, "-t", "csljson", saved(name, [EVERY_FIELD, *OF_EACH_TYPE])]
    item, *others = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
    wanted = {
        "translator": [{"family": "Lenz", "given": "Otto"}], "container-author": [{"family": "West", "given": "Karl"}],
        "issued": {"date-parts": [[2001, 5, 3]]}, "original-date": {"date-parts": [[1962]]},
        "accessed": {"date-parts": [[2021, 2, 4]]}, "edition": "3", "collection-title": "Studien",
        "collection-number": "12", "genre": "Essay", "ISBN": "9783999991184", "PMID": "9912",
    }  # fmt: skip
    assert {key: item.get(key) for key in wanted} == wanted
    types = dict(zip(WORK_TYPES, (other["type"] for other in others), strict=True))
    assert [types[own] for own in ("conference-paper", "thesis", "report", "webpage", "case", "law")] == [
        "paper-conference", "thesis", "report", "webpage", "legal_case", "legislation",
    ]  # fmt: skip
    assert all(other["publisher"] == "P" for other in others)


def test_each_field_and_type_in_ris(saved):
    book = Reference("a", type="book", series="Studien", series_number="12")
    content = saved("a.ris", [EVERY_FIELD, book, *OF_EACH_TYPE]).read_text("utf-8")
    chapter, book, *others = (set(record.splitlines()) for record in content.strip().split("\n\n"))
    wanted = "A4 Lenz, Otto|DA 2001/05/03|OP 1962|ET 3|T2 Werke|T3 Studien|SV 12|M3 Essay|Y2 2021/02/04|SN 9783999991184"
    assert {line.replace(" ", "  - ", 1) for line in wanted.split("|")} <= chapter
    assert {"N1  - container_author: West, Karl", "N1  - arxiv: 2104.99127"} <= chapter
    assert {"T2  - Studien", "M1  - 12"} <= book and len(
        set(map(min, map(_type_lines, others)))
    ) == len(WORK_TYPES)


def _type_lines(lines):
    return [line for line in lines if line.startswith("TY")]


def test_each_field_in_tei(saved):
    tei = {"": "http://www.tei-c.org/ns/1.0"}
    entry = ElementTree.parse(saved("a.xml", [EVERY_FIELD])).find(".//biblStruct", tei)
    wanted = {
        "monogr/author//surname": "West", "monogr/editor[@role='translator']//surname": "Lenz", "monogr/edition": "3",
        "series/title[@level='s']": "Studien", "series/biblScope": "12", "analytic/idno[@type='arXiv']": "2104.99127",
        "monogr/idno[@type='ISBN']": "9783999991184", "monogr/imprint/date[@type='published']": "2001-05-03",
        "monogr/imprint/date[@type='accessed']": "2021-02-04", "citedRange": "17", "note[@type='genre']": "Essay",
    }  # fmt: skip
    assert {path: entry.findtext(path, namespaces=tei) for path in wanted} == wanted
    assert (entry.get("type"), entry.get("n")) == ("chapter", "O1")


def test_each_field_in_csv_and_jsonl(saved):
    rows = list(
        csv.DictReader(
            saved("a.csv", [EVERY_FIELD]).read_text("utf-8-sig").splitlines(), delimiter=";"
        )
    )
    assert [row["role"] for row in rows] == ["author", "editor", "translator", "container_author"]
    assert (rows[0]["record_confidence"], rows[0]["series"], rows[0]["text"]) == (
        "0,75",
        "Studien",
        "printed text",
    )
    assert from_line(saved("a.jsonl", [EVERY_FIELD]).read_bytes()).references == [EVERY_FIELD]


def test_short_ranges_masters_theses_and_bare_links(saved):
    thesis = Reference("a", type="thesis", genre="Master's thesis", pages="284-7", url="www.a.org")
    assert "EP  - 287" in saved("a.ris", [thesis]).read_text("utf-8")
    assert "@mastersthesis" in saved("a.bib", [thesis]).read_text("utf-8")
    assert 'target="http://www.a.org"' in saved("a.xml", [thesis]).read_text("utf-8")
