"""Spreads a large table or batch over a Dask cluster, whose workers write it out in parts.

The folder must be one that the caller and all workers share. The map travels through it, so work
that is lost with a worker can always be done again. An empty `_SUCCESS` file marks a whole result.
"""

from __future__ import annotations

import json
import math
import uuid
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

from . import _core
from ._errors import InputError, OutputError
from ._graph import Graph
from ._grid import Grid
from ._load import load
from ._mesh import Mesh
from ._options import File
from ._output import csv_bytes, extension_of

if TYPE_CHECKING:
    from distributed import Client

__all__ = ["write_matrix", "write_paths"]

_MOST_ENTRIES_IN_A_PART = 2**24
_MOST_TRIPS_IN_A_PART = 10_000
_PARTS_FOR_A_THREAD = 8


def write_matrix(
    client: Client,
    map: Grid | Graph | Mesh,
    folder: File,
    starts: Any = None,
    goals: Any = None,
    *,
    format: Literal["csv", "npy"] = "csv",
    part_size: int | None = None,
    **options: Any,
) -> list[Path]:
    """Writes `map.matrix(starts, goals, **options)`, and returns the parts in order.

    Each part has `part_size` rows, as `write_matrix` of the map writes them.
    """
    extension_of(f"part.{format}", ("csv", "npy"))
    froms = _ends(map, starts)
    tos = froms if goals is None and not isinstance(map, Graph) else _ends(map, goals)
    most = max(1, _MOST_ENTRIES_IN_A_PART // max(1, len(tos)))
    parts = _parts(client, len(froms), part_size, most)
    return _spread(
        client, map, folder, format, _write_rows, [froms[p] for p in parts], tos, options
    )


def write_paths(
    client: Client,
    map: Grid | Graph | Mesh,
    folder: File,
    starts: Any,
    goals: Any,
    *,
    part_size: int | None = None,
    **options: Any,
) -> list[Path]:
    """Writes `map.find_paths(starts, goals, **options)` as CSV, and returns the parts in order.

    Each part has `part_size` rows with the columns trip, status, cost and path. A path is a JSON
    list of nodes, or of points as x and y.
    """
    froms, tos = _ends(map, starts), _ends(map, goals)
    if len(froms) != len(tos):
        raise InputError(f"there are {len(froms)} starts for {len(tos)} goals")
    parts = _parts(client, len(froms), part_size, _MOST_TRIPS_IN_A_PART)
    shares = [(part.start, froms[part], tos[part]) for part in parts]
    return _spread(client, map, folder, "csv", _write_trips, shares, None, options)


def _ends(map: Grid | Graph | Mesh, given: Any) -> Any:
    """Starts or goals, checked, in a form that can be sliced and that the saved map knows."""
    if isinstance(map, Graph):
        return _core.node_names(map._native, map._positions_or_all(given))
    if given is None:
        raise InputError("a grid or a mesh needs its starts to be given")
    return map.locate(given)


def _parts(client: Client, count: int, size: int | None, most: int) -> list[slice]:
    if size is None:
        threads = max(1, sum(client.nthreads().values()))
        size = min(most, max(1, math.ceil(count / (_PARTS_FOR_A_THREAD * threads))))
    if size < 1:
        raise InputError(f"part_size must be 1 or more, not {size}")
    return [slice(first, first + size) for first in range(0, count, size)]


def _spread(
    client: Client,
    map: Grid | Graph | Mesh,
    folder: File,
    extension: str,
    write: Callable[..., None],
    shares: list[Any],
    common: Any,
    options: dict[str, Any],
) -> list[Path]:
    """Calls `write(file, share, job)` on the cluster for each share."""
    target = Path(folder).absolute()
    target.mkdir(parents=True, exist_ok=True)
    if any(target.iterdir()):
        raise FileExistsError(f"the folder {target} is not empty")
    digits = max(5, len(str(len(shares))))
    files = [target / f"part-{number:0{digits}}.{extension}" for number in range(len(shares))]
    token = uuid.uuid4().hex
    map_file = target / f"map-{token}.cairn"
    map.save(map_file)
    futures = []
    try:
        # Dask gives each core a task of its own.
        rest = _Opaque((common, {"threads": 1, **options}))
        job = client.submit(_open_job, map_file, rest, pure=False)
        for file, share in zip(files, shares):
            key = f"cairnway-{token}-{file.stem}"
            futures.append(client.submit(write, file, _Opaque(share), job, key=key))
        client.gather(futures)
    finally:
        client.cancel(futures)
        map_file.unlink(missing_ok=True)
    _finish(target, files)
    return files


class _Opaque:
    """Keeps Dask from searching a long list for its own keys."""

    def __init__(self, value: Any) -> None:
        self.value = value


def _finish(folder: Path, files: list[Path]) -> None:
    # A worker that is killed while it writes leaves its temporary file.
    for stray in set(folder.iterdir()) - set(files):
        if any(file.name in stray.name for file in files):
            stray.unlink(missing_ok=True)
    _core.save_bytes(folder / "_SUCCESS", b"")


def _open_job(map_file: Path, rest: _Opaque) -> _Opaque:
    if not map_file.exists():
        raise OutputError(f"a worker cannot see {map_file.parent}; all must share that folder")
    return _Opaque((load(map_file), *rest.value))


def _write_rows(file: Path, starts: _Opaque, job: _Opaque) -> None:
    map, goals, options = job.value
    map.write_matrix(file, starts.value, goals, **options)


def _write_trips(file: Path, share: _Opaque, job: _Opaque) -> None:
    map, _, options = job.value
    first, starts, goals = share.value
    rows = (
        (trip, path.status, "" if path.cost == math.inf else path.cost, _path_json(map, path))
        for trip, path in enumerate(map.find_paths(starts, goals, **options), first)
    )
    _core.save_bytes(file, csv_bytes([("trip", "status", "cost", "path"), *rows]))


def _path_json(map: Grid | Graph | Mesh, path: Any) -> str:
    if isinstance(map, Graph):
        return json.dumps(path.nodes, separators=(",", ":"))
    points = path.xy if isinstance(map, Grid) else path.points
    return json.dumps(points.tolist(), separators=(",", ":"))
