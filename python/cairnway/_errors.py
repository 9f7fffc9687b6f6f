"""The exceptions. Having no route is an answer and not one of these."""

from __future__ import annotations

from ._messages import for_python


class CairnwayError(Exception):
    """The base of Cairnway's own exceptions."""


class InputError(CairnwayError, ValueError):
    """A map, a file or a question is wrong."""


class OutOfBoundsError(InputError, IndexError):
    """A point is not on the map."""


class InvalidNodeError(InputError, LookupError):
    """The graph has no such node."""


class CostOverflowError(CairnwayError, OverflowError):
    """A cost does not fit its type."""


class OutputError(CairnwayError, OSError):
    """A file could not be written. An older file of that name is untouched."""


class DamagedMapError(CairnwayError, MemoryError):
    """An earlier call on the map ran out of memory, and may have left part of it half made."""


_BY_KIND: dict[str, type[CairnwayError]] = {
    "out-of-bounds": OutOfBoundsError,
    "invalid-node": InvalidNodeError,
    "overflow": CostOverflowError,
    "output": OutputError,
    "memory": DamagedMapError,
}


def error_for(kind: str, message: str) -> CairnwayError:
    """The exception that the engine's refusal becomes."""
    return _BY_KIND.get(kind, InputError)(for_python(message) or kind)
