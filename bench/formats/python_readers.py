"""Time Cairnway's readers beside the usual Python reader of each format, on one thread.

Usage: python_readers.py BENCH_FORMATS FOLDER [WORD...]

Makes the files that FOLDER lacks, and times those whose names hold a WORD. Each format is timed
at two sizes, one ten times the other.
"""

import json
import subprocess
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import networkx
import numpy
import pandas
import pytmx
import rasterio
import sample_files as make
import scipy.io
from PIL import Image
from scipy.sparse import csr_array
from threadpoolctl import threadpool_limits

PASSES = 3


@dataclass
class Case:
    """One format: how to make a file of it at a scale, and how Python users read it.

    `finish` is the least that makes the reader's result fit for SciPy's or scikit-image's searches.
    """

    name: str
    write: Callable[[Path, int], None]
    peer: str
    read: Callable[[Path], Any]
    finish: Callable[[Any], object] | None = None


def read_band(path: Path) -> object:
    with rasterio.open(path) as raster:
        return raster.read(1)


def read_json(path: Path) -> object:
    return json.loads(path.read_bytes())


def read_tmx(path: Path) -> object:
    return pytmx.TiledMap(str(path))


def read_pixels(path: Path) -> object:
    return numpy.asarray(Image.open(path))


def rows_of_pairs(table: pandas.DataFrame) -> object:
    return csr_array((numpy.ones(len(table)), (table[0], table[1])))


def rows_of_names(table: pandas.DataFrame) -> object:
    nodes, _ = pandas.factorize(pandas.concat([table["from"], table["to"]]))
    return csr_array((table["length"], (nodes[: len(table)], nodes[len(table) :])))


def rows_of_links(table: pandas.DataFrame) -> object:
    return csr_array((table["length"], (table["init_node"], table["term_node"])))


def costs_with_walls(values: Any) -> object:
    return numpy.where(values > 0, values, numpy.float32(numpy.inf))


def open_pixels(greys: Any) -> object:
    return greys >= 128


read_pairs = partial(pandas.read_csv, sep="\t", comment="#", header=None)
read_links = partial(pandas.read_csv, sep="\t", skiprows=3)
read_square = partial(pandas.read_csv, index_col=0)
read_esri = partial(numpy.loadtxt, skiprows=5)

CASES = [
    Case("zlib.tmx", make.tiled_zlib, "pytmx", read_tmx),
    Case("csv.tmx", make.tiled_csv, "pytmx", read_tmx),
    Case("level.ldtk", make.ldtk, "json", read_json),
    Case("snap.txt", make.snap, "pandas", read_pairs, rows_of_pairs),
    Case("names.csv", make.named_edges, "pandas", pandas.read_csv, rows_of_names),
    Case("quoted.csv", make.quoted_edges, "pandas", pandas.read_csv, rows_of_names),
    Case("matrix.csv", make.matrix, "pandas", read_square, csr_array),
    Case("net.tntp", make.tntp, "pandas", read_links, rows_of_links),
    Case("streets.graphml", make.graphml, "NetworkX", networkx.read_graphml),
    Case("cities.gml", make.gml, "NetworkX", networkx.read_gml),
    Case("lines.geojson", make.geojson, "json", read_json),
    Case("sparse.mtx", make.matrix_market, "SciPy", scipy.io.mmread, csr_array),
    Case("costs.asc", make.esri_ascii, "NumPy", read_esri, costs_with_walls),
    Case("plain.tif", make.geotiff, "rasterio", read_band, costs_with_walls),
    Case("lzw.tif", partial(make.geotiff, compress="lzw"), "rasterio", read_band, costs_with_walls),
    Case("costs.npy", make.npy, "NumPy", numpy.load, costs_with_walls),
    Case("maze.png", make.maze, "Pillow", read_pixels),
    Case("floor.png", make.floor_plan, "Pillow", read_pixels, open_pixels),
    Case("floor.pgm", make.floor_plan, "Pillow", read_pixels, open_pixels),
]


def our_seconds(program: str, path: Path) -> float:
    return float(subprocess.check_output([program, "--time", str(path)]))


def peer_seconds(case: Case, path: Path) -> tuple[float, float]:
    """The best times to the end of the reader, and to the end of what finishes its result."""
    read, finished = [], []
    for _ in range(PASSES):
        start = time.perf_counter()
        result = case.read(path)
        read.append(time.perf_counter() - start)
        if case.finish:
            case.finish(result)
        finished.append(time.perf_counter() - start)
        del result
    return min(read), min(finished)


def row_of(case: Case, program: str, folder: Path) -> list[str]:
    small, large = folder / f"x1-{case.name}", folder / f"x10-{case.name}"
    for path, scale in ((small, 1), (large, 10)):
        if not path.exists():
            case.write(path, scale)
    ours = our_seconds(program, large)
    read, finished = peer_seconds(case, large)
    return [
        case.name,
        f"{large.stat().st_size / 1e6:.1f}",
        f"{ours * 1e3:.1f}",
        f"{ours / our_seconds(program, small):.1f}x",
        case.peer,
        f"{read * 1e3:.1f}",
        f"{read / ours:.1f}x",
        f"{finished * 1e3:.1f}" if case.finish else "",
        f"{finished / ours:.1f}x" if case.finish else "",
    ]


def print_row(cells: list[str]) -> None:
    print("|", " | ".join(cells), "|", flush=True)


def main() -> None:
    program, folder, *words = sys.argv[1:]
    headings = ["file", "MB", "Cairnway ms", "over a tenth", "peer", "read ms", "ratio"]
    headings += ["finished ms", "ratio"]
    print_row(headings)
    print_row(["---"] * len(headings))
    with threadpool_limits(1):
        for case in CASES:
            if not words or any(word in case.name for word in words):
                print_row(row_of(case, program, Path(folder)))


if __name__ == "__main__":
    main()
