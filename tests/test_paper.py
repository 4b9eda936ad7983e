"""What a result says of the citing paper itself."""

import io
import shutil
import subprocess
import textwrap

import pytest
from reportlab.pdfgen.canvas import Canvas
from spacy.tokens import DocBin

import spacy_authx
from spacy_authx.batch.job import Job
from spacy_authx.batch.outcome import Source
from spacy_authx.records.jsonl import paper_record
from tests.helpers import PAPER, PROSE, REFERENCES, results_of, saved_results, write
from tests.test_structured import W, zipped

TITLE, SUBTITLE = "Vereine im ländlichen Raum", "Eine Studie zu drei Dörfern"
WHOLE = f"{TITLE}: {SUBTITLE}"
AUTHORS = [{"family": "Brandhorst", "given": "Eva"}, {"family": "von Falk", "given": "Peter"}]
BYLINE, DOI = "Eva Brandhorst und Peter von Falk", "10.1234/zfd.2011.07"
TEXT = [(10, line) for line in textwrap.wrap(PROSE * 8, 100)]
GAP = (14, "")
HEADING = [(18, TITLE), (13, SUBTITLE), GAP, (12, BYLINE), GAP]


def pdf(*pages, title="", author=""):
    """A page is rows of (size, text)."""
    buffer = io.BytesIO()
    canvas = Canvas(buffer, pagesize=(595, 842))
    canvas.setTitle(title)
    canvas.setAuthor(author)
    for page in pages:
        baseline = 770
        for size, text in page:
            baseline -= 1.25 * size
            canvas.setFont("Times-Roman", size)
            canvas.drawString(50, baseline, text)
        canvas.showPage()
    canvas.save()
    return buffer.getvalue()


def plain(*pages):
    return "".join("".join(f"{text}\n" for _, text in page) + "\f" for page in pages).encode()


def paper_of(content):
    paper = Job().run(Source("paper", content), None).result.paper
    return paper and paper_record(paper)


def small(text):
    return [(9, row) for line in text.split("\n") for row in textwrap.wrap(line, 90) or [""]]


@pytest.mark.parametrize("form", [pdf, plain])
def test_first_page(form):
    head = [(8, "Zeitschrift für Dorfkunde, Jg. 12 (2011), Heft 2"), (8, f"DOI: {DOI}"), GAP]
    note = [GAP, (8, "1 Vgl. Uta Ost, Das Dorf, Heft 3 (1990),"), (8, "doi:10.5555/other")]
    found = paper_of(form([*head, (20, "Schwerpunkt"), GAP, *HEADING, *TEXT, *note]))
    assert found == {"title": WHOLE, "authors": AUTHORS, "year": "2011", "doi": DOI}


def test_what_is_unsure_is_left_out():
    note = [GAP, (8, "1 Uta Ost, Das Dorf, Heft 3 (1990),"), (8, "https://doi.org/10.5555/other")]
    junk = {"title": "Microsoft Word - dorf.doc", "author": "Karl Setzer"}
    page = [(8, "Received 3 May 2009"), GAP, *HEADING, *TEXT, *note]
    assert paper_of(pdf(page, **junk)) == {"title": WHOLE, "authors": AUTHORS}
    assert paper_of(pdf([(14, "1. Einleitung"), *TEXT, *note], **junk)) is None
    assert paper_of(PAPER.encode()) is None


def test_properties_count_where_the_page_agrees():
    page = [(10, TITLE), GAP, *TEXT]
    assert paper_of(pdf(page)) is None
    assert paper_of(pdf(page, title="Vereine im laendlichen Raum")) == {"title": TITLE}


@pytest.mark.parametrize(
    "rows",
    [
        ["Prof. Dr. Eva Brandhorst1,2 / Peter von Falk*"],
        ["von Eva Brandhorst (Bonn), Peter von", "Falk (Wien)"],
        ["Brandhorst, Eva; Falk, Peter von"],
        ["Eva Brandhorst a,b, Peter von Falk c"],
        ["Eva Brandhorsta, Peter von Falkb", "aUniversität Bonn", "bUniversität Wien"],
        ["Eva Brandhorst", "Universität Bonn", "Peter von Falk", "Brighton, England"],
        [BYLINE, "", "Herausgegeben von", "Ruth Gerlach"],
    ],
)
def test_bylines(rows):
    page = [(18, "Max Weber und"), (18, "Georg Simmel"), GAP, *((12, row) for row in rows), GAP]
    found = paper_of(pdf(page + TEXT))
    assert found == {"title": "Max Weber und Georg Simmel", "authors": AUTHORS}


@pytest.mark.parametrize(
    "subtitle", ["Max Webers Agrarstudien", "Hannah Arendts Machtbegriff", "Thomas Manns Frühwerk"]
)
def test_a_name_in_the_genitive_is_no_author(subtitle):
    page = [(18, "Herrschaft"), (14, subtitle), GAP, (12, BYLINE), GAP, *TEXT]
    assert paper_of(pdf(page)) == {"title": f"Herrschaft: {subtitle}", "authors": AUTHORS}


