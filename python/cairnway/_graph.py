"""Graphs."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core
from ._graph_answers import (
    Distances,
    Edges,
    GraphAnswer,
    GraphPath,
    Matrix,
    NeighbourCounts,
    NetworkDelay,
    ProbablePath,
    Routes,
)
from ._graph_input import weight_array
from ._graph_makers import NamedGraph, Node, Nodes
from ._map import Index
from ._options import (
    Cost,
    DistanceOptions,
    File,
    GraphBatchOptions,
    GraphMatrixOptions,
    GraphPathOptions,
)
from ._output import extension_of

if TYPE_CHECKING:
    from typing_extensions import Unpack


class Graph(NamedGraph):
    """A directed or undirected graph, whose weights may be negative.

    A node is what its source calls it: a name, a number or any hashable object. If the nodes have
    coordinates, `xy(x, y)` stands for the nearest. Where a question takes `starts` or `goals`,
    those are one node or any number of them.
    """

    @property
    def edge_count(self) -> int:
        return int(_core.graph_facts(self._native)["edge_count"])

    @property
    def directed(self) -> bool:
        return bool(_core.graph_facts(self._native)["directed"])

    @property
    def has_negative_weight(self) -> bool:
        return bool(_core.graph_facts(self._native)["has_negative_weight"])

    @property
    def weight_source(self) -> str:
        """Where the weights came from, such as "column 'minutes'"."""
        return str(_core.graph_facts(self._native)["weight_source"])

    @property
    def labels(self) -> list[str]:
        """A second name for each node, or a blank. One that is unique finds its node."""
        return _core.node_labels(self._native, self._positions_or_all())

    @property
    def coordinates(self) -> NDArray[np.float64] | None:
        """An x and a y, or a longitude and a latitude, for each node."""
        return _core.node_coordinates(self._native)

    def edges(self) -> Edges:
        """Every edge, in the order in which it was given."""
        ends, weights = _core.graph_edges(self._native)
        return Edges(ends[:, 0], ends[:, 1], weights)

    def part_count(self) -> int:
        """The number of connected parts, with edges taken both ways."""
        return _core.graph_part_count(self._native)

    def find_path(self, start: Node, goal: Node, **options: Unpack[GraphPathOptions]) -> GraphPath:
        """The cheapest path. It takes:

        method: "auto", "bfs", "dfs", "dijkstra", "astar", "bellman-ford", "spfa", "johnson" or
            "indexed".
        max_stops: The most nodes between the start and the goal.
        max_cost: A goal that costs more is unreachable.
        budget: The most nodes to expand.
        trace: Keep the nodes that were expanded.
        """
        if self._objects is None:
            return GraphPath(_core.graph_find_named_path(self._native, start, goal, options), self)
        answer = _core.graph_find_path(self._native, self.index(start), self.index(goal), options)
        return GraphPath(answer, self)

    def find_path_to_nearest(
        self, starts: Nodes, goals: Nodes, **options: Unpack[GraphPathOptions]
    ) -> GraphPath:
        """The cheapest path from any of `starts` to any of `goals`, in one search."""
        ends = self._positions(starts), self._positions(goals)
        return GraphPath(_core.graph_find_nearest(self._native, *ends, options), self)

    def find_paths(
        self, starts: Nodes, goals: Nodes, **options: Unpack[GraphBatchOptions]
    ) -> list[GraphPath]:
        """The path from each start to the goal at the same position, on all cores or `threads`."""
        ends = self._positions(starts), self._positions(goals)
        return [
            GraphPath(one, self) for one in _core.graph_find_paths(self._native, *ends, options)
        ]

    def cost(self, start: Node, goal: Node) -> Cost:
        """The cost of the cheapest path. After `prepare` it is quicker than finding the path."""
        return _core.graph_cost(self._native, self.index(start), self.index(goal))

    def k_shortest(self, start: Node, goal: Node, count: int | None = None) -> Routes:
        """Up to `count` (by default 3) of the cheapest paths that repeat no node."""
        ends = self.index(start), self.index(goal)
        return Routes(_core.graph_k_shortest(self._native, *ends, {"count": count}), self)

    def most_probable(self, start: Node, goal: Node) -> ProbablePath:
        """The path most likely to hold, when each weight is the probability that its edge does."""
        ends = self.index(start), self.index(goal)
        return ProbablePath(_core.graph_most_probable(self._native, *ends), self)

    def distances(self, starts: Nodes, **options: Unpack[DistanceOptions]) -> Distances:
        """The costs to every node from the nearest of `starts`.

        It takes `method` ("bfs" counts edges), `max_cost` and `predecessors`.
        """
        return Distances(
            _core.graph_distances(self._native, self._positions(starts), options), self
        )

    def matrix(
        self,
        starts: Nodes | None = None,
        goals: Nodes | None = None,
        **options: Unpack[GraphMatrixOptions],
    ) -> Matrix:
        """The costs from each start to each goal. Either defaults to all nodes.

        It takes `method`, `max_cost`, `predecessors` and `threads`.
        """
        ends = self._positions_or_all(starts), self._positions_or_all(goals)
        return Matrix(_core.graph_matrix(self._native, *ends, options), self, *ends)

    def write_matrix(
        self,
        file: File,
        starts: Nodes | None = None,
        goals: Nodes | None = None,
        **options: Unpack[GraphMatrixOptions],
    ) -> None:
        """Streams `matrix` into a .csv or .npy file, so that it need not fit in memory."""
        extension_of(file, ("csv", "npy"))
        ends = self._positions_or_all(starts), self._positions_or_all(goals)
        _core.graph_write_matrix(self._native, file, *ends, options)

    def negative_cycle(self) -> list[Any] | None:
        """The nodes of a cycle of negative cost, if there is any. The first is also the last."""
        return GraphAnswer(_core.graph_negative_cycle(self._native), self).cycle

    def network_delay(self, starts: Nodes, *, method: str = "auto") -> NetworkDelay:
        """The largest distance from the nearest of `starts`."""
        outcome, cost, node = _core.graph_network_delay(
            self._native, self._positions(starts), method
        )
        answer = GraphAnswer(outcome, self)
        return NetworkDelay(answer.status, cost, self._name_or_none(node), answer.cycle)

    def fewest_neighbours(
        self, threshold: Cost, *, method: str = "auto", threads: int | None = None
    ) -> NeighbourCounts:
        """For each node, how many others cost at most `threshold` to reach."""
        options = {"method": method, "threads": threads}
        outcome, node, counts = _core.graph_fewest_neighbours(self._native, threshold, options)
        answer = GraphAnswer(outcome, self)
        return NeighbourCounts(answer.status, self._name_or_none(node), counts, answer.cycle)

    def edit(self, changes: Iterable[tuple[Node, Node, Cost | None]]) -> int:
        """Sets `(from, to, weight)` for each change, all or none, and returns the new revision.

        The weight goes to every edge between the two, or to a new one. None or inf closes them.
        """
        edits = [(self.index(tail), self.index(head), weight) for tail, head, weight in changes]
        return _core.graph_edit(self._native, edits)

    def set_weights(self, weights: ArrayLike, *, threads: int | None = None) -> int:
        """Gives every edge a new weight, brings the index up to date and returns the revision."""
        return _core.graph_set_weights(self._native, weight_array(weights), {"threads": threads})

    def prepare(self, *, threads: int | None = None) -> Index:
        """Builds the index that paths and matrices then use. Edits keep it up to date."""
        return Index(*_core.graph_prepare(self._native, {"threads": threads}))

    def _name_or_none(self, position: int) -> Any:
        return None if position < 0 else self._names(np.array([position], np.int32))[0]

    def _draw(self, format: str) -> bytes:
        return GraphAnswer(("ok", "", None, None), self)._picture(format)

    def __repr__(self) -> str:
        kind = "directed" if self.directed else "undirected"
        weights = f", weights from {self.weight_source}" if self.weight_source else ""
        return f"<Graph of {self.node_count} nodes and {self.edge_count} {kind} edges{weights}>"
