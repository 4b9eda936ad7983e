"""Invented input, and the command line as users run it."""

import io
import json
import os
import subprocess
import sys
import textwrap
import time
import warnings
from contextlib import nullcontext
from pathlib import Path
from unittest import mock

import pytest
from reportlab.pdfgen.canvas import Canvas

from spacy_authx.batch.pool import Pool
from spacy_authx.cli import main

ROOT = Path(__file__).parent.parent
SAMPLE = ROOT / "assets/sample"
FAULTS = ROOT / "tests/data/faults"
posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX")
COMMAND = [sys.executable, "-m", "spacy_authx"]

EXAMPLE = "Andretta, G./Baethge, M. 1994: Übergang wohin? Göttingen."
REFERENCES = [
    "Ahlbrink, Jörg/Müller, Käthe (1998): Arbeit und Alltag in der Kleinstadt. Opladen: Campus.",
    "Brandhorst, Eva (2003): Wege in den Beruf. In: Zeitschrift für Soziologie 32, S. 101-120.",
    "Dornbusch, Karl (1987): Nachbarn und Fremde. Eine Fallstudie. München: Beck.",
    "Eichhorn, Ute/Falk, Peter (2010): Die geteilte Schule. In: Gerlach, Ruth (Hrsg.): Bildung im "
    "Wandel. Wiesbaden: Springer, S. 33-58.",
    "Hagedorn, Rolf (1975): Vereine und Verbände im ländlichen Raum. Stuttgart: Enke.",
    "Kessler, Anna (2015): Pflege zu Hause. In: Soziale Welt 66, S. 7-29.",
]
FAMILIES = [
    ["Ahlbrink", "Müller"],
    ["Brandhorst"],
    ["Dornbusch"],
    ["Eichhorn", "Falk"],
    ["Hagedorn"],
    ["Kessler"],
]
PROSE = (
    "Die Befragung zeigt deutliche Unterschiede zwischen den Regionen, die sich über den gesamten "
    "Zeitraum kaum verändert haben. Müller (2003) zeigt, dass dies auch für die Städte gilt. "
)
PAPER = f"{PROSE}\n\nLiteratur\n\n" + "\n".join(REFERENCES) + "\n"


def run(*arguments, status=0, env=None, **options):
    """Output is bytes, and messages are text. Without options, it saves starting Python."""
    arguments = list(map(str, arguments))
    if env or set(options) - {"input"}:
        environment = os.environ | (env or {})
        done = subprocess.run(
            [*COMMAND, *arguments], capture_output=True, env=environment, **options
        )
    else:
        done = _run_here(arguments, options.get("input", b""))
    done.stderr = done.stderr.decode(errors="replace")
    assert "Traceback" not in done.stderr and done.returncode == status, done.stderr
    return done


class _KeptPool(Pool):
    """Starting a worker takes longer than most tests, so commands share some, as requests do."""

    def close(self):
        """Its workers end with this process."""


def _surroundings():
    return Path.cwd(), os.getenv("PATH"), os.getenv("PYTHONPATH")


_KEPT_POOL, _USUAL_SURROUNDINGS = _KeptPool(2), _surroundings()


def _with_kept_workers(arguments):
    """Not where a worker would start differently, or could hold an outdated model."""
    if {"--jobs", "--model"} & set(arguments) or _surroundings() != _USUAL_SURROUNDINGS:
        return nullcontext()
    return mock.patch("spacy_authx.batch.running.Pool", return_value=_KEPT_POOL)


def _run_here(arguments, input):
    stdin, stdout, stderr = (
        io.TextIOWrapper(io.BytesIO(content), "utf-8", write_through=True)
        for content in (input, b"", b"")
    )
    streams = {
        "argv": ["spacy-authx", *arguments],
        "stdin": stdin,
        "stdout": stdout,
        "stderr": stderr,
    }
    with mock.patch.multiple(sys, **streams), warnings.catch_warnings():
        warnings.simplefilter("default", UserWarning)
        with _with_kept_workers(arguments), pytest.raises(SystemExit) as ended:
            main()
    status = ended.value.code or 0
    if isinstance(status, str):
        print(status, file=stderr)
        status = 1
    return subprocess.CompletedProcess(
        arguments, status, stdout.buffer.getvalue(), stderr.buffer.getvalue()
    )


def wait_for(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def saved_results(path):
    return [json.loads(line) for line in path.read_bytes().splitlines()]


def results_of(*arguments, **options):
    return [json.loads(line) for line in run(*arguments, **options).stdout.splitlines()]


def families(result):
    return [
        [name.get("family") for name in reference["authors"]] for reference in result["references"]
    ]


def write(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


def typeset_lines(width):
    """The paper as (indent, text), with hanging references."""
    lines = [(0, line) for line in textwrap.wrap(PROSE * 3, width)] + [
        (0, ""),
        (0, "Literatur"),
        (0, ""),
    ]
    for reference in REFERENCES:
        lines += [
            (12 * bool(n), line) for n, line in enumerate(textwrap.wrap(reference, width - 3))
        ]
    return lines


def make_pdf(path, columns=1, by_rows=False, rotation=0, rows=None, head=None, **options):
    lines = typeset_lines(100 // columns)
    rows = rows or -(-len(lines) // columns)
    canvas = Canvas(str(path), pagesize=(595, 842), **options)
    for page, first in enumerate(range(0, len(lines), rows * columns), 1):
        if rotation:
            canvas.setPageRotation(rotation)
            canvas.transform(*{90: (0, 1, -1, 0, 842, 0), 180: (-1, 0, 0, -1, 595, 842)}[rotation])
        canvas.setFont("Times-Roman", 10)
        if head:
            canvas.drawString(50, 810, f"{head} {page + 210}")
        cells = list(enumerate(lines[first : first + rows * columns]))
        for n, (indent, text) in (
            sorted(cells, key=lambda cell: cell[0] % rows) if by_rows else cells
        ):
            canvas.drawString(50 + n // rows * 480 // columns + indent, 770 - n % rows * 12, text)
        canvas.showPage()
    canvas.save()
    return path
