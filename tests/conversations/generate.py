"""Seeded conversations: a random map, then edits and questions, a few of them with odd values.

As a program, it writes short ones into a folder, as seeds for fuzzing.
"""

import json
import random
import sys
from pathlib import Path

ODD_VALUES = [
    *(0, -1, 0.5, -0.0, 1e-9, 1e-300, 5e-324, 1e9, 1e18, 1e308, -1e308),
    *(2**31 - 1, -(2**31), 2**32, 2**53 + 1, 2**63 - 1, -(2**63), 2**64 - 1),
    *("", "wall", "\0", True, None, [], {}, [[]]),
]
GRID_METHODS = "auto bfs dfs dijkstra astar-list astar-heap astar bstar jps hpa".split()
GRID_METHODS += ["dstar-lite", "any-angle", "indexed"]
GRAPH_METHODS = "auto dijkstra astar bfs dfs bellman-ford spfa johnson floyd-warshall".split()
GRAPH_METHODS += ["indexed"]
SHIFTED_LINES = ["odd-rows", "even-rows", "odd-columns", "even-columns"]


class Speaker:
    """Makes the requests for one map. Subclasses give `load`, `edit`, `question` and `place`."""

    def __init__(self, rng):
        self.rng = rng

    def some(self, make, most):
        return [make() for _ in range(self.rng.randint(1, most))]

    def maybe(self, chance=0.25, **choices):
        """Each of these fields by chance, with one of its values."""
        chosen = [name for name in choices if self.rng.random() < chance]
        return {name: self.rng.choice(choices[name]) for name in chosen}

    def trip(self):
        return {"start": self.place(), "goal": self.place()}

    def table(self):
        return {"starts": self.some(self.place, 4), "goals": self.some(self.place, 4)}

    def preparation(self):
        return {"type": "prepare"}

    def agent(self):
        order = self.rng.choice(
            [{}, {"goal": self.place()}, {"velocity": [1, -1]}, {"path": self.some(self.place, 3)}]
        )
        body = self.maybe(radius=[0.1, 0.25], speed=[0.5, 9], priority=[1, 2], acceleration=[2])
        return {"start": self.place(), **order, **body}

    def crowd_requests(self):
        options = self.maybe(budget=[5], flow_field_from=[1, 2], horizon=[0.5], neighbours=[1, 32])
        yield {"type": "crowd", **options}
        for _ in range(8):
            yield {"type": "crowd-add", "agents": [self.agent()]}
        for _ in range(3):
            yield {"type": "crowd-step", "dt": 0.1, "steps": 4, "summary": True}
            yield {"type": "crowd-order", "agents": [self.rng.randrange(4)], "goal": self.place()}
            yield self.edit()
        yield {"type": "crowd-remove", "agents": [self.rng.randrange(4)]}
        yield {"type": "crowd-step", "dt": 0.3}
        yield {"type": "crowd-save"}


