#pragma once

#include <gtest/gtest.h>

#include <cstddef>
#include <vector>

#include "cairnway/core/bytes.hpp"
#include "cairnway/engine/grid_map.hpp"

namespace cairnway::testing {

/// The bytes of a map's indexes, for loading them again or comparing them.
inline std::vector<std::byte> saved_indexes(const GridMap& map) {
  ByteWriter writer;
  EXPECT_TRUE(map.save_indexes(writer));
  return {writer.bytes().begin(), writer.bytes().end()};
}

}  // namespace cairnway::testing
