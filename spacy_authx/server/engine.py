"""Where the work is done: files in guarded workers, and single references in this process."""

import asyncio
import logging
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import cache, partial
from threading import Event
from typing import TYPE_CHECKING

from fastapi import HTTPException, Request

from ..batch.job import Job, Kind
from ..batch.outcome import Outcome, Source
from ..batch.pool import Pool
from ..batch.running import usual_jobs
from ..errors import AuthxError, ReadError
from ..records.reference import Reference
from .slots import Slots, unavailable

if TYPE_CHECKING:
    from ..extraction.tagging.tagger import Tagger

MAX_TEXTS, MAX_CHARACTERS = 10_000, 2_000_000
SHORT_TEXTS, SHORT_CHARACTERS = 10, 2000
# Work that is done sooner costs less than a new worker, even if its client has left.
PATIENCE_SECONDS = 3


class Engine:
    def __init__(self, job: Job, size: int | None = None) -> None:
        self.job = job
        self.size = size or usual_jobs(job)
        self._job_with = cache(partial(replace, job))  # Each looks up its model only once.
        self._pool = Pool(self.size)
        self._workers = Slots(self.size, "All workers are busy.")
        # A thread for each, so that a citation never waits behind a list.
        self._short, self._long = ThreadPoolExecutor(1), ThreadPoolExecutor(1)
        self._lists = Slots(1, "The server is busy with other lists.")
        self._is_closed = False

    def start(self) -> None:
        """Load the model here first, so that the workers need not download or compile."""
        from threadpoolctl import threadpool_limits

        self.job.prepare()
        self._extractor = self.job.extractor()
        # The encoder sets and restores this limit, and two threads would restore each other's.
        threadpool_limits(1, "blas")
        self._pool.start(self.job)

    def close(self) -> None:
        self._is_closed = True
        self._pool.close()

    @property
    def tagger(self) -> "Tagger":
        return self._extractor.tagger

    async def read(
        self,
        source: Source,
        input: Kind = "auto",
        *,
        request: Request | None = None,
        is_bare: bool = False,
    ) -> Outcome:
        """A file that cannot be read has an outcome too. Work ends if `request` is given up.

        A bare result lacks the paper's own record and the mentions' sentences, and is quicker.
        """
        job = self._job_with(input=input, context=not is_bare, describes=not is_bare)
        async with self._workers.one():
            self._require_open()
            try:
                outcome = await self._in_worker(job, source, request)
            except AuthxError as error:
                self._require_open()
                logging.getLogger(__name__).error("%s", error)  # It may name the model's folder.
                raise HTTPException(500, "No worker could start. The log says why.") from None
        if outcome.failed:
            self._require_open()  # Stopping ends the workers, and then the file is not to blame.
        return outcome

    async def parse(self, texts: list[str]) -> list[Reference]:
        """One record for each text."""
        size, longest = sum(map(len, texts)), self.job.reading.max_line_length
        if len(texts) > MAX_TEXTS or size > MAX_CHARACTERS:
            limit = f"{MAX_TEXTS:,} references and {MAX_CHARACTERS:,} characters"
            raise ReadError("too_large", f"A list may have {limit}. Send it in parts.")
        if any(len(text) > longest for text in texts):
            limit = f"{longest:,} characters. Break it up, or raise --max-line-length"
            raise ReadError("too_large", f"A reference is longer than {limit}.")
        run = asyncio.get_running_loop().run_in_executor
        if len(texts) <= SHORT_TEXTS and size <= SHORT_CHARACTERS:
            return await run(self._short, self._extractor.parse_each, texts)
        async with self._lists.one():
            return await run(self._long, self._extractor.parse_each, texts)

    async def _in_worker(self, job: Job, source: Source, request: Request | None) -> Outcome:
        unwanted = Event()
        work = asyncio.wrap_future(self._pool.submit(job, source, unwanted))
        while not work.done():
            await asyncio.wait([work], timeout=PATIENCE_SECONDS)
            if request and not work.done() and await request.is_disconnected():
                unwanted.set()
        if work.cancelled():
            self._require_open()
        return work.result()

    def _require_open(self) -> None:
        if self._is_closed:
            raise unavailable("The server is stopping. Try again when it is back.")
