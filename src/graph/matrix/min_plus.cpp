#include "graph/matrix/min_plus.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "graph/matrix/min_plus.cpp"
#include <hwy/foreach_target.h>
// Highway needs this order.
#include <hwy/cache_control.h>
#include <hwy/highway.h>

#include "core/wasm_doubles.hpp"

HWY_BEFORE_NAMESPACE();
namespace cairnway::graphs::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

template <class Lane>
HWY_INLINE void relax_row_of(Lane* row, const Lane* other, Lane cost, std::size_t count) {
  const hn::ScalableTag<Lane> tag;
  const auto costs = hn::Set(tag, cost);
  std::size_t index = 0;
  for (; index + hn::Lanes(tag) <= count; index += hn::Lanes(tag)) {
    const auto offers = hn::Add(costs, hn::LoadU(tag, other + index));
    hn::StoreU(hn::Min(offers, hn::LoadU(tag, row + index)), tag, row + index);
  }
  for (; index < count; ++index) {
    row[index] = std::min<Lane>(row[index], cost + other[index]);
  }
}

/// Keeps a block of four rows by two vectors of the target in registers while it goes through a
/// whole tile. The rows are written out because scalable vectors cannot be held in arrays.
template <class Lane>
HWY_INLINE void relax_block(Lane* target, std::size_t stride, const Lane* left, const Lane* right) {
  const hn::CappedTag<Lane, 16> tag;
  const std::size_t lanes = hn::Lanes(tag);
  auto a0 = hn::Load(tag, target);
  auto a1 = hn::Load(tag, target + lanes);
  auto b0 = hn::Load(tag, target + stride);
  auto b1 = hn::Load(tag, target + stride + lanes);
  auto c0 = hn::Load(tag, target + 2 * stride);
  auto c1 = hn::Load(tag, target + 2 * stride + lanes);
  auto d0 = hn::Load(tag, target + 3 * stride);
  auto d1 = hn::Load(tag, target + 3 * stride + lanes);
#pragma GCC unroll 4
  for (std::size_t via = 0; via < tile_side; ++via) {
    const auto right0 = hn::Load(tag, right + via * tile_side);
    const auto right1 = hn::Load(tag, right + via * tile_side + lanes);
    const auto a = hn::Set(tag, left[via]);
    a0 = hn::Min(a0, hn::Add(a, right0));
    a1 = hn::Min(a1, hn::Add(a, right1));
    const auto b = hn::Set(tag, left[tile_side + via]);
    b0 = hn::Min(b0, hn::Add(b, right0));
    b1 = hn::Min(b1, hn::Add(b, right1));
    const auto c = hn::Set(tag, left[2 * tile_side + via]);
    c0 = hn::Min(c0, hn::Add(c, right0));
    c1 = hn::Min(c1, hn::Add(c, right1));
    const auto d = hn::Set(tag, left[3 * tile_side + via]);
    d0 = hn::Min(d0, hn::Add(d, right0));
    d1 = hn::Min(d1, hn::Add(d, right1));
  }
  hn::Store(a0, tag, target);
  hn::Store(a1, tag, target + lanes);
  hn::Store(b0, tag, target + stride);
  hn::Store(b1, tag, target + stride + lanes);
  hn::Store(c0, tag, target + 2 * stride);
  hn::Store(c1, tag, target + 2 * stride + lanes);
  hn::Store(d0, tag, target + 3 * stride);
  hn::Store(d1, tag, target + 3 * stride + lanes);
}

template <class Lane>
HWY_INLINE void relax_tile_of(Lane* target, std::size_t stride, const Lane* left,
                              const Lane* right) {
  const std::size_t width = 2 * hn::Lanes(hn::CappedTag<Lane, 16>());
  for (std::size_t row = 0; row < tile_side; row += 4) {
    for (std::size_t column = 0; column < tile_side; column += width) {
      Lane* const block = target + row * stride + column;
      for (std::size_t ahead = 4; ahead < 8 && row + 4 < tile_side; ++ahead) {
        hwy::Prefetch(block + ahead * stride);
      }
      relax_block(block, stride, left + row * tile_side, right + column);
    }
  }
}

/// Returns the bits in which `lanes` differ from what they replace.
template <class Tag>
HWY_INLINE auto store_noting_changes(hn::Vec<Tag> lanes, Tag tag, hn::TFromD<Tag>* to) {
  const hn::RebindToUnsigned<Tag> bits_tag;
  const auto before = hn::BitCast(bits_tag, hn::Load(tag, to));
  hn::Store(lanes, tag, to);
  return hn::Xor(before, hn::BitCast(bits_tag, lanes));
}

