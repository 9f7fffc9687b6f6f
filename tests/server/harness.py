"""Starts the real program on a free loopback port, and talks to it."""

import http.client
import json
import os
import random
import signal
import socket
import subprocess
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlsplit

import websocket
from prometheus_client.parser import text_string_to_metric_families

ROOT = Path(__file__).resolve().parents[2]
PROGRAM = os.environ.get("CAIRNWAY", str(ROOT / "build/release/cairnway"))
VALLEY = ROOT / "examples/valley.txt"
SQUARE = [[0, 0], [1000, 0], [1000, 1000], [0, 1000]]
# No test waits this long unless it is about to fail.
PATIENCE = 60


def wait_until(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.01)


def run(*words, stdin=None):
    command = [PROGRAM, *map(str, words)]
    return subprocess.run(command, input=stdin, capture_output=True, text=True, timeout=PATIENCE)


def failure_to_start(*words):
    """The one line with which the server refuses these options."""
    result = run("serve", "--port", 0, *words)
    assert (result.returncode, result.stdout, result.stderr.count("\n")) == (2, "", 1)
    return result.stderr


@dataclass
class Reply:
    code: int
    headers: http.client.HTTPMessage
    body: bytes

    @property
    def json(self):
        return json.loads(self.body)

    def is_refusal(self, code, words):
        assert (self.code, self.json["status"]) == (code, "error"), self.body
        assert words in self.json["message"]
        return True


class Client:
    """One HTTP connection, which is kept alive."""

    def __init__(self, port):
        self.connection = http.client.HTTPConnection("127.0.0.1", port, timeout=PATIENCE)

    def send(self, message, headers=None):
        body = message if isinstance(message, bytes) else json.dumps(message).encode()
        self.connection.request("POST", "/v1/query", body, headers or {})
        return self

    def receive(self):
        response = self.connection.getresponse()
        return Reply(response.status, response.headers, response.read())

    def post(self, message, headers=None):
        return self.send(message, headers).receive()

    def get(self, path, headers=None, method="GET"):
        self.connection.request(method, path, headers=headers or {})
        return self.receive()

    def hang_up(self):
        self.connection.close()

    def ask(self, type, **fields):
        return self.post({"type": type, **fields}).json

    def do(self, type, **fields):
        answer = self.ask(type, **fields)
        assert answer["status"] == "ok", answer
        return answer


class Socket:
    """One WebSocket. Events that come before an answer are kept for `event`."""

    def __init__(self, port, path="/v1/socket", **options):
        address = f"ws://127.0.0.1:{port}{path}"
        self.connection = websocket.create_connection(
            address, PATIENCE, skip_utf8_validation=True, **options
        )
        self.events = []

    def send(self, message):
        self.connection.send(json.dumps(message))

    def receive(self):
        return json.loads(self.connection.recv())

    def answer(self):
        while "event" in (message := self.receive()):
            self.events.append(message)
        return message

    def event(self):
        return self.events.pop(0) if self.events else self.receive()

    def ask(self, type, **fields):
        self.send({"type": type, **fields})
        return self.answer()

    do = Client.do

    def hang_up(self):
        self.connection.shutdown()

    def close_code(self):
        opcode, data = self.connection.recv_data()
        assert opcode == websocket.ABNF.OPCODE_CLOSE
        return int.from_bytes(data[:2], "big")


class Server:
    def __init__(self, *words, **process_options):
        self.errors = tempfile.TemporaryFile("a+")
        self.process = subprocess.Popen(
            [PROGRAM, "serve", "--port", "0", *map(str, words)],
            stdout=subprocess.PIPE,
            stderr=self.errors,
            text=True,
            **process_options,
        )
        self.address = self.process.stdout.readline().strip()
        assert self.address, self.error_text()
        self.port = urlsplit(self.address).port
        self.clients = []
        self.http = self.client()

    def client(self):
        self.clients.append(Client(self.port))
        return self.clients[-1]

    def socket(self, *path, **options):
        self.clients.append(Socket(self.port, *path, **options))
        return self.clients[-1]

    def raw(self):
        return socket.create_connection(("127.0.0.1", self.port), PATIENCE)

    def metric(self, name, **labels):
        client = Client(self.port)
        text = client.get("/metrics").body.decode()
        client.connection.close()
        return sum(
            sample.value
            for family in text_string_to_metric_families(text)
            for sample in family.samples
            if sample.name == f"cairnway_{name}" and labels.items() <= sample.labels.items()
        )

    def error_text(self):
        self.errors.seek(0)
        return self.errors.read()

    def kill(self):
        """Ends it with SIGKILL, and checks that nothing else had."""
        self.process.kill()
        assert self.process.wait() == -signal.SIGKILL, self.error_text()

    def stop(self):
        """Ends it with SIGTERM. A sanitizer that has found something makes this fail."""
        for client in self.clients:
            client.hang_up()
        self.process.terminate()
        assert self.process.wait(PATIENCE) == 0, self.error_text()


def read_to_end(connection):
    data = b""
    try:
        while more := connection.recv(1 << 16):
            data += more
    except ConnectionResetError:
        pass
    return data


def rough_rows(side):
    generator = random.Random(side)
    return ["".join(generator.choices("123456789", k=side)) for _ in range(side)]


def long_request(searches=3000):
    """On `rough_rows(512)` this many searches of the whole map take tens of seconds."""
    places = [[index % 512, index * 7 % 509] for index in range(searches)]
    fields = {"starts": places, "goals": places, "method": "dijkstra", "summary": True}
    return {"type": "matrix", "map": "rough", **fields}


def crossing_bars(count=1900):
    """Thin outlines within `SQUARE`, which cross millions of times and take long to mesh."""
    heights = [1 + index / 2 for index in range(count)]
    bars = [[[1, y], [999, y], [999, y + 0.1], [1, y + 0.1]] for y in heights]
    return bars + [[point[::-1] for point in bar] for bar in bars]


class Gate:
    """A wall with one gap, which each edit moves. So a revision says what a path must cost."""

    SIDE = 31
    PATH = {"type": "path", "map": "gate", "start": [0, 0], "goal": [2, 0], "diagonal": "never"}

    @classmethod
    def load(cls, client):
        client.do("load", map="gate", grid=["..."] + [".#."] * (cls.SIDE - 1))

    @classmethod
    def edit_to(cls, revision):
        changes = [[1, (revision - 1) % cls.SIDE, "#"], [1, revision % cls.SIDE, "."]]
        return {"type": "edit", "map": "gate", "set": changes}

    @classmethod
    def check(cls, answer):
        assert answer["status"] == "ok", answer
        assert answer["cost"] == 2 + 2 * (answer["revision"] % cls.SIDE), answer
        return answer["revision"]
