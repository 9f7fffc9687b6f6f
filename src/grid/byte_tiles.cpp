#include "grid/byte_tiles.hpp"

#include <bit>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "grid/byte_tiles.cpp"
#include <hwy/foreach_target.h>
// Highway needs this order.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace cairnway::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

/// A shuffle looks up 16 entries, so it takes one for each group of the table that is in use.
bool look_up_bytes(const std::uint8_t* samples, std::size_t count, const std::uint8_t* table,
                   [[maybe_unused]] std::uint32_t groups, std::uint8_t* tiles) {
  std::size_t x = 0;
  bool has_unknown = false;
#if HWY_TARGET != HWY_SCALAR
  const hn::ScalableTag<std::uint8_t> tag;
  const auto unknown = hn::Set(tag, ByteTiles::unknown);
  auto highest = hn::Zero(tag);
  for (; x + hn::Lanes(tag) <= count; x += hn::Lanes(tag)) {
    const auto bytes = hn::LoadU(tag, samples + x);
    const auto place = hn::And(bytes, hn::Set(tag, 15));
    const auto group = hn::ShiftRight<4>(bytes);
    auto found = unknown;
    for (std::uint32_t left = groups; left != 0; left &= left - 1) {
      const auto used = static_cast<std::uint8_t>(std::countr_zero(left));
      const auto entries = hn::LoadDup128(tag, table + std::size_t{16} * used);
      found = hn::IfThenElse(hn::Eq(group, hn::Set(tag, used)),
                             hn::TableLookupBytes(entries, place), found);
    }
    hn::StoreU(found, tag, tiles + x);
    highest = hn::Max(highest, found);
  }
  has_unknown = !hn::AllFalse(tag, hn::Eq(highest, unknown));
#endif
  for (; x < count; ++x) {
    tiles[x] = table[samples[x]];
    has_unknown |= tiles[x] == ByteTiles::unknown;
  }
  return !has_unknown;
}

std::size_t count_equal_bytes(const std::uint8_t* bytes, std::size_t count, std::uint8_t wanted) {
  const hn::ScalableTag<std::uint8_t> tag;
  std::size_t found = 0;
  std::size_t x = 0;
  for (; x + hn::Lanes(tag) <= count; x += hn::Lanes(tag)) {
    found += hn::CountTrue(tag, hn::Eq(hn::LoadU(tag, bytes + x), hn::Set(tag, wanted)));
  }
  for (; x < count; ++x) {
    found += bytes[x] == wanted ? 1 : 0;
  }
  return found;
}

}  // namespace cairnway::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace cairnway {

HWY_EXPORT(look_up_bytes);
HWY_EXPORT(count_equal_bytes);

void ByteTiles::set(std::uint8_t sample, std::uint32_t tile) {
  if (tile < unknown) {
    tiles_[sample] = static_cast<std::uint8_t>(tile);
    groups_ |= 1U << sample / 16;
  }
}

bool ByteTiles::find(std::span<const std::uint8_t> samples, std::uint8_t* tiles) const {
  return HWY_DYNAMIC_DISPATCH(look_up_bytes)(samples.data(), samples.size(), tiles_.data(), groups_,
                                             tiles);
}

void count_each_tile(std::span<const std::uint8_t> tiles, std::span<std::uint32_t> counts) {
  std::size_t left = tiles.size();
  for (std::size_t tile = 1; tile < counts.size(); ++tile) {
    const std::size_t found = HWY_DYNAMIC_DISPATCH(count_equal_bytes)(
        tiles.data(), tiles.size(), static_cast<std::uint8_t>(tile));
    counts[tile] += static_cast<std::uint32_t>(found);
    left -= found;
  }
  counts[0] += static_cast<std::uint32_t>(left);
}

}  // namespace cairnway
#endif
