"""A map that has run out of memory gives no answer from what may be half made."""

import subprocess
import sys

import pytest

SHORT_OF_MEMORY = """
import resource
import numpy as np
import pytest
from cairnway import DamagedMapError, Grid, xy

grid = Grid.from_occupancy(np.zeros((4000, 4000), np.uint8))
grid[xy(1, 0)] = "wall"
before = resource.getrlimit(resource.RLIMIT_AS)
with open("/proc/self/statm") as sizes:
    used = int(sizes.read().split()[0]) * resource.getpagesize()
resource.setrlimit(resource.RLIMIT_AS, (used + (8 << 20), before[1]))
with pytest.raises(MemoryError):
    grid.flow_field(xy(0, 0))
resource.setrlimit(resource.RLIMIT_AS, before)

with pytest.raises(DamagedMapError, match="copy"):
    grid.find_path(xy(0, 0), xy(2, 0))
assert grid.copy().find_path(xy(0, 0), xy(2, 0)).cost == 4
"""


@pytest.mark.skipif(sys.platform != "linux", reason="it reads its own size from /proc")
def test_a_map_that_ran_out_of_memory_refuses_but_its_copy_has_its_edits():
    subprocess.run([sys.executable, "-c", SHORT_OF_MEMORY], check=True)
