"""What survives a kill, a stop, a changed file and a full disk."""

import json
import resource
import shutil
import signal
import sqlite3
import threading
from contextlib import closing
from http.client import HTTPException
from pathlib import Path

import pytest
from harness import Gate, failure_to_start, long_request, read_to_end, rough_rows, wait_until

ACROSS = {"start": [0, 0], "goal": [2, 0]}
# Released programs wrote these, with every kind of change in their logs. They never change.
KEPT_STORES = sorted((Path(__file__).parent / "stores").iterdir())


@pytest.fixture
def yard(tmp_path):
    (tmp_path / "yard.txt").write_text("...\n...\n")
    return tmp_path / "yard.txt"


@pytest.fixture
def data(tmp_path):
    return "--data", tmp_path / "kept" / "here"


def test_no_acknowledged_edit_is_lost_to_a_kill_in_mid_stream(start, data):
    server = start(*data)
    assert server.error_text() == ""
    Gate.load(server.http)
    revision = 0
    for delay in [0.02, 0.05, 0.11]:
        killer = threading.Timer(delay, server.process.kill)
        server.http.do(**Gate.edit_to(revision + 1))
        revision += 1
        killer.start()
        with pytest.raises((OSError, HTTPException)):
            while True:
                revision = server.http.do(**Gate.edit_to(revision + 1))["revision"]
        server.kill()
        server = start(*data)
        acknowledged, revision = revision, Gate.check(server.http.do(**Gate.PATH))
        assert revision in (acknowledged, acknowledged + 1)


def test_every_kind_of_change_survives_a_kill(start, data, yard):
    server = start(yard, *data)
    http = server.http
    http.do("edit", map="yard", links=[[0, 0, 2, 0, 0.5]])
    for name in ["gone", "grid", "replaced"]:
        http.do("load", map=name, grid=[".#.", "..."])
    http.do("unload", map="gone")
    http.do("prepare", map="grid")
    http.do("edit", map="replaced", set=[[0, 0, "#"]])
    http.do("load", map="replaced", graph={"nodes": ["a", "b"], "edges": [["a", "b", 3]]})
    server.socket().do("load", map="~scratch", grid=["."])
    maps = http.do("maps")["maps"]
    server.kill()

    http = start(yard, *data).http
    assert http.do("maps")["maps"] == maps and len(maps) == 3
    assert http.do("path", map="yard", **ACROSS)["cost"] == 0.5
    assert http.do("path", map="grid", **ACROSS)["method"] == "indexed"
    assert http.do("path", map="replaced", start=0, goal="b")["cost"] == 3
    assert http.ask("info", map="~scratch")["status"] == "error"
    assert yard.read_text() == "...\n...\n"


def logged_requests(folder):
    with closing(sqlite3.connect(folder / "cairnway.sqlite")) as database:
        return database.execute("SELECT count(*) FROM log").fetchone()[0]


@pytest.mark.parametrize("store", KEPT_STORES, ids=lambda store: store.name)
@pytest.mark.parametrize("restarts", [0, 1])
def test_the_stores_of_earlier_releases_open_whole(start, tmp_path, store, restarts):
    def rounded(text):
        return json.loads(text, parse_float=lambda number: round(float(number), 6))

    folder = shutil.copytree(store, tmp_path / "store")
    words = [folder / "yard.txt", "--data", folder]
    assert logged_requests(folder) > 10
    for _ in range(restarts):
        start(*words).kill()
        assert logged_requests(folder) == 0
    http = start(*words).http
    for request, expected in map(rounded, (store / "answers.jsonl").read_text().splitlines()):
        answer = rounded(http.post(request).body)
        assert {field: answer.get(field) for field in expected} == expected


def test_a_server_that_is_stopped_leaves_nothing_to_replay(start, data):
    server = start(*data)
    Gate.load(server.http)
    server.http.do(**Gate.edit_to(1))
    server.stop()
    assert logged_requests(data[1]) == 0
    assert Gate.check(start(*data).http.do(**Gate.PATH)) == 1


