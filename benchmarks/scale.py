"""Large inputs: long documents, many files, many names, and a dump of the GND."""

import random
import subprocess
import time
from pathlib import Path

import pypdfium2

from benchmarks.measure import OURS, PYTHON, Setting, measure

_ONE_DOC = """import spacy, spacy_authx, sys
nlp = spacy.blank('de'); nlp.add_pipe('author_crf')
assert nlp(spacy_authx.read(sys.argv[1])).ents"""
_PARSE_ONLY = "import pyoxigraph, sys\nfor triple in pyoxigraph.parse(path=sys.argv[1]): pass"
GND_PERSONS = 1_000_000


def long_documents(setting: Setting) -> None:
    pdfs = sorted((setting.data / "excite/train").rglob("*.pdf"))
    for pages in (500, 1000, 5000):
        book, path = pypdfium2.PdfDocument.new(), setting.scratch / "book.pdf"
        for pdf in pdfs * 2:
            paper = pypdfium2.PdfDocument(pdf)
            if len(book) < pages:
                book.import_pages(paper, list(range(min(len(paper), pages - len(book)))))
        book.save(path)
        book.close()
        measure(f"extract, {pages:,} pages", *OURS, "extract", path)
        measure(f"one Doc, {pages:,} pages", *PYTHON, "-c", _ONE_DOC, path)


def batches(setting: Setting) -> None:
    setting.use_all_cores()
    pdfs, out = sorted((setting.data / "excite").rglob("*.pdf")), setting.scratch / "out.jsonl"
    alone, paired = ([*OURS, "extract", *pdfs, "--jobs", n] for n in (1, 2))
    one = measure(f"extract, {len(pdfs)} PDFs, one job", *alone, repeats=2)
    two = measure(f"extract, {len(pdfs)} PDFs, two jobs", *paired, repeats=2)
    print(f"    {one.wall / two.wall:.2f}x the throughput")
    # The cores share caches and memory, so two programs that share nothing show what can be had.
    twice = measure("two runs with one job, at once", "sh", "-c", '"$@" & "$@"; wait', "sh", *alone)
    print(f"    {2 * one.wall / twice.wall:.2f}x the throughput")
    lines, folder = setting.references(), setting.scratch / "files"
    folder.mkdir()
    for count in (100, 10_000):
        for n in range(count):
            (folder / f"{n}.txt").write_text("\n".join(lines[n * 5 : n * 5 + 5]), encoding="utf-8")
        measure(f"extract, {count:,} text files, all cores", *OURS, "extract", folder, "-o", out)


def commands(setting: Setting) -> None:
    results = setting.scratch / "results.jsonl"
    subprocess.run(
        [*OURS, "parse", setting.write("references.txt", setting.references()), "-o", results],
        capture_output=True,
    )
    kb = setting.scratch / "names.kb"
    measure("authors, all references", *OURS, "authors", results)
    measure(
        "review --queue, all references",
        *OURS,
        "review",
        results,
        "--limit",
        200,
        "--queue",
        setting.scratch / "q.jsonl",
    )
    crowd = ", ".join(f"{family}, A." for family in 750 * ["Brandt", "Ost", "Falk", "Lee"])
    line = setting.write("crowd.txt", [f"{crowd} (2012): A new particle. Physics 716, 1-29."])
    measure("parse --n-best 100, 3,000 authors", *OURS, "parse", line, "--n-best", 100, repeats=2)
    measure("evaluate, dev", *OURS, "evaluate", setting.data / "excite/dev")
    measure("evaluate, train", *OURS, "evaluate", setting.data / "excite/train")
    measure(
        "kb build, one small list",
        *OURS,
        "kb",
        "build",
        *(setting.data / "names").glob("nber*"),
        "-o",
        kb,
    )
    measure("kb build, 447,000 names", *OURS, "kb", "build", setting.data / "names", "-o", kb)


def gnd(setting: Setting) -> None:
    from spacy_authx.names.knowledge_base import KnowledgeBase

    dump, kb = setting.scratch / "gnd.ttl", setting.scratch / "gnd.kb"
    _write_dump(dump)
    floor = measure("parsing the dump alone", *PYTHON, "-c", _PARSE_ONLY, dump)
    ours = measure(f"kb build, {GND_PERSONS:,} persons", *OURS, "kb", "build", dump, "-o", kb)
    dump.unlink()
    start = time.perf_counter()
    size = KnowledgeBase.load(kb).size
    print(
        f"    {ours.cpu / floor.cpu:.2f}x the parsing; {size:,} names open in "
        f"{time.perf_counter() - start:.2f} s"
    )


def _write_dump(path: Path) -> None:
    """80 triples for each person, with one preferred name and three variants."""
    chance, syllables = (
        random.Random(0),
        [a + b + c for a in "bdfghklmnrstw" for b in "aeiou" for c in "lnrs"],
    )
    filler = "".join(
        f' gndo:biographicalOrHistoricalInformation "Zeile {n}" ;\n owl:sameAs '
        f"<https://example.org/{n}> ;\n"
        for n in range(33)
    )
    with path.open("w", encoding="utf-8") as stream:
        stream.write(
            "@prefix gndo: <https://d-nb.info/standards/elementset/gnd#> .\n@prefix owl: "
            "<http://www.w3.org/2002/07/owl#> .\n"
        )
        for n in range(GND_PERSONS):
            family, given = ("".join(chance.choices(syllables, k=k)).title() for k in (3, 2))
            nodes = "".join(
                f'_:n{n}x{v} gndo:forename "{given[: 6 - v]}" ; gndo:surname "{family}" .\n'
                for v in range(4)
            )
            stream.write(
                f"<https://d-nb.info/gnd/{n}> a gndo:DifferentiatedPerson ;\n{filler}"
                f' gndo:gndIdentifier "{n}" ; gndo:preferredNameEntityForThePerson _:n{n}x0 ;\n'
                f" gndo:variantNameEntityForThePerson _:n{n}x1, _:n{n}x2, _:n{n}x3 .\n{nodes}"
            )
