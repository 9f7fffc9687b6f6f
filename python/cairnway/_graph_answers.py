"""What a graph answers. Nodes are given by name, and arrays are in the order of `Graph.nodes`."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple, overload

import numpy as np
from numpy.typing import DTypeLike, NDArray

from . import _core
from ._arrays import Array, handed_over
from ._errors import InputError, InvalidNodeError
from ._graph_makers import NamedGraph, Node, Positions
from ._options import Cost, File, Status
from ._output import Drawable, Route, attached, cost_text, summary_text

if TYPE_CHECKING:
    import pandas

_MOST_ROUTES_DRAWN = 6
_MOST_NODES_SHOWN = 8


def _chain_text(names: list[Any]) -> str:
    half = _MOST_NODES_SHOWN // 2
    shown = names if len(names) <= _MOST_NODES_SHOWN else [*names[:half], "...", *names[-half:]]
    return " -> ".join(map(str, shown))


def _index_of(names: list[Any], title: str) -> pandas.Index:
    import pandas

    return pandas.Index(names, name=title, tupleize_cols=False)


class GraphAnswer:
    """What every answer about a graph says. It is true only if its status is "ok".

    Attributes:
        status: "ok", "unreachable", "negative-cycle" or "out-of-budget".
        method: The method that ran.
        cycle_cost: With "negative-cycle", what one turn round `cycle` costs.
    """

    status: Status
    method: str
    cycle_cost: Cost | None = None

    def __init__(self, outcome: _core.Answer, graph: NamedGraph) -> None:
        self.status, self.method, self._cycle, self.cycle_cost = outcome
        self._graph = graph

    @property
    def cycle(self) -> list[Any] | None:
        """With "negative-cycle", the nodes of one such cycle. The first is also the last."""
        return None if self._cycle is None else self._graph._names(self._cycle)

    def _picture(self, format: str, paths: Sequence[GraphPath] = (), **marks: Any) -> bytes:
        routes = [(*path._as_route(), f"cost {cost_text(path.cost)}") for path in paths if path]
        if self._cycle is not None:
            routes = [(self._cycle, np.empty(0, np.int64), -math.inf, "negative cycle")]
        starts, goals = ([route[0][end] for route in routes[:1]] for end in (0, -1))
        ends = {"starts": np.array(starts, np.int32), "goals": np.array(goals, np.int32)}
        chosen = {"format": format, "routes": routes[:_MOST_ROUTES_DRAWN], **ends, **marks}
        return _core.draw_graph(self._graph._native, chosen)

    def _status_text(self) -> str:
        return self.status if self.cycle is None else f"{self.status} {_chain_text(self.cycle)}"

    def __bool__(self) -> bool:
        return self.status == "ok"


class _Names:
    """What a pickled path keeps of its graph."""

    def __init__(self, graph: NamedGraph, *positions: Positions | None) -> None:
        used = np.concatenate([some for some in positions if some is not None])
        self._by_position = dict(zip(used.tolist(), graph._names(used)))

    def _names(self, positions: Positions) -> list[Any]:
        return [self._by_position[position] for position in positions.tolist()]

    @property
    def _native(self) -> Any:
        return attached(None)


class GraphPath(GraphAnswer, Route):
    """A path through a graph. Iterating gives its `nodes`. `save` writes .png, .svg or .geojson.

    Attributes:
        cost: An exact int if the weights are whole. It is inf without a route, and -inf if a route
            can take in a negative cycle.
        indices: The position of each of its nodes.
        edges: The position of each of its edges, among those that the graph was made of.
        weights: The weight of each of those.
        optimal: Whether its method promises the cheapest path.
        expanded: How many nodes that expanded.
    """

    cost: Cost
    indices: Positions
    edges: NDArray[np.uint32]
    weights: Array
    optimal: bool
    expanded: int

    def __init__(self, answer: _core.Answer, graph: NamedGraph) -> None:
        (
            (self.status, self.method, self._cycle, self.cycle_cost),
            self.cost,
            self.indices,
            self.edges,
            self.weights,
            self.optimal,
            self.expanded,
            self._trace,
        ) = answer
        self._graph = graph

    @property
    def nodes(self) -> list[Any]:
        """The names of its nodes, from the start to the goal."""
        return self._graph._names(self.indices)

    @property
    def labels(self) -> list[str]:
        """Their second names, such as stations' beside their numbers; blank if they have none."""
        return _core.node_labels(self._graph._native, self.indices)

    @property
    def expanded_nodes(self) -> list[Any]:
        """With `trace=True`, the nodes that the search expanded, in order."""
        return [] if self._trace is None else self._graph._names(self._trace)

    def to_pandas(self) -> pandas.DataFrame:
        """A row for each step: from, to, edge and weight."""
        import pandas

        nodes = self.nodes
        steps = {"from": nodes[:-1], "to": nodes[1:], "edge": self.edges, "weight": self.weights}
        return pandas.DataFrame(steps)

    def to_geojson(self) -> str:
        return _core.graph_geojson(self._graph._native, [self._as_route()] if self else [])

    def _as_route(self) -> tuple[Positions, Array, Cost]:
        return self.indices, self.edges.astype(np.int64), self.cost

    def _draw(self, format: str) -> bytes:
        return self._picture(format, [self], title=self._status_text())

    def __len__(self) -> int:
        return len(self.indices)

    def __iter__(self) -> Iterator[Any]:
        return iter(self.nodes)

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "_graph": _Names(self._graph, self.indices, self._cycle, self._trace)}

    def __repr__(self) -> str:
        route = f": {_chain_text(self.nodes)}" if self else ""
        return f"<{type(self).__name__} {summary_text(self._status_text(), self.cost)}{route}>"


