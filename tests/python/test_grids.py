import math
import pickle

import numpy as np
import pytest
from scipy.sparse import coo_array
from scipy.sparse.csgraph import dijkstra

import cairnway
from cairnway import Grid, InputError, Link, OutOfBoundsError, rc, xy

YARD = ["..#..", "..#..", "....."]
DTYPES = "u1 i1 u2 i2 >i2 u4 i4 >u4 u8 i8 f2 f4 f8 >f8 g O".split()
LAYOUTS = {
    "c": np.ascontiguousarray,
    "fortran": np.asfortranarray,
    "strided": lambda array: np.repeat(array, 2, axis=1)[:, ::2],
    "reversed": lambda array: array[::-1].copy()[::-1],
    "read-only": lambda array: np.broadcast_to(array, array.shape),
}


def reference_costs(costs, start):
    """Four directions, by SciPy, from a row and a column."""
    nodes = np.arange(costs.size).reshape(costs.shape)
    pairs = [(nodes[:, :-1], nodes[:, 1:]), (nodes[:-1], nodes[1:])]
    tails = np.concatenate([end.ravel() for pair in pairs for end in pair])
    heads = np.concatenate([end.ravel() for pair in pairs for end in pair[::-1]])
    graph = coo_array((costs.ravel()[heads], (tails, heads)), shape=(costs.size,) * 2)
    return dijkstra(graph, indices=nodes[start]).reshape(costs.shape)


@pytest.mark.parametrize("seed", range(5))
def test_paths_fields_and_matrices_agree_with_a_reference(seed):
    random = np.random.default_rng(seed)
    costs = random.choice([1, 2.5, 7, np.inf], (17, 29))
    ends = random.permutation(np.argwhere(costs < np.inf))[:12]
    grid, start = Grid.from_costs(costs), rc(ends[0])
    wanted = reference_costs(costs, start.index)
    np.testing.assert_allclose(grid.distances(start, diagonal="never"), wanted)
    row = wanted[rc(ends).index]
    np.testing.assert_allclose(grid.matrix(start, rc(ends), diagonal="never"), [row])
    paths = grid.find_paths([start] * len(ends), rc(ends), diagonal="never")
    np.testing.assert_allclose([path.cost for path in paths], row)
    for path in filter(None, paths):
        assert costs[path.index][1:].sum() == pytest.approx(path.cost)


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("dtype", DTYPES)
def test_any_dtype_and_order_gives_the_same_grid(dtype, layout):
    costs = np.random.default_rng(1).integers(1, 100, (4, 7))
    given = LAYOUTS[layout](costs.astype(dtype))
    assert (Grid.from_costs(given).costs() == costs).all()
    assert (Grid.from_costs(given, wall=costs[1, 1]).costs() == np.inf)[1, 1]
    walls = LAYOUTS[layout]((costs > 50).astype(dtype))
    assert (np.isinf(Grid.from_occupancy(walls).costs()) == (costs > 50)).all()
    assert Grid.from_tiles(given)[rc(2, 5)] == str(costs[2, 5])


def test_nothing_is_cast_with_loss():
    assert Grid.from_costs(np.array([[257, 1 + 2**-40]])).costs().tolist() == [[257, 1 + 2**-40]]
    for values in (np.array([[257, 0]]), [[0.5, 1]]):
        with pytest.raises(InputError, match="occupancy must be 0"):
            Grid.from_occupancy(values)
    for values in (np.array([[2**53 + 1]]), np.array([[2**64 - 1]], np.uint64), [[2**53 + 1, 0.5]]):
        with pytest.raises(InputError, match="exactly"):
            Grid.from_costs(values)
    with pytest.raises(InputError, match="1.5"):
        Grid.from_tiles([[1.5]])
    with pytest.raises(TypeError, match="complex"):
        Grid.from_costs([[1j]])


def test_walls_may_be_masked_or_named():
    wanted = [[1, np.inf]]
    assert Grid.from_costs(np.ma.masked_equal([[1, 7]], 7)).costs().tolist() == wanted
    assert Grid.from_costs([[1, np.nan]], wall=np.nan).costs().tolist() == wanted
    assert Grid.from_costs([[True, False]], wall=0).costs().tolist() == wanted
    assert Grid.from_occupancy(np.ma.array([[0, 0]], mask=[[0, 1]])).costs().tolist() == wanted
    with pytest.raises(InputError, match="above 0"):
        Grid.from_costs([[1, 0]])


@pytest.mark.parametrize("array", [[], [[]], [1, 2], np.ones((2, 2, 2))])
def test_an_array_must_be_a_rectangle(array):
    with pytest.raises(InputError):
        Grid.from_costs(array)


