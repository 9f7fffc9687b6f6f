"""Navigation meshes."""

from __future__ import annotations

import json
import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core
from ._arrays import with_columns
from ._errors import InputError
from ._map import Index, Link, Map
from ._mesh_answers import MeshLine, MeshPath, MeshPlace, MeshPoint, MeshPoints
from ._options import (
    BakeOptions,
    File,
    MeshAgent,
    MeshBatchOptions,
    MeshMatrixOptions,
    MeshPathOptions,
)
from ._output import write_point_matrix

if TYPE_CHECKING:
    from typing_extensions import Unpack


@dataclass(frozen=True)
class Shape:
    """Ground inside an outline and outside its holes.

    Attributes:
        terrain: Its name in a question's `terrain`.
        cost: Its multiplier, or "wall" to cut it out of the shapes before it.
    """

    outline: MeshPoints
    holes: Sequence[MeshPoints] = ()
    terrain: str | None = None
    cost: float | Literal["wall"] = 1


@dataclass(frozen=True)
class Obstacle:
    """Something that stands on a mesh until it is removed.

    Attributes:
        outline: Any simple polygon. With a `radius`, one point is a disc and two are a capsule.
        radius: How far it reaches beyond the outline.
        height: On a 3D level, how far it reaches above its highest point.
    """

    outline: MeshPoints
    radius: float = 0
    height: float | None = None


