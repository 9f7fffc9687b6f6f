"""From the many ways of holding a graph to the arrays that the engine reads."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from . import _core
from ._arrays import Array, as_array, exactly, mask_of, numbers, refuse_masked, with_columns
from ._errors import InputError, InvalidNodeError

# Integers that are spread more thinly than this are names, such as OpenStreetMap's ids.
_MOST_POSITIONS_PER_END = 16
_FEW_POSITIONS = 2**20
# Those of the file readers, so that a table gives one graph however it arrives.
_WEIGHT_NAMES = ("weight", "cost", "length", "distance", "time")


class Numbering(NamedTuple):
    """The positions of the edges' ends, and the names of the nodes unless those are positions."""

    ends: Array
    node_count: int
    names: Array | None


def object_array(items: Sequence[Any]) -> Array:
    return np.fromiter(items, dtype=object, count=len(items))


def _is_integer(item: object) -> bool:
    return isinstance(item, (int, np.integer)) and -(2**63) <= int(item) < 2**63


def name_array(names: Iterable[Any]) -> Array:
    """Names as int64 if all of them are whole numbers, and otherwise as objects."""
    if hasattr(names, "__array__"):
        array = np.asarray(names)
        if array.ndim != 1:
            raise InputError(f"nodes must be given in one dimension, not in shape {array.shape}")
        if array.dtype.kind in "iu" or (array.dtype.kind == "f" and (array % 1 == 0).all()):
            return exactly(array, np.int64, "the nodes")
        names = array.tolist()
    items = list(names)
    return np.array(items, np.int64) if all(map(_is_integer, items)) else object_array(items)


def _look_up(ends: Array, positions: Mapping[Any, int]) -> Array:
    try:
        return np.array([positions[end] for end in ends.tolist()], np.int64)
    except KeyError as missing:
        raise InvalidNodeError(f"an edge uses {missing}, which is not among the nodes") from None


def _number_by_list(ends: Array, names: Array) -> Numbering:
    positions = {name: position for position, name in enumerate(names.tolist())}
    if len(positions) < len(names):
        repeated = next(name for at, name in enumerate(names.tolist()) if positions[name] != at)
        raise InputError(f"the nodes list {repeated!r} twice")
    return Numbering(_look_up(ends, positions), len(names), names)


def number_nodes(ends: Array, nodes: int | Iterable[Any] | None, are_names: bool) -> Numbering:
    """Numbers the nodes. Integers are positions, unless they `are_names` or cannot be."""
    if isinstance(nodes, (int, np.integer)):
        if nodes < 0 or (len(ends) and (ends.dtype != np.int64 or nodes == 0)):
            raise InputError(f"with nodes={nodes}, the edges' ends must be positions below that")
        return Numbering(exactly(ends, np.int64, "the nodes"), int(nodes), None)
    if nodes is not None:
        return _number_by_list(ends, name_array(nodes))
    if ends.dtype != np.int64:
        names = object_array(list(dict.fromkeys(ends.tolist())))
        if any(name is None or name != name for name in names):
            raise InputError("an edge lacks one of its ends")
        return _number_by_list(ends, names)
    count = int(ends.max(initial=-1)) + 1
    is_dense = count <= _MOST_POSITIONS_PER_END * len(ends) + _FEW_POSITIONS
    if ends.min(initial=0) < 0 or not is_dense:
        names, positions = np.unique(ends, return_inverse=True)
        return Numbering(positions, len(names), names)
    if not are_names:
        return Numbering(ends, count, None)
    used = np.zeros(count, bool)
    used[ends] = True
    return Numbering((np.cumsum(used) - 1)[ends], int(used.sum()), np.flatnonzero(used))


def name_options(
    names: Array | None, must_differ: bool = False
) -> tuple[dict[str, Any], Array | None]:
    """How the engine is to call the nodes, and the names again if it cannot hold them."""
    if names is None:
        return {}, None
    if names.dtype == np.int64 and (names[1:] > names[:-1]).all():
        is_counted = len(names) == 0 or (names[0], names[-1]) == (0, len(names) - 1)
        return ({} if is_counted else {"numbers": names}), None
    listed = names.tolist()
    if all(isinstance(name, str) for name in listed):
        return {"texts": listed}, None
    texts = [str(name) for name in listed]
    if len(set(texts)) < len(texts):
        if must_differ:
            twice = Counter(texts).most_common(1)[0][0]
            raise InputError(f"node {twice} is given in two types; give both columns one dtype")
        texts = [f"{text} #{position}" for position, text in enumerate(texts)]
    return {"texts": texts}, names


def coordinate_array(coordinates: Any, numbering: Numbering) -> Array | None:
    """An x and a y for each node, from such an array or from a dict of the nodes that have them."""
    if isinstance(coordinates, Mapping):
        names = range(numbering.node_count) if numbering.names is None else numbering.names.tolist()
        coordinates = [coordinates.get(name, (np.nan, np.nan)) for name in names]
    if coordinates is None:
        return None
    return with_columns(coordinates, 2, np.float64, "the coordinates")