template <class Lane, class Number>
HWY_INLINE bool relax_panel_row_of(Number* entries, const PanelOffer<Number>* offers,
                                   std::size_t count) {
  const hn::CappedTag<Lane, 64 / sizeof(Lane)> tag;
  const hn::RebindToUnsigned<decltype(tag)> bits_tag;
  const std::size_t lanes = hn::Lanes(tag);
  auto* const row = reinterpret_cast<Lane*>(entries);
  auto changes = hn::Zero(bits_tag);
  for (std::size_t column = 0; column < panel_bytes / sizeof(Lane); column += 4 * lanes) {
    auto a = hn::Load(tag, row + column);
    auto b = hn::Load(tag, row + column + lanes);
    auto c = hn::Load(tag, row + column + 2 * lanes);
    auto d = hn::Load(tag, row + column + 3 * lanes);
    for (std::size_t index = 0; index < count; ++index) {
      const Lane* const other = reinterpret_cast<const Lane*>(offers[index].row) + column;
      const auto weight = hn::Set(tag, static_cast<Lane>(offers[index].weight));
      a = hn::Min(a, hn::Add(weight, hn::Load(tag, other)));
      b = hn::Min(b, hn::Add(weight, hn::Load(tag, other + lanes)));
      c = hn::Min(c, hn::Add(weight, hn::Load(tag, other + 2 * lanes)));
      d = hn::Min(d, hn::Add(weight, hn::Load(tag, other + 3 * lanes)));
    }
    changes = hn::Or(changes, store_noting_changes(a, tag, row + column));
    changes = hn::Or(changes, store_noting_changes(b, tag, row + column + lanes));
    changes = hn::Or(changes, store_noting_changes(c, tag, row + column + 2 * lanes));
    changes = hn::Or(changes, store_noting_changes(d, tag, row + column + 3 * lanes));
  }
  return !hn::AllTrue(bits_tag, hn::Eq(changes, hn::Zero(bits_tag)));
}

// Highway dispatches plain functions only.
bool relax_panel_row_32(std::int32_t* row, const PanelOffer<std::int32_t>* offers,
                        std::size_t count) {
  return relax_panel_row_of<std::uint32_t>(row, offers, count);
}
bool relax_panel_row_64(std::int64_t* row, const PanelOffer<std::int64_t>* offers,
                        std::size_t count) {
  return relax_panel_row_of<std::uint64_t>(row, offers, count);
}
bool relax_panel_row_real(double* row, const PanelOffer<double>* offers, std::size_t count) {
  return relax_panel_row_of<double>(row, offers, count);
}
void relax_row_32(std::uint32_t* row, const std::uint32_t* other, std::uint32_t cost,
                  std::size_t count) {
  relax_row_of(row, other, cost, count);
}
void relax_row_64(std::uint64_t* row, const std::uint64_t* other, std::uint64_t cost,
                  std::size_t count) {
  relax_row_of(row, other, cost, count);
}
void relax_row_real(double* row, const double* other, double cost, std::size_t count) {
  relax_row_of(row, other, cost, count);
}
void relax_tile_32(std::uint32_t* target, std::size_t stride, const std::uint32_t* left,
                   const std::uint32_t* right) {
  relax_tile_of(target, stride, left, right);
}
void relax_tile_64(std::uint64_t* target, std::size_t stride, const std::uint64_t* left,
                   const std::uint64_t* right) {
  relax_tile_of(target, stride, left, right);
}
void relax_tile_real(double* target, std::size_t stride, const double* left, const double* right) {
  relax_tile_of(target, stride, left, right);
}

}  // namespace cairnway::graphs::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace cairnway::graphs {
namespace {

HWY_EXPORT(relax_panel_row_32);
HWY_EXPORT(relax_panel_row_64);
HWY_EXPORT(relax_panel_row_real);
HWY_EXPORT(relax_row_32);
HWY_EXPORT(relax_row_64);
HWY_EXPORT(relax_row_real);
HWY_EXPORT(relax_tile_32);
HWY_EXPORT(relax_tile_64);
HWY_EXPORT(relax_tile_real);

template <class Whole>
auto* unsigned_view(Whole* entries) {
  return reinterpret_cast<std::make_unsigned_t<Whole>*>(entries);
}

}  // namespace

void relax_row(std::int32_t* row, const std::int32_t* other, std::int32_t cost, std::size_t count) {
  HWY_DYNAMIC_DISPATCH(relax_row_32)(unsigned_view(row), unsigned_view(other), cost, count);
}

void relax_row(std::int64_t* row, const std::int64_t* other, std::int64_t cost, std::size_t count) {
  HWY_DYNAMIC_DISPATCH(relax_row_64)(unsigned_view(row), unsigned_view(other), cost, count);
}

void relax_row(double* row, const double* other, double cost, std::size_t count) {
  HWY_DYNAMIC_DISPATCH(relax_row_real)(row, other, cost, count);
}

bool relax_panel_row(std::int32_t* row, const PanelOffer<std::int32_t>* offers, std::size_t count) {
  return HWY_DYNAMIC_DISPATCH(relax_panel_row_32)(row, offers, count);
}

bool relax_panel_row(std::int64_t* row, const PanelOffer<std::int64_t>* offers, std::size_t count) {
  return HWY_DYNAMIC_DISPATCH(relax_panel_row_64)(row, offers, count);
}

bool relax_panel_row(double* row, const PanelOffer<double>* offers, std::size_t count) {
  return HWY_DYNAMIC_DISPATCH(relax_panel_row_real)(row, offers, count);
}

void relax_tile(std::int32_t* target, std::size_t stride, const std::int32_t* left,
                const std::int32_t* right) {
  HWY_DYNAMIC_DISPATCH(relax_tile_32)
  (unsigned_view(target), stride, unsigned_view(left), unsigned_view(right));
}

void relax_tile(std::int64_t* target, std::size_t stride, const std::int64_t* left,
                const std::int64_t* right) {
  HWY_DYNAMIC_DISPATCH(relax_tile_64)
  (unsigned_view(target), stride, unsigned_view(left), unsigned_view(right));
}

void relax_tile(double* target, std::size_t stride, const double* left, const double* right) {
  HWY_DYNAMIC_DISPATCH(relax_tile_real)(target, stride, left, right);
}

}  // namespace cairnway::graphs
#endif
