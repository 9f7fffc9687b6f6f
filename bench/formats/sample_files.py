"""Write files of each format. At scale 1 each is at least as large as the largest public sample."""

import base64
import json
import math
import zlib
from collections.abc import Iterator
from pathlib import Path

import numpy
import rasterio
from numpy.typing import NDArray
from PIL import Image


def patches(cells: int, kinds: int, seed: int = 1) -> NDArray[numpy.uint32]:
    """A square of values from 0, in patches of four by four with a tenth of them scattered."""
    random = numpy.random.default_rng(seed)
    blocks = math.isqrt(cells) // 4
    values = random.integers(kinds, size=(blocks, blocks), dtype=numpy.uint32)
    values = values.repeat(4, axis=0).repeat(4, axis=1)
    scattered = random.random(values.shape) < 0.1
    values[scattered] = random.integers(kinds, size=scattered.sum())
    return values


def edges(nodes: int, count: int) -> Iterator[tuple[int, int, float]]:
    """Edges in the order of their first nodes, with weights of three decimals."""
    random = numpy.random.default_rng(1)
    starts = numpy.sort(random.integers(nodes, size=count))
    weights = random.integers(1000, 999_999, size=count) / 1000
    ends = random.integers(nodes, size=count)
    return zip(starts.tolist(), ends.tolist(), weights.tolist(), strict=True)


def write_tiled(path: Path, scale: int, compressed: bool) -> None:
    ground = patches(40_000 * scale, 48) + 1
    walls = patches(40_000 * scale, 100, seed=2)
    walls[walls > 20] = 0
    size = f'width="{len(ground)}" height="{len(ground)}"'
    text = f'<map orientation="orthogonal" {size} tilewidth="16" tileheight="16">'
    text += '<tileset firstgid="1" name="t" tilewidth="16" tileheight="16" tilecount="64"/>'
    for name, tiles in (("Ground", ground), ("Walls", walls)):
        if compressed:
            packed = base64.b64encode(zlib.compress(tiles.tobytes())).decode()
            data = f'encoding="base64" compression="zlib">{packed}'
        else:
            data = 'encoding="csv">' + ",".join(map(str, tiles.ravel().tolist()))
        text += f'<layer name="{name}" {size}><data {data}</data></layer>'
    path.write_text(text + "</map>")


def tiled_zlib(path: Path, scale: int) -> None:
    write_tiled(path, scale, compressed=True)


def tiled_csv(path: Path, scale: int) -> None:
    write_tiled(path, scale, compressed=False)


