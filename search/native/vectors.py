"""Rows of 128 small integers that kernels keep in the processor's vector registers.

A kernel may not allocate an array, and one in memory would be several times slower. Called from
Python, these functions work on NumPy arrays and give the same numbers.
"""

import ctypes
import inspect
from collections.abc import Callable
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import lower_builtin, models, register_model, type_callable

from search.native.decorators import F

LANES, DOTS = 128, 16
Vector = Any
"""`LANES` integers of 16 bits."""

_BYTES, _SHORTS, _INTS = (ir.VectorType(ir.IntType(bits), LANES) for bits in (8, 16, 32))


class _VectorType(types.Type):  # type: ignore[misc]
    pass


@register_model(_VectorType)
class _VectorModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, kind: Any) -> None:
        super().__init__(manager, kind, _SHORTS)


_VECTOR = _VectorType("Vector")


def _compiled_as(result: Any, emit: Callable[..., Any]) -> Callable[[F], F]:
    def register(function: F) -> F:
        def typer(*arguments: Any) -> Any:
            return result

        typer.__signature__ = inspect.signature(function)  # type: ignore[attr-defined]
        type_callable(function)(lambda context: typer)
        lower_builtin(function, types.VarArg(types.Any))(
            lambda context, builder, signature, values: emit(builder, *values)
        )
        return function

    return register


def _array_at(address: int, item: Any, count: int) -> Any:
    return np.frombuffer((item * count).from_address(address), item)


def _load(builder: Any, address: Any, kind: Any) -> Any:
    return builder.load(builder.inttoptr(address, kind.as_pointer()), align=1)


def _call(builder: Any, name: str, result: Any, *arguments: Any) -> Any:
    kind = ir.FunctionType(result, [argument.type for argument in arguments])
    return builder.call(cgutils.get_or_insert_function(builder.module, kind, name), arguments)


@_compiled_as(_VECTOR, lambda builder, address: _load(builder, address, _SHORTS))
def vector_at(address: int) -> Vector:
    """The 16-bit integers at `address`, which their owner must keep alive."""
    return _array_at(address, ctypes.c_int16, LANES)


@_compiled_as(_VECTOR, lambda builder, first, second: builder.add(first, second))
def vector_sum(first: Vector, second: Vector) -> Vector:
    return first + second


def _emit_clip(builder: Any, vector: Any) -> Any:
    """Of the ways to clip, only this one leaves LLVM with bytes for its dot product instructions.

    Were the result known not to be negative, it would widen them, and take three times as long.
    """
    vector = builder.ashr(builder.sub(vector, _SHORTS([8 * 127] * LANES)), _SHORTS([3] * LANES))
    vector = _call(builder, f"llvm.smax.v{LANES}i16", _SHORTS, vector, _SHORTS([-128] * LANES))
    vector = _call(builder, f"llvm.smin.v{LANES}i16", _SHORTS, vector, _SHORTS([127] * LANES))
    narrow = builder.trunc(vector, _BYTES)
    return _call(builder, f"llvm.sadd.sat.v{LANES}i8", _BYTES, narrow, _BYTES([127] * LANES))


def _emit_dots(builder: Any, vector: Any, address: Any) -> Any:
    """There is no loop, since LLVM would move the widening of the bytes out of it."""
    clipped, dots = builder.sext(_emit_clip(builder, vector), _INTS), []
    for number in range(DOTS):
        row = _load(builder, builder.add(address, address.type(number * LANES)), _BYTES)
        products = builder.mul(clipped, builder.sext(row, _INTS))
        dot = _call(builder, f"llvm.vector.reduce.add.v{LANES}i32", _INTS.element, products)
        dots.append(builder.sext(dot, address.type))
    return cgutils.pack_array(builder, dots)


@_compiled_as(types.UniTuple(types.int64, DOTS), _emit_dots)
def clipped_dots(vector: Vector, address: int) -> tuple[int, ...]:
    """The `DOTS` rows of signed bytes at `address`, each times clip(vector // 8, −1, 127)."""
    rows = _array_at(address, ctypes.c_int8, DOTS * LANES).reshape(DOTS, LANES)
    return tuple((rows @ (vector.astype(np.int64) // 8).clip(-1, 127)).tolist())
