"""Parts of Python and NumPy that Numba lacks, in Python that it compiles."""

# mypy: allow-untyped-defs, allow-untyped-decorators

import itertools
import operator

import numpy as np
from numba import types
from numba.core.imputils import impl_ret_borrowed
from numba.extending import intrinsic, overload, overload_method

from search.native.users.constants import LONGEST_TUPLE, TableType


def any_of(items):
    for item in items:  # noqa: SIM110
        if item:
            return True
    return False


def all_of(items):
    for item in items:  # noqa: SIM110
        if not item:
            return False
    return True


def backward(items):
    return [it for it in items][::-1]  # noqa: C416


def print_nothing(*items):
    pass


BUILT_INS = {"any": any_of, "all": all_of, "reversed": backward, "print": print_nothing}
"""These are compiled as a user's helpers are."""
CONVERSIONS: dict[str, object] = {"_int": np.int64, "_float": np.float64, "_bool": np.bool_}
"""The names that rewritten code uses."""


def _conversion(choose):
    """`choose` gives the function to compile, for the types of the arguments."""
    CONVERSIONS[choose.__name__] = choose
    return overload(choose, jit_options={"boundscheck": True, "forceinline": True})(choose)


@_conversion
def _as_index(part):
    """One part of an index such as `[:, [2, 3]]`, where Numba takes an array but no list."""
    if isinstance(part, TableType | types.List):
        return lambda part: np.array(part)
    return lambda part: part


@_conversion
def _sliceable(items):
    if isinstance(items, TableType):
        return lambda items: [it for it in items]  # noqa: C416
    return lambda items: items


@_conversion
def _picked(items, index):
    """Numba takes no list, and only a mask of one dimension, whose length it does not check."""

    def masked(items, index):
        if items.shape != index.shape:
            raise IndexError
        return items.ravel()[index.ravel()]

    def rows(items, index):
        if len(items) != len(index):
            raise IndexError
        return items[index]

    if isinstance(items, types.Array) and isinstance(index, TableType | types.List):
        return lambda items, index: items[np.array(index)]
    if isinstance(index, types.Array) and index.dtype == types.boolean:
        return masked if index.ndim > 1 else rows
    return lambda items, index: items[index]


@_conversion
def _put(value, items, index):
    """`items[index] = value`, where Numba takes only a mask of one dimension."""

    def masked(value, items, index):
        if items.shape != index.shape:
            raise IndexError
        for place in np.ndindex(items.shape):
            if index[place]:
                items[place] = value

    def plain(value, items, index):
        items[index] = value

    is_mask = isinstance(index, types.Array) and index.dtype == types.boolean
    return masked if is_mask and isinstance(value, types.Number | types.Boolean) else plain


@intrinsic
def _alike(typing, items):
    """Numba loops over `(cells, cells.T)` only if it forgets how each lies in memory."""
    common = typing.unify_types(*items)
    kind = types.UniTuple(common, len(items)) if common is not None else items

    def emit(context, builder, signature, values):
        result = context.cast(builder, values[0], items, kind)
        return impl_ret_borrowed(context, builder, kind, result)

    return kind(items), emit


CONVERSIONS["_alike"] = _alike


@_conversion
def _power(base, exponent):
    def whole(base, exponent):
        if exponent < 0:
            raise ValueError
        return base**exponent

    are_whole = isinstance(base, types.Integer) and isinstance(exponent, types.Integer)
    return whole if are_whole else lambda base, exponent: base**exponent


@overload_method(types.Integer, "bit_count")
@_conversion
def _ones(number):
    def ones(number):
        bits, count = np.uint64(abs(number)), 0
        while bits:
            bits, count = bits & (bits - np.uint64(1)), count + 1
        return count

    return ones


@_conversion
def _mapped(items, function, given):
    """A tuple if it is short. One of two items could be taken for an index of a cell."""
    size = len(items) if isinstance(items, types.UniTuple) else getattr(items, "size", 0) or 0
    if not 2 < size <= LONGEST_TUPLE:
        return lambda items, function, given: [function(it, *given) for it in items]
    calls = ", ".join(f"function(items[{it}], *given)" for it in range(size))
    return eval(f"lambda items, function, given: ({calls})")


