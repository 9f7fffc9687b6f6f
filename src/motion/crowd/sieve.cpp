#include "motion/crowd/sieve.hpp"

#include <array>

#include "motion/crowd/targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "motion/crowd/sieve.cpp"
#include <hwy/foreach_target.h>
// Highway needs this order.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace cairnway::crowds::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

std::uint64_t sift_lanes(const std::int32_t* xs, const std::int32_t* ys, std::size_t count,
                         const Window& window) {
  const hn::CappedTag<std::int32_t, sieve_overrun> tag;
  const auto left = hn::Set(tag, window.left);
  const auto top = hn::Set(tag, window.top);
  const auto right = hn::Set(tag, window.right);
  const auto bottom = hn::Set(tag, window.bottom);
  std::uint64_t outside = 0;
  for (std::size_t first = 0; first < count; first += hn::Lanes(tag)) {
    const auto x = hn::LoadU(tag, xs + first);
    const auto y = hn::LoadU(tag, ys + first);
    std::array<std::uint8_t, 8> bits{};
    hn::StoreMaskBits(tag, hn::Or(hn::Or(x<left, x> right), hn::Or(y<top, y> bottom)), bits.data());
    outside |= std::uint64_t{bits[0]} << first;
  }
  return ~outside & ~std::uint64_t{0} >> (sieve_size - count);
}

}  // namespace cairnway::crowds::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace cairnway::crowds {

HWY_EXPORT(sift_lanes);

std::uint64_t sift(const std::int32_t* xs, const std::int32_t* ys, std::size_t count,
                   const Window& window) {
  return HWY_DYNAMIC_DISPATCH(sift_lanes)(xs, ys, count, window);
}

}  // namespace cairnway::crowds
#endif
