"""Spread work that releases the interpreter's lock, as kernels and NumPy do, over the cores."""

import gc
import os
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import TypeVar

Item = TypeVar("Item")
MAX_THREADS = 4  # More gain little, as Python code runs in turn, and each holds a chunk.


def available_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def in_threads(function: Callable[[Item], None], items: Sequence[Item]) -> None:
    if len(items) < 2:
        for item in items:
            function(item)
        return
    from threadpoolctl import threadpool_limits

    with threadpool_limits(1), ThreadPoolExecutor(min(available_cores(), MAX_THREADS)) as pool:
        list(pool.map(function, items))  # It raises what a thread has raised.


def slices(length: int, size: int) -> list[slice]:
    return [slice(start, start + size) for start in range(0, length, size)]


@contextmanager
def no_garbage_collection() -> Iterator[None]:
    """Records have no cycles, and searching them for some takes up to a third of the time."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()