@_conversion
def _count_equal(items, wanted):
    """With no array of booleans in between."""

    def counted(items, wanted):
        total = 0
        for item in items.flat:
            total += item == wanted
        return total

    is_simple = isinstance(items, types.Array) and isinstance(wanted, types.Number)
    return counted if is_simple else lambda items, wanted: np.sum(items == wanted)


@_conversion
def _any_along(array, axis):
    return lambda array, axis: (array != 0).sum(axis=axis) > 0


@_conversion
def _all_along(array, axis):
    return lambda array, axis: (array == 0).sum(axis=axis) == 0


@_conversion
def _max_along(array, axis):
    return lambda array, axis: np.array([it.max() for it in _lines_along(array, axis)])


@_conversion
def _min_along(array, axis):
    return lambda array, axis: np.array([it.min() for it in _lines_along(array, axis)])


@_conversion
def _lines_along(array, axis):
    def lines(array, axis):
        return array.copy() if axis % 2 else array.T.copy()

    return lines if array.ndim == 2 else None


@overload(np.dot)
@_conversion
def _dot(left, right):
    """Numba's own takes only floats."""

    def dot(left, right):
        if left.shape[-1] != len(right):
            raise ValueError
        return (left * right).sum(axis=-1)

    if isinstance(right, TableType):
        return lambda left, right: _dot(left, np.array(right))
    if not (isinstance(left, types.Array) and isinstance(right, types.Array)):
        return None
    if right.ndim == 1:
        return dot
    return (lambda left, right: left @ right) if isinstance(right.dtype, types.Float) else None


@overload(operator.mul)
def _times_table(left, right):
    if isinstance(left, types.Array) and isinstance(right, TableType):
        return lambda left, right: left * np.array(right)
    if isinstance(left, TableType) and isinstance(right, types.Array):
        return lambda left, right: np.array(left) * right
    return None


@overload(operator.eq)
def _equals_table(left, right):
    def same_items(left, right):
        if len(left) != len(right):
            return False
        for index in range(len(left)):  # noqa: SIM110
            if left[index] != right[index]:
                return False
        return True

    lists = TableType | types.List
    if isinstance(left, types.Array) and isinstance(right, lists):
        return lambda left, right: left == np.array(right)
    has_table = isinstance(left, TableType) or isinstance(right, TableType)
    return (
        same_items if has_table and isinstance(left, lists) and isinstance(right, lists) else None
    )


@overload(operator.ne)
def _differs_from_table(left, right):
    if isinstance(left, types.Array):
        return _equals_table(left, right) and (lambda left, right: ~(left == right))
    return _equals_table(left, right) and (lambda left, right: not left == right)  # noqa: SIM201


@overload(itertools.product)
def _product(first, second):
    return lambda first, second: [(one, other) for one in first for other in second]


@overload_method(types.Array, "tolist")
def _tolist(array):
    if array.ndim == 1:
        return lambda array: [it for it in array]  # noqa: C416
    return lambda array: [[it for it in row] for row in array]  # noqa: C416


@overload(abs)
def _magnitudes(array):
    return (lambda array: np.abs(array)) if isinstance(array, types.Array) else None


@overload(np.diagonal)
@overload_method(types.Array, "diagonal")
def _diagonal(array, offset=0):
    return (lambda array, offset=0: np.diag(array, offset)) if array.ndim == 2 else None


@overload(np.trace)
@overload_method(types.Array, "trace")
def _trace(array, offset=0):
    return (lambda array, offset=0: np.diag(array, offset).sum()) if array.ndim == 2 else None


@overload_method(TableType, "count")
@overload_method(types.UniTuple, "count")
def _count(items, wanted):
    def count(items, wanted):
        total = 0
        for item in items:
            total += item == wanted
        return total

    return count
