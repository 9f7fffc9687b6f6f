import math
import pickle

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from scipy import sparse

from cairnway import Graph, InputError, InvalidNodeError, find_implicit_path, xy

ROADS = [("a", "b", 1), ("b", "c", 2), ("a", "c", 5), ("c", "d", 1)]


@pytest.mark.parametrize("kind", [nx.Graph, nx.DiGraph, nx.MultiGraph, nx.MultiDiGraph])
@pytest.mark.parametrize("name", [int, str, lambda n: (n, "x"), lambda n: 10**12 - 7 * n])
def test_networkx_graphs_keep_their_names_and_costs(kind, name):
    random = np.random.default_rng(3)
    given = kind()
    given.add_nodes_from(map(name, range(30)))
    for tail, head, weight in random.integers(0, 29, (90, 3)).tolist():
        given.add_edge(name(tail), name(head), length=weight / 4)
    graph = pickle.loads(pickle.dumps(Graph.from_networkx(given, "length")))
    wanted = nx.single_source_dijkstra_path_length(given, name(0), weight="length")
    found = graph.distances(name(0), predecessors=True)
    assert graph.nodes == list(given)
    assert found.costs.tolist() == [wanted.get(node, math.inf) for node in given]
    for goal, cost in wanted.items():
        assert nx.path_weight(given, graph.find_path(name(0), goal).nodes, "length") == cost
        assert nx.path_weight(given, found.route(goal), "length") == found[goal] == cost
    assert graph.matrix((name(0), name(1)), [name(0)]).starts == [name(0), name(1)]


def test_networkx_weights_are_not_guessed():
    given = nx.path_graph(3)
    assert Graph.from_networkx(given).cost(0, 2) == 2
    with pytest.raises(InputError, match="has no 'length'"):
        Graph.from_networkx(given, "length")
    given.edges[0, 1]["weight"] = 4
    with pytest.raises(InputError, match="from 1 to 2 has no 'weight'"):
        Graph.from_networkx(given)
    assert Graph.from_networkx(given, lambda u, v, data: data.get("weight", 1)).cost(0, 2) == 5
    assert Graph.from_networkx(nx.Graph([(1, "1")])).find_path(1, "1").nodes == [1, "1"]
    assert Graph.from_networkx(nx.empty_graph(2)).find_path(0, 1).status == "unreachable"


@pytest.mark.parametrize("dtype", ["int8", "Int64", "float32", "Float64", "object"])
@pytest.mark.parametrize("names", ["str", "object", "category"])
def test_pandas_edge_lists(dtype, names):
    frame = pd.DataFrame(ROADS, columns=["From", "To", "Cost"])
    frame = frame.astype({"From": names, "To": names, "Cost": dtype})
    path = Graph.from_pandas(frame).find_path("a", "d")
    assert (path.cost, path.nodes, frame.iloc[path.edges]["Cost"].sum()) == (4, [*"abcd"], 4)
    assert path.to_pandas()["weight"].tolist() == [1, 2, 1]


def test_pandas_columns_are_not_guessed():
    frame = pd.DataFrame({"p": [10, 20], "q": [20, 40], "km": [1.5, None], "min": [3, 4]})
    with pytest.raises(InputError, match="from_column and to_column"):
        Graph.from_pandas(frame)
    with pytest.raises(InputError, match="'km', 'min'"):
        Graph.from_pandas(frame, "p", "q")
    with pytest.raises(InputError, match="'km' has no value in row 1"):
        Graph.from_pandas(frame, "p", "q", "km")
    with pytest.raises(InputError, match="node 20 is given in two types"):
        Graph.from_pandas(frame.astype({"q": str}), "p", "q", "min")
    table = Graph.from_pandas(frame, "p", "q", "min").matrix().to_pandas()
    assert (list(table.index), table.loc[10, 40]) == ([10, 20, 40], 7)
    assert Graph.from_pandas(frame, "p", "q", None, directed=False).cost(40, 10) == 2


@pytest.mark.parametrize(
    "form", ["csr", "csc", "coo", "lil", "dok", "dia", "bsr", "dense", "frame"]
)
def test_matrices(form):
    dense = np.array([[0, 2, 9], [0, 0, 3], [0, 0, 0]], np.int16)
    special = {"dense": dense.T.copy().T, "frame": pd.DataFrame(dense)[[2, 0, 1]]}
    given = special[form] if form in special else sparse.csr_array(dense).asformat(form)
    assert Graph.from_matrix(given).distances(0).costs.tolist() == [0, 2, 5]


def test_a_broken_sparse_matrix_is_refused():
    for part, value in (("indices", 7), ("indices", -1), ("indptr", 9)):
        matrix = sparse.csr_array(np.ones((3, 3)))
        getattr(matrix, part)[1] = value
        with pytest.raises(InputError):
            Graph.from_matrix(matrix)


