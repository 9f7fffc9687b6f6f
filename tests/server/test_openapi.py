"""Holds the OpenAPI description to what the server takes and gives."""

import json

import jsonschema
import pytest
from harness import ROOT, VALLEY

TRIP = {"start": [0, 0], "goal": [3, 2]}
CROWD_REQUESTS = [
    {"type": "crowd", "agents": [{"start": [1, 2], "goal": [3, 2]}], "horizon": 1},
    {"type": "crowd-add", "agents": [{"start": [3, 1]}]},
    {"type": "crowd-order", "agents": [1], "goal": [2, 2]},
    {"type": "crowd-step", "dt": 0.1, "steps": 2, "tracks": True},
    {"type": "crowd-run", "rate": 0},
    {"type": "crowd-remove", "agents": [1]},
    {"type": "crowd-save"},
    {"type": "crowd-restore", "state": "00"},
    {"type": "crowd-drop"},
]
# Every type of request, on every kind of map. Only `crowd-restore` is wrong.
REQUESTS = [
    {"type": "load", "grid": [".#..", ".#2.", "...."], "id": [1]},
    {"type": "subscribe", "events": ["edits", "agents"]},
    {"type": "edit", "set": [[2, 0, 3]]},
    {"type": "prepare", "method": "hpa"},
    {"type": "info", "terrain": {"2": "wall"}, "map": None},
    {"type": "path", **TRIP, "trace": True, "smooth": "taut", "blocked": [[3, 0]]},
    {"type": "path", "start": [0, 0], "goal": [9, 9]},
    {"type": "flow-field", "goals": [[0, 0]], "nearest": True},
    {"type": "distances", "start": [0, 0], "max_cost": 3, "predecessors": True},
    {"type": "matrix", "summary": True},
    {"type": "line", **TRIP},
    {"type": "check-path", "path": [[0, 0], [0, 1]]},
    {"type": "would-seal", **TRIP, "building": [[1, 2]]},
    {"type": "tiles"},
    {"type": "trace", **TRIP},
    {"type": "flow-map", "goal": [0, 0]},
    {"type": "clusters"},
    {"type": "polygons"},
    *CROWD_REQUESTS,
    {"type": "load", "graph": {"edges": [["a", "b", 0.5], ["b", "c", 0.5]]}},
    {"type": "prepare"},
    {"type": "path", "start": "a", "goal": 2, "max_stops": 3},
    {"type": "k-shortest", "start": "a", "goal": "c"},
    {"type": "most-probable", "start": "a", "goal": "c"},
    {"type": "network-delay", "start": "a"},
    {"type": "fewest-neighbours", "threshold": 1},
    {"type": "matrix", "paths": True},
    {"type": "layout"},
    {"type": "steps", "start": "a", "method": "dijkstra"},
    {"type": "edit", "set": [["c", "a", -5]]},
    {"type": "distances", "start": "a"},
    {"type": "negative-cycle"},
    {"type": "load", "polygons": [[[0, 0], [4, 0], [4, 3], [0, 3]]]},
    {"type": "edit", "add_obstacles": [[[1, 0.5], [2, 0.5], [1, 1]]]},
    {"type": "path", **TRIP},
    {"type": "line", **TRIP},
    {"type": "slide", **TRIP},
    {"type": "nearest", "point": [1, 2]},
    {"type": "random-point", "start": [1, 2], "seed": 4},
    {"type": "polygons"},
    *CROWD_REQUESTS,
    {
        "type": "load",
        "files": [{"name": "a.obj", "text": (ROOT / "examples/mezzanine.obj").read_text()}],
    },
    {"type": "height", "point": [2, 0, 2]},
    {"type": "load", "copy": "map", "replace": False},
    {"type": "maps"},
    {"type": "unsubscribe", "events": ["agents"]},
    {"type": "unload"},
]


class Description:
    def __init__(self, server):
        self.document = server.http.get("/openapi.json").json
        self.schemas = self.document["components"]["schemas"]
        # Clients should allow for new fields, but each that is given today must be described.
        self.schemas["Answer"]["additionalProperties"] = False

    def errors(self, value, schema):
        validator = jsonschema.Draft202012Validator(
            schema | {"components": self.document["components"]}
        )
        return [error.message for error in validator.iter_errors(value)]

    def check_reply(self, method, path, reply):
        described = self.document["paths"][path][method]["responses"][str(reply.code)]
        if "$ref" in described:
            described = self.document["components"]["responses"][described["$ref"].split("/")[-1]]
        assert all(header in reply.headers for header in described.get("headers", {}))
        if schema := described["content"][reply.headers.get_content_type()].get("schema"):
            assert self.errors(reply.json, schema) == []
        return reply.code


def test_every_type_of_request_its_answer_and_its_events_are_as_described(start):
    server = start()
    description, client = Description(server), server.socket()
    schemas = description.schemas
    for schema in schemas.values():
        jsonschema.Draft202012Validator.check_schema(schema)
    assert {f"{request['type']}-request" for request in REQUESTS} == {
        choice["$ref"].split("/")[-1] for choice in schemas["Request"]["oneOf"]
    }
    for request in REQUESTS:
        assert description.errors(request, schemas["Request"]) == []
        answer = client.ask(**request)
        assert description.errors(answer, schemas["Answer"]) == [], request["type"]
        assert (answer["status"] == "error") == (request["type"] == "crowd-restore"), answer
    for event in client.events:
        assert description.errors(event, schemas["Event"]) == []
    assert len({event["event"] for event in client.events}) == 5


def test_no_answer_repeats_a_field(start):
    def without_repeats(pairs):
        assert len(dict(pairs)) == len(pairs), [name for name, _ in pairs]

    json.loads(start().http.post(REQUESTS).body, object_pairs_hook=without_repeats)


@pytest.mark.parametrize(
    "request_",
    [
        {"type": "path", **TRIP, "colour": "red"},
        {"type": "path", **TRIP, "closest": 1},
        {"type": "load", "file": "valley.txt"},
        {"type": "fly"},
        {},
    ],
)
def test_what_the_description_forbids_the_server_refuses(start, request_):
    server = start(VALLEY)
    description = Description(server)
    assert description.errors(request_, description.schemas["Request"]) != []
    assert description.check_reply("post", "/v1/query", server.http.post(request_)) == 400


def test_every_endpoint_replies_as_described(start):
    server = start(VALLEY, "--token", "sesame", "--max-batch", 2)
    description = Description(server)
    token = {"Authorization": "Bearer sesame"}
    for path, operations in description.document["paths"].items():
        [(method, operation)] = operations.items()
        codes = []
        for headers in [token, {}, token | {"Host": "other.example"}]:
            client = server.client()
            if method == "post":
                reply = client.post([{"type": "info"}, {}], headers)
            else:
                reply = client.get(path.replace("{name}", "valley"), headers)
            codes.append(description.check_reply(method, path, reply))
        without_token = 200 if operation.get("security") == [] else 401
        assert codes == [426 if path == "/v1/socket" else 200, without_token, 403]
    assert description.check_reply("post", "/v1/query", server.http.post([{}] * 3, token)) == 413
    missing = server.http.get("/v1/maps/none", token)
    assert description.check_reply("get", "/v1/maps/{name}", missing) == 404
