"""`parse` and `extract` against the peers and the floors."""

import subprocess

from benchmarks.measure import HERE, OURS, PYTHON, Setting, install, measure

_TOKENIZER = "import spacy, sys; [0 for _ in spacy.blank('de').tokenizer.pipe(open(sys.argv[1]))]"
_BARE_TEXT = """import pathlib, pypdfium2, sys
for file in pathlib.Path(sys.argv[1]).rglob('*.pdf'):
    for page in pypdfium2.PdfDocument(file):
        page.get_textpage().get_text_range()"""


def parse(setting: Setting) -> None:
    lines, out = (
        setting.write("references.txt", setting.references()),
        setting.scratch / "out.jsonl",
    )
    dev, model = setting.scratch / "dev", setting.scratch / "crfsuite.model"
    subprocess.run(
        [*PYTHON, setting.shared / "score.py", "lines", setting.data / "excite/dev", dev],
        check=True,
    )
    measure("spacy-authx parse, dev", *OURS, "parse", dev, "-o", out)
    setting.score("strings", out)
    ours = measure(
        f"spacy-authx parse, {len(setting.references()):,} references",
        *OURS,
        "parse",
        lines,
        "-o",
        out,
        repeats=3,
    )
    floor = measure("spaCy's tokenizer", *PYTHON, "-c", _TOKENIZER, lines, repeats=2)
    print(f"    {ours.cpu / floor.cpu:.2f}x the tokenizer's time")
    if install("python-crfsuite"):
        peer = [*PYTHON, HERE / "peers/crfsuite.py"]
        measure("CRFsuite, training", *peer, "train", model, setting.data / "excite/train")
        measure("CRFsuite, dev", *peer, "parse", model, out, *dev.iterdir())
        setting.score("strings", out)
        print(
            f"    {measure('CRFsuite', *peer, 'parse', model, out, lines).cpu / ours.cpu:.2f}x "
            "CRFsuite's speed"
        )


def extract(setting: Setting) -> None:
    dev, out = setting.data / "excite/dev", setting.scratch / "out.jsonl"
    pdfs = sorted(dev.rglob("*.pdf"))
    ours = measure(
        f"spacy-authx extract, {len(pdfs)} PDFs", *OURS, "extract", *pdfs, "-o", out, repeats=3
    )
    setting.score("papers", out)
    floor = measure("pypdfium2's bare text", *PYTHON, "-c", _BARE_TEXT, dev, repeats=3)
    print(f"    {ours.cpu / floor.cpu:.2f}x pypdfium2's time")
    if install("refextract"):
        peer = measure(
            "refextract (needs pdftotext)", *PYTHON, HERE / "peers/with_refextract.py", out, *pdfs
        )
        setting.score("papers", out)
        print(f"    {peer.cpu / ours.cpu:.2f}x refextract's speed")
