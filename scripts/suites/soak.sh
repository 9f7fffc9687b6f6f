# shellcheck shell=bash
# The server under 1,000 connections and a stream of edits for five minutes, and then its tests and
# the same soak under ThreadSanitizer. Arguments, such as --seconds 30, go to tests/server/soak.py.

# shellcheck disable=SC2154  # scripts/packages.sh has the list.
test_soak() {
  set_up "${test_packages[@]}"
  configure release
  compile release cairnway_program
  /usr/bin/python3 -B tests/server/soak.py "$@"

  configure threads
  compile threads cairnway_program
  export CAIRNWAY=$PWD/build/threads/cairnway TSAN_OPTIONS=halt_on_error=1
  /usr/bin/python3 -B -m pytest -q -p no:cacheprovider tests/server
  /usr/bin/python3 -B tests/server/soak.py --any-memory "$@"
}
