"""GROBID's interface, through the running command and GROBID's real clients."""

import json
from importlib.metadata import version
from urllib.parse import urlencode
from xml.etree import ElementTree

import bibtexparser
import grobid_tei_xml
import httpx
import pytest
from grobid_client.grobid_client import GrobidClient
from reportlab.pdfgen.canvas import Canvas

from tests.helpers import FAMILIES, PROSE, REFERENCES, make_pdf, run, write
from tests.server_helpers import serving

ARTICLE = (
    "Okafor, B. M., & Lindqvist, H.-J. (2014). Salt marsh recovery after storms. Coastal Ecology, "
    "12(3), 284-7. https://doi.org/10.5555/coast_12"
)
TRANSLATED = (
    "Roux, Jean Paul (2001 [1975]): Der Hafen. In: Ost, Eva (Hrsg.): Städte am Meer. Übersetzt von "
    "Udo Lenz. Bonn: Dietz, S. 33-58. https://example.org/hafen (Zugriff am 4.2.2021)."
)
BY_A_BODY = "World Health Organization (2019). Report on coastal health. Geneva: WHO Press."
EDITED_BY_A_BODY = "Statistisches Bundesamt (Hrsg.) (2004): Datenreport 2004. Bonn: Dietz."
BIBTEX = {"Accept": "application/x-bibtex"}
FORM = "application/x-www-form-urlencoded"


@pytest.fixture(scope="module")
def server():
    with serving("--jobs", 1, "--max-megabytes", 1, "--max-pages", 3) as server:
        yield server


@pytest.fixture(scope="module")
def api(server):
    with httpx.Client(base_url=f"{server.url}/api/", timeout=60, trust_env=False) as api:
        yield api


@pytest.fixture
def client(server):
    return GrobidClient(grobid_server=server.url, sleep_time=0)


@pytest.fixture
def paper(tmp_path):
    return make_pdf(tmp_path / "paper.pdf")


def cite(api, text, headers=None, **fields):
    return api.post("processCitation", data={"citations": text, **fields}, headers=headers)


def upload(api, content, headers=None, **fields):
    files = {"input": ("a.pdf", content, "application/pdf")}
    return api.post("processReferences", files=files, data=fields, headers=headers)


def surnames(citations):
    return [[author.surname for author in citation.authors] for citation in citations]


def entries_in(answer):
    library = bibtexparser.parse_string(answer.text)
    assert not library.failed_blocks
    return library.entries


def test_it_says_that_it_is_alive_and_what_it_is(api):
    alive = api.get("isalive")
    assert (alive.text, alive.headers["content-type"]) == ("true", "text/plain; charset=utf-8")
    assert api.get("version").json() == {
        "version": version("spacy-authx"),
        "revision": "spacy-authx",
    }
    assert api.get("health").json() == {"ready": True, "pool": {"maxActive": 1}}


def test_the_python_client_reads_a_folder_of_pdfs(client, paper, tmp_path):
    write(tmp_path / "broken.pdf", b"%PDF-1.4 and no more")
    canvas = Canvas(str(tmp_path / "prose.pdf"))
    canvas.drawString(50, 700, PROSE[:80])
    canvas.save()
    client.process(
        "processReferences", str(tmp_path), n=1, include_raw_citations=True, tei_coordinates=True,
        consolidate_citations=True, json_output=True, markdown_output=True,
    )  # fmt: skip
    saved = tmp_path / "paper.grobid.tei.xml"
    document = grobid_tei_xml.parse_document_xml(saved.read_text("utf-8"))
    assert document.grobid_version == version("spacy-authx")
    assert surnames(document.citations) == FAMILIES
    assert [own.unstructured for own in document.citations] == REFERENCES
    assert [own.id for own in document.citations] == [f"b{n}" for n in range(6)]
    converted = json.loads((tmp_path / "paper.json").read_text("utf-8"))["references"]
    assert [own["year"] for own in converted] == [1998, 2003, 1987, 2010, 1975, 2015]
    markdown = (tmp_path / "paper.md").read_text("utf-8")
    assert markdown.startswith("## References\n")  # It has no title or date of a reference's.
    assert "*Anna Kessler* *Soziale Welt* (2015) 66 pp. 7-29" in markdown
    failure = json.loads((tmp_path / "broken_500.txt").read_text("utf-8"))
    assert failure["status"] == "unreadable" and "PDF" in failure["detail"]
    assert (tmp_path / "prose_204.txt").read_text() == ""
    assert "an output of spacy-authx" in run("extract", saved, status=1).stderr