def test_tiles_take_their_costs_from_terrain():
    grid = Grid.from_tiles([[21, 11, 21], [21, 41, 21]], {11: "wall", 41: 3, "other": 1})
    ends = xy(0, 0), xy(2, 0)
    assert grid.find_path(*ends).cost == 6
    assert grid.find_path(*ends, terrain={11: 1.5}).cost == 2.5
    assert grid.tiles == {"21": 4, "11": 1, "41": 1}
    with pytest.raises(InputError, match="unknown tile '7'"):
        Grid.from_tiles([[7]]).find_path(xy(0, 0), xy(0, 0))


def test_rows_and_columns_cannot_be_mistaken():
    grid = Grid.from_rows(YARD)
    assert grid.shape == (grid.height, grid.width) == (3, 5)
    path = grid.find_path(xy(0, 1), rc(0, 4))
    assert (path.xy[[0, -1]].tolist(), path.rc[[0, -1]].tolist()) == (
        [[0, 1], [4, 0]],
        [[1, 0], [0, 4]],
    )
    assert (path[-1].x, path[-1].y, path[-1].row, path[-1].col) == (4, 0, 0, 4)
    assert xy(4, 0) == rc(0, 4) and {xy(4, 0), rc(0, 4), xy(0, 4)} == {xy(4, 0), xy(0, 4)}
    assert list(rc([0, 1], [2, 3])) == list(xy([(2, 0), (3, 1)])) == [xy(2, 0), xy(3, 1)]
    for bare in ((0, 1), [0, 1], np.array([0, 1])):
        with pytest.raises(TypeError, match=r"xy\(x, y\), rc\(row, col\)"):
            grid.find_path(bare, xy(4, 0))
    for bare in ((0, 1), [(0, 1)], np.array([[0, 1]])):
        with pytest.raises(TypeError, match=r"xy\(\.\.\.\)"):
            grid.flow_field(bare)
    with pytest.raises(TypeError, match=r"rc\(\*arrays\)"):
        rc(np.nonzero([[0, 1, 1]]))
    with pytest.raises(TypeError, match="which array"):
        np.asarray(path)
    with pytest.raises(InputError, match="whole numbers"):
        grid.find_path(xy(0.5, 0), xy(4, 0))


def test_no_route_is_an_answer_and_a_wrong_question_is_an_error():
    grid = Grid.from_rows([".#."])
    path = grid.find_path(xy(0, 0), xy(2, 0))
    assert (bool(path), path.status, path.cost, len(path)) == (False, "unreachable", math.inf, 0)
    partial = grid.find_path(xy(0, 0), xy(2, 0), closest=True)
    assert (bool(partial), partial.status, list(partial)) == (False, "partial", [xy(0, 0)])
    assert not grid.flow_field(xy(1, 0))
    for far in (xy(3, 0), xy(-1, 0), xy(2**40, 0), xy(math.nan, 0)):
        with pytest.raises(OutOfBoundsError):
            grid.find_path(xy(0, 0), far)
    with pytest.raises(OutOfBoundsError, match="trip 1"):
        grid.find_paths(xy([0, 0], 0), xy([0, 9], 0))
    with pytest.raises(TypeError, match="did you mean 'diagonal'"):
        grid.find_path(xy(0, 0), xy(0, 0), diagonals="never")
    with pytest.raises(InputError, match="did you mean 'astar'"):
        grid.find_path(xy(0, 0), xy(0, 0), method="astra")
    with pytest.raises(TypeError, match="closest must be True or False"):
        grid.find_path(xy(0, 0), xy(0, 0), closest="no")
    with pytest.raises(InputError, match="budget"):
        grid.find_path(xy(0, 0), xy(0, 0), budget=-1)
    with pytest.raises(TypeError, match="from_costs"):
        Grid(np.ones((2, 2)))


def test_the_rules_of_a_unit():
    grid, ends = Grid.from_rows(YARD), (xy(0, 0), xy(3, 0))
    assert grid.find_path(*ends, diagonal="never", metric="10-14").cost == 70
    assert grid.find_path(*ends, size=2).status == "unreachable"
    assert grid.find_path(*ends, blocked=xy(2, 2)).status == "unreachable"
    assert grid.find_path(*ends, terrain={"#": 2}).cost == 4
    assert grid.find_path(*ends, method="astar", budget=1).status == "out-of-budget"
    assert grid.find_path(*ends, method="dijkstra", trace=True).expanded_cells[0] == ends[0]
    assert grid.find_path_to_nearest(ends[0], xy([(4, 0), (0, 2)])).cost == 2
    assert grid.would_seal(xy(2, 2), *ends) and not grid.would_seal(xy(0, 2), *ends)
    assert grid.line(*ends).hit == xy(2, 0)
    taut = grid.find_path(*ends, smooth="taut")
    assert grid.check_path(taut).cost == pytest.approx(taut.cost)
    assert grid.check_points(taut[1:]) and not grid.check_points(ends)
    hexagons = Grid.from_rows(["..", ".."], topology="hex-odd-rows")
    assert (hexagons.find_path(xy(1, 0), xy(0, 1)).cost, hexagons.topology) == (1, "hex-odd-rows")


