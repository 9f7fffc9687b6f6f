"""Times every feature through every interface, on one thread, and prints one table.

A driver is given a JSON file with a case's `call`, `map`, `options` and `queries`. It answers the
queries once for the checksum and then, at least three times, for `seconds` more. It prints the
seconds of its quickest pass, and the checksum.
"""

import argparse
import json
import math
import random
import subprocess
import sys
import tempfile
from pathlib import Path

import request_driver
from workload import LARGE, SMALL, Case, Workload

HERE = Path(__file__).resolve().parent
PROGRAM = HERE.parents[1] / "build/release/cairnway"
NATIVE = HERE.parents[1] / "build/release/bench/bench_interfaces"
SECONDS = 0.2
DRIVERS = {
    "C++": [NATIVE, "cpp"],
    "C": [NATIVE, "c"],
    "Python": [sys.executable, HERE / "python_driver.py"],
    "JavaScript": ["node", HERE / "driver.js"],
    "128-bit C++": [NATIVE, "cpp-128"],
}
COLUMNS = ["C", "Python", "JavaScript", "128-bit C++", "`query`", "server"]


def measure(case: Case, folder: Path) -> dict[str, float]:
    """The microseconds that each interface takes for a query."""
    file = folder / "case.json"
    asked = {"call": case.call, "options": case.options, "queries": case.queries}
    file.write_text(json.dumps({**asked, "map": str(case.map()), "seconds": SECONDS}))
    results = {
        name: tuple(map(float, subprocess.check_output([*command, file]).split()))
        for name, command in DRIVERS.items()
    }
    results["`query`"] = request_driver.drive(case, SECONDS, PROGRAM, is_served=False)
    results["server"] = request_driver.drive(case, SECONDS, PROGRAM, is_served=True)
    expected = results["C++"][1]
    for name, (_, checksum) in results.items():
        if not (0 < checksum < math.inf and math.isclose(checksum, expected, rel_tol=1e-12)):
            sys.exit(f"{case.name}: the checksum is {checksum} in {name}, and {expected} in C++")
    return {name: 1e6 * seconds / len(case.queries) for name, (seconds, _) in results.items()}


def print_row(*cells: str) -> None:
    print("|", " | ".join(cells), "|", flush=True)


def report(case: Case, size: str, times: dict[str, float]) -> None:
    engine = times["C++"]
    cells = [
        f"{times[name] - engine:+.2f} µs" if case.is_trivial else f"{times[name] / engine:.1f}"
        for name in COLUMNS
    ]
    print_row(case.name, size, f"{float(f'{engine:.3g}'):,g}", *cells)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", help="not used: the maps are generated")
    parser.add_argument("--peers", help="not used")
    parser.add_argument(
        "words", nargs="*", help="seed=N, and what 'feature, size' must hold one of"
    )
    words = parser.parse_args().words
    seeds = [int(word.removeprefix("seed=")) for word in words if word.startswith("seed=")]
    words = [word for word in words if not word.startswith("seed=")]
    seed = seeds[-1] if seeds else random.randrange(1_000_000)
    print(f"seed={seed}\n")
    print_row("feature", "size", "C++, µs", *COLUMNS)
    print_row("---", "---", *["---:"] * (1 + len(COLUMNS)))
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for size in (SMALL, LARGE):
            for case in Workload(size, seed, folder, PROGRAM).cases():
                is_wanted = not words or any(word in f"{case.name}, {size.name}" for word in words)
                if is_wanted and case.queries:
                    report(case, size.name, measure(case, folder))


if __name__ == "__main__":
    main()
