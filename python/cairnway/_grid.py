"""Grids."""

from __future__ import annotations

import math
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core
from ._arrays import Array, exactly, mask_of, numbers, refuse_masked
from ._errors import InputError
from ._field import Field
from ._grid_answers import GridPath, Passage
from ._grid_searches import Planner, Search, Walk
from ._map import Index, Link, Map
from ._mesh import Mesh
from ._options import (
    BlockedMovement,
    FieldOptions,
    File,
    GridBatchOptions,
    GridMatrixOptions,
    GridPathOptions,
    GridPrepareOptions,
    GridSearchOptions,
    Movement,
    Terrain,
)
from ._output import write_point_matrix
from ._places import GridPlace, GridPlaces, Places

if TYPE_CHECKING:
    from typing_extensions import Unpack


def _rectangle(array: Array) -> Array:
    if array.ndim != 2:
        raise InputError(f"a grid needs an array of rows and columns, not of shape {array.shape}")
    return array


class Grid(Map):
    """A rectangle of square, hexagonal or staggered cells.

    A step costs its length times the multiplier of the cell entered. Arrays are `[row, col]`.
    A place is `xy(x, y)`, `rc(row, col)` or a name from the map's file, and never a bare pair.

    Each question takes the rules of its unit:
        diagonal: "never", "no-corner-cutting" (the default), "one-side-open" or "always".
        metric: "octile" (the default), "10-14" or "uniform".
        terrain: A dict from tiles to multipliers or "wall". It overrides only those.
        size: The side of a square unit, whose position is its top-left cell.
        radius: The distance that a round unit keeps from walls.
        blocked: Places that are walls for this question only.
    """

    @classmethod
    def from_rows(cls, rows: str | Iterable[str], *, topology: str = "square") -> Grid:
        """From text: `.` is open, `#` is a wall, `1` to `9` are multipliers; others need `terrain`.

        `topology` is "square", or "hex-" or "staggered-" followed by "odd-rows", "even-rows",
        "odd-columns" or "even-columns".
        """
        lines = rows.strip("\r\n").splitlines() if isinstance(rows, str) else rows
        return cls(_core.grid_from_rows(lines, topology))

    @classmethod
    def from_occupancy(cls, walls: ArrayLike, *, topology: str = "square") -> Grid:
        """From an array in which True, 1 or a masked entry is a wall, and False or 0 is open."""
        filled = walls if (mask := mask_of(walls)) is None else np.where(mask, True, walls)
        return cls(_core.grid_from_occupancy(_rectangle(numbers(filled, "the cells")), topology))

    @classmethod
    def from_costs(
        cls, costs: ArrayLike, *, wall: float | None = None, topology: str = "square"
    ) -> Grid:
        """From an array of multipliers. An infinite, negative or masked one is a wall.

        0 and NaN are errors, unless `wall` names that value: `wall=0`, `wall=np.nan`, `wall=255`.
        """
        array = _rectangle(numbers(costs, "the costs"))
        walls = mask_of(costs)
        if wall is not None:
            marked = np.isnan(array) if math.isnan(wall) else array == wall
            walls = marked if walls is None else walls | marked
        if array.dtype == np.int64 and array.max(initial=0) > 2**53:
            array = exactly(array if walls is None else array * ~walls, np.float64, "the costs")
        if walls is not None:
            signed = array.astype(np.int32) if array.dtype == np.uint8 else array
            array = numbers(np.where(walls, -1, signed), "the costs")
        return cls(_core.grid_from_costs(array, topology))

    @classmethod
    def from_tiles(
        cls, tiles: ArrayLike, terrain: Terrain | None = None, *, topology: str = "square"
    ) -> Grid:
        """From an array of whole numbers that stand for kinds of ground, such as land cover.

        `terrain` gives each its usual cost: `{11: "wall", 41: 3, "other": 1}`. A question's own
        `terrain` overrides it, and must supply what it leaves out.
        """
        refuse_masked(tiles, "the tiles")
        array = _rectangle(exactly(tiles, np.int64, "the tiles"))
        return cls(_core.grid_from_tiles(array, topology, terrain or {}))

    @property
    def width(self) -> int:
        """The number of columns."""
        return _core.grid_shape(self._native)[0]

    @property
    def height(self) -> int:
        """The number of rows."""
        return _core.grid_shape(self._native)[1]

    @property
    def shape(self) -> tuple[int, int]:
        """Rows and columns, as in NumPy."""
        return self.height, self.width

    @property
    def topology(self) -> str:
        return _core.grid_shape(self._native)[2]

    @property
    def unit(self) -> str:
        """What `xy` and costs are measured in: "cells", unless its file has coordinates."""
        return str(self._native.facts()["unit"]) or "cells"

    @property
    def tiles(self) -> dict[str, int]:
        """What `terrain` can call the commonest tiles, and how many cells hold each."""
        return _core.grid_tiles(self._native)

    @property
    def links(self) -> list[Link]:
        return [Link(*link) for link in _core.grid_links(self._native)]

    def costs(self, terrain: Terrain | None = None) -> NDArray[np.float64]:
        """Each cell's multiplier: infinite for a wall, and NaN for a tile that has none."""
        return _core.grid_costs(self._native, terrain or {})

    def locate(self, places: GridPlaces) -> Places:
        """The cells that hold some places, with both their `xy` and their `rc`."""
        return Places(*_core.grid_locate(self._native, places))

    def part_count(self, **movement: Unpack[Movement]) -> int:
        """The number of connected parts."""
        return _core.grid_part_count(self._native, movement)

    def find_path(
        self, start: GridPlace, goal: GridPlace, **options: Unpack[GridPathOptions]
    ) -> GridPath:
        """The cheapest path. Besides the unit's rules it takes:

        method: "auto", "bfs", "dfs", "dijkstra", "astar", "astar-list", "astar-heap", "bstar",
            "jps", "hpa", "dstar-lite", "any-angle" or "indexed".
        smooth: "taut" or "curve".
        closest: If the goal is blocked or sealed, go as near as possible and answer "partial".
        budget: The most nodes to expand.
        turns_only: List only the ends and the cells where the path may turn.
        trace: Keep the cells that were expanded.
        """
        answer = _core.grid_find_path(self._native, start, goal, options)
        return GridPath(answer, self, (start, goal, options))

    def find_path_to_nearest(
        self, start: GridPlace, goals: GridPlaces, **options: Unpack[GridPathOptions]
    ) -> GridPath:
        """The path to the cheapest of `goals`, in one search."""
        cells = self.locate(goals)
        answer = _core.grid_find_nearest(self._native, start, cells, options)
        return GridPath(answer, self, (start, cells, options))

    def find_paths(
        self, starts: GridPlaces, goals: GridPlaces, **options: Unpack[GridBatchOptions]
    ) -> list[GridPath]:
        """The path from each start to the goal at the same position, on all cores or `threads`."""
        answers = _core.grid_find_paths(self._native, starts, goals, options)
        return [GridPath(answer, self, (start, goal, options)) for answer, start, goal in answers]

    def matrix(
        self,
        starts: GridPlaces,
        goals: GridPlaces | None = None,
        **options: Unpack[GridMatrixOptions],
    ) -> NDArray[np.float64]:
        """The costs `[start, goal]`, infinite without a path. The goals default to the starts."""
        froms = self.locate(starts)
        return _core.grid_matrix(self._native, froms, froms if goals is None else goals, options)

    def write_matrix(
        self,
        file: File,
        starts: GridPlaces,
        goals: GridPlaces | None = None,
        **options: Unpack[GridMatrixOptions],
    ) -> None:
        """Writes `matrix` as .csv or .npy."""
        froms = self.locate(starts)
        tos = froms if goals is None else self.locate(goals)
        write_point_matrix(file, self.matrix(froms, tos, **options), froms.xy, tos.xy)

    def flow_field(self, goals: GridPlaces, **options: Unpack[FieldOptions]) -> Field:
        """Costs and directions from every cell to the nearest of `goals`, within `max_cost`."""
        native = _core.grid_field(self._native, goals, True, options)
        return Field(self._native, native, "flow field")

    def distances(self, starts: GridPlaces, **options: Unpack[FieldOptions]) -> Field:
        """Costs to every cell from the nearest of `starts`, within `max_cost`."""
        native = _core.grid_field(self._native, starts, False, options)
        return Field(self._native, native, "distances")

    def line(self, start: GridPlace, goal: GridPlace, **rules: Unpack[BlockedMovement]) -> Passage:
        """Whether the straight segment is clear, and its cost. Its ends may lie between cells."""
        return Passage(*_core.grid_line(self._native, start, goal, rules))

    def check_path(self, path: GridPlaces, **rules: Unpack[BlockedMovement]) -> Passage:
        """Whether a path that was found earlier can still be followed, and what it costs now."""
        if isinstance(path, GridPath) and path._is_smooth:
            return self.check_points(path, **rules)
        return Passage(*_core.grid_check_cells(self._native, path, rules))

    def check_points(self, points: GridPlaces, **rules: Unpack[BlockedMovement]) -> Passage:
        """The same for points that are joined by straight segments."""
        return Passage(*_core.grid_check_points(self._native, points, rules))

    def would_seal(
        self, building: GridPlaces, start: GridPlace, goal: GridPlace, **movement: Unpack[Movement]
    ) -> bool:
        """Whether there is a route now, and would be none if `building` were walls."""
        return _core.grid_would_seal(self._native, building, start, goal, movement)

    def planner(self, **options: Unpack[GridPathOptions]) -> Planner:
        """A D* Lite planner for one unit."""
        return Planner(self, **options)

    def search(
        self, start: GridPlace, goal: GridPlaces, **options: Unpack[GridSearchOptions]
    ) -> Search:
        """A search to run a slice at a time."""
        return Search(self, start, goal, **options)

    def walk(self, start: GridPlace, goal: GridPlace, **movement: Unpack[Movement]) -> Walk:
        """A journey by `hpa`, to spell out a piece at a time."""
        return Walk(self, start, goal, **movement)

    def edit(self, changes: Mapping[Any, str | float] | Iterable[tuple[Any, str | float]]) -> int:
        """Gives places new tiles, all or none, and returns the new revision.

        A tile is a name, "wall" or a multiplier. An int is the tile of that name, if there is one.
        `grid[places] = tile` is one such change.
        """
        pairs = changes.items() if isinstance(changes, Mapping) else changes
        return _core.grid_edit(self._native, pairs)

    def set_links(self, links: Iterable[Link]) -> int:
        """Replaces the links, and returns the new revision."""
        listed = [Link(*link) for link in links]
        if any(link.kind != Link._field_defaults["kind"] for link in listed):
            raise InputError("a link's kind applies only on a mesh")
        return _core.grid_set_links(self._native, listed)

    def prepare(self, **options: Unpack[GridPrepareOptions]) -> Index:
        """Builds the exact index for one unit's rules, which is then used until the next edit.

        `max_bytes` and `max_work` limit it. `method="hpa"` builds clusters instead.
        """
        return Index(*_core.grid_prepare(self._native, options))

    def has_index(self, **movement: Unpack[Movement]) -> bool:
        """Whether there is an exact index for these rules that no edit has set aside."""
        return _core.grid_has_index(self._native, movement)

    def drop_indexes(self) -> None:
        """Frees every index and all clusters."""
        _core.grid_drop_indexes(self._native)

    def to_mesh(self, **movement: Unpack[Movement]) -> Mesh:
        """The navigation mesh of where a unit can stand."""
        return Mesh(_core.grid_to_mesh(self._native, movement))

    def _draw(self, format: str) -> bytes:
        return _core.draw_grid(self._native, {"format": format})

    def __getitem__(self, place: GridPlace) -> str:
        """The name of a cell's tile."""
        return _core.grid_tile(self._native, place)

    def __setitem__(self, places: GridPlaces, tile: str | float) -> None:
        _core.grid_edit(self._native, [(places, tile)])

    def __repr__(self) -> str:
        topology = "" if self.topology == "square" else f", {self.topology}"
        unit = "" if self.unit == "cells" else f", in {self.unit}"
        return f"<Grid of {self.height} rows and {self.width} columns{topology}{unit}>"
