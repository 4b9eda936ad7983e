"""PDFs and text files, as people really have them."""

import gzip
import io
import shutil
import unicodedata
import zipfile

import pypdfium2
import pytest
from reportlab.lib.pdfencrypt import StandardEncryption
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas

import spacy_authx
from tests.helpers import (
    FAMILIES,
    FAULTS,
    PAPER,
    PROSE,
    REFERENCES,
    families,
    make_pdf,
    results_of,
    run,
    write,
)

LAYOUTS = {
    "one column": {},
    "two columns": {"columns": 2},
    "three columns": {"columns": 3},
    "two columns drawn by rows": {"columns": 2, "by_rows": True},
    "three columns drawn by rows": {"columns": 3, "by_rows": True},
    "on its side": {"rotation": 90},
    "upside down": {"rotation": 180},
    "running heads": {"rows": 5, "head": "Zeitschrift für Regionalforschung, Heft 2"},
    "copying forbidden": {"encrypt": StandardEncryption("", "owner", canCopy=0)},
}
LIST = "\n".join(REFERENCES)
TEXTS = {
    "utf-16": LIST.encode("utf-16"),
    "utf-16 without a mark": LIST.encode("utf-16-le"),
    "utf-8 with a mark": LIST.encode("utf-8-sig"),
    "windows": LIST.replace("\n", "\r\n").encode("cp1252"),
    "one line from windows": LIST.encode().replace("München".encode(), "München".encode("cp1252")),
    "one letter from windows": LIST.encode("utf-8-sig").replace("ü".encode(), b"\xfc", 1),
    "mac roman": LIST.encode("mac-roman"),
    "old mac line ends": LIST.replace("\n", "\r"),
    "decomposed": unicodedata.normalize("NFD", LIST),
    "hard spaces": LIST.replace(" ", "\xa0"),
    "blank lines": LIST.replace("\n", "  \n\n"),
    "bullets": "\n".join(f"•\t{line}" for line in REFERENCES),
    "dashes": "\n".join(f"- {line}" for line in REFERENCES),
    "markdown": "\n".join(f"{'*+'[n // 3]} {line}" for n, line in enumerate(REFERENCES)),
    "numbers": "\n".join(f"{n}. {line}" for n, line in enumerate(REFERENCES, 1)),
    "keys": "\n".join(f"[Ab{n}7] {line}" for n, line in enumerate(REFERENCES)),
    "gzip": gzip.compress(LIST.encode()),
}


def texts(references):
    return [reference.text for reference in references]


@pytest.mark.parametrize("layout", LAYOUTS)
def test_layouts(layout, nlp, tmp_path):
    paper = spacy_authx.read(make_pdf(tmp_path / "a.pdf", **LAYOUTS[layout]))
    assert texts(spacy_authx.references(nlp(paper))) == REFERENCES


def test_the_second_reader(tmp_path):
    assert (
        families(
            *results_of("extract", make_pdf(tmp_path / "a.pdf", columns=2), "--reader", "pdfminer")
        )
        == FAMILIES
    )


@pytest.mark.parametrize("command", ["extract", "parse"])
def test_text_as_people_save_it(command, tmp_path):
    results = results_of(
        command, *(write(tmp_path / f"{name}.txt", content) for name, content in TEXTS.items())
    )
    assert dict(zip(TEXTS, map(families, results), strict=True)) == dict.fromkeys(TEXTS, FAMILIES)
    for name, result in zip(TEXTS, results, strict=True):
        assert [reference["text"] for reference in result["references"]] == REFERENCES, name


def test_a_stray_byte_in_a_long_list(sample_references, tmp_path):
    lines = [
        *sample_references.read_text("utf-8").splitlines(),
        "Иванов И. И. (1990): „Село“. Москва.",
    ]
    last = "Köhler, Udo (2000): Titel. Ulm, S. 3–9."
    mixed = write(tmp_path / "mixed.txt", "\n".join([*lines, ""]).encode() + last.encode("cp1252"))
    clean = write(tmp_path / "clean.txt", "\n".join([*lines, last]))
    first, second = results_of("parse", mixed, clean)
    assert first["references"] == second["references"]