@pytest.mark.parametrize(
    "name",
    [
        "Lucinara Teles e Sousa",
        "Carmen Robles y Quintana",
        "Ana Martins Silva",
        pytest.param("Edelmira Robles y Quintana", marks=pytest.mark.xfail(strict=True)),
    ],
)
def test_a_byline_with_two_family_names(name):
    found = paper_of(pdf([(18, TITLE), GAP, (12, f"by {name}"), GAP, *TEXT]))
    assert found["title"] == TITLE
    assert [f"{own['given']} {own['family']}" for own in found["authors"]] == [name]


@pytest.mark.parametrize("name", ["Ana Brito e Cunha", "Robles y Quintana, Ana"])
def test_a_stated_author_loses_no_word(name):
    tags = [("title", TITLE), ("author", name)]
    head = "".join(f'<meta name="citation_{key}" content="{value}">' for key, value in tags)
    [author] = paper_of(f"<html><head>{head}</head><p>{PROSE}".encode())["authors"]
    words = " ".join(author.values()).replace(",", "").split()
    assert sorted(words) == sorted(name.replace(",", "").split())


def test_neither_a_translation_nor_the_contents_is_the_title():
    title = "Die Vereine auf dem Land"
    entries = [(10, "Die Schule in der kleinen Stadt"), (10, "Rolf Hagedorn 17"), GAP] * 5
    cover = [(24, "Dorf und Stadt"), (12, "Zeitschrift für Dorfkunde"), GAP, *entries]
    page = [(18, title), (14, "The clubs of the countryside"), GAP, (12, BYLINE), GAP, *TEXT]
    assert paper_of(pdf(cover, page)) == {"title": title, "authors": AUTHORS}


COVERS = {
    "SSOAR": [
        (18, "www.ssoar.info"), GAP, GAP, (18, f"{TITLE} : {SUBTITLE}"),
        (13, "Brandhorst, Eva; Falk, Peter von"), GAP,
        *small(f"Empfohlene Zitierung / Suggested Citation:\nBrandhorst, E., & Falk, P. v. (2011). {TITLE} : {SUBTITLE}. Soziale Welt, 12(2), 7-29. https://doi.org/{DOI}\nNutzungsbedingungen:\n{PROSE}"),
    ],
    "EconStor": [
        (12, "Brandhorst, Eva; von Falk, Peter"), GAP, (12, "Working Paper"), (16, WHOLE), GAP,
        *small(f"Discussion Papers, No. 12\n\nProvided in Cooperation with:\nInstitut für Dorfkunde, Bonn\n\nSuggested Citation: Brandhorst, Eva; von Falk, Peter (2011) : {WHOLE}, Discussion Papers, No. 12, Institut für Dorfkunde, Bonn\nThis Version is available at:\nhttp://hdl.handle.net/10419/1"),
    ],
    "pedocs": [
        (12, "Brandhorst, Eva; Falk, Peter von"), (14, WHOLE),
        *small(f"Soziale Welt 12 (2011) 2, S. 7-29\n\nQuellenangabe/ Reference:\nBrandhorst, Eva; Falk, Peter von: {WHOLE} - In: Soziale Welt 12 (2011) 2, S. 7-29 - URN: urn:nbn:de:0111-pedocs-1 - DOI: {DOI}"),
    ],
    "HAL": [
        *small("HAL Id: hal-01\nSubmitted on 3 May 2019\n"), (16, WHOLE), (12, "Eva Brandhorst, Peter von Falk"), GAP,
        *small(f"To cite this version:\nEva Brandhorst, Peter von Falk. {WHOLE}. Soziale Welt, 2011, 12 (2), pp.7-29. {DOI}. hal-01"),
    ],
    "JSTOR": small(f"{WHOLE}\nAuthor(s): Eva Brandhorst and Peter von Falk\nSource: Soziale Welt, Vol. 12, No. 2 (Mar., 2011), pp. 7-29\nPublished by: Dorfverlag\nStable URL: https://www.jstor.org/stable/1\nAccessed: 03-05-2019 10:15 UTC"),
    **{
        cue: small(f"{cue} Brandhorst, Eva; von Falk, Peter (2011): {WHOLE}. In: Soziale Welt 12 (2), S. 7-29.")
        for cue in ("Zitiervorschlag:", "Pour citer cet article\n", "Cómo citar:", "How to cite this article:")
    },
}  # fmt: skip


@pytest.mark.parametrize("form", [pdf, plain])
@pytest.mark.parametrize("name", COVERS)
def test_cover_sheets(name, form):
    found = paper_of(form(COVERS[name], TEXT))
    assert (found["title"], found["authors"], found["year"]) == (WHOLE, AUTHORS, "2011")
    assert found.get("doi") == (DOI if name in ("SSOAR", "pedocs", "HAL") else None)
    if name != "EconStor":
        source = [found[key] for key in ("type", "container", "volume", "issue", "pages")]
        assert source == ["article", "Soziale Welt", "12", "2", "7-29"]