def test_a_changed_or_missing_file_never_costs_edits_unasked(start, data, yard):
    server = start(yard, *data)
    server.http.do("edit", set=[[1, 0, "#"]])
    server.stop()

    def cost_after_restart(*words):
        server = start(*words, *data)
        cost = server.http.do("path", **ACROSS)["cost"]
        server.stop()
        return cost

    assert "--discard-saved 'yard'" in failure_to_start(yard, "--set", "0,1,#", *data)
    yard.unlink()
    assert "leave it out" in failure_to_start(yard, *data)
    assert cost_after_restart() == 4
    yard.write_bytes(b"...\r\n...\r\n")
    assert cost_after_restart(yard, "--discard-saved", "yard") == 4, "it is the same map"
    yard.write_text(".2.\n###\n")
    assert "--discard-saved 'yard'" in failure_to_start(yard, *data)
    assert cost_after_restart() == 4
    assert cost_after_restart(yard, "--discard-saved", "yard") == 3
    assert cost_after_restart(yard) == 3


def test_a_changed_file_that_nobody_has_edited_is_just_served(start, data, yard):
    server = start(yard, *data)
    server.http.do("prepare")
    server.stop()
    yard.write_text(".2.\n")
    assert start(yard, *data).http.do("path", **ACROSS)["cost"] == 3


def test_a_folder_that_cannot_be_used_is_refused_and_left_alone(start, data, yard, tmp_path):
    first = start(*data)
    assert "another server" in failure_to_start(*data)
    first.http.do("load", grid=["."])
    assert "data folder" in failure_to_start("--data", yard)
    other = tmp_path / "cairnway.sqlite"
    with sqlite3.connect(other) as database:
        database.execute("CREATE TABLE precious (x)")
    for content, words in [(other.read_bytes(), "another program"), (b"notes" * 99, "not a data")]:
        other.write_bytes(content)
        assert words in failure_to_start("--data", tmp_path)
        assert other.read_bytes() == content


def test_a_change_that_does_not_fit_on_the_disk_is_not_made(start, data):
    server = start(*data)
    http, subscriber = server.http, server.socket()
    Gate.load(http)
    subscriber.do("subscribe")
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (100_000, resource.RLIM_INFINITY))
    revision = 0
    while (reply := http.post(Gate.edit_to(revision + 1))).code == 200:
        revision += 1
        assert revision < 100
    assert reply.is_refusal(507, "could not be saved")
    for change in [{"type": "load", "grid": ["."]}, {"type": "unload"}, {"type": "prepare"}]:
        assert http.post(change | {"map": "gate"}).is_refusal(507, "could not be saved")
    assert Gate.check(http.do(**Gate.PATH)) == revision

    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)
    assert http.do(**Gate.edit_to(revision + 1))["revision"] == revision + 1
    assert [subscriber.event()["revision"] for _ in range(revision + 1)] == [
        *range(1, revision + 2)
    ]
    server.kill()
    assert Gate.check(start(*data).http.do(**Gate.PATH)) == revision + 1


def test_the_log_does_not_grow_without_end(start, data):
    server = start(*data)
    Gate.load(server.http)
    for revision in range(1, 101):
        edit = Gate.edit_to(revision)
        server.http.do(**edit | {"set": edit["set"] * 2000})
    server.stop()
    # The edits came to 4 MB.
    assert sum(file.stat().st_size for file in data[1].iterdir()) < 1_000_000
    assert Gate.check(start(*data).http.do(**Gate.PATH)) == 100


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGINT])
def test_a_signal_finishes_what_is_running(start, number):
    server = start("--max-seconds", 600, "--idle-timeout", 600, "--client-timeout", 600)
    server.http.do("load", map="rough", grid=rough_rows(512))
    idle, busy, busy_socket, listener = (
        server.raw(),
        server.client(),
        server.socket(),
        server.socket(),
    )
    busy.send(long_request(20))
    busy_socket.send(long_request(20))

    def both_have_started():
        finished = server.metric("requests_total", type="matrix")
        return finished + server.metric("requests_running", lane="bulk") >= 2

    wait_until(both_have_started)
    server.process.send_signal(number)
    assert read_to_end(idle) == b""
    assert listener.close_code() == 1001
    assert busy.receive().json["reached"] == busy_socket.answer()["reached"] == 400
    assert busy_socket.close_code() == 1001
    for client in [listener, busy_socket]:
        client.connection.shutdown()
    assert server.process.wait(60) == 0, server.error_text()
