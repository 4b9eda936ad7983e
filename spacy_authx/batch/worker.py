"""A process that does the work, and its keeper. A file that hangs or crashes it costs only itself.

The two talk in pickles, over pipes that nothing else can write to. The worker answers a job with
`READY` or an error, and a source with its checksum and then its outcome.
"""

import gc
import os
import pickle
import queue
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from typing import IO, Any

import psutil

from ..errors import AuthxError, ReadError
from ..plumbing.files import MEGABYTE
from .job import Job, collect_garbage_rarely
from .outcome import Outcome, Source

_START = (
    "import sys; sys.path[:] = sys.argv[1:]; from spacy_authx.batch.worker import serve; serve()"
)
# Workers already fill the cores.
_ONE_THREAD = dict.fromkeys(("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS"), "1")
START_SECONDS = 300  # to load the models, and to compile the kernels on first use
KILL_SECONDS = 10
POLL_SECONDS = 0.1
READY = "ready"
_CLOSED = object()  # the last item of a queue whose pipe has ended
_CRASHED = "Reading it crashed the worker. Try --reader pdfminer, or repair the file."
_KILLED = "Its worker was killed, by a user or because the system ran out of memory. Try again."


class Worker:
    """The keeper: it starts its process when there is work, and again after losing it."""

    def __init__(self) -> None:
        self._process: psutil.Popen | None = None
        self._job: Job | None = None
        self._is_closed = False

    def get_ready(self, job: Job) -> None:
        if not self._process or self._process.poll() is not None:
            self._start()
        if job != self._job:
            self._prepare(job)

    def run(self, job: Job, source: Source, unwanted: threading.Event | None = None) -> Outcome:
        """The work ends when `unwanted` is set."""
        self.get_ready(job)
        self._requests.put(source)
        sha256, deadline = None, time.monotonic() + job.seconds
        try:
            sha256 = self._answer(job, deadline, unwanted)
            return self._answer(job, deadline, unwanted)
        except ReadError as error:
            self._kill()
            return Outcome.of(job.failure(source, sha256, error))

    def close(self) -> None:
        self._is_closed = True
        self._kill()

    def _start(self) -> None:
        self._kill()
        if self._is_closed:
            raise AuthxError("The batch was stopped.")
        self._process = process = psutil.Popen(
            [sys.executable, "-c", _START, *map(os.path.abspath, sys.path)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | _ONE_THREAD,
        )
        self._requests = _queue_into(process.stdin)
        self._answers = _queue_from(process.stdout)

    def _prepare(self, job: Job) -> None:
        self._requests.put(job)
        try:
            answer = self._answers.get(timeout=START_SECONDS)
        except queue.Empty:
            answer = f"A worker process did not start within {START_SECONDS} seconds."
        if answer != READY:
            self._kill()
            raise AuthxError("A worker process could not start." if answer is _CLOSED else answer)
        self._job = job

    def _answer(self, job: Job, deadline: float, unwanted: threading.Event | None) -> Any:
        while (remaining := deadline - time.monotonic()) > 0:
            try:
                answer = self._answers.get(timeout=min(POLL_SECONDS, remaining))
            except queue.Empty:
                if unwanted and unwanted.is_set():
                    raise ReadError("timeout", "It took longer than its sender waited.") from None
                if self._megabytes() > job.max_memory:
                    message = f"It needs more than {job.max_memory:g} MB. Raise --max-memory."
                    raise ReadError("too_large", message) from None
                continue
            if answer is _CLOSED:
                raise ReadError("unreadable", _KILLED if _was_killed(self._process) else _CRASHED)
            return answer
        raise ReadError("timeout", f"It took more than {job.seconds:g} seconds. Raise --timeout.")

    def _megabytes(self) -> float:
        with suppress(psutil.Error):
            return (
                sum(member.memory_info().rss for member in _with_children(self._process)) / MEGABYTE
            )
        return 0

    def _kill(self) -> None:
        process, self._process, self._job = self._process, None, None
        if not process:
            return
        for member in _with_children(process):
            with suppress(psutil.Error):
                member.kill()
        self._requests.put(_CLOSED)
        with suppress(psutil.Error):
            process.wait(KILL_SECONDS)


def _was_killed(process: psutil.Popen | None) -> bool:
    """By SIGKILL or SIGTERM. On Windows, that cannot be told from a crash."""
    with suppress(psutil.Error):
        return process is not None and process.wait(KILL_SECONDS) in (-9, -15)
    return False


def _with_children(process: psutil.Process | None) -> list[psutil.Process]:
    """The children are Tesseract and, in a virtual environment on Windows, Python itself."""
    if not process:
        return []
    with suppress(psutil.Error):
        return [*process.children(recursive=True), process]
    return [process]


def serve() -> None:
    """The worker's side."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The keeper decides when to stop.
    collect_garbage_rarely()
    # The pipes leave the standard streams. What a library prints must not get among the answers,
    # and on Windows, importing NumPy deadlocks while a thread reads standard input (numpy#24290).
    incoming, outgoing = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    requests = _queue_from(incoming, on_close=lambda: os._exit(0))  # It ends with its keeper.
    while True:
        request = requests.get()
        if isinstance(request, Job):
            job = request
            _send(outgoing, _prepared(job))
        else:
            sha256 = request.sha256()
            _send(outgoing, sha256)
            _send(outgoing, _outcome(job, request, sha256))
            gc.collect(0)  # A few cycles can hold a whole file, and a server's worker lives long.


def _prepared(job: Job) -> str:
    """`READY`, or the message of the error."""
    from ..plumbing.jit import compile_once

    try:
        compile_once(job.prepare)
    except (AuthxError, OSError) as error:
        return str(error)
    return READY


def _outcome(job: Job, source: Source, sha256: str | None) -> Outcome:
    try:
        return job.run(source, sha256)
    except MemoryError:
        cause = ReadError("too_large", "It needs more memory than there is. Split it.")
    except Exception as error:
        cause = ReadError("unreadable", f"Reading it failed ({error!r}). Please report this.")
    return Outcome.of(job.failure(source, sha256, cause))


def _send(pipe: IO[bytes], message: Any) -> None:
    """If the other side has gone, the pipe in the other direction says so."""
    with suppress(OSError, ValueError):
        pickle.dump(message, pipe)
        pipe.flush()


def _queue_into(pipe: IO[bytes]) -> queue.SimpleQueue:
    """A thread does the writing, since a full pipe would hold up the caller without a limit."""
    messages: queue.SimpleQueue = queue.SimpleQueue()

    def send() -> None:
        with suppress(OSError), pipe:
            while (message := messages.get()) is not _CLOSED:
                _send(pipe, message)

    threading.Thread(target=send, daemon=True).start()
    return messages


def _queue_from(pipe: IO[bytes], on_close: Callable[[], None] | None = None) -> queue.SimpleQueue:
    messages: queue.SimpleQueue = queue.SimpleQueue()

    def receive() -> None:
        with suppress(EOFError, OSError, pickle.UnpicklingError), pipe:
            while True:
                messages.put(pickle.load(pipe))
        if on_close:
            on_close()
        messages.put(_CLOSED)

    threading.Thread(target=receive, daemon=True).start()
    return messages