def test_the_python_client_reads_lists_and_blank_lines_keep_their_places(client, tmp_path):
    lines = ["", f"[1] {ARTICLE}", "", TRANSLATED, BY_A_BODY, EDITED_BY_A_BODY]
    write(tmp_path / "list.txt", "\n".join(lines))
    client.process(
        "processCitationList", str(tmp_path), include_raw_citations=True, json_output=True
    )
    tei = (tmp_path / "list.grobid.tei.xml").read_text("utf-8")
    found = grobid_tei_xml.parse_citation_list_xml(tei)
    assert [own.unstructured or "" for own in found] == lines
    assert found[0].is_empty() and found[2].is_empty()
    _, _, _, chapter, report, edited = found
    # Neither the translator nor the other dates are taken for the work's own.
    assert [own.full_name for own in chapter.editors] == ["Eva Ost"]
    assert (chapter.book_title, chapter.date) == ("Städte am Meer", "2001")
    assert (chapter.publisher, chapter.url) == ("Dietz", "https://example.org/hafen")
    assert report.institution == "World Health Organization"
    assert [own.full_name for own in edited.editors] == ["Statistisches Bundesamt"]
    _, chapter, report, _ = json.loads((tmp_path / "list.json").read_text("utf-8"))["references"]
    wanted = {
        "year": 2001, "editors": "Eva Ost", "page_start": "33", "page_end": "58",
        "note_translator": "Lenz, Udo", "note_original_year": "1975", "note_accessed": "2021-02-04",
        "note_book_title": "Städte am Meer",
    }  # fmt: skip
    assert {key: chapter.get(key) for key in wanted} == wanted
    assert report["authors"] == "World Health Organization"


def test_the_python_client_tries_again_while_the_worker_is_busy(server, tmp_path):
    workers, refused = server.process.children(recursive=True), []

    class Watched(GrobidClient):
        def post(self, *arguments, **options):
            answer, status = super().post(*arguments, **options)
            if status == 503:
                refused.append(answer.headers["retry-after"])
                for worker in workers:
                    worker.resume()
            return answer, status

    for name in "ab":
        make_pdf(tmp_path / f"{name}.pdf")
    for worker in workers:
        worker.suspend()
    try:
        client = Watched(grobid_server=server.url, sleep_time=0, timeout=30)
        client.process("processReferences", str(tmp_path), n=2)
    finally:
        for worker in workers:
            worker.resume()
    assert refused
    for name in "ab":
        tei = (tmp_path / f"{name}.grobid.tei.xml").read_text("utf-8")
        assert surnames(grobid_tei_xml.parse_citation_list_xml(tei)) == FAMILIES


def test_one_citation_is_a_bare_structure(api):
    answer = cite(api, ARTICLE)
    assert answer.headers["content-type"] == "application/xml; charset=UTF-8"
    root = ElementTree.fromstring(answer.text)
    assert (root.tag, root.attrib) == ("biblStruct", {"type": "article"})
    assert grobid_tei_xml.parse_citation_xml(answer.text).to_dict() == {
        "authors": [
            {"full_name": "B M Okafor", "given_name": "B", "middle_name": "M", "surname": "Okafor"},
            {"full_name": "H-J Lindqvist", "given_name": "H-J", "surname": "Lindqvist"},
        ],
        "date": "2014", "title": "Salt marsh recovery after storms", "journal": "Coastal Ecology",
        "volume": "12", "issue": "3", "pages": "284-287", "first_page": "284", "last_page": "287",
        "doi": "10.5555/coast_12",
    }  # fmt: skip
    body = ElementTree.fromstring(cite(api, BY_A_BODY).text)
    assert body.findtext(".//author/orgName[@type='collaboration']") == "World Health Organization"


