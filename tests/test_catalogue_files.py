"""Catalogues and the GND as the index reads them. All records are invented."""

import gzip
import json
import unicodedata

import pytest

from spacy_authx import AuthxError
from spacy_authx.names.knowledge_base import KnowledgeBase
from spacy_authx.names.sources import bibtex_entries, gnd
from spacy_authx.names.sources.catalogues import read_catalogue
from spacy_authx.names.sources.gnd import read_authority
from spacy_authx.plumbing import streamed_text
from spacy_authx.records.reference import Name, Reference
from tests.helpers import write

pytestmark = pytest.mark.filterwarnings("error::UserWarning")

ORCID = "0000-0002-1825-0097"
ARTICLE = Reference(
    "", record="W1", type="article", title="Dörfer & Städte: ein Vergleich", year="1998",
    authors=[Name("Müller", "Jörg"), Name("von Arnswald", "Ute")], container="Soziale Räume",
    volume="32", issue="2", pages="101-120", doi="10.1234/sr_7",
)  # fmt: skip


def marc(*fields, level="m"):
    """Each field as in "245 10 $aTitle$bSubtitle"."""
    xml = (
        f'<leader>00000na{level} a2200000 c 4500</leader><controlfield tag="001">W1</controlfield>'
    )
    for field in fields:
        xml += f'\n<datafield tag="{field[:3]}" ind1="{field[4]}" ind2="{field[5]}">'
        xml += "".join(f'<subfield code="{s[0]}">{s[1:]}</subfield>' for s in field.split("$")[1:])
        xml += "</datafield>"
    return f'<record xmlns="http://www.loc.gov/MARC21/slim">{xml}</record>'


MARC = marc(
    "024 7  $a10.1234/sr_7$2doi",
    "100 1  $aMüller, Jörg,$d1950-$eauthor.",
    "245 10 $aDörfer &amp; Städte :$bein Vergleich /$cJörg Müller.",
    "700 1  $aArnswald, Ute &#152;von&#156;$4aut",
    "773 08 $tSoziale Räume.$gVol. 32, no. 2 (1998), p. 101-120",
    level="a",
)
CSL = {
    "id": "W1", "type": "article-journal", "title": "Dörfer & <i>Städte</i> : ein Vergleich",
    "author": [{"family": "Müller", "given": "Jörg"}, {"family": "Arnswald", "given": "Ute", "dropping-particle": "von"}],
    "issued": {"date-parts": [[1998, 4]]}, "container-title": "Soziale Räume", "volume": 32,
    "issue": "2", "page": "101–120", "DOI": "https://doi.org/10.1234/sr_7",
}  # fmt: skip
CROSSREF = {
    "DOI": "10.1234/sr_7", "type": "journal-article", "title": ["Dörfer &amp; <jats:italic>Städte</jats:italic>"],
    "subtitle": ["ein Vergleich"], "container-title": ["Soziale Räume"], "volume": "32", "issue": "2",
    "author": [{"given": "Jörg", "family": "Müller", "affiliation": []}, {"given": "Ute von", "family": "Arnswald"}],
    "page": "101-120", "issued": {"date-parts": [[1997]]}, "published-print": {"date-parts": [[1998]]},
}  # fmt: skip
OPENALEX = {
    "id": "https://openalex.org/W1", "doi": "https://doi.org/10.1234/sr_7", "type": "article",
    "title": "Dörfer & Städte: ein Vergleich", "publication_year": 1998,
    "authorships": [{"author": {"display_name": "Jörg Müller", "orcid": None}}, {"author": {"display_name": "Ute von Arnswald"}}],
    "primary_location": {"source": {"display_name": "Soziale Räume", "type": "journal"}},
    "biblio": {"volume": "32", "issue": "2", "first_page": "101", "last_page": "120"},
}  # fmt: skip
STRING = '@string{sr = "Soziale"}\n'
BIBTEX = r"""@Article{W1,
  Author = {M{\"u}ller, J\"{o}rg and Ute von Arnswald and others},
  title = {{D\"orfer} \& \emph{St\"adte}:
     ein {Vergleich}},
  journal = sr # { R{\"a}ume}, year = 1998, volume = {32}, number = "2",
  pages = {101--120}, doi = {10.1234/sr\_7}
}
"""
RIS = """TY  - JOUR
ID  - W1
AU  - Müller, Jörg
AU  - Arnswald, Ute von
TI  - Dörfer & Städte:
  ein Vergleich
JO  - Soziale Räume
PY  - 1998/04//
VL  - 32
IS  - 2
SP  - 101
EP  - 120
SN  - 1234-5679
DO  - 10.1234/sr_7
ER  -
"""
HEADER = "Key,Item Type,Publication Year,Author,Title,Publication Title,DOI,Date Added,Pages,Issue,Volume\n"
ROW = 'W1,journalArticle,1998,"Müller, Jörg; Arnswald, Ute von",Dörfer & Städte: ein Vergleich,Soziale Räume,10.1234/sr_7,2020-01-01,101-120,2,32\n'
SOURCES = {
    "marc": MARC,
    "oai": f"<OAI-PMH><record><header><identifier>x</identifier></header><metadata>{MARC}</metadata></record></OAI-PMH>",
    "sru": f'<s:r xmlns:s="s"><s:record><s:recordData>{MARC}</s:recordData></s:record></s:r>',
    "csl": json.dumps([CSL], indent=2),
    "csl lines": gzip.compress(unicodedata.normalize("NFD", json.dumps(CSL, ensure_ascii=False)).encode()),
    "openalex": json.dumps(OPENALEX),
    "openalex page": json.dumps({"meta": {"count": 1}, "results": [OPENALEX], "group_by": []}),
    "bibtex": STRING + BIBTEX,
    "ris": RIS,
    "ris without its end": RIS.removesuffix("ER  -\n").encode("utf-16"),
    "zotero": HEADER + ROW,
    "scopus": "Authors,Author full names,Author(s) ID,Title,Year,Source title,Volume,Issue,Page start,Page end,DOI,Document Type,EID\n"
    'Müller J.; von Arnswald U.,"Müller, Jörg (57); von Arnswald, Ute (58)",57; 58,Dörfer & Städte: ein Vergleich,1998,Soziale Räume,32,2,101,120,10.1234/sr_7,Article,W1\n',
    "german": "Datei;liste.csv\r\n;;\r\nID;Dokumententyp;Autor;Titel;Untertitel;Jahr;Zeitschrift;Jahrgang;Heft;Seiten von–bis;DOI\r\n;;\r\n"
    "W1;Zeitschriftenaufsatz;Jörg Müller und Ute von Arnswald;Dörfer & Städte;ein Vergleich;1.998;Soziale Räume;32;2;101 – 120;doi:10.1234/sr_7\r\n".encode("cp1252"),
    "dspace": "id\tdc.type\tdc.contributor.author[de]\tdc.title[de_DE]\tdc.title[en]\tdc.date.issued\tdc.relation.ispartof\tvolume\tissue\tpages\tdc.identifier.doi\n"
    'W1\tArticle\tMüller, Jörg::a7::600||Arnswald, Ute von\t"Dörfer & Städte:\nein Vergleich"\t\t1998-04\t"Soziale\tRäume"\t32\t2\t101-120\t10.1234/sr_7\n',
}  # fmt: skip


