"""What the tables share."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any


@dataclass
class Choice:
    """The data folder, and the words that choose rows."""

    data: Path | None
    words: list[str]

    def wants(self, name: str) -> bool:
        return not self.words or any(word in name for word in self.words)

    def file(self, name: str) -> Path | None:
        return self.data / name if self.data and (self.data / name).exists() else None


def mean_ms(call: Callable[[Any], Any], queries: Sequence[Any]) -> float:
    """The time of each query once, after one call to warm up. Answers are dropped as they come."""
    call(queries[0])
    began = time.perf_counter()
    for query in queries:
        call(query)
    return (time.perf_counter() - began) / len(queries) * 1e3


class Table:
    """Markdown, whose head is printed with its first row."""

    def __init__(self, *columns: str) -> None:
        self._head = [columns, ["---"] * len(columns)]

    def add(self, *cells: str | float) -> None:
        if self._head:
            print()
        shown = [cell if isinstance(cell, str) else f"{float(f'{cell:.3g}'):,g}" for cell in cells]
        for row in [*self._head, shown]:
            print("|", " | ".join(row), "|", flush=True)
        self._head = []
