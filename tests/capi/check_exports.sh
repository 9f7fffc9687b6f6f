#!/usr/bin/env bash
# Usage: check_exports.sh HEADER LIBRARY...
# Between them, the shared libraries must export each function of the header once, and nothing else.
set -euo pipefail
diff <(sed -nE 's/^CAIRNWAY_API [^(]* (cairnway_[a-z_]+)\(.*/\1/p' "$1" | sort) \
  <(for library in "${@:2}"; do nm --dynamic --defined-only "$library"; done | cut -d' ' -f3 | sort)
