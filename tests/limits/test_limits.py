"""Input just past each stated limit is refused by name, with memory and processor time capped."""

import base64
import gzip
import json
import os
import resource
import struct
import subprocess
import zlib
from collections import namedtuple

import pytest

MEMORY_CAP = 1 << 30
PROCESSOR_SECONDS_CAP = 20

Run = namedtuple("Run", "returncode stdout stderr peak_bytes")


def run_capped(folder, *arguments, requests=()):
    def cap():
        resource.setrlimit(resource.RLIMIT_AS, (MEMORY_CAP, MEMORY_CAP))
        resource.setrlimit(resource.RLIMIT_CPU, (PROCESSOR_SECONDS_CAP, PROCESSOR_SECONDS_CAP))

    given, out, errors = (folder / name for name in ("stdin", "stdout", "stderr"))
    given.write_text("".join(json.dumps(request) + "\n" for request in requests))
    with given.open() as stdin, out.open("w") as stdout, errors.open("w") as stderr:
        command = [os.environ["CAIRNWAY"], *arguments, "--threads", "2"]
        program = subprocess.Popen(
            command, cwd=folder, preexec_fn=cap, stdin=stdin, stdout=stdout, stderr=stderr
        )
    _, status, usage = os.wait4(program.pid, 0)
    program.returncode = os.waitstatus_to_exitcode(status)
    return Run(program.returncode, out.read_text(), errors.read_text(), usage.ru_maxrss * 1024)


def png(width, height):
    def chunk(kind, content):
        check = zlib.crc32(kind + content)
        return struct.pack(">I", len(content)) + kind + content + struct.pack(">I", check)

    header = struct.pack(">IIBBBBB", width, height, 1, 0, 0, 0, 0)
    rows = zlib.compress(bytes(1 << 20))
    return (
        b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header) + chunk(b"IDAT", rows) + chunk(b"IEND", b"")
    )


def tiff(width, height):
    tags = {256: width, 257: height, 258: 8, 259: 1, 262: 1, 273: 8, 277: 1, 278: 1, 279: 1}
    entries = b"".join(struct.pack("<HHII", tag, 4, 1, value) for tag, value in tags.items())
    return b"II*\0" + struct.pack("<IH", 8, len(tags)) + entries + bytes(4)


def npy(rows, columns):
    header = f"{{'descr': '<f4', 'fortran_order': False, 'shape': ({rows}, {columns}), }}\n"
    return b"\x93NUMPY\1\0" + struct.pack("<H", len(header)) + header.encode()


def tmx(side, layer):
    size = f'width="{side}" height="{side}"'
    data = base64.b64encode(zlib.compress(layer)).decode()
    return (
        f'<map orientation="orthogonal" {size} tilewidth="8" tileheight="8">'
        f'<layer name="ground" {size}><data encoding="base64" compression="zlib">{data}</data>'
        "</layer></map>"
    )


def ldtk(side):
    layer = {"__type": "IntGrid", "__identifier": "a", "__gridSize": 1, "intGridCsv": [0]}
    layer |= {"__cWid": side, "__cHei": side, "layerDefUid": 1}
    level = {"identifier": "one", "pxWid": side, "pxHei": side, "layerInstances": [layer]}
    return json.dumps({"defs": {"layers": []}, "levels": [level]})


def asc(columns, rows):
    return f"ncols {columns}\nnrows {rows}\nxllcorner 0\nyllcorner 0\ncellsize 1\n1 1\n"


def dot_product(count):
    group = "{" + " ".join(f"n{node}" for node in range(count)) + "}"
    return f"digraph {{ {group} -> {group} }}"


def crossing_bars(count):
    bars = [(0, 2 * at, 2 * count, 2 * at + 1) for at in range(count)]
    bars += [(low_y, low_x, high_y, high_x) for low_x, low_y, high_x, high_y in bars]
    return "\n".join(f"POLYGON(({a} {b},{c} {b},{c} {d},{a} {d},{a} {b}))" for a, b, c, d in bars)


