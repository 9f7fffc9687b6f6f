"""Costs on sparse and dense matrices.

"Held" times a graph that each library has already built. "Fresh" starts from SciPy's matrix, where
SciPy is the fastest peer, since the others must first build their graphs.
"""

from collections.abc import Callable, Iterator
from typing import Any

import networkit
import numpy as np
import rustworkx
from scipy import sparse
from scipy.sparse import csgraph as scipy_csgraph
from timing import Choice, Table, mean_ms

import cairnway
from cairnway import csgraph

START_COUNT = 6
FILES = {
    "New York": "graphs/dimacs/USA-road-d.NY.gr.gz",
    "Slashdot": "graphs/snap/soc-Slashdot0902.txt.gz",
}


def matrix_of(tails: np.ndarray, heads: np.ndarray, weights: np.ndarray) -> sparse.csr_array:
    """Without parallel edges, whose weights SciPy would add."""
    count = int(max(tails.max(), heads.max())) + 1
    kept = np.unique(tails.astype(np.int64) * count + heads, return_index=True)[1]
    ends = tails[kept].astype(np.int32), heads[kept].astype(np.int32)
    return sparse.csr_array((weights[kept].astype(float), ends), shape=(count, count))


def matrices(choice: Choice) -> Iterator[tuple[str, sparse.csr_array]]:
    random = np.random.default_rng(1)
    for name, path in FILES.items():
        if (file := choice.file(path)) and choice.wants(f"one-to-all/{name}"):
            tails, heads, weights = cairnway.load(file).edges()
            drawn = random.integers(1, 256, len(tails))
            yield name, matrix_of(tails, heads, weights if weights.max() > 1 else drawn)
    for count in (5_000, 100_000):
        if choice.wants(name := f"one-to-all/{count:,} random nodes, floats"):
            ends = random.integers(0, count, (2, 6 * count))
            yield name.partition("/")[2], matrix_of(*ends, random.random(6 * count))


def peers_of(matrix: sparse.csr_array) -> dict[str, Callable[[int], Any]]:
    edges = matrix.tocoo()
    for_rustworkx = rustworkx.PyDiGraph()
    for_rustworkx.add_nodes_from(range(matrix.shape[0]))
    for_rustworkx.add_edges_from(zip(edges.row.tolist(), edges.col.tolist(), edges.data.tolist()))
    for_networkit = networkit.Graph(matrix.shape[0], weighted=True, directed=True)
    for_networkit.addEdges((edges.data, (edges.row.astype(np.uint64), edges.col.astype(np.uint64))))

    def with_networkit(start: int) -> Any:
        search = networkit.distance.Dijkstra(for_networkit, start, storePaths=False)
        return search.run().getDistances(asarray=True)

    return {
        "SciPy": lambda start: scipy_csgraph.dijkstra(matrix, indices=start),
        "rustworkx": lambda start: rustworkx.dijkstra_shortest_path_lengths(
            for_rustworkx, start, float
        ),
        "NetworKit": with_networkit,
    }


def add_one_to_all(table: Table, name: str, matrix: sparse.csr_array) -> None:
    starts = np.random.default_rng(2).choice(matrix.nonzero()[0], START_COUNT).tolist()
    graph, peers = cairnway.Graph.from_matrix(matrix), peers_of(matrix)
    np.testing.assert_allclose(graph.distances(starts[0]).costs, peers["SciPy"](starts[0]))
    held = mean_ms(lambda start: graph.distances(start).costs, starts)
    fresh = mean_ms(lambda start: csgraph.dijkstra(matrix, indices=start, threads=1), starts)
    times = [mean_ms(call, starts) for call in peers.values()]
    table.add(name, *times, held, min(times) / held, fresh, times[0] / fresh)


def report_one_to_all(choice: Choice) -> None:
    networkit.setNumberOfThreads(1)
    columns = "SciPy ms", "rustworkx ms", "NetworKit ms", "held ms", "ratio", "fresh ms", "ratio"
    table = Table("one to all", *columns)
    for name, matrix in matrices(choice):
        add_one_to_all(table, name, matrix)


def add_all_pairs(table: Table, name: str, matrix: np.ndarray) -> None:
    graph = cairnway.Graph.from_matrix(matrix)
    answers: list[np.ndarray] = []
    theirs = mean_ms(lambda _: answers.append(scipy_csgraph.floyd_warshall(matrix)), range(1))
    held = mean_ms(lambda _: graph.matrix(method="floyd-warshall", threads=1).costs, range(3))
    fresh = mean_ms(lambda _: csgraph.floyd_warshall(matrix, threads=1), range(3))
    np.testing.assert_allclose(csgraph.floyd_warshall(matrix), answers[0])
    table.add(name, theirs, held, theirs / held, fresh, theirs / fresh)


def report_all_pairs(choice: Choice) -> None:
    table = Table("all pairs", "SciPy ms", "held ms", "ratio", "fresh ms", "ratio")
    random = np.random.default_rng(3)
    for count in (256, 1024):
        whole = random.integers(1, 1000, (count, count)).astype(float)
        points = random.random((count, 2))
        distances = np.linalg.norm(points[:, None] - points, axis=2)
        floats = random.random((count, count))
        for kind, matrix in (("whole", whole), ("floats", floats), ("points", distances)):
            if choice.wants(f"all-pairs/{count}"):
                add_all_pairs(table, f"{count:,} nodes, dense, {kind}", matrix)
