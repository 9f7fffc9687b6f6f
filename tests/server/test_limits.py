"""Each limit, just within and just past it; slow clients; overload."""

import json
import socket

from harness import (
    SQUARE,
    Gate,
    crossing_bars,
    long_request,
    read_to_end,
    rough_rows,
    run,
    wait_until,
)

POST = b"POST /v1/query HTTP/1.1\r\nHost: localhost\r\n"
MAPS = {"type": "maps"}
FIELD = {"type": "flow-field", "map": "rough", "goal": [0, 0]}


def narrow_connection(server):
    """One whose kernel takes little for it, so that not reading soon shows."""
    connection = socket.socket()
    connection.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    connection.connect(("127.0.0.1", server.port))
    return connection


def ask_and_never_read(server, message):
    connection = narrow_connection(server)
    body = json.dumps(message).encode()
    connection.sendall(POST + b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
    return connection


def test_body_size(start):
    server = start("--max-body-bytes", 1000)
    assert server.http.post(b"[]".ljust(1000)).code == 200
    for size in [1001, 3_000_000]:
        assert server.client().post(b"[]".ljust(size)).is_refusal(413, "--max-body-bytes")
    # The refusal does not wait for the body.
    for rest in [b"Content-Length: 1001\r\n\r\n", b"Transfer-Encoding: chunked\r\n\r\n3e9\r\n"]:
        with server.raw() as connection:
            connection.sendall(POST + rest)
            assert read_to_end(connection).startswith(b"HTTP/1.1 413 ")
    client = server.socket()
    client.connection.send(" " * 1001)
    assert client.close_code() == 1009


def test_batch_size(start):
    http = start("--max-batch", 3).http
    assert len(http.post([MAPS] * 3).json) == 3
    assert http.post([{"type": "load", "grid": ["."]}] * 4).is_refusal(413, "--max-batch")
    assert http.do("maps")["maps"] == []


def test_number_of_maps(start):
    server = start("--max-maps", 2)
    http = server.http
    for name in "aba":
        http.do("load", map=name, grid=["."])
    assert http.post({"type": "load", "map": "c", "copy": "a"}).is_refusal(413, "--max-maps")
    http.do("unload", map="b")
    http.do("load", map="c", copy="a")
    visitor = server.socket()
    statuses = [visitor.ask("load", map=f"~{name}", copy="a")["status"] for name in "xyz"]
    assert statuses == ["ok", "ok", "error"]


def test_size_of_maps(start):
    http = start("--max-map-size", 4).http
    http.do("load", grid=["..", ".."])
    assert http.post({"type": "load", "grid": ["....."]}).is_refusal(413, "--max-map-size")
    for graph in [{"nodes": 2_000_000_000, "edges": []}, {"edges": [[0, 200_000_000, 1]]}]:
        assert http.post({"type": "load", "graph": graph}).is_refusal(400, "the limit is 4")
    http.do("load", graph={"edges": [[0, 1, 1], [1, 2, 1], [2, 3, 1]]})
    http.do("edit", set=[[0, 2, 1]])
    assert http.post({"type": "edit", "set": [[0, 3, 1]]}).is_refusal(413, "--max-map-size")
    assert http.do("edit", set=[[0, 2, 5]])["revision"] == 2
    assert http.do("path", start=0, goal=3)["cost"] == 3


def test_size_of_answers_and_matrices(start):
    http = start("--max-answer-bytes", 2000, "--max-matrix-entries", 6).http
    http.do("load", map="rough", grid=rough_rows(64))
    assert http.post(FIELD).is_refusal(413, "--max-answer-bytes")
    assert http.post(FIELD | {"summary": True}).json["reached"] == 64 * 64
    # The limit is on a batch as a whole, but never hides that an edit was made.
    path = {"type": "path", "start": [0, 0], "goal": [63, 63]}
    answers = http.post([path] * 10 + [{"type": "edit", "set": [[5, 5, "#"]]}]).json
    assert [answers[index]["status"] for index in (0, 9, 10)] == ["ok", "error", "ok"]
    http.do("matrix", starts=[[0, 0]] * 2, goals=[[1, 1]] * 3)
    for ends in [{}, {"starts": [[0, 0]] * 7, "goals": [[1, 1]]}]:
        assert http.post({"type": "matrix", **ends}).is_refusal(413, "--max-matrix-entries")


def test_number_of_places(start):
    http = start("--max-places", 2).http
    http.do("load", grid=["..."])
    http.do("path", start=[0, 0], goals=[[2, 0]] * 2)
    http.do("flow-field", goals=[[2, 0]] * 3)
    for request in [
        {"type": "path", "start": [0, 0], "goals": [[2, 0]] * 3},
        {"type": "check-path", "points": [[2, 0]] * 3},
    ]:
        assert http.post(request).is_refusal(413, "--max-places")


def test_blocked_cells_of_a_large_unit(start):
    http = start("--max-map-size", 100).http
    http.do("load", grid=["." * 10] * 10)
    path = {"type": "path", "start": [0, 0], "goal": [1, 1], "size": 4}
    assert http.post(path | {"blocked": [[9, 9]] * 400}).code == 200
    assert http.post(path | {"blocked": [[9, 9]] * 401}).is_refusal(413, "--max-map-size")


def test_a_long_terrain_on_a_raster_is_one_pass(start):
    http = start().http
    http.do("load", costs=[[2 + 400 * y + x for x in range(400)] for y in range(400)])
    terrain = {str(cost): 1 for cost in range(2, 160_002)}
    assert http.do("path", start=[0, 0], goal=[9, 0], terrain=terrain)["cost"] == 9


def test_number_of_indexes_and_agents(start):
    http = start("--max-indexes", 2, "--max-agents", 3).http
    http.do("load", grid=["." * 9] * 9)
    for size in [1, 2, 1]:
        http.do("prepare", size=size)
    assert http.post({"type": "prepare", "size": 3}).is_refusal(413, "--max-indexes")
    two = [{"start": [1, 1]}, {"start": [4, 4]}]
    http.do("crowd", crowd="red", agents=two)
    http.do("crowd", crowd="red", agents=two)
    for type, crowd in [("crowd-add", "red"), ("crowd", "blue")]:
        refusal = http.post({"type": type, "crowd": crowd, "agents": two})
        assert refusal.is_refusal(413, "--max-agents")
    http.do("crowd-drop", crowd="red")
    http.do("crowd", crowd="blue", agents=two)


def test_indexes_that_paths_build_do_not_keep_a_map_from_being_edited(start):
    http = start().http
    http.do("load", grid=["..3.."] * 5)
    for size in [1, 2]:
        http.do("prepare", size=size)
        for cost in range(2, 72):
            http.do("path", start=[0, 0], goal=[4, 4], method="indexed", terrain={"3": cost * size})
    assert http.do("load", map="copy", copy="map")["indexed"]
    assert http.get("/v1/maps/map").code == 200
    assert http.do("edit", map="map", set=[[0, 1, "#"]])["revision"] == 1


def test_time_limit(start, tmp_path):
    (tmp_path / "rough.txt").write_text("\n".join(rough_rows(512)))
    http = start(tmp_path / "rough.txt", "--max-seconds", 0.1).http
    answers = http.post([long_request(), {"type": "edit", "set": [[0, 0, "#"]]}]).json
    assert [answer["status"] for answer in answers] == ["out-of-budget"] * 2
    assert "--max-seconds" in answers[0]["message"]
    assert http.do("maps")["maps"][0]["revision"] == 0


def test_the_slowest_search_is_stopped_too_and_is_otherwise_unchanged(start, tmp_path):
    file = tmp_path / "rough.txt"
    file.write_text("\n".join(rough_rows(800)))
    path = {"type": "path", "method": "astar-list", "start": [0, 0], "goal": [799, 799]}
    assert "--max-seconds" in start(file, "--max-seconds", 0.05).http.ask(**path)["message"]
    http = start(file).http
    for request in [path | {"goal": [90, 90]}, path | {"budget": 5000}]:
        asked = json.loads(run("query", file, stdin=json.dumps(request)).stdout)
        assert http.ask(**request) | {"elapsed_us": 0} == asked | {"elapsed_us": 0, "revision": 0}


def test_searches_that_pass_over_a_graph_many_times_are_stopped(start, tmp_path):
    # Every round of Bellman and Ford improves much of a chain whose shortcuts are dearer.
    last = 60_000
    edges = [f"{n + 1},{n},1" for n in range(last)] + [f"{n + 2},{n},3" for n in range(last - 1)]
    (tmp_path / "chain.csv").write_text("\n".join(["from,to,weight", *edges]))
    http = start(tmp_path / "chain.csv", "--max-seconds", 0.05).http
    assert "--max-seconds" in http.ask("path", start=last, goal=0, max_stops=45_000)["message"]


def test_outlines_that_cross_without_end_are_stopped_and_change_nothing(start):
    http = start("--max-seconds", 0.3).http
    http.do("load", polygons=[SQUARE])
    bars = crossing_bars()
    scribble = [bar[side] for bar in bars for side in (0, 2)]
    ring = ", ".join(f"{x} {y}" for x, y in scribble + scribble[:1])
    for request in [
        {"type": "load", "polygons": bars},
        {"type": "load", "files": [{"name": "scribble.wkt", "text": f"POLYGON (({ring}))"}]},
        {"type": "edit", "add_obstacles": bars},
        {"type": "edit", "add_obstacles": [scribble]},
    ]:
        assert "--max-seconds" in http.post(request).json["message"]
    assert http.do("edit", add_obstacles=[[[1, 1], [3, 1], [3, 3], [1, 3]]])["obstacles"] == [1]
    info = http.do("info")
    assert (info["revision"], round(info["area"])) == (1, 1_000_000 - 4)


def test_a_large_edit_of_a_mesh_is_the_same_on_every_replica(start):
    http = start().http
    http.do("load", polygons=[SQUARE])
    posts = [[[x, 5], [x + 1, 5], [x + 1, 6], [x, 6]] for x in range(2, 202, 2)]
    assert http.do("edit", add_obstacles=posts)["obstacles"] == list(range(1, 101))
    for removed, left in [(range(1, 71), 30), ([71], 29), ([72], 28)]:
        http.do("edit", remove_obstacles=list(removed))
        assert round(http.do("info")["area"]) == 1_000_000 - left


def test_number_of_connections(start):
    server = start("--max-connections", 3)
    admitted = [server.client(), server.client()]
    for client in admitted:
        assert client.get("/health").code == 200
    visitor = server.socket()
    visitor.do("maps")
    extra = server.client().get("/health")
    assert extra.is_refusal(503, "--max-connections")
    assert admitted[0].get("/health").code == 200
    visitor.connection.close()
    wait_until(lambda: server.http.get("/health").code == 200)


def test_clients_that_send_slowly_or_nothing_are_dropped(start):
    server = start("--client-timeout", 0.3, "--idle-timeout", 0.3)
    silent, idle, stalled, trickling = (server.raw() for _ in range(4))
    idle.sendall(b"GET /health HTTP/1.1\r\nHost: localhost\r\n\r\n")
    stalled.sendall(POST + b"Content-Length: 100\r\n\r\n[")
    deaf = server.socket()
    trickling.sendall(POST + b"Content-Length: 100000\r\n\r\n")

    def is_cut_off():
        try:
            trickling.send(b" ")
        except OSError:
            return True

    wait_until(is_cut_off)
    assert read_to_end(silent) == read_to_end(stalled) == b""
    assert read_to_end(idle).endswith(b'{"status":"ok"}')
    assert read_to_end(deaf.connection.sock) == b"\x89\x00", "a ping, and then the end"


def test_an_idle_socket_that_answers_pings_stays_open(start):
    client = start("--idle-timeout", 0.05).socket()
    for _ in range(3):
        opcode, _ = client.connection.recv_data(control_frame=True)
        assert opcode == 9
    client.do("maps")


def test_a_client_that_does_not_read_is_dropped(start):
    server = start("--client-timeout", 0.5)
    server.http.do("load", map="rough", grid=rough_rows(512))
    with ask_and_never_read(server, [FIELD] * 2):
        wait_until(lambda: server.metric("dropped_clients_total") == 1)
        wait_until(lambda: server.metric("buffered_bytes") == 0)


def test_unsent_answers_cannot_pile_up(start):
    server = start("--max-buffered-bytes", 1_000_000, "--client-timeout", 60)
    server.http.do("load", map="rough", grid=rough_rows(512))
    with ask_and_never_read(server, [FIELD] * 2):
        wait_until(lambda: server.metric("buffered_bytes") > 1_000_000)
        assert server.client().post(MAPS).is_refusal(503, "overloaded")
        assert server.http.get("/health").code == 200
    wait_until(lambda: server.http.post(MAPS).code == 200)


def test_a_subscriber_that_does_not_read_is_dropped_and_the_others_are_not(start):
    server = start("--max-backlog-bytes", 1_000_000, "--client-timeout", 60)
    Gate.load(server.http)
    deaf, keen = server.socket(socket=narrow_connection(server)), server.socket()
    deaf.do("subscribe")
    keen.do("subscribe")
    for revision in range(1, 200):
        server.http.post(Gate.edit_to(revision) | {"id": "x" * 200_000})
        assert keen.event()["revision"] == revision
        if server.metric("dropped_clients_total") == 1:
            break
    wait_until(lambda: server.metric("map_subscribers") == 1)


def test_overload_answers_503_and_leaves_other_lanes_free(start):
    server = start("--max-running", 1, "--max-waiting", 1, "--max-seconds", 600, "--threads", 1)
    server.http.do("load", map="rough", grid=rough_rows(512))
    server.client().send(long_request())
    wait_until(lambda: server.metric("requests_running", lane="bulk") == 1)
    server.client().send(long_request())
    wait_until(lambda: server.metric("requests_waiting", lane="bulk") == 1)
    refusal = server.http.post(FIELD)
    assert refusal.is_refusal(503, "overloaded") and refusal.headers["Retry-After"] == "1"
    assert server.socket().ask(**FIELD, id=7) == refusal.json | {"id": 7}
    server.http.do("path", start=[0, 0], goal=[3, 3])
    server.http.do("edit", set=[[0, 0, "#"]])
    server.kill()


def test_those_who_wait_get_their_turn(start):
    server = start("--max-running", 1)
    server.http.do("load", map="rough", grid=rough_rows(256))
    clients = [server.client().send(FIELD | {"summary": True, "id": n}) for n in range(12)]
    answers = [client.receive().json for client in clients]
    assert [(one["id"], one["reached"]) for one in answers] == [(n, 65536) for n in range(12)]