def test_a_citation_as_jabref_sends_it(api):
    headers = BIBTEX | {"Content-Type": f"{FORM}; charset=UTF-8"}
    form = urlencode({"citations": ARTICLE, "consolidateCitations": "1"})
    answer = api.post("processCitation", content=form, headers=headers)
    assert answer.headers["content-type"] == "application/x-bibtex; charset=UTF-8"
    assert answer.text == (
        "@article{-1,\n  author = {Okafor, B. M. and Lindqvist, H.-J.},\n"
        "  title = {Salt marsh recovery after storms},\n  journal = {Coastal Ecology},\n"
        "  pages = {284--287},\n  doi = {10.5555/coast_12},\n  year = {2014},\n  volume = {12},\n"
        "  number = {3},\n  date = {2014}\n}\n"
    )
    assert cite(api, "¦#¦°", BIBTEX).text == "@misc{-1,\n  author = {}\n}\n"


def test_a_pdf_as_jabref_sends_it(api, paper):
    entries = entries_in(
        upload(api, paper.read_bytes(), BIBTEX, consolidateCitations="WITH_METADATA")
    )
    assert [entry.key for entry in entries] == list("012345")
    assert (entries[3].entry_type, entries[3]["editor"]) == ("incollection", "Gerlach, Ruth")
    assert not any("raw" in entry or "annote" in entry for entry in entries)


def test_bibtex_has_common_types_and_whole_dates(api):
    page = "[4] Ost, E. et al. (2019, May 3). On tides [Blog post]. https://example.org/tides"
    fields = {"citations": [page, " ", BY_A_BODY], "includeRawCitations": "true"}
    page_entry, blank, report = entries_in(
        api.post("processCitationList", data=fields, headers=BIBTEX)
    )
    assert (page_entry.entry_type, page_entry["raw"]) == ("misc", page)
    assert [page_entry[key] for key in ("date", "year", "month", "day")] == [
        "2019-05-03", "2019", "5", "3",
    ]  # fmt: skip
    assert "label" not in page_entry and "etal" not in page_entry
    assert (blank.key, blank["author"]) == ("1", "")
    assert (report.key, report["author"]) == ("2", "{World Health Organization}")
    thesis = "Ost, Eva (1998): Alltag und Arbeit. Diplomarbeit, Universität Bonn."
    [entry] = entries_in(cite(api, thesis, BIBTEX))
    assert (entry.entry_type, entry["type"]) == ("misc", "Diplomarbeit")


@pytest.mark.parametrize(
    "accept, begins",
    [
        (None, "<"), ("*/*", "<"), ("text/plain", "<"), ("application/x-bibtex;q=0", "<"),
        ("text/html, *; q=.2, */*; q=.2", "<"), ("application/x-bibtex;q=0.5, */*", "<"),
        ("application/x-bibtex, application/xml", "<"), ("application/x-bibtex;q=high", "<"),
        ("*/*, Application/X-BibTeX", "@"), ("application/xml;q=0.4, application/*;q=0.5", "@"),
        ("application/x-bibtex; charset=UTF-8", "@"),
    ],
)  # fmt: skip
def test_accept_chooses_the_format(api, accept, begins):
    request = api.build_request("PUT", "processCitation", data={"citations": ARTICLE})
    del request.headers["accept"]
    request.headers.update({"accept": accept} if accept else {})
    assert api.send(request).text[0] == begins


@pytest.mark.parametrize("value, is_on", [("1", True), ("true", True), ("0", False), ("y", False)])
def test_raw_citations_only_on_request(api, value, is_on):
    assert ("raw_reference" in cite(api, ARTICLE, includeRawCitations=value).text) == is_on


def test_text_stays_text(api):
    text = "Ost, E. (2001): <b>50% & {more}</b> ]]> }, @misc{x, \\input\x00\x0b. Bonn: Dietz."
    tei = cite(api, text, includeRawCitations="1").text
    assert grobid_tei_xml.parse_citation_xml(tei).unstructured == text.replace("\x00\x0b", "  ")
    [entry] = entries_in(cite(api, text, BIBTEX, includeRawCitations="1"))
    assert r"50\% \& \textbraceleft{}more" in entry["raw"] and r"\input" not in entry["raw"]


@pytest.mark.parametrize(
    "body, charset",
    [("citations=Müller, K. (1998): Alltag.".encode(), ""),
     (b"citations=M%FCller,+K.+(1998):+Alltag.", "; charset=ISO-8859-1")],
)  # fmt: skip
def test_forms_as_curl_and_java_encode_them(api, body, charset):
    answer = api.post("processCitation", content=body, headers={"Content-Type": FORM + charset})
    assert "<surname>Müller</surname>" in answer.text


