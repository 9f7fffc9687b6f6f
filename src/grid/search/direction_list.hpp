#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>

#include "grid/moves.hpp"
#include "search/rounds.hpp"

namespace cairnway {

/// The directions to try from the nodes of one round, a byte each, so that a whole set of them is
/// appended by one store.
class DirectionList {
 public:
  struct Entry {
    std::size_t node;
    Direction direction;
  };

  std::size_t size = 0;

  /// Writes `directions` for a node after the first `count` entries, and returns the new count.
  std::size_t append(std::size_t count, std::size_t node, unsigned directions) {
    const std::uint64_t entries = sets.listed[directions] + node * 0x0808'0808'0808'0808;
    std::memcpy(&entries_[count], &entries, sizeof entries);
    return count + sets.sizes[directions];
  }

  Entry operator[](std::size_t index) const {
    const auto entry = static_cast<unsigned>(entries_[index]);
    return {entry / direction_count, entry % direction_count};
  }

 private:
  static_assert(largest_round * direction_count <= 256);

  /// Not a character type, which the compiler would have to assume overlaps everything else.
  enum class Byte : std::uint8_t {};

  struct Sets {
    std::array<std::uint64_t, 256> listed;
    std::array<std::uint8_t, 256> sizes;
  };
  static constexpr Sets sets = [] {
    Sets all{};
    for (unsigned set = 0; set < 256; ++set) {
      for (Direction direction = 0; direction < direction_count; ++direction) {
        if (holds(set, direction)) {
          all.listed[set] |= std::uint64_t{direction} << (8 * all.sizes[set]++);
        }
      }
    }
    return all;
  }();

  std::array<Byte, largest_round * direction_count> entries_;
};

}  // namespace cairnway
