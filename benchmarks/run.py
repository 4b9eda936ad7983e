"""Install the peers, run them and us on the same input, and print what each took.

    python -m benchmarks.run ../shared [--only parse]

Linux only. Everything runs on one core, unless its name says otherwise.
"""

import os
from pathlib import Path
from tempfile import TemporaryDirectory

import typer

from benchmarks import interfaces, scale, side_by_side, training
from benchmarks.measure import Setting

SUITES = {
    "parse": side_by_side.parse,
    "extract": side_by_side.extract,
    "ge": training.ge_gradient,
    "pipe": interfaces.pipe,
    "start": interfaces.start,
    "formats": interfaces.formats,
    "long": scale.long_documents,
    "batch": scale.batches,
    "commands": scale.commands,
    "gnd": scale.gnd,
    "train": training.train,
    "train-large": training.train_large,
}


def main(shared: Path, only: list[str] = typer.Option([], help=", ".join(SUITES))) -> None:
    cores = os.sched_getaffinity(0)
    with TemporaryDirectory() as scratch:
        for name in only or SUITES:
            print(f"\n## {name}", flush=True)
            os.sched_setaffinity(0, {min(cores)})
            SUITES[name](Setting(shared.resolve(), Path(scratch), cores))


if __name__ == "__main__":
    typer.run(main)
