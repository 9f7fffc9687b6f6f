"""What maps and answers share in order to draw themselves and be written to files."""

from __future__ import annotations

import csv
import io
import json
import math
import os
from collections.abc import Iterable, Sequence
from typing import Any, ClassVar, TypeVar

import numpy as np

from . import _core
from ._arrays import Array
from ._errors import InputError
from ._options import File

AnyMap = TypeVar("AnyMap")


def extension_of(file: File, known: Sequence[str]) -> str:
    """The file's extension without its dot, which must be one of `known`."""
    extension = os.path.splitext(file)[1].lower().removeprefix(".")
    if extension not in known:
        choices = ", ".join(f".{one}" for one in known)
        raise InputError(
            f"cannot write {os.fspath(file)!r}: its extension must be one of {choices}"
        )
    return extension


def attached(map: AnyMap | None) -> AnyMap:
    if map is None:
        raise InputError("this needs the answer's map, which is not pickled with it")
    return map


def cost_text(cost: float) -> str:
    return str(cost) if isinstance(cost, int) else f"{cost:.10g}"


def summary_text(status: str, cost: float) -> str:
    return status if math.isinf(cost) else f"{status}, cost {cost_text(cost)}"


def csv_bytes(rows: Iterable[Iterable[object]]) -> bytes:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(rows)
    return text.getvalue().encode(errors="surrogateescape")


def write_point_matrix(file: File, costs: Array, starts: Array, goals: Array) -> None:
    """Writes a matrix between points as a graph's is written, with each point's coordinates."""
    if extension_of(file, ("npy", "csv")) == "npy":
        content = io.BytesIO()
        np.save(content, costs)
        _core.save_bytes(file, content.getvalue())
        return
    row_names, column_names = ([point_text(p) for p in ends.tolist()] for ends in (starts, goals))
    rows = (
        [name, *("" if cost == math.inf else cost for cost in row.tolist())]
        for name, row in zip(row_names, costs)
    )
    _core.save_bytes(file, csv_bytes([["start", *column_names]]) + csv_bytes(rows))


def point_text(point: Iterable[float]) -> str:
    return ",".join(str(number).removesuffix(".0") for number in point)


class Drawable:
    """Something that draws itself, in a notebook too."""

    __slots__ = ()

    _extensions: ClassVar[tuple[str, ...]] = ("png", "svg")

    def _draw(self, format: str) -> bytes:
        raise NotImplementedError

    def _write(self, file: File, extension: str) -> None:
        _core.save_bytes(file, self._draw(extension))

    def to_png(self) -> bytes:
        """Its picture as the bytes of a PNG file."""
        return self._draw("png")

    def to_svg(self) -> str:
        """Its picture as SVG."""
        return self._draw("svg").decode()

    def save(self, file: File) -> None:
        """Writes the format that the extension names. Only a whole file replaces an older one."""
        self._write(file, extension_of(file, self._extensions))

    def _repr_png_(self) -> bytes | None:
        # What cannot be drawn, such as a large graph without coordinates, is shown as text.
        try:
            return self.to_png()
        except InputError:
            return None


class Route(Drawable):
    """An answer that is a line on a map."""

    __slots__ = ()

    _extensions = ("png", "svg", "geojson")

    def to_geojson(self) -> str:
        """It as GeoJSON, in the map's own coordinates."""
        raise NotImplementedError

    @property
    def __geo_interface__(self) -> dict[str, Any]:
        parsed: dict[str, Any] = json.loads(self.to_geojson())
        return parsed

    def _write(self, file: File, extension: str) -> None:
        if extension == "geojson":
            _core.save_bytes(file, self.to_geojson().encode(errors="surrogateescape"))
        else:
            super()._write(file, extension)
