"""The types of keyword arguments. Their defaults and checks are the engine's."""

from __future__ import annotations

import os
from collections.abc import Mapping, Sequence
from typing import Any, Literal, TypeAlias, TypedDict

from ._places import GridPlaces

File: TypeAlias = "str | os.PathLike[str]"
Cost: TypeAlias = "int | float"
Terrain: TypeAlias = Mapping[Any, "float | str"]
Status: TypeAlias = Literal[
    "ok",
    "partial",
    "unreachable",
    "start-blocked",
    "goal-blocked",
    "out-of-budget",
    "cancelled",
    "negative-cycle",
]


class Threads(TypedDict, total=False):
    threads: int | None


class Movement(TypedDict, total=False):
    diagonal: Literal["never", "no-corner-cutting", "one-side-open", "always"] | None
    metric: Literal["octile", "10-14", "uniform"] | None
    terrain: Terrain | None
    size: int | None
    radius: float | None


class BlockedMovement(Movement, total=False):
    blocked: GridPlaces | None


class GridSearchOptions(BlockedMovement, total=False):
    method: str | None
    smooth: Literal["none", "taut", "curve"] | None
    closest: bool | None
    turns_only: bool | None
    trace: bool | None


class GridPathOptions(GridSearchOptions, total=False):
    budget: int | None


class GridBatchOptions(GridPathOptions, Threads):
    pass


class GridMatrixOptions(BlockedMovement, Threads, total=False):
    method: str | None


class FieldOptions(BlockedMovement, total=False):
    max_cost: float | None


class GridPrepareOptions(Movement, Threads, total=False):
    method: Literal["indexed", "hpa"] | None
    max_bytes: int | None
    max_work: int | None


class GraphLimits(TypedDict, total=False):
    method: str | None
    max_cost: Cost | None


class GraphPathOptions(GraphLimits, total=False):
    max_stops: int | None
    budget: int | None
    trace: bool | None


class GraphBatchOptions(GraphPathOptions, Threads):
    pass


class DistanceOptions(GraphLimits, total=False):
    predecessors: bool | None


class GraphMatrixOptions(DistanceOptions, Threads):
    pass


class MeshAgent(TypedDict, total=False):
    radius: float | None
    terrain: Terrain | None
    snap: float | None


class MeshPathOptions(MeshAgent, total=False):
    method: str | None
    closest: bool | None
    budget: int | None


class MeshBatchOptions(MeshPathOptions, Threads):
    pass


class MeshMatrixOptions(MeshAgent, Threads, total=False):
    method: str | None


class BakeOptions(Threads, total=False):
    agent_height: float | None
    agent_radius: float | None
    agent_step: float | None
    agent_slope: float | None
    voxel_size: float | None
    voxel_height: float | None


class ReadOptions(BakeOptions, total=False):
    format: str | None
    cells: bool | None
    topology: str | None
    level: str | int | None
    wrap: bool | None
    mask: File | Sequence[File] | None
    classes: File | None
    ground: bool | None
    max_slope: float | None
    up: str | None
    climb: float | None
    weight: str | int | None
    transform: Literal["reciprocal", "negative-log"] | None
    zeros: Literal["edge", "no-edge"] | None
    undirected: bool | None
    directed: bool | None
    from_column: str | int | None
    to_column: str | int | None
    skip_missing: bool | None
    node_table: File | None
    id_column: str | int | None
    name_column: str | int | None
    x_column: str | int | None
    y_column: str | int | None
    coordinates: Literal["planar", "geographic"] | None
    header: bool | None
    comments: bool | None
    decimal: Literal["point", "comma"] | None


class CrowdOptions(TypedDict, total=False):
    horizon: float | None
    neighbours: int | None
    sight: float | None
    budget: int | None
    flow_field_from: int | None


class AgentOptions(TypedDict, total=False):
    radius: float | None
    speed: float | None
    acceleration: float | None
    priority: float | None
    slow_down: bool | None
    closest: bool | None
    terrain: Terrain | None
