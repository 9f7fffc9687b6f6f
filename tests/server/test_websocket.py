"""Messages, subscriptions, scratch maps and shared crowds."""

import math
from concurrent.futures import ThreadPoolExecutor

from harness import SQUARE, VALLEY, Gate, crossing_bars, rough_rows, wait_until

HALL = ["." * 12] * 5


def test_messages_are_answered_in_order_even_after_bad_ones(start):
    client = start().socket()
    Gate.load(client)
    for revision in range(1, 30):
        client.send(Gate.edit_to(revision))
        client.connection.send("{nonsense")
        client.send([Gate.PATH] * 2)
    for revision in range(1, 30):
        assert client.receive()["revision"] == revision
        assert "JSON" in client.receive()["message"]
        assert [Gate.check(answer) for answer in client.receive()] == [revision] * 2


def test_long_messages_pass_both_ways(start):
    client = start().socket()
    client.do("load", grid=rough_rows(300))
    assert len(client.do("flow-field", goal=[0, 0])["costs"]) == 300


def test_a_subscriber_gets_exactly_the_edits_after_its_answer(start):
    server = start()
    Gate.load(server.http)
    last = 400

    def follow(_):
        client = server.socket()
        first = client.do("subscribe")["revision"]
        assert client.events == []
        for revision in range(first + 1, last + 1):
            request = Gate.edit_to(revision)
            assert client.event() == dict(
                event="edit", map="gate", revision=revision, request=request
            )
        client.connection.close()

    with ThreadPoolExecutor(8) as pool:
        followers = []
        for revision in range(1, last + 1):
            server.http.do(**Gate.edit_to(revision))
            assert server.http.ask("edit", set=[[9, 0, "#"]])["status"] == "out-of-bounds"
            if revision % 50 == 1:
                followers.append(pool.submit(follow, revision))
        for follower in followers:
            follower.result()


def test_subscriptions_follow_a_name_until_it_is_unloaded(start):
    server = start(VALLEY)
    http, client = server.http, server.socket()
    Gate.load(http)
    assert "did you mean 'edits'" in client.ask("subscribe", map="gate", events=["edit"])["message"]
    client.do("subscribe", map="gate", events=["edits"])
    client.do("subscribe", map="valley")
    client.do("unsubscribe", map="valley")
    http.do("edit", map="valley", set=[[0, 0, "#"]])
    http.do("crowd", map="gate", agents=[{"start": [0, 0]}])
    Gate.load(http)
    http.do(**Gate.edit_to(1))
    http.do("unload", map="gate")
    Gate.load(http)
    http.do(**Gate.edit_to(1))
    client.do("maps")
    assert [(event["event"], event.get("revision")) for event in client.events] == [
        ("load", 0),
        ("edit", 1),
        ("unload", None),
    ]


def test_a_scratch_map_lasts_while_a_socket_uses_it_and_disturbs_nobody(start):
    server = start(VALLEY)
    first, second = server.socket(), server.socket()
    assert first.do("load", map="~game", copy="valley", replace=False)["created"]
    first.do("edit", map="~game", set=[[0, 0, "#"]])
    joined = second.do("load", map="~game", grid=["."], replace=False)
    assert (joined["created"], joined["revision"]) == (False, 1)
    assert server.http.do("info")["revision"] == 0
    assert [one["map"] for one in server.http.do("maps")["maps"]] == ["valley"]
    assert "WebSocket" in server.http.ask("load", map="~mine", grid=["."])["message"]
    first.do("load", map="~mine", grid=["."])
    first.connection.close()
    wait_until(lambda: server.metric("scratch_maps") == 1)
    second.do("info", map="~game")
    second.connection.sock.close()
    wait_until(lambda: server.metric("scratch_maps") == 0)


def test_no_refusal_gives_away_the_name_of_a_scratch_map(start):
    server = start()
    server.socket().do("load", map="~secret", grid=["."])
    other = server.socket()
    for guess in ["~", "~secrex"]:
        refusals = [other.ask(type, map=guess) for type in ["info", "subscribe", "unload"]]
        refusals.append(other.ask("load", map="~copy", copy=guess))
        refusals.append(server.http.get(f"/v1/maps/{guess}").json)
        assert {one["message"] for one in refusals} == {f"there is no scratch map '{guess}'"}


