"""Pathfinding for grids, graphs and navigation meshes.

>>> from cairnway import Grid, xy
>>> Grid.from_rows(["..#.", ".3#.", "...."]).find_path(xy(0, 0), xy(3, 0)).status
'ok'

`load` opens a file as a `Grid`, a `Graph` or a `Mesh`. `cairnway.csgraph` stands in for SciPy's
shortest paths, and `cairnway.cluster` spreads work over Dask.
"""

from . import _core
from ._core import Place
from ._crowd import Agents, Crowd, CrowdSummary
from ._errors import (
    CairnwayError,
    CostOverflowError,
    DamagedMapError,
    InputError,
    InvalidNodeError,
    OutOfBoundsError,
    OutputError,
)
from ._field import Field
from ._graph import Graph
from ._graph_answers import (
    Distances,
    Edges,
    GraphPath,
    Matrix,
    NeighbourCounts,
    NetworkDelay,
    ProbablePath,
    Routes,
)
from ._grid import Grid
from ._grid_answers import GridPath, Passage
from ._grid_searches import Planner, Search, Walk
from ._implicit import ImplicitPath, find_implicit_path
from ._load import load, parse
from ._map import Index, Link, Map
from ._mesh import Mesh, Obstacle, Shape
from ._mesh_answers import MeshLine, MeshPath, MeshPlace
from ._places import Places, rc, xy

__version__: str = _core.version

__all__ = [
    "Agents",
    "CairnwayError",
    "CostOverflowError",
    "Crowd",
    "CrowdSummary",
    "DamagedMapError",
    "Distances",
    "Edges",
    "Field",
    "Graph",
    "GraphPath",
    "Grid",
    "GridPath",
    "ImplicitPath",
    "Index",
    "InputError",
    "InvalidNodeError",
    "Link",
    "Map",
    "Matrix",
    "Mesh",
    "MeshLine",
    "MeshPath",
    "MeshPlace",
    "NeighbourCounts",
    "NetworkDelay",
    "Obstacle",
    "OutOfBoundsError",
    "OutputError",
    "Passage",
    "Place",
    "Places",
    "Planner",
    "ProbablePath",
    "Routes",
    "Search",
    "Shape",
    "Walk",
    "find_implicit_path",
    "load",
    "parse",
    "rc",
    "xy",
]
