"""Typed decorators for Numba, and the threads that kernels run on."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import numpy as np
from llvmlite import ir
from numba.extending import intrinsic
from numpy.typing import NDArray

F = TypeVar("F", bound=Callable[..., Any])


def kernel(function: F) -> F:
    """Compile a hot loop. It releases the GIL, so a plain thread pool runs it in parallel.

    Numba's own `parallel=True` is avoided: its fallback threading layer aborts under concurrent requests.
    """
    return cast(F, numba.njit(cache=True, nogil=True, error_model="numpy")(function))


def lean_kernel(function: F) -> F:
    """A kernel that makes no array, and so need not count references to those that it is given.

    Threads that share arrays would otherwise wait for each other's counts at every call.
    """
    return cast(F, numba.njit(cache=True, nogil=True, error_model="numpy", _nrt=False)(function))


def lean_inlined(function: F) -> F:
    """A lean kernel's helper. LLVM inlines it, which is quicker than `inlined` if it has many callers."""
    return cast(F, numba.njit(forceinline=True, error_model="numpy", _nrt=False)(function))


def inlined(function: F) -> F:
    """Compile a kernel's helper into its callers, so that their loops can still be vectorised."""
    return cast(F, numba.njit(inline="always", error_model="numpy")(function))


@intrinsic  # type: ignore[untyped-decorator]
def count_bits(typing_context: Any, value: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.ctpop(arguments[0])

    return value(value), generate


@intrinsic  # type: ignore[untyped-decorator]
def prefetch(typing_context: Any, array: Any, index: Any) -> Any:
    """Start loading `array[index]` into the cache. It is only a hint, so an index past the end is safe."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        data = context.make_array(array)(context, builder, arguments[0]).data
        address, word = builder.gep(data, [arguments[1]]), ir.IntType(32)
        shape = ir.FunctionType(ir.VoidType(), [address.type, word, word, word])
        hint = builder.module.declare_intrinsic("llvm.prefetch", [address.type], shape)
        builder.call(hint, [address, word(0), word(3), word(1)])  # To read, soon, as data.

    return numba.void(array, index), generate


@intrinsic  # type: ignore[untyped-decorator]
def take_ticket(typing_context: Any, counter: Any) -> Any:
    """`counter[0]`, which then goes up by one. No two threads get the same number."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        data = context.make_array(counter)(context, builder, arguments[0]).data
        return builder.atomic_rmw("add", data, data.type.pointee(1), "monotonic")

    return counter.dtype(counter), generate


def kept_array(name: str, compute: Callable[[], NDArray[Any]]) -> NDArray[Any]:
    """A kernel's result, kept in Numba's cache folder if one is set, and so shared between processes."""
    if not (folder := os.environ.get("NUMBA_CACHE_DIR")):
        return compute()
    path = Path(folder) / f"{name}.npy"
    if not path.exists():
        array, draft = compute(), path.with_suffix(f".{os.getpid()}.npy")
        path.parent.mkdir(parents=True, exist_ok=True)
        np.save(draft, array)
        draft.replace(path)
    return np.asarray(np.load(path, mmap_mode="r"))


def cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1
