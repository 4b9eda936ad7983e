"""Guarded workers on this machine."""

import queue
from concurrent.futures import Future, ThreadPoolExecutor, wait
from threading import Event
from typing import TypeVar

from .job import Job
from .outcome import Outcome, Source
from .worker import Worker

Value = TypeVar("Value")
# On Windows, Ctrl-C is noticed only between two waits.
WAKE_SECONDS = 0.5


class Pool:
    """Workers start when they are first needed, and take any job until the pool is closed."""

    def __init__(self, size: int) -> None:
        self.size = size
        self._threads = ThreadPoolExecutor(size)
        self._workers = [Worker() for _ in range(size)]
        self._idle: queue.LifoQueue[Worker] = queue.LifoQueue()
        for worker in self._workers:
            self._idle.put(worker)

    def start(self, job: Job) -> None:
        """Have every worker ready now. This comes before any other work."""
        for future in [self._threads.submit(worker.get_ready, job) for worker in self._workers]:
            self.outcome(future)

    def submit(self, job: Job, source: Source, unwanted: Event | None = None) -> Future[Outcome]:
        return self._threads.submit(self._work, job, source, unwanted)

    def outcome(self, future: Future[Value]) -> Value:
        """The wait is limited by the workers' own limits."""
        while not future.done():
            wait([future], WAKE_SECONDS)
        return future.result()

    def close(self) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)
        for worker in self._workers:
            worker.close()

    def _work(self, job: Job, source: Source, unwanted: Event | None) -> Outcome:
        worker = self._idle.get_nowait()  # There are as many as there are threads.
        try:
            return worker.run(job, source, unwanted)
        finally:
            self._idle.put(worker)
