"""The one way that kernels are compiled."""

import sys
from collections.abc import Callable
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


class _SaysWhy(event.Listener):
    """Explains the wait, once in a process."""

    has_spoken = False

    def on_start(self, compiling: event.Event) -> None:
        is_ours = compiling.data["dispatcher"].py_func.__module__.startswith("spacy_authx.")
        if is_ours and not self.has_spoken:
            self.has_spoken = True
            print(
                "spacy-authx is compiling its kernels, which takes a few seconds on first use.",
                file=sys.stderr,
            )

    def on_end(self, compiling: event.Event) -> None:
        pass


event.register("numba:compile", _SaysWhy())
