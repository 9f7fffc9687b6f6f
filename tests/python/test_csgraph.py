"""cairnway.csgraph beside SciPy's own functions."""

import inspect
import warnings

import numpy as np
import pytest
from scipy import sparse
from scipy.sparse import csgraph as theirs

from cairnway import csgraph as ours

NAMES = ["shortest_path", "dijkstra", "bellman_ford", "johnson", "floyd_warshall"]


def outcome(module, name, *arguments, **options):
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            return getattr(module, name)(*arguments, **options)
    except (ValueError, theirs.NegativeCycleError) as error:
        return ValueError if isinstance(error, ValueError) else type(error)


def assert_same(name, *arguments, **options):
    got, want = (outcome(module, name, *arguments, **options) for module in (ours, theirs))
    if isinstance(want, type):
        assert got is want
        return
    assert type(got) is type(want)
    for mine, other in zip(got, want) if isinstance(want, tuple) else [(got, want)]:
        np.testing.assert_allclose(mine, other, atol=1e-12, strict=True)


def random_matrix(random, is_negative):
    count = int(random.integers(1, 25))
    weights = random.uniform(0.1, 1, (count, count))
    if is_negative:
        potentials = random.uniform(0, 2, count)
        weights += potentials[:, None] - potentials
    return weights * (random.random((count, count)) < random.choice([0.05, 0.2, 0.9]))


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize("seed", range(24))
def test_random_graphs(name, seed):
    random = np.random.default_rng(seed)
    dense = random_matrix(random, is_negative=seed % 3 == 0 and name != "dijkstra")
    forms = [np.asarray, sparse.csr_array, sparse.csc_matrix, lambda a: np.ma.array(a, mask=a == 0)]
    graph = forms[seed % 4](dense)
    for directed in (True, False):
        assert_same(name, graph, directed=directed, return_predecessors=True)
        assert_same(name, graph, directed=directed, unweighted=True)
        for indices in [] if name == "floyd_warshall" else [0, -1, [0], [[0], [-1]], [], 99]:
            assert_same(name, graph, directed=directed, indices=indices)
    if name == "dijkstra":
        starts = random.permutation(len(dense))[:3]
        assert_same(name, graph, indices=starts, limit=0.7)
        assert_same(name, graph, indices=starts, limit=1.5, unweighted=True)
        assert_same(name, graph, indices=starts, min_only=True, return_predecessors=True, limit=1)


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize(
    "graph",
    [
        np.ones((2, 3)),
        np.ones(4),
        np.zeros((1, 1)),
        np.array([[0, np.inf, 1], [np.nan, 0, 2], [-np.inf, 1, 0]]),
        np.array([[False, True], [False, False]]),
        np.array([[0, 2**62, 0], [0, 0, 2**62], [0, 0, 0]]),
        sparse.csr_array(([np.inf, 0.0], [1, 0], [0, 1, 2])),
        sparse.coo_array(([1, 2], ([0, 0], [1, 1])), shape=(2, 2)).tocsr(),
        sparse.csr_array(np.array([[0, 0.1], [0.3, 0]], np.float32)),
    ],
)
def test_odd_matrices(name, graph):
    assert_same(name, graph)


@pytest.mark.parametrize("method", ["FW", "BF", "J"])
def test_which_negative_cycles_count(method):
    beside = np.array([[0, 1, 0, 0], [0, 0, 0, 0], [0, 0, 0, 1], [0, 0, -2, 0]])
    assert_same("shortest_path", beside, method, indices=None if method == "FW" else 0)
    assert_same("shortest_path", np.array([[-1.0, 1], [1, 0]]), method)


def test_dijkstra_warns_of_negative_weights_and_is_exact():
    graph = np.array([[0, 2, 3, 0], [0, 0, 0, 1], [0, -2, 0, 0], [0, 0, 0, 0]])
    with pytest.warns(UserWarning, match="negative weights"):
        assert ours.dijkstra(graph, indices=0).tolist() == [0, 1, 3, 2]


def test_overwrite():
    graph = np.array([[0.0, 1, 0], [0, 0, 1], [0, 0, 0]])
    assert ours.floyd_warshall(graph)[0, 2] == 2 and graph[0, 2] == 0
    ours.floyd_warshall(graph, overwrite=True)
    assert graph[0, 2] == 2


@pytest.mark.parametrize("name", NAMES)
def test_the_arguments_are_scipys(name):
    documented = getattr(theirs, name).__doc__.split(f"{name}(")[1].split(")")[0]
    wanted = [argument.split("=")[0].strip() for argument in documented.split(",")]
    assert list(inspect.signature(getattr(ours, name)).parameters) == [*wanted, "threads"]
