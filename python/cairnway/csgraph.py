"""The shortest paths of `scipy.sparse.csgraph`, with the same arguments and results.

    from cairnway.csgraph import dijkstra  # was: from scipy.sparse.csgraph import dijkstra

Whichever function is called, Cairnway chooses the quickest exact method. Each also takes `threads`,
which defaults to all cores. Where several routes are equally cheap, the predecessors may describe
another one than SciPy's.
"""

from __future__ import annotations

import warnings
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from scipy.sparse.csgraph import NegativeCycleError

from . import _core
from ._arrays import Array
from ._graph import Graph
from ._graph_input import Rows

__all__ = [
    "NegativeCycleError",
    "bellman_ford",
    "dijkstra",
    "floyd_warshall",
    "johnson",
    "shortest_path",
]

_NO_NODE = -9999


class _Problem:
    """A matrix as a graph, which answers in SciPy's forms."""

    def __init__(self, rows: Rows, directed: bool, unweighted: bool, threads: int | None) -> None:
        # SciPy's results are floats, whose sums round but do not overflow.
        if rows.weights.dtype.itemsize >= 8:
            rows = rows._replace(weights=rows.weights.astype(np.float64, copy=False))
        unit_weights = {"weights": None} if unweighted else {}
        self.graph = Graph(rows.build(directed=bool(directed), **unit_weights))
        self.count = rows.node_count
        self._method = "bfs" if unweighted else "auto"
        self._threads = threads

    def refuse_any_negative_cycle(self) -> None:
        _refuse_cycle(self.graph.negative_cycle())

    def starts(self, indices: ArrayLike | None) -> Array:
        if indices is None:
            return np.arange(self.count, dtype=np.int32)
        starts = np.array(indices, dtype=np.int64)
        starts[starts < 0] += self.count
        if ((starts < 0) | (starts >= self.count)).any():
            raise ValueError("indices out of range 0...N")
        return starts.astype(np.int32)

    def from_each(
        self, indices: ArrayLike | None, predecessors: bool, limit: float = np.inf
    ) -> Any:
        starts = self.starts(indices)
        if starts.size == 1:
            found = self._from_nearest(starts.ravel(), predecessors, limit)
        else:
            options = {**self._options(predecessors, limit), "threads": self._threads}
            ends = starts.ravel(), self.starts(None)
            found = _arrays(_core.graph_matrix(self.graph._native, *ends, options))
        shaped = tuple(array.reshape(*starts.shape, self.count) for array in found)
        return shaped if predecessors else shaped[0]

    def from_nearest(self, indices: ArrayLike | None, predecessors: bool, limit: float) -> Any:
        found = self._from_nearest(self.starts(indices).ravel(), predecessors, limit)
        return (*found, _sources(*found)) if predecessors else found[0]

    def _from_nearest(self, starts: Array, predecessors: bool, limit: float) -> tuple[Array, ...]:
        if len(starts) == 0:
            nothing = np.full(self.count, np.inf), np.full(self.count, _NO_NODE, np.int32)
            return nothing if predecessors else nothing[:1]
        options = self._options(predecessors, limit)
        return _arrays(_core.graph_distances(self.graph._native, starts, options))

    def _options(self, predecessors: bool, limit: float) -> dict[str, Any]:
        return {"method": self._method, "predecessors": bool(predecessors), "max_cost": limit}


def _refuse_cycle(cycle: list[int] | None) -> None:
    if cycle is not None:
        raise NegativeCycleError(f"Negative cycle in nodes {cycle}")


def _arrays(answer: _core.Answer) -> tuple[Array, ...]:
    """The costs, and the predecessors if there are any."""
    (_, _, cycle, _), costs, predecessors = answer
    _refuse_cycle(None if cycle is None else cycle.tolist())
    costs = costs.astype(np.float64, copy=False)
    if predecessors is None:
        return (costs,)
    predecessors[predecessors < 0] = _NO_NODE
    return costs, predecessors


def _sources(costs: Array, predecessors: Array) -> Array:
    """The root of each node's branch, found by doubling the steps towards it."""
    roots = np.where(predecessors < 0, np.arange(len(costs), dtype=np.int32), predecessors)
    while not np.array_equal(further := roots[roots], roots):
        roots = further
    return np.where(np.isinf(costs), np.int32(_NO_NODE), roots)


