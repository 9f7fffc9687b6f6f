#include "hierarchy/contraction/min_plus.hpp"

#include <algorithm>
#include <tuple>

#include "hierarchy/contraction/shortcut_graph.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "hierarchy/contraction/min_plus.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "core/wasm_doubles.hpp"

HWY_BEFORE_NAMESPACE();
namespace cairnway::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

template <class Cost>
void lower(Cost* costs, const Cost* offers, Cost offset, std::size_t count) {
  const hn::CappedTag<Cost, label_step> tag;
  const auto offsets = hn::Set(tag, offset);
  for (std::size_t index = 0; index < count; index += hn::Lanes(tag)) {
    const auto offer = hn::Add(offsets, hn::LoadU(tag, offers + index));
    hn::StoreU(hn::Min(offer, hn::LoadU(tag, costs + index)), tag, costs + index);
  }
}

/// Needs `count` to be at least two vectors. The last pair overlaps the one before, which is
/// harmless.
template <class Tag, class Cost>
void lower_in_pairs(Tag tag, Cost* costs, const Cost* offers, std::size_t pitch,
                    std::span<const Cost> offsets, std::size_t count) {
  const std::size_t lanes = hn::Lanes(tag);
  for (std::size_t next = 0; next < count; next += 2 * lanes) {
    const std::size_t index = std::min(next, count - 2 * lanes);
    auto first = hn::LoadU(tag, costs + index);
    auto second = hn::LoadU(tag, costs + index + lanes);
    for (std::size_t row = 0; row < offsets.size(); ++row) {
      const auto offset = hn::Set(tag, offsets[row]);
      const Cost* const offer = offers + row * pitch + index;
      first = hn::Min(first, hn::Add(offset, hn::LoadU(tag, offer)));
      second = hn::Min(second, hn::Add(offset, hn::LoadU(tag, offer + lanes)));
    }
    hn::StoreU(first, tag, costs + index);
    hn::StoreU(second, tag, costs + index + lanes);
  }
}

template <class Cost>
void lower_by_rows(Cost* costs, const Cost* offers, std::size_t pitch,
                   std::span<const Cost> offsets, std::size_t count) {
  const hn::CappedTag<Cost, label_step> tag;
  if (count >= 2 * hn::Lanes(tag)) {
    lower_in_pairs(tag, costs, offers, pitch, offsets, count);
    return;
  }
  for (std::size_t index = 0; index < count; ++index) {
    Cost least = costs[index];
    for (std::size_t row = 0; row < offsets.size(); ++row) {
      least = std::min<Cost>(least, offsets[row] + offers[row * pitch + index]);
    }
    costs[index] = least;
  }
}

template <class Cost>
void best_in_fan(const Fan& fan, const Cost* pivot_costs, const Cost* beyond_costs, Cost* best,
                 Cost* shortcuts) {
  const hn::CappedTag<Cost, label_step> tag;
  const std::size_t beyond = fan.beyond;
  const std::uint32_t nodes = fan.nodes;
  const std::uint32_t degree = fan.degree;
  std::uint32_t shortcut = fan.shortcut;
  for (std::uint32_t node = 0; node < nodes; ++node) {
    const auto to_pivot = hn::Set(tag, pivot_costs[shortcut]);
    const auto name = hn::Set(tag, static_cast<Cost>(shortcut));
    for (std::size_t index = 0; index < beyond; index += hn::Lanes(tag)) {
      auto offer = hn::Add(to_pivot, hn::LoadU(tag, beyond_costs + shortcut + 1 + index));
      auto source = name;
      if (node > 0) {
        const auto known = hn::LoadU(tag, best + index);
        const auto better = hn::Lt(offer, known);
        offer = hn::IfThenElse(better, offer, known);
        source = hn::IfThenElse(better, name, hn::LoadU(tag, shortcuts + index));
      }
      hn::StoreU(offer, tag, best + index);
      hn::StoreU(source, tag, shortcuts + index);
    }
    shortcut += degree - node - 1;
  }
}

template <class... Costs>
std::tuple<MinPlus<Costs>...> loops_for() {
  return {MinPlus<Costs>{&lower<Costs>, &lower_by_rows<Costs>, &best_in_fan<Costs>}...};
}

void find_loops(std::tuple<MinPlus<std::uint32_t>, MinPlus<std::uint64_t>, MinPlus<double>>* all) {
  *all = loops_for<std::uint32_t, std::uint64_t, double>();
}

}  // namespace
}  // namespace cairnway::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace cairnway {

HWY_EXPORT(find_loops);

template <class Cost>
MinPlus<Cost> MinPlus<Cost>::get() {
  std::tuple<MinPlus<std::uint32_t>, MinPlus<std::uint64_t>, MinPlus<double>> all;
  HWY_DYNAMIC_DISPATCH(find_loops)(&all);
  return std::get<MinPlus<Cost>>(all);
}

template struct MinPlus<std::uint32_t>;
template struct MinPlus<std::uint64_t>;
template struct MinPlus<double>;

}  // namespace cairnway
#endif
