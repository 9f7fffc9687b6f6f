"""A case as requests, through `cairnway query` or `cairnway serve`.

The clock runs from the first byte sent to the last received. The client's own writing and parsing
of JSON is not timed, because it depends on the client's language.
"""

import http.client
import itertools
import json
import subprocess
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from passes import time_passes
from workload import Case, Query

Message = dict[str, Any]
# Sends requests. Returns the seconds that they took, and a way to parse their answers.
Exchange = Callable[[list[Message]], tuple[float, Callable[[], list[Message]]]]

BATCH = 100


def compact(value: Any) -> bytes:
    return json.dumps(value, separators=(",", ":")).encode()


class Requests:
    """The requests of each query of a case."""

    def __init__(self, case: Case, can_read_disk: bool) -> None:
        self.case = case
        self.can_read_disk = can_read_disk
        self.obstacles = itertools.count(1)

    def of(self, query: Query) -> list[Message]:
        start, goal = query["starts"][0], query["goals"][0]
        path = {"type": "path", "start": start, "goal": goal, **self.case.options}
        trips = [{"start": s, "goal": g} for s, g in zip(query["starts"], query["goals"])]
        match self.case.call:
            case "open":
                return [{"type": "load", "map": "fresh", **self._file()}, path | {"map": "fresh"}]
            case "make":
                load = {"type": "load", "map": "fresh", "occupancy": query["walls"]}
                return [load, path | {"map": "fresh"}]
            case "path" | "batch":
                return [path | trip for trip in trips]
            case "matrix":
                return [{"type": "matrix", **query}]
            case "field":
                return [{"type": "flow-field", "goal": goal}]
            case "range":
                return [{"type": "distances", "start": start, "max_cost": 10}]
            case "distances":
                return [{"type": "distances", "start": start}]
            case "routes":
                return [path | {"type": "k-shortest", "count": 3}]
            case "plan":
                return [{"type": "edit", "set": [query["edit"]]}, path | {"planner": "unit"}]
            case "edit" if "outline" in query:
                add = {"type": "edit", "add_obstacles": [query["outline"]]}
                return [add, path, {"type": "edit", "remove_obstacles": [next(self.obstacles)]}]
            case "edit":
                return [{"type": "edit", "set": [query["edit"]]}, path]
            case _:
                return [
                    {"type": "crowd", "agents": trips},
                    *[{"type": "crowd-step", "dt": 0.1}] * 20,
                ]

    def _file(self) -> Message:
        file = self.case.map()
        if self.can_read_disk:
            return {"file": str(file)}
        return {"files": [{"name": file.name, "text": file.read_text()}]}


def number_in(answer: Message, query: Query) -> float:
    """What an answer adds to the checksum."""
    match answer:
        case {"status": status} if status != "ok":
            raise RuntimeError(f"a request failed: {answer}")
        case {"cost": cost} | {"matrix": [*_, [*_, cost]]} | {"cells": [*_, [_, _, cost]]}:
            return cost
        case {"paths": [*_, {"cost": cost}]} | {"positions": [*_, [cost, _]]}:
            return cost
        case {"costs": rows}:
            x, y = query["starts"][0]
            return rows[y][x]
        case {"distances": costs}:
            return costs[query["goals"][0]]
    return 0


@contextmanager
def piped(program: Path, map: Path) -> Iterator[Exchange]:
    """One run of `cairnway query`, which reads and writes pipes."""
    command = [program, "query", map, "--threads", "1"]
    with (
        subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process,
        ThreadPoolExecutor(1) as writer,
    ):

        def send(lines: bytes) -> float:
            began = time.perf_counter()
            process.stdin.write(lines)
            process.stdin.flush()
            return began

        def exchange(requests: list[Message]) -> tuple[float, Callable[[], list[Message]]]:
            sent = writer.submit(send, b"".join(compact(request) + b"\n" for request in requests))
            blocks, left = [], len(requests)
            while left > 0:
                blocks.append(process.stdout.read1(1 << 20))
                if not blocks[-1]:
                    raise RuntimeError("cairnway query ended early")
                # Searching is much quicker than counting, and most blocks of a field have none.
                left -= blocks[-1].count(b"\n") if b"\n" in blocks[-1] else 0
            seconds = time.perf_counter() - sent.result()
            return seconds, lambda: [json.loads(line) for line in b"".join(blocks).splitlines()]

        yield exchange


@contextmanager
def served(program: Path, map: Path) -> Iterator[Exchange]:
    """One connection to a server of its own on loopback, which gets a batch at a time."""
    limit = str(1 << 28)
    command = [program, "serve", map, "--port", "0", "--threads", "1", "--max-answer-bytes", limit]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
    ) as process:
        try:
            address = process.stdout.readline().strip().removeprefix("http://")
            connection = http.client.HTTPConnection(address)

            def post(body: bytes) -> bytes:
                connection.request("POST", "/v1/query", body)
                response = connection.getresponse()
                if response.status != http.client.OK:
                    raise RuntimeError(f"the server refused a batch: {response.read()!r}")
                return response.read()

            def exchange(requests: list[Message]) -> tuple[float, Callable[[], list[Message]]]:
                bodies = [
                    compact(requests[at : at + BATCH]) for at in range(0, len(requests), BATCH)
                ]
                began = time.perf_counter()
                batches = [post(body) for body in bodies]
                seconds = time.perf_counter() - began
                return seconds, lambda: [
                    answer for batch in batches for answer in json.loads(batch)
                ]

            yield exchange
            connection.close()
        finally:
            process.terminate()


def drive(case: Case, seconds: float, program: Path, is_served: bool) -> tuple[float, float]:
    """The seconds of the quickest pass, and the checksum."""
    requests = Requests(case, can_read_disk=not is_served)

    def next_pass() -> tuple[list[Query], list[Message]]:
        pairs = [(query, request) for query in case.queries for request in requests.of(query)]
        return [query for query, _ in pairs], [request for _, request in pairs]

    with (served if is_served else piped)(program, case.map()) as exchange:
        queries, first = next_pass()
        checksum = sum(map(number_in, exchange(first)[1](), queries))
        return time_passes(seconds, lambda: exchange(next_pass()[1])[0]), checksum
