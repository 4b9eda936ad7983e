"""Spread work that releases the interpreter's lock, as kernels and NumPy do, over the cores."""

import gc
import os
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import TypeVar

Item = TypeVar("Item")
Value = TypeVar("Value")
MAX_THREADS = 4  # Each holds a chunk in memory, and Python's share does not spread.


def in_threads(function: Callable[[Item], Value], items: Iterable[Item]) -> list[Value]:
    items = list(items)
    if len(items) < 2:
        return list(map(function, items))
    from threadpoolctl import threadpool_limits

    with threadpool_limits(1), ThreadPoolExecutor(min(os.cpu_count() or 1, MAX_THREADS)) as pool:
        return list(pool.map(function, items))


def slices(length: int, size: int) -> list[slice]:
    return [slice(start, start + size) for start in range(0, length, size)]


@contextmanager
def no_garbage_collection() -> Iterator[None]:
    """Records have no cycles, and searching millions of them for some takes a third of the time."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()
