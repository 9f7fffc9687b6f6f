"""What a grid answers about one route."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from . import _core
from ._core import Place
from ._options import Status
from ._output import Route, attached, summary_text
from ._places import GridPlace, GridPlaces, Places

if TYPE_CHECKING:
    from ._grid import Grid


class GridPath(Places, Route):
    """A path on a grid. It is true only if it reaches its goal.

    `xy`, `rc` and `index` list its cells from the start to the goal, or its points if it is
    smoothed or any-angle. `save` writes .png, .svg or .geojson.

    Attributes:
        status: "ok", "partial", "unreachable", "start-blocked", "goal-blocked" or "out-of-budget".
        cost: Infinite if there is no path.
        method: The method that ran.
        optimal: Whether that method promises the cheapest path.
        expanded: How many nodes it expanded.
    """

    __slots__ = ("_grid", "_question", "_trace", "cost", "expanded", "method", "optimal", "status")

    status: Status
    cost: float
    method: str
    optimal: bool
    expanded: int

    def __init__(
        self,
        answer: _core.Answer,
        grid: Grid | None,
        question: tuple[GridPlace, GridPlaces, Mapping[str, Any]] | None,
    ) -> None:
        self.status, self.cost, self.method, self.optimal, self.expanded, ends, self._trace = answer
        self._xy, self._cells = ends
        self._grid = grid
        self._question = question

    @property
    def expanded_cells(self) -> Places:
        """With `trace=True`, the cells that the search expanded, in order."""
        return Places(*self._trace) if self._trace else self[:0]

    @property
    def _is_smooth(self) -> bool:
        return self.rc.dtype.kind == "f"

    def to_geojson(self) -> str:
        routes = [(self._xy, self.cost, self.status)] if len(self) else []
        return _core.grid_geojson(attached(self._grid)._native, routes)

    def _draw(self, format: str) -> bytes:
        start, goals, options = attached(self._question)
        marks = {
            "format": format,
            "title": summary_text(self.status, self.cost),
            "status": self.status,
            "start": start,
            "goals": goals,
            "expanded_cells": self.expanded_cells,
            "points" if self._is_smooth else "cells": self,
        }
        return _core.draw_grid_path(attached(self._grid)._native, options, marks)

    def __bool__(self) -> bool:
        return self.status == "ok"

    def __reduce__(self) -> tuple[Any, ...]:
        facts = self.status, self.cost, self.method, self.optimal, self.expanded
        return GridPath, ((*facts, (self._xy, self._cells), self._trace), None, None)

    def __repr__(self) -> str:
        length = f", {len(self)} {'points' if self._is_smooth else 'cells'}" if len(self) else ""
        return f"<GridPath {summary_text(self.status, self.cost)}{length}, by {self.method}>"


@dataclass(frozen=True)
class Passage:
    """Whether a unit can follow a straight line or a path. It is true if the way is clear.

    Attributes:
        cost: Infinite if it is not.
        hit: The first cell that is in the way.
        clear_points: How many of the path's points, from the first, can still be reached.
    """

    status: Status
    cost: float
    hit: Place | None
    clear_points: int

    def __bool__(self) -> bool:
        return self.status == "ok"
