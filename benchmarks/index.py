"""The citation index on a generated collection of the thesis's size, and Splink beside it."""

import json
import shutil
from collections import Counter
from pathlib import Path

from benchmarks.generated import World
from benchmarks.measure import HERE, OURS, PYTHON, Setting, install, measure

PAPERS, MORE_PAPERS = 32_000, 100
RECORDS, PERSONS = 1_000_000, 6_000_000
EXPORTS = ["jsonl", "html", "labels", "csl-json", "bibtex", "ris", "wos", "opencitations"]
COMMANDS = [
    *("works --top 100", "works", "persons", "papers", "show W1", "show P1"),
    *(f"export --format {name}" for name in (*EXPORTS, "gexf", "graphml", "vosviewer")),
    *(f"export --format gexf --network {name}" for name in ("co-citation", "coupling")),
    "export --format gexf --network author-co-citation --top 1000",
    *("merge W1 W2", "split W1", "merge P1 P2", "split P1", "remove 1.pdf"),
]


def index_commands(setting: Setting) -> None:
    world, scratch = World(setting.data), setting.scratch
    for size in (PAPERS // 1000, PAPERS // 10):
        store = scratch / f"{size}.authx"
        world.write_results(results := scratch / "results.jsonl", 0, size)
        measure(f"index add, {size:,} papers", *OURS, "index", "add", store, results)
        for command in COMMANDS:
            verb, *options = command.split()
            output = ["-o", scratch / "out.csv"] if verb == "export" else []
            measure(f"    {command}", *OURS, "index", verb, store, *options, *output)


def index(setting: Setting) -> None:
    setting.use_all_cores()
    world, scratch = World(setting.data), setting.scratch
    results, store = scratch / "results.jsonl", scratch / "index"
    for size in (PAPERS // 10, PAPERS):
        world.write_results(results, 0, size)
        store.unlink(missing_ok=True)
        measure(f"index add, {size:,} papers", *OURS, "index", "add", store, results)
        measure(f"authors, {size:,} papers", *OURS, "authors", results)
    print(f"    The file has {store.stat().st_size / 1e6:,.0f} MB.")
    world.write_results(results, PAPERS, MORE_PAPERS)
    measure(f"index add, {MORE_PAPERS} more", *OURS, "index", "add", store, results)
    for command in ("works --top 100", "works", "persons", "papers", "export"):
        verb, *options = command.split()
        measure(f"index {command}", *OURS, "index", verb, store, *options)
    world.write_catalogue(catalogue := scratch / "catalogue.json", RECORDS)
    world.write_gnd(gnd := scratch / "gnd.ttl.gz", PERSONS)
    for option, path, size in (("--catalogue", catalogue, RECORDS), ("--authority", gnd, PERSONS)):
        copy = shutil.copy(store, scratch / "linked")
        measure(f"index link {option}, {size:,}", *OURS, "index", "link", copy, option, path)


def splink(setting: Setting) -> None:
    setting.use_all_cores()
    programs = {"ours": HERE / "works_alone.py"}
    if install("splink", "pandas", "pyarrow"):
        programs["Splink"] = HERE / "peers/with_splink.py"
    world = World(setting.data)
    results, out = setting.scratch / "results.jsonl", setting.scratch / "works.json"
    for size in (PAPERS // 10, PAPERS):
        truth = world.write_results(results, 0, size)
        for name, program in programs.items():
            measure(f"works of {len(truth):,} references, {name}", *PYTHON, program, results, out)
            _report(out, truth)


def _report(out: Path, truth: list[int]) -> None:
    found = json.loads(out.read_text())
    both = list(zip(truth, found["works"], strict=True))
    right, given, wanted = (
        sum(n * (n - 1) for n in Counter(labels).values())
        for labels in (both, found["works"], truth)
    )
    print(
        f"    {found['seconds']:.1f} s from the records in memory. "
        f"Pairs: precision {right / given:.3f}, recall {right / wanted:.3f}"
    )
