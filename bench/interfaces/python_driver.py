"""python_driver.py CASE: a case through the Python package. main.py describes a driver."""

import json
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
from passes import time_passes

import cairnway
from cairnway import xy

case = json.loads(Path(sys.argv[1]).read_text())
map: Any = cairnway.load(case["map"])
options = case["options"]
call = f"{type(map).__name__.lower()}-{case['call']}"
planner = map.planner() if call == "grid-plan" else None


def first_path(fresh: Any, start: Any, goal: Any) -> float:
    if isinstance(fresh, cairnway.Grid):
        return fresh.find_path(xy(*start), xy(*goal)).cost
    return fresh.find_path(start, goal).cost


def grid_path(start: Any, goal: Any, _: None) -> float:
    if options:
        return map.find_path(xy(start[0], start[1]), xy(goal[0], goal[1]), **options).cost
    return map.find_path(xy(start[0], start[1]), xy(goal[0], goal[1])).cost


def other_path(start: Any, goal: Any, _: None) -> float:
    return (map.find_path(start, goal, **options) if options else map.find_path(start, goal)).cost


def grid_field(start: Any, goal: Any, _: None) -> float:
    field = map.flow_field(xy(*goal))
    return field.costs[start[1], start[0]] + field.dx[goal[1], goal[0]]


def grid_edit(start: Any, goal: Any, edit: Any) -> float:
    map[xy(edit[0], edit[1])] = edit[2]
    return (planner or map).find_path(xy(start[0], start[1]), xy(goal[0], goal[1])).cost


def graph_edit(start: Any, goal: Any, edit: Any) -> float:
    map.edit([edit])
    return map.find_path(start, goal).cost


def mesh_edit(start: Any, goal: Any, outline: Any) -> float:
    crate = map.add_obstacle(outline)
    cost = map.find_path(start, goal).cost
    map.remove_obstacle(crate)
    return cost


def crowd(starts: Any, goals: Any, _: None) -> float:
    agents = cairnway.Crowd(map)
    agents.add_many(xy(starts), xy(goals))
    total = 0.0
    for _ in range(20):
        agents.step(0.1, threads=1)
        total += agents.agents().positions.x[-1]
    return total


def open_any(start: Any, goal: Any, _: None) -> float:
    return first_path(cairnway.load(case["map"], threads=1), start, goal)


# Each takes a query's two ends, and its walls, edit or outline if it has one.
ON_ONE_TRIP: dict[str, Callable[[Any, Any, Any], float]] = {
    "grid-open": open_any,
    "grid-make": lambda start, goal, walls: first_path(
        cairnway.Grid.from_occupancy(walls), start, goal
    ),
    "grid-path": grid_path,
    "grid-field": grid_field,
    "grid-range": lambda start, *_: map.distances(xy(*start), max_cost=10).reached()[1][-1],
    "grid-edit": grid_edit,
    "grid-plan": grid_edit,
    "graph-open": open_any,
    "graph-path": other_path,
    "graph-distances": lambda start, goal, _: map.distances(start).costs[goal],
    "graph-routes": lambda start, goal, _: map.k_shortest(start, goal, 3)[-1].cost,
    "graph-edit": graph_edit,
    "mesh-open": open_any,
    "mesh-path": other_path,
    "mesh-edit": mesh_edit,
}
ON_ARRAYS: dict[str, Callable[[Any, Any, Any], float]] = {
    "grid-batch": lambda starts, goals, _: sum(
        path.cost for path in map.find_paths(xy(starts), xy(goals), threads=1)
    ),
    "grid-matrix": lambda starts, goals, _: map.matrix(xy(starts), xy(goals), threads=1)[-1, -1],
    "graph-matrix": lambda starts, goals, _: map.matrix(starts, goals, threads=1).costs[-1, -1],
    "grid-crowd": crowd,
}


def arguments_of(query: dict[str, Any]) -> tuple[Any, Any, Any]:
    """A query as a program would hold it."""
    if call in ON_ARRAYS:
        return np.array(query["starts"]), np.array(query["goals"]), None
    if "walls" in query:
        return query["starts"][0], query["goals"][0], np.array(query["walls"], np.uint8)
    return query["starts"][0], query["goals"][0], query.get("edit") or query.get("outline")


answer = (ON_ONE_TRIP | ON_ARRAYS)[call]
queries = [arguments_of(query) for query in case["queries"]]


def timed_pass() -> float:
    began = time.perf_counter()
    for start, goal, other in queries:
        answer(start, goal, other)
    return time.perf_counter() - began


checksum = sum(answer(*query) for query in queries)
print(time_passes(case["seconds"], timed_pass), checksum)
