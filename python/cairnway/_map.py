"""What grids, graphs and meshes share."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple

from . import _core
from ._core import Place
from ._messages import for_python
from ._options import File
from ._output import Drawable

if TYPE_CHECKING:
    from typing_extensions import Self


class Index(NamedTuple):
    """What `prepare` has built."""

    kind: str
    bytes: int


class Link(NamedTuple):
    """A way between two points of a grid or a mesh: stairs, a ledge, a jump, a teleporter.

    On a grid it needs a `cost`; on a mesh that is its length unless it is given. `kind` is its name
    in `terrain`, on a mesh only.
    """

    start: Any
    goal: Any
    cost: float | None = None
    two_way: bool = False
    kind: str = "link"


class Map(Drawable):
    """A grid, a graph or a mesh.

    Any number of threads may search it and edit it: searches run side by side, and each edit waits
    for those under way. It pickles with its indexes.
    """

    _extensions: ClassVar[tuple[str, ...]] = ("cairn", "png", "svg")

    def __init__(self, native: _core.Map) -> None:
        if not isinstance(native, _core.Map):
            kind = type(self).__name__
            makers = ", ".join(f"{kind}.{name}" for name in dir(self) if name.startswith("from_"))
            raise TypeError(f"make a {kind} with cairnway.load or one of {makers}")
        self._native = native

    @property
    def revision(self) -> int:
        """The number of edits since it was made, loaded or unpickled."""
        return self._native.revision()

    @property
    def notes(self) -> list[tuple[str, str]]:
        """What its file's reader found or decided, as topics and texts."""
        return [(topic, for_python(text)) for topic, text in self._native.facts()["notes"]]

    @property
    def projection(self) -> str | None:
        """The map projection that its file names."""
        return str(self._native.facts()["projection"]) or None

    @property
    def places(self) -> dict[str, list[Place]]:
        """The points that its file names. Each name serves as a start or a goal."""
        places: dict[str, list[Place]] = {}
        for name, place in _core.named_places(self._native):
            places.setdefault(name, []).append(place)
        return places

    def copy(self) -> Self:
        """A map that is equal to this one, and is edited apart from it."""
        made = type(self).__new__(type(self))
        made.__setstate__(self.__getstate__())
        return made

    __copy__ = copy

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "_native": self._native.to_bytes()}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, _native=_core.parse(state["_native"], "pickled.cairn", {}))

    def _write(self, file: File, extension: str) -> None:
        if extension == "cairn":
            _core.save_bytes(file, self._native.to_bytes())
        else:
            super()._write(file, extension)
