"""Install the peers, run them and us on the same input, and print what each took.

    python -m benchmarks.run ../shared [SUITE...]

Linux only. Everything runs on one core, unless its name says otherwise.
"""

import compileall
import os
import sys
from importlib import import_module
from multiprocessing import Process
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.measure import HERE, Setting

SUITES = {
    "side_by_side": ["parse", "extract"],
    "interfaces": ["pipe", "large_model", "start", "formats"],
    "notes": ["notes"],
    "training": ["ge_gradient", "train", "train_large"],
    "scale": ["long_documents", "batches", "commands", "gnd"],
    "index": ["index_commands", "index", "splink"],
    "service": ["service"],
    "page": ["page"],
}
MODULES = {suite: module for module, suites in SUITES.items() for suite in suites}


def run(suite: str, shared: Path) -> None:
    print(f"\n## {suite}", flush=True)
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {min(cores)})
    with TemporaryDirectory() as scratch:
        getattr(import_module(f"benchmarks.{MODULES[suite]}"), suite)(
            Setting(shared, Path(scratch), cores)
        )


if __name__ == "__main__":
    if len(sys.argv) < 2 or set(sys.argv[2:]) - set(MODULES):
        sys.exit(f"{__doc__}\nSuites: {', '.join(MODULES)}")
    # As pip does for the peers. An editable install may be compiled anew at every start.
    compileall.compile_dir(HERE.parent / "spacy_authx", quiet=1)
    for suite in sys.argv[2:] or MODULES:
        process = Process(target=run, args=(suite, Path(sys.argv[1]).resolve()))
        process.start()
        process.join()
