"""Citations in the running text."""

import pytest
from reportlab.pdfgen.canvas import Canvas

import spacy_authx
from tests.helpers import REFERENCES, results_of, write

OPENING = (
    "Die Befragung zeigt deutliche Unterschiede zwischen den Regionen, die sich kaum verändern."
)
LISTED = [
    "Bundesamt für Deichbau (2005): Bericht über die Küste. Kiel.",
    "Ost, Uta/West, Karl (1990): Das Dorf. Opladen: Campus.",
    "Ost, Uta/West, Karl (1992): Die Stadt. Opladen: Campus.",
    "Ost, Uta/West, Karl/Nord, Eva (1990): Die Insel. Opladen: Campus.",
    "van Dijk, Jan (2001): Polder und Politik. Leiden: Brill.",
    "Weber, Max (1922a): Der Markt. Tübingen: Mohr.",
    "Weber, Max (1922b): Das Amt. Tübingen: Mohr.",
    "Zorn, Eva (in press): Seen und Moore. Kiel: Nord.",
]


def cited(nlp, sentence, entries=LISTED):
    doc = nlp(f"{OPENING} {sentence} {OPENING}\n\nLiteratur\n\n" + "\n".join(entries) + "\n")
    assert len(spacy_authx.references(doc)) == len(entries)
    return spacy_authx.mentions(doc)


@pytest.mark.parametrize(
    "sentence, wanted",
    [
        ("Das zeigt schon Weber (1922a: 14).", [("Weber (1922a: 14)", 5, "14")]),
        ("It holds (Ost and West 1990; 1992).", [("Ost and West 1990", 1, None), ("Ost and West 1990; 1992", 2, None)]),
        ("So ist es (vgl. Ost u. a. 1990, S. 3–5; Weber 1922b).", [("Ost u. a. 1990, S. 3–5", 3, "3-5"), ("Weber 1922b", 6, None)]),
        ("Assim é (OST; WEST, 1992, p. 7).", [("OST; WEST, 1992, p. 7", 2, "7")]),
        ("Both do (Weber, 1922a, b).", [("Weber, 1922a, b", 5, None), ("Weber, 1922a, b", 6, None)]),
        ("Nach Webers (1922b) Ansicht nicht (ebd.: 9).", [("Webers (1922b)", 6, None), ("ebd.: 9", 6, "9")]),
        ("See van Dijk (2001).", [("van Dijk (2001)", 4, None)]),
        ("So das Amt (Bundesamt für Deichbau 2005: 3).", [("Bundesamt für Deichbau 2005: 3", 0, "3")]),
        ("Das fehlt (Quandelbaum 1999: 4).", [("Quandelbaum 1999: 4", None, "4")]),
        ("Auch Quandelbaum et al. (2003) fehlen.", [("Quandelbaum et al. (2003)", None, None)]),
        ("So too (Lenz & Weber 1922a).", [("Lenz & Weber 1922a", None, None)]),
        ("Soon (Zorn, in press).", [("Zorn, in press", 7, None)]),
        ("So Ost and colleagues (1990).", [("Ost and colleagues (1990)", 3, None)]),
        ("Which one (Weber 1922)?", [("Weber 1922", None, None)]),
        ("Als Weber 1922 starb, war die Wahl (1919) vorbei (Stand: Mai 2004; seit 1990).", []),
    ],
)  # fmt: skip
def test_names_and_years(nlp, sentence, wanted):
    assert [(own.text, own.reference, own.locator) for own in cited(nlp, sentence)] == wanted


@pytest.mark.parametrize(
    "sentence, wanted",
    [
        ("It holds [3-5].", [2, 3, 4]), ("It holds [1, 6] and [2]–[4].", [0, 5, 1, 2, 3]),
        ("It holds [2, p. 14], but not [9].", [1, None]), ("As x[1] lies in [0, 1], see Eq. (2) of [4].", [3]),
        ("It holds (1,2) and often (4–6).", [0, 1, 3, 4, 5]), ("It holds for 12 m² of land¹˒³.", [0, 2]),
    ],
)  # fmt: skip
def test_numbers(nlp, sentence, wanted):
    entries = [f"[{n}] {text}" for n, text in enumerate(REFERENCES, 1)]
    assert [own.reference for own in cited(nlp, sentence, entries)] == wanted


