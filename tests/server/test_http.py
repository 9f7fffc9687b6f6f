"""The endpoints, and HTTP as clients speak it, well and badly."""

import base64
import gzip
import json

import pytest
from harness import ROOT, VALLEY, failure_to_start, read_to_end, run

PATH = {"type": "path", "start": [3, 36], "goal": [75, 4]}
POST = b"POST /v1/query HTTP/1.1\r\nHost: localhost\r\n"
FORMATS = ROOT / "examples/formats"


def sent_file(path):
    return {"name": path.name, "base64": base64.b64encode(path.read_bytes()).decode()}


def test_it_says_where_it_listens_and_that_edits_will_not_last(start):
    server = start(VALLEY)
    assert server.address == f"http://127.0.0.1:{server.port}"
    assert server.http.get("/health").json == {"status": "ok"}
    assert "edits last until the server stops" in server.error_text()


def test_an_answer_is_that_of_query_with_its_revision(start):
    served = start(VALLEY).http.post({**PATH, "id": "a"}).json
    asked = json.loads(run("query", VALLEY, stdin=json.dumps({**PATH, "id": "a"})).stdout)
    assert served | {"elapsed_us": 0} == asked | {"revision": 0, "elapsed_us": 0}


def test_a_batch_runs_in_order_and_carries_on_after_an_error(start):
    path = {"type": "path", "start": [0, 0], "goal": [2, 0]}
    edit = {"type": "edit", "set": [[1, 0, "#"]]}
    http = start().http
    reply = http.post([{"type": "load", "grid": ["..."]}, path, 5, edit, path])
    assert reply.code == 200
    assert [answer["status"] for answer in reply.json] == ["ok", "ok", "error", "ok", "unreachable"]
    assert [answer.get("revision") for answer in reply.json] == [0, 0, None, 1, 1]
    assert http.post([]).json == []


def test_bad_requests_are_told_why_on_a_connection_that_stays_open(start):
    http = start(VALLEY).http
    http.get("/health")
    first = http.connection.sock
    for message, words in [
        (b"", "JSON"),
        (b'{"type": "path"', "JSON"),
        (b'{"type": "\xff"}', "UTF-8"),
        (b"[" * 5000 + b"]" * 5000, "deep"),
        (7, "must be an object"),
        ({"type": "pth"}, "did you mean 'path'"),
        ({**PATH, "gaol": 1}, "did you mean 'goal'"),
        ({**PATH, "map": "vally"}, "did you mean 'valley'"),
        ({"type": "subscribe"}, "needs a WebSocket"),
        ({"type": "load", "map": "", "grid": ["."]}, "name"),
    ]:
        assert http.post(message).is_refusal(400, words)
    assert http.get("/v1/query").is_refusal(405, "POST")
    assert http.get("/health", method="DELETE").is_refusal(405, "GET")
    assert http.get("/v1/socket").is_refusal(426, "WebSocket")
    assert http.get("/v1/maps/none").is_refusal(404, "'none'")
    assert http.post(PATH).json["status"] == "ok"
    assert http.connection.sock is first


@pytest.mark.parametrize(
    "text, code",
    [
        (b"\x16\x03\x01\x02\x00\r\n\r\n", 400),
        (POST + b"Content-Length: -1\r\n\r\n", 400),
        (POST + b"Content-Length: 2\r\nContent-Length: 3\r\n\r\n[] ", 400),
        (POST + b"Content-Length: 2\r\nTransfer-Encoding: chunked\r\n\r\n0\r\n\r\n", 400),
        (POST + b"Transfer-Encoding: chunked\r\n\r\nxyz\r\n", 400),
        (POST + b"Transfer-Encoding: chunked\r\n\r\n1;" + b"a" * 200_000, 431),
        (POST + b"Cookie: " + b"a" * 50_000 + b"\r\n\r\n", 431),
        (POST + b"A: b\r\n" * 10_000 + b"\r\n", 431),
    ],
    ids=range(8),
)
def test_broken_http_is_refused_and_closed(start, text, code):
    server = start()
    with server.raw() as connection:
        connection.sendall(text)
        assert read_to_end(connection).startswith(b"HTTP/1.1 %d " % code)
    assert server.http.get("/health").code == 200


def test_chunks_pipelining_and_continue(start):
    with start().raw() as connection:
        connection.sendall(POST + b"Expect: 100-continue\r\nContent-Length: 2\r\n\r\n")
        assert connection.recv(100) == b"HTTP/1.1 100 Continue\r\n\r\n"
        chunks = b'5\r\n{"id"\r\n12\r\n:42,"type":"maps"}\r\n0\r\n\r\n'
        connection.sendall(
            b"[]"
            + (POST + b"Transfer-Encoding: chunked\r\n\r\n" + chunks)
            + b"HEAD /health HTTP/1.1\r\nHost: localhost\r\n\r\n"
            + b"GET /health HTTP/1.0\r\n\r\n"
        )
        replies = read_to_end(connection).split(b"HTTP/1.1 200 OK")[1:]
    assert [reply.split(b"\r\n\r\n")[1] for reply in replies] == [
        b"[]",
        b'{"id":42,"status":"ok","maps":[],"max_body_bytes":16777216}',
        b"",
        b'{"status":"ok"}',
    ]


