"""Eight floats at a time, for kernels whose loops LLVM cannot vectorise by itself.

A `Lanes` value exists only inside a kernel, where `+ - * /` work on it. LLVM makes each operation one
instruction where the processor has 256-bit vectors, and two where it has 128. No index is checked.
"""

import operator
from collections.abc import Callable
from typing import Any, TypeVar

import numba
import numpy as np
from llvmlite import ir
from numba.core import cgutils
from numba.extending import intrinsic, lower_builtin, models, register_model, type_callable
from numpy.typing import DTypeLike, NDArray

LANES = 8
Lanes = Any
Count = TypeVar("Count", int, NDArray[np.int64])

_WORD = ir.IntType(32)
_FLOATS, _WORDS, _SHORTS = (ir.VectorType(each, LANES) for each in (ir.FloatType(), _WORD, ir.IntType(16)))

# A short float is the middle of a float32: no sign, six bits of its exponent and ten of its fraction.
_DROPPED_BITS = 13
_LEAST_EXPONENT = -40
_BIAS = (127 + _LEAST_EXPONENT) << 23
LEAST = 2.0**_LEAST_EXPONENT
"""The least short float, which is stored as 0. The greatest is about 16 million."""


class _LanesType(numba.types.Type):  # type: ignore[misc]
    pass


@register_model(_LanesType)
class _LanesModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, kind: Any) -> None:
        super().__init__(manager, kind, _FLOATS)


_lanes = _LanesType("Lanes")


def aligned_zeros(shape: tuple[int, ...], dtype: DTypeLike = np.float32) -> NDArray[Any]:
    """An array that starts on a cache line, so that no load of eight has to read two."""
    size = int(np.prod(shape)) * np.dtype(dtype).itemsize
    raw = np.zeros(size + 64, np.uint8)
    start = -raw.ctypes.data % 64
    return raw[start : start + size].view(dtype).reshape(shape)


def padded(count: Count) -> Count:
    """The count, rounded up to whole eights."""
    return -(-count // LANES) * LANES


def short_floats(stored: NDArray[np.uint16]) -> NDArray[np.float32]:
    """What `load` makes of them."""
    return ((stored.astype(np.uint32) << _DROPPED_BITS) + _BIAS).astype(np.uint32).view(np.float32)


def _words(values: list[int]) -> Any:
    return ir.Constant(_WORDS, values)


def _address(context: Any, builder: Any, kind: Any, array: Any, index: Any, vector: Any) -> Any:
    data = context.make_array(kind)(context, builder, array).data
    return builder.bitcast(builder.gep(data, [index]), vector.as_pointer())


@intrinsic  # type: ignore[untyped-decorator]
def load(typing_context: Any, array: Any, index: Any) -> Any:
    """`array.flat[index : index + 8]`, from float32, or from uint16 that holds short floats."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        source, at = arguments
        vector = _FLOATS if array.dtype == numba.float32 else _SHORTS
        value = builder.load(_address(context, builder, array, source, at, vector), align=2, typ=vector)
        if vector is _FLOATS:
            return value
        bits = builder.shl(builder.zext(value, _WORDS), _words([_DROPPED_BITS] * LANES))
        return builder.bitcast(builder.add(bits, _words([_BIAS] * LANES)), _FLOATS)

    return _lanes(array, numba.int64), generate


@intrinsic  # type: ignore[untyped-decorator]
def store(typing_context: Any, array: Any, index: Any, lanes: Any) -> Any:
    """The reverse of `load`. A short float is rounded, and must be from `LEAST` up to the greatest."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        target, at, value = arguments
        if array.dtype != numba.float32:
            half = 1 << (_DROPPED_BITS - 1)
            bits = builder.add(builder.bitcast(value, _WORDS), _words([half - _BIAS] * LANES))
            value = builder.trunc(builder.lshr(bits, _words([_DROPPED_BITS] * LANES)), _SHORTS)
        builder.store(value, _address(context, builder, array, target, at, value.type), align=2)

    return numba.void(array, numba.int64, lanes), generate


@intrinsic  # type: ignore[untyped-decorator]
def eight(typing_context: Any, number: Any) -> Any:
    """The number in every lane."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        first = builder.insert_element(ir.Constant(_FLOATS, None), arguments[0], _WORD(0))
        return builder.shuffle_vector(first, first, _words([0] * LANES))

    return _lanes(numba.float32), generate


@intrinsic  # type: ignore[untyped-decorator]
def larger(typing_context: Any, first: Any, second: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.select(builder.fcmp_ordered(">", *arguments), *arguments)

    return _lanes(first, second), generate


def _define(symbol: Callable[[Any, Any], Any], instruction: str) -> None:
    def result_type(first: Any, second: Any) -> Any:
        return _lanes if first == second == _lanes else None

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return getattr(builder, instruction)(*arguments, flags=["contract"])

    type_callable(symbol)(lambda context: result_type)
    lower_builtin(symbol, _lanes, _lanes)(generate)


_define(operator.add, "fadd")
_define(operator.sub, "fsub")
_define(operator.mul, "fmul")
_define(operator.truediv, "fdiv")


def _transposed(builder: Any, vectors: list[Any]) -> list[Any]:
    """Three rounds of shuffles, each of a kind that processors have one instruction for."""
    rounds = [
        (1, [0, 8, 1, 9, 4, 12, 5, 13], [2, 10, 3, 11, 6, 14, 7, 15]),
        (2, [0, 1, 8, 9, 4, 5, 12, 13], [2, 3, 10, 11, 6, 7, 14, 15]),
        (4, [0, 1, 2, 3, 8, 9, 10, 11], [4, 5, 6, 7, 12, 13, 14, 15]),
    ]
    vectors = list(vectors)
    for apart, *masks in rounds:
        for low in (each for each in range(LANES) if not each & apart):
            pair = vectors[low], vectors[low + apart]
            vectors[low], vectors[low + apart] = (builder.shuffle_vector(*pair, _words(m)) for m in masks)
    return [vectors[place] for place in (0, 2, 1, 3, 4, 6, 5, 7)]


@intrinsic  # type: ignore[untyped-decorator]
def transpose(
    typing_context: Any, source: Any, sources: Any, start: Any, target: Any, targets: Any, at: Any
) -> Any:
    """`target[at + targets[i] + j] = source[start + sources[j] + i]`, for each i and j below eight.

    Both arrays are taken as flat, and `sources` and `targets` are tuples.
    """

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        def addresses(kind: Any, array: Any, offsets: Any, base: Any) -> list[Any]:
            indices = [builder.add(base, each) for each in cgutils.unpack_tuple(builder, offsets)]
            return [_address(context, builder, kind, array, index, _FLOATS) for index in indices]

        rows = [builder.load(each, align=4, typ=_FLOATS) for each in addresses(source, *arguments[:3])]
        for column, address in zip(
            _transposed(builder, rows), addresses(target, *arguments[3:]), strict=True
        ):
            builder.store(column, address, align=4)

    offsets = numba.types.UniTuple(numba.int64, LANES)
    return numba.void(source, offsets, numba.int64, target, offsets, numba.int64), generate
