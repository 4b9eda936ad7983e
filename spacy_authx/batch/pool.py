"""Run a job on many files, here or on a Dask cluster, and give the outcomes in order."""

import os
import threading
from collections import deque
from collections.abc import Generator, Iterator, Sequence
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from ..errors import AuthxError
from .job import Job, Outcome, Source
from .worker import Worker

# How many files each worker may be ahead of the one that is awaited. This bounds memory.
LOOKAHEAD = 32
# Text is parsed quicker than a worker starts, until there is this much of it.
SMALL_TEXT = 2_000_000
CONNECT_SECONDS = 15

# One for each thread that has had work, in a local pool and in a Dask worker alike.
_workers: dict[int, Worker] = {}


def available_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def run(
    job: Job, sources: Sequence[Source], jobs: int | None = None, scheduler: str | None = None
) -> Generator[Outcome, None, None]:
    jobs = min(jobs or available_cores(), len(sources))
    if not sources:
        return
    if job.input == "references" and not scheduler and (jobs == 1 or _size(sources) < SMALL_TEXT):
        # `parse` opens no PDF, so there is nothing to guard against.
        yield from (Outcome.of(job.run(source)) for source in sources)
        return
    with _cluster(scheduler) if scheduler else _local_pool(jobs) as (executor, n_workers):
        waiting: deque[Future[Outcome]] = deque()
        for source in sources:
            waiting.append(executor.submit(work, job, source))
            while waiting and (len(waiting) > LOOKAHEAD * n_workers or waiting[0].done()):
                yield waiting.popleft().result()
        while waiting:
            yield waiting.popleft().result()


def work(job: Job, source: Source) -> Outcome:
    worker = _workers.get(threading.get_ident())
    if worker is None or worker.job != job:
        if worker:
            worker.close()
        worker = _workers[threading.get_ident()] = Worker(job)
    return replace(worker.run(source))


@contextmanager
def _local_pool(jobs: int) -> Iterator[tuple[Executor, int]]:
    threads: list[int] = []
    executor = ThreadPoolExecutor(jobs, initializer=lambda: threads.append(threading.get_ident()))
    try:
        yield executor, jobs
    finally:
        executor.shutdown(wait=False, cancel_futures=True)
        for thread in threads:
            if worker := _workers.pop(thread, None):
                worker.close()


@contextmanager
def _cluster(address: str) -> Iterator[tuple[Executor, int]]:
    try:
        from distributed import Client
    except ImportError:
        raise AuthxError("--scheduler needs Dask. Install the extra spacy-authx[dask].") from None
    try:
        client = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise AuthxError(
            f"No Dask scheduler answers at {address} ({error}). Check the address."
        ) from None
    with client:
        yield client.get_executor(pure=False), max(sum(client.nthreads().values()), 4)


def _size(sources: Sequence[Source]) -> int:
    paths = (source.content for source in sources if isinstance(source.content, Path))
    return sum(path.stat().st_size for path in paths if path.is_file())
