"""Whole records from the packaged model: fields, types, values and confidence."""

import json
import random
import re

import pytest
import spacy

import spacy_authx
from spacy_authx.extraction.normalising.assembling import assemble_reference
from spacy_authx.extraction.normalising.dates import iso_date
from spacy_authx.extraction.normalising.field_values import NOTATIONS
from spacy_authx.extraction.tagging import facts
from tests.helpers import REFERENCES, ROOT, results_of, write

CASES = list(map(json.loads, (ROOT / "tests/data/field-cases.jsonl").read_bytes().splitlines()))
STILL_WRONG = {"law-footnote-1", "edition-series-1"}
FULL = (
    "[Ost01] Ost, Uta (2001 [1962]): Das Dorf. Übersetzt von Karl Lenz. In: Eva Kurz (Hrsg.): Stadt und Land. "
    "3. Aufl. Bonn: Beck (Studien zur Landeskunde, 12), S. 3-19. https://doi.org/10.5555/ab.12 (Zugriff: 3. Mai 2021)."
)


def parse(*lines):
    return spacy_authx.parse(lines)


@pytest.fixture(scope="module")
def found(tmp_path_factory):
    folder, results = tmp_path_factory.mktemp("cases"), {}
    for command in ("parse", "extract"):
        own = [case for case in CASES if case["command"] == command]
        files = [write(folder / f"{case['id']}.txt", case["text"] + "\n") for case in own]
        results |= zip((case["id"] for case in own), results_of(command, *files), strict=True)
    return results


def letters(value):
    if isinstance(value, list):
        return [
            [letters(name.get(part)) for part in ("family", "given", "literal")] for name in value
        ] or ""
    return re.sub(r"[\W_]", "", value or "").casefold()


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["id"])
def test_case(case, found, request):
    if case["id"] in STILL_WRONG:
        request.applymarker(pytest.mark.xfail(strict=True))
    records = found[case["id"]]["references"]
    assert len(records) == len(case["references"])
    for wanted, record in zip(case["references"], records, strict=True):
        assert {key: letters(record.get(key)) for key in wanted} == {
            key: letters(value) for key, value in wanted.items()
        }


def test_a_record_and_its_spans(nlp):
    doc = nlp(FULL)
    [record] = spacy_authx.references(doc)
    wanted = {
        "type": "chapter", "label": "Ost01", "year": "2001", "original_year": "1962", "title": "Das Dorf",
        "container": "Stadt und Land", "edition": "3", "series": "Studien zur Landeskunde",
        "series_number": "12", "pages": "3-19", "doi": "10.5555/ab.12", "url": None, "accessed": "2021-05-03",
    }  # fmt: skip
    assert {key: getattr(record, key) for key in wanted} == wanted
    assert [name.inverted() for name in record.translators] == ["Lenz, Karl"]
    assert [entity.label_ for entity in doc.ents] == ["AUTHOR", "EDITOR"]
    spans = {span.label_: span for span in doc.spans["reference_fields"]}
    assert spans["ACCESSED"].text == "3. Mai 2021" and spans["TRANSLATOR"]._.family_name == "Lenz"


def test_the_author_of_the_container_may_be_the_same():
    [record] = parse(
        "Ost, Uta (1990): Das Dorf. In: dies., Gesammelte Aufsätze. Bonn: Beck, S. 3-19."
    )
    assert [(name.family, name.inherited) for name in record.container_authors] == [("Ost", True)]


def test_records_without_a_doc(nlp):
    text = "\n\n".join(REFERENCES)
    assert (
        spacy_authx.parse(text)
        == spacy_authx.parse(iter(REFERENCES))
        == spacy_authx.references(nlp(text))
    )
    blank, wrapped = spacy_authx.parse([" ", "[2] Schimmel-\npfennig, Eva (1990): Das Dorf. Ulm."])
    assert (blank.text, blank.type, wrapped.label, wrapped.authors[0].family) == (
        "",
        None,
        "2",
        "Schimmelpfennig",
    )
    assert spacy_authx.parse("") == spacy_authx.parse([]) == []
    for wrong, name in (([REFERENCES[0], float("nan")], "float"), (None, "None"), (b"a", "bytes")):
        with pytest.raises(spacy_authx.AuthxError, match=f"not {name}"):
            spacy_authx.parse(wrong)
    with pytest.raises(spacy_authx.AuthxError, match="Only the large model"):
        spacy_authx.parse(text, bert="a folder")


def test_a_repeat_beside_printed_names():
    *_, second, third = parse(
        "Ost, Karl (1990): Das Dorf. In: ders./Eva Kurz (Hg.): Land. Ulm, S. 3-9.",
        "Kurz, Eva/ders. (1995): Die Stadt. Bonn.",
    )
    assert [name.family for name in second.editors + third.authors] == [
        "Ost",
        "Kurz",
        "Kurz",
        "Ost",
    ]


