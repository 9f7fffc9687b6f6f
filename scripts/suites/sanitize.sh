# shellcheck shell=bash
# The tests of C and C++ under AddressSanitizer and UndefinedBehaviorSanitizer.

test_sanitize() {
  # The default linker takes seconds over each sanitized program.
  if has mold; then export LDFLAGS="-fuse-ld=mold ${LDFLAGS-}"; fi
  # No other build shares these objects, so a cache would only add to their time.
  CCACHE_DISABLE=1 test_preset sanitize "$@"
}