@pytest.fixture
def read(tmp_path):
    return lambda content: list(read_catalogue(write(tmp_path / "works", content)))


@pytest.mark.parametrize("name", SOURCES)
def test_every_format_gives_the_same_record(name, read):
    assert read(SOURCES[name]) == [(ARTICLE, ())]


@pytest.mark.parametrize(
    "wrapped",
    [CROSSREF, {"message": CROSSREF}, {"items": [CROSSREF]}, {"message": {"items": [CROSSREF], "n": {}}}],
)  # fmt: skip
@pytest.mark.parametrize("indent, end", [(None, "\n"), (None, ""), (1, "\n")])
def test_crossref_is_known_by_its_doi(wrapped, indent, end, read):
    first, second = (e.reference for e in read(f"{json.dumps(wrapped, indent=indent)}{end}" * 2))
    assert first == second and first.record == ARTICLE.doi
    first.record = "W1"
    assert first == ARTICLE


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
@pytest.mark.parametrize(
    "content",
    [
        json.dumps([CSL] * 9, ensure_ascii=False),
        json.dumps({"items": [CSL] * 9}, indent=1),
        f"{json.dumps(CSL)}\r\n" * 9,
        STRING + BIBTEX * 9,
        RIS * 9,
        HEADER + ROW * 9,
    ],
    ids="array page lines bibtex ris csv".split(),
)
def test_pieces_end_anywhere(content, encoding, read, monkeypatch):
    monkeypatch.setattr(streamed_text, "PIECE", 300)
    monkeypatch.setattr(bibtex_entries, "LINES_AT_ONCE", 3)
    assert read(content.encode(encoding)) == [(ARTICLE, ())] * 9


