"""Citations in footnotes: where they lie, and which work a short one means."""

import pytest
import spacy
from reportlab.pdfgen.canvas import Canvas
from spacy.tokens import DocBin

import spacy_authx
from tests.helpers import PROSE, REFERENCES, families, results_of, run, write

KERN = "Jutta Kern, Haftung im Verein, 3. Aufl., München 2011, S. 40"
OST = "Ost, Uta: Das Dorf nach dem Krieg, Opladen 1990, S. 12"
LATER_OST = "Ost, Uta: Die Stadt und ihre Ränder, Bonn 1995"
HALE = "Miriam Hale, The Salt Roads of Europe (Chicago: Lakeside Press, 1999), 45"


def noted(*notes, options=()):
    [result] = results_of("parse", "--notes", "-", *options, input="\n".join(notes).encode())
    return result


def meant(result):
    return [(own["note"], own.get("reference")) for own in result["mentions"]]


@pytest.mark.parametrize(
    "note, wanted",
    [
        (f"Vgl. {KERN}; anders {OST}.", [(["Kern"], "book"), (["Ost"], "book")]),
        ("Vgl Lindner, Der Streik im Recht, DRdA 2015, 413.", [(["Lindner"], "article")]),
        ("So auch Falk, NJW 2009, 123; a. A. Roth, Das Vereinsrecht, 3. Aufl. 2011, 40.", [(["Falk"], "article"), (["Roth"], "book")]),
        ("Sur ce point, voir Claire Aubert, Les Foires de Champagne, Paris, Fayard, 1998, p. 45.", [(["Aubert"], "book")]),
        (f"See {HALE}, who doubts this. For the ports, see also Tom Reed, “Harbours and Tolls,” Past and Present 12, no. 3 (2001): 45–67.", [(["Hale"], "book"), (["Reed"], "article")]),
        ("See A Prideaux, ‘Gifts of Land’ (1997) 31 NLR 340, 345.", [(["Prideaux"], "article")]),
        ("BGH, Urteil vom 3.7.2014 – 4 StR 1/12; vgl. § 177 StGB.", [([], "case")]),
        ("Harlow v. Pruitt, 912 F.2d 1441 (8th Cir. 1990).", [([], "case")]),
        ("Gesetz über den Bau von Deichen vom 12. Mai 1994, BGBl. I S. 1120.", [([], "law")]),
        ("BArch, R 43/1120, Bl. 14, Schreiben an den Landrat vom 3. Mai 1931.", [([], "archival")]),
        ("Anna Lenz lebte seit 1931 in Köln und leitete dort bis 1950 das Archiv.", []),
    ],
)  # fmt: skip
def test_full_citations(note, wanted):
    result = noted(note)
    types = [reference["type"] for reference in result["references"]]
    assert list(zip(families(result), types, strict=True)) == wanted
    assert [own.get("full") for own in result["mentions"]] == [True] * len(wanted)


@pytest.mark.parametrize(
    "short, work, locator",
    [
        ("Ebd., S. 14 f.", 3, "14 f."), ("Ibid., 12.", 3, "12"), ("Ivi, p. 7.", 3, "7"),
        ("A. a. O., S. 3.", 3, "3"), ("Kern, a.a.O., S. 44.", 0, "44"), ("Kern (Fn. 1), 47.", 0, "47"),
        ("Ost (wie Anm. 2), S. 9.", 1, "9"), ("Ost (Anm. 3), S. 9.", 2, "9"), ("Ost, Dorf, S. 5–7.", 1, "5-7"),
        ("Ost, Stadt, S. 5.", 2, "5"), ("Ost 1990: 14.", 1, "14"), ("Hale, Salt Roads, 12.", 3, "12"),
        ("Hale, supra note 4, at 46.", 3, "46"), ("Hale (n 4) 46.", 3, "46"), ("Kern, op. cit., p. 2.", 0, "2"),
        ("Ost 1977: 14.", None, "14"), ("Ost, Die Inseln, S. 5.", None, "5"), ("Weber, Wirtschaft, S. 3.", None, "3"),
    ],
)  # fmt: skip
def test_short_citations(short, work, locator):
    result = noted(f"{KERN}.", f"Vgl. {OST}.", f"{LATER_OST}.", f"See {HALE}.", short)
    mention = result["mentions"][-1]
    assert len(result["references"]) == 4 and len(result["mentions"]) == 5
    assert (mention.get("reference"), mention.get("locator"), mention["note"]) == (
        work,
        locator,
        "5",
    )
    assert "full" not in mention


def test_ibid_after_an_unknown_work_is_unknown_and_a_later_citation_is_found():
    result = noted(
        f"{OST}.", "Weber, Wirtschaft, S. 3.", "Ebd., S. 4.", "Kern, Haftung, S. 2.", f"{KERN}."
    )
    assert meant(result) == [("1", 0), ("2", None), ("3", None), ("4", 1), ("5", 1)]


