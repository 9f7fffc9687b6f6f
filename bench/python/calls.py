"""What a call costs beyond the engine's own time, which `cairnway query` reports.

Both are the least that was seen.
"""

import json
import subprocess
import timeit
from pathlib import Path
from typing import Any

from timing import Choice, Table

import cairnway
from cairnway import xy

EXAMPLES = Path(__file__).resolve().parents[2] / "examples"
REPEATS = 2000
# A map, a statement that finds a path and reads it, and the same question as a request.
CALLS: dict[str, tuple[str, str, dict[str, Any]]] = {
    "grid": (
        "valley.txt",
        "map.find_path(xy(3, 36), xy(6, 36)).xy",
        {"start": [3, 36], "goal": [6, 36]},
    ),
    "grid, places made beforehand": (
        "valley.txt",
        "map.find_path(start, goal).xy",
        {"start": [3, 36], "goal": [6, 36]},
    ),
    "grid, with two options": (
        "valley.txt",
        "map.find_path(xy(3, 36), xy(6, 36), diagonal='never', closest=True).xy",
        {"start": [3, 36], "goal": [6, 36], "diagonal": "never", "closest": True},
    ),
    "graph, by name": (
        "flights.csv",
        "map.find_path('JFK', 'SYD').nodes",
        {"start": "JFK", "goal": "SYD"},
    ),
    "mesh": (
        "gallery.wkt",
        "map.find_path((1, 1), (2, 2)).points",
        {"start": [1, 1], "goal": [2, 2]},
    ),
}


def engine_us(file: Path, request: dict[str, Any]) -> float:
    lines = f"{json.dumps({'type': 'path', **request})}\n" * REPEATS
    command = ["cairnway", "query", str(file)]
    output = subprocess.run(command, input=lines, capture_output=True, text=True, check=True).stdout
    return min(json.loads(line)["elapsed_us"] for line in output.splitlines())


def report(choice: Choice) -> None:
    table = Table("a short path", "C++ us", "Python us", "difference")
    for name, (file, statement, request) in CALLS.items():
        if choice.wants(f"calls/{name}"):
            names = {"map": cairnway.load(EXAMPLES / file), "xy": xy}
            names |= {"start": xy(3, 36), "goal": xy(6, 36)}
            times = timeit.repeat(statement, number=REPEATS // 10, repeat=200, globals=names)
            python = min(times) / (REPEATS // 10) * 1e6
            engine = engine_us(EXAMPLES / file, request)
            table.add(name, engine, python, python - engine)