def test_a_volume_of_a_set_in_marc(read):
    record = marc(
        "020    $a3-16-148410-X (Gb.)",
        f"100 1  $aOst, Uta$0(DE-627)123456789$0(DE-588)10000001X$1https://orcid.org/{ORCID}$4edt",
        "245 10 $a&lt;&lt;Das&gt;&gt; Dorf.$nBand 2,$pDie Höfe /",
        "250    $a3., erw. Aufl.",
        "264  3 $aUlm$bDruckerei",
        "264  1 $a[Köln] :$bFeld,$c[2003]",
        "490 1  $aStudien ;$vBd. 17",
        "700 1  $aWest, Udo$0https://d-nb.info/gnd/10000002-1",
        "700 1  $aNord, Eva$eÜbersetzerin",
        "700 1  $aSüd, Ida$4ill",
        "700 12 $aAlt, Max$tEin anderes Werk",
        "710 2  $aAmt für Dörfer.$bArchiv",
        "856 40 $uhttps://example.org/dorf.pdf",
        "856 42 $uhttps://example.org/inhalt.pdf",
    )
    editors = [
        Name("Ost", "Uta", gnd="10000001X", orcid=ORCID),
        Name("West", "Udo", gnd="10000002-1"),
        Name(literal="Amt für Dörfer. Archiv"),
    ]
    book = Reference(
        "", record="W1", type="book", title="Das Dorf: Die Höfe", volume="2", edition="3",
        year="2003", place="Köln", publisher="Feld", series="Studien", series_number="17",
        isbn="316148410X", editors=editors, translators=[Name("Nord", "Eva")],
    )  # fmt: skip
    assert read(record) == [(book, ("https://example.org/dorf.pdf",))]


def test_roles_and_ids_in_json(read, tmp_path):
    item = {
        "title": "Dorf",
        "author": [{"name": "Amt"}, {"family": "Ost", "given": "Udo, Jr.", "ORCID": f"http://orcid.org/{ORCID}"}],
        "contributor": [{"family": "West", "given": "Uta"}],
        "translator": [{"family": "Nord", "given": "Eva"}],
    }  # fmt: skip
    [(work, _)] = read(json.dumps(item))
    assert work.authors == [Name(literal="Amt"), Name("Ost", "Udo", "Jr.", orcid=ORCID)]
    assert (work.editors, work.translators) == ([Name("West", "Uta")], [Name("Nord", "Eva")])
    assert list(KnowledgeBase.build([tmp_path / "works"])) == [("Ost", "Udo", 1)]


@pytest.mark.parametrize(
    "cell, names",
    [
        ("Ost, Uta and van der West, Udo", ["Ost, Uta", "van der West, Udo"]),
        ("Uta Ost; Udo van der West et al.", ["Ost, Uta", "van der West, Udo"]),
        ("Ursula Schmidt, Peter Meier", ["Schmidt, Ursula", "Meier, Peter"]),
        ("U. Ost, U. West, and E. Nord", ["Ost, U.", "West, U.", "Nord, E."]),
        ("Ost, U., West, U. K., & Nord, E.", ["Ost, U.", "West, U. K.", "Nord, E."]),
        ("<b>Ost, Uta</b>; S&uuml;d, E. V.", ["Ost, Uta", "Süd, E. V."]),
        ("Ost U, West UK", ["Ost, U", "West, UK"]),
        ("Ruiz Soto, Ana Maria; Bank, Eva", ["Ruiz Soto, Ana Maria", "Bank, Eva"]),
        ("Amt für Arbeit, Bau und Soziales; OECD", ["=Amt für Arbeit, Bau und Soziales", "=OECD"]),
        ("Food and Agriculture Organization", ["=Food and Agriculture Organization"]),
    ],
)
def test_names_as_people_type_them(cell, names, read):
    [(work, _)] = read(f"title\tauthors\nDorf\t{cell}\n")
    assert ["=" * bool(name.literal) + name.inverted() for name in work.authors] == names


@pytest.mark.parametrize(
    "content, files",
    [
        (r"@book{a, file = {:a/b\_c.pdf:PDF;Text:d.pdf:PDF:https\://example.org/d}}", ["a/b_c.pdf", "d.pdf"]),
        (r"@book{a, file = {Full Text:C\:\\Eva\\a\; b.pdf:application/pdf}}", [r"C:\Eva\a; b.pdf"]),
        (r"@book{a, file = {:C$\backslash$:/Eva/a{\_}b.pdf:pdf}}", ["C:/Eva/a_b.pdf"]),
        (r"@book{a, file = {C:\Eva\a.pdf;/b.pdf}}", [r"C:\Eva\a.pdf", "/b.pdf"]),
        ("TY  - BOOK\nL1  - file:///a.pdf\nL1  - b.pdf\nER  - ", ["file:///a.pdf", "b.pdf"]),
        ('[{"file": "a.pdf"}]', ["a.pdf"]),
        ('Title,File Attachments\n,"/a; b.pdf; /c.html"', ["/a; b.pdf", "/c.html"]),
        ("Datei\n#1.pdf\na.pdf", ["a.pdf"]),
    ],
)  # fmt: skip
def test_a_file_is_enough(content, files, read):
    assert [list(entry.files) for entry in read(content)] == [files]


