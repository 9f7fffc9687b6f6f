"""Opening files."""

from __future__ import annotations

import os
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from . import _core
from ._graph import Graph
from ._grid import Grid
from ._map import Map
from ._mesh import Mesh
from ._options import File, ReadOptions

if TYPE_CHECKING:
    from typing_extensions import Unpack

_KINDS: dict[str, type[Map]] = {"grid": Grid, "graph": Graph, "mesh": Mesh}


def _as_text(name: str, value: object) -> object:
    """A file as its name, and a column or a level that is given by its number as text."""
    if isinstance(value, os.PathLike):
        return os.fsdecode(value)
    if isinstance(value, (list, tuple)):
        return [_as_text(name, item) for item in value]
    is_numbered = name in ("level", "weight") or name.endswith("_column")
    return str(value) if is_numbered and type(value) is int else value


def _for_engine(options: Mapping[str, object]) -> dict[str, object]:
    return {name: _as_text(name, value) for name, value in options.items()}


def _wrapped(native: _core.Map) -> Map:
    return _KINDS[native.facts()["kind"]](native)


def load(file: File, **options: Unpack[ReadOptions]) -> Any:
    """Opens any file that the command line opens, as a `Grid`, a `Graph` or a `Mesh`.

    The options are the command line's, with underscores: `weight="minutes"`, `undirected=True`,
    `node_table="stops.csv"`, `classes="costs.csv"`, `format="tntp"`. `cells=True` makes a grid
    forget its file's own coordinates.
    """
    os.stat(file)  # Raises Python's own error for a missing file.
    return _wrapped(_core.load(file, _for_engine(options)))


def parse(content: bytes | str, name: File = "map", **options: Unpack[ReadOptions]) -> Any:
    """As `load`, for a file's content. The extension of `name`, or `format`, says what it is."""
    data = content.encode() if isinstance(content, str) else bytes(content)
    return _wrapped(_core.parse(data, name, _for_engine(options)))
