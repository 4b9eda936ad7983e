"""Chromium, and tabs in which no script may fail and no request may leave."""

import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

import spacy_authx
from tests.helpers import run
from tests.page.collection import collection
from tests.server_helpers import serving

expect.set_options(timeout=60_000)


@pytest.fixture(scope="session")
def browser():
    program = shutil.which("chromium")
    assert program, "These tests need `chromium` on the PATH."
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


@pytest.fixture
def visit(browser):
    contexts, faults = [], []

    def open_tab(address, width=1280, locale="en", **options):
        size = {"width": width, "height": 700}
        contexts.append(browser.new_context(viewport=size, locale=locale, **options))
        tab = contexts[-1].new_page()
        own = ("data:", "blob:", address.partition("#")[0])
        tab.set_default_timeout(60_000)
        tab.on("pageerror", faults.append)
        tab.on("request", lambda sent: sent.url.startswith(own) or faults.append(sent.url))
        tab.on("console", lambda said: "Security Policy" in said.text and faults.append(said.text))
        tab.goto(address)
        return tab

    yield open_tab
    for context in contexts:
        context.close()
    assert not faults


@pytest.fixture(scope="session")
def results(tmp_path_factory):
    path = tmp_path_factory.mktemp("collection") / "results.jsonl"
    spacy_authx.write(collection(), path)
    return path


@pytest.fixture(scope="session")
def view(results):
    """The static view's address."""
    run("convert", results, "-o", results.with_suffix(".html"))
    return results.with_suffix(".html").as_uri()


@pytest.fixture(scope="session")
def server():
    """It has no index, so each tab begins empty."""
    with serving("--jobs", 1, "--max-megabytes", 1) as running:
        yield running