# The file's name, what makes its content, and what the refusal must say.
FILES = [
    ("area.map", lambda: "type octile\nheight 16385\nwidth 20480\nmap\n.\n", "335544320"),
    ("side.map", lambda: "type octile\nheight 1\nwidth 1048577\nmap\n.\n", "1048576"),
    ("row.txt", lambda: "." * 1048577, "1048576"),
    ("rows.txt.gz", lambda: gzip.compress(b".\n" * 1048577), "1048576"),
    ("area.png", lambda: png(20480, 16385), "335544320"),
    ("area.pgm", lambda: "P5 20480 16385 255\n", "335544320"),
    ("area.tif", lambda: tiff(20480, 16385), "335544320"),
    ("area.npy", lambda: npy(16385, 20480), "335544320"),
    ("area.asc", lambda: asc(20480, 16385), "335544320"),
    ("area.tmx", lambda: tmx(8193, bytes(4)), "67108864"),
    ("area.ldtk", lambda: ldtk(8193), "67108864"),
    ("layer.tmx", lambda: tmx(2, bytes(1 << 24)), "layer"),
    ("deep.geojson", lambda: "[" * 130 + "]" * 130, "128"),
    ("deep.tmx", lambda: "<map>" + "<group>" * 200 + "</group>" * 200 + "</map>", "128"),
    ("deep.graphml", lambda: "<graphml>" + "<a>" * 10**5 + "</a>" * 10**5 + "</graphml>", "128"),
    ("deep.gml", lambda: "graph [ " + "a [ " * 10**5, "128"),
    ("deep.dot", lambda: "graph " + "{" * 10**5, "128"),
    ("deep.wkt", lambda: "GEOMETRYCOLLECTION(" * 10**5, "nest"),
    ("nodes.gr", lambda: "p sp 17000000 1\na 1 2 3\n", "nodes"),
    (
        "nodes.mtx",
        lambda: "%%MatrixMarket matrix coordinate real general\n17000000 17000000 0\n",
        "nodes",
    ),
    ("product.dot", lambda: dot_product(3000), "expand"),
    ("long.yaml", lambda: "image: a.pgm\n" + "#" * 65536, "65536"),
    ("far.wkt", lambda: "POLYGON((0 0,2e15 0,0 1,0 0))", "1e+15"),
    ("crossings.wkt", lambda: crossing_bars(1100), "cross"),
    ("vast.obj", lambda: "v 0 0 0\nv 0 0 1e7\nv 1e7 0 0\nf 1 2 3\n", "voxel"),
]

# Headers within the limits that promise what the file does not hold.
CUT_SHORT = [
    ("short.map", lambda: "type octile\nheight 16384\nwidth 20480\nmap\n.\n"),
    ("short.png", lambda: png(20480, 16384)),
    ("short.pgm", lambda: "P5 20480 16384 65535\n"),
    ("short.tif", lambda: tiff(20480, 16384)),
    ("short.npy", lambda: npy(16384, 20480)),
    ("short.asc", lambda: asc(20480, 16384)),
    ("short.tmx", lambda: tmx(8192, bytes(4))),
    ("short.ldtk", lambda: ldtk(8192)),
    ("short.gr", lambda: "p sp 2 3000000000\na 1 2 3\n"),
    ("short.mtx", lambda: "%%MatrixMarket matrix array real general\n60000 60000\n1\n"),
    ("short.mesh", lambda: "mesh\n2\n2000000000 2000000000\n"),
]


