"""A server that runs out of memory refuses, stays right and recovers."""

import resource
import sys
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPException
from pathlib import Path

import pytest
from harness import PROGRAM, Gate, failure_to_start, rough_rows

pytestmark = pytest.mark.skipif(
    sys.platform != "linux" or b"san_init" in Path(PROGRAM).read_bytes(),
    reason="the limit needs Linux, and a sanitizer ends a program that reaches it",
)

LIMIT = 64 << 20
OPTION = "--max-memory-bytes"
FIELD = {"type": "load", "map": "field", "grid": ["..3." * 125] * 500}


@pytest.fixture(params=["its own limit", "ulimit -d", "ulimit -v"])
def server(request, start, tmp_path):
    words = ["--threads", 2, "--max-maps", 1000, "--max-seconds", 600, "--data", tmp_path]
    if request.param == "its own limit":
        return start(*words, OPTION, LIMIT)
    kind = resource.RLIMIT_DATA if request.param == "ulimit -d" else resource.RLIMIT_AS
    # The program's code takes addresses too.
    limit = 2 * LIMIT + (0 if request.param == "ulimit -d" else 24 << 20)
    return start(*words, preexec_fn=lambda: resource.setrlimit(kind, (limit, limit)))


def is_refused(reply):
    assert reply.code == 200 or reply.is_refusal(503, OPTION) and reply.headers["Retry-After"]
    return reply.code != 200


def test_maps_stop_at_the_limit_and_unloading_makes_room(server):
    http = server.http
    http.do(**FIELD)
    count = 0
    while not is_refused(http.post({"type": "load", "map": f"copy{count}", "copy": "field"})):
        count += 1
        assert count < 999
    assert len(http.do("maps")["maps"]) == count + 1
    for number in range(count):
        http.do("unload", map=f"copy{number}")
    http.do("load", map="again", copy="field")


def test_caches_give_way_and_refused_edits_change_nothing(server, start, tmp_path):
    Gate.load(server.http)
    server.http.do(**FIELD | {"grid": FIELD["grid"] * 2})

    def ask_for_new_terrains(first):
        client, refusals = server.client(), 0
        for cost in range(first, first + 100):
            trip = {"start": [0, 0], "goal": [2, 0], "diagonal": "never", "terrain": {"3": cost}}
            reply = client.post({"type": "path", "map": "field", **trip})
            refusals += is_refused(reply)
            assert reply.code != 200 or reply.json["cost"] == 1 + cost
        return refusals

    revision = 0
    with ThreadPoolExecutor() as pool:
        askers = [pool.submit(ask_for_new_terrains, first) for first in (2, 200)]
        while not all(asker.done() for asker in askers):
            reply = server.http.post(Gate.edit_to(revision + 1))
            revision += reply.code != 507 and not is_refused(reply)
    assert 0 < sum(asker.result() for asker in askers) < 100
    assert Gate.check(server.http.do(**Gate.PATH)) == revision
    server.kill()
    assert Gate.check(start("--data", tmp_path).http.do(**Gate.PATH)) == revision


def test_what_a_burst_of_requests_took_is_free_again_after_it(start):
    server = start("--threads", 2, OPTION, LIMIT)
    wide = {"type": "load", "map": "wide", "grid": ["." * 900] * 900}
    trip = {"type": "path", "map": "wide", "start": [0, 0], "goal": [899, 899]}
    edit = {"type": "edit", "map": "wide", "set": [[1, 0, "#"]]}
    field = {"type": "distances", "map": "wide", "start": [0, 0]}
    server.http.do(**wide)

    def ask_much(cost):
        client = server.client()
        requests = [trip | {"method": "astar", "terrain": {".": cost}}, edit, field] * 3
        try:
            return sum(client.post(request).code != 200 for request in requests)
        except (HTTPException, ConnectionError):
            # An answer that can be neither sent nor kept closes its connection.
            return 1

    with ThreadPoolExecutor(9) as pool:
        assert any(sum(pool.map(ask_much, range(1, 10))) for _ in range(20))
    server.http.do("unload", map="wide")
    for request in (wide, trip, edit):
        server.http.do(**request)


def test_one_request_that_is_too_large_costs_neither_an_index_nor_the_connection(start):
    server = start(OPTION, LIMIT)
    server.http.do("load", grid=rough_rows(32))
    server.http.do("prepare")
    trip = {"type": "path", "start": [0, 0], "goal": [31, 31]}
    before = server.http.do(**trip)
    places = [[0, 0]] * 4000
    for request in [{"type": "matrix", "starts": places, "goals": places}, [[0]] * 2_000_000]:
        assert is_refused(server.http.post(request))
    assert server.http.do(**trip) | {"elapsed_us": 0} == before | {"elapsed_us": 0}
    assert server.metric("memory_bytes") < server.metric("memory_limit_bytes") == LIMIT


def test_crowds_that_run_out_are_dropped_and_free_their_places(start):
    server = start(OPTION, LIMIT, "--max-agents", 64, "--max-answer-bytes", 1 << 30)
    server.http.do("load", grid=["." * 9] * 9)
    subscriber = server.socket()
    agents = [{"start": [x + 1 / 3, y + 1 / 3]} for x in range(8) for y in range(8)]
    server.http.do("crowd", agents=agents)
    subscriber.do("subscribe")
    steps = {"type": "crowd-step", "dt": 0.1, "steps": 500_000, "tracks": True}
    assert is_refused(server.http.post(steps))
    assert subscriber.event()["event"] == "crowd-drop"
    server.http.do("crowd", crowd="another", agents=agents)


def test_the_default_is_part_of_the_machine_and_too_little_is_refused(start):
    machine = int(Path("/proc/meminfo").read_text().split()[1]) << 10
    assert LIMIT < start().metric("memory_limit_bytes") <= 0.75 * machine
    assert OPTION in failure_to_start(OPTION, 1_000_000)
