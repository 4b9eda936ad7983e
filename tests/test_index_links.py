"""Works to a catalogue, and persons to the GND."""

import json
from dataclasses import replace

import pytest

import spacy_authx
from spacy_authx import AuthxError
from tests.helpers import results_of, run, write
from tests.index_helpers import cited_in, index_of, one_each, paper, pattern, persons_of, record

DORF = record("Ost, Uta", 1990, "Dörfliche Nachbarschaften im Umbruch", type="book")
STADT = record("Ost, U.", 1995, "Die Stadt der kurzen Wege", type="book")
CATALOGUE = """id;author;title;year;type;doi;file
b1;Ost, Uta;Dörfliche Nachbarschaften im Umbruch: eine Fallstudie;2004;book;10.1000/dorf;
b2;Ost, Uta;Städtische Nachbarschaften im Vergleich;1993;book;;
b3;Falk, Peter;Die Stadt der kurzen Wege;2011;book;;
b4;Gerlach, Ruth;Bildung im Wandel;2010;book;;
b5;Ost, Uta;Die Stadt der kurzen Wege;1995;book;10.1000/stadt;C:\\Texte\\Scan 17.PDF
"""
ORCID = "0000-0002-1825-0097"


def links(index):
    return [own.record for own in cited_in(index)]


def gnd_of(index):
    return [own.authors[0].gnd for own in cited_in(index)]


def marc(*books):
    records = (
        f"""<record><leader>00000nam a2200000 c 4500</leader><controlfield tag="001">m{n}</controlfield>
        <datafield tag="100" ind1="1" ind2=" "><subfield code="a">{book.authors[0].inverted()}</subfield>
        <subfield code="0">(DE-588){gnd}</subfield></datafield>
        <datafield tag="245" ind1="1" ind2="0"><subfield code="a">{book.title}</subfield></datafield>
        <datafield tag="264" ind1=" " ind2="1"><subfield code="c">{book.year}</subfield></datafield></record>"""
        for n, (book, gnd) in enumerate(books)
    )
    return f'<collection xmlns="http://www.loc.gov/MARC21/slim">{"".join(records)}</collection>'


def authority(folder, *persons):
    """Each is an id, a name, and further facts in Turtle."""
    lines = ["@prefix g: <https://d-nb.info/standards/elementset/gnd#> ."]
    for gnd, name, facts in persons:
        family, given = name.split(", ")
        lines.append(
            f"<https://d-nb.info/gnd/{gnd}> a g:DifferentiatedPerson; {facts} "
            f'g:preferredNameEntityForThePerson [g:surname "{family}"; g:forename "{given}"] .'
        )
    return write(folder / "gnd.ttl", "\n".join(lines))


def test_a_work_gets_the_record_of_any_edition_and_a_chapter_not_that_of_its_book(tmp_path):
    chapter = record(
        "Gerlach, Ruth", 2010, "Schulen auf dem Land", type="chapter", container="Bildung im Wandel"
    )
    unknown = record("Ost, Uta", 1999, "Ländliche Schulen im Umbruch", type="book")
    index = one_each(tmp_path, [DORF, STADT, chapter, unknown])
    done = run("index", "link", index.path, "--catalogue", write(tmp_path / "a.csv", CATALOGUE))
    assert links(index) == ["b1", "b5", None, None] and "2 work(s)" in done.stderr
    index.add(paper("later", replace(DORF, text="Ost 1990", place="Ulm")))
    [top] = results_of("index", "works", index.path, "--top", 1, "--format", "jsonl")
    assert (top["record"], top["doi"], top["papers"]) == ("b1", "10.1000/dorf", 2)
    assert 0.55 < top["link_confidence"] <= 1 and links(index)[-1] == "b1"


def test_linking_again_replaces_only_that_file_s_links(tmp_path):
    index, first, second = one_each(tmp_path, [DORF, STADT]), tmp_path / "a.csv", tmp_path / "b.bib"
    spacy_authx.write(STADT, second)
    index.link([write(first, CATALOGUE.replace("b5;Ost, Uta", "b5;Falk, Peter")), second])
    before = links(index)
    assert before[0] == "b1" and before[1].startswith("ost1995")
    with pytest.raises(AuthxError):
        index.link(write(first, "nothing"))
    assert links(index) == before
    index.link(write(first, "id;title\nb9;Etwas anderes\n"))
    assert links(index) == [None, before[1]]