def test_a_list_of_several_megabytes_loses_nothing_between_its_parts(tmp_path):
    lines = [f"Ders. ({1900 + n % 100}): Übergänge. Bd. {n}. Köln." for n in range(5500)]
    lines[0] = lines[0].replace("Ders.", "Köhler, Udo")
    long = write(tmp_path / "long.txt", "\r\n".join(line.ljust(600) for line in lines))
    [result] = results_of("parse", long)
    assert [reference["text"] for reference in result["references"]] == lines
    assert families(result) == [["Köhler"]] * len(lines)


def test_ligatures_become_letters_also_at_private_code_points(tmp_path):
    line = "Ost, Uta (1990): Ein\ue0e0ührung in die Wirtscha\ue039sgeograﬁe. Ulm."
    [result] = results_of("parse", write(tmp_path / "list.txt", line))
    assert result["references"][0]["title"] == "Einführung in die Wirtschaftsgeografie"


def test_sound_utf8_is_left_as_it_is(tmp_path):
    lines = [
        "M\ufffdller, Udo (2000): Titel. Ulm.",
        "Ost, Uta (1990): Warum aus ü ein Ã¼ wird. Köln.",
    ]
    [result] = results_of("parse", write(tmp_path / "a.txt", "\n".join(lines)))
    assert [reference["text"] for reference in result["references"]] == lines


def test_utf16_after_utf8_is_refused():
    with pytest.raises(spacy_authx.ReadError, match="part of this is UTF-16"):
        spacy_authx.read(f"{REFERENCES[0]}\r\n".encode() + PAPER.encode("utf-16-le"))


def test_a_task_list(nlp):
    tasks = f"- [ ] {REFERENCES[0]}\n- [x] {REFERENCES[1]}\n- [ ] {REFERENCES[2]}"
    assert [reference.text for reference in spacy_authx.references(nlp(tasks))] == REFERENCES[:3]


def test_a_dash_is_a_bullet_or_an_author(nlp):
    bulleted = spacy_authx.references(nlp((FAULTS / "bullets.md").read_text("utf-8")))
    assert [r.text[:3] for r in bulleted] == ["Mül", "Sta", "Der", "OEC", "Web", "Gru", "*Ha"]
    assert not any(name.inherited for r in bulleted for name in r.authors)
    repeated = spacy_authx.references(
        nlp(f"{REFERENCES[2]}\n- (1988): Die Stadt. Ulm.\n- (1989): Das Dorf. Ulm.")
    )
    assert [r.authors[0].family for r in repeated] == ["Dornbusch"] * 3