class GridSpeaker(Speaker):
    def load(self):
        rng = self.rng
        self.width = rng.choice([1, 2, 7, 12, 33, 63, 64, 65, 130])
        self.height = rng.choice([1, 2, 7, 12, 33, 65])
        self.tiles = "." * rng.choice([2, 6, 40]) + rng.choice(["#", "#", "#39"])
        rows = ["".join(rng.choices(self.tiles, k=self.width)) for _ in range(self.height)]
        shapes = [f"{kind}-{lines}" for kind in ("hex", "staggered") for lines in SHIFTED_LINES]
        extras = self.maybe(topology=shapes, links=[self.links()])
        self.units = [{}, self.unit("topology" in extras), self.unit("topology" in extras)]
        return {"type": "load", "grid": rows, **extras}

    def place(self):
        return [self.rng.randrange(self.width), self.rng.randrange(self.height)]

    def links(self):
        def link():
            ends = {"from": self.place(), "to": self.place()}
            return {**ends, "cost": self.rng.choice([0.5, 3, 40]), **self.maybe(two_way=[True])}

        return self.some(link, 3)

    def unit(self, shifted):
        terrain = self.maybe(terrain=[{"#": 4}, {".": 0.25}, {".": 2, "#": 1.5}])
        if shifted:
            return terrain
        diagonals = ["never", "one-side-open", "always"]
        return terrain | self.maybe(diagonal=diagonals, metric=["10-14", "uniform"], size=[2, 3])

    def edit(self):
        if self.rng.random() < 0.1:
            return {"type": "edit", "links": self.links()}
        tiles = [*self.tiles[-4:], "wall", {"cost": 2.5}]
        return {
            "type": "edit",
            "set": self.some(lambda: [*self.place(), self.rng.choice(tiles)], 6),
        }

    def preparation(self):
        options = self.maybe(method=["hpa"], max_bytes=[2000, 30000], max_work=[1000, 100000])
        return {"type": "prepare", **self.rng.choice(self.units), **options}

    def question(self):
        search = {
            **self.maybe(0.6, method=GRID_METHODS),
            **self.maybe(0.15, smooth=["taut", "curve"], closest=[True], turns_only=[True]),
            **self.maybe(0.1, blocked=[self.some(self.place, 5)]),
        }
        field = self.maybe(max_cost=[3, 20], nearest=[True], summary=[True])
        question = self.rng.choice(
            [
                *[{"type": "path", **self.trip(), **search}] * 6,
                {"type": "path", "start": self.place(), "goals": self.some(self.place, 3)},
                {"type": "path", "start": self.place(), "goal": [0, 0], "planner": "unit"},
                {"type": "flow-field", "goals": self.some(self.place, 3), **field},
                {"type": "distances", "start": self.place(), **field},
                {"type": "matrix", **self.table(), **self.maybe(method=GRID_METHODS)},
                {"type": "line", **self.trip()},
                {"type": "check-path", "points": self.some(self.place, 4)},
                {"type": "would-seal", **self.trip(), "building": self.some(self.place, 9)},
                {"type": self.rng.choice(["clusters", "polygons"])},
            ]
        )
        return {**question, **self.rng.choice(self.units)}


class GraphSpeaker(Speaker):
    def load(self):
        rng = self.rng
        self.nodes = rng.choice([1, 2, 5, 20, 70, 300])
        self.weights = rng.choice(
            [[1], [0, 1, 2, 9], [0.25, 0.5, 1], [-1, 4, 7, 9, 20], [1, 2**33], [-0.5, 3.25, 8]]
        )
        count = rng.choice([1, 2, 6]) * self.nodes
        self.edges = [[self.place(), self.place(), rng.choice(self.weights)] for _ in range(count)]
        points = [[rng.random(), rng.random()] for _ in range(self.nodes)]
        extras = self.maybe(0.4, directed=[False], coordinates=[points])
        return {"type": "load", "graph": {"nodes": self.nodes, "edges": self.edges, **extras}}

    def place(self):
        return self.rng.randrange(self.nodes)

    def edit(self):
        def change():
            is_new = self.rng.random() < 0.05
            ends = [self.place(), self.place()] if is_new else self.rng.choice(self.edges)[:2]
            return [*ends, self.rng.choice([*self.weights, None])]

        if self.rng.random() < 0.3:
            return {"type": "edit", "weights": [self.rng.choice(self.weights) for _ in self.edges]}
        return {"type": "edit", "set": self.some(change, 3)}

    def crowd_requests(self):
        return []

    def question(self):
        search = {**self.maybe(0.6, method=GRAPH_METHODS), **self.maybe(0.1, max_cost=[0, 6])}
        return self.rng.choice(
            [
                *[{"type": "path", **self.trip(), **search}] * 4,
                {"type": "path", **self.trip(), "max_stops": self.rng.randrange(6)},
                {"type": "path", **self.table()},
                {"type": "distances", "starts": self.some(self.place, 2), **search},
                {"type": "matrix", **self.table(), **search, **self.maybe(paths=[True])},
                {"type": "matrix", "summary": True},
                {"type": "k-shortest", **self.trip(), "count": self.rng.randint(1, 8)},
                {"type": "most-probable", **self.trip()},
                {"type": "network-delay", "start": self.place()},
                {"type": "fewest-neighbours", "threshold": 5},
                {"type": "negative-cycle"},
                {"type": "steps", "method": "bellman-ford", "start": self.place()},
            ]
        )


