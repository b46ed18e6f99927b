"""Typed decorators for Numba, and the threads that kernels run on."""

import os
from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba

F = TypeVar("F", bound=Callable[..., Any])


def kernel(function: F) -> F:
    """Compile a hot loop. It releases the GIL, so a plain thread pool runs it in parallel.

    Numba's own `parallel=True` is avoided: its fallback threading layer aborts under concurrent requests.
    """
    return cast(F, numba.njit(cache=True, nogil=True, error_model="numpy")(function))


def inlined(function: F) -> F:
    """Compile a kernel's helper into its callers, so that their loops can still be vectorised."""
    return cast(F, numba.njit(inline="always", error_model="numpy")(function))


def cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1
