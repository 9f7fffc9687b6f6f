#pragma once

// Emscripten's libc++ has no `from_chars` for doubles, so every source is given this one.

#include <charconv>

namespace std {  // NOLINT(bugprone-std-namespace-modification)

/// As the standard's, in its general format.
from_chars_result from_chars(const char* first, const char* last, double& value);

}  // namespace std