def ldtk(path: Path, scale: int) -> None:
    values = patches(6_000 * scale, 3)
    side = len(values)
    tiles = [
        {
            "px": [index % side * 16, index // side * 16],
            "src": [32, 48],
            "f": 0,
            "t": 7,
            "d": [1, index],
        }
        for index in range(side * side)
    ]
    layer = {
        "__identifier": "Collisions",
        "__type": "IntGrid",
        "__gridSize": 16,
        "__cWid": side,
        "__cHei": side,
        "intGridCsv": values.ravel().tolist(),
        "autoLayerTiles": tiles,
    }
    level = {
        "identifier": "A",
        "pxWid": side * 16,
        "pxHei": side * 16,
        "layerInstances": [layer],
    }
    path.write_text(json.dumps({"levels": [level]}))


def snap(path: Path, scale: int) -> None:
    rows = (f"{a}\t{b}\n" for a, b, _ in edges(82_000 * scale, 950_000 * scale))
    path.write_text("# FromNodeId\tToNodeId\n" + "".join(rows))


def named_edges(path: Path, scale: int) -> None:
    rows = (
        f"Town {a},Town {b},R{a % 97},{w}\n" for a, b, w in edges(3_200 * scale, 80_000 * scale)
    )
    path.write_text("from,to,road,length\n" + "".join(rows))


def quoted_edges(path: Path, scale: int) -> None:
    rows = (f'"Town {a}","Town {b}",{w}\n' for a, b, w in edges(3_200 * scale, 80_000 * scale))
    path.write_text('"from","to","length"\n' + "".join(rows))


def matrix(path: Path, scale: int) -> None:
    values = patches(100_000 * scale, 9000) + 1
    names = [f"n{index}" for index in range(len(values))]
    rows = (
        ",".join(map(str, [name, *row])) for name, row in zip(names, values.tolist(), strict=True)
    )
    path.write_text("\n".join([",".join(["", *names]), *rows]))


def tntp(path: Path, scale: int) -> None:
    nodes, links = 33_000 * scale, 75_000 * scale
    head = f"<NUMBER OF NODES> {nodes}\n<NUMBER OF LINKS> {links}\n<END OF METADATA>\n"
    head += "~\tinit_node\tterm_node\tcapacity\tlength\tfree_flow_time\tb\tpower\tspeed\t;\n"
    rows = (
        f"\t{a + 1}\t{b + 1}\t2880\t{w}\t2.26\t0.25\t4\t24\t;\n" for a, b, w in edges(nodes, links)
    )
    path.write_text(head + "".join(rows))


def graphml(path: Path, scale: int) -> None:
    nodes = 800 * scale
    keys = [
        ("node", "x"),
        ("node", "y"),
        ("edge", "length"),
        ("edge", "name"),
        ("edge", "geometry"),
    ]
    parts = ['<graphml xmlns="http://graphml.graphdrawing.org/xmlns">']
    parts += [f'<key id="{k}" for="{of}" attr.name="{k}" attr.type="string"/>' for of, k in keys]
    parts.append('<graph edgedefault="directed">')
    parts += [
        f'<node id="{5 * 10**9 + node}"><data key="x">{node / 7e4:.7f}</data>'
        f'<data key="y">{node / 9e4:.7f}</data></node>'
        for node in range(nodes)
    ]
    parts += [
        f'<edge source="{5 * 10**9 + a}" target="{5 * 10**9 + b}"><data key="length">{w}</data>'
        f'<data key="name">Street {a}</data><data key="geometry">LINESTRING ({a / 7e4:.7f} '
        f"{a / 9e4:.7f}, 0.0512345 0.0654321, {b / 7e4:.7f} {b / 9e4:.7f})</data></edge>"
        for a, b, w in edges(nodes, 2_000 * scale)
    ]
    path.write_text("\n".join([*parts, "</graph></graphml>"]))


def gml(path: Path, scale: int) -> None:
    nodes = 300 * scale
    parts = ["graph [ multigraph 1"]
    parts += [f'node [ id {node} label "Town {node}" lon 6.04 lat 50.76 ]' for node in range(nodes)]
    parts += [f"edge [ source {a} target {b} length {w} ]" for a, b, w in edges(nodes, 2 * nodes)]
    path.write_text("\n".join([*parts, "]"]))


def geojson(path: Path, scale: int) -> None:
    def place(node: int) -> list[float]:
        return [round(8 + node % 100 / 997, 7), round(46 + node // 100 / 997, 7)]

    features = [
        {
            "type": "Feature",
            "properties": {"name": f"Street {a}"},
            "geometry": {
                "type": "LineString",
                "coordinates": [place(a), [w / 99, 46.5], place(b)],
            },
        }
        for a, b, w in edges(1_000 * scale, 3_000 * scale)
    ]
    path.write_text(json.dumps({"type": "FeatureCollection", "features": features}))


def matrix_market(path: Path, scale: int) -> None:
    nodes, count = 5_000 * scale, 25_000 * scale
    head = f"%%MatrixMarket matrix coordinate real general\n{nodes} {nodes} {count}\n"
    path.write_text(head + "".join(f"{a + 1} {b + 1} {w}\n" for a, b, w in edges(nodes, count)))


def esri_ascii(path: Path, scale: int) -> None:
    values = patches(200_000 * scale, 100) + 1
    head = (
        f"ncols {len(values)}\nnrows {len(values)}\nxllcorner 5000\nyllcorner 9000\ncellsize 30\n"
    )
    path.write_text(head + "\n".join(" ".join(map(str, row)) for row in values.tolist()))


def geotiff(path: Path, scale: int, compress: str = "none") -> None:
    values = (patches(510_000 * scale, 15) + 1).astype(numpy.uint8)
    shape = {"width": len(values), "height": len(values), "count": 1, "dtype": "uint8"}
    transform = rasterio.Affine(30, 0, 5000, 0, -30, 9000)
    with rasterio.open(path, "w", **shape, transform=transform, compress=compress) as raster:
        raster.write(values, 1)


def npy(path: Path, scale: int) -> None:
    numpy.save(path, (patches(510_000 * scale, 100) + 1).astype(numpy.float32))


def maze(path: Path, scale: int) -> None:
    Image.fromarray(patches(4_000_000 * scale, 2) == 1).save(path)


def floor_plan(path: Path, scale: int) -> None:
    """A robot's map in 8-bit grey: patches of free, unknown and occupied space."""
    greys = numpy.array([254] * 7 + [205, 205, 0], dtype=numpy.uint8)
    plan = greys[patches(40_000 * scale, len(greys))]
    Image.fromarray(plan.repeat(10, axis=0).repeat(10, axis=1)).save(path)
