# shellcheck shell=bash
# The npm package: built, packed, and tested in Node.js and in Chromium. Arguments go to node --test.

test_js() {
  run_build # The strategy game's example has a server.
  build_js
  has chromium || install_packages chromium
  node --test --test-reporter=spec "$@" tests/js/*.test.js
}
