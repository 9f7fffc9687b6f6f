"""Flow fields and distance maps on grids."""

from __future__ import annotations

from functools import cached_property

import numpy as np
from numpy.typing import DTypeLike, NDArray

from . import _core
from ._arrays import Array, handed_over
from ._core import Place
from ._options import File, Status
from ._output import Drawable
from ._places import GridPlace, Places


class Field(Drawable):
    """The cheapest cost between each cell and the nearest of some goals or starts.

    Its arrays are indexed `[row, col]`, as the map's own is, and each is made when it is first
    used. Later edits of the map do not change it. `save` writes .png, .svg or an ESRI .asc raster.
    """

    _extensions = ("png", "svg", "asc")

    def __init__(self, grid: _core.Map, native: _core.Field, title: str) -> None:
        self._grid = grid
        self._native = native
        self._title = title

    @property
    def status(self) -> Status:
        """Either "ok" or, if no unit can stand on any source, "goal-blocked" or "start-blocked"."""
        return self._native.status()

    @cached_property
    def costs(self) -> NDArray[np.float64]:
        """Each cell's cost, which is infinite for a wall and for a cell that was not reached."""
        return self._native.costs()

    @cached_property
    def _directions(self) -> NDArray[np.int32]:
        return self._native.directions()

    @property
    def dx(self) -> NDArray[np.int32]:
        """How many columns each cell's step towards the source moves; 0 where there is no step."""
        return self._directions[..., 0]

    @property
    def dy(self) -> NDArray[np.int32]:
        """How many rows it moves."""
        return self._directions[..., 1]

    @cached_property
    def nearest(self) -> NDArray[np.int32]:
        """The position of each cell's nearest source among those that were given, or -1."""
        return self._native.nearest()

    def reached(self) -> tuple[Places, NDArray[np.float64]]:
        """The cells with a finite cost, and those costs: with `max_cost`, a unit's range."""
        cells, costs = self._native.reached()
        return Places(*cells), costs

    def cost(self, place: GridPlace) -> float:
        """One cell's cost."""
        return self._native.cost(place)

    def next(self, place: GridPlace) -> Place | None:
        """The cell one step nearer to the source. None at a source and where no route leads."""
        return self._native.next(place)

    def route(self, place: GridPlace) -> Places:
        """The cells from `place` to its goal, or from its start to `place`, if a route leads."""
        return Places(*self._native.route(place))

    def _draw(self, format: str) -> bytes:
        return _core.draw_field(self._native, {"format": format, "title": self._title})

    def _write(self, file: File, extension: str) -> None:
        if extension == "asc":
            _core.save_surface(self._grid, file, self.costs)
        else:
            super()._write(file, extension)

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> Array:
        return handed_over(self.costs, dtype, copy)

    def __bool__(self) -> bool:
        return self.status == "ok"

    def __repr__(self) -> str:
        return f"<Field {self.status}, {self._title}>"
