"""Time Cairnway's readers beside the usual Python reader of each format.

Usage: python_readers.py BENCH_FORMATS FOLDER [WORD...]

Makes files in FOLDER that it lacks, and times those whose names hold a WORD. Each format is
timed at two sizes, one ten times the other. Needs numpy, pandas, scipy, networkx, pytmx, pillow
and rasterio.
"""

import json
import subprocess
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import networkx
import numpy
import pandas
import pytmx
import rasterio
import sample_files as make
import scipy.io
from PIL import Image


@dataclass
class Case:
    """One format: how to make a file of it at a scale, and how Python users read it."""

    name: str
    write: Callable[[Path, int], None]
    peer: str
    read: Callable[[Path], object]


def read_band(path: Path) -> object:
    with rasterio.open(path) as raster:
        return raster.read(1)


def read_json(path: Path) -> object:
    return json.loads(path.read_bytes())


def read_tmx(path: Path) -> object:
    return pytmx.TiledMap(str(path))


CASES = [
    Case("zlib.tmx", make.tiled_zlib, "pytmx", read_tmx),
    Case("csv.tmx", make.tiled_csv, "pytmx", read_tmx),
    Case("level.ldtk", make.ldtk, "json", read_json),
    Case(
        "snap.txt",
        make.snap,
        "pandas",
        lambda path: pandas.read_csv(path, sep="\t", comment="#"),
    ),
    Case("names.csv", make.named_edges, "pandas", pandas.read_csv),
    Case("quoted.csv", make.quoted_edges, "pandas", pandas.read_csv),
    Case(
        "matrix.csv",
        make.matrix,
        "pandas",
        lambda path: pandas.read_csv(path, index_col=0),
    ),
    Case(
        "net.tntp",
        make.tntp,
        "pandas",
        lambda path: pandas.read_csv(path, sep="\t", skiprows=3),
    ),
    Case("streets.graphml", make.graphml, "NetworkX", networkx.read_graphml),
    Case("cities.gml", make.gml, "NetworkX", networkx.read_gml),
    Case("lines.geojson", make.geojson, "json", read_json),
    Case(
        "sparse.mtx",
        make.matrix_market,
        "SciPy",
        lambda path: scipy.io.mmread(path).tocsr(),
    ),
    Case(
        "costs.asc",
        make.esri_ascii,
        "NumPy",
        lambda path: numpy.loadtxt(path, skiprows=5),
    ),
    Case("costs.tif", make.geotiff, "rasterio", read_band),
    Case("costs.npy", make.npy, "NumPy", numpy.load),
    Case("maze.png", make.maze, "Pillow", lambda path: numpy.asarray(Image.open(path))),
]


def our_seconds(program: str, path: Path) -> float:
    return float(subprocess.check_output([program, "--time", str(path)]))


def peer_seconds(case: Case, path: Path) -> float:
    times = []
    for _ in range(2):
        start = time.perf_counter()
        case.read(path)
        times.append(time.perf_counter() - start)
    return min(times)


def main() -> None:
    program, folder, *words = sys.argv[1:]
    files = {
        (case.name, scale): Path(folder) / f"x{scale}-{case.name}"
        for case in CASES
        for scale in (1, 10)
    }
    print("| file | MB | Cairnway ms | ten times as large takes | peer | peer ms | ratio |")
    print("| --- | --- | --- | --- | --- | --- | --- |")
    for case in CASES:
        small, large = files[case.name, 1], files[case.name, 10]
        for path, scale in ((small, 1), (large, 10)):
            if not path.exists():
                case.write(path, scale)
        if words and not any(word in case.name for word in words):
            continue
        ours, peer = our_seconds(program, large), peer_seconds(case, large)
        print(
            f"| {case.name} | {large.stat().st_size / 1e6:.1f} | {ours * 1e3:.1f} "
            f"| {ours / our_seconds(program, small):.1f}x | {case.peer} | {peer * 1e3:.1f} "
            f"| {peer / ours:.1f}x |",
            flush=True,
        )


if __name__ == "__main__":
    main()
