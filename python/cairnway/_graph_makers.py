"""The ways to make a graph, and its nodes' names."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core
from . import _graph_input as given
from ._arrays import Array
from ._core import Place
from ._errors import InputError, InvalidNodeError
from ._map import Map
from ._places import Places

if TYPE_CHECKING:
    from typing_extensions import Self

Node: TypeAlias = Hashable
Nodes: TypeAlias = Iterable[Node] | Node
Positions: TypeAlias = NDArray[np.int32]


class NamedGraph(Map):
    """The part of `Graph` that builds it and knows its nodes by name."""

    # The names, if they are Python objects that the engine cannot hold.
    _objects: Array | None = None

    @classmethod
    def _build(
        cls,
        ends: tuple[Iterable[Node], Iterable[Node]],
        weights: ArrayLike | None,
        nodes: int | Iterable[Node] | None,
        coordinates: Any,
        are_names: bool = False,
        **options: Any,
    ) -> Self:
        tails, heads = map(given.name_array, ends)
        if len(tails) != len(heads):
            raise InputError(f"there are {len(tails)} tails for {len(heads)} heads")
        numbering = given.number_nodes(np.stack([tails, heads], axis=1).ravel(), nodes, are_names)
        names, objects = given.name_options(numbering.names, must_differ=are_names)
        options.update(
            names,
            node_count=numbering.node_count,
            coordinates=given.coordinate_array(coordinates, numbering),
            weights=None if weights is None else given.weight_array(weights, len(tails)),
        )
        froms, tos = (np.ascontiguousarray(numbering.ends[side::2]) for side in (0, 1))
        graph = cls(_core.graph_from_arrays(froms, False, tos, options))
        graph._objects = objects
        return graph

    @classmethod
    def from_arrays(
        cls,
        tails: Iterable[Node],
        heads: Iterable[Node],
        weights: ArrayLike | None = None,
        *,
        directed: bool = True,
        nodes: int | Iterable[Node] | None = None,
        coordinates: Any = None,
        geographic: bool = False,
    ) -> Self:
        """From the nodes that the edges leave, those that they enter and their weights.

        Args:
            nodes: Their number, or their names in order. By default integers count from 0, and
                other names are in the order in which they appear.
            coordinates: An x and a y for each node, as an array or a dict.
            geographic: Whether those are longitudes and latitudes.
        """
        options = {"directed": directed, "geographic": geographic}
        return cls._build((tails, heads), weights, nodes, coordinates, **options)

    @classmethod
    def from_edges(
        cls,
        edges: Iterable[Sequence[Any]],
        *,
        directed: bool = True,
        nodes: int | Iterable[Node] | None = None,
        coordinates: Any = None,
        geographic: bool = False,
    ) -> Self:
        """From `(from, to, weight)` or `(from, to)` for each edge. The rest is as `from_arrays`."""
        listed = list(edges)
        if {len(edge) for edge in listed} not in (set(), {2}, {3}):
            raise InputError("the edges must all be (from, to, weight), or all be (from, to)")
        columns: Any = edges.T if isinstance(edges, np.ndarray) else zip(*listed)
        tails, heads, *weights = columns if listed else [(), ()]
        options = {"directed": directed, "geographic": geographic}
        return cls._build((tails, heads), next(iter(weights), None), nodes, coordinates, **options)

    @classmethod
    def from_matrix(cls, matrix: Any, *, directed: bool = True) -> Self:
        """From a SciPy sparse matrix or array, or a dense or masked one: `[from, to]` is a weight.

        As in SciPy, a stored 0 is a free edge and a 0 in a dense array is no edge. Nor is an
        infinite, NaN or masked entry. A pandas DataFrame also names the nodes.
        """
        if not hasattr(matrix, "columns"):
            return cls(given.Rows.of(matrix).build(directed=directed))
        if not matrix.index.is_unique or set(matrix.index) != set(matrix.columns):
            raise InputError("the rows and the columns must name the same nodes, once each")
        names, objects = given.name_options(given.name_array(matrix.index))
        graph = cls(given.Rows.of(matrix[matrix.index]).build(directed=directed, **names))
        graph._objects = objects
        return graph

    @classmethod
    def from_pandas(
        cls,
        frame: Any,
        from_column: Hashable | None = None,
        to_column: Hashable | None = None,
        weight: Hashable | None = "auto",
        *,
        directed: bool = True,
        nodes: Iterable[Node] | None = None,
        coordinates: Any = None,
        geographic: bool = False,
    ) -> Self:
        """From a DataFrame with a row for each edge. A path's `edges` are positions of its rows.

        The ends default to columns called from and to, source and target, origin and destination,
        or u and v. The weights default to the only one called weight, cost, length, distance or
        time; None counts edges. The rest is as `from_arrays`.
        """
        columns = given.frame_columns(frame, from_column, to_column, weight)
        tails, heads, *weights = (frame[column].to_numpy() for column in columns)
        return cls._build(
            (tails, heads),
            next(iter(weights), None),
            nodes,
            coordinates,
            are_names=True,
            directed=directed,
            geographic=geographic,
            weight_source=f"column {columns[2]!r}" if weights else "1 for every edge",
        )

    @classmethod
    def from_networkx(
        cls, graph: Any, weight: Hashable | Callable[[Any, Any, Any], Any] | None = "weight"
    ) -> Self:
        """From any kind of NetworkX graph, whose nodes keep their names and their order.

        `weight` is an attribute, a function of an edge's ends and attributes, or None to count
        edges. The attributes x and y of the nodes, as OSMnx sets them, become coordinates.
        """
        points = {node: (at["x"], at["y"]) for node, at in graph.nodes.data() if _is_placed(at)}
        return cls.from_edges(
            given.networkx_edges(graph, weight),
            directed=graph.is_directed(),
            nodes=list(graph),
            coordinates=points or None,
            geographic=bool(points) and str(graph.graph.get("crs")).lower() == "epsg:4326",
        )

    @property
    def node_count(self) -> int:
        return int(_core.graph_facts(self._native)["node_count"])

    @property
    def nodes(self) -> list[Any]:
        """The nodes' names, in the order of every array that has an entry for each node."""
        return self._names(self._positions_or_all())

    def index(self, node: Node) -> int:
        """The position of a node in `nodes`. `xy(x, y)` stands for the nearest node."""
        if self._objects is None or isinstance(node, Place):
            return _core.find_node(self._native, node)
        if node not in self._positions_by_name:
            raise InvalidNodeError(f"unknown node {node!r}")
        return self._positions_by_name[node]

    @cached_property
    def _positions_by_name(self) -> dict[Any, int]:
        return {name: position for position, name in enumerate(self.nodes)}

    def _positions_or_all(self, nodes: Any = None) -> Positions:
        if nodes is None:
            return np.arange(self.node_count, dtype=np.int32)
        return self._positions(nodes)

    def _positions(self, nodes: Any) -> Positions:
        """The positions of one node or of many."""
        if nodes is None:
            raise TypeError("None is not a node")
        is_one = isinstance(nodes, (str, bytes)) or not isinstance(nodes, Iterable)
        if is_one or (isinstance(nodes, (tuple, frozenset)) and nodes in self):
            return np.array([self.index(nodes)], np.int32)
        many: Any = nodes.tolist() if hasattr(nodes, "tolist") else nodes
        if self._objects is None or isinstance(many, Places):
            return _core.find_nodes(self._native, many)
        return np.array([self.index(node) for node in many], np.int32)

    def _names(self, positions: Positions) -> list[Any]:
        if self._objects is None:
            return _core.node_names(self._native, positions)
        names: list[Any] = self._objects[positions].tolist()
        return names

    def __contains__(self, node: Any) -> bool:
        try:
            self.index(node)
        except (InputError, TypeError):
            return False
        return True


def _is_placed(attributes: dict[Any, Any]) -> bool:
    return all(isinstance(attributes.get(axis), (int, float, np.number)) for axis in "xy")
