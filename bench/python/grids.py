"""Paths on arrays, under the two rules that every peer offers.

A step costs the cell that it enters, in four directions or in eight. "Held" times a map that has
been set up. "Fresh" starts each query from an array of the type that the library wants.
"""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
import pyastar2d
import skimage.graph
import tcod.path
from scipy.ndimage import gaussian_filter
from timing import Choice, Table, mean_ms
from w9_pathfinding import envs, pf

from cairnway import Grid, rc

QUERY_COUNT = 16
PLAIN_MAPS = [
    "dao/brc202d",
    "bg512/AR0400SR",
    "sc1/Aftershock",
    "street/Paris_1_512",
    "room/8room_000",
    "random/random512-10-0",
]
PLAIN_COSTS = {".": 1, "G": 1, "S": 1}
WARCRAFT_COSTS = {".": 2, "G": 2, "T": 3, "S": 4, "W": 8}

Cell = tuple[int, int]
Finder = Callable[[Cell, Cell], Any]
# Given costs, a function that sets a map up and returns its finder of rows and columns.
Library = Callable[[np.ndarray, bool], Callable[[], Finder]]


def ours(costs: np.ndarray, diagonal: bool) -> Callable[[], Finder]:
    rules = {"diagonal": "always" if diagonal else "never", "metric": "uniform"}

    def set_up() -> Finder:
        grid = Grid.from_costs(costs)
        return lambda start, goal: grid.find_path(rc(*start), rc(*goal), **rules).rc

    return set_up


def with_pyastar2d(costs: np.ndarray, diagonal: bool) -> Callable[[], Finder]:
    return lambda: lambda start, goal: pyastar2d.astar_path(costs, start, goal, diagonal)


def with_tcod(costs: np.ndarray, diagonal: bool) -> Callable[[], Finder]:
    array = np.where(np.isinf(costs), 0, costs)

    def set_up() -> Finder:
        search = tcod.path.AStar(array, diagonal=float(diagonal))
        return lambda start, goal: [start, *search.get_path(*start, *goal)]

    return set_up


def with_w9(costs: np.ndarray, diagonal: bool) -> Callable[[], Finder]:
    # It takes x and y, so it gets the transpose.
    weights = np.where(np.isinf(costs), -1, costs).T.tolist()
    rule = envs.DiagonalMovement.always if diagonal else envs.DiagonalMovement.never
    return lambda: pf.AStar(envs.Grid(weights, diagonal_movement=rule)).find_path


def with_skimage(costs: np.ndarray, diagonal: bool) -> Callable[[], Finder]:
    array = np.where(np.isinf(costs), -1, costs)

    def set_up() -> Finder:
        search = skimage.graph.MCP(array, fully_connected=diagonal)

        def find(start: Cell, goal: Cell) -> Any:
            search.find_costs([start], [goal])
            return search.traceback(goal)

        return find

    return set_up


PEERS: dict[str, Library] = {
    "pyastar2d": with_pyastar2d,
    "tcod": with_tcod,
    "w9-pathfinding": with_w9,
    "scikit-image": with_skimage,
}


def maps(choice: Choice) -> Iterator[tuple[str, np.ndarray]]:
    files = [(name, PLAIN_COSTS) for name in PLAIN_MAPS] + [("wc3/battleground", WARCRAFT_COSTS)]
    for name, costs in files:
        if file := choice.file(f"grids/{name}.map"):
            rows = file.read_text().splitlines()[4:]
            yield file.stem, np.array([[costs.get(tile, np.inf) for tile in row] for row in rows])
    random = np.random.default_rng(1)
    hills = gaussian_filter(random.normal(size=(400, 600)), 8)
    yield "lakes", np.where(hills > 0.02, np.inf, 1)
    yield "hills, as floats", 1 + 9 * (hills - hills.min()) / np.ptp(hills)
    yield "noise of 1 to 9", random.integers(1, 10, (512, 512))


def connected_pairs(costs: np.ndarray) -> list[tuple[Cell, Cell]]:
    random, grid, cells = (
        np.random.default_rng(2),
        Grid.from_costs(costs),
        np.argwhere(costs < np.inf),
    )
    pairs = []
    while len(pairs) < QUERY_COUNT:
        start, goal = map(tuple, random.choice(cells, 2).tolist())
        if grid.find_path(rc(start), rc(goal)):
            pairs.append((start, goal))
    return pairs


def measure(
    set_up: Callable[[], Finder], costs: np.ndarray, pairs: list[tuple[Cell, Cell]]
) -> tuple[float, float, float]:
    """The held and the fresh time, and the cost of the first path."""
    find = set_up()
    held = mean_ms(lambda pair: find(*pair), pairs)
    fresh = mean_ms(lambda pair: set_up()(*pair), pairs)
    return held, fresh, costs[tuple(np.array(find(*pairs[0]))[1:].T)].sum(dtype=float)


def report(choice: Choice) -> None:
    peer_columns = "peer ms", "ratio"
    table = Table("map", "directions", "held ms", *peer_columns, "fresh ms", *peer_columns)
    for name, given in maps(choice):
        if not choice.wants(f"grids/{name}"):
            continue
        costs = given.astype(np.float32)
        pairs = connected_pairs(costs)
        for diagonal in (False, True):
            mine = measure(ours(costs, diagonal), costs, pairs)
            peers = {
                peer: measure(make(costs, diagonal), costs, pairs) for peer, make in PEERS.items()
            }
            if not np.isclose(mine[2], min(times[2] for times in peers.values()), rtol=1e-5):
                raise SystemExit(f"{name}: the costs differ: {mine} against {peers}")
            cells: list[str | float] = []
            for kind in (0, 1):
                best, peer = min((times[kind], peer) for peer, times in peers.items())
                star = "" if peer == "pyastar2d" else "*"
                cells += [mine[kind], f"{best:.3g}{star}", best / mine[kind]]
            table.add(name, "8" if diagonal else "4", *cells)