class ProbablePath(GraphPath):
    """The path whose weights have the largest product.

    Attributes:
        probability: That product as the nearest float, which may be 0.
        log10_probability: Its logarithm.
    """

    def __init__(self, answer: _core.Answer, graph: NamedGraph) -> None:
        super().__init__(answer[0], graph)
        self.probability: float = answer[1]
        self.log10_probability: float = answer[2]


class Routes(GraphAnswer, Route, Sequence[GraphPath]):
    """A sequence of paths, cheapest first. `save` writes .png, .svg or .geojson."""

    def __init__(self, answer: _core.Answer, graph: NamedGraph) -> None:
        super().__init__(answer[0], graph)
        self._paths = [GraphPath(route, graph) for route in answer[1]]

    def to_pandas(self) -> pandas.DataFrame:
        """A row for each path: its cost and its nodes."""
        import pandas

        rows = [(path.cost, path.nodes) for path in self]
        return pandas.DataFrame(rows, columns=["cost", "nodes"])

    def to_geojson(self) -> str:
        return _core.graph_geojson(self._graph._native, [path._as_route() for path in self])

    def _draw(self, format: str) -> bytes:
        return self._picture(format, self._paths, title=self._status_text())

    @overload
    def __getitem__(self, which: int) -> GraphPath: ...
    @overload
    def __getitem__(self, which: slice) -> list[GraphPath]: ...
    def __getitem__(self, which: int | slice) -> GraphPath | list[GraphPath]:
        return self._paths[which]

    def __len__(self) -> int:
        return len(self._paths)

    def __repr__(self) -> str:
        costs = "".join(f", {cost_text(path.cost)}" for path in self[:_MOST_NODES_SHOWN])
        return (
            f"<Routes {self._status_text()}, {len(self)} paths{costs.replace(',', ' costing', 1)}>"
        )


class _Costs(GraphAnswer):
    """Costs in an array, and the predecessors behind them."""

    costs: Array
    predecessors: Positions | None

    def __init__(self, answer: _core.Answer, graph: NamedGraph) -> None:
        super().__init__(answer[0], graph)
        self.costs, self.predecessors = answer[1:]

    def _trace_back(self, row: tuple[int, ...], goal: int, cost: Cost) -> list[Any]:
        if self.predecessors is None:
            raise InputError("ask for predecessors=True, from which routes are read")
        before = self.predecessors[row]
        positions = [goal] if math.isfinite(cost) else []
        while positions and before[positions[-1]] >= 0:
            positions.append(int(before[positions[-1]]))
        return self._graph._names(np.array(positions[::-1], np.int32))

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> Array:
        return handed_over(self.costs, dtype, copy)


