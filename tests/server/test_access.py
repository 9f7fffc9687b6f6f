"""Who may reach the server. Foreign names appear only in headers: every socket is on loopback."""

import os

import pytest
from harness import VALLEY, failure_to_start
from websocket import WebSocketBadStatusException

EDIT = {"type": "edit", "set": [[0, 0, "#"]]}
PRIVATE = ["/v1/maps", "/v1/maps/valley", "/metrics"]


def refusal_of_socket(server, *path, **options):
    with pytest.raises(WebSocketBadStatusException) as refused:
        server.socket(*path, **options)
    return refused.value.status_code


def test_other_addresses_need_a_token():
    # It refuses before it opens any socket.
    for host in ["0.0.0.0", "::"]:
        assert "needs a token" in failure_to_start("--host", host)
    assert "--token is empty" in failure_to_start("--token", "")


def test_a_foreign_host_is_refused(start):
    server = start(VALLEY, "--allow-host", "Paths.Example")
    port = server.port
    for host in ["other.example", f"localhost.other.example:{port}", "127.0.0.1.example", ""]:
        assert server.client().post(EDIT, {"Host": host}).is_refusal(403, "--allow-host")
        assert server.client().get("/", {"Host": host}).code == 403
    assert refusal_of_socket(server, host="other.example", suppress_origin=True) == 403
    for host in [f"LOCALHOST:{port}", f"[::1]:{port}", "127.0.0.1:1", "paths.example:443"]:
        assert server.http.post({"type": "info"}, {"Host": host}).json["revision"] == 0


def test_a_foreign_origin_is_refused(start):
    server = start(VALLEY)
    for origin in ["https://other.example", "null", "http://127.0.0.1:1", server.address + "0"]:
        reply = server.client().post(EDIT, {"Origin": origin, "Content-Type": "text/plain"})
        assert reply.is_refusal(403, "--allow-origin")
        assert "Access-Control-Allow-Origin" not in reply.headers
        assert server.client().get("/v1/query", {"Origin": origin}, "OPTIONS").code == 403
        assert refusal_of_socket(server, origin=origin) == 403
    for path in PRIVATE:
        assert server.http.get(path, {"Sec-Fetch-Site": "cross-site"}).code == 403
    assert server.http.get("/", {"Sec-Fetch-Site": "cross-site"}).code == 200
    assert server.http.post(EDIT, {"Origin": server.address}).json["revision"] == 1


def test_an_allowed_origin_may_read_replies(start):
    server = start(VALLEY, "--allow-origin", "https://Game.example/")
    origin = {"Origin": "https://game.example", "Sec-Fetch-Site": "cross-site"}
    preflight = server.http.get("/v1/query", origin, "OPTIONS")
    assert preflight.code == 204
    assert "Authorization" in preflight.headers["Access-Control-Allow-Headers"]
    for reply in [preflight, server.http.post(EDIT, origin), server.http.post(5, origin)]:
        assert reply.headers["Access-Control-Allow-Origin"] == "https://game.example"
    assert server.socket(origin="https://game.example").do("info")["revision"] == 1
    assert "--allow-origin" in failure_to_start("--allow-origin", "*")


@pytest.mark.parametrize("from_environment", [False, True])
def test_the_token_guards_all_but_the_pages_and_health(start, from_environment):
    token = "a+b/c=&d"
    if from_environment:
        server = start(VALLEY, env=os.environ | {"CAIRNWAY_TOKEN": token})
    else:
        server = start(VALLEY, "--token", token)
    for wrong in ["", "Bearer ", "Bearer a+b", f"Bearer {token}{token}", token, f"Basic {token}"]:
        assert server.client().post(EDIT, {"Authorization": wrong}).is_refusal(401, "token")
    right = {"Authorization": f"bearer {token}"}
    for path in PRIVATE:
        assert server.http.get(path + "?token=a%2Bb%2Fc%3D%26d").code == 401
        assert server.http.get(path, right).code == 200
    for path in ["/", "/health", "/openapi.json"]:
        assert server.http.get(path).code == 200
    assert refusal_of_socket(server) == 401
    assert refusal_of_socket(server, "/v1/socket?token=a") == 401
    assert server.socket("/v1/socket?token=a%2Bb%2Fc%3D%26d").do("info")["revision"] == 0
    assert server.socket(header=right).do("info")["revision"] == 0
    assert server.client().post(EDIT, right | {"Origin": "https://other.example"}).code == 403
