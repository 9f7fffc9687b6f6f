"""A map that has run out of memory gives no answer from what may be half made."""

import subprocess
import sys

import pytest

SHORT_OF_MEMORY = """
import resource
import numpy as np
import pytest
from cairnway import DamagedMapError, Graph, Grid, xy

grid = Grid.from_occupancy(np.zeros((4000, 4000), np.uint8))
grid[xy(1, 0)] = "wall"
graph = Graph.from_arrays(np.arange(2700), np.arange(1, 2701))
before = resource.getrlimit(resource.RLIMIT_AS)
with open("/proc/self/statm") as sizes:
    used = int(sizes.read().split()[0]) * resource.getpagesize()
resource.setrlimit(resource.RLIMIT_AS, (used + (8 << 20), before[1]))
with pytest.raises(MemoryError):
    grid.flow_field(xy(0, 0))
with pytest.raises(MemoryError):
    graph.matrix(threads=1)
resource.setrlimit(resource.RLIMIT_AS, before)

assert graph.find_path(0, 9).cost == 9
with pytest.raises(DamagedMapError, match="copy"):
    grid.find_path(xy(0, 0), xy(2, 0))
assert grid.copy().find_path(xy(0, 0), xy(2, 0)).cost == 4
"""


@pytest.mark.skipif(sys.platform != "linux", reason="it reads its own size from /proc")
def test_after_running_out_of_memory_a_graph_goes_on_and_a_grid_goes_on_as_its_copy():
    subprocess.run([sys.executable, "-c", SHORT_OF_MEMORY], check=True)
