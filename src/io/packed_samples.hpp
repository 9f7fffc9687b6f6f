#pragma once

#include <array>
#include <cstdint>
#include <cstring>
#include <vector>

namespace cairnway::io {

/// Gives each sample of 1, 2 or 4 bits a byte of its own. The first is in a byte's highest bits.
class PackedSamples {
 public:
  explicit PackedSamples(std::size_t bits) : per_byte_(8 / bits) {
    for (std::size_t byte = 0; byte < by_byte_.size(); ++byte) {
      for (std::size_t place = 0; place < per_byte_; ++place) {
        by_byte_[byte][place] = byte >> (8 - bits * (place + 1)) & ((1U << bits) - 1);
      }
    }
  }

  /// The first `count` samples, which last until the next call.
  const std::uint8_t* unpack(const void* packed, std::size_t count) {
    samples_.resize(count + sizeof(Eight));
    const auto* bytes = static_cast<const std::uint8_t*>(packed);
    std::uint8_t* const samples = samples_.data();
    // Each copy is of eight, of which the next overwrites those that were too many.
    for (std::size_t x = 0, step = per_byte_; x < count; x += step) {
      std::memcpy(samples + x, by_byte_[*bytes++].data(), sizeof(Eight));
    }
    return samples;
  }

 private:
  using Eight = std::array<std::uint8_t, 8>;

  std::size_t per_byte_;
  std::array<Eight, 256> by_byte_{};
  std::vector<std::uint8_t> samples_;
};

}  // namespace cairnway::io
