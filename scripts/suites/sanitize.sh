# shellcheck shell=bash
# The tests of C and C++ under AddressSanitizer and UndefinedBehaviorSanitizer.

test_sanitize() {
  # The default linker takes seconds over each sanitized program.
  if has mold; then export LDFLAGS="-fuse-ld=mold ${LDFLAGS-}"; fi
  test_preset sanitize "$@"
}
