"""The maps and the questions that every interface is timed on, made from one seed.

A case is a call, its options, a map and some queries. A query has `starts` and `goals`, of which a
single search takes the first, and what else its call needs. Every pass over the queries leaves the
map as it found it.
"""

import random
import subprocess
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

Query = dict[str, Any]
Cell = tuple[int, int]


@dataclass(frozen=True)
class Size:
    """A town of square lots, each with one building, and a network of crossings."""

    name: str
    lots: tuple[int, int]
    lot_side: int
    crossings: tuple[int, int]


SMALL = Size("small", lots=(6, 4), lot_side=16, crossings=(25, 16))
# Ten times the cells of a 512 x 512 map, and the crossings of a town of 25,000.
LARGE = Size("large", lots=(64, 40), lot_side=32, crossings=(625, 400))


@dataclass
class Case:
    name: str
    call: str
    # Writes the file when it is first needed.
    map: Callable[[], Path]
    queries: list[Query]
    options: dict[str, Any] = field(default_factory=dict)
    # Whether the work is so slight that what an interface adds is the cost of a call.
    is_trivial: bool = False


def query(start: Any, goal: Any, **others: Any) -> Query:
    return {"starts": [start], "goals": [goal], **others}


class Town:
    """The top row and the left column of every lot are streets, which are always open."""

    def __init__(self, size: Size, dice: random.Random) -> None:
        self.dice = dice
        self.side = side = size.lot_side
        self.width, self.height = size.lots[0] * side, size.lots[1] * side
        self.lots = [
            (x, y) for y in range(0, self.height, side) for x in range(0, self.width, side)
        ]
        self.buildings = [(*self._span(x), *self._span(y)) for x, y in self.lots]
        self.grounds = [dice.choice(b"..234") for _ in self.lots]

    def _span(self, edge: int) -> tuple[int, int]:
        third = self.side // 3
        return edge + self.dice.randint(2, third), edge + self.side - self.dice.randint(1, third)

    def street(self, near: Cell | None = None) -> Cell:
        """A cell of any street that runs across, or of the next one above or below `near`."""
        if near is None:
            return self.dice.randrange(1, self.width - 1), self.dice.choice(self.lots)[1] + 1
        y = near[1] + self.side if near[1] + self.side < self.height else near[1] - self.side
        return min(near[0] + self.dice.randrange(self.side), self.width - 1), y

    def rows(self, with_terrain: bool = False) -> list[bytearray]:
        rows = [bytearray(b"." * self.width) for _ in range(self.height)]
        for (x, y), ground in zip(self.lots, self.grounds if with_terrain else []):
            for row in rows[y : y + self.side]:
                row[x : x + self.side] = [ground] * self.side
        for left, right, top, bottom in self.buildings:
            for row in rows[top:bottom]:
                row[left:right] = b"#" * (right - left)
        return rows

    def text(self, with_terrain: bool = False) -> str:
        return b"\n".join(self.rows(with_terrain)).decode()

    def wkt(self) -> str:
        rings = (
            f"({left} {top}, {right} {top}, {right} {bottom}, {left} {bottom}, {left} {top})"
            for left, right, top, bottom in [(0, self.width, 0, self.height), *self.buildings]
        )
        return f"POLYGON ({', '.join(rings)})"


def road_edges(size: Size, dice: random.Random) -> list[tuple[int, int, int]]:
    """Two-way roads along every row of crossings, and here and there between the rows."""
    width, height = size.crossings
    pairs = [(node - 1, node) for node in range(width * height) if node % width > 0]
    pairs += [
        (node - width, node)
        for node in range(width, width * height)
        if node % width == 0 or dice.random() < 0.25
    ]
    return [(one, other, dice.randint(10, 99)) for one, other in pairs]