def test_the_playground_is_served_whole_and_nothing_else_is(start):
    http = start().http
    page = http.get("/")
    assert page.body == (ROOT / "playground/index.html").read_bytes()
    assert page.headers["Content-Type"] == "text/html; charset=utf-8"
    assert "default-src 'none'" in page.headers["Content-Security-Policy"]
    assert "unsafe" not in page.headers["Content-Security-Policy"]
    scripts = list((ROOT / "playground").rglob("*.js"))
    assert scripts
    for script in scripts:
        reply = http.get(f"/{script.relative_to(ROOT / 'playground')}?v=1")
        assert (reply.body, reply.headers.get_content_type()) == (
            script.read_bytes(),
            "text/javascript",
        )
    for path in ["/tsconfig.json", "/../README.md", "/%2e%2e/src/server/openapi.json", "/%"]:
        assert http.get(path).is_refusal(404, "nothing at")


def test_a_map_is_downloaded_with_its_edits_and_its_file_is_untouched(start, tmp_path):
    file = tmp_path / 'the "yard".txt'
    file.write_text("...\n...\n")
    server = start(file, VALLEY)
    server.http.do("edit", map=file.stem, set=[[1, 0, "#"]])
    listed = server.http.get("/v1/maps").json["maps"]
    assert [(one["map"], one["revision"]) for one in listed] == [(file.stem, 1), ("valley", 0)]
    assert server.metric("map_revision", map=file.stem) == 1
    reply = server.http.get("/v1/maps/the%20%22yard%22")
    assert reply.headers["Cairnway-Revision"] == "1"
    assert reply.headers.get_filename() == 'the "yard".cairn'
    (tmp_path / "saved.cairn").write_bytes(reply.body)
    found = run("path", tmp_path / "saved.cairn", "0,0", "2,0", "--json")
    assert json.loads(found.stdout)["cost"] == 4
    server.stop()
    assert file.read_text() == "...\n...\n"


def test_a_map_is_uploaded_with_its_tileset(start):
    files = [sent_file(FORMATS / "keep.tsx"), sent_file(FORMATS / "keep.tmx")]
    uploaded = start().http.do("load", map="keep", files=files)
    assert (
        uploaded["tiles"] == json.loads(run("info", FORMATS / "keep.tmx", "--json").stdout)["tiles"]
    )


def test_clients_cannot_make_it_read_a_file(start):
    # Each of these files is in the server's own folder.
    http = start(cwd=FORMATS).http
    assert http.post({"type": "load", "file": "maze.png"}).is_refusal(400, "not allowed")
    for name, options, wanted in [
        ("keep.tmx", {}, "keep.tsx"),
        ("office.yaml", {}, "office.pgm"),
        ("trams.csv", {"node_table": str(FORMATS / "stops.csv")}, "stops.csv"),
        ("cover.tif", {"classes": "cover-costs.csv"}, "cover-costs.csv"),
        ("marsh.asc", {"mask": "marsh.npy"}, "marsh.npy"),
    ]:
        for sent_as in [name, str(FORMATS / name)]:
            file = sent_file(FORMATS / name) | {"name": sent_as}
            refusal = http.post({"type": "load", "files": [file], **options})
            assert refusal.is_refusal(400, wanted)
    assert http.do("maps")["maps"] == []


def test_an_upload_cannot_unpack_past_the_limits(start):
    http = start("--max-body-bytes", 20_000, "--max-map-size", 1000).http
    packed = base64.b64encode(gzip.compress(b"." * 5_000_000)).decode()
    for file, words in [
        ({"name": "a.txt.gz", "base64": packed}, "limit"),
        ({"name": "a.gr", "text": "p sp 2000000000 0\n"}, "1000"),
    ]:
        assert http.post({"type": "load", "files": [file]}).is_refusal(400, words)


def test_metrics_count_what_happened(start):
    server = start(VALLEY)
    server.http.post([PATH, PATH, {"type": 'made "up"'}])
    server.http.get("/none")
    assert server.metric("requests_total", type="path", status="ok") == 2
    assert server.metric("requests_total", type="other", status="error") == 1
    assert server.metric("replies_total", code="404") == 1
    assert server.metric("request_duration_seconds_count") == 1
    assert server.metric("request_duration_seconds_bucket", le="+Inf") == 1


def test_metrics_hold_no_control_character_of_a_name(start):
    server = start()
    server.http.do("load", map='é"\n\x1b[2J\r\x9b', grid=["."])
    assert server.metric("map_replicas", map='é"\n%1B[2J%0D%C2%9B') == 1


@pytest.mark.parametrize(
    "target, host, code",
    [
        ("http://localhost:1/v1/maps?x", "elsewhere.example", 200),
        ("HTTP://127.0.0.1", "localhost", 200),
        ("http://elsewhere.example/v1/maps", "localhost", 403),
        ("http://localhost@elsewhere.example/v1/maps", "localhost", 403),
        ("http:///v1/maps", "localhost", 403),
    ],
)
def test_the_host_of_an_absolute_target_stands_for_the_header(start, target, host, code):
    assert start().http.get(target, {"Host": host}).code == code


def test_wrong_options_get_one_line(start, tmp_path):
    (tmp_path / "valley.map").write_text((ROOT / "examples/ruins.map").read_text())
    assert "rename one" in failure_to_start(VALLEY, tmp_path / "valley.map")
    assert "none.txt" in failure_to_start(tmp_path / "none.txt")
    assert "--max-batch" in failure_to_start("--max-batch", "0")
    assert "--max-seconds" in failure_to_start("--max-seconds", "soon")
    assert "--weight needs a MAP" in failure_to_start("--weight", "km")
    assert "--data is empty" in failure_to_start("--data", "")
    assert "IP address" in failure_to_start("--host", "no such place")
    taken = run("serve", "--port", start().port)
    assert (taken.returncode, "cannot listen" in taken.stderr) == (2, True)
