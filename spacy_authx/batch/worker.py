"""A process that does the work, and its keeper. A file that hangs or crashes it costs only itself.

The two talk in pickles, over pipes that nothing else can write to.
"""

import os
import pickle
import queue
import signal
import subprocess
import sys
import threading
import time
from contextlib import suppress
from dataclasses import replace
from typing import IO, Any

import psutil

from ..errors import AuthxError, Status
from ..reading.options import MEGABYTE
from ..records import Result
from .job import Job, Outcome, Source, collect_garbage_rarely

_START = (
    "import sys; sys.path[:] = sys.argv[1:]; from spacy_authx.batch.worker import serve; serve()"
)
# Workers already fill the cores.
_ONE_THREAD = dict.fromkeys(("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS"), "1")
POLL_SECONDS = 0.1
_CLOSED = None


class Worker:
    """Starts its process when there is work, and again after losing it."""

    def __init__(self, job: Job) -> None:
        self.job = job
        self._process: psutil.Popen | None = None
        self._is_closed = False

    def run(self, source: Source) -> Outcome:
        process = self._process if self._process and self._process.poll() is None else self._start()
        _send(process.stdin, source)
        deadline = time.monotonic() + self.job.seconds
        failure: tuple[Status, str] | None = None
        while not failure:
            with suppress(queue.Empty):
                outcome = self._answers.get(timeout=min(POLL_SECONDS, self.job.seconds))
                if outcome is not _CLOSED:
                    return outcome
                failure = (
                    "unreadable",
                    "Reading it crashed the worker. Try --reader pdfminer, or repair the file.",
                )
            failure = failure or self._past_limits(process, deadline)
        self._kill()
        return Outcome.of(Result(source.name, *failure))

    def close(self) -> None:
        self._is_closed = True
        self._kill()

    def _start(self) -> psutil.Popen:
        if self._is_closed:
            raise AuthxError("The batch was stopped.")
        self._process = process = psutil.Popen(
            [sys.executable, "-c", _START, *map(os.path.abspath, sys.path)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | _ONE_THREAD,
        )
        self._answers = _listen(process.stdout)
        _send(process.stdin, replace(self.job))
        if (answer := self._answers.get()) != "ready":
            self._kill()
            raise AuthxError(answer or "A worker process could not start.")
        return process

    def _past_limits(self, process: psutil.Popen, deadline: float) -> tuple[Status, str] | None:
        if time.monotonic() > deadline:
            return "timeout", f"It took more than {self.job.seconds:g} seconds. Raise --timeout."
        with suppress(psutil.Error):
            family = process, *process.children(recursive=True)
            if sum(member.memory_info().rss for member in family) > self.job.max_memory * MEGABYTE:
                return (
                    "too_large",
                    f"It needs more than {self.job.max_memory:g} MB. Raise --max-memory.",
                )
        return None

    def _kill(self) -> None:
        process, self._process = self._process, None
        if process:
            with suppress(psutil.Error):
                for member in (*process.children(recursive=True), process):
                    member.kill()
            process.wait()
            with suppress(OSError):
                process.stdin.close()


def serve() -> None:
    """The worker's side."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The keeper decides when to stop.
    collect_garbage_rarely()
    answers = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # What a library prints must not get among the answers.
    requests = _listen(sys.stdin.buffer, exits=True)
    job = requests.get()
    try:
        job.prepare()
    except (AuthxError, OSError) as error:
        _send(answers, str(error))
        os._exit(1)
    _send(answers, "ready")
    while True:
        source = requests.get()
        try:
            result = job.run(source)
        except MemoryError:
            result = Result(
                source.name, "too_large", "It needs more memory than there is. Split it."
            )
        except Exception as error:
            result = Result(
                source.name, "unreadable", f"Reading it failed ({error!r}). Please report this."
            )
        _send(answers, replace(Outcome.of(result)))


def _send(pipe: IO[bytes], message: Any) -> None:
    """If the other side has gone, `_listen` will say so."""
    with suppress(OSError, ValueError):
        pickle.dump(message, pipe)
        pipe.flush()


def _listen(pipe: IO[bytes], exits: bool = False) -> queue.SimpleQueue:
    """With `exits`, the process ends when the pipe does, so no worker outlives its keeper."""
    messages: queue.SimpleQueue = queue.SimpleQueue()

    def receive() -> None:
        with pipe, suppress(EOFError, OSError, pickle.UnpicklingError):
            while True:
                messages.put(pickle.load(pipe))
        if exits:
            os._exit(0)
        messages.put(_CLOSED)

    threading.Thread(target=receive, daemon=True).start()
    return messages