def test_large_integers_stay_exact():
    graph = Graph.from_arrays([0, 1], [1, 2], np.array([2**53, 1]), nodes=4)
    assert graph.find_path(0, 2).cost == graph.distances(0)[2] == 2**53 + 1
    assert graph.matrix([0]).costs.tolist() == [[0, 2**53, 2**53 + 1, math.inf]]
    for weights in ([2**53 + 1, 0.5], np.array([2**63, 1], np.uint64), [2**70, 1], [None, 1]):
        with pytest.raises(InputError):
            Graph.from_arrays([0, 1], [1, 2], weights)
    assert Graph.from_edges([(2**40, -5, 1)]).nodes == [-5, 2**40]


@pytest.mark.parametrize(
    "arguments",
    [
        {"edges": [(0, 1, 1), (1, 2)]},
        {"edges": [(0, 1, math.nan)]},
        {"edges": [(0, 5)], "nodes": 2},
        {"edges": [(0, 1)], "nodes": 0},
        {"edges": [("a", "z")], "nodes": ["a", "b"]},
        {"edges": [("a", "b")], "nodes": ["a", "b", "a"]},
        {"edges": [("a", None)]},
        {"edges": [(0, 1)], "coordinates": [(0, 0)]},
    ],
)
def test_wrong_edges_are_refused(arguments):
    with pytest.raises(InputError):
        Graph.from_edges(**arguments)


def test_the_questions():
    graph = Graph.from_edges(
        ROADS, coordinates={"a": (0, 0), "b": (1, 0), "c": (2, 0), "d": (3, 0)}
    )
    assert graph.find_path("a", "d", max_stops=1).nodes == [*"acd"]
    assert graph.find_path(xy(0.1, 0.2), xy(2.9, 0)).nodes == [*"abcd"]
    assert graph.find_path_to_nearest(["a", "b"], {"c", "d"}).nodes == [*"bc"]
    assert [path.cost for path in graph.find_paths([*"ad"], [*"da"])] == [4, math.inf]
    assert graph.k_shortest("a", "d", 5).to_pandas()["cost"].tolist() == [4, 6]
    assert graph.distances("a", method="bfs").to_pandas().to_dict() == dict(a=0, b=1, c=1, d=2)
    table = graph.matrix(["a", "b"], ["d"], predecessors=True)
    assert (table["b", "d"], table.route("b", "d")) == (3, [*"bcd"])
    assert (graph.network_delay("a").node, graph.fewest_neighbours(2).node) == ("d", "d")
    with pytest.raises(TypeError, match="None"):
        graph.distances(None)
    assert "a" in graph and "z" not in graph and graph.part_count() == 1
    with pytest.raises(InvalidNodeError, match="unknown node 'z'"):
        graph.find_path("a", "z")


def test_a_negative_cycle_is_named():
    graph = Graph.from_edges([*ROADS, ("c", "b", -3), ("e", "a", 1)])
    assert sorted(graph.negative_cycle()[1:]) == ["b", "c"]
    path = graph.find_path("a", "d")
    assert (bool(path), path.cost, set(path.cycle)) == (False, -math.inf, {"b", "c"})
    assert graph.distances("a").costs.tolist() == [0, *[-math.inf] * 3, math.inf]
    assert graph.k_shortest("a", "d").status == "negative-cycle"
    assert pickle.loads(pickle.dumps(path)).cycle == path.cycle
    assert Graph.from_edges([("a", "b", -1)]).negative_cycle() is None


def test_edits_keep_an_index_right_and_it_pickles():
    graph = Graph.from_networkx(nx.grid_2d_graph(12, 12))
    assert graph.prepare().kind == "hierarchy"
    graph.set_weights(np.full(graph.edge_count, 2, np.uint16))
    graph.edit([((0, 0), (0, 1), None), ((0, 0), (1, 0), 10)])
    path = pickle.loads(pickle.dumps(graph)).find_path((0, 0), (0, 1))
    assert (path.method, path.cost, len(path)) == ("indexed", 14, 4)
    assert sorted(set(graph.edges().weights)) == [2, 10, math.inf]


def test_a_graph_that_is_a_function():
    def moves(number):
        return [(number + 1, 1), (number * 2, 1)]

    assert find_implicit_path(1, moves, lambda number: number == 10).nodes == [1, 2, 4, 5, 10]
    assert find_implicit_path(1, moves, lambda number: False, budget=9).status == "out-of-budget"
    with pytest.raises(ZeroDivisionError):
        find_implicit_path(1, moves, lambda number: False, lambda number: 1 / (4 - number))


def test_a_negative_cycle_has_its_cost():
    graph = Graph.from_edges([("a", "b", 2), ("b", "a", -5), ("c", "d", 1)])
    assert graph.find_path("a", "b").cycle_cost == graph.distances("a").cycle_cost == -3
    assert graph.find_path("c", "d").cycle_cost is None