def test_keys(nlp):
    keys = ["AM98", "Bra03", "Dor87", "EF10", "Hag75", "Kes15"]
    entries = [f"[{key}] {text}" for key, text in zip(keys, REFERENCES, strict=True)]
    found = cited(nlp, "It holds [Dor87, Kes15] [sic], but not [Web22].", entries)
    assert [own.reference for own in found] == [2, 5, None]


def test_each_chapter_cites_its_own_list(nlp):
    chapter = "{0} It holds [2]. {0}\n\nReferences\n\n[1] {1}\n[2] {2}\n[3] {3}\n\n"
    doc = nlp(chapter.format(OPENING, *REFERENCES[:3]) + chapter.format(OPENING, *REFERENCES[3:]))
    assert [own.reference for own in spacy_authx.mentions(doc)] == [1, 4]


@pytest.mark.parametrize("reader", ["pdfium", "pdfminer"])
def test_raised_numbers_of_a_pdf(reader, tmp_path, nlp):
    canvas = Canvas(str(tmp_path / "a.pdf"), pagesize=(595, 842))
    text = canvas.beginText(40, 780)
    lines = [
        "Uta Lenz^1^, Karl Roth^2^",
        *[OPENING] * 3,
        "This holds in towns^2,4-5^ and on 12 km^2^ of land since 1990^6^, for 3 of them.",
        "",
        "References",
        "",
    ]
    for line in lines + [f"{n}. {own}" for n, own in enumerate(REFERENCES, 1)]:
        for n, piece in enumerate(line.split("^")):
            text.setRise(3.5 * (n % 2))
            text.setFont("Times-Roman", 6 if n % 2 else 9, 13)
            text.textOut(piece)
        text.textLine()
    canvas.drawText(text)
    canvas.save()
    [result] = results_of("extract", tmp_path / "a.pdf", "--reader", reader)
    assert [(own["text"], own["reference"], own["page"]) for own in result["mentions"]] == [
        ("2,4-5", 1, 1),
        ("2,4-5", 3, 1),
        ("2,4-5", 4, 1),
        ("6", 5, 1),
    ]
    doc = nlp(spacy_authx.read(tmp_path / "a.pdf", reader=reader))
    assert [span.text for span in doc.spans["citation_mentions"]] == ["2,4-5"] * 3 + ["6"]


def test_context_is_the_sentence_and_mentions_are_saved(tmp_path):
    sentence = "Das zeigt z. B. Prof. Weber (1922a: 14) am\nBeispiel der Börse."
    paper = write(
        tmp_path / "a.txt", f"{OPENING} {sentence} {OPENING}\n\nLiteratur\n\n" + "\n".join(LISTED)
    )
    [result] = results_of("extract", paper, "--context")
    assert [own["context"] for own in result["mentions"]] == [sentence.replace("\n", " ")]
    results_of("extract", paper, "--context", "-o", tmp_path / "a.jsonl")
    assert results_of("convert", tmp_path / "a.jsonl")[0]["mentions"] == result["mentions"]


def test_references_that_a_user_has_marked_have_mentions_too(nlp):
    doc = nlp.make_doc(f"Das zeigt Weber (1922a).\n{LISTED[5]}")
    doc.spans["references"] = [doc.char_span(doc.text.index(LISTED[5]), len(doc.text), "REFERENCE")]
    assert [own.reference for own in spacy_authx.mentions(nlp(doc))] == [0]


def test_a_letter_chooses_among_the_works_of_a_number(nlp):
    entries = (
        f"[1] {REFERENCES[0]}\n[2] (a) {REFERENCES[1]} (b) {REFERENCES[2]}\n[3] {REFERENCES[4]}"
    )
    doc = nlp(f"{OPENING} It holds [2b], and mostly [2].\n\nReferences\n\n{entries}")
    assert [own.reference for own in spacy_authx.mentions(doc)] == [2, 1, 2]


def test_powers_are_no_citations_and_a_heading_is_in_no_context(tmp_path):
    entries = "".join(f"<li>{own}</li>" for own in REFERENCES)
    body = "<h1>Cells</h1><p>They grow<sup>1</sup> on 5&nbsp;m<sup>2</sup>, to 10<sup>3</sup> Ca<sup>2+</sup> or <sup>3</sup>H.</p>"
    [result] = results_of(
        "extract",
        write(tmp_path / "a.html", f"{body}<h1>References</h1><ol>{entries}</ol>"),
        "--context",
    )
    assert [(own["reference"], own["context"]) for own in result["mentions"]] == [
        (0, "They grow1 on 5 m2, to 103 Ca2+ or 3H.")
    ]
