"""Holds many connections open under a stream of edits, and checks every answer and event.

Usage: soak.py [--seconds N] [--connections N]
"""

import argparse
import re
import resource
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from harness import Gate, Server

EDITS_A_SECOND = 10
SECONDS_BETWEEN_QUERIES = 2
# Of the sockets, which are half of the connections.
SUBSCRIBING_SHARE = 5
# Each of the allocator's arenas creeps up to its own peak.
MEGABYTES_OF_SETTLING = 5
QUERIES = [Gate.PATH, Gate.PATH | {"planner": "a"}, Gate.PATH | {"method": "indexed"}]


def resident_megabytes(server):
    status = Path(f"/proc/{server.process.pid}/status").read_text()
    return int(re.search(r"VmRSS:\s+(\d+)", status)[1]) / 1024


class Soak:
    def __init__(self, server, seconds):
        self.server = server
        self.end = time.monotonic() + seconds
        self.acknowledged = 0

    def rounds(self, period):
        while (started := time.monotonic()) < self.end:
            yield
            time.sleep(max(0, started + period - time.monotonic()))

    def edit(self):
        client = self.server.client()
        for _ in self.rounds(1 / EDITS_A_SECOND):
            revision = self.acknowledged + 1
            assert client.do(**Gate.edit_to(revision))["revision"] == revision
            self.acknowledged = revision
            if revision % 40 == 0:
                client.do("prepare", map="gate", diagonal="never")

    def query(self, clients, receive):
        """Has a query under way on every connection at once. Returns how many were answered."""
        count = 0
        for _ in self.rounds(SECONDS_BETWEEN_QUERIES):
            least = self.acknowledged
            for id, client in enumerate(clients, count):
                client.send(QUERIES[id % len(QUERIES)] | {"id": id})
            for id, client in enumerate(clients, count):
                answer = receive(client)
                assert answer["id"] == id and Gate.check(answer) >= least
            count += len(clients)
        return count

    def come_and_go(self):
        """Visitors with a running crowd each, half of whom vanish without a word."""
        for count, _ in enumerate(self.rounds(0.5)):
            visitor, name = self.server.socket(), f"~{count % 3}"
            visitor.do("load", map=name, grid=["." * 9] * 9)
            visitor.do("subscribe", map=name)
            visitor.do("crowd", map=name, agents=[{"start": [1, 1], "goal": [7, 7]}])
            visitor.do("crowd-run", map=name, rate=60)
            visitor.do("edit", map=name, set=[[4, 4, "#"]])
            while visitor.event()["revision"] < 1:
                pass
            if count % 2:
                visitor.connection.close()
            visitor.connection.shutdown()

    def watch_memory(self):
        return [resident_megabytes(self.server) for _ in self.rounds(1)]


def check_events(client, subscribes):
    """A subscriber must have had each edit once, in order."""
    for event in client.events:
        client.last_event += 1
        assert subscribes and event["revision"] == client.last_event
    client.events.clear()


def soak(server, seconds, connections):
    Gate.load(server.http)
    clients = [server.client() for _ in range(connections // 2)]
    sockets = [server.socket() for _ in range(connections - len(clients))]
    subscribers = set(sockets[::SUBSCRIBING_SHARE])
    for client in sockets:
        client.last_event = client.do("subscribe")["revision"] if client in subscribers else 0

    def receive_on_socket(client):
        answer = client.answer()
        check_events(client, client in subscribers)
        return answer

    run = Soak(server, seconds)
    with ThreadPoolExecutor(5) as pool:
        over_http = pool.submit(run.query, clients, lambda client: client.receive().json)
        over_sockets = pool.submit(run.query, sockets, receive_on_socket)
        others = [pool.submit(run.edit), pool.submit(run.come_and_go)]
        memory = pool.submit(run.watch_memory).result()
        answers = over_http.result() + over_sockets.result()
        for other in others:
            other.result()
    for client in subscribers:
        client.send(Gate.PATH)
        receive_on_socket(client)
        assert client.last_event == run.acknowledged
    for client in sockets:
        client.connection.close()
    print(f"{answers} answers, {run.acknowledged} edits, each told to {len(subscribers)} clients")
    return memory


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=300)
    parser.add_argument("--connections", type=int, default=1000)
    parser.add_argument("--any-memory", action="store_true", help="for a sanitized server")
    options = parser.parse_args()
    most_files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    with tempfile.TemporaryDirectory() as data:
        # A sanitized server on a busy machine is slow, and here that is not what is being tested.
        server = Server("--data", data, "--idle-timeout", 3600, "--max-seconds", 3600)
        try:
            memory = soak(server, options.seconds, options.connections)
            server.stop()
        finally:
            server.process.kill()
    fifth = len(memory) // 5
    early, late = max(memory[fifth : 2 * fifth]), max(memory[-fifth:])
    print(f"{early:.1f} MB resident in the second fifth of the run, {late:.1f} MB in the last")
    assert options.any_memory or late - early < MEGABYTES_OF_SETTLING


if __name__ == "__main__":
    main()
