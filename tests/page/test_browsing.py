"""Searching, counting and exporting, which are the same in the static view and the served page."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.helpers import run
from tests.page.collection import MARKUP, SENTENCE
from tests.page.steps import (
    add_files,
    downloaded,
    exported_records,
    fields,
    follow,
    press,
    row,
    search,
    settled,
    summary,
)

FOUND = {
    "Mueller": "Müller",
    "muller": "Müller",
    "MÜLLER käthe": "Müller",
    "Andress": "Andreß",
    "Sorensen": "Sørensen",
    "soerensen": "Sørensen",
    "O'Reilly": "O’Reilly",
    "oreilly": "O’Reilly",
    "dvorak": "Dvořák",
    "толст": "Толст",
    "(kleinst": "Kleinst",
}


@pytest.fixture(params=["static", "served"])
def open_collection(request, visit, results):
    def opened(**options):
        if request.param == "static":
            return settled(visit(request.getfixturevalue("view"), **options))
        tab = visit(request.getfixturevalue("server").address, **options)
        add_files(tab, results)
        follow(tab, "References")
        return tab

    return opened


@pytest.fixture
def tab(open_collection):
    return open_collection()


def test_the_least_sure_come_first_with_their_confidence_in_sight(tab):
    assert re.fullmatch(r"(Very d|D)oubtful, \d+%", tab.locator(".badge").first.inner_text())
    figures = re.findall(r"(\d+)%", " ".join(tab.locator(".badge").all_inner_texts()))
    assert len(figures) > 10 and figures == sorted(figures, key=int)
    expect(fields(row(tab, "Ahlbrink"), "AUTHOR")).to_have_text(["Ahlbrink, Jörg", "Müller, Käthe"])


def test_a_search_finds_other_spellings_and_highlights_them(tab):
    for typed, printed in FOUND.items():
        search(tab, typed)
        expect(summary(tab)).to_have_text("1 reference in 1 paper")
        expect(tab.locator(".record mark").first).to_have_text(printed)


def test_a_search_looks_at_neither_folders_nor_the_insides_of_words(tab):
    search(tab, "rauen")
    expect(summary(tab)).to_have_text("2 references in 2 papers")
    for section, nothing in [("References", "0 references"), ("Papers", "0 papers")]:
        follow(tab, section)
        search(tab, "Archiv")
        expect(summary(tab)).to_have_text(nothing)


@pytest.mark.parametrize("section", ["Persons", "Works"])
def test_the_number_beside_each_is_what_choosing_it_shows(tab, section):
    follow(tab, section)
    assert tab.locator(".count").all_inner_texts()[:2] == ["2 references in 2 papers"] * 2
    for entry in tab.locator(".entry").all()[:8]:
        count = entry.locator(".count").inner_text()
        entry.get_by_role("link").click()
        expect(summary(tab)).to_have_text(count)
        expect(tab.locator(".record")).to_have_count(int(count.split()[0]))
        tab.go_back()
        expect(tab.locator("h1")).to_have_text(section)


def test_a_work_leads_to_each_place_with_its_page_and_sentence(tab):
    follow(tab, "Works")
    follow(tab, "Das Dorf im Umbruch")
    expect(tab.locator("blockquote")).to_have_text([SENTENCE, "Vgl. Rauen, Dorf."])
    expect(tab.locator(".mentions .remark")).to_have_text(["p. 4 · cites 12", "p. 9 · note 31"])
    follow(tab, "Wohnen in der Stadt")
    expect(summary(tab)).to_have_text("10 references in 1 paper")


@pytest.mark.parametrize("width", [320, 1280])
def test_neighbours_are_drawn_and_lead_on(open_collection, width):
    tab = open_collection(width=width)
    follow(tab, "Persons")
    search(tab, "lindner")
    follow(tab, "Lindner, Paul")
    follow(tab, "Network")
    drawing = tab.locator(".network > svg:visible")
    expect(drawing.locator(".citedBy a .first")).to_have_text(["Zeller, Ina"])
    drawing.locator(".cites a", has_text="Rauen").click()
    expect(tab.locator("h1")).to_have_text("Rauen, Christa")


def test_failed_and_partly_read_files_are_found(tab):
    follow(tab, "1 file could not be read")
    expect(tab.locator("main .entry")).to_have_text([re.compile("scan.pdf.*needs a password")])
    tab.get_by_label("Partly read").check()
    expect(tab.locator("main .entry")).to_have_text([re.compile("teil.pdf.*2 pages have no")])


def test_everything_a_search_and_one_record_are_exported(tab, results):
    for format in ("bibtex", "ris"):
        assert downloaded(tab, format) == run("convert", results, "--format", format).stdout
    search(tab, "kardorff")
    assert [own["year"] for own in exported_records(tab)] == ["1995", "1995"]
    one = row(tab, "Beltz")
    press(one, "Details")
    assert [own["publisher"] for own in json.loads(downloaded(tab, "csl-json", one))] == ["Beltz"]


def test_a_search_is_copied(open_collection):
    tab = open_collection(permissions=["clipboard-read", "clipboard-write"])
    search(tab, "Ahlbrink")
    press(tab, "Export …")
    press(tab, "Copy")
    expect(tab.get_by_text("Copied to the clipboard.")).to_be_visible()
    assert tab.evaluate("navigator.clipboard.readText()").startswith("@book{ahlbrink1998")


def test_markup_in_a_record_stays_text(tab):
    search(tab, "West Udo")
    expect(tab.locator(".printed")).to_contain_text(MARKUP)
    press(tab, "Details")
    follow(tab, "All citations of this work")
    expect(tab.locator("h1")).to_have_text(MARKUP)
    assert not tab.locator("main img, main b").count()


def test_back_restores_the_search_the_page_and_the_focus(tab):
    tab.get_by_role("searchbox").press_sequentially("bericht")
    expect(summary(tab)).to_have_text("40 references in 1 paper")
    follow(tab, "Next")
    follow(tab, "teil.pdf")
    tab.go_back()
    expect(tab.get_by_text("Page 2 of 2")).to_be_visible()
    expect(tab.get_by_role("searchbox")).to_have_value("bericht")
    expect(tab.get_by_role("link", name="teil.pdf").first).to_be_focused()
    tab.go_back()
    tab.go_back()
    expect(summary(tab)).to_have_text("59 references in 3 papers")
    expect(tab.get_by_role("searchbox")).to_have_value("")


def test_nothing_covers_what_has_the_focus(open_collection):
    tab = open_collection(width=320)
    is_on_top = """() => {
      const own = document.activeElement;
      const { x, y, width, height } = own.getClientRects()[0];
      return own.contains(document.elementFromPoint(x + width / 2, y + height / 2));
    }"""
    tab.get_by_role("link", name="Next").focus()
    while tab.evaluate("document.activeElement.textContent") != "Skip to the content":
        tab.keyboard.press("Shift+Tab")
        assert tab.evaluate(is_on_top), tab.evaluate("document.activeElement.outerHTML")
    tab.keyboard.press("Enter")
    expect(tab.locator("h1")).to_be_focused()


def test_on_a_phone_the_ranking_is_one_tap_away(open_collection):
    tab = open_collection(width=320)
    expect(tab.get_by_role("link", name="Persons", exact=True)).to_be_in_viewport()
    follow(tab, "Persons")
    expect(tab.locator(".entry").first).to_be_in_viewport()


def test_it_speaks_the_browsers_language_until_another_is_chosen(visit, view):
    tab = visit(view, locale="de-AT")
    expect(summary(tab)).to_have_text("59 Nachweise in 3 Dokumenten")
    press(tab, "English")
    tab.reload()
    expect(summary(tab)).to_have_text("59 references in 3 papers")
    expect(tab.locator("html")).to_have_attribute("lang", "en")
