"""Time whole processes, and make their input."""

import gzip
import os
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

HERE = Path(__file__).parent
PEERS = HERE / ".peers"
PYTHON, OURS = [sys.executable], [sys.executable, "-m", "spacy_authx"]
# A process inherits its parent's peak memory, so a small one stands between.
_WATCH = """import resource, subprocess, sys, time
start = time.perf_counter()
done = subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
wall, used = time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN)
print(done.returncode, used.ru_utime + used.ru_stime, wall, used.ru_maxrss / 1024)"""


class Cost(NamedTuple):
    cpu: float  # seconds, with the processes that it started
    wall: float
    megabytes: float  # of the largest process

    def __str__(self) -> str:
        return f"{self.cpu:7.2f} s CPU {self.wall:7.2f} s wall {self.megabytes:6.0f} MB"


def measure(name: str, *command: object, repeats: int = 1) -> Cost:
    """Print and return the best of the runs."""
    costs = []
    environment = os.environ | {"PYTHONPATH": f"{HERE.parent}{os.pathsep}{PEERS / 'python'}"}
    for _ in range(repeats):
        report = subprocess.check_output(
            [*PYTHON, "-c", _WATCH, *map(str, command)], env=environment
        )
        status, *cost = map(float, report.split())
        if status:
            print(f"{name} exited with status {status:g}.")
        costs.append(Cost(*cost))
    print(f"{name:48}{min(costs)}", flush=True)
    return min(costs)


def install(*packages: str) -> bool:
    """Apart from our own environment, since one of the peers is copyleft."""
    command = [*PYTHON, "-m", "pip", "install", "-q", "--target", str(PEERS / "python"), *packages]
    mark = PEERS / "-".join(packages)
    if not mark.exists() and subprocess.run(command, capture_output=True).returncode == 0:
        mark.touch()
    return mark.exists()


@dataclass
class Setting:
    shared: Path
    scratch: Path
    cores: set[int]

    @property
    def data(self) -> Path:
        return self.shared / "data"

    def use_all_cores(self) -> None:
        os.sched_setaffinity(0, self.cores)

    def references(self) -> list[str]:
        """All the unlabelled references, each once."""
        files = sorted((self.data / "unlabelled").glob("*.gz"))
        lines = (
            line
            for file in files
            for line in gzip.decompress(file.read_bytes()).decode().split("\n")
        )
        return list(dict.fromkeys(line for line in lines if line.strip()))

    def varied(self, count: int) -> list[str]:
        """Copies in which one long word in eight is changed, so that the vocabulary grows."""
        lines, varied = self.references(), []
        for number in range(count):
            copy, at = divmod(number, len(lines))
            words = lines[at].split()
            for n in range(copy % 8, len(words), 8) if copy else ():
                if len(words[n]) > 5 and words[n][:5].isalpha():
                    words[n] = words[n][:3] + chr(97 + copy % 26) + words[n][3:]
            varied.append(" ".join(words))
        return varied

    def write(self, name: str, lines: list[str]) -> Path:
        (self.scratch / name).write_text("\n".join(lines), encoding="utf-8")
        return self.scratch / name

    def score(self, mode: str, predictions: Path) -> None:
        command = [*PYTHON, self.shared / "score.py", mode, self.data / "excite/dev", predictions]
        rows = map(
            str.split, subprocess.run(command, capture_output=True, text=True).stdout.splitlines()
        )
        print("    F1:", ", ".join(f"{row[1]} {row[4]}" for row in rows if row[0] == "de+en"))
