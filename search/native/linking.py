"""Calls by address. A kernel that calls a function by name takes a copy, and compiles it again."""

import functools
from collections.abc import Callable
from typing import Any

import numba
from numba import types
from numba.extending import intrinsic, overload

from search.native.decorators import compiled

_functions: dict[int, Callable[..., int]] = {}


@functools.cache
def address_of(function: Callable[..., int], *examples: Any) -> int:
    """Where `function` is, compiled for arguments like these. It must never raise."""
    dispatcher: Any = compiled(function)
    kinds = tuple(map(numba.typeof, examples))
    dispatcher.compile(kinds)
    made = dispatcher.overloads[kinds]
    address = int(made.library.get_pointer_to_function(made.fndesc.llvm_func_name))
    _functions[address] = function
    return address


def call_at(address: int, arguments: tuple[Any, ...]) -> int:
    """Call what `address_of` found, with arguments like its examples."""
    return _functions[address](*arguments)


@intrinsic  # type: ignore[untyped-decorator]
def _call_at(typing: Any, address: Any, arguments: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        kinds, convention = tuple(arguments), context.call_conv
        pointer = convention.get_function_type(types.int64, kinds).as_pointer()
        each = [builder.extract_value(values[1], number) for number in range(len(kinds))]
        callee = builder.inttoptr(values[0], pointer)
        return convention.call_function(builder, callee, types.int64, kinds, each)[1]

    return types.int64(address, arguments), emit


overload(call_at, inline="always")(
    lambda address, arguments: lambda address, arguments: _call_at(address, arguments)
)
