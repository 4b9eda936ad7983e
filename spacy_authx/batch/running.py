"""Run a job on many files, and give the outcomes in order."""

from collections import deque
from collections.abc import Generator, Sequence
from concurrent.futures import Future
from contextlib import closing
from pathlib import Path

from ..plumbing.threads import available_cores
from .cluster import Cluster
from .job import Job
from .outcome import Outcome, Source
from .pool import Pool

# How many files each worker may be ahead of the one that is awaited. This bounds memory.
LOOKAHEAD = 32
# Text is parsed quicker than a worker starts, until there is this much of it.
SMALL_TEXT = 2_000_000
# The default for the large model, of which each worker has its own copy.
LARGE_WORKERS = 4


def run(
    job: Job,
    sources: Sequence[Source],
    jobs: int | None = None,
    scheduler: str | None = None,
    as_lines: bool = False,
) -> Generator[Outcome, None, None]:
    """`as_lines` says that the outcomes will be written as jsonl, and not looked into."""
    if not sources:
        return
    if job.is_large and not scheduler:
        job.extractor()  # BERT is downloaded here, once, and with no limit on its time.
    jobs = min(jobs or usual_jobs(job), len(sources))
    if job.input == "references" and not scheduler and (jobs == 1 or _size(sources) < SMALL_TEXT):
        # `parse` opens no PDF, so there is nothing to guard against.
        yield from (job.run(source, source.sha256(), as_line=as_lines) for source in sources)
        return
    pool: Pool | Cluster = Cluster(scheduler) if scheduler else Pool(jobs)
    with closing(pool):
        waiting: deque[Future[Outcome]] = deque()
        for source in sources:
            waiting.append(pool.submit(job, source))
            while waiting and (len(waiting) > LOOKAHEAD * pool.size or waiting[0].done()):
                yield pool.outcome(waiting.popleft())
        while waiting:
            yield pool.outcome(waiting.popleft())


def usual_jobs(job: Job) -> int:
    return min(available_cores(), LARGE_WORKERS) if job.is_large else available_cores()


def _size(sources: Sequence[Source]) -> int:
    paths = (source.content for source in sources if isinstance(source.content, Path))
    return sum(path.stat().st_size for path in paths if path.is_file())