def test_a_list_keeps_its_numbers(nlp):
    text = "Literatur\n" + "\n".join(f"[{n}] {line}" for n, line in enumerate(REFERENCES, 1))
    with_segmenter = spacy.blank("de")
    for name in ("reference_segmenter", "author_crf"):
        with_segmenter.add_pipe(name)
    for pipeline in (nlp, with_segmenter):
        assert [record.label for record in spacy_authx.references(pipeline(text))] == list("123456")


def test_confidence_tells_the_tidy_from_the_garbled():
    *tidy, garbled = parse(
        *REFERENCES, "Stadt 12 Lenz und, Bericht Ulm 3 (Ost) 1990 Heft der Beck 4"
    )
    assert [record.confidence for record in parse("...", "", "1990", "Ders.")] == [0] * 4
    assert garbled.confidence < 0.8 < min(record.confidence for record in tidy) < 1


@pytest.mark.parametrize(
    "printed, iso",
    [
        ("3.1.2021", "2021-01-03"), ("31.10.08", "2008-10-31"), ("3.4.93", "1993-04-03"),
        ("2021-03-04", "2021-03-04"),
        ("Aug. 14, 2012", "2012-08-14"), ("1er juillet 1999", "1999-07-01"), ("März 2004", "2004-03"),
        ("20 de julho de 2021", "2021-07-20"), ("2020, 14 mars", "2020-03-14"), ("2021 Oct 4", "2021-10-04"),
        ("5 мая 2019", "2019-05-05"), ("2019年5月3日", "2019-05-03"), ("3.IV.1921", "1921-04-03"),
        ("11/23/2021", "2021-11-23"), ("23/11/2021", "2021-11-23"), ("3/4/2021", "2021"),
        ("30.2.2021", "2021-02"), ("45.45.2021", "2021"), ("12/2005", "2005-12"), ("gestern", None),
    ],
)  # fmt: skip
def test_dates(printed, iso):
    assert iso_date(printed) == iso


@pytest.mark.parametrize(
    "notation, marked, value",
    [
        ("ordinal", "|Fourth| ed.", "4"), ("ordinal", "|zweite| Aufl.", "2"), ("ordinal", "|2e| éd.", "2"),
        ("ordinal", "|seconde| éd.", "2"), ("ordinal", "|III| ed.", "3"), ("ordinal", "|rev|. ed.", "rev"),
        ("isbn", "|978-3-99999-118-4|.", "9783999991184"), ("isbn", "|0-8044-2957-x|", "080442957X"),
        ("isbn", "|978-3-99999-118-5|.", None), ("isbn", "kobv:|11-100234567|", None),
        ("arxiv", "|hep-th/9807993|]", "hep-th/9807993"),
        ("arxiv", "|2113.12345|", None), ("doi", "|10.5555/a.12|,arXiv:1603.90412", "10.5555/a.12"),
        ("doi", "|10.5555/a|.12.PMID:9", "10.5555/a.12"), ("doi", "|10.5555/a. 007| x", "10.5555/a.007"),
        ("doi", "|10.5555/0264|(94)90012–X.", "10.5555/0264(94)90012"), ("doi", "|10.5555%2Fa–1|", "10.5555/a-1"),
        ("date", "visité le |03/09/2023|)", "2023-09-03"), ("date", "accessed |03/09/2023|", "2023"),
        ("url", '"|http://a.org/b/">Text|', "http://a.org/b/"),
        ("doi", "|10.55/a|", None), ("url", "(|http://a.org/b|/c,1.html).", "http://a.org/b/c,1.html"),
        ("url", "|http://a.org/b https://c.org|", "http://a.org/b"), ("url", "|www.a.org/b_(c|).", "www.a.org/b_(c)"),
        ("url", "|online: http://a.org|/;Stand: 2001", "http://a.org/"), ("url", "|school-age|", None),
        ("url", "|javascript:void(0);a@example.org|", None),
    ],
)  # fmt: skip
def test_values_are_validated(notation, marked, value):
    """The bars are where the model's stretch begins and ends."""
    before, inside, after = marked.split("|")
    text = before + inside + after
    assert NOTATIONS[notation](text, len(before), len(before + inside))[2] == value


@pytest.mark.parametrize(
    "text, families",
    [
        ("Pleba´nski, J. (1977): Felder. Ulm.", ["Plebański"]),
        ("Herna´ndez, J./Petrovi´c, A. (1977): Felder. Ulm.", ["Hernández", "Petrović"]),
        ("M¨uller, J./Ko´n, A. (1977): Felder. Ulm.", ["Müller", "Koń"]),
        ("Mu¨ller, J./Leo´n, A. (1977): Felder. Ulm.", ["Müller", "León"]),
    ],
)
def test_a_detached_accent_finds_its_letter(text, families):
    assert [name.family for name in parse(text)[0].authors] == families