def test_edits_are_all_or_nothing_and_set_an_index_aside():
    grid = Grid.from_rows(YARD)
    path = grid.find_path(xy(0, 0), xy(4, 0))
    assert grid.prepare().bytes > 0 and grid.has_index()
    with pytest.raises(OutOfBoundsError):
        grid.edit({xy(2, 2): "#", xy(9, 9): "#"})
    with pytest.raises(TypeError, match="a tile"):
        grid[xy(2, 2)] = np.True_
    assert (grid[xy(2, 2)], grid.revision) == (".", 0)
    grid[rc(2, 2)] = "wall"
    assert not grid.has_index() and grid.part_count() == 2
    assert grid.check_path(path).hit == xy(2, 2)
    grid.set_links([Link(xy(1, 0), xy(3, 0), 0.5)])
    assert grid.links == [Link(xy(1, 0), xy(3, 0), 0.5)]
    assert grid.matrix(xy([0, 4], 0)).tolist() == [[0, 2.5], [math.inf, 0]]


def test_a_field_has_directions_a_range_and_routes():
    grid = Grid.from_rows(["..3.", "#..."])
    field = grid.flow_field([xy(3, 0), xy(0, 0)], diagonal="never")
    assert field.dx[0].tolist() == [0, -1, 1, 0] and field.dy[:, 3].tolist() == [0, -1]
    assert field.nearest.tolist() == [[1, 1, 0, 0], [-1, 1, 0, 0]]
    assert field.next(xy(1, 0)) == xy(0, 0) and field.next(xy(0, 0)) is None
    assert field.route(xy(1, 1)).xy.tolist() == [[1, 1], [1, 0], [0, 0]]
    near = grid.distances(xy(0, 0), max_cost=2, diagonal="never")
    cells, costs = near.reached()
    assert (cells.xy.tolist(), costs.tolist()) == ([[0, 0], [1, 0], [1, 1]], [0, 1, 2])
    assert near.route(xy(1, 1))[0] == xy(0, 0) and near.cost(xy(3, 0)) == math.inf


def test_searches_that_keep_their_state(examples):
    grid, ends = cairnway.load(examples / "valley.txt"), (xy(3, 36), xy(75, 4))
    best = grid.find_path(*ends).cost
    search, slices = grid.search(*ends), 1
    while (path := search.run(50)).status == "out-of-budget":
        slices += 1
    assert slices > 2 and path.cost == pytest.approx(best)
    walk = grid.walk(*ends)
    assert best <= sum(piece.cost for piece in walk) + 1e-9 < 1.3 * best and walk.has_arrived
    planner = grid.planner()
    first = planner.find_path(*ends)
    grid[first[2]] = "#"
    second = planner.find_path(*ends)
    assert second.cost == pytest.approx(grid.find_path(*ends).cost)
    assert second.expanded < first.expanded
    del grid
    assert planner.find_path(*ends).cost == second.cost


def test_a_grid_pickles_with_its_index_and_a_path_without_its_grid(examples):
    grid = cairnway.load(examples / "valley.txt")
    grid.prepare(method="indexed")
    copy = pickle.loads(pickle.dumps(grid))
    assert copy.has_index() and (copy.costs() == grid.costs()).all()
    copy[xy(3, 36)] = "#"
    path = grid.find_path(xy(3, 36), xy(75, 4))
    sent = pickle.loads(pickle.dumps(path))
    assert (sent.cost, list(sent), repr(sent)) == (path.cost, list(path), repr(path))
    assert sent._repr_png_() is None


@pytest.mark.parametrize("flood", [Grid.flow_field, Grid.distances])
def test_a_field_from_a_wall_reaches_nothing(flood):
    grid = Grid.from_rows(["#" + "." * 30] * 20)
    # Its arrays leave numbers in the memory that the next ones get.
    assert flood(grid, xy(5, 5)).dx.any() and flood(grid, xy(5, 5)).costs[5, 5] == 0
    field = flood(grid, xy(0, 0))
    assert not field and np.isinf(field.costs).all()
    assert not field.dx.any() and not field.dy.any() and (field.nearest == -1).all()


@pytest.mark.parametrize("yes", [True, np.True_])
def test_true_is_not_a_cost(yes):
    with pytest.raises(TypeError, match='a number above 0 or "wall"'):
        Grid.from_rows([".~."]).find_path(xy(0, 0), xy(2, 0), terrain={"~": yes})


def test_a_planner_keeps_blocked_cells_that_came_from_an_iterator():
    planner = Grid.from_rows(["..."]).planner(blocked=iter([xy(1, 0)]))
    assert [planner.find_path(xy(0, 0), xy(2, 0)).status for _ in "ab"] == ["unreachable"] * 2
