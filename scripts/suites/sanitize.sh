# shellcheck shell=bash
# The tests of C and C++ under AddressSanitizer and UndefinedBehaviorSanitizer.

test_sanitize() { test_preset sanitize "$@"; }