@pytest.mark.parametrize("reader", ["pdfium", "pdfminer"])
@pytest.mark.parametrize("by_rows", [False, True])
def test_a_spread_that_was_cut_in_two(reader, by_rows, tmp_path):
    halves = [(50 + n // 3 * 700, 700 - n % 3 * 14, text) for n, text in enumerate(REFERENCES)]
    canvas = Canvas(str(tmp_path / "a.pdf"), pagesize=(1400, 842))
    for left in (0, 700):
        canvas.setFont("Times-Roman", 9)
        for line in sorted(halves, key=lambda line: -line[1]) if by_rows else halves:
            canvas.drawString(*line)
        canvas.setCropBox((left, 0, left + 700, 842))
        canvas.showPage()
    canvas.save()
    pages = spacy_authx.read(tmp_path / "a.pdf", reader=reader).text.split("\f")
    assert [page.splitlines() for page in pages[:2]] == [REFERENCES[:3], REFERENCES[3:]]


def test_each_bad_file_gets_its_status_and_the_others_run(tmp_path):
    word = io.BytesIO()
    with zipfile.ZipFile(word, "w") as archive:
        archive.writestr("word/document.xml", "")
    pdf = make_pdf(tmp_path / "good.pdf")
    expected = {
        write(tmp_path / "empty.pdf", ""): ("unreadable", "empty"),
        write(tmp_path / "cut.pdf", pdf.read_bytes()[:300]): ("unreadable", "damaged"),
        write(tmp_path / "word.pdf", word.getvalue()): ("unreadable", "Word"),
        write(tmp_path / "page.pdf", "<!DOCTYPE html><html><body>Log in"): (
            "unreadable",
            "web page",
        ),
        write(tmp_path / "binary.txt", bytes(range(256)) * 9): ("unreadable", "neither"),
        write(tmp_path / "cut.txt.gz", gzip.compress(PAPER.encode())[:90]): (
            "unreadable",
            "cut short",
        ),
        tmp_path / "missing.pdf": ("unreadable", "no such file"),
        make_pdf(tmp_path / "locked.pdf", encrypt="secret"): ("encrypted", "--password"),
        make_pdf(tmp_path / "long.pdf", rows=2): ("too_large", "--max-pages"),
        write(tmp_path / "wide.txt", "word " * 300): ("too_large", "--max-line-length"),
        write(tmp_path / "bomb.txt", gzip.compress(bytes(3 << 20))): (
            "too_large",
            "--max-megabytes",
        ),
        write(tmp_path / "prose.txt", PROSE): ("no_references", "parse"),
    }
    limits = "--max-pages", 5, "--max-line-length", 1000, "--max-megabytes", 2
    *results, last = results_of("extract", *expected, pdf, *limits, status=1)
    for result, (status, words) in zip(results, expected.values(), strict=True):
        assert result["status"] == status and words in result["message"], result
    assert families(last) == FAMILIES


@pytest.mark.parametrize("reader", ["pdfium", "pdfminer"])
def test_a_password_opens_what_needs_it_and_shuts_out_nothing(reader, tmp_path):
    files = (
        make_pdf(tmp_path / "locked.pdf", encrypt="secret"),
        make_pdf(tmp_path / "open.pdf", encrypt=StandardEncryption("", "owner")),
    )
    assert (
        list(
            map(families, results_of("extract", *files, "--password", "secret", "--reader", reader))
        )
        == [FAMILIES] * 2
    )


def test_spaces_of_no_width_are_none(tmp_path):
    canvas = Canvas(str(tmp_path / "a.pdf"))
    canvas._code.append(
        "BT /F1 10 Tf 50 700 Td [(Ber ) 278 (lin ist ei ) 278 (ne Stadt an der Spree , so ist es ja .)] TJ ET"
    )
    canvas.save()
    assert spacy_authx.read(tmp_path / "a.pdf").text.startswith("Berlin ist eine Stadt")


@pytest.fixture
def scans(tmp_path):
    """A scan, and a paper whose second page alone is one."""
    picture = pypdfium2.PdfDocument(make_pdf(tmp_path / "text.pdf"))[0].render(3).to_pil()
    for name in ("scan", "partly"):
        canvas = Canvas(str(tmp_path / f"{name}.pdf"), pagesize=(595, 842))
        if name == "partly":
            canvas.drawString(50, 700, "Zander, Udo (1990): Das Dorf. Opladen: Campus.")
            canvas.showPage()
        canvas.drawImage(ImageReader(picture), 0, 0, 595, 842)
        canvas.save()
    return tmp_path / "scan.pdf", tmp_path / "partly.pdf"


@pytest.mark.parametrize("size, unread", [(0.1, None), (7, [2])])
def test_a_logo_of_tiny_glyphs_is_no_broken_font(size, unread, tmp_path):
    canvas = Canvas(str(tmp_path / "a.pdf"), pagesize=(595, 842))
    for page, lines in enumerate([[PROSE[:80]] * 6, ["Literatur", *REFERENCES]]):
        canvas.setFont("Times-Roman", 7)
        for n, line in enumerate(lines):
            canvas.drawString(30, 700 - 12 * n, line)
        for row in range(10 * page):
            glyphs = "x" + r"\004\005" * 30 + "x"
            place = f"{size} Tc 30 {800 - 8 * row} Td"
            canvas.addLiteral(f"q BT /F1 {size} Tf {place} ({glyphs}) Tj ET Q")
        canvas.showPage()
    canvas.save()
    [result] = results_of("extract", tmp_path / "a.pdf")
    assert result.get("unread_pages") == unread
    assert unread or families(result) == FAMILIES


def test_a_scan_names_the_remedy(scans):
    scan, partly = results_of("extract", *scans, status=1)
    assert scan["status"] == "no_text" and "--ocr" in scan["message"]
    assert partly["unread_pages"] == [2] and "page 2" in partly["message"]
    assert "tesseract" in run("extract", scans[0], "--ocr", env={"PATH": ""}, status=1).stderr


@pytest.mark.skipif(not shutil.which("tesseract"), reason="needs Tesseract")
def test_ocr_reads_the_pages_that_need_it(scans, tmp_path):
    arguments = "extract", *scans, "-o", tmp_path / "out.jsonl", "--resume"
    run(*arguments, status=1)
    run(*arguments, "--ocr")
    run(*arguments)  # What OCR has read is not given up.
    scan, partly = results_of("convert", tmp_path / "out.jsonl")
    assert families(scan) == families(partly)[-6:] == FAMILIES and "unread_pages" not in partly


def test_notes_give_each_work_once(nlp):
    doc = nlp(
        "Der Befund ist alt.1 Er wurde oft bestätigt.2 Neu ist er nicht.3 Das gilt bis heute.4\n\nAnmerkungen\n"
        "1 Vgl. Gerda Lohmann, Das Ende des Dorfes, Göttingen 1974, S. 12.\n"
        "2 Ebd., S. 14; vgl. Weber 1922: 14.\n"
        "3 Lohmann, Das Ende des Dorfes (wie Anm. 1), S. 30.\n"
        "4 Siehe Karl Dornbusch, Nachbarn und Fremde. Eine Fallstudie, München 1987, S. 5.\n\n"
        "Literatur\n" + LIST
    )
    found = spacy_authx.references(doc)
    assert [(r.origin, r.authors[0].family) for r in found if r.origin == "note"] == [
        ("note", "Lohmann")
    ]
    assert texts(r for r in found if r.origin == "list") == REFERENCES


def test_parse_notices_wrapped_lines(tmp_path):
    wrapped = write(tmp_path / "a.txt", LIST.replace("): ", "):\n"))
    assert "`extract`" in run("parse", wrapped).stderr
    assert "`extract`" not in run("parse", "-", input=LIST.encode()).stderr


def test_a_book_that_is_read_in_parts_reads_the_same(nlp, tmp_path, monkeypatch):
    book = make_pdf(tmp_path / "a.pdf", rows=4, encrypt=StandardEncryption("sesame"))
    whole = nlp(spacy_authx.read(book, password="sesame"))
    monkeypatch.setattr("spacy_authx.readers.pdfium.PAGES_AT_ONCE", 2)
    monkeypatch.setattr("spacy_authx.chain.templates.HELD", 100)
    in_parts = nlp(spacy_authx.read(book, password="sesame"))
    assert in_parts.text == whole.text and whole.text.count("\f") > 2
    assert spacy_authx.references(in_parts) == spacy_authx.references(whole) != []


def test_a_file_has_the_tokens_of_its_text(nlp, tmp_path):
    text = "Das gilt z.B. für's Ganze.\n"
    tokens = [(token.text_with_ws, token.norm_, token.shape_) for token in nlp(text)]
    read = nlp(spacy_authx.read(write(tmp_path / "a.txt", text), lang="de"))
    assert [(token.text_with_ws, token.norm_, token.shape_) for token in read] == tokens


def test_text_that_recurs_on_every_page_is_no_running_head(nlp):
    assert texts(spacy_authx.references(nlp(f"{LIST}\n\f" * 5))) == REFERENCES * 5


def test_ders_after_a_short_citation_is_not_given_to_another(nlp):
    doc = nlp(
        "Der Befund ist alt.1 Er wurde oft bestätigt.2\n\nAnmerkungen\n"
        "1 Vgl. Gerda Lohmann, Das Ende des Dorfes, Göttingen 1974, S. 12.\n"
        "2 Vgl. Weber 1922, S. 14; ders., Die Stadt und ihre Bürger, Tübingen 1921, S. 3.\n"
    )
    assert [[name.family for name in r.authors] for r in spacy_authx.references(doc)] == [
        ["Lohmann"],
        [],
    ]


def test_the_last_line_end_changes_nothing(tmp_path):
    text = (FAULTS / "bullets.md").read_text("utf-8").rstrip()
    results = results_of(
        "extract", *(write(tmp_path / f"{n}.md", text + "\n" * n) for n in (0, 1, 9))
    )
    assert [len(result["references"]) for result in results] == [7] * 3
