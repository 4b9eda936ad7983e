"""What the page asks of the server: papers, corrections, decisions and exports."""

import gzip
import json
import random
import re
import secrets

import httpx
import pytest

from spacy_authx import Mention, Result, parse
from spacy_authx.records.jsonl import to_line
from tests.helpers import PAPER, REFERENCES, ROOT, results_of, run, write
from tests.index_helpers import cited_in, confusing_papers, index_of, paper, pattern, works_of
from tests.server_helpers import serving

VILLAGE = "Ost, Uta (1990): Das Dorf im Umbruch. Ulm: Beck."


class Page:
    """It keeps its listing up to date from the changes alone, as the real one does."""

    def __init__(self, server):
        headers = {"Authx-Page": secrets.token_hex(16)}
        self.http = httpx.Client(base_url=f"{server.url}/api", headers=headers, timeout=120)
        self.load()

    def get(self, path, **parameters):
        return self.http.get(path, params=parameters).raise_for_status().json()

    def load(self):
        listing = self.get("listing")
        self.revision = listing["revision"]
        self.papers = {own["id"]: own for own in listing["papers"]}
        self.persons = {own["id"]: own for own in listing["persons"]}

    def write(self, method, path, **body):
        answer = self.http.request(method, path, **body)
        assert answer.is_success, answer.text
        change = answer.json()
        assert change["previous"] == self.revision
        self.revision = change["revision"]
        self.papers |= {own["id"]: own for own in change["papers"]}
        self.persons |= {own["id"]: own for own in change["persons"]}
        for id in change["removed"]:
            del self.papers[id]
        return change

    def add(self, *results):
        return self.write("POST", "papers", content=b"".join(map(to_line, results)))

    def correct(self, id, action, **details):
        return self.write(
            "POST", f"references/{id}/corrections", json={"action": action, **details}
        )

    def mark(self, id, words, label):
        start = self.record(id)["text"].index(words)
        return self.correct(id, "mark", start=start, end=start + len(words), label=label)

    def undo(self, change):
        return self.write("DELETE", f"corrections/{change['correction']}")

    def record(self, id):
        return self.get("references", id=id)[0]["record"]

    def export(self, format, **choice):
        return self.http.post("export", json={"format": format, **choice}).raise_for_status()

    def results(self, **choice):
        return list(map(json.loads, self.export("jsonl", **choice).content.splitlines()))

    @property
    def rows(self):
        return [row for own in self.papers.values() for row in own["references"]]

    @property
    def ids(self):
        return [row[0] for row in self.rows]

    def assert_current(self):
        papers, persons = self.papers, self.persons
        self.load()
        assert papers == self.papers and self.persons == {id: persons[id] for id in self.persons}


@pytest.fixture(scope="module")
def server():
    with serving("--jobs", 1) as running:
        yield running


@pytest.fixture
def page(server):
    own = Page(server)
    yield own
    own.http.close()


def test_without_an_index_a_page_sees_only_its_own_and_nothing_is_kept(server, page):
    page.add(paper("a.pdf", VILLAGE))
    assert Page(server).papers == {} and len(page.get("listing")["papers"]) == 1
    assert httpx.get(f"{server.url}/api/listing").status_code == 400
    page.http.delete("page").raise_for_status()
    assert page.get("listing")["papers"] == []


def test_a_tab_that_is_out_of_date_cannot_remove_another_paper(page):
    page.add(paper("a.pdf", VILLAGE))
    [id] = page.papers
    page.write("DELETE", f"papers/{id}")
    page.add(paper("b.pdf", REFERENCES[0]))
    page.http.delete(f"papers/{id}")
    assert len(page.get("listing")["papers"]) == 1


def test_a_work_leads_to_the_places_that_cite_it(page):
    text = PAPER.replace("Müller (2003)", "Brandhorst (2003: 7)")
    result = page.http.post("extract", params={"name": "a.txt"}, content=text.encode())
    page.write("POST", "papers", content=result.content)
    [shown] = page.get("references", id=page.ids[1], mentions=True)
    [mention] = shown["mentions"]
    assert mention["locator"] == "7" and mention["context"].endswith("für die Städte gilt.")
    [work] = page.get("works", id=shown["record"]["work"])
    assert work["record"]["title"] == "Wege in den Beruf" and page.rows[1][5] == 1


def test_a_correction_is_in_every_export_and_can_be_undone(page):
    page.add(paper("a.pdf", VILLAGE, REFERENCES[0]))
    before, id = page.results(), page.ids[0]
    first, second = page.mark(id, "Umbruch", "SERIES"), page.correct(id, "type", type="report")
    corrected = page.record(id)
    assert (corrected["series"], corrected["type"]) == ("Umbruch", "report")
    for format in page.get("formats"):
        assert page.export(format["name"]).content, format
    assert "series = {{Umbruch}}" in page.export("works-bibtex").text
    assert "TY  - RPRT" in page.export("ris", references=[id]).text
    [labels] = map(json.loads, page.export("labels").content.splitlines())
    assert "SERIES" in [span["label"] for span in labels["spans"]] and labels["type"] == "report"

    refused = page.http.delete(f"corrections/{first['correction']}")
    assert refused.status_code == 400 and "later correction" in refused.text
    page.undo(second), page.undo(first)
    assert page.results() == before and not page.export("labels").content


