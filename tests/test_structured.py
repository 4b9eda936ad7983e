"""Word, OpenDocument, HTML and JATS files."""

import io
import shutil
import subprocess
import zipfile

import pytest

import spacy_authx
from tests.helpers import FAMILIES, PROSE, REFERENCES, families, results_of, run, write

NOTE = "Vgl. Uta Ost, Das Dorf nach dem Krieg, Opladen 1990, S. 12."
TEXT = "Das gilt auch für die Vereine [5]."
W = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'
ODF = " ".join(
    f'xmlns:{own}="urn:oasis:names:tc:opendocument:xmlns:{own}:1.0"'
    for own in ("office", "text", "style")
)


def zipped(parts):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content, zipfile.ZIP_STORED if name == "mimetype" else None)
    return buffer.getvalue()


def docx(prolog=""):
    def paragraph(text, more="", numbered=False):
        settings = (
            '<w:pPr><w:numPr><w:ilvl w:val="0"/><w:numId w:val="1"/></w:numPr></w:pPr>' * numbered
        )
        return f"<w:p>{settings}<w:r><w:t>{text}</w:t></w:r>{more}</w:p>"

    calls = '<w:r><w:footnoteReference w:id="7"/></w:r><w:del><w:r><w:delText>[1]</w:delText></w:r></w:del><w:r><w:footnoteReference w:id="4"/></w:r>'
    entries = [paragraph(own, numbered=True) for own in REFERENCES]
    body = "".join(
        [
            paragraph(TEXT, calls),
            paragraph("Literatur"),
            *entries[:3],
            paragraph("Aufsätze"),
            *entries[3:],
        ]
    )
    notes = f'<w:footnote w:id="4">{paragraph("Ebd., S. 13.")}</w:footnote><w:footnote w:id="7">{paragraph(NOTE)}</w:footnote>'
    numbering = '<w:abstractNum w:abstractNumId="0"><w:lvl w:ilvl="0"><w:numFmt w:val="decimal"/></w:lvl></w:abstractNum><w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num>'
    return zipped({
        "word/document.xml": f"{prolog}<w:document {W}><w:body>{body}</w:body></w:document>",
        "word/footnotes.xml": f"<w:footnotes {W}>{notes}</w:footnotes>",
        "word/numbering.xml": f"<w:numbering {W}>{numbering}</w:numbering>",
    })  # fmt: skip


def odt(more=""):
    notes = "".join(
        f"<text:note><text:note-citation>{n}</text:note-citation><text:note-body><text:p>{own}</text:p></text:note-body></text:note>"
        for n, own in enumerate([NOTE, "Ebd.,<text:s/>S. 13."], 1)
    )
    entries = "".join(
        f"<text:list-item><text:p>{own}</text:p></text:list-item>" for own in REFERENCES
    )
    style = '<text:list-style style:name="L1"><text:list-level-style-number/></text:list-style>'
    body = f'<text:p>{TEXT}{notes}<office:annotation><text:p>[1]</text:p></office:annotation></text:p>{more}<text:h>Literatur</text:h><text:list text:style-name="L1">{entries}</text:list>'
    content = f"<office:document-content {ODF}><office:automatic-styles>{style}</office:automatic-styles><office:body><office:text>{body}</office:text></office:body></office:document-content>"
    return zipped({"mimetype": "application/vnd.oasis.opendocument.text", "content.xml": content})


def html(more=""):
    entries = "".join(f"<li>{own}" for own in REFERENCES)
    notes = "".join(
        f'<li id="fn{n}"><p>{own}<a href="#fnref{n}">↩</a></p></li>'
        for n, own in enumerate([NOTE, "Ebd.,&nbsp;S. 13."], 1)
    )
    calls = '<a href="#fn1"><sup>1</sup></a><a href="#fn2">[2]</a>'
    return f'<!DOCTYPE html><html><head><title>[1]</title></head><body><nav>[1]</nav><script>a[1]</script><p>{TEXT}{calls}</p>{more}<h2>Literatur</h2><ol>{entries}</ol><section class="footnotes"><ol>{notes}</ol></section>'


def jats(prolog="", more=""):
    entries = "".join(
        f'<ref id="b{n}"><label>{n}.</label><mixed-citation>{own}</mixed-citation><element-citation><source>X</source></element-citation></ref>'
        for n, own in enumerate(REFERENCES, 1)
    )
    notes = "".join(
        f"<fn><label>{n}</label><p>{own}</p></fn>"
        for n, own in enumerate([NOTE, "Ebd., S. 13."], 1)
    )
    body = f'<p>Das gilt auch für die Vereine <xref ref-type="bibr" rid="b5">5</xref>.<xref ref-type="fn"><sup>1</sup></xref>{more}</p>'
    return f"{prolog}<article><front><article-meta><aff>Lenz, U. (2001)</aff></article-meta></front><body>{body}</body><back><fn-group>{notes}</fn-group><ref-list>{entries}</ref-list></back></article>"


FILES = {"a.docx": docx, "a.odt": odt, "a.html": html, "a.xml": jats}


