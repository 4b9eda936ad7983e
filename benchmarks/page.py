"""The page in Chromium, static and served, on a generated collection."""

import shutil
import time
from statistics import median

from playwright.sync_api import Browser, Page, sync_playwright

from benchmarks.generated import World
from benchmarks.measure import OURS, Setting, measure
from tests.server_helpers import serving

PAPERS = 3_200  # They have about 100,000 references.
TYPED = ("s", "müller", "soz arbeit 19", "zzz")
# From each keystroke or click to the first frame after the page is no longer busy.
_STOPWATCH = """
const main = document.querySelector("main");
let began, stop;
for (const type of ["keydown", "click"]) {
  addEventListener(type, (event) => {
    began = event.timeStamp;
    window.elapsed = new Promise((resolve) => (stop = resolve));
  }, true);
}
new MutationObserver(() => {
  if (main.ariaBusy) return;
  requestAnimationFrame(() => setTimeout(() => stop(performance.now() - began)));
}).observe(main, { attributeFilter: ["aria-busy"] });
"""


def page(setting: Setting) -> None:
    setting.use_all_cores()
    results, view, index = (setting.scratch / name for name in ("a.jsonl", "a.html", "a.authx"))
    size = len(World(setting.data).write_results(results, 0, PAPERS))
    measure(f"convert to html, {size:,} references", *OURS, "convert", results, "-o", view)
    print(f"    The file has {view.stat().st_size / 1e6:,.0f} MB.")
    measure("index add", *OURS, "index", "add", index, results)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        _search("static", _opened("static", browser, view.as_uri()))
        with serving(index) as server:
            tab = _opened("served", browser, server.address)
            _search("served", tab)
            _correct(tab)


def _opened(name: str, browser: Browser, address: str) -> Page:
    tab = browser.new_page(locale="en")
    tab.set_default_timeout(300_000)
    began = time.perf_counter()
    tab.goto(address)
    tab.wait_for_selector(".record")
    print(f"{f'{name}: opening':48}{time.perf_counter() - began:7.2f} s")
    tab.evaluate(f"() => {{ {_STOPWATCH} }}")
    return tab


def _search(name: str, tab: Page) -> None:
    for section in ("references", "works", "persons"):
        tab.click(f"header [href='#/{section}']")
        tab.evaluate("elapsed")
        tab.get_by_role("searchbox").focus()
        times = []
        for text in TYPED:
            for key in (*text, *["Backspace"] * len(text)):
                _press(tab, key)
                times.append(tab.evaluate("elapsed"))
        _report(f"{name}: a keystroke in the {section}", times)


def _press(tab: Page, key: str) -> None:
    if key.isascii():
        tab.keyboard.press(key)
    else:  # Playwright's keyboard has no such key.
        tab.dispatch_event("input[type=search]", "keydown")
        tab.keyboard.insert_text(key)


def _correct(tab: Page) -> None:
    tab.click("header [href='#/references']")
    times = []
    for _ in range(10):
        tab.get_by_role("button", name="Confirm").first.click()
        times.append(tab.evaluate("elapsed"))
    _report("served: a correction", times)


def _report(name: str, times: list[float]) -> None:
    figures = f"first {times[0]:.0f}, median {median(times):.0f}, slowest {max(times):.0f}"
    print(f"{name:48}{figures} ms", flush=True)
