"""Points that say whether they are x and y, or a row and a column."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Any, TypeAlias, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._arrays import Array, as_array, with_columns
from ._core import Place, place
from ._errors import InputError

_NUMBERS = (int, float, np.integer, np.floating)


class Places:
    """Many points, as `xy` and `rc` make them of arrays and as answers hold them."""

    __slots__ = ("_cells", "_xy")

    def __init__(self, own: Array, cells: Array | None) -> None:
        self._xy = own
        self._cells = cells

    @property
    def xy(self) -> Array:
        """An x and a y for each point, in the map's own coordinates."""
        return self._xy

    @property
    def rc(self) -> Array:
        """A row and a column for each point."""
        return (self._xy if self._cells is None else self._cells)[:, ::-1]

    @property
    def x(self) -> Array:
        return self._xy[:, 0]

    @property
    def y(self) -> Array:
        return self._xy[:, 1]

    @property
    def index(self) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
        """The rows and the columns of the cells that hold the points: `array[places.index]`."""
        rows, cols = np.floor(self.rc.T + 0.5).astype(np.intp)
        return rows, cols

    def _as_given(self) -> tuple[Array, Array, bool]:
        """For the engine: x and y as floats, the same in cells, and whether those are known."""
        own = np.ascontiguousarray(self._xy, np.float64)
        if self._cells is None:
            return own, own, False
        return own, np.ascontiguousarray(self._cells, np.float64), True

    def __len__(self) -> int:
        return len(self._xy)

    @overload
    def __getitem__(self, which: int | np.integer[Any]) -> Place: ...
    @overload
    def __getitem__(self, which: slice | Array) -> Places: ...
    def __getitem__(self, which: Any) -> Place | Places:
        if isinstance(which, tuple):
            raise TypeError("to take one coordinate, use .x, .y, .xy or .rc")
        own = self._xy[which]
        cells = None if self._cells is None else self._cells[which]
        if own.ndim == 2:
            return Places(own, cells)
        col, row = own if cells is None else cells
        return Place(float(own[0]), float(own[1]), float(col), float(row), cells is not None)

    def __iter__(self) -> Iterator[Place]:
        by_cell = self._cells is not None
        for (x, y), (row, col) in zip(self._xy.tolist(), self.rc.tolist()):
            yield Place(x, y, col, row, by_cell)

    def __array__(self, *_: object, **__: object) -> Array:
        raise TypeError("say which array is meant: .xy, .rc or .index")

    def __repr__(self) -> str:
        by_rows = self._cells is not None and np.array_equal(self._cells, self._xy)
        name, pairs = ("rc", self.rc) if by_rows else ("xy", self._xy)
        shown = np.array2string(pairs, separator=", ", threshold=12, edgeitems=2)
        return f"{name}({' '.join(shown.split())})"


GridPlace: TypeAlias = Place | str
GridPlaces: TypeAlias = Place | str | Places | Iterable[Place | str | Places]


def _is_array(value: object) -> bool:
    return isinstance(value, np.ndarray) and value.ndim > 0


def _pairs(first: ArrayLike, second: ArrayLike | None, name: str) -> Array:
    """The arguments of `xy` or `rc` as one pair, or as an array of pairs."""
    what = f"the arguments of {name}"
    # What np.nonzero gives would pass for two pairs whenever it has found two cells.
    if second is None and isinstance(first, tuple) and len(first) == 2 and _is_array(first[0]):
        raise TypeError(f"a tuple of two arrays is ambiguous: write {name}(*arrays), or a list")
    pairs = as_array(first, what)
    if second is not None:
        pairs = np.stack(np.broadcast_arrays(pairs, as_array(second, what)), axis=-1)
    if pairs.ndim == 0:
        raise InputError(f"{name} needs two numbers, two arrays, a pair or an array of pairs")
    if pairs.shape == (2,):
        return pairs
    if pairs.ndim > 2 and pairs.shape[-1] == 2:
        pairs = pairs.reshape(-1, 2)
    return with_columns(pairs, 2, np.float64, what)


@overload
def xy(x: float, y: float, /) -> Place: ...
@overload
def xy(x: tuple[float, float], /) -> Place: ...  # type: ignore[overload-overlap]
@overload
def xy(x: ArrayLike, y: ArrayLike | None = None, /) -> Places: ...
def xy(x: Any, y: Any = None, /) -> Place | Places:
    """A point by x, then y: `xy(3, 4)`. Or many: `xy(xs, ys)` or `xy([(3, 4), (5, 6)])`.

    On a grid x is the column and y the row, unless its file has coordinates of its own.
    """
    if type(x) is type(y) is int or (isinstance(x, _NUMBERS) and isinstance(y, _NUMBERS)):
        return place(x, y, False)
    pairs = _pairs(x, y, "xy")
    return xy(*pairs.tolist()) if pairs.ndim == 1 else Places(pairs, None)


@overload
def rc(row: float, col: float, /) -> Place: ...
@overload
def rc(row: tuple[float, float], /) -> Place: ...  # type: ignore[overload-overlap]
@overload
def rc(row: ArrayLike, col: ArrayLike | None = None, /) -> Places: ...
def rc(row: Any, col: Any = None, /) -> Place | Places:
    """A cell by row, then column, as in `array[row, col]`: `rc(4, 3)`.

    Or many: `rc(rows, cols)` or `rc(np.argwhere(mask))`.
    """
    if type(row) is type(col) is int or (isinstance(row, _NUMBERS) and isinstance(col, _NUMBERS)):
        return place(col, row, True)
    pairs = _pairs(row, col, "rc")
    return rc(*pairs.tolist()) if pairs.ndim == 1 else Places(pairs[:, ::-1], pairs[:, ::-1])
