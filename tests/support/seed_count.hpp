#pragma once

#include <concepts>
#include <cstdlib>
#include <string>

namespace cairnway::testing {

/// The number of seeds to try: `usual`, times CAIRNWAY_TEST_EFFORT if that is set.
template <std::integral Count>
Count seed_count(Count usual) {
  const char* const effort = std::getenv("CAIRNWAY_TEST_EFFORT");
  return usual * static_cast<Count>(effort != nullptr ? std::stoi(effort) : 1);
}

}  // namespace cairnway::testing
