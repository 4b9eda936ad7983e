"""What makes a record in a list, and what does not."""

import pytest

from tests.helpers import FAMILIES, FAULTS, PROSE, REFERENCES, families, results_of


def extracted(*lines):
    text = "\n".join([PROSE, "", "References", "", *lines])
    [result] = results_of("extract", "-", input=text.encode())
    return result


def labels(result):
    return [reference.get("label") for reference in result["references"]]


def test_every_number_makes_a_record():
    odd = [
        "https://data.example.org/record/55120/.",
        "Private communication.",
        "The same holds for the second run, which we do not show.",
    ]
    entries = [*REFERENCES[:3], *odd, *REFERENCES[3:], "https://www.example.org/runs/"]
    result = extracted(*(f"[{n}] {text}" for n, text in enumerate(entries, 1)))
    assert [reference["text"] for reference in result["references"]] == entries
    assert labels(result) == list(map(str, range(1, 11))) and "message" not in result


def test_missing_numbers_are_reported():
    result = extracted(
        *(f"{n}. {text}" for n, text in zip([1, 2, 3, 6, 7, 9], REFERENCES, strict=True))
    )
    assert result["status"] == "ok" and "lacks 4-5, 8." in result["message"]


def test_lettered_works_share_their_number():
    result = extracted(
        f"(1) {REFERENCES[0]}",
        f"(2) (a) {REFERENCES[1]} (b) {REFERENCES[2]}",
        f"(3) {REFERENCES[4]}",
    )
    assert [reference["text"] for reference in result["references"]] == [
        *REFERENCES[:3],
        REFERENCES[4],
    ]
    assert labels(result) == ["1", "2", "2", "3"]


def test_several_entries_on_one_line():
    assert families(extracted(" ".join(REFERENCES))) == FAMILIES
    numbered = extracted(" ".join(f"[{n}] {text}" for n, text in enumerate(REFERENCES, 1)))
    assert families(numbered) == FAMILIES and labels(numbered) == list("123456")
    [alone] = results_of("extract", FAULTS / "four-on-one-line.txt")
    assert [reference["year"] for reference in alone["references"]] == [
        "1994",
        "1997",
        "2001",
        "2005",
    ]


def test_a_reprint_is_no_second_entry():
    reprinted = "Ost, Uta (1950): Das Dorf. In: Soziale Welt 2, S. 3-19. Wieder in: Falk, Peter (Hrsg.) (1990): Klassiker. Opladen, S. 40-61."
    assert families(extracted(*REFERENCES, reprinted)) == [*FAMILIES, ["Ost"]]


def test_a_rule_stands_for_the_name_before():
    result = extracted(
        "Hale, Miriam. 1999. The Salt Roads of Europe. Chicago: Lakeside Press.",
        "______. 2003. Harbours and Tolls. Oxford: Clarendon Press.",
        "---, editor. Markets of the North. Routledge, 2008.",
        "Reed, Tom. 2001. Inland Waters. London: Verso.",
    )
    assert families(result) == [["Hale"], ["Hale"], [], ["Reed"]]
    assert result["references"][2]["editors"][0]["family"] == "Hale"


@pytest.mark.parametrize("rule", ["– (1997):", "——— and Tom Reed. 1997.", "___, ed. 1997."])
def test_a_rule_after_a_full_stop_begins_an_entry(rule):
    result = extracted(REFERENCES[0], f"{rule} Gesellenjahre. Marbeck: Tannen-Verlag.")
    assert [reference["year"] for reference in result["references"]][1:] == ["1997"]


@pytest.mark.parametrize(
    "heading", ["Sekundärliteratur", "II. Aufsätze in Zeitschriften", "Online resources"]
)
@pytest.mark.parametrize("blank", [[], [""]])
def test_a_subheading_is_in_no_record(heading, blank):
    result = extracted(*REFERENCES[:3], *blank, heading, *blank, *REFERENCES[3:])
    assert [reference["text"] for reference in result["references"]] == REFERENCES


@pytest.mark.parametrize("name", ["cv", "members", "name-index"])
def test_lists_of_people_are_no_references(name):
    [alone] = results_of("extract", FAULTS / f"{name}.txt")
    assert alone["status"] == "no_references"
    after_a_list = extracted(*REFERENCES, "", (FAULTS / f"{name}.txt").read_text("utf-8"))
    assert families(after_a_list) == FAMILIES


@pytest.mark.parametrize(
    "lines",
    [
        ["Uta Lenz ist seit 2014 Bibliothekarin in Kiel. Sie hat von 2005 bis 2010 Geschichte studiert.", "Karl Roth, geb. 1971, lehrt seit 2009 Soziologie an der Universität Bonn."],
        ["1 Department of Physics, University of Lund, Lund, Sweden", "2 Institut für Kernphysik, Universität Mainz, Mainz, Germany"],
        ["Weitere Bände dieser Reihe sind erschienen:", "Band 12: Eva Moll: Stadt und Fluss. Kiel 1998. ISBN 3-12-1998", "Band 13: Jan Berg: Das Moor. Kiel 1999. ISBN 3-13-1999"],
        ["(12) a. dass Karl dem Kind das Buch gibt", "b. * dass Karl gibt dem Kind das Buch"],
    ],
)  # fmt: skip
def test_what_follows_a_list_is_not_part_of_it(lines):
    result = extracted(*REFERENCES, "", *lines)
    assert [reference["text"] for reference in result["references"]] == REFERENCES
