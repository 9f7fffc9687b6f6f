"""`--terrain`, which gives a level its costs once for all clients."""

import json

from harness import failure_to_start, run

LEVEL = """<map orientation="orthogonal" width="3" height="1" tilewidth="8" tileheight="8">
  <tileset firstgid="1" name="land" tilecount="2" tilewidth="8" tileheight="8">
    <tile id="0" type="Grass"/><tile id="1" type="Water"/>
  </tileset>
  <layer name="Ground" width="3" height="1"><data encoding="csv">1,2,1</data></layer>
</map>"""
ACROSS = {"type": "path", "start": [0, 0], "goal": [2, 0], "cells": True}


def test_requests_need_no_terrain_and_may_still_override_it(start, tmp_path):
    level = tmp_path / "level.tmx"
    level.write_text(LEVEL)
    assert "--terrain" in start(level).http.ask(**ACROSS)["message"]
    words = [level, "--terrain", "Water=5"]
    assert json.loads(run("query", *words, stdin=json.dumps(ACROSS)).stdout)["cost"] == 6
    server = start(*words, "--data", tmp_path / "data")
    assert server.http.do(**ACROSS)["cost"] == 6
    assert server.http.ask(**ACROSS, terrain={"Water": "wall"})["status"] == "unreachable"
    server.http.do("edit", set=[[2, 0, "Water"]], cells=True)
    server.kill()
    assert start(*words, "--data", tmp_path / "data").http.do(**ACROSS)["cost"] == 10


def test_a_terrain_that_cannot_be_honoured_is_refused(tmp_path):
    (tmp_path / "level.tmx").write_text(LEVEL)
    (tmp_path / "roads.csv").write_text("from,to,weight\na,b,1\n")
    assert "'Water'" in failure_to_start(tmp_path / "level.tmx", "--terrain", "Watr=5")
    assert "'roads' is a graph" in failure_to_start(tmp_path / "roads.csv", "--terrain", "a=5")
    assert "needs a MAP" in failure_to_start("--terrain", "Water=5")