def test_ders_is_the_author_of_the_citation_before_it_even_of_a_short_one():
    result = noted(
        f"{KERN}.",
        f"{OST}.",
        "Kern (Fn. 1), 47; dies., Der Vorstand und sein Amt, Köln 2015, S. 3.",
    )
    assert families(result) == [["Kern"], ["Ost"], ["Kern"]]


def test_a_work_has_one_record_and_another_edition_its_own():
    again = "Kern, Jutta: Haftung im Verein. Ein Handbuch. 3. Auflage. München: Beck 2011, S. 99."
    result = noted(
        f"7 {KERN}.", f"8 Vgl. {again}", "9 Jutta Kern, Haftung im Verein, 4. Aufl., München 2016."
    )
    assert meant(result) == [("7", 0), ("8", 0), ("9", 1)]
    assert [reference["note"] for reference in result["references"]] == ["7", "9"]
    assert [own.get("locator") for own in result["mentions"]] == ["40", "99", None]


def test_pages_tell_articles_without_a_title_apart():
    result = noted("Falk, NJW 2009, 123.", "Falk, NJW 2009, 123 (125).", "Falk, NJW 2009, 871.")
    assert meant(result) == [("1", 0), ("2", 0), ("3", 1)]


def test_no_sentence_ends_with_ders(tmp_path):
    note = f"Vgl. {OST}; ders., Die Stadt, Ulm 1992; ders. Das Land, Ulm 1993."
    [result] = results_of("parse", "--notes", "--context", write(tmp_path / "a.txt", note))
    assert {own["context"] for own in result["mentions"]} == {note}


def test_context_and_the_table_of_mentions(tmp_path):
    notes = write(
        tmp_path / "notes.txt",
        f"Das ist umstritten. Vgl. {OST}. Mehr ist nicht bekannt.\nWeber, Wirtschaft, S. 3.",
    )
    run("parse", "--notes", "--context", notes, "-o", tmp_path / "a.jsonl")
    rows = run("convert", tmp_path / "a.jsonl", "--format", "mentions").stdout.decode().splitlines()
    assert rows[1].split(";")[4:] == [
        "12",
        "true",
        "1",
        "Ost, Uta",
        "1990",
        "Das Dorf nach dem Krieg",
        f"Vgl. {OST}.",
    ]
    assert rows[2].split(";")[3:7] == ["Weber, Wirtschaft, S. 3", "3", "false", ""]
    assert "context" not in noted(OST)["mentions"][0]
    assert "for `parse`" in run("extract", "--notes", notes, status=1).stderr


@pytest.mark.parametrize("components", [["author_crf"], ["reference_segmenter", "author_crf"]])
def test_notes_in_spacy(components):
    nlp = spacy.blank("de")
    for name in components:
        nlp.add_pipe(name, config={"input": "notes"})
    doc = nlp(f"1 Vgl. {OST}.\n2 Ebd., S. 4; Weber 1922: 3.\n3 Dazu {OST}.")
    [restored] = DocBin().from_bytes(DocBin(docs=[doc]).to_bytes()).get_docs(nlp.vocab)
    for own in (doc, restored, nlp(doc.copy())):
        spans, mentions = own.spans["citation_mentions"], spacy_authx.mentions(own)
        assert [span.text for span in spans] == [mention.text for mention in mentions]
        assert [(span.label_, span.id_) for span in spans] == [
            ("FULL", "0"),
            ("SHORT", "0"),
            ("SHORT", ""),
            ("FULL", "0"),
        ]
        assert len(spacy_authx.references(own)) == len(own.spans.get("references", [0])) == 1
        assert [entity.text for entity in own.ents] == ["Ost, Uta"]


def pdf_with_notes(path, pages, listed=()):
    """As Word sets them: each note has a raised number with no space after it. "…" goes on."""
    canvas, number = Canvas(str(path), pagesize=(595, 842)), 0
    for notes in pages:
        canvas.setFont("Times-Roman", 11)
        for row in range(30):
            start = (row * 37 + number * 11) % 80
            canvas.drawString(60, 780 - row * 15, (PROSE * 2)[start : start + 95].strip())
        text = canvas.beginText(60, 200)
        for note in notes:
            is_new = not note.startswith("…")
            number += is_new
            for rise, size, piece in ((3.5, 6, str(number) * is_new), (0, 9, note.lstrip("…"))):
                text.setRise(rise)
                text.setFont("Times-Roman", size, 11)
                text.textOut(piece)
            text.textLine()
        canvas.drawText(text)
        canvas.showPage()
    canvas.setFont("Times-Roman", 10)
    for row, line in enumerate(["Literatur", *listed] if listed else []):
        canvas.drawString(30, 780 - row * 18, line)
    canvas.save()
    return path


