"""What only the served page does: adding, correcting, merging and splitting."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.helpers import PAPER, REFERENCES, make_pdf, results_of, run, write
from tests.page.collection import VILLAGE
from tests.page.steps import (
    add_files,
    downloaded,
    exported_records,
    fields,
    follow,
    held_back,
    paste,
    press,
    row,
    summary,
)
from tests.server_helpers import serving
from tests.test_structured import docx


@pytest.fixture
def tab(visit, server):
    return visit(server.address)


def editor_of(tab, words):
    press(row(tab, words), "Correct …")
    return tab.get_by_role("dialog")


def word(editor, text):
    return editor.locator("[data-token]").get_by_text(text, exact=True).first


def mark(editor, label):
    editor.get_by_label("Mark as").select_option(label)
    press(editor, "Mark")


def test_notes_are_pasted_and_nothing_is_kept(tab):
    paste(tab, f"1 Vgl. {REFERENCES[2]}", "2 Ebd., S. 5.", input="notes")
    press(tab, "Details")
    expect(tab.locator(".mentions > li")).to_have_count(2)
    tab.reload()
    follow(tab, "References")
    expect(summary(tab)).to_have_text("0 references")


def test_each_file_gets_its_references_or_a_reason(tab, tmp_path):
    add_files(
        tab,
        make_pdf(tmp_path / "a.pdf"),
        write(tmp_path / "b.docx", docx()),
        make_pdf(tmp_path / "locked.pdf", encrypt="secret"),
        write(tmp_path / "large.pdf", bytes(2 << 20)),
    )
    wanted = ["a.pdf.*6 references", "b.docx.*7 references", "needs a password", "too large.*1 MB"]
    expect(tab.locator(".progress .entry")).to_have_text(list(map(re.compile, wanted)))
    follow(tab, "Show the references")
    expect(tab.get_by_role("link", name="2 files could not be read")).to_be_visible()


def test_a_file_may_be_dropped_on_any_view(tab):
    follow(tab, "Works")
    drop = """(text) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([text], "Übung.txt"));
      document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
    }"""
    tab.evaluate(drop, PAPER)
    expect(tab.locator(".progress .entry")).to_have_text(re.compile("Übung.txt.*6 references"))


def test_a_busy_server_is_asked_again_and_one_that_is_gone_is_reported(tab, tmp_path):
    busy = {"status": 503, "headers": {"Retry-After": "1"}, "json": {"detail": "Busy."}}
    tab.route("**/api/extract*", lambda route: route.abort(), times=1)
    tab.route("**/api/extract*", lambda route: route.fulfill(**busy), times=1)
    add_files(tab, write(tmp_path / "a.txt", PAPER))
    expect(tab.locator(".progress .entry")).to_contain_text("The server does not answer.")
    press(tab, "Try again")
    expect(tab.locator(".progress .entry")).to_contain_text("6 references")


@pytest.mark.parametrize("way", ["taps", "dragging", "keys"])
def test_a_mark_shows_at_once_is_exported_and_can_be_undone(tab, way):
    paste(tab, VILLAGE.replace("Das", "𝔇as"))  # It counts twice in JavaScript, and once in Python.
    before, editor = exported_records(tab), editor_of(tab, "Rauen")
    if way == "taps":
        word(editor, "im").click()
        word(editor, "Umbruch").click()
    elif way == "dragging":
        word(editor, "im").drag_to(word(editor, "Umbruch"))
    else:
        editor.get_by_role("group", name="Text of the reference").focus()
        for key in ["End", *["ArrowLeft"] * 5, "Shift+ArrowLeft"]:
            tab.keyboard.press(key)
    expect(editor.get_by_text("Chosen: im Umbruch")).to_be_visible()
    mark(editor, "SERIES")
    expect(fields(editor, "SERIES")).to_have_text("im Umbruch")
    expect(editor.get_by_text("Chosen:")).to_have_count(0)
    tab.keyboard.press("Escape")
    expect(tab.get_by_role("button", name="Correct …")).to_be_focused()
    expect(fields(tab, "SERIES")).to_have_text("im Umbruch")
    assert b"series = {{im Umbruch}}" in downloaded(tab, "bibtex")
    press(row(tab, "Rauen"), "Undo")
    expect(fields(tab, "SERIES")).to_have_count(0)
    assert exported_records(tab) == before


def test_another_reading_and_another_type_are_taken(tab):
    paste(tab, "Walter Otto, Stadt und Land, Bericht 3, Bonn 1990.")
    [before], editor = exported_records(tab), editor_of(tab, "Otto")
    editor.get_by_text("Other readings").click()
    editor.get_by_role("button", name="Take this reading").nth(1).click()
    expect(editor.get_by_text("The reading is taken.")).to_be_visible()
    editor.get_by_label("Type").select_option("thesis")
    press(editor, "Change type")
    expect(row(tab, "Otto")).to_contain_text("Thesis")
    tab.keyboard.press("Escape")
    [after] = exported_records(tab)
    assert after["type"] == "thesis"
    assert (after["spans"], after["authors"][0]["family"]) != (before["spans"], "Otto")


def test_what_is_chosen_while_a_correction_loads_is_kept(tab):
    paste(tab, VILLAGE)
    word(editor := editor_of(tab, "Rauen"), "Umbruch").click()
    with held_back(tab, "**/api/references?*"):
        with tab.expect_request("**/api/references?*"):
            mark(editor, "SERIES")
        editor.get_by_label("Type").select_option("thesis")
        word(editor, "Dorf").click()
        word(editor, "im").click()
        expect(editor.get_by_text("Marked.")).to_have_count(0)
    expect(editor.get_by_text("Marked.")).to_be_visible()
    assert fields(editor, "SERIES").inner_text() == "Umbruch"
    expect(editor.get_by_label("Type")).to_have_value("thesis")
    expect(editor.get_by_text("Chosen: Dorf im")).to_be_visible()


def test_quick_changes_are_saved_in_order(tab):
    paste(tab, VILLAGE)
    editor = editor_of(tab, "Rauen")
    word(editor, "Rauen").click()  # This tap is not the first of the next stretch.
    editor.get_by_label("Type").select_option("report")
    with held_back(tab, "**/corrections"):
        press(editor, "Change type")
        editor.get_by_label("Type").select_option("book")
        for text, label in [("Umbruch", "SERIES"), ("Dorf", "GENRE")]:
            word(editor, text).click()
            mark(editor, label)
        press(editor, "Mark")  # A double click counts once.
    expect(fields(editor, "GENRE")).to_have_text("Dorf")
    expect(fields(editor, "SERIES")).to_have_text("Umbruch")
    expect(row(tab, "Rauen")).to_contain_text("Report")
    expect(editor.get_by_label("Type")).to_have_value("book")
    press(editor, "Undo")
    expect(editor.get_by_text("Undone.")).to_be_visible()
    assert fields(editor, "GENRE").count() == 0


def test_a_join_is_refused_if_another_record_follows_by_now(visit, tmp_path):
    with serving(tmp_path / "papers.authx", "--jobs", 1) as server:
        tab = visit(server.address)
        paste(tab, VILLAGE, *REFERENCES[2::2])
        editor = editor_of(tab, "Rauen")
        word(editor, "Dorf").click()
        # A hidden tab does not ask what others have changed.
        tab.evaluate("() => { Object.defineProperty(document, 'hidden', { value: true }) }")
        other = visit(server.address)
        press(editor_of(other, "Dornbusch"), "This is no reference")
        expect(row(other, "Dornbusch")).to_contain_text("Rejected")
        press(editor, "Join with the next")
        expect(editor.get_by_text("Someone else has changed this")).to_be_visible()
        expect(editor.locator(".following")).to_contain_text("Hagedorn")
        expect(editor.get_by_text("Chosen: Dorf")).to_be_visible()
        press(editor, "Join with the next")
        expect(editor.get_by_role("group", name="Text of the reference")).to_be_focused()
        expect(summary(tab)).to_have_text("1 reference in 1 paper")


def test_a_late_notice_stays_out_of_the_next_dialog(tab):
    paste(tab, VILLAGE, REFERENCES[2])
    with held_back(tab, "**/corrections"):
        press(row(tab, "Rauen"), "Confirm")
        editor = editor_of(tab, "Dornbusch")
        expect(editor).to_be_visible()
    expect(tab.locator("#notice")).to_contain_text("Confirmed")
    expect(editor.get_by_role("button", name="Undo")).to_have_count(0)


def test_confirming_saves_a_chosen_type_and_back_closes_the_dialog(tab):
    paste(tab, VILLAGE)
    tab.get_by_role("searchbox").fill("Dorf")
    editor = editor_of(tab, "Rauen")
    editor.get_by_label("Type").select_option("report")
    press(editor, "Confirm as right")
    expect(row(tab, "Rauen")).to_contain_text("Report")
    tab.go_back()
    expect(tab.get_by_role("dialog")).to_have_count(0)


def test_records_are_split_joined_and_rejected(tab):
    head, tail = REFERENCES[4].split(" im ")
    paste(tab, f"{VILLAGE} {REFERENCES[2]}", head, f"im {tail}", "Zeitschrift für Recht, Heft 3")
    word(editor := editor_of(tab, "Rauen"), "Dornbusch").click()
    press(editor, "Begin a new reference here")
    expect(summary(tab)).to_have_text("5 references in 1 paper")
    press(editor_of(tab, "Hagedorn"), "Join with the next")
    expect(summary(tab)).to_have_text("4 references in 1 paper")
    tab.keyboard.press("Escape")
    press(editor_of(tab, "Heft 3"), "This is no reference")
    expect(row(tab, "Heft 3")).to_contain_text("Rejected")
    assert [own["text"] for own in exported_records(tab)] == [VILLAGE, *REFERENCES[2::2]]
    press(row(tab, "Heft 3"), "Undo")
    expect(summary(tab)).to_have_text("4 references in 1 paper")


@pytest.mark.parametrize(
    ("section", "chosen"), [("Persons", "Rauen, Christa"), ("Works", "Das Dorf im Umbruch")]
)
def test_merging_and_splitting(tab, section, chosen):
    paste(tab, VILLAGE, "Rauenbusch, Eva (1970): Recht. Bonn: Dietz.", "Rauen, Karl (1950): Meere. Kiel.")  # fmt: skip
    follow(tab, section)
    follow(tab, chosen)
    press(tab, "Merge …")
    tab.get_by_role("dialog").get_by_role("checkbox").first.check()
    press(tab, "Merge")
    expect(tab.locator(".record .printed")).to_have_count(2)
    expect(row(tab, "Meere")).to_be_visible()
    press(tab, "Split …")
    tab.get_by_role("checkbox", name="Meere").check()
    press(tab, "Take these out")
    expect(tab.locator(".record .printed")).to_have_text([VILLAGE])


def test_two_papers_are_made_one_work_and_parted(tab):
    paste(tab, VILLAGE)
    paste(tab, REFERENCES[2])
    press(tab, "Merge …")
    tab.get_by_role("dialog").get_by_role("searchbox").fill("")
    tab.get_by_role("checkbox", name="Pasted text 1").check()
    press(tab, "Merge")
    press(tab, "Split …")
    press(tab, "Split automatically")
    expect(tab.get_by_text("Split off:")).to_be_visible()
    expect(tab.get_by_role("button", name="Split …")).to_have_count(0)
    press(tab, "Undo")
    expect(tab.get_by_role("button", name="Split …")).to_be_visible()


def test_an_index_behind_a_token_keeps_papers_and_corrections(visit, tmp_path):
    index = tmp_path / "papers.authx"
    with serving(index, "--jobs", 1, "--token", "a#b&c") as server:
        tab = visit(server.address)
        paste(tab, VILLAGE)
        assert "token" not in tab.url
        press(tab, "Confirm")
        expect(tab.locator(".badge")).to_have_text("Checked")

        other = visit(f"{server.url}/")
        other.get_by_label("Token", exact=True).fill("a#b&c")
        press(other, "Open")
        expect(other.locator(".badge")).to_have_text("Checked")
        labels = write(tmp_path / "labels.jsonl", downloaded(other, "labels"))
    assert json.loads(labels.read_bytes())["answer"] == "accept"
    assert "1.000" in run("evaluate", labels).stdout.decode()
    assert results_of("index", "export", index)[0]["references"][0]["text"] == VILLAGE


def test_a_paper_is_removed(tab):
    paste(tab, VILLAGE)
    press(tab, "Remove …")
    press(tab, "Remove")
    expect(summary(tab)).to_have_text("0 papers")
