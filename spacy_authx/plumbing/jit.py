"""The one way that kernels are compiled."""

import sys
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from numba.core import event
from numba.extending import register_jitable

Function = TypeVar("Function", bound=Callable[..., Any])

# Sums may be reordered, which lets them be vectorised. Infinities keep their meaning.
OPTIONS: dict[str, Any] = {
    "nogil": True,
    "error_model": "numpy",
    "fastmath": {"reassoc", "contract", "nsz"},
    # Kernels allocate nothing, and compile sooner without the means to.
    "_nrt": False,
    "no_cfunc_wrapper": True,
}


def kernel(function: Function) -> Function:
    """Compile on first use. Kernels are serial, so that they survive a fork."""
    try:
        return cast(Function, numba.njit(cache=True, **OPTIONS)(function))
    except RuntimeError:  # Neither the package nor the home folder can hold the cache.
        return cast(Function, numba.njit(**OPTIONS)(function))


def inlined(function: Function) -> Function:
    """Mark a helper of kernels. It is compiled as part of each kernel that calls it."""
    return cast(Function, register_jitable(forceinline=True, **OPTIONS)(function))


def compile_once(warm_up: Callable[[], None]) -> None:
    """Of processes that warm up together, one compiles, and the others then load its cache."""
    try:
        _watcher.may_compile = False
        return warm_up()
    except _NotCachedError as missed:
        lock_file = Path(missed.folder, "compiling.lock")
    finally:
        _watcher.may_compile = True
    import filelock  # Slow to import, and most runs do without it.

    with filelock.FileLock(lock_file):
        return warm_up()


@dataclass
class _NotCachedError(Exception):
    folder: str


class _Watcher(event.Listener):
    """Hears of each kernel that is not in the cache, and explains the wait once in a process."""

    may_compile = True
    has_spoken = False

    def on_start(self, compiling: event.Event) -> None:
        function = compiling.data["dispatcher"]
        if not function.py_func.__module__.startswith("spacy_authx."):
            return
        if not self.may_compile and (folder := function.stats.cache_path):
            raise _NotCachedError(folder)
        if not self.has_spoken:
            self.has_spoken = True
            print(
                "spacy-authx is compiling its kernels, which takes a few seconds on first use.",
                file=sys.stderr,
            )

    def on_end(self, compiling: event.Event) -> None:
        pass


_watcher = _Watcher()
event.register("numba:compile", _watcher)