class MeshSpeaker(Speaker):
    def load(self):
        # Whole coordinates make points coincide and line up.
        self.digits = self.rng.choice([0, 1, 9])
        floor = {"outline": [[0, 0], [20, 0], [20, 20], [0, 20]], "holes": [self.box()]}
        areas = [{"outline": self.box(), **self.maybe(0.15, cost=[3])} for _ in range(3)]
        return {"type": "load", "polygons": [floor, *areas]}

    def place(self):
        return [round(self.rng.uniform(0, 20), self.digits) for _ in "xy"]

    def box(self):
        (x, y), side = self.place(), self.rng.choice([1, 2, 6])
        return [[x, y], [x + side, y], [x + side, y + side], [x, y + side]]

    def edit(self):
        capsule = {"outline": self.some(self.place, 2), "radius": 1}
        tangle = [self.place() for _ in range(self.rng.randint(3, 5))]
        change = self.rng.choice(
            [
                *[{"add_obstacles": [self.box()]}] * 3,
                {"add_obstacles": [capsule, tangle]},
                *[{"remove_obstacles": [self.rng.randrange(5)]}] * 2,
                {"links": self.rng.choice([[], [], [{"from": self.place(), "to": self.place()}]])},
            ]
        )
        return {"type": "edit", **change}

    def question(self):
        search = self.maybe(0.4, method=["any-angle", "indexed", "corridor"], closest=[True])
        question = self.rng.choice(
            [
                *[{"type": "path", **self.trip(), **search}] * 6,
                {"type": "matrix", **self.table()},
                {"type": self.rng.choice(["line", "slide"]), **self.trip()},
                {"type": "nearest", "point": self.place()},
                {"type": "random-point", "start": self.place(), "seed": 1, "range": 4},
            ]
        )
        return {**question, **self.maybe(0.2, radius=[0.1, 0.5, 2], snap=[3])}


def with_odd_value(value, rng):
    """A copy in which one value, at any depth, is odd."""
    if not isinstance(value, dict | list) or not value or rng.random() < 0.05:
        return rng.choice(ODD_VALUES)
    keys = [key for key in value if key != "type"] if isinstance(value, dict) else range(len(value))
    copy = value.copy()
    if keys:
        key = rng.choice(keys)
        copy[key] = with_odd_value(value[key], rng)
    return copy


def conversation(seed):
    """The requests of one conversation. The first loads its map."""
    rng = random.Random(seed)
    speaker = [GridSpeaker, GraphSpeaker, MeshSpeaker][seed % 3](rng)
    load = speaker.load()
    makers = [speaker.question, speaker.edit, speaker.preparation]
    requests = [make() for make in rng.choices(makers, weights=[12, 5, 1], k=60)]
    requests += speaker.crowd_requests()
    odd_share = rng.choice([0, 0.1, 0.4])
    odd = [with_odd_value(each, rng) if rng.random() < odd_share else each for each in requests]
    return [load, *(each for each in odd if isinstance(each, dict) and "type" in each)]


def as_lines(requests):
    return "".join(json.dumps(request) + "\n" for request in requests)


if __name__ == "__main__":
    for seed in range(300):
        load, *requests = conversation(seed)
        first = seed % len(requests)
        text = as_lines([load, *requests[first : first + 8]])
        if len(text) < 4000:
            Path(sys.argv[1], f"conversation-{seed}").write_text(text)