def test_mentions_follow_their_records_through_a_split_a_join_and_a_rejection(page):
    run_together, head, tail = f"{VILLAGE} {REFERENCES[2]}", *REFERENCES[4].split(" im ")
    result = paper("a.pdf", run_together, "Seite 12", head, f"im {tail}", REFERENCES[5])
    result.mentions = [Mention(f"m{n}", reference=n) for n in range(5)]
    page.add(result)
    before, ids = page.results(), page.ids
    changes = [
        page.correct(ids[0], "split", start=len(VILLAGE) + 1),
        page.correct(ids[1], "reject"),
        page.correct(ids[2], "join"),
    ]
    [after] = page.results()
    assert [own["text"] for own in after["references"]] == [
        VILLAGE,
        *REFERENCES[2::2],
        REFERENCES[5],
    ]
    assert [own.get("reference") for own in after["mentions"]] == [0, None, 2, 2, 3]
    assert [row[5] for row in page.rows] == [1, 0, 2, 1] and len(changes[0]["ids"]) == 2
    assert page.papers[1]["rejected"] == [[changes[1]["correction"], "Seite 12"]]
    [chosen] = page.results(references=[ids[4], ids[2]])
    assert [(own["text"], own["reference"]) for own in chosen["mentions"]] == [("m2", 0), ("m3", 0), ("m4", 1)]  # fmt: skip

    for change in changes:  # The oldest first, since they are of different records.
        page.undo(change)
    [undone] = page.results()
    assert page.ids == ids and undone["mentions"] == before[0]["mentions"]
    page.assert_current()


def cited(page):
    [result] = page.results()
    return [own.get("reference") for own in result["mentions"]]


@pytest.mark.parametrize(
    ("labels", "texts", "details"),
    [
        (["", ""], ["Ost 1990", "Dornbusch (1980, 1987)", "ebd.: 4", "Ost 1990: 3", "ebd."], {}),
        (["", ""], ["Ost, Dorf", "Dornbusch, Nachbarn, S. 5", "Ebd.", "Ost 1990", "Ebd."], {"note": "3"}),
        (["", ""], [VILLAGE, REFERENCES[2], REFERENCES[2], VILLAGE, VILLAGE], {"note": "3", "full": True}),
        (["[1] ", "[2] "], ["[1,2]", "[1,2]", "2", "(1)", "[1, S. 4]"], {}),
    ],
)  # fmt: skip
def test_a_split_shares_out_the_mentions(page, labels, texts, details):
    first, second = labels[0] + VILLAGE, labels[1] + REFERENCES[2]
    result = paper("a.pdf", f"{first} {second}")
    result.mentions = [Mention(text, reference=0, **details) for text in texts]
    page.add(result)
    start = result.references[0].text.index(second)
    change = page.correct(page.ids[0], "split", start=start)
    assert cited(page) == [0, 1, 1, 0, 0] and [row[5] for row in page.rows] == [3, 2]
    page.undo(change)
    assert cited(page) == [0] * 5
    page.assert_current()


def test_a_corrected_record_gains_the_mentions_that_had_none(page):
    result = paper("a.pdf", VILLAGE, "Lesering 1990 Jahresgabe")
    texts = "Lesering 1990: 9", "ebd.", "West 1990"
    result.mentions = [Mention("Ost 1990", reference=0), *map(Mention, texts)]
    page.add(result)
    ids = page.ids
    rejection = page.correct(ids[0], "reject")
    change = page.mark(ids[1], "Lesering", "CORPORATE_AUTHOR")
    assert cited(page) == [None, 0, 0, None]
    page.undo(rejection)
    assert cited(page) == [0, 1, 1, None]
    page.undo(change)
    assert cited(page) == [0, None, None, None]
    page.assert_current()


def test_a_rejected_citation_in_a_note_is_no_mention(page):
    result = paper("a.pdf", VILLAGE)
    result.mentions = [Mention(VILLAGE, note="1", reference=0, full=True)]
    page.add(result)
    change = page.correct(page.ids[0], "reject")
    assert cited(page) == [] and b"Dorf" not in page.export("mentions").content
    page.undo(change)
    assert cited(page) == [0]


def test_a_corrected_name_goes_on_to_the_records_that_inherit_it(page):
    page.add(Result("a.pdf", references=parse(f"{VILLAGE}\nDies. (1993): Die Stadt. Ulm: Beck.")))
    change = page.correct(page.ids[0], "swap", start=0)
    assert page.rows[1][7] == "Uta, Ost"
    page.undo(change)
    assert page.rows[1][7] == "Ost, Uta"


