"""Each view and dialog passes axe and fits its window, in both languages and colour schemes."""

import pytest
from playwright.sync_api import expect

from tests.helpers import ROOT
from tests.page.steps import add_files, settled

AXE = ROOT / "node_modules/axe-core/axe.min.js"
RULES = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"]
WINDOWS = [
    {"width": 320, "locale": "de", "color_scheme": "light"},
    {"width": 1280, "locale": "en", "color_scheme": "dark"},
]


def check(tab, where):
    if not tab.evaluate("'axe' in window"):
        tab.evaluate(AXE.read_text("utf-8"))
    found = tab.evaluate("(rules) => axe.run({ runOnly: rules, preload: false })", RULES)
    faults = {own["id"]: [node["html"] for node in own["nodes"]] for own in found["violations"]}
    assert found["passes"] and not faults, (where, faults)
    too_wide = """[document.documentElement, ...document.querySelectorAll("dialog")]
      .some((own) => own.scrollWidth > own.clientWidth)"""
    assert not tab.evaluate(too_wide), where


def show(tab, view):
    tab.goto(f"{tab.url.partition('#')[0]}#/{view}")
    settled(tab)


def most_cited(tab, section):
    show(tab, section)
    return tab.locator("main a.title").first.get_attribute("href").removeprefix("#/")


def check_dialog(tab, view, key):
    show(tab, view)
    tab.locator(f"[data-key={key}]").first.click()
    expect(tab.get_by_role("dialog")).to_be_visible()
    check(tab, key)
    tab.keyboard.press("Escape")


@pytest.mark.parametrize("window", WINDOWS, ids=str)
def test_the_static_view(visit, view, window):
    tab = settled(visit(view, **window))
    tab.locator(".legend summary").click()
    tab.locator("[data-key=details]").first.click()
    check(tab, "details")
    work, person = most_cited(tab, "works"), most_cited(tab, "persons")
    lists = ["references?q=rauen", "works", "persons", "papers"]
    for name in [*lists, work, f"{work}?tab=network", person, "papers/3", "nowhere"]:
        show(tab, name)
        check(tab, name)
    check_dialog(tab, "references", "export")


@pytest.mark.parametrize("window", WINDOWS, ids=str)
def test_the_served_page(visit, server, results, window):
    tab = visit(server.address, **window)
    add_files(tab, results)
    check(tab, "add")
    for view, key in [
        ("references", "correct"),
        (most_cited(tab, "persons"), "merge"),
        (most_cited(tab, "works"), "split"),
        ("papers/1", "remove"),
    ]:
        check_dialog(tab, view, key)
    show(tab, "references")
    tab.locator("[data-key=accept]").first.click()
    expect(tab.locator("#notice .notice")).to_be_visible()
    check(tab, "notice")


def test_both_languages_have_every_word_with_the_same_placeholders(visit, server):
    tab = settled(visit(server.address))
    placeholders = """async (code) => {
      const { WORDS } = await import("./words/words.js");
      const named = (entry) => [...new Set(JSON.stringify(entry).match(/\\{\\w+\\}/g))].sort();
      return Object.fromEntries(Object.entries(WORDS[code]).map(([key, own]) => [key, named(own)]));
    }"""
    english = tab.evaluate(placeholders, "en")
    assert english == tab.evaluate(placeholders, "de")
    settings, formats = tab.evaluate(
        "Promise.all(['settings', 'formats'].map(async (own) => (await fetch(`api/${own}`)).json()))"
    )
    assert set(english) >= {
        *(f"label.{label}" for label in settings["colors"]),
        *(f"type.{type}" for type in settings["types"]),
        *(f"format.{format['name']}" for format in formats),
    }
