"""Everything that knows about Numba. The rest of the engine is plain Python with these decorators.

- `kernel` compiles a function that Python calls, or that calls itself.
- `inline` marks a helper, and `methods` a named tuple whose methods kernels may call. Both stay
  ordinary Python when called from Python.
- `Record` describes a block of fixed-size storage with methods, for kernels only.
"""

from search.native.cache import cache_root, fresh_compilations, kernel_folder
from search.native.decorators import inline, kernel, methods
from search.native.intrinsics import (
    bit_length,
    call_back,
    clock,
    load_flag,
    lowest_bit,
    popcount,
    prefetch,
    publish,
    reverse_bits,
    scramble,
    shared_table,
    store_at,
)
from search.native.records import Array, Buffer, Record, Shape, integers

__all__ = [
    "Array",
    "Buffer",
    "Record",
    "Shape",
    "bit_length",
    "cache_root",
    "call_back",
    "clock",
    "fresh_compilations",
    "inline",
    "integers",
    "kernel",
    "kernel_folder",
    "load_flag",
    "lowest_bit",
    "methods",
    "popcount",
    "prefetch",
    "publish",
    "reverse_bits",
    "scramble",
    "shared_table",
    "store_at",
]
