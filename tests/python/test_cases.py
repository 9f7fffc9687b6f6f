"""The shared cases of tests/cases, with every method that applies."""

import json
import math
from fractions import Fraction
from itertools import pairwise
from pathlib import Path

import numpy as np
import pytest

from cairnway import CostOverflowError, Graph, Grid, InvalidNodeError, OutOfBoundsError, xy

CASES = Path(__file__).resolve().parents[1] / "cases"
MAY_BE_LONGER = ["bfs", "dfs", "bstar", "hpa"]
EXACT = ["dijkstra", "astar", "astar-list", "astar-heap", "jps", "dstar-lite", "indexed"]
GRID_METHODS = {
    "path": EXACT + MAY_BE_LONGER,
    "cell-count": EXACT + MAY_BE_LONGER,
    "replan": ["astar", "jps", "hpa", "dstar-lite", "indexed"],
}
GRAPH_METHODS = {
    "path": ["dijkstra", "bellman-ford", "spfa", "indexed"],
    "distances": ["dijkstra", "bellman-ford", "spfa"],
    "all-pairs": ["floyd-warshall", "johnson"],
}


def runs(name, methods, is_excluded):
    return [
        pytest.param(case, method, id=f"{case['name']}-{method}")
        for case in json.loads((CASES / name).read_text())
        for method in ["auto", *methods.get(case["query"]["type"], [])]
        if not is_excluded(case, method)
    ]


def jumps_on_terrain(case, method):
    changes = [tile for change in case["query"].get("changes", []) for *_, tile in change["set"]]
    return method == "jps" and not set("".join(case["grid"] + changes)) <= set(".#")


def needs_positive_weights(case, method):
    return method in ("dijkstra", "indexed") and any(edge[2] < 0 for edge in case["graph"]["edges"])


def assert_same(got, want):
    if isinstance(want, list):
        assert len(got) == len(want)
        for one, other in zip(got, want):
            assert_same(one, other)
    elif want is None or want == "-inf":
        assert got == (math.inf if want is None else -math.inf)
    elif isinstance(want, int) and abs(want) > 2**40:
        assert got == want
    else:
        assert got == pytest.approx(want, rel=1e-9, abs=1e-9)


def check_grid_path(grid, path, want, ends, rules):
    assert path.status == want["status"]
    if path:
        assert [path[0], path[-1]] == ends
        assert_same(grid.check_path(path, **rules).cost, path.cost)
        assert path.optimal or path.method in MAY_BE_LONGER
        if path.optimal:
            assert_same(path.cost, want["cost"])
        if path.optimal and want["optimal_paths"] == 1:
            assert path.xy.tolist() == want["path"]


def check_grid_case(grid, query, want, method):
    rules = {name: query.get(name) for name in ("diagonal", "metric")}
    rules["terrain"] = query.get("multipliers")
    goal = xy(query["goal"])
    if query["type"] == "flow-field":
        assert_same(grid.flow_field(goal, **rules).costs.tolist(), want["costs"])
        return
    start = xy(query["start"])
    if query["type"] == "taut-path":
        path = grid.find_path(start, goal, method="any-angle", **rules)
        assert path.status == want["status"]
        assert_same(path.cost, want.get("length"))
    elif query["type"] == "shortcut":
        assert_same(grid.line(start, goal, **rules).cost, want["line_cost"])
        most = want["line_cost"] if want["shortcut_ok"] else want["cost"]
        assert grid.find_path(start, goal, smooth="taut", **rules).cost <= most + 1e-9
    else:
        finder = grid.planner() if method == "dstar-lite" else grid
        for change, after in zip([{}, *query.get("changes", [])], [want, *want.get("after", [])]):
            grid.edit((xy(x, y), tile) for x, y, tile in change.get("set", []))
            start = xy(change["start"]) if "start" in change else start
            path = finder.find_path(start, goal, method=method, **rules)
            check_grid_path(grid, path, after, [start, goal], rules)


@pytest.mark.parametrize(
    ("case", "method"), runs("grid-cases.json", GRID_METHODS, jumps_on_terrain)
)
def test_grid_case(case, method):
    arguments = Grid.from_rows(case["grid"]), case["query"], case["expect"], method
    if case["expect"]["status"] == "out-of-bounds":
        with pytest.raises(OutOfBoundsError):
            check_grid_case(*arguments)
    else:
        check_grid_case(*arguments)


def ask_graph(graph, query, method):
    ends = query.get("source"), query.get("target")
    return {
        "distances": lambda: graph.distances(ends[0], method=method),
        "all-pairs": lambda: graph.matrix(method=method),
        "path": lambda: graph.find_path(*ends, method=method),
        "cheapest-within-stops": lambda: graph.find_path(*ends, max_stops=query["max_stops"]),
        "network-delay": lambda: graph.network_delay(ends[0]),
        "most-probable": lambda: graph.most_probable(*ends),
        "fewest-neighbours": lambda: graph.fewest_neighbours(query["threshold"]),
    }[query["type"]]()


def cheapest_steps(given, nodes):
    arcs = given["edges"] + ([] if given["directed"] else [[v, u, w] for u, v, w in given["edges"]])
    return [min(Fraction(str(w)) for u, v, w in arcs if (u, v) == step) for step in pairwise(nodes)]


@pytest.mark.parametrize(
    ("case", "method"), runs("graph-cases.json", GRAPH_METHODS, needs_positive_weights)
)
def test_graph_case(case, method):
    given, query, want = case["graph"], case["query"], case["expect"]
    graph = Graph.from_edges(given["edges"], directed=given["directed"], nodes=given["nodes"])
    if want["status"] == "invalid-node" or want.get("needs_bits") == 128:
        with pytest.raises(CostOverflowError if "needs_bits" in want else InvalidNodeError):
            ask_graph(graph, query, method)
        return
    answer = ask_graph(graph, query, method)
    assert answer.status == want["status"]
    if answer.status == "negative-cycle":
        assert sum(cheapest_steps(given, answer.cycle)) < 0
    for field in ("distances", "matrix", "cost", "log10_probability", "node", "counts"):
        if field in want:
            got = getattr(answer, "costs" if field in ("distances", "matrix") else field)
            assert_same(got.tolist() if isinstance(got, np.ndarray) else got, want[field])
    if "path" in want and want["optimal_paths"] == 1:
        assert answer.nodes == want["path"]
    elif "path" in want and "cost" in want:
        assert [answer.nodes[0], answer.nodes[-1]] == [query["source"], query["target"]]
        assert_same(float(sum(cheapest_steps(given, answer.nodes))), want["cost"])
