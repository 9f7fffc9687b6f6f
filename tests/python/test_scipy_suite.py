"""Runs the installed SciPy's own tests of its shortest paths against cairnway.csgraph."""

import pytest
from scipy.sparse.csgraph.tests import test_shortest_path as suite

from cairnway import csgraph

# The tests that only pin a quirk of SciPy's implementation, which docs/python-csgraph.md lists.
QUIRKS = {"test_predecessors": "it pins which of two equally cheap routes is described"}
# These call only functions that cairnway.csgraph does not replace.
ELSEWHERE = "test_yen"


@pytest.fixture(autouse=True)
def use_cairnway(monkeypatch):
    for name in ("shortest_path", "dijkstra", "bellman_ford", "johnson"):
        monkeypatch.setattr(suite, name, getattr(csgraph, name))


for name, test in vars(suite).items():
    if name.startswith("test_") and not name.startswith(ELSEWHERE):
        globals()[name] = pytest.mark.xfail(reason=QUIRKS[name])(test) if name in QUIRKS else test