def test_a_row_that_names_a_file_says_what_the_paper_is(tmp_path):
    scan = paper("texte/scan 17.pdf", DORF, title="Arbeitspapier")
    index = index_of(tmp_path, scan, paper("b.pdf", STADT))
    before = index.papers()[1].work.id
    index.link(catalogue=write(tmp_path / "a.csv", CATALOGUE))
    first = index.papers()[0]
    own = first.work.reference
    assert (first.source, own.title, own.year, own.record) == (
        scan.source,
        STADT.title,
        "1995",
        "b5",
    )
    assert first.work.papers == 1 and first.citations[0].is_self_citation
    assert index.show(before) == index.show(first.work.id)
    exported = json.loads(run("index", "export", index.path).stdout.splitlines()[0])
    assert exported["paper"]["doi"] == "10.1000/stadt"
    index.link(catalogue=write(tmp_path / "a.csv", "id;title\nb9;Etwas anderes\n"))
    assert next(index.results()).paper.title == "Arbeitspapier"


def test_ids_in_a_matched_record_outweigh_names(tmp_path):
    anodes = record("Wang, Wei", 2015, "Graphene anodes for sodium batteries", type="book")
    migrants = record("Wang, Wei", 1985, "Rural migrants and their schooling", type="book")
    namesake = record("Ost, Uta", 1991, "Dörfliche Vereine im Wandel", type="book")
    index = index_of(tmp_path, paper("a", anodes, DORF, namesake), paper("b", migrants))
    assert pattern(persons_of(index)) == "abbc"
    ids = ["100000001", "100000002", "100000003", "100000001"]
    catalogue = write(
        tmp_path / "a.xml", marc(*zip([anodes, DORF, namesake, migrants], ids, strict=True))
    )
    same_as = f"<http://www.w3.org/2002/07/owl#sameAs> <https://orcid.org/{ORCID}>;"
    gnd = authority(
        tmp_path,
        (ids[0], "Wang, Wei", same_as),
        ("100000009", "Ost, Uta", f'g:publication "{DORF.title}";'),
    )
    index.link(catalogue, gnd)
    assert pattern(persons_of(index)) == "abca" and gnd_of(index) == ids
    assert cited_in(index)[0].authors[0].orcid == ORCID


@pytest.mark.parametrize(
    ("persons", "wanted"),
    [
        ([("1", "Ostermeyer, Uta", ""), ("2", "Ostermeyer, Uta", f'g:publication "{DORF.title}";')], "2"),
        ([("1", "Ostermeyer, Uta", 'g:dateOfBirth "1988-02-01";'), ("2", "Ostermeyer, Uta", 'g:dateOfBirth "1951";')], "2"),
        ([("1", "Ostermeyer, Uta", 'g:dateOfBirth "1988";')], None),
        ([("1", "Ostermeyer, Uta", 'g:dateOfBirth "1702"; g:dateOfDeath "1760";')], None),
        ([("1", "Ostermeyer, Uta", ""), ("2", "Ostermeyer, Uta", "")], None),
        ([("1", "Ostermeyer, Ulrike", 'g:variantNameEntityForThePerson [g:surname "Ostermeyer"; g:forename "U."];')], None),
        ([("1", "Falk, Uta", f'g:publication "{DORF.title}"; g:variantNameEntityForThePerson [g:surname "Ostermeyer"; g:forename "Uta"];')], "1"),
    ],
    ids=["title", "life dates", "too young", "long dead", "namesakes", "an initial", "variant"],
)  # fmt: skip
def test_persons_get_their_id_or_none(persons, wanted, tmp_path):
    cited = [record("Ostermeyer, Uta", own.year, own.title) for own in (DORF, STADT)]
    index = index_of(tmp_path, paper("a", *cited))
    gnd = authority(tmp_path, *((f"10000000{n}", *rest) for n, *rest in persons))
    run("index", "link", index.path, "--authority", gnd)
    assert gnd_of(index) == [wanted and f"10000000{wanted}"] * 2
    [row] = results_of("index", "persons", index.path, "--format", "jsonl")
    assert (row["link_confidence"] or 0) >= 0.85 if wanted else row["link_confidence"] is None


@pytest.mark.parametrize("written", ["(GND 100000002)", "[GND:100000002]", "((DE-588)100000002)"])
def test_ids_in_brackets_after_a_name(written, tmp_path):
    index = one_each(tmp_path, [DORF])
    index.link(
        write(tmp_path / "a.csv", f"Autor;Titel\nOst, Uta {written} ({ORCID});{DORF.title}\n")
    )
    [name] = cited_in(index)[0].authors
    assert (name.gnd, name.orcid) == ("100000002", ORCID)
