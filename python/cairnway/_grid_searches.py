"""Searches on grids that keep their state between calls."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from . import _core
from ._core import Place
from ._errors import InputError
from ._grid_answers import GridPath
from ._options import GridPathOptions, GridSearchOptions, Movement
from ._places import GridPlace, GridPlaces, Places

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from ._grid import Grid


class Planner:
    """One unit's D* Lite search, which is repaired after edits and moves instead of repeated."""

    def __init__(self, grid: Grid, **options: Unpack[GridPathOptions]) -> None:
        self._grid = grid
        self._options = options
        if (blocked := options.get("blocked")) is not None:
            # An iterator would serve only the first plan.
            options["blocked"] = grid.locate(blocked)
        self._native = _core.grid_search(grid._native)

    def find_path(
        self, start: GridPlace, goal: GridPlaces, **options: Unpack[GridPathOptions]
    ) -> GridPath:
        """The path to the goal, or to the cheapest of several. `options` add to the planner's."""
        chosen = {"method": "dstar-lite", **self._options, **options}
        if chosen["method"] != "dstar-lite":
            raise InputError(f"a planner's method is 'dstar-lite', not {chosen['method']!r}")
        answer = self._native.replan(start, goal, chosen)
        return GridPath(answer, self._grid, (start, goal, chosen))


class Search:
    """A search that is run a slice at a time, within a budget for each tick."""

    def __init__(
        self, grid: Grid, start: GridPlace, goal: GridPlaces, **options: Unpack[GridSearchOptions]
    ) -> None:
        self._grid = grid
        self._question = start, goal, options
        self._native = _core.grid_search(grid._native)
        self._native.start(start, goal, options)

    def run(self, budget: int | None = None) -> GridPath:
        """Expands at most `budget` nodes. While the status is "out-of-budget", call it again.

        If the map has been edited meanwhile, the answer is for the edited map.
        """
        return GridPath(self._native.run({"budget": budget}), self._grid, self._question)

    def cancel(self) -> None:
        """Ends the search, whose status is then "cancelled"."""
        self._native.cancel()


class Walk:
    """One unit's journey by `hpa`, whose steps are spelled out a piece at a time.

    Iterating gives the pieces, and ends after the last or after one that is not "ok".
    """

    def __init__(
        self, grid: Grid, start: GridPlace, goal: GridPlace, **movement: Unpack[Movement]
    ) -> None:
        self._grid = grid
        self._goal = goal
        self._movement = movement
        self._native = _core.grid_walk(grid._native, start, goal, movement)

    def next_piece(self) -> GridPath:
        """The path to the next waypoint. If it is not "ok" the unit stays, and may try again."""
        question = self.position, self._goal, self._movement
        return GridPath(self._native.next_piece(), self._grid, question)

    @property
    def position(self) -> Place:
        """Where the last piece ended."""
        return self._native.progress()[0]

    @property
    def has_arrived(self) -> bool:
        return self._native.progress()[1]

    @property
    def waypoints(self) -> Places:
        """The ends of the pieces that are still to come, as they were last planned."""
        return Places(*self._native.progress()[2])

    def __iter__(self) -> Iterator[GridPath]:
        while not self.has_arrived:
            piece = self.next_piece()
            yield piece
            if not piece:
                return