def test_thousands_of_citations_keep_their_order(api):
    texts = [f"Ost, E. ({1900 + n % 100}): Alltag. Bonn." if n % 7 else "" for n in range(2500)]
    answer = api.post("processCitationList", data={"citations": texts})
    found = grobid_tei_xml.parse_citation_list_xml(answer.text)
    assert [own.date or "" for own in found] == [text[9:13] for text in texts]
    assert found[-1].id == "b2499"


@pytest.mark.parametrize(
    "names, wanted",
    [
        ("Max Weber", ["Max|Weber"]),
        ("John Doe and Jane Ann Smith", ["John|Doe", "Jane|Ann|Smith"]),
        ("Okafor BM, Li X,\n\tvan Dijk TAJ, et al.", ["B|M|Okafor", "X|Li", "T|A J|van Dijk"]),
        ("Ost, E.M., & West, U., Jr. (Eds.)", ["E|M|Ost", "U|West|Jr."]),
        ("Berger, Peter L./Müller, Hans-Jörg", ["Peter|L|Berger", "Hans-Jörg|Müller"]),
        ("SILVA, ANA; SOUZA, M. B.", ["ANA|SILVA", "M|B|SOUZA"]),
        ("Иванов И.И., Петров П.С.", ["И|И|Иванов", "П|С|Петров"]),
        ("World Health Organization", ["World Health Organization"]),
    ],
)
def test_lists_of_names(api, names, wanted):
    answer = api.post("processCitationNames", data={"names": names})
    assert answer.headers["content-type"] == "text/plain; charset=UTF-8"
    found = ElementTree.fromstring(f"<all>{answer.text}</all>")
    assert ["|".join(filter(str.strip, name.itertext())) for name in found] == wanted


@pytest.mark.parametrize(
    "service, fields",
    [("processCitation", {"citations": " \n"}), ("processCitationNames", {"names": ""}),
     ("processCitationNames", {"names": "et al."})],
)  # fmt: skip
def test_nothing_found_is_204(api, service, fields):
    answer = api.post(service, data=fields)
    assert (answer.status_code, answer.content) == (204, b"")


@pytest.mark.parametrize(
    "service, request_, code, words",
    [
        ("processCitation", {}, 400, "'citations'"),
        ("processCitation", {"json": {"citations": "a"}}, 400, FORM),
        ("processCitation", {"content": b"citations=M%FCller"}, 400, "UTF-8"),
        ("processCitationList", {"data": {"citation": "a"}}, 400, "'citations'"),
        ("processCitationList", {"content": "citations=&" * 10_001}, 413, "10,000"),
        ("processCitationList", {"content": "citations=&" * 20_000}, 413, "10,000"),
        ("processCitationNames", {"data": {"citations": "a"}}, 400, "'names'"),
        ("processReferences", {"files": {"pdf": b"%PDF"}}, 400, "'input'"),
        ("processReferences", {"files": {"input": bytes(2_000_000)}}, 413, "1 MB"),
        ("processHeaderDocument", {"files": {"input": bytes(2_000_000)}}, 501, "processReferences"),
        ("processFulltextDocument", {}, 501, "no processFulltextDocument"),
    ],
)
def test_a_wrong_request_is_told_why(api, service, request_, code, words):
    answer = api.post(service, **request_)
    assert answer.status_code == code and words in answer.json()["detail"]


def test_a_pdf_with_too_many_pages_is_413(api, tmp_path):
    answer = upload(api, make_pdf(tmp_path / "long.pdf", rows=3).read_bytes())
    assert (answer.status_code, answer.json()["status"]) == (413, "too_large")


def test_the_header_warns_of_what_may_be_missing(api):
    numbered = [f"[{n}] {own}" for n, own in zip((1, 2, 3, 5, 6, 7), REFERENCES, strict=True)]
    answer = upload(api, f"{PROSE}\n\nLiteratur\n\n".encode() + "\n".join(numbered).encode())
    assert "lacks 4" in grobid_tei_xml.parse_document_xml(answer.text).header.note