class Workload:
    """The cases of one size."""

    def __init__(self, size: Size, seed: int, folder: Path, program: Path) -> None:
        self.size, self.folder, self.program = size, folder, program
        self.dice = random.Random(f"{seed} {size.name}")
        self.town = Town(size, self.dice)

    def cases(self) -> Iterator[Case]:
        yield from self._grid_paths()
        yield from self._grid_tables()
        yield from self._grid_changes()
        yield from self._graphs()
        yield from self._meshes()

    def _count(self, small: int, large: int) -> range:
        return range(small if self.size is SMALL else large)

    def _file(self, name: str, text: Callable[[], str]) -> Callable[[], Path]:
        path = self.folder / f"{self.size.name}-{name}"

        def write() -> Path:
            if not path.exists():
                path.write_text(text())
            return path

        return write

    def _prepared(self, source: Callable[[], Path], method: str = "indexed") -> Callable[[], Path]:
        @cache
        def prepare() -> Path:
            path = Path(f"{source()}-{method}.cairn")
            command = [self.program, "prepare", source(), "--method", method, "--out", path]
            subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
            return path

        return prepare

    def _plain(self) -> Callable[[], Path]:
        return self._file("plain.txt", self.town.text)

    def _trips(self, small: int, large: int) -> list[Query]:
        return [query(self.town.street(), self.town.street()) for _ in self._count(small, large)]

    def _short_trips(self, small: int, large: int) -> Iterator[tuple[Cell, Cell]]:
        for _ in self._count(small, large):
            start = self.town.street()
            yield start, self.town.street(near=start)

    def _steps(self) -> list[Query]:
        return [query((x, y), (x + 1, y)) for (x, y), _ in self._short_trips(2000, 0)]

    def _grid_paths(self) -> Iterator[Case]:
        plain = self._plain()
        terrain = self._file("terrain.txt", lambda: self.town.text(with_terrain=True))
        walls = [[int(cell == ord("#")) for cell in row] for row in self.town.rows()]
        first = [query(*trip) for trip in self._short_trips(20, 1)]
        two_options = {"diagonal": "never", "closest": True}
        yield Case("grid: one step", "path", plain, self._steps(), is_trivial=True)
        yield Case("grid: one step, two options", "path", plain, self._steps(), two_options, True)
        yield Case("grid: open, first path", "open", plain, first)
        yield Case("grid: make, first path", "make", plain, [q | {"walls": walls} for q in first])
        yield Case("grid: path", "path", plain, self._trips(1000, 100))
        yield Case("grid: path on terrain", "path", terrain, self._trips(300, 4))
        yield Case("grid: path, two options", "path", plain, self._trips(1000, 50), two_options)
        yield Case("grid: path, indexed", "path", self._prepared(plain), self._trips(1000, 1000))
        clusters = self._prepared(terrain, "hpa")
        yield Case("grid: path, hpa", "path", clusters, self._trips(300, 30), {"method": "hpa"})

    def _grid_tables(self) -> Iterator[Case]:
        def tables(ends: int, small: int, large: int) -> list[Query]:
            return [
                {side: [self.town.street() for _ in range(ends)] for side in ("starts", "goals")}
                for _ in self._count(small, large)
            ]

        plain = self._plain()
        yield Case("grid: batch of 100", "batch", plain, tables(100, 10, 1))
        yield Case("grid: matrix of 10 x 10", "matrix", plain, tables(10, 10, 1))
        yield Case("grid: flow field", "field", plain, self._trips(30, 1))
        yield Case("grid: range of 10", "range", plain, self._trips(300, 300))

    def _grid_changes(self) -> Iterator[Case]:
        def with_edits(trips: Iterator[tuple[Cell, Cell]]) -> list[Query]:
            """A wall is built just above the start, and taken away again."""
            return [
                query(start, goal, edit=[start[0], start[1] - 1, tile])
                for start, goal in trips
                for tile in "#."
            ]

        plain = self._plain()
        yield Case("grid: edit, short path", "edit", plain, with_edits(self._short_trips(200, 100)))
        goal = self.town.street()
        journey = ((self.town.street(), goal) for _ in self._count(200, 20))
        yield Case("grid: edit, planner", "plan", plain, with_edits(journey))
        starts, goals = zip(*self._short_trips(50, 500))
        crowd = [{"starts": starts, "goals": goals}]
        yield Case(f"crowd of {len(starts)}: 20 steps, each read", "crowd", plain, crowd)

    def _graphs(self) -> Iterator[Case]:
        edges = road_edges(self.size, self.dice)
        lines = (f"{one} {other} {weight}\n" for one, other, weight in edges)
        roads = self._file("roads.edges", lambda: "# Undirected graph\n" + "".join(lines))
        nodes = range(self.size.crossings[0] * self.size.crossings[1])

        def trips(small: int, large: int, ends: int = 1) -> list[Query]:
            return [
                {side: self.dice.sample(nodes, ends) for side in ("starts", "goals")}
                for _ in self._count(small, large)
            ]

        def some_edges(small: int, large: int) -> list[tuple[int, int, int]]:
            return [self.dice.choice(edges) for _ in self._count(small, large)]

        steps = [query(one, other) for one, other, _ in some_edges(2000, 0)]
        yield Case("graph: one step", "path", roads, steps, is_trivial=True)
        first = [query(one, other) for one, other, _ in some_edges(20, 1)]
        yield Case("graph: open, first path", "open", roads, first)
        yield Case("graph: path", "path", roads, trips(1000, 6))
        yield Case("graph: path, indexed", "path", self._prepared(roads), trips(1000, 200))
        yield Case("graph: distances", "distances", roads, trips(300, 3))
        yield Case("graph: matrix of 10 x 10", "matrix", roads, trips(30, 1, ends=10))
        yield Case("graph: 3 shortest paths", "routes", roads, trips(100, 1))
        changes = [
            query(one, other, edit=[one, other, changed])
            for one, other, weight in some_edges(300, 300)
            for changed in (weight + 5, weight)
        ]
        yield Case("graph: edit, short path", "edit", roads, changes)

    def _meshes(self) -> Iterator[Case]:
        mesh = self._file("town.wkt", self.town.wkt)
        first = [query(*trip) for trip in self._short_trips(20, 1)]
        corridor = {"method": "corridor"}
        yield Case("mesh: one step", "path", mesh, self._steps(), is_trivial=True)
        yield Case("mesh: open, first path", "open", mesh, first)
        yield Case("mesh: path", "path", mesh, self._trips(1000, 30))
        yield Case("mesh: path, corridor", "path", mesh, self._trips(1000, 100), corridor)
        yield Case("mesh: path, indexed", "path", self._prepared(mesh), self._trips(1000, 300))
        crates = [
            query((x, y), goal, outline=[(x - 1, y - 0.75), (x + 1, y - 0.75), (x, y - 0.25)])
            for (x, y), goal in self._short_trips(100, 100)
        ]
        yield Case("mesh: obstacle in and out, short path", "edit", mesh, crates)