def test_a_long_edit_holds_up_no_subscriber_and_no_other_map(start):
    server = start("--threads", 1, "--max-seconds", 600)
    editor, follower, leaver = (server.socket() for _ in range(3))
    editor.do("load", map="~yard", polygons=[SQUARE])
    leaver.do("load", map="~other", grid=["."])
    editor.send({"type": "edit", "map": "~yard", "add_obstacles": crossing_bars()})
    wait_until(lambda: server.metric("requests_running", lane="edits") == 1)

    def an_edit_waits():
        # One that comes while the long edit is still being parsed is answered at once.
        server.client().send({"type": "edit", "map": "~yard", "remove_obstacles": [99]})
        return server.metric("requests_running", lane="edits") >= 2

    wait_until(an_edit_waits)
    server.socket().send({"type": "load", "map": "~yard", "grid": ["."]})
    wait_until(lambda: server.metric("requests_running", lane="bulk") == 1)
    assert follower.do("subscribe", map="~yard")["revision"] == 0
    follower.do("load", map="~third", grid=["."])
    follower.do("unload", map="~third")
    leaver.hang_up()
    wait_until(lambda: server.metric("scratch_maps") == 1)
    assert server.http.do("info", map="~yard")["revision"] == 0
    server.kill()


def test_subscribers_may_leave_while_their_map_is_unloaded(start):
    server = start()
    for _ in range(50):
        server.http.do("load", grid=["."])
        clients = [server.socket() for _ in range(4)]
        for client in clients:
            client.do("subscribe")
        server.http.send({"type": "unload"})
        for client in clients[1:]:
            client.hang_up()
        assert server.http.receive().code == 200
        assert clients[0].event()["event"] == "unload"
        clients[0].hang_up()


def test_the_server_steps_a_crowd_that_two_clients_share(start):
    server = start()
    first, second = server.socket(), server.socket()
    first.do("load", grid=HALL)
    first.do("crowd", agents=[{"start": [1, 0], "speed": 3}])
    for client in [first, second]:
        client.do("subscribe", events=["agents"])
    first.do("crowd-run", rate=120, dt=0.1)
    server.http.do("edit", set=[[5, y, "#"] for y in range(4)])
    second.do("crowd-order", agents=[0], goal=[10, 0])
    for client in [first, second]:
        track = []
        while (event := client.event())["states"] != ["arrived"]:
            track += event["positions"]
        assert math.dist(event["positions"][0], [10, 0]) < 0.5
        assert all(y > 3.5 for x, y in track if abs(x - 5) < 0.5), "it goes round the new wall"
        assert event["revision"] == 1 and track
    first.do("crowd-drop")
    while (event := second.event())["event"] == "agents":
        pass
    assert event == {"event": "crowd-drop", "map": "map", "crowd": "crowd"}


def test_a_crowd_that_is_stopped_moves_only_when_asked(start):
    server = start()
    http, client = server.http, server.socket()
    http.do("load", grid=HALL)
    assert "no crowd" in http.ask("crowd-run")["message"]
    for name in ["stopped", "running"]:
        http.do("crowd", crowd=name, agents=[{"start": [1, 1], "goal": [10, 1], "speed": 0.5}])
        http.do("crowd-run", crowd=name, rate=120)
    assert "'rate'" in http.ask("crowd-run", rate=1000)["message"]
    assert "dt" in http.ask("crowd-run", dt=-1)["message"]
    http.do("crowd-run", crowd="stopped", rate=0)
    client.do("subscribe")
    assert {client.event()["crowd"] for _ in range(10)} == {"running"}
    stepped = http.do("crowd-step", crowd="stopped", dt=0.5)
    while (event := client.event())["crowd"] != "stopped":
        pass
    assert event["positions"] == stepped["positions"]