def refusal_of_file(folder, name, make):
    content = make()
    (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    run = run_capped(folder, "info", name)
    assert run.returncode == 2, run.stderr
    assert len(run.stderr.splitlines()) == 1
    assert "memory" not in run.stderr
    return run


@pytest.mark.parametrize(("name", "make", "cause"), FILES, ids=[case[0] for case in FILES])
def test_a_file_past_a_limit_is_refused(tmp_path, name, make, cause):
    assert cause in refusal_of_file(tmp_path, name, make).stderr.replace(name, "")


@pytest.mark.parametrize(("name", "make"), CUT_SHORT, ids=[case[0] for case in CUT_SHORT])
def test_a_header_alone_claims_no_memory(tmp_path, name, make):
    run = refusal_of_file(tmp_path, name, make)
    assert name in run.stderr
    # Each header promises at least 256 MiB. The peak includes this process, as it was forked.
    assert run.peak_bytes < 200 << 20


def field(width, height, **extras):
    return {"type": "load", "grid": ["." * width] * height, **extras}


def chain(nodes):
    edges = [[node, node + 1, 1] for node in range(nodes - 1)]
    return {"type": "load", "graph": {"edges": edges, "directed": False}}


def nodes_alone(count):
    return {"type": "load", "graph": {"nodes": count, "edges": []}}


def nested(depth):
    return [nested(depth - 1)] if depth else 0


YARD = {"type": "load", "polygons": [[[0, 0], [9, 0], [9, 9], [0, 9]]]}
TRIP = {"start": [1, 1], "goal": [2, 2]}
CROWD = {"type": "crowd", "agents": [TRIP]}

# What is limited, what makes the requests, and what the last one's refusal must say.
REQUESTS = [
    ("nesting", lambda: [{"type": "maps", "id": nested(129)}], "128"),
    ("integer", lambda: [{"type": "maps", "id": 2**64}], "64 bits"),
    ("grid matrix", lambda: [field(108, 108), {"type": "matrix"}], "134217728"),
    ("grid view", lambda: [field(4097, 4096), {"type": "tiles"}], "16777216"),
    (
        "range of costs",
        lambda: [field(3, 3), {"type": "edit", "set": [[0, 0, 1e15]]}, {"type": "path", **TRIP}],
        "costs",
    ),
    ("unit size", lambda: [field(3, 3), {"type": "path", **TRIP, "size": 2**31}], "size"),
    (
        "graph nodes",
        lambda: [{"type": "load", "graph": {"nodes": 250_000_001, "edges": []}}],
        "limit",
    ),
    ("graph matrix", lambda: [chain(11586), {"type": "matrix"}], "134217728"),
    ("matrix of paths", lambda: [chain(2049), {"type": "matrix", "paths": True}], "4194304"),
    (
        "floyd-warshall",
        lambda: [chain(32769), {"type": "matrix", "method": "floyd-warshall", "summary": True}],
        "32768",
    ),
    (
        "routes",
        lambda: [chain(2), {"type": "k-shortest", "start": 0, "goal": 1, "count": 100_001}],
        "100000",
    ),
    (
        "nodes of routes",
        lambda: [chain(200), {"type": "k-shortest", "start": 0, "goal": 199, "count": 100_000}],
        "83887",
    ),
    (
        "streamed matrix",
        lambda: [nodes_alone(2**19 + 1), {"type": "matrix", "summary": True}],
        "limit",
    ),
    ("layout", lambda: [chain(601), {"type": "layout"}], "600"),
    ("steps", lambda: [chain(33), {"type": "steps", "method": "floyd-warshall"}], "32"),
    (
        "mesh matrix",
        lambda: [YARD, {"type": "matrix", "starts": [[1, 1]] * 5001, "goals": [[2, 2]] * 5000}],
        "25",
    ),
    (
        "obstacle",
        lambda: [YARD, {"type": "edit", "add_obstacles": [[[1, at] for at in range(10_001)]]}],
        "10000",
    ),
    ("agent's speed", lambda: [field(3, 3), {**CROWD, "speed": 2e6}], "speed"),
    ("agent's radius", lambda: [field(3, 3), {**CROWD, "radius": 2e-6}], "radius"),
    ("neighbours", lambda: [field(3, 3), {**CROWD, "neighbours": 33}], "32"),
    ("length of a step", lambda: [field(3, 3), CROWD, {"type": "crowd-step", "dt": 200}], "600"),
    (
        "tracks",
        lambda: [
            field(3, 3),
            CROWD,
            {"type": "crowd-step", "dt": 1, "steps": 50_000_001, "tracks": True},
        ],
        "tracks",
    ),
]


@pytest.mark.parametrize(
    ("make", "cause"), [case[1:] for case in REQUESTS], ids=[case[0] for case in REQUESTS]
)
def test_a_request_past_a_limit_is_refused_and_the_next_is_answered(tmp_path, make, cause):
    run = run_capped(tmp_path, "query", requests=[*make(), {"type": "maps"}])
    *before, refusal, after = [json.loads(line) for line in run.stdout.splitlines()]
    assert all(answer["status"] == "ok" for answer in [*before, after])
    assert refusal["status"] in ("error", "overflow")
    assert cause in refusal["message"]
    assert "memory" not in refusal["message"]
