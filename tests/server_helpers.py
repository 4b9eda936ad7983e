"""`serve` as users run it."""

import os
import re
import subprocess
import tempfile
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import psutil

from tests.helpers import COMMAND


@dataclass
class Server:
    process: psutil.Popen
    address: str  # as it is printed, with the token if there is one
    log: Path  # of standard error

    @property
    def url(self):
        """With no slash at its end."""
        return self.address.partition("/#")[0].rstrip("/")

    @property
    def token(self):
        return self.address.partition("#token=")[2] or None


@contextmanager
def serving(*arguments, env=None):
    """On a free port. Nothing that a test does may leave a traceback."""
    command = [*COMMAND, "serve", "--port", "0", *map(str, arguments)]
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        log = Path(folder, "log")
        with log.open("wb") as errors:
            process = psutil.Popen(
                command, stdout=subprocess.PIPE, stderr=errors, env=os.environ | (env or {})
            )
        with process:
            try:
                address = re.search(r"http://\S+", process.stdout.readline().decode())
                assert address, log.read_text(errors="replace")
                yield Server(process, address[0], log)
            finally:
                _stop(process)
        written = log.read_text(errors="replace")
        assert "Traceback" not in written, written


def _stop(process):
    if process.poll() is None:
        process.terminate()
        try:
            process.wait(30)
        except psutil.TimeoutExpired:
            process.kill()
            raise
