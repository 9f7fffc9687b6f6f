#!/usr/bin/env bash
# Usage: run_c_examples.sh LIBRARY_FOLDER COMPILER
# Compiles each C example of the manual as a program of its own, and runs it in the project's root.
set -euo pipefail
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
for page in README.md docs/*.md; do
  for ((number = 1; ; ++number)); do
    bash tests/docs/example.sh "$page" c "$number" >"$scratch/example.c" || break
    echo "C example $number of $page"
    "$2" -std=c99 -pedantic -Wall -Werror -Iinclude "$scratch/example.c" -o "$scratch/example" \
      -L"$1" -Wl,-rpath,"$1" -lcairnway_files -lcairnway
    "$scratch/example"
  done
done
[[ -x $scratch/example ]]
