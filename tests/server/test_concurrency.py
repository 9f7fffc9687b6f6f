"""Revisions under concurrent edits, and long requests beside short ones."""

import json
import random
from concurrent.futures import ThreadPoolExecutor

import pytest
from harness import Gate, long_request, rough_rows, run, wait_until


def test_each_query_sees_the_revision_that_it_names(start):
    server = start()
    Gate.load(server.http)
    last = 300

    def read(extra):
        client, seen = server.client(), 0
        while seen < last:
            for answer in client.post([Gate.PATH | extra] * 8).json:
                assert Gate.check(answer) >= seen
                seen = answer["revision"]

    with ThreadPoolExecutor() as pool:
        extras = [{}, {"method": "indexed"}, {"planner": "a"}, {"planner": "a"}]
        readers = [pool.submit(read, extra) for extra in extras]
        for revision in range(1, last + 1):
            answer, path = server.http.post([Gate.edit_to(revision), Gate.PATH]).json
            assert answer["revision"] == Gate.check(path) == revision
            if revision % 50 == 0:
                server.http.do("prepare", diagonal="never")
        for reader in readers:
            reader.result()


def test_concurrent_edits_and_prepares_are_all_kept(start):
    server = start()
    server.http.do("load", grid=["." * 40] * 4)

    def build_row(y):
        client = server.client()
        revisions = [client.do("edit", set=[[x, y, "#"]])["revision"] for x in range(20)]
        client.do("prepare")
        return revisions + [client.do("edit", set=[[x, y, "#"]])["revision"] for x in range(20, 40)]

    with ThreadPoolExecutor() as pool:
        revisions = sum(pool.map(build_row, range(4)), [])
    assert sorted(revisions) == list(range(1, 161))
    assert server.http.do("info")["tiles"] == [{"tile": "#", "cost": "wall", "cells": 160}]


def test_every_replica_uses_one_kind_of_tile_for_a_cost(start):
    http = start().http
    http.do("load", costs=[[2.5, 1, 1, 1]])
    for x in range(1, 4):
        http.do("edit", set=[[x, 0, 2.5]])
        assert [tile["cells"] for tile in http.do("info")["tiles"] if tile["cost"] > 1] == [x + 1]


def test_long_requests_on_every_core_hold_up_neither_short_ones_nor_edits(start):
    server = start("--max-seconds", 600, "--threads", 2)
    server.http.do("load", map="rough", grid=rough_rows(512))
    # Each of them keeps another revision in use.
    for count in range(1, 4):
        server.client().send(long_request())
        wait_until(lambda count=count: server.metric("requests_running", lane="bulk") == count)
        assert server.http.do("edit", set=[[1, 0, str(count)]])["revision"] == count
        answer = server.http.do("path", start=[0, 0], goal=[1, 0], diagonal="never")
        assert (answer["cost"], answer["revision"]) == (count, count)
    assert server.metric("requests_running", lane="bulk") == 3
    server.kill()


def test_slow_methods_do_not_take_the_places_of_short_paths(start):
    server = start("--max-seconds", 600, "--max-running", 1)
    server.http.do("load", grid=rough_rows(800))
    slow = {"type": "path", "method": "astar-list", "start": [0, 0], "goal": [799, 799]}
    server.client().send([slow] * 16)
    wait_until(lambda: server.metric("requests_running", lane="bulk") == 1)
    server.http.do("path", start=[0, 0], goal=[1, 0])
    assert server.metric("requests_running", lane="bulk") == 1
    server.kill()


def test_paths_that_prove_long_give_up_their_places(start):
    server = start("--max-seconds", 600, "--max-running", 1)
    server.http.do("load", grid=[row * 4 for row in rough_rows(512)] * 4)
    trip = {"type": "path", "method": "dijkstra", "start": [0, 0], "goal": [2047, 2047]}
    for _ in range(3):
        server.client().send([trip] * 16)
    wait_until(lambda: server.metric("requests_running", lane="overtime") == 3)
    server.http.do("path", start=[0, 0], goal=[1, 0])
    assert server.metric("requests_running", lane="overtime") > 0
    server.kill()


def test_a_long_query_with_an_id_does_not_hold_up_its_own_socket(start):
    server = start("--max-seconds", 600)
    server.http.do("load", map="rough", grid=rough_rows(512))
    client = server.socket()
    client.send(long_request() | {"id": "long"})
    assert client.do("path", id="short", start=[0, 0], goal=[1, 0])["id"] == "short"
    server.kill()


def test_a_planner_and_an_index_outlive_the_change_of_replica(start):
    http = start().http
    http.do("load", grid=rough_rows(64))
    trip = {"start": [0, 0], "goal": [63, 63]}
    first = http.do("path", planner="a", **trip)
    http.do("edit", set=[[1, 1, "9"]])
    again = http.do("path", planner="a", **trip)
    assert again["expanded"] < first["expanded"] / 4
    assert again["cost"] == pytest.approx(http.do("path", **trip)["cost"])

    http.do("load", graph={"edges": [[node, node + 1, 1] for node in range(50)]})
    http.do("prepare")
    for weight in range(2, 6):
        http.do("edit", set=[[0, 1, weight]])
        answer = http.do("path", start=0, goal=50)
        assert (answer["cost"], answer["method"]) == (49 + weight, "indexed")


def random_requests(kind, generator):
    """Edits, some of them wrong, each with a query after it."""
    number = generator.randrange
    for step in range(40):
        if kind == "grid":
            edit = {"set": [[number(13), number(12), generator.choice(["#", ".", 2.5, 7])]]}
            query = {"type": "distances", "start": [0, 0]}
        elif kind == "graph":
            edit = {"set": [[number(9), number(8), generator.choice([None, 1, 2.5, 7])]]}
            query = {"type": "matrix"}
        else:
            x, y = number(1, 17), number(1, 17)
            outline = [[x, y], [x + 2, y], [x + 1, y + 2]]
            edit = {"add_obstacles": [outline]} if step % 3 else {"remove_obstacles": [number(9)]}
            query = {"type": "matrix", "starts": [[0.5, 0.5]], "goals": [[19.5, 19.5], [19.5, 9]]}
        yield from [{"type": "edit", **edit}, query]
        if step % 15 == 7:
            yield {"type": "prepare"}


@pytest.mark.parametrize(
    "kind, source",
    [
        ("grid", {"grid": ["." * 12] * 12}),
        ("graph", {"graph": {"nodes": list("abcdefgh"), "edges": [["a", "b", 1]]}}),
        ("mesh", {"polygons": [[[0, 0], [20, 0], [20, 20], [0, 20]]]}),
    ],
)
def test_replicas_and_restarts_answer_as_one_map_does(start, tmp_path, kind, source):
    def essence(answer):
        costs = answer.get("distances", answer.get("matrix", []))
        rounded = [[cost and round(cost, 6) for cost in row] for row in costs]
        return answer["status"], answer.get("obstacles"), rounded

    requests = [{"type": "load", **source}, *random_requests(kind, random.Random(5))]
    lines = run("query", stdin="\n".join(map(json.dumps, requests))).stdout.splitlines()
    served = []
    for first in range(0, len(requests), 30):
        server = start("--data", tmp_path)
        served += server.http.post(requests[first : first + 30]).json
        server.kill()
    assert list(map(essence, served)) == [essence(json.loads(line)) for line in lines]
    assert served[-1]["revision"] > 20
