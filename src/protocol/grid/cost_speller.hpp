#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <cstring>

#include "cairnway/grid/movement.hpp"
#include "cairnway/io/json_writer.hpp"
#include "io/numerals.hpp"

namespace cairnway {

/// Spells the costs of a field as `JsonWriter` does. Each is a whole number plus some diagonal
/// steps, so a million of them have about a thousand different fractions, whose text it remembers.
class CostSpeller {
 public:
  /// The most bytes that `spell` touches.
  static constexpr std::size_t longest = 32;

  /// Returns the end of the text.
  char* spell(double cost, char* next) {
    if (cost >= 1 && cost < io::numeral_limit) {
      next = io::spell_whole(static_cast<std::uint32_t>(cost), next);
      const Decimals& decimals = decimals_of(cost);
      std::memcpy(next, &decimals, sizeof(decimals));
      return next + decimals.size;
    }
    return std::ranges::copy(cost == wall ? "null" : text_of(cost), next).out;
  }

 private:
  /// The point and what follows it, or nothing.
  struct Decimals {
    std::array<char, 23> text;
    std::uint8_t size;
  };

  static constexpr int slot_bits = 11;

  std::string_view text_of(double cost) {
    scratch_.clear();
    return scratch_.value(cost).text();
  }

  const Decimals& decimals_of(double cost) {
    // The shortest decimals depend only on the bits after the point, and on how many there are.
    const auto pattern = std::bit_cast<std::uint64_t>(cost);
    const std::uint64_t exponent = pattern >> 52;
    const std::uint64_t key = pattern << (exponent - 1011) | exponent;
    const std::size_t slot = key * 0x9e37'79b9'7f4a'7c15 >> (64 - slot_bits);
    Decimals& decimals = decimals_[slot];
    if (keys_[slot] != key) {
      keys_[slot] = key;
      const std::string_view text = text_of(cost);
      const std::size_t point = std::min(text.find('.'), text.size());
      decimals = {};
      decimals.size =
          static_cast<std::uint8_t>(text.copy(decimals.text.data(), decimals.text.size(), point));
    }
    return decimals;
  }

  std::array<std::uint64_t, 1 << slot_bits> keys_{};
  std::array<Decimals, 1 << slot_bits> decimals_;
  JsonWriter scratch_;
};

}  // namespace cairnway
