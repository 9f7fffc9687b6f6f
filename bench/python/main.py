"""Times the Python package beside its peers, on one thread."""

import argparse
from pathlib import Path

import graphs
import grids
from timing import Choice


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, help="the folder of public maps")
    parser.add_argument("--peers", help="not used: these peers come from PyPI")
    parser.add_argument("words", nargs="*", help="only rows whose table/input holds one of these")
    arguments = parser.parse_args()
    choice = Choice(arguments.data, arguments.words)
    for table in (grids.report, graphs.report_one_to_all, graphs.report_all_pairs):
        table(choice)


if __name__ == "__main__":
    main()
