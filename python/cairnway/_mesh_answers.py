"""What a navigation mesh answers."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, TypeAlias

import numpy as np
from numpy.typing import DTypeLike, NDArray

from . import _core
from ._arrays import Array, handed_over
from ._core import Place
from ._options import Status
from ._output import Route, attached, summary_text
from ._places import Places

if TYPE_CHECKING:
    from ._mesh import Mesh

MeshPoint: TypeAlias = Sequence[float] | Array | Place | str
MeshPoints: TypeAlias = Iterable[MeshPoint] | Array | Places


class MeshPath(Route):
    """A path on a mesh. It is true only if it reaches its goal.

    `save` writes .png, .svg or .geojson.

    Attributes:
        status: "ok", "partial", "unreachable", "start-blocked", "goal-blocked" or "out-of-budget".
        message: Why an end is blocked.
        cost: Infinite if there is no path.
        points: Its turning points, a row of x and y for each, or of x, y and z on a 3D level.
        links: For each link that it takes, the position of the point before it and the link's own.
        method: The method that ran.
        optimal: Whether that method promises the cheapest path.
        expanded: How many nodes it expanded.
    """

    __slots__ = (
        "_mesh",
        "_question",
        "cost",
        "expanded",
        "links",
        "message",
        "method",
        "optimal",
        "points",
        "status",
    )

    status: Status
    message: str
    cost: float
    points: NDArray[np.float64]
    links: list[tuple[int, int]]
    method: str
    optimal: bool
    expanded: int

    def __init__(
        self,
        answer: _core.Answer,
        mesh: Mesh | None,
        question: tuple[MeshPoint, MeshPoints, Mapping[str, Any]] | None,
    ) -> None:
        (
            self.status,
            self.cost,
            self.method,
            self.optimal,
            self.expanded,
            self.points,
            self.links,
            self.message,
        ) = answer
        self._mesh = mesh
        self._question = question

    def to_geojson(self) -> str:
        native = attached(self._mesh)._native
        return _core.mesh_path_geojson(native, self.points, self.cost, self.status)

    def _draw(self, format: str) -> bytes:
        start, goals, options = attached(self._question)
        marks = {
            "format": format,
            "title": summary_text(self.status, self.cost),
            "status": self.status,
            "starts": [start],
            "goals": goals,
            "points": self.points,
            "links": self.links,
            "radius": options.get("radius"),
        }
        return _core.draw_mesh(attached(self._mesh)._native, marks)

    def __bool__(self) -> bool:
        return self.status == "ok"

    def __len__(self) -> int:
        return len(self.points)

    def __iter__(self) -> Iterator[tuple[float, ...]]:
        return map(tuple, self.points.tolist())

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> Array:
        return handed_over(self.points, dtype, copy)

    def __reduce__(self) -> tuple[Any, ...]:
        facts = self.status, self.cost, self.method, self.optimal, self.expanded
        return MeshPath, ((*facts, self.points, self.links, self.message), None, None)

    def __repr__(self) -> str:
        length = f", {len(self)} points" if len(self) else ""
        return f"<MeshPath {summary_text(self.status, self.cost)}{length}, by {self.method}>"


@dataclass(frozen=True)
class MeshLine:
    """Whether an agent can walk a straight line. It is true if the way is clear.

    Attributes:
        cost: Infinite if it is not.
        hit: Where a wall stops the agent.
        normal: The unit vector from that wall towards it.
    """

    status: Status
    cost: float
    hit: tuple[float, ...] | None
    normal: tuple[float, ...] | None

    def __bool__(self) -> bool:
        return self.status == "ok"


@dataclass(frozen=True)
class MeshPlace:
    """A point on a mesh. It is true if there is one.

    Attributes:
        distance: How far it is from the point that was asked for.
        terrain: The name of the ground there.
    """

    status: Status
    point: tuple[float, ...] | None
    distance: float
    terrain: str

    def __bool__(self) -> bool:
        return self.status == "ok"