@pytest.mark.parametrize(
    "text, parts, names",
    [
        ("Ferreira, Maria de Lima", "FGFG", ["Ferreira, Maria de Lima"]),
        ("Ana de Pádua Danesi", "GFGF", ["Danesi, Ana de Pádua"]),
        ("Evans G Norris P", "FGFG", ["Evans, G", "Norris, P"]),
        ("Beyme, Klaus von der", "FGFF", ["von der Beyme, Klaus"]),
    ],
)
def test_parts_that_come_twice(text, parts, names):
    kinds = [{"F": facts.FAMILY, "G": facts.GIVEN}[part] for part in parts]
    words = [(*w.span(), kind) for w, kind in zip(re.finditer(r"\w+", text), kinds, strict=True)]
    record = assemble_reference(text, [(facts.CATEGORY["AUTHOR"], 0, len(text), words, 1.0)])
    assert [name.inverted() for name in record.authors] == names


@pytest.mark.parametrize("printed, date", [("3.4.18", "1818-04-03"), ("3.4.1918", "1918-04-03")])
def test_the_year_gives_a_short_date_its_century(printed, date):
    text, year, day = f"1818 {printed}", facts.CATEGORY["YEAR"], facts.CATEGORY["DATE"]
    stretches = [(year, 0, 4, None, 0.0), (day, 5, len(text), None, 0.0)]
    assert assemble_reference(text, stretches).date == date


WORKS = [
    ("{name} (1998): {title}. Opladen: Campus.", "Wege in den Beruf"),
    ("{name}: {title}. In: Soziale Welt 66 (2015), S. 7-29.", "Pflege zu Hause"),
    (
        "{name} (2011). {title}. Journal of Household Time, 14(2), 101–126.",
        "Care and the working week",
    ),
    ("{name}, {title}, Paris, Fayard, 2009.", "Les guichets de la ville"),
]
PEOPLE = [
    ("Brandhorst", "Eva"),
    ("Okwuosa", "Daniel"),
    ("Marchepied", "Aurélien"),
    ("Lindqvist", "Karin"),
]
CHANGES = {
    "a key": ["[B-L] {F}, {G}", "[K-W] {F}, {G}", "[AGM+09] {F}, {G}", "[Br-Ok] {G} {F}"],
    "a degree": [
        "Dr. med. {G} {F}",
        "{F}, Dr. med. {G}",
        "Prof. Dr. rer. pol. {G} {F}",
        "{F}, Prof. {G}",
    ],
    "a suffix": ["{F}, {G}, IV", "{G} {F} IV", "{F}, {G}, Jr.", "{F} III, {G}"],
    "brackets": ["{F} ({G})", "{U} ({G})"],
    "spaces": ["{F},{G}", "{F} , {G}"],
    "a signal": ["Vgl. {G} {F}", "Voir {G} {F}"],
}


@pytest.mark.parametrize("change", CHANGES)
def test_small_changes_to_a_name_do_not_matter(change):
    lines, wanted = [], []
    for form in CHANGES[change]:
        for family, given in PEOPLE:
            for work, title in WORKS:
                name = form.format(F=family, U=family.upper(), G=given)
                lines.append(work.format(name=name, title=title))
                wanted.append(([(family.casefold(), given)], title))
    found = [
        ([((n.family or "").casefold(), n.given) for n in r.authors], r.title)
        for r in parse(*lines)
    ]
    wrong = [line for line, a, b in zip(lines, found, wanted, strict=True) if a != b]
    assert len(wrong) <= 0.05 * len(lines), wrong


@pytest.mark.parametrize("word", ["ders.", "Ders.", "dies.", "DERS.", "idem", "Id."])
def test_a_repeat_in_any_case_and_with_any_sign(word):
    forms = ["{}: Das Dorf. Ulm 1990.", "{} (1990): Das Dorf. Ulm.", "{}, Das Dorf, Ulm 1990."]
    for record in parse(REFERENCES[1], *(form.format(word) for form in forms))[1:]:
        assert ([name.family for name in record.authors], record.title) == (
            ["Brandhorst"],
            "Das Dorf",
        )


def test_what_is_appended_changes_no_other_field():
    chance = random.Random(0)
    tails = [
        "doi:10.5555/x.{}",
        "Online: https://example.org/{}.pdf (Stand: 1.2.2020)",
        "PMID: 99{}",
        "[CrossRef]",
    ]
    for plain in parse(*REFERENCES):
        for record in parse(
            *(f"{plain.text} {tail.format(chance.randint(10**4, 10**5))}" for tail in tails)
        ):
            for key in ("year", "title", "container", "pages", "publisher", "place"):
                assert getattr(record, key) == getattr(plain, key), record.text