def weight_array(weights: ArrayLike, count: int | None = None) -> Array:
    refuse_masked(weights, "the weights")
    array = numbers(weights, "the weights")
    if array.ndim != 1 or count not in (None, len(array)):
        raise InputError(f"there must be one weight for each edge, not an array of {array.shape}")
    return array


def _node_count_of(shape: tuple[int, ...]) -> int:
    if len(shape) != 2 or shape[0] != shape[1]:
        raise InputError(f"the matrix of a graph must have the shape (n, n), not {shape}")
    return shape[0]


class Rows(NamedTuple):
    """A matrix in compressed rows."""

    offsets: Array
    heads: Array
    weights: Array

    @classmethod
    def of(cls, matrix: Any) -> Rows:
        """The edges of a sparse, masked or dense matrix, by the rules of SciPy's csgraph."""
        if hasattr(matrix, "to_scipy_sparse"):
            matrix = matrix.to_scipy_sparse()
        if hasattr(matrix, "tocsr"):
            _node_count_of(matrix.shape)
            sparse = matrix.tocsr()
            entries = sparse.indptr[-1]
            rows = cls(sparse.indptr, sparse.indices[:entries], sparse.data[:entries])
            is_finite = rows.weights.dtype.kind != "f" or np.isfinite(rows.weights).all()
            return rows if is_finite else rows.where(rows.weights < np.inf)
        dense = as_array(matrix, "the weights")
        count = _node_count_of(dense.shape)
        mask = mask_of(matrix)
        is_edge = (dense != 0 if mask is None else ~mask) & np.isfinite(dense)
        offsets = np.concatenate([[0], np.cumsum(np.count_nonzero(is_edge, axis=1))])
        heads = np.broadcast_to(np.arange(count, dtype=np.int32), dense.shape)
        return cls(offsets, heads[is_edge], dense[is_edge])

    @property
    def node_count(self) -> int:
        return len(self.offsets) - 1

    def where(self, kept: Array) -> Rows:
        before = np.concatenate([[0], np.cumsum(kept)])
        return Rows(before[self.offsets], self.heads[kept], self.weights[kept])

    def build(self, **options: Any) -> _core.Map:
        offsets = exactly(self.offsets, np.int64, "the row offsets")
        chosen = {"node_count": self.node_count, "weights": weight_array(self.weights), **options}
        return _core.graph_from_arrays(offsets, True, numbers(self.heads, "the nodes"), chosen)


def _end_columns(columns: list[Any], from_column: Any, to_column: Any) -> tuple[Any, Any]:
    if from_column is not None and to_column is not None:
        return from_column, to_column
    by_name = {str(column).strip().lower(): column for column in columns}
    for tail, head in (("from", "to"), ("source", "target"), ("origin", "destination"), ("u", "v")):
        if tail in by_name and head in by_name and from_column is None and to_column is None:
            return by_name[tail], by_name[head]
    raise InputError(f"give from_column and to_column; the columns are {columns}")


def _weight_column(others: list[Any], weight: Any) -> Any:
    if weight != "auto":
        return weight
    named = [column for column in others if str(column).strip().lower() in _WEIGHT_NAMES]
    if len(named) != 1 and others:
        raise InputError(f"give weight as one of {others}, or as None to count edges")
    return named[0] if named else None


def frame_columns(frame: Any, from_column: Any, to_column: Any, weight: Any) -> list[Any]:
    """The columns of an edge list with the tails, the heads and, if any has them, the weights."""
    columns = list(frame.columns)
    ends = _end_columns(columns, from_column, to_column)
    weights = _weight_column([column for column in columns if column not in ends], weight)
    chosen = [*ends] if weights is None else [*ends, weights]
    for column in chosen:
        if columns.count(column) != 1:
            raise InputError(f"there must be one column {column!r}; the columns are {columns}")
        if (missing := frame[column].isna().to_numpy()).any():
            raise InputError(f"column {column!r} has no value in row {frame.index[missing][0]}")
    return chosen


def networkx_edges(
    graph: Any, weight: Hashable | Callable[[Any, Any, Any], Any] | None
) -> list[tuple[Any, ...]]:
    """The edges of a NetworkX graph, with their weights if they have any."""
    if callable(weight):
        weighed = (
            (tail, head, weight(tail, head, data)) for tail, head, data in graph.edges.data()
        )
        return [edge for edge in weighed if edge[2] is not None]
    edges = [] if weight is None else list(graph.edges.data(weight))
    bare = [edge for edge in edges if edge[2] is None]
    if len(bare) == len(edges) and weight in (None, "weight"):
        return list(graph.edges())
    if bare:
        raise InputError(
            f"the edge from {bare[0][0]!r} to {bare[0][1]!r} has no {weight!r}; "
            "name another attribute, or give a function as weight"
        )
    return edges