def test_latex_becomes_text(read):
    title = r"\enquote{Dorf} \textbar{} {\em 50% \href{a.org}{mehr}} $\alpha$"
    assert read(f"@book{{a, title = {{{title}}}}}")[0].reference.title == "Dorf | 50% mehr α"


def test_ids_in_a_folder(tmp_path):
    write(tmp_path / "a/list.csv", 'title,doi\n#Dorf,10.1234/a\n"""Stadt"" und ""Land""",\n')
    write(tmp_path / "b/part_000.gz", gzip.compress(SOURCES["openalex"].encode()))
    write(tmp_path / "paper.pdf", "%PDF-")
    assert [(work.record, work.title) for work, _ in read_catalogue(tmp_path)] == [
        ("10.1234/a", "#Dorf"), ("a/list.csv:2", '"Stadt" und "Land"'), ("W1", ARTICLE.title)
    ]  # fmt: skip


@pytest.mark.parametrize(
    "content",
    [
        f'{{"title": "Cut\n{json.dumps(CSL)}\n{{"id": 2}}',
        json.dumps([CSL, 7, {"title": "Dorf", "author": "Ost"}]),
        f"{STRING}@book{{b, title = {{Cut\n{BIBTEX}@book{{c, year = 1990}}",
        f"TY  - BOOK\n{RIS}TI  - Lost\nER  - ",
        f"{HEADER}W2,book\n{ROW}{ROW.replace(':', ',')}",
    ],
    ids="lines array bibtex ris csv".split(),
)
def test_bad_records_share_one_warning(content, read):
    with pytest.warns(UserWarning, match="works: skipped 2 bad record") as warned:
        assert read(content) == [(ARTICLE, ())]
    assert len(warned) == 1


@pytest.mark.parametrize(
    "content, cause",
    [
        ("", "empty"),
        ("%PDF-1.4", "PDF"),
        ("family,given\nOst,Uta", '"title" or a "file"'),
        (HEADER, "no record"),
        ("<r><creator>Ost, Uta</creator></r>", "no record.*MARCXML"),
        (json.dumps([CSL, CSL])[:-9], "not valid JSON"),
        ("@prefix a: <b> .", "RDF"),
    ],
)
def test_what_is_no_catalogue_says_why(content, cause, read):
    with pytest.raises(AuthxError, match=f"works: .*{cause}"):
        read(content)


TURTLE = f"""@prefix g: <https://d-nb.info/standards/elementset/gnd#> .
_:early g:forename "Jo\u0308rg" ; g:prefix "von" ; g:surname "Ost" .
<https://d-nb.info/gnd/1X> a g:DifferentiatedPerson ; g:preferredNameEntityForThePerson _:early ;
    g:variantNameEntityForThePerson [ g:personalName "Ostius" ] ;
    g:dateOfBirth "1901-02-03" ; g:dateOfDeath "[1980]" ; g:periodOfActivity "1930-" ;
    g:publication "Dorf. - 1931" ;
    <http://www.w3.org/2002/07/owl#sameAs> <http://viaf.org/viaf/1>, <https://orcid.org/{ORCID}> .
"""


@pytest.mark.parametrize("scheme, lag", [("https:", 1), ("http:", 1000)])
def test_the_facts_of_a_person(scheme, lag, tmp_path, monkeypatch):
    monkeypatch.setattr(gnd, "LAG", lag)
    write(tmp_path / "a.ttl.gz", gzip.compress(TURTLE.replace("https:", scheme).encode()))
    write(tmp_path / "no person.ttl", TURTLE.partition("\n")[0])
    facts = {
        "name": "von Ost\tJörg", "variant": "Ostius\t", "differentiated": "", "born": "1901-02-03",
        "died": "[1980]", "active": "1930-", "title": "Dorf. - 1931", "orcid": ORCID,
    }  # fmt: skip
    assert sorted(read_authority(tmp_path)) == sorted(("1X", *fact) for fact in facts.items())


@pytest.mark.parametrize(
    "content, cause", [("", "empty"), (RIS, "not RDF"), ("@prefix a: <b:> .", "no person")]
)
def test_what_has_no_person_says_why(content, cause, tmp_path):
    with pytest.raises(AuthxError, match=f"persons: .*{cause}"):
        list(read_authority(write(tmp_path / "persons", content)))
