"""Crowds."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from . import _core
from ._arrays import Array
from ._errors import InputError
from ._grid import Grid
from ._mesh import Mesh
from ._options import AgentOptions, CrowdOptions, File
from ._output import extension_of
from ._places import Places, xy

if TYPE_CHECKING:
    from typing_extensions import Unpack

Ids: TypeAlias = int | np.integer[Any] | Iterable[int]

_STATES = np.array(_core.agent_states)


@dataclass(frozen=True, eq=False)
class Agents:
    """The agents and obstacles as they are now, in the order of their ids.

    Attributes:
        positions: `Places` on a grid, and an array of points on a mesh.
        velocities: Along x and y, or x and z on a 3D level.
        states: "idle", "planning", "moving", "arrived", "unreachable" or "obstacle".
    """

    ids: NDArray[np.uint32]
    positions: Any
    velocities: NDArray[np.float64]
    radii: NDArray[np.float64]
    states: NDArray[np.str_]


class CrowdSummary(NamedTuple):
    """How many agents there are in each state, and whether all have got as far as they can."""

    agents: int
    planning: int
    moving: int
    arrived: int
    unreachable: int
    is_at_rest: bool


def _each(ids: Ids) -> Iterable[Any]:
    return ids if isinstance(ids, Iterable) else (ids,)


class Crowd:
    """Round agents that find their ways across a grid or a mesh, and round each other.

    The same calls give the same positions on any machine. The map may be edited between steps. A
    crowd pickles with its map, and goes on exactly as the original does. It takes:
        horizon: How far ahead agents avoid each other, in units of time.
        neighbours: How many of its nearest neighbours an agent steers round.
        sight: The widest gap across which it does.
        budget: The nodes that planning may expand for each step.
        flow_field_from: On a grid, this many agents with one goal share a flow field.
    """

    def __init__(self, map: Grid | Mesh, **options: Unpack[CrowdOptions]) -> None:
        if not isinstance(map, (Grid, Mesh)):
            raise TypeError(f"a crowd needs a Grid or a Mesh, not {map!r}")
        self.map = map
        self._native = _core.crowd_create(map._native, options)

    def add(self, start: Any, goal: Any = None, **options: Unpack[AgentOptions]) -> int:
        """Adds an agent, and returns its id.

        It takes `radius`, `speed`, `acceleration`, `priority`, `slow_down`, `closest` and
        `terrain`.
        """
        ids = self._native.add([start], [] if goal is None else [goal], options)
        if len(ids) != 1:
            self.remove(ids)
            raise InputError(f"the start stands for {len(ids)} places; use add_many")
        return int(ids[0])

    def add_many(
        self, starts: Any, goals: Any = None, **options: Unpack[AgentOptions]
    ) -> NDArray[np.uint32]:
        """Adds an agent at each start, or none, and returns their ids.

        `goals` has one goal for each of them, or one for all.
        """
        return self._native.add(starts, () if goals is None else goals, options)

    def add_obstacle(self, position: Any, radius: float, velocity: Any = None) -> int:
        """Adds a disc that keeps its velocity, through walls too, and gives way to nobody."""
        return self._native.add_obstacle(
            position, radius, xy(0, 0) if velocity is None else velocity
        )

    def remove(self, ids: Ids) -> None:
        self._native.remove(_each(ids))

    def set_goal(self, ids: Ids, goal: Any) -> None:
        """Sends one agent, or many, to a goal by the cheapest route."""
        self._native.set_goal(_each(ids), goal)

    def follow(self, ids: Ids, path: Any) -> None:
        """Sends them through some points in straight lines. Nothing is planned."""
        self._native.follow(_each(ids), path)

    def set_velocity(self, ids: Ids, velocity: Any) -> None:
        """Sets an obstacle's velocity, or the one that an agent keeps as well as it can."""
        self._native.set_velocity(_each(ids), velocity)

    def set_speed(self, ids: Ids, speed: float) -> None:
        """Changes their top speed."""
        self._native.set_speed(_each(ids), speed)

    def stop(self, ids: Ids) -> None:
        """Makes agents idle, or halts obstacles."""
        self._native.stop(_each(ids))

    def place(self, ids: Ids, position: Any) -> None:
        """Puts them somewhere else at once. An agent keeps its orders."""
        self._native.place(_each(ids), position)

    def step(
        self, dt: float, steps: int = 1, *, until_arrived: bool = False, threads: int | None = None
    ) -> int:
        """Plans and moves everybody, `steps` times or until they are at rest. Returns how often."""
        options = {"dt": dt, "steps": steps, "until_arrived": until_arrived, "threads": threads}
        return self._native.step(False, options)[0]

    def tracks(
        self, dt: float, steps: int, *, until_arrived: bool = False, threads: int | None = None
    ) -> Array:
        """As `step`, and returns `[step, agent]`: x and y (and z) at first and after each step."""
        options = {"dt": dt, "steps": steps, "until_arrived": until_arrived, "threads": threads}
        done, positions = self._native.step(True, options)
        points: Array = positions[0] if isinstance(self.map, Grid) else positions
        return points.reshape(done + 1, len(points) // (done + 1), points.shape[1])

    def film(self, file: File, dt: float, steps: int, *, threads: int | None = None) -> None:
        """Steps until they are at rest, and writes an animation (.gif, .svg) or stills (.png)."""
        options = {"dt": dt, "steps": steps, "until_arrived": True, "threads": threads}
        format = extension_of(file, ("gif", "svg", "png"))
        _core.save_bytes(file, self._native.film(format, options))

    def agents(self) -> Agents:
        """Everybody as they are now."""
        ids, positions, velocities, radii, states = self._native.agents()
        points = Places(*positions) if isinstance(self.map, Grid) else positions
        return Agents(ids, points, velocities, radii, _STATES[states])

    def summary(self) -> CrowdSummary:
        return CrowdSummary(*self._native.summary())

    def __getstate__(self) -> tuple[Grid | Mesh, bytes]:
        return self.map, self._native.to_bytes()

    def __setstate__(self, state: tuple[Grid | Mesh, bytes]) -> None:
        self.map = state[0]
        self._native = _core.crowd_restore(self.map._native, state[1])

    def __repr__(self) -> str:
        summary = self.summary()
        return f"<Crowd of {summary.agents} agents, {summary.arrived} arrived>"
