#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>

#include "core/zeroed_array.hpp"

namespace cairnway {

static_assert(std::endian::native == std::endian::little, "bit planes are read across bytes");

/// A word with its lowest `count` bits set, for a count below 64.
constexpr std::uint64_t low_bits(std::int64_t count) {
  return (std::uint64_t{1} << count) - 1;
}

/// The bits of a byte array from `position` on. At least the lowest 57 are valid.
inline std::uint64_t bits_from(const std::uint8_t* bytes, std::int64_t position) {
  std::uint64_t word = 0;
  std::memcpy(&word, bytes + (position >> 3), sizeof word);
  return word >> (position & 7);
}

/// A bit for each site, with a margin of zeros that may be read beyond both ends.
class BitPlane {
 public:
  /// How many bits `window` is good for.
  static constexpr int window_bits = 56;

  BitPlane() = default;
  BitPlane(std::size_t size, std::size_t margin)
      : margin_words_(margin / 64 + 3),
        word_count_(static_cast<std::int64_t>((size + 63) / 64)),
        storage_(word_count_ + 2 * margin_words_),
        words_(storage_.data() + margin_words_) {}

  bool empty() const { return word_count_ == 0; }
  std::size_t bytes() const { return storage_.bytes(); }
  std::int64_t word_count() const { return word_count_; }
  std::uint64_t* words() { return words_; }
  const std::uint64_t* words() const { return words_; }
  std::uint8_t* data() { return reinterpret_cast<std::uint8_t*>(words_); }
  const std::uint8_t* data() const { return reinterpret_cast<const std::uint8_t*>(words_); }

  bool test(std::int64_t position) const {
    return ((words_[position >> 6] >> (position & 63)) & 1) != 0;
  }
  void flip(std::int64_t position) { words_[position >> 6] ^= std::uint64_t{1} << (position & 63); }
  void assign(std::int64_t position, bool value) {
    if (test(position) != value) {
      flip(position);
    }
  }

  /// The bits from `position` on, of which only the lowest `window_bits` can be relied on.
  std::uint64_t window(std::int64_t position) const { return bits_from(data(), position); }

  /// All 64 bits from `position` on.
  std::uint64_t word_at(std::int64_t position) const {
    const std::uint64_t* const word = words_ + (position >> 6);
    const auto shift = position & 63;
    return (word[0] >> shift) | (word[1] << 1 << (63 - shift));
  }

  /// Sets the bits of `bits`, placed from `position` on.
  void merge(std::int64_t position, std::uint64_t bits) {
    std::uint64_t* const word = words_ + (position >> 6);
    const auto shift = position & 63;
    word[0] |= bits << shift;
    word[1] |= bits >> 1 >> (63 - shift);
  }

  /// The first position from `from` on that holds `value`; `limit` or more if none is below it.
  std::int64_t find_next(std::int64_t from, std::int64_t limit, bool value) const {
    const std::uint64_t invert = value ? 0 : ~std::uint64_t{0};
    for (; from < limit; from += window_bits) {
      if (const std::uint64_t found = (window(from) ^ invert) & low_bits(window_bits)) {
        return from + std::countr_zero(found);
      }
    }
    return from;
  }

  /// The last position up to `from` that holds `value`; `limit` or less if none is above it.
  std::int64_t find_previous(std::int64_t from, std::int64_t limit, bool value) const {
    const std::uint64_t invert = value ? 0 : ~std::uint64_t{0};
    for (; from > limit; from -= 64) {
      if (const std::uint64_t found = word_at(from - 63) ^ invert) {
        return from - std::countl_zero(found);
      }
    }
    return from;
  }

 private:
  std::size_t margin_words_ = 0;
  std::int64_t word_count_ = 0;
  ZeroedArray<std::uint64_t> storage_;
  std::uint64_t* words_ = nullptr;
};

}  // namespace cairnway
