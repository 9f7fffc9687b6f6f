# shellcheck shell=bash
# Drives the playground in Chromium, on `cairnway serve` and as a static site.

set_up_browser() {
  run_build
  run_site
  install_node_tools
  has "${CAIRNWAY_CHROMIUM:-chromium}" || install_packages chromium
}

# test_browser [NODE-OPTION...], such as --test-name-pattern=race
test_browser() {
  set_up_browser
  node --test-reporter=spec "$@" tests/playground/playground.test.js
}
