"""The cost of each way in and out: `nlp`, starting the program, and the formats."""

import io
import subprocess
import time
from collections import deque
from collections.abc import Callable
from importlib.util import find_spec

import spacy
from spacy.language import Language

from benchmarks.measure import OURS, PYTHON, Setting, measure
from spacy_authx.batch.job import collect_garbage_rarely
from spacy_authx.export.formats import FORMATS, writer_of
from spacy_authx.records.result_files import read_results

REFERENCE = "Andretta, G./Baethge, M. 1994: Übergang wohin? Göttingen."
_BLANK = (
    "import spacy, time; t = time.perf_counter(); import spacy_authx.pipeline.factories; "
    "print(time.perf_counter() - t)"
)


def pipe(setting: Setting) -> None:
    texts = setting.references()[::3]
    for name, work in (("nlp.pipe", Language.pipe), ("nlp(text)", map)):
        alone, ours = (_seconds(work, texts, own) for own in ([], ["author_crf"]))
        print(f"{name}: {len(texts) / ours:,.0f} references a second")
        print(f"    {ours / alone:.2f}x the time of the tokenizer, at {len(texts) / alone:,.0f}")


def _seconds(work: Callable, texts: list[str], components: list[str]) -> float:
    """In a new pipeline, whose tokenizer has not yet seen these words."""
    nlp = spacy.blank("de")
    for component in components:
        nlp.add_pipe(component)
    nlp(REFERENCE)
    start = time.process_time()
    deque(work(nlp, texts), 0)
    return time.process_time() - start


def large_model(setting: Setting) -> None:
    if not find_spec("torch"):
        print("Skipped: the large model needs PyTorch.")
        return
    setting.use_all_cores()
    texts = setting.references()[::25]
    command = *OURS, "parse", setting.write("some.txt", texts), "--model", "large"
    measure(f"parse --model large, {len(texts):,}, all cores", *command, repeats=2)


def start(setting: Setting) -> None:
    line = setting.write("line.txt", [REFERENCE])
    measure("--help", *OURS, "--help", repeats=5)
    ours = measure("parse of one line", *OURS, "parse", line, repeats=3)
    floor = measure("import spacy", *PYTHON, "-c", "import spacy", repeats=3)
    print(f"    {ours.cpu / floor.cpu:.2f}x `import spacy`")
    first_call = (
        f"import spacy; nlp = spacy.blank('de'); nlp.add_pipe('author_crf'); nlp({REFERENCE!r})"
    )
    for name, command in (
        ("parse", [*OURS, "parse", line]),
        ("nlp(text)", [*PYTHON, "-c", first_call]),
    ):
        measure(
            f"first {name}, with nothing compiled",
            "env",
            f"NUMBA_CACHE_DIR={setting.scratch / name}",
            *command,
        )
    seconds = float(subprocess.check_output([*PYTHON, "-c", _BLANK]))
    print(f"The plugin adds {seconds * 1000:.1f} ms to spacy.blank.")


def formats(setting: Setting) -> None:
    lines, out = setting.write("many.txt", setting.varied(100_000)), setting.scratch / "many.jsonl"
    parse = measure("parse, 100,000 references", *OURS, "parse", lines, "-o", out)
    collect_garbage_rarely()  # As the commands do.
    results = list(read_results(out))
    for name in list(FORMATS)[1:]:
        write, start = writer_of(name), time.process_time()
        write(results, io.BytesIO())
        print(f"{name:10} adds {(time.process_time() - start) / parse.cpu:.0%}")