@pytest.mark.parametrize("name", FILES)
def test_notes_lists_and_mentions(name, tmp_path, nlp):
    path = write(tmp_path / "papers" / name, FILES[name]())
    [result] = results_of("extract", path.parent)
    assert [reference["text"] for reference in result["references"][:6]] == REFERENCES
    assert [own.get("label") or own["note"] for own in result["references"]] == [*"123456", "1"]
    assert families(result) == [*FAMILIES, ["Ost"]]
    wanted = [(None, 4), ("1", 6), ("2", 6)]
    assert [(own.get("note"), own["reference"]) for own in result["mentions"]] == wanted
    doc = nlp(spacy_authx.read(path.read_bytes()))
    assert [(own.note, own.reference) for own in spacy_authx.mentions(doc)] == wanted
    assert "Use `extract`" in run("parse", path, status=1).stderr


@pytest.mark.skipif(not shutil.which("pandoc"), reason="needs pandoc")
@pytest.mark.parametrize(
    "suffix, options", [("docx", []), ("odt", []), ("html", []), ("xml", ["-s", "--to=jats"])]
)
def test_what_pandoc_writes(suffix, options, tmp_path):
    source = f"{PROSE}^[{NOTE}] Mehr.^[Ebd., S. 13.]\n\n# Literatur\n\n" + "\n\n".join(REFERENCES)
    subprocess.run(
        ["pandoc", *options, "-o", tmp_path / f"a.{suffix}"], input=source.encode(), check=True
    )
    [result] = results_of("extract", tmp_path / f"a.{suffix}")
    assert families(result) == [*FAMILIES, ["Ost"]]
    assert [(own["note"], own["reference"]) for own in result["mentions"] if "note" in own] == [
        ("1", 6),
        ("2", 6),
    ]


def test_a_picture_within_an_odt_is_no_text():
    picture = "<text:p>Bild <office:binary-data>iVBORw0KGgo</office:binary-data></text:p>"
    text = spacy_authx.read(odt(picture)).text
    assert "Bild" in text and "iVBOR" not in text


def test_line_breaks_may_divide_entries_or_not(tmp_path):
    entries = "<br>".join(own.replace(". Opladen", ".<br>Opladen") for own in REFERENCES)
    page = write(
        tmp_path / "a.htm", f"<p>{PROSE}</p><h2>Literatur</h2><p>{entries}</p>".encode("cp1252")
    )
    assert [own["text"] for own in results_of("extract", page)[0]["references"]] == REFERENCES


def test_a_jats_citation_without_punctuation(tmp_path):
    names = "".join(
        f"<name><surname>{a}</surname><given-names>{b}</given-names></name>"
        for a, b in [("M&uuml;ller", "K"), ("Hale", "MJ")]
    )
    citation = f'<person-group person-group-type="author">{names}</person-group><article-title>Salt and sleep in bakers</article-title><source>Work Health</source><year>2014</year><volume>19</volume><issue>2</issue><fpage>88</fpage><lpage>97</lpage><pub-id pub-id-type="doi">10.5555/wh.2014.7</pub-id>'
    article = f'<!DOCTYPE article SYSTEM "absent.dtd"><article><back><ref-list><ref><element-citation>{citation}</element-citation></ref></ref-list></back></article>'
    [result] = results_of("extract", write(tmp_path / "a.nxml", article))
    wanted = {
        "title": "Salt and sleep in bakers",
        "container": "Work Health",
        "year": "2014",
        "volume": "19",
        "issue": "2",
        "pages": "88-97",
        "doi": "10.5555/wh.2014.7",
    }
    assert (
        families(result) == [["Müller", "Hale"]]
        and result["references"][0].items() >= wanted.items()
    )


def test_no_entity_is_fetched(tmp_path):
    secret = write(tmp_path / "secret.txt", "Geheimnis")
    prolog = (
        f'<!DOCTYPE article SYSTEM "{secret.as_uri()}" [<!ENTITY x SYSTEM "{secret.as_uri()}">]>'
    )
    assert "Geheimnis" not in spacy_authx.read(jats(prolog, "&x;").encode()).text


def test_bad_files_name_their_cause(tmp_path):
    laughs = '<!ENTITY e0 "ha">' + "".join(
        f'<!ENTITY e{n} "{f"&e{n - 1};" * 10}">' for n in range(1, 10)
    )
    files = {
        "swelling.docx": (zipped({"word/document.xml": " " * 60_000_000}), "too_large", "50 MB"),
        "swelling.odt": (odt(" " * 60_000_000), "too_large", "50 MB"),
        "entities.docx": (docx(f"<!DOCTYPE a [{laughs}]>"), "too_large", "entities"),
        "entities.xml": (jats(f"<!DOCTYPE article [{laughs}]>", "&e9;"), "too_large", "entities"),
        "deep.xml": (jats(more="<italic>" * 900 + "</italic>" * 900), "too_large", "nested"),
        "deep.html": (html("<div>" * 900), "too_large", "nested"),
        "cut.docx": (docx()[:-40], "unreadable", "damaged"),
        "cut.xml": (jats()[:-40], "unreadable", "damaged"),
        "empty.html": ("<html><body><img src=a.png>", "no_text", "no text"),
        "error.pdf": (html(), "unreadable", "web page"),
    }
    paths = [write(tmp_path / name, content) for name, (content, _, _) in files.items()]
    for result, (_, status, cause) in zip(
        results_of("extract", *paths, status=1), files.values(), strict=True
    ):
        assert result["status"] == status and cause in result["message"], result
    with pytest.raises(spacy_authx.ReadError, match="web page"):
        spacy_authx.read(tmp_path / "error.pdf")
