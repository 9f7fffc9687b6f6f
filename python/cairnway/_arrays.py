"""Arrays in the forms that the engine reads, without a copy where possible and never rounded."""

from __future__ import annotations

import math
import sys
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from ._errors import InputError

Array: TypeAlias = NDArray[Any]

_READ_AS_THEY_ARE = frozenset(map(np.dtype, (np.uint8, np.int32, np.int64, np.float32, np.float64)))
_LARGEST_EXACT = 2**53


def _from_objects(objects: Array, what: str) -> Array:
    """An array of numbers from one of Python objects."""
    items = objects.ravel().tolist()
    array = np.asarray(items)
    if array.dtype.kind not in "biuf":
        raise InputError(f"{what} must be numbers that fit 64 bits, with none missing")
    if any(given != held and not math.isnan(held) for given, held in zip(items, array.tolist())):
        raise InputError(f"{what} mix floats with integers that a float cannot hold exactly")
    return array.reshape(objects.shape)


def as_array(values: ArrayLike, what: str) -> Array:
    """The values as an array of some type of real number."""
    array = np.asarray(values)
    if array.dtype.kind == "O":
        return _from_objects(array, what)
    if array.dtype.kind not in "biuf":
        raise TypeError(f"{what} must be real numbers, not {array.dtype}")
    # NumPy rounds a large integer that shares a list with a float.
    may_be_rounded = isinstance(values, (list, tuple)) and array.dtype.kind == "f"
    if may_be_rounded and (np.abs(array[np.isfinite(array)]) >= _LARGEST_EXACT).any():
        return _from_objects(np.asarray(values, dtype=object), what)
    return array


def exactly(values: ArrayLike, dtype: DTypeLike, what: str) -> Array:
    """The values as `dtype` in C order, or an error if that would change one."""
    array = as_array(values, what)
    wanted = np.dtype(dtype)
    if array.dtype == wanted and array.flags.carray:
        return array
    with np.errstate(invalid="ignore", over="ignore"):
        cast: Array = np.require(array, wanted, ["C", "A"])
        # NumPy calls the cast from 64-bit integers to floats safe.
        may_round = array.dtype.kind in "iu" and array.dtype.itemsize == 8 and wanted.kind == "f"
        if may_round or not np.can_cast(array.dtype, wanted):
            changed = (cast.astype(array.dtype) != array) | ((cast < 0) != (array < 0))
            changed &= ~np.isnan(cast)
            if changed.any():
                example = array[changed].flat[0]
                raise InputError(f"{what} include {example!s}, which {wanted} cannot hold exactly")
    return cast


def numbers(values: ArrayLike, what: str) -> Array:
    """The values in C order, as one of the types that the engine reads."""
    array = as_array(values, what)
    if array.dtype in _READ_AS_THEY_ARE:
        return exactly(array, array.dtype, what)
    if array.dtype.kind == "b":
        return np.ascontiguousarray(array).view(np.uint8)
    if array.dtype.kind == "f":
        return exactly(array, np.float64, what)
    return exactly(array, np.int32 if array.dtype.itemsize < 4 else np.int64, what)


def mask_of(values: Any) -> Array | None:
    """Which entries of a masked array are masked. None for any other array."""
    # Importing numpy.ma takes longer than many searches.
    if "numpy.ma" in sys.modules and isinstance(values, np.ma.MaskedArray):
        return np.ma.getmaskarray(values)
    return None


def refuse_masked(values: object, what: str) -> None:
    if (mask := mask_of(values)) is not None and mask.any():
        raise InputError(f"{what} have masked entries; fill them or leave them out")


def with_columns(values: ArrayLike, columns: int, dtype: DTypeLike, what: str) -> Array:
    """An array of any number of rows, each with so many columns."""
    refuse_masked(values, what)
    array = exactly(values, dtype, what)
    if array.size == 0:
        return array.reshape(0, columns)
    if array.ndim != 2 or array.shape[1] != columns:
        raise InputError(f"{what} must have the shape (n, {columns}), not {array.shape}")
    return array


def handed_over(array: Array, dtype: DTypeLike | None, copy: bool | None) -> Array:
    """What `__array__` answers."""
    return np.array(array, dtype) if copy else np.asarray(array, dtype)
