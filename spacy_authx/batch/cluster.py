"""Guarded workers on a Dask cluster."""

import threading
import time
from concurrent.futures import Future, wait
from importlib.metadata import version

from ..errors import AuthxError
from .job import Job, release
from .outcome import Outcome, Source
from .pool import WAKE_SECONDS
from .worker import START_SECONDS, Worker

CONNECT_SECONDS = 15
# How long a cluster may be without workers, as when they are still starting.
EMPTY_SECONDS = 30
# Files are sent ahead for at least this many threads, since more may join.
MIN_SIZE = 4

_thread = threading.local()  # Each of Dask's threads keeps one `Worker`.


class Cluster:
    """Takes the place of a `Pool`, with `size`, `submit`, `outcome` and `close`."""

    def __init__(self, address: str) -> None:
        try:
            from distributed import Client
        except ImportError:
            message = "--scheduler needs Dask. Install the extra spacy-authx[dask]."
            raise AuthxError(message) from None
        try:
            self._client = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
        except (OSError, ValueError) as error:
            raise AuthxError(
                f"No Dask scheduler answers at {address} ({error}). Check the address."
            ) from None
        self._address = address
        self._checked: set[str] = set()  # the workers that are known to have our release
        self._seconds_per_file = 0.0
        self._executor = self._client.get_executor(pure=False)
        try:
            self.size = max(self._check_workers(), MIN_SIZE)
        except BaseException:
            self.close()
            raise

    def submit(self, job: Job, source: Source) -> Future[Outcome]:
        # A lost worker's file is done again, so one file may take its time twice.
        self._seconds_per_file = 2 * (START_SECONDS + job.seconds)
        return self._executor.submit(_work, job, source, release())

    def outcome(self, future: Future[Outcome]) -> Outcome:
        deadline = time.monotonic() + self._seconds_per_file
        while not wait([future], WAKE_SECONDS).done:
            self._check_workers()
            if time.monotonic() > deadline:
                raise AuthxError(
                    f"The Dask cluster has not finished a file in {self._seconds_per_file:g} "
                    "seconds. Check its workers, and go on with --resume."
                )
        try:
            return future.result()
        except AuthxError:
            raise
        except Exception as error:
            self._check_workers()  # One of another release may have joined.
            raise AuthxError(f"The Dask cluster failed ({error!r}). Go on with --resume.") from None

    def close(self) -> None:
        self._client.close(timeout=CONNECT_SECONDS)

    def _check_workers(self) -> int:
        """Require some workers, all of our release. Return the number of their threads."""
        client = self._client
        try:
            client.wait_for_workers(1, timeout=EMPTY_SECONDS)
            threads = client.nthreads(callback_timeout=CONNECT_SECONDS)
        except Exception:
            raise AuthxError(
                f"The Dask cluster at {self._address} has no workers, or does not answer. Start "
                f"one with `dask worker {self._address}`."
            ) from None
        if new := sorted(set(threads) - self._checked):
            # A function of the standard library can be called on a worker of any release.
            answers = client.run(version, "spacy-authx", workers=new, on_error="return")
            for answer in answers.values():
                if not isinstance(answer, OSError):  # Else the worker has just gone.
                    _require_same_release(answer if isinstance(answer, str) else "none", release())
            self._checked.update(new)
        return sum(threads.values())


def _work(job: Job, source: Source, wanted_release: str) -> Outcome:
    _require_same_release(release(), wanted_release)
    if not hasattr(_thread, "worker"):
        _thread.worker = Worker()
    return _thread.worker.run(job, source)


def _require_same_release(theirs: str, ours: str) -> None:
    if theirs != ours:
        raise AuthxError(
            f"A Dask worker has another version of spacy-authx ({theirs}). Install version {ours} "
            "on every machine, and start the workers again."
        )
