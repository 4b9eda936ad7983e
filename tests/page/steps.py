"""What a user does on the page."""

import json
from contextlib import contextmanager

from playwright.sync_api import expect


def settled(tab):
    """The view is drawn. Returns the tab."""
    expect(tab.locator("main:not([aria-busy]) h1")).to_be_visible()
    return tab


@contextmanager
def held_back(tab, pattern):
    """Such requests reach the server only after the block."""
    held, is_holding = [], True
    tab.route(pattern, lambda route: held.append(route) if is_holding else route.continue_())
    yield
    is_holding = False
    for route in held:
        route.continue_()


def press(within, name):
    within.get_by_role("button", name=name, exact=True).first.click()


def follow(tab, name):
    tab.get_by_role("link", name=name, exact=True).first.click()
    settled(tab)


def search(tab, text):
    tab.get_by_role("searchbox").fill(text)
    settled(tab)


def summary(tab):
    return tab.locator(".summary")


def row(tab, words):
    return tab.locator(".listing .record").filter(has=tab.locator(".printed", has_text=words))


def fields(within, label):
    return within.locator(f".printed [data-label={label}]")


def downloaded(tab, format, within=None):
    press(within or tab.locator(".listing-head"), "Export …")
    tab.get_by_label("Format").select_option(format)
    with tab.expect_download() as download:
        press(tab, "Download")
    press(tab.get_by_role("dialog"), "Close")
    return download.value.path().read_bytes()


def exported_records(tab):
    lines = downloaded(tab, "jsonl").splitlines()
    return [own for line in lines for own in json.loads(line)["references"]]


def paste(tab, *lines, input="references"):
    follow(tab, "Add")
    tab.get_by_label("Bibliography or notes").fill("\n".join(lines))
    tab.get_by_label("The text is").select_option(input)
    press(tab, "Find references")
    expect(tab.locator(".record").first).to_be_visible()


def add_files(tab, *paths):
    tab.locator("input[type=file]").set_input_files(paths)
    expect(tab.locator(".progress [role=status]")).not_to_be_empty()
    expect(tab.locator(".progress .rows > li")).to_have_count(len(paths))
    expect(tab.locator("progress")).to_have_count(0)