class Distances(_Costs, Drawable):
    """The cost to every node: `distances[node]`. `save` writes .png, .svg or, for a raster, .asc.

    Attributes:
        costs: Floats, with inf where no route leads and -inf where one can take in a negative
            cycle. If a whole cost is past 2**53, it holds Python's exact ints instead.
        predecessors: If asked for, the position of the node before each, or -1.
    """

    _extensions = ("png", "svg", "asc")

    def route(self, goal: Node) -> list[Any]:
        """The nodes from the start to `goal`, which is empty if there is no cheapest route."""
        return self._trace_back((), self._graph.index(goal), self[goal])

    def to_pandas(self) -> pandas.Series:
        """The costs by the names of the nodes."""
        import pandas

        return pandas.Series(self.costs, _index_of(self._graph.nodes, "node"), name="cost")

    def _draw(self, format: str) -> bytes:
        return self._picture(format, costs=self.costs.astype(float), title="distances")

    def _write(self, file: File, extension: str) -> None:
        if extension == "asc":
            _core.save_surface(self._graph._native, file, self.costs.astype(float))
        else:
            super()._write(file, extension)

    def __getitem__(self, node: Node) -> Cost:
        cost: Cost = self.costs.item(self._graph.index(node))
        return cost

    def __len__(self) -> int:
        return len(self.costs)

    def __iter__(self) -> Iterator[Cost]:
        yield from self.costs.tolist()

    def __repr__(self) -> str:
        reached = np.count_nonzero(self.costs != np.inf)
        return f"<Distances {self._status_text()}, {reached} of {len(self)} nodes reached>"


class Matrix(_Costs):
    """An origin-destination table: `matrix[start, goal]`.

    Attributes:
        costs: A row for each start and a column for each goal, as in `Distances`.
        predecessors: If asked for, a row for each start with an entry for every node.
    """

    def __init__(
        self, answer: _core.Answer, graph: NamedGraph, starts: Positions, goals: Positions
    ) -> None:
        super().__init__(answer, graph)
        self._starts = starts
        self._goals = goals

    @property
    def starts(self) -> list[Any]:
        return self._graph._names(self._starts)

    @property
    def goals(self) -> list[Any]:
        return self._graph._names(self._goals)

    def route(self, start: Node, goal: Node) -> list[Any]:
        """The nodes from `start` to `goal`, which is empty if there is no cheapest route."""
        row = self._find(start, self._starts, "starts")
        return self._trace_back((row,), self._graph.index(goal), self[start, goal])

    def to_pandas(self) -> pandas.DataFrame:
        """The costs, with the starts as its index and the goals as its columns."""
        import pandas

        starts, goals = _index_of(self.starts, "start"), _index_of(self.goals, "goal")
        return pandas.DataFrame(self.costs, starts, goals)

    def _find(self, node: Node, among: Positions, what: str) -> int:
        found = np.flatnonzero(among == self._graph.index(node))
        if len(found) == 0:
            raise InvalidNodeError(f"{node!r} is not among the {what} of the matrix")
        return int(found[0])

    def __getitem__(self, ends: tuple[Node, Node]) -> Cost:
        start, goal = ends
        row, column = (
            self._find(start, self._starts, "starts"),
            self._find(goal, self._goals, "goals"),
        )
        cost: Cost = self.costs.item(row, column)
        return cost

    def __repr__(self) -> str:
        return f"<Matrix {self._status_text()}, {len(self._starts)} by {len(self._goals)}>"


class Edges(NamedTuple):
    """The position of each edge's ends, and its weight, which is infinite if it is closed."""

    tails: Positions
    heads: Positions
    weights: Array


@dataclass(frozen=True)
class NetworkDelay:
    """When the last `node` hears a signal. If the status is "unreachable", that node never does."""

    status: Status
    cost: Cost
    node: Any
    cycle: list[Any] | None

    def __bool__(self) -> bool:
        return self.status == "ok"


@dataclass(frozen=True, eq=False)
class NeighbourCounts:
    """How many others each node reaches, and the `node` with the fewest: the last, on a tie."""

    status: Status
    node: Any
    counts: NDArray[np.int32]
    cycle: list[Any] | None
