"""Graphs that exist only as functions."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass
from typing import Generic, TypeVar

from . import _core
from ._options import Status

State = TypeVar("State", bound=Hashable)


@dataclass(frozen=True)
class ImplicitPath(Generic[State]):
    """A path from the start to a goal, both included. It is true if there is one."""

    status: Status
    cost: float
    nodes: list[State]
    expanded: int

    def __bool__(self) -> bool:
        return self.status == "ok"


def find_implicit_path(
    start: State,
    neighbours: Callable[[State], Iterable[tuple[State, float]]],
    is_goal: Callable[[State], bool],
    estimate: Callable[[State], float] | None = None,
    *,
    budget: int | None = None,
) -> ImplicitPath[State]:
    """A* on a graph such as a puzzle's, whose `neighbours` gives pairs of a node and a cost.

    The path is the cheapest if `estimate` is never more than the cost that remains. On an endless
    graph, `budget` caps the expansions.
    """
    options = {"estimate": estimate, "budget": budget}
    return ImplicitPath(*_core.implicit_path(start, neighbours, is_goal, options))