def test_short_notes_of_a_pdf_are_no_line_numbers_and_no_running_foot(tmp_path):
    notes = [
        f"Vgl. {OST}",
        "Ebd., S. 13",
        "https://example.org/dorf/karten",
        f"{KERN}",
        "Ebd., S. 41",
        "Ebd., S. 42",
    ]
    pdf = pdf_with_notes(
        tmp_path / "a.pdf",
        [notes, ["Ost, Dorf, S. 3", "Ebd., S. 4"], ["Kern (Fn. 4), 7", "Ebd., S. 8"]],
    )
    [result] = results_of("extract", pdf)
    in_notes = {"mentions": [own for own in result["mentions"] if "note" in own]}
    assert meant(in_notes) == list(
        zip(map(str, range(1, 11)), [0, 0, 1, 2, 2, 2, 0, 0, 2, 2], strict=True)
    )
    assert [own["page"] for own in in_notes["mentions"]] == [1] * 6 + [2, 2, 3, 3]


def test_a_work_in_a_note_and_in_the_list_appears_once(tmp_path):
    notes = [
        "Vgl. Karl Dornbusch, Nachbarn und Fremde, München 1987, S. 12.",
        "Kessler, Pflege, S. 8.",
        f"{KERN}.",
    ]
    [result] = results_of("extract", pdf_with_notes(tmp_path / "a.pdf", [notes], REFERENCES))
    assert [own["origin"] for own in result["references"]] == ["list"] * 6 + ["note"]
    assert [own.get("reference") for own in result["mentions"] if "note" in own] == [2, 5, 6]


@pytest.mark.parametrize("title", ["Land und Leute", "Land und Leute, Beiträge zur Landeskunde"])
def test_italics_show_where_a_title_ends(tmp_path, title):
    note = "Vgl. Uta Ost, Land und Leute, Beiträge zur Landeskunde, Opladen 1990, S. 12."
    page = '<html><body><p>Text.</p><ol class="footnotes"><li>{}</li></ol></body></html>'
    path = write(tmp_path / "a.html", page.format(note.replace(title, f"<i>{title}</i>")))
    [result] = results_of("extract", path)
    assert result["references"][0]["title"] == title


VOLUME = "Paul Imhof, Das Spital, in: Otto Kalb (Hg.), Städte im Wandel, Köln 1999, S. 50–70."


def test_a_chapter_in_a_volume_that_was_cited():
    result = noted(
        VOLUME,
        "Eva Lutz, Die Mühle am Bach, in: ebd., S. 71–90.",
        "Uta Ost, Der Markt, in: Kalb, Städte (wie Anm. 1), S. 91–99.",
        "Lutz, Mühle, S. 72.",
    )
    assert families(result) == [["Imhof"], ["Lutz"], ["Ost"]] and meant(result)[-1] == ("4", 1)
    assert {(own["container"], own["year"]) for own in result["references"]} == {
        ("Städte im Wandel", "1999")
    }


@pytest.mark.parametrize(
    "notes, work, locator",
    [
        (["Otto Kalb, Geschichte Schwabens, Bd. 1, München 1960.", "Otto Kalb, Geschichte Schwabens, Bd. 2, München 1964.", "Kalb, Geschichte Schwabens, Bd. 1, S. 77."], 0, "77"),
        (["Luc Ferrand, « Le sel », Annales ESC, 40, 1985, p. 501-520.", "Ferrand, art. cit., p. 505."], 0, "505"),
        (["Parker v Dunmore [2008] UKHL 13.", "Parker (n 1) [15]."], 0, "15"),
        ([f"{HALE}.", "James Hale, Rivers of Gold (Oxford: OUP, 1999), 5.", "M. Hale, op. cit., fol. 7v."], 0, "7v"),
        (["Wesslau, in: Münchener Kommentar zum BGB, 8. Aufl. 2019, § 823 Rn. 5; ders., JZ 2012, 55.", "Wesslau (Fn. 1), § 823 Rn. 9."], 0, "823 Rn. 9"),
        (["BGH, Urteil vom 3.7.2014 – 4 StR 1/12, Rn. 3.", "BGH, Urteil vom 3.7.2014 – 4 StR 1/12, Rn. 12."], 0, "12"),
        ([f"{OST}.", "§ 242 BGB.", "Ebd."], None, None),
        ([f"{OST}.", "Das ist umstritten.", "Ebd."], 0, None),
    ],
)  # fmt: skip
def test_what_tells_works_apart(notes, work, locator):
    mention = noted(*notes)["mentions"][-1]
    assert (mention.get("reference"), mention.get("locator")) == (work, locator)