def _without_negative_loops(rows: Rows) -> Rows:
    """SciPy's Floyd-Warshall sets the diagonal to 0."""
    if not (rows.weights < 0).any():
        return rows
    return rows.where(rows.heads != np.repeat(np.arange(rows.node_count), np.diff(rows.offsets)))


def shortest_path(
    csgraph: Any,
    method: str = "auto",
    directed: bool = True,
    return_predecessors: bool = False,
    unweighted: bool = False,
    overwrite: bool = False,
    indices: ArrayLike | None = None,
    *,
    threads: int | None = None,
) -> Any:
    """The costs from each of `indices`, or from every node, to every node.

    `method` is "auto", "FW", "D", "BF" or "J". It decides only what negative weights lead to, as
    the function of that name says; "auto" is as `johnson`.
    """
    if method == "FW":
        if indices is not None:
            raise ValueError("Cannot specify indices with method == 'FW'.")
        return floyd_warshall(
            csgraph, directed, return_predecessors, unweighted, overwrite, threads=threads
        )
    solvers: dict[str, Any] = {"auto": johnson, "J": johnson, "D": dijkstra, "BF": bellman_ford}
    if method not in solvers:
        raise ValueError(f"unrecognized method '{method}'")
    solve = solvers[method]
    return solve(csgraph, directed, indices, return_predecessors, unweighted, threads=threads)


def dijkstra(
    csgraph: Any,
    directed: bool = True,
    indices: ArrayLike | None = None,
    return_predecessors: bool = False,
    unweighted: bool = False,
    limit: float = np.inf,
    min_only: bool = False,
    *,
    threads: int | None = None,
) -> Any:
    """The costs up to `limit` from each of `indices` or, with `min_only`, from the nearest.

    Negative weights give a warning, as in SciPy, but the result is exact, and a negative cycle that
    can be reached raises `NegativeCycleError`.
    """
    if not limit >= 0:
        raise ValueError("limit must be >= 0")
    problem = _Problem(Rows.of(csgraph), directed, unweighted, threads)
    if problem.graph.has_negative_weight:
        warnings.warn("Graph has negative weights. Consider johnson or bellman_ford.", stacklevel=2)
    solve = problem.from_nearest if min_only else problem.from_each
    return solve(indices, return_predecessors, float(limit))


def bellman_ford(
    csgraph: Any,
    directed: bool = True,
    indices: ArrayLike | None = None,
    return_predecessors: bool = False,
    unweighted: bool = False,
    *,
    threads: int | None = None,
) -> Any:
    """The costs from each of `indices`. A negative cycle that they reach raises an error."""
    problem = _Problem(Rows.of(csgraph), directed, unweighted, threads)
    return problem.from_each(indices, return_predecessors)


def johnson(
    csgraph: Any,
    directed: bool = True,
    indices: ArrayLike | None = None,
    return_predecessors: bool = False,
    unweighted: bool = False,
    *,
    threads: int | None = None,
) -> Any:
    """The costs from each of `indices`. A negative cycle anywhere raises an error."""
    problem = _Problem(Rows.of(csgraph), directed, unweighted, threads)
    starts = problem.starts(indices)
    problem.refuse_any_negative_cycle()
    return problem.from_each(starts, return_predecessors)


def floyd_warshall(
    csgraph: Any,
    directed: bool = True,
    return_predecessors: bool = False,
    unweighted: bool = False,
    overwrite: bool = False,
    *,
    threads: int | None = None,
) -> Any:
    """The costs between all pairs. A negative cycle of two or more nodes raises an error.

    With `overwrite`, a dense float64 array in C order receives the costs.
    """
    problem = _Problem(_without_negative_loops(Rows.of(csgraph)), directed, unweighted, threads)
    problem.refuse_any_negative_cycle()
    found = problem.from_each(None, return_predecessors)
    is_reusable = type(csgraph) is np.ndarray and csgraph.dtype == np.float64
    if overwrite and is_reusable and csgraph.flags.carray:
        csgraph[...] = found[0] if return_predecessors else found
    return found
