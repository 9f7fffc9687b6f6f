import os
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from cairnway import Graph, Grid, Mesh, rc, xy


def chain(count):
    return Graph.from_arrays(np.arange(count), np.arange(1, count + 1))


def grid_and_edits():
    grid, wall = Grid.from_costs(np.ones((64, 64))), rc(np.arange(63), 32)
    edits = [lambda tile=tile: grid.edit([(wall, tile)]) for tile in ("wall", 1.0)]
    return lambda: grid.find_path(xy(0, 0), xy(63, 0)).cost, [edits[0], grid.prepare, edits[1]]


def graph_and_edits():
    graph = chain(500)
    edits = [lambda weight=weight: graph.set_weights(np.full(500, weight)) for weight in (0.5, 1)]
    return lambda: graph.find_path(0, 500).cost, [edits[0], graph.prepare, edits[1]]


def mesh_and_edits():
    mesh = Mesh.from_shapes([[(0, 0), (9, 0), (9, 9), (0, 9)]])
    edits = [
        lambda: mesh.add_obstacle([(4, 2), (5, 2), (5, 7), (4, 7)]),
        mesh.prepare,
        lambda: mesh.edit(remove_obstacles=mesh.obstacles),
    ]
    return lambda: round(mesh.find_path((1, 4), (8, 4)).cost, 9), edits


@pytest.mark.parametrize("make", [grid_and_edits, graph_and_edits, mesh_and_edits])
def test_searches_see_each_edit_whole_or_not_at_all(make):
    search, edits = make()
    possible = {(edit(), search())[1] for edit in edits}
    assert len(possible) == 2
    done = threading.Event()

    def keep_searching():
        seen = {search()}
        while not done.is_set():
            seen.add(search())
        return seen

    with ThreadPoolExecutor() as pool:
        searchers = [pool.submit(keep_searching) for _ in range(3)]
        try:
            for edit in edits * 30:
                edit()
        finally:
            done.set()
    assert all(searcher.result() <= possible for searcher in searchers)


def test_the_gil_is_released():
    grid, ticks, done = Grid.from_costs(np.ones((500, 500))), [0], threading.Event()

    def tick():
        while not done.wait(0.0001):
            ticks[0] += 1

    # With so long an interval, the other thread runs only while a call has let go of the GIL.
    interval = sys.getswitchinterval()
    sys.setswitchinterval(100)
    thread = threading.Thread(target=tick)
    try:
        thread.start()
        before = ticks[0]
        for _ in range(200):
            if ticks[0] == before:
                grid.find_path(xy(0, 0), xy(499, 499), method="dijkstra")
        assert ticks[0] > before
    finally:
        done.set()
        sys.setswitchinterval(interval)
        thread.join()


def test_ctrl_c_interrupts_work_that_would_take_many_minutes():
    graph = chain(500_000)
    timer = threading.Timer(0.05, os.kill, (os.getpid(), signal.SIGINT))
    with pytest.raises(KeyboardInterrupt):
        timer.start()
        graph.fewest_neighbours(10**9)
    # An edit waits for the work, so it returns only if that has been cancelled.
    graph.edit([(0, 1, 5)])
    assert graph.cost(0, 2) == 6


def test_the_answers_do_not_depend_on_the_threads():
    random = np.random.default_rng(0)
    graph = Graph.from_arrays(*random.integers(0, 400, (2, 3000)), random.random(3000))
    assert np.array_equal(graph.matrix(threads=1), graph.matrix(threads=3))


def test_python_exits_cleanly_while_a_daemon_thread_searches():
    program = """
import threading, cairnway
grid, started = cairnway.Grid.from_rows(["." * 99] * 99), threading.Event()
def search():
    while grid.flow_field(cairnway.xy(0, 0)):
        started.set()
threading.Thread(target=search, daemon=True).start()
started.wait()
"""
    finished = subprocess.run([sys.executable, "-c", program], capture_output=True, check=False)
    assert (finished.returncode, finished.stderr) == (0, b"")