def test_a_lone_footnote_under_a_list(tmp_path):
    canvas = Canvas(str(tmp_path / "a.pdf"), pagesize=(595, 842))
    text = canvas.beginText(20, 780)
    text.setFont("Times-Roman", 10, 14)
    text.textLines([PROSE[:120], PROSE[120:], "", "Literatur", *REFERENCES, "", "", ""])
    for rise, size, piece in ((3, 6, "1"), (0, 8, "Anders Kessler (2015, 210).")):
        text.setRise(rise)
        text.setFont("Times-Roman", size)
        text.textOut(piece)
    canvas.drawText(text)
    canvas.save()
    [result] = results_of("extract", tmp_path / "a.pdf")
    assert [reference["text"] for reference in result["references"]] == REFERENCES
    assert result["mentions"][-1].items() >= {"note": "1", "reference": 5}.items()


def test_a_pointer_to_a_note_makes_a_long_citation_short():
    again = "So der Verleger (Kalb [Hg.]: Städte im Wandel: Beiträge [wie Anm. 1], Bd. 2, S. 78)."
    result = noted("Otto Kalb (Hg.), Städte im Wandel: Beiträge, 2 Bde., Köln 1999.", again)
    assert len(result["references"]) == 1
    assert [own.get("reference") for own in result["mentions"]] == [0, 0]


@pytest.mark.parametrize(
    ("note", "title", "locator"),
    [
        ("Uta Ost, Theorie des Vertrags, 2003, 77.", "Theorie des Vertrags", "77"),
        ("Jan Falk, Grundrechte im Wandel, 2011, 35 f.", "Grundrechte im Wandel", "35 f."),
        pytest.param(
            "Ines Wolter, Kritik der Pflichten, 2015, 164.",
            "Kritik der Pflichten",
            "164",
            marks=pytest.mark.xfail(strict=True),
        ),
    ],
)
def test_a_book_in_german_legal_style(note, title, locator):
    [book] = noted(note)["references"]
    assert (book["type"], book["title"], book["locator"]) == ("book", title, locator)


def test_a_chapter_in_german_legal_style():
    note = "Lessner, Dienste der Archive, in: Neuhauser, Handbuch des Archivwesens, 1996, S. 46 f."
    [chapter] = noted(note)["references"]
    assert [name["family"] for name in chapter["editors"]] == ["Neuhauser"]


def test_decisions_that_share_their_reporter():
    result = noted("Vgl. BVerfGE 99, 101 (104); 102, 33; 110, 7 (12 f.).", "BVerfGE 102, 33 (40).")
    assert [(own["type"], own["title"]) for own in result["references"]] == [
        ("case", "BVerfGE 99, 101 (104)"),
        ("case", "BVerfGE 102, 33"),
        ("case", "BVerfGE 110, 7 (12 f.)"),
    ]
    assert meant(result) == [("1", 0), ("1", 1), ("1", 2), ("2", 1)]


def test_a_note_goes_on_at_the_foot_of_the_next_page(tmp_path):
    pages = [
        [f"Vgl. {KERN}.", f"{OST}.", "Karl Roth: Der Deich, 2019, <https://example.org/index.php?"],
        ["…title=Deich&oldid=2007>.", f"{LATER_OST}.", f"{HALE}."],
    ]
    [result] = results_of("extract", pdf_with_notes(tmp_path / "a.pdf", pages))
    assert result["references"][2]["url"] == "https://example.org/index.php?title=Deich&oldid=2007"


def test_a_title_alone_names_its_work():
    news = "“Harbour Master Retires After Forty Years,” Northwick Courier, May 3, 1931."
    remark = "The story that ran as “Harbour Master Retires After Forty Years” was largely wrong."
    assert meant(noted(news, f"{HALE}.", remark)) == [("1", 0), ("2", 1), ("3", 0)]


def test_works_with_other_links_and_other_titles_are_two():
    result = noted(
        "Ruth Hale, “More Ships of the Northern Coast” (Northwick, 1974), https://example.org/b.",
        "Ruth Hale, Ships of the Northern Coast (Northwick, 1974), https://example.org/a.",
    )
    assert meant(result) == [("1", 0), ("2", 1)]


def test_a_citation_begins_where_its_quotation_does():
    result = noted("“Dr. R.T. Hale, Surgeon, Is Dead,” Northwick Courier, January 5, 1928.")
    assert result["references"][0]["text"].startswith("“Dr. R.T. Hale")


def test_links_with_their_names():
    cited = [
        "Archiv für Deichbau https://example.org/",
        "Zentrum für Landeskunde http://example.net/de/",
    ]
    result = noted(f"Vergleiche {'; '.join(cited)}")
    assert [reference["text"] for reference in result["references"]] == cited