def test_the_citation_of_another_work_is_passed_over():
    other = small(f"Citation: {REFERENCES[1]}")
    page = [(18, TITLE), GAP, (12, "Rolf Hagedorn"), GAP, *TEXT, GAP, *other]
    assert paper_of(pdf(page)) == {
        "title": TITLE,
        "authors": [{"family": "Hagedorn", "given": "Rolf"}],
    }


def test_meta_tags_and_jats():
    wanted = {
        "title": WHOLE, "authors": AUTHORS, "year": "2011", "doi": DOI, "type": "article",
        "container": "Soziale Welt", "volume": "12", "issue": "2", "pages": "7-29",
    }  # fmt: skip
    tags = [
        ("title", WHOLE), ("author", "Brandhorst, Eva"), ("author", "Peter von Falk"),
        ("publication_date", "2011/03/01"), ("doi", f"https://doi.org/{DOI}"), ("volume", 12),
        ("journal_title", "Soziale Welt"), ("issue", 2), ("firstpage", 7), ("lastpage", 29),
    ]  # fmt: skip
    head = "".join(f'<meta name="citation_{key}" content="{value}">' for key, value in tags)
    assert paper_of(f"<html><head>{head}</head><p>{PROSE}".encode()) == wanted
    head = f'<meta name="DC.Title" content="{TITLE}"><meta name="DC.Date.created" content="2019">'
    assert paper_of(f"<html><head>{head}</head><p>{PROSE}".encode()) == {"title": TITLE}
    people = "".join(
        f'<contrib contrib-type="{role}"><name><surname>{own["family"]}</surname><given-names>{own["given"]}</given-names></name></contrib>'
        for role, own in zip(("author", "author", "editor"), AUTHORS * 2, strict=False)
    )
    front = f'<journal-meta><journal-title>Soziale Welt</journal-title></journal-meta><article-meta><article-id pub-id-type="doi">{DOI}</article-id><title-group><article-title>{TITLE}<xref ref-type="fn">1</xref></article-title><subtitle>{SUBTITLE}</subtitle></title-group><contrib-group>{people}</contrib-group><pub-date pub-type="epub"><year>2010</year></pub-date><pub-date pub-type="ppub"><year>2011</year></pub-date><volume>12</volume><issue>2</issue><fpage>7</fpage><lpage>29</lpage></article-meta>'
    article = f"<article><front>{front}</front><body><p>{PROSE}</p></body></article>"
    assert paper_of(article.encode()) == wanted


def test_a_web_page_without_tags():
    page = f"<html><title>Dorfblog</title><p>Start</p><h1>{TITLE}</h1><p>{BYLINE}</p><p>{PROSE}"
    assert paper_of(page.encode()) == {"title": TITLE, "authors": AUTHORS}


@pytest.mark.parametrize(
    "title, wanted", [(TITLE, {"title": TITLE}), ("Vorlage", None), ("<", None)]
)
def test_properties_of_a_word_file(title, wanted):
    body = "".join(f"<w:p><w:r><w:t>{own}</w:t></w:r></w:p>" for own in (TITLE, PROSE))
    parts = {
        "word/document.xml": f"<w:document {W}><w:body>{body}</w:body></w:document>",
        "docProps/core.xml": f"<core><title>{title}</title><creator>Karl Setzer</creator></core>",
    }
    assert paper_of(zipped(parts)) == wanted


@pytest.mark.skipif(not shutil.which("pandoc"), reason="needs pandoc")
@pytest.mark.parametrize("format", ["docx", "odt", "html", "jats"])
def test_styles_that_pandoc_writes(format):
    source = f"---\ntitle: {TITLE}\nsubtitle: {SUBTITLE}\nauthor: [Eva Brandhorst, Peter von Falk]\n---\n{PROSE}"
    done = subprocess.run(
        ["pandoc", "-s", "-t", format, "-o", "-"], input=source.encode(), capture_output=True
    )
    found = paper_of(done.stdout)
    assert found["title"] in (WHOLE, TITLE) and found["authors"] == AUTHORS


def test_extract_and_a_pipeline_agree_and_parse_knows_no_paper(tmp_path, nlp):
    path = write(tmp_path / "paper.txt", plain([*HEADING, (10, PAPER)]))
    [result] = results_of("extract", path)
    assert result["paper"]["authors"] == AUTHORS and result["sketch"]
    stored = DocBin(docs=[nlp(spacy_authx.read(path))], store_user_data=True).to_bytes()
    spacy_authx.write(DocBin().from_bytes(stored).get_docs(nlp.vocab), tmp_path / "docs.jsonl")
    [again] = saved_results(tmp_path / "docs.jsonl")
    assert (again["paper"], again["sketch"]) == (result["paper"], result["sketch"])
    assert not {"paper", "sketch"} & set(results_of("parse", path)[0])