class Mesh(Map):
    """A navigation mesh: a plane of polygons, or a 3D level.

    A point is `(x, y)`, or `(x, y, z)` with y up on a 3D level, or a name from the map's file.
    `save` writes .cairn, .png, .svg, .obj, .geojson or Polyanya's .mesh.

    Each question takes the rules of its agent:
        radius: The distance that it keeps from walls.
        terrain: A dict from areas and kinds of link to multipliers or "wall".
        snap: How far a given point may be from where it can stand, and be moved there.
    """

    _extensions = ("cairn", "png", "svg", "obj", "geojson", "mesh")

    @classmethod
    def from_shapes(
        cls,
        shapes: Iterable[Shape | MeshPoints],
        *,
        coordinates: Literal["planar", "cells", "geographic"] = "planar",
    ) -> Mesh:
        """From shapes or plain outlines, which may overlap: there the last one counts."""
        listed = [shape if isinstance(shape, Shape) else Shape(shape) for shape in shapes]
        return cls(_core.mesh_from_shapes(listed, coordinates))

    @classmethod
    def from_geometry(cls, geometry: Any, *, coordinates: Literal["planar", "geographic"]) -> Mesh:
        """From the polygons of a GeoJSON dict, or of a Shapely or GeoPandas object."""
        text = json.dumps(getattr(geometry, "__geo_interface__", geometry))
        native = _core.parse(text.encode(), "geometry.geojson", {"coordinates": coordinates})
        if native.facts()["kind"] != "mesh":
            raise InputError("the geometry has no polygons")
        return cls(native)

    @classmethod
    def bake(cls, points: ArrayLike, triangles: ArrayLike, **options: Unpack[BakeOptions]) -> Mesh:
        """From a 3D level with y up: rows of x, y and z, and rows of three positions among them.

        Only a side from which a triangle runs anticlockwise can be walked on. The agent is given by
        `agent_height`, `agent_radius`, `agent_step` and `agent_slope`, and the resolution by
        `voxel_size` and `voxel_height`.
        """
        corners = with_columns(triangles, 3, np.int64, "the triangles")
        places = with_columns(points, 3, np.float64, "the points")
        return cls(_core.mesh_bake(places, corners, options))

    @property
    def coordinates(self) -> str:
        """What its points are: "planar", "cells", "geographic" or "level"."""
        return str(_core.mesh_facts(self._native)["coordinates"])

    @property
    def polygon_count(self) -> int:
        return int(_core.mesh_facts(self._native)["polygon_count"])

    @property
    def area(self) -> float:
        """The walkable area, as it is seen from above."""
        return float(_core.mesh_facts(self._native)["area"])

    @property
    def bounds(self) -> tuple[tuple[float, ...], tuple[float, ...]]:
        """The least and the greatest of each coordinate."""
        low, high = _core.mesh_facts(self._native)["bounds"]
        return low, high

    @property
    def terrain(self) -> dict[str, float]:
        """The multiplier of each area and kind of link."""
        return dict(_core.mesh_facts(self._native)["terrain"])

    @property
    def obstacles(self) -> list[int]:
        """The numbers of the obstacles that stand."""
        return list(_core.mesh_facts(self._native)["obstacles"])

    @property
    def __geo_interface__(self) -> dict[str, Any]:
        polygons: dict[str, Any] = json.loads(_core.mesh_text(self._native, "geojson"))
        return polygons

    def part_count(self) -> int:
        """The number of connected parts."""
        return int(_core.mesh_facts(self._native)["part_count"])

    def locate(self, points: MeshPoints) -> NDArray[np.float64]:
        """Some points or named places as an array."""
        return _core.mesh_locate(self._native, points)

    def find_path(
        self, start: MeshPoint, goal: MeshPoint, **options: Unpack[MeshPathOptions]
    ) -> MeshPath:
        """The cheapest path. Besides the agent's rules it takes:

        method: "auto", "corridor", "any-angle" or "indexed".
        closest: If the goal is off the mesh or cut off, go as near as possible: "partial".
        budget: The most nodes to expand.
        """
        answer = _core.mesh_find_path(self._native, start, goal, options)
        return MeshPath(answer, self, (start, (goal,), options))

    def find_path_to_nearest(
        self, start: MeshPoint, goals: MeshPoints, **options: Unpack[MeshPathOptions]
    ) -> MeshPath:
        """The path to the cheapest of `goals`."""
        points = self.locate(goals)
        answer = _core.mesh_find_nearest(self._native, start, points, options)
        return MeshPath(answer, self, (start, points, options))

    def find_paths(
        self, starts: MeshPoints, goals: MeshPoints, **options: Unpack[MeshBatchOptions]
    ) -> list[MeshPath]:
        """The path from each start to the goal at the same position, on all cores or `threads`."""
        froms, tos = self.locate(starts).tolist(), self.locate(goals).tolist()
        answers = _core.mesh_find_paths(self._native, froms, tos, options)
        return [
            MeshPath(answer, self, (start, (goal,), options))
            for answer, start, goal in zip(answers, froms, tos)
        ]

    def matrix(
        self,
        starts: MeshPoints,
        goals: MeshPoints | None = None,
        **options: Unpack[MeshMatrixOptions],
    ) -> NDArray[np.float64]:
        """The costs `[start, goal]`, infinite without a path. The goals default to the starts."""
        froms = self.locate(starts)
        return _core.mesh_matrix(self._native, froms, froms if goals is None else goals, options)

    def write_matrix(
        self,
        file: File,
        starts: MeshPoints,
        goals: MeshPoints | None = None,
        **options: Unpack[MeshMatrixOptions],
    ) -> None:
        """Writes `matrix` as .csv or .npy."""
        froms = self.locate(starts)
        tos = froms if goals is None else self.locate(goals)
        write_point_matrix(file, self.matrix(froms, tos, **options), froms, tos)

    def line(self, start: MeshPoint, goal: MeshPoint, **agent: Unpack[MeshAgent]) -> MeshLine:
        """Walks straight towards `goal`, and stops at the first wall."""
        return MeshLine(*_core.mesh_line(self._native, start, goal, agent))

    def nearest(self, point: MeshPoint, **agent: Unpack[MeshAgent]) -> MeshPlace:
        """The nearest point where the agent can stand."""
        return MeshPlace(*_core.mesh_nearest(self._native, point, agent))

    def height(self, point: MeshPoint, **agent: Unpack[MeshAgent]) -> MeshPlace:
        """The point of the floor that is straight above or below `point`."""
        return MeshPlace(*_core.mesh_height(self._native, point, agent))

    def slide(self, start: MeshPoint, goal: MeshPoint, **agent: Unpack[MeshAgent]) -> MeshPlace:
        """Where a move towards `goal` ends if it slides along the walls in its way."""
        return MeshPlace(*_core.mesh_slide(self._native, start, goal, agent))

    def random_point(
        self, start: MeshPoint, seed: int, range: float = math.inf, **agent: Unpack[MeshAgent]
    ) -> MeshPlace:
        """A point that can be reached from `start`, within `range` of it, chosen by the seed."""
        return MeshPlace(*_core.mesh_random_point(self._native, start, seed, range, agent))

    def edit(
        self,
        *,
        add_obstacles: Iterable[Obstacle | MeshPoints] = (),
        remove_obstacles: Iterable[int] = (),
        links: Iterable[Link] | None = None,
    ) -> list[int]:
        """Makes all these changes or none, and returns the new obstacles' numbers.

        `links` replaces the links. An edit sets the index aside.
        """
        added = [one if isinstance(one, Obstacle) else Obstacle(one) for one in add_obstacles]
        ways = None if links is None else [Link(*link) for link in links]
        changes = {"add_obstacles": added, "remove_obstacles": [*remove_obstacles], "links": ways}
        return _core.mesh_edit(self._native, changes)

    def add_obstacle(
        self, outline: MeshPoints, radius: float = 0, height: float | None = None
    ) -> int:
        """Adds one `Obstacle`, and returns its number."""
        return self.edit(add_obstacles=[Obstacle(outline, radius, height)])[0]

    def remove_obstacle(self, number: int) -> None:
        self.edit(remove_obstacles=[number])

    def set_links(self, links: Iterable[Link]) -> None:
        """Replaces the links."""
        self.edit(links=links)

    def prepare(self, *, threads: int | None = None) -> Index:
        """Builds the exact index, which is then used until the next edit."""
        return Index("corner-labels", _core.mesh_prepare(self._native, {"threads": threads}))

    def _draw(self, format: str) -> bytes:
        marks = {"format": format, "starts": [], "goals": [], "points": [], "links": []}
        return _core.draw_mesh(self._native, marks)

    def _write(self, file: File, extension: str) -> None:
        if extension in ("obj", "geojson", "mesh"):
            _core.save_bytes(file, _core.mesh_text(self._native, extension))
        else:
            super()._write(file, extension)

    def __repr__(self) -> str:
        return f"<Mesh of {self.polygon_count} polygons, {self.coordinates}>"
