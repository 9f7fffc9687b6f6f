"""Times `cairnway serve` under wrk on loopback. Words choose tables, or maps by their names."""

import argparse
import json
import math
import random
import statistics
import subprocess
import tempfile
import time
import urllib.request
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
PROGRAM = ROOT / "build/release/cairnway"
CONSTANT_SERVER = ROOT / "build/release/bench/bench_server"
PUBLIC_MAPS = ["den312d", "brc202d", "AR0400SR", "Aftershock"]
ROUNDS = 3
BATCH = 100


@dataclass
class Load:
    """What wrk measured."""

    per_second: float
    p99_us: float


@contextmanager
def serving(*command: object) -> Iterator[str]:
    words = [str(word) for word in command]
    with subprocess.Popen(
        words, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
    ) as server:
        try:
            yield server.stdout.readline().strip()
        finally:
            server.kill()


class Bench:
    """One map, prepared, and the requests of its scenario."""

    def __init__(self, map_file: Path, folder: Path, seconds: int) -> None:
        self.map_file, self.folder, self.seconds = map_file, folder, seconds
        self.prepared = folder / "map.cairn"
        command = [PROGRAM, "prepare", map_file, "--out", self.prepared]
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
        rows = [line.split() for line in Path(f"{map_file}.scen").read_text().splitlines()[1:]]
        rows = random.Random(1).choices([row for row in rows if row and float(row[8]) > 0], k=2000)
        self.costs = [float(row[8]) for row in rows]
        ends = [[int(word) for word in row[4:8]] for row in rows]
        self.requests = [{"type": "path", "start": end[:2], "goal": end[2:]} for end in ends]

    def cairnway(self, threads: int, *words: object) -> AbstractContextManager[str]:
        return serving(PROGRAM, "serve", self.prepared, "--port", 0, "--threads", threads, *words)

    def check_answers(self, address: str) -> None:
        for request, cost in zip(self.requests[:5], self.costs):
            with urllib.request.urlopen(f"{address}/v1/query", json.dumps(request).encode()) as got:
                assert math.isclose(json.load(got)["cost"], cost, abs_tol=0.01)

    def wrk(self, address: str, bodies: list[object], connections: int) -> Load:
        file = self.folder / "bodies.jsonl"
        file.write_text("".join(json.dumps(body) + "\n" for body in bodies))
        command = ["wrk", "-t1", f"-c{connections}", f"-d{self.seconds}s", "--timeout=30s"]
        command += ["-s", HERE / "requests.lua", address, "--", file]
        output = subprocess.run(command, check=True, capture_output=True, text=True).stdout
        rate, p99, errors = map(float, output.split("result")[-1].split())
        assert errors == 0, output
        return Load(rate, p99)

    def single(self) -> Iterator[list[str]]:
        with serving("node", HERE / "node_server.js", self.map_file) as address:
            self.check_answers(address)
            node = self.wrk(address, self.requests, 4).per_second
        for threads in [1, 2]:
            with self.cairnway(threads) as ours, serving(CONSTANT_SERVER, threads) as constant:
                self.check_answers(ours)
                pairs = [
                    [self.wrk(address, self.requests, 64) for address in (ours, constant)]
                    for _ in range(ROUNDS)
                ]
            rate, yardstick = (
                statistics.median(load.per_second for load in loads) for loads in zip(*pairs)
            )
            p99 = statistics.median(pair[0].p99_us for pair in pairs)
            yield [
                str(threads),
                *(f"{figure:,.0f}" for figure in (rate, p99, yardstick)),
                f"{rate / yardstick:.2f}",
                f"{node:,.0f}",
                f"{rate / node:,.0f}",
            ]

    def query_rate(self, reader: str) -> float:
        """Requests a second through `cairnway query`, less the time that it takes to start."""

        def seconds(repeats: int) -> float:
            file = self.folder / "lines.jsonl"
            file.write_text("".join(json.dumps(one) + "\n" for one in self.requests) * repeats)
            with file.open() as lines:
                started = time.perf_counter()
                command = ["sh", "-c", f'"$0" query "$1" {reader}', PROGRAM, self.prepared]
                subprocess.run(command, stdin=lines, stdout=subprocess.DEVNULL, check=True)
                return time.perf_counter() - started

        return 30 * len(self.requests) / (seconds(30) - seconds(0))

    def batches(self) -> Iterator[list[str]]:
        bodies = [self.requests[at : at + BATCH] for at in range(0, len(self.requests), BATCH)]
        with self.cairnway(1) as address:
            rounds = [
                [
                    BATCH * self.wrk(address, bodies, 1).per_second,
                    *map(self.query_rate, ["", "| cat"]),
                ]
                for _ in range(ROUNDS)
            ]
        served, *others = (statistics.median(column) for column in zip(*rounds))
        cells = [[f"{rate:,.0f}", f"{rate / served:.2f}"] for rate in others]
        yield [f"{served:,.0f}", *cells[0], *cells[1]]

    def edits(self) -> Iterator[list[str]]:
        bodies = [
            {"type": "edit", "set": [[*request["start"], tile]]}
            for request in self.requests
            for tile in ("wall", ".")
        ]
        row = []
        for words in [[], ["--data", self.folder / "data"]]:
            with self.cairnway(2, *words) as address:
                load = self.wrk(address, bodies, 1)
            row += [f"{load.per_second:,.0f}", f"{load.p99_us:,.0f}"]
        yield row


TABLES = {
    "single": "threads | requests a second | p99, us | constant server | share of it | Node"
    " | times Node",
    "batches": "requests a second | `query` | time over it | `query` into a pipe | time over that",
    "edits": "edits a second | p99, us | with `--data` | p99, us",
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, help="the folder of public maps")
    parser.add_argument("--peers", type=Path, help="not needed here")
    parser.add_argument("--seconds", type=int, default=1, help="for each run of wrk")
    parser.add_argument("words", nargs="*")
    options = parser.parse_args()
    maps = [ROOT / "examples/ruins.map"]
    if options.data:
        maps = [file for name in PUBLIC_MAPS for file in options.data.rglob(f"{name}.map")]
    maps = [file for file in maps if any(word in file.stem for word in options.words)] or maps
    for table in [table for table in TABLES if table in options.words] or TABLES:
        print(f"\n{table}\n\n| map | {TABLES[table]} |")
        print("| --- |" + " ---: |" * (TABLES[table].count("|") + 1))
        for file in maps:
            with tempfile.TemporaryDirectory() as folder:
                for row in getattr(Bench(file, Path(folder), options.seconds), table)():
                    print(f"| {file.stem} | {' | '.join(row)} |", flush=True)


if __name__ == "__main__":
    main()
