"""Tables and batches on a real Dask cluster, whose processes this test starts on loopback."""

import json
import os
import signal
from pathlib import Path

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from distributed import Client, LocalCluster, WorkerPlugin

from cairnway import Graph, Grid, InputError, cluster, rc


@pytest.fixture(scope="module")
def client():
    settings = {"n_workers": 2, "threads_per_worker": 1, "dashboard_address": None}
    with LocalCluster(host="127.0.0.1", **settings) as local, Client(local) as connected:
        yield connected


def death_on_the_way(marker):
    """A plugin whose worker kills itself as it begins a part, unless one has done so already."""

    class Death(WorkerPlugin):
        def transition(self, key, start, finish, **_):
            if finish == "executing" and key.endswith("part-00003") and not Path(marker).exists():
                Path(marker).write_text(str(os.getpid()))
                os.kill(os.getpid(), signal.SIGKILL)

    return Death()


def test_a_table_is_whole_though_a_worker_is_killed(client, tmp_path):
    graph = Graph.from_networkx(nx.grid_2d_graph(15, 15))
    graph.prepare()
    marker = tmp_path / "killed"
    client.register_plugin(death_on_the_way(marker), name="death")
    parts = cluster.write_matrix(client, graph, tmp_path / "table", format="npy", part_size=20)
    client.unregister_worker_plugin("death")
    assert int(marker.read_text()) not in client.run(os.getpid).values()
    assert len(parts) == 12
    assert sorted((tmp_path / "table").iterdir()) == [tmp_path / "table/_SUCCESS", *parts]
    assert np.array_equal(np.concatenate([np.load(part) for part in parts]), graph.matrix())


def test_a_batch_keeps_its_order(client, tmp_path):
    random = np.random.default_rng(0)
    grid = Grid.from_occupancy(random.random((30, 40)) < 0.25)
    starts, goals = (rc(random.integers(0, 30, (50, 2))) for _ in range(2))
    parts = cluster.write_paths(client, grid, tmp_path, starts, goals, diagonal="never")
    table = pd.concat(map(pd.read_csv, parts))
    paths = grid.find_paths(starts, goals, diagonal="never")
    assert len(parts) > 1 and table["trip"].tolist() == list(range(50))
    assert table["status"].tolist() == [path.status for path in paths]
    assert table["cost"].fillna(np.inf).tolist() == [path.cost for path in paths]
    assert table["path"].map(json.loads).tolist() == [path.xy.tolist() for path in paths]


def test_a_failure_is_raised_and_nothing_is_overwritten(client, tmp_path):
    graph = Graph.from_edges([("a", "b", -1)])
    with pytest.raises(InputError, match="negative weight"):
        cluster.write_paths(client, graph, tmp_path, ["a"], ["b"], method="dijkstra")
    assert list(tmp_path.iterdir()) == []
    (part,) = cluster.write_matrix(client, graph, tmp_path, ["a"])
    assert part.read_text() == "start,a,b\na,0,-1\n"
    with pytest.raises(FileExistsError):
        cluster.write_matrix(client, graph, tmp_path)