def test_a_merge_outlives_a_correction_and_an_undone_rejection(page):
    page.add(paper("a.pdf", VILLAGE), paper("b.pdf", REFERENCES[2]))
    works, persons = [row[3] for row in page.rows], [row[4][0] for row in page.rows]
    page.write("POST", "merge", json={"ids": works})
    page.write("POST", "merge", json={"ids": persons})
    page.mark(page.ids[1], "Eine Fallstudie", "SERIES")
    page.undo(page.correct(page.ids[1], "reject"))
    assert [(row[3], row[4]) for row in page.rows] == [(works[0], persons[:1])] * 2
    assert page.write("POST", "split", json={"ids": works[:1]})["ids"] == works


def test_the_corrected_copy_of_a_paper_is_the_one_that_counts(page):
    copies = [paper("a.pdf", *REFERENCES), paper("a.txt", *REFERENCES, VILLAGE)]
    for n, own in enumerate(copies):
        own.sha256 = str(n)
    page.add(*copies)
    assert [own["copy_of"] for own in page.papers.values()] == [2, None]
    page.correct(page.ids[0], "type", type="report")
    assert [own["copy_of"] for own in page.papers.values()] == [None, 1]
    assert page.results()[0]["references"][0]["type"] == "report"


def test_changes_keep_a_page_as_current_as_loading_it_again(page, tmp_path):
    chance, papers, changes = random.Random(0), confusing_papers(0, 20), []
    for n in range(0, len(papers), 2):
        page.add(*papers[n : n + 2])
        for action in ("reject", "join", "split", "accept"):
            own = chance.choice([own for own in page.papers.values() if own["references"][1:]])
            id, text, *_ = chance.choice(own["references"][:-1])
            words = [word.start() for word in re.finditer(r"\w+", text)]
            if action != "split" or len(words) > 1:
                changes.append(page.correct(id, action, start=words[len(words) // 2]))
        page.assert_current()
    for change in reversed(changes):
        page.undo(change)
    page.assert_current()
    cited = [own for result in page.results() for own in result["references"]]
    fresh = index_of(tmp_path, *papers)
    assert [own["text"] for own in cited] == [own.text for own in cited_in(fresh)]
    assert pattern(own["work"] for own in cited) == pattern(works_of(fresh))
    page.write("DELETE", "papers/3")
    page.assert_current()


@pytest.mark.parametrize(
    ("method", "path", "body", "status", "words"),
    [
        ("POST", "references/R1/corrections", {"action": "accept", "after": 7}, 409, "meanwhile"),
        ("POST", "references/R9/corrections", {"action": "accept"}, 400, "no reference R9"),
        ("POST", "references/R1/corrections", {"action": "join"}, 400, ""),
        ("POST", "references/R1/corrections", {"action": "split", "start": 999}, 400, ""),
        ("POST", "references/R1/corrections", {"action": "eat"}, 422, "action"),
        ("DELETE", "corrections/99", None, 400, "no correction 99"),
        ("DELETE", "papers/99", None, 404, "no paper 99"),
        ("POST", "papers", {"text": "x"}, 400, "line 1"),
        ("POST", "merge", {"ids": ["W1", "P1"]}, 400, "not some of each"),
        ("POST", "split", {"ids": []}, 400, "Name works"),
        ("POST", "export", {"format": "../x"}, 400, "Unknown format"),
        ("POST", "export", {"format": "gexf", "references": ["R1"]}, 400, "whole collection"),
    ],
)
def test_a_refused_write_says_why_and_changes_nothing(page, method, path, body, status, words):
    page.add(paper("a.pdf", VILLAGE))
    answer = page.http.request(method, path, json=body)
    assert answer.status_code == status and words in answer.json()["detail"]
    assert page.get("revision") == {"revision": page.revision}
    page.correct("R1", "accept")
    page.assert_current()


def test_an_index_of_format_1_is_corrected_shared_with_the_commands_and_trained_on(tmp_path):
    stored = gzip.decompress((ROOT / "tests/data/stored/index-1/index.gz").read_bytes())
    index = write(tmp_path / "papers.authx", stored)
    with serving(index, "--jobs", 1) as server:
        page = Page(server)
        assert page.papers and index.read_bytes() == stored
        page.add(paper("new.pdf", VILLAGE))
        page.mark(page.ids[-1], "Umbruch", "SERIES")
        run("index", "add", index, write(tmp_path / "a.txt", PAPER.replace("Müller (2", "Brandhorst (2")))  # fmt: skip
        assert page.get("revision")["revision"] != page.revision
        page.load()
        assert page.get("references", id=page.ids[-5], mentions=True)[0]["mentions"][0]["context"]
    assert results_of("index", "export", index)[-2]["references"][0]["series"] == "Umbruch"
    [labels] = results_of("index", "export", index, "--format", "labels")
    assert labels["text"] == VILLAGE and labels["answer"] == "accept"
    assert "SERIES" in run("evaluate", index).stdout.decode()
