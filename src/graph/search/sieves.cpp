#include "graph/search/sieves.hpp"

#include <array>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "graph/search/sieves.cpp"
#include <hwy/foreach_target.h>
// Highway needs this order.
#include <hwy/highway.h>

#include "core/wasm_doubles.hpp"

HWY_BEFORE_NAMESPACE();
namespace cairnway::graphs::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

template <class Lane>
using CostTag = hn::CappedTag<Lane, 32 / sizeof(Lane)>;
template <class Lane>
using NodeTag = hn::Rebind<NodeId, CostTag<Lane>>;

/// For each set of lanes, as bits, the numbers of those lanes. Highway's own `Compress` is of no
/// use here: in version 1.0.3 it copies its table to the stack on every call.
template <class Index>
alignas(32) constexpr auto lanes_of_bits = [] {
  constexpr std::size_t lanes = 32 / sizeof(Index);
  std::array<std::array<Index, lanes>, std::size_t{1} << lanes> table{};
  for (std::size_t bits = 0; bits < table.size(); ++bits) {
    for (std::size_t lane = 0, count = 0; lane < lanes; ++lane) {
      if ((bits >> lane & 1) != 0) {
        table[bits][count++] = static_cast<Index>(lane);
      }
    }
  }
  return table;
}();

template <class Tag>
HWY_INLINE unsigned bits_of(Tag tag, hn::Mask<Tag> mask) {
  std::array<std::uint8_t, 8> bits{};
  hn::StoreMaskBits(tag, mask, bits.data());
  return bits[0];
}

/// A bit for each lane that holds one of the `left` entries.
template <class Tag>
HWY_INLINE unsigned filled_lanes(Tag tag, std::size_t left) {
  return (1U << HWY_MIN(left, hn::Lanes(tag))) - 1;
}

/// Stores the lanes that `bits` chooses, one after another.
template <class Tag>
HWY_INLINE void store_chosen(unsigned bits, Tag tag, hn::Vec<Tag> lanes, hn::TFromD<Tag>* to) {
  const auto& order = lanes_of_bits<hwy::MakeSigned<hn::TFromD<Tag>>>[bits];
#if HWY_TARGET == HWY_WASM
  // Here Highway 1.0.3 permutes a byte at a time. Each lane's number becomes those of its bytes.
  const v128_t numbers = wasm_v128_load(order.data());
  const v128_t bytes = sizeof(*to) == 4
                           ? wasm_i32x4_add(wasm_i32x4_mul(numbers, wasm_i8x16_splat(4)),
                                            wasm_i32x4_splat(0x03020100))
                           : wasm_i64x2_add(wasm_i64x2_mul(numbers, wasm_i8x16_splat(8)),
                                            wasm_i64x2_splat(0x0706050403020100));
  hn::StoreU(hn::Vec<Tag>{wasm_i8x16_swizzle(lanes.raw, bytes)}, tag, to);
#else
  hn::StoreU(hn::TableLookupLanes(lanes, hn::SetTableIndices(tag, order.data())), tag, to);
#endif
}

/// The costs are looked up in a loop of their own, which overlaps more cache misses than vector
/// gathers do.
template <class Lane>
HWY_INLINE std::size_t keep_of(Cursor<Lane> from, std::size_t count, const Lane* known,
                               Cursor<Lane> to, bool keeps_equal) {
  constexpr std::size_t block = 512;
  const CostTag<Lane> tag;
  const NodeTag<Lane> node_tag;
  alignas(32) std::array<Lane, block> looked_up;
  hn::StoreU(hn::Zero(node_tag), node_tag, from.nodes + count);
  std::size_t kept = 0;
  for (std::size_t first = 0; first < count; first += block) {
    const std::size_t size = HWY_MIN(block, count - first);
    const Cursor<Lane> own = from + first;
    for (std::size_t done = 0; done < size; done += hn::Lanes(tag)) {
      for (std::size_t lane = done; lane < done + hn::Lanes(tag); ++lane) {
        looked_up[lane] = known[own.nodes[lane]];
      }
    }
    for (std::size_t done = 0; done < size; done += hn::Lanes(tag)) {
      const auto costs = hn::LoadU(tag, own.costs + done);
      const auto best = hn::Load(tag, looked_up.data() + done);
      const unsigned good =
          keeps_equal ? ~bits_of(tag, hn::Lt(best, costs)) : bits_of(tag, hn::Lt(costs, best));
      const unsigned chosen = good & filled_lanes(tag, size - done);
      store_chosen(chosen, node_tag, hn::LoadU(node_tag, own.nodes + done), to.nodes + kept);
      store_chosen(chosen, tag, costs, to.costs + kept);
      kept += hwy::PopCount(chosen);
    }
  }
  return kept;
}

template <class Lane>
HWY_INLINE std::size_t partition_of(Cursor<Lane> from, std::size_t count, Lane pivot,
                                    Cursor<Lane> cheap, Cursor<Lane> dear) {
  const CostTag<Lane> tag;
  const NodeTag<Lane> node_tag;
  std::size_t kept = 0;
  for (std::size_t done = 0; done < count; done += hn::Lanes(tag)) {
    const auto nodes = hn::LoadU(node_tag, from.nodes + done);
    const auto costs = hn::LoadU(tag, from.costs + done);
    const unsigned high = bits_of(tag, hn::Lt(hn::Set(tag, pivot), costs));
    const unsigned low = ~high & filled_lanes(tag, count - done);
    store_chosen(high, node_tag, nodes, dear.nodes + (done - kept));
    store_chosen(high, tag, costs, dear.costs + (done - kept));
    store_chosen(low, node_tag, nodes, cheap.nodes + kept);
    store_chosen(low, tag, costs, cheap.costs + kept);
    kept += hwy::PopCount(low);
  }
  return kept;
}

// Highway dispatches plain functions only.
std::size_t keep_32(Cursor<std::int32_t> from, std::size_t count, const std::int32_t* known,
                    Cursor<std::int32_t> to, bool keeps_equal) {
  return keep_of(from, count, known, to, keeps_equal);
}
std::size_t keep_64(Cursor<std::int64_t> from, std::size_t count, const std::int64_t* known,
                    Cursor<std::int64_t> to, bool keeps_equal) {
  return keep_of(from, count, known, to, keeps_equal);
}
std::size_t keep_real(Cursor<double> from, std::size_t count, const double* known,
                      Cursor<double> to, bool keeps_equal) {
  return keep_of(from, count, known, to, keeps_equal);
}
std::size_t partition_32(Cursor<std::int32_t> from, std::size_t count, std::int32_t pivot,
                         Cursor<std::int32_t> cheap, Cursor<std::int32_t> dear) {
  return partition_of(from, count, pivot, cheap, dear);
}
std::size_t partition_64(Cursor<std::int64_t> from, std::size_t count, std::int64_t pivot,
                         Cursor<std::int64_t> cheap, Cursor<std::int64_t> dear) {
  return partition_of(from, count, pivot, cheap, dear);
}
std::size_t partition_real(Cursor<double> from, std::size_t count, double pivot,
                           Cursor<double> cheap, Cursor<double> dear) {
  return partition_of(from, count, pivot, cheap, dear);
}

}  // namespace cairnway::graphs::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace cairnway::graphs {
namespace {

HWY_EXPORT(keep_32);
HWY_EXPORT(keep_64);
HWY_EXPORT(keep_real);
HWY_EXPORT(partition_32);
HWY_EXPORT(partition_64);
HWY_EXPORT(partition_real);

template <class Number>
std::size_t keep(Cursor<Number> from, std::size_t count, const Number* known, Cursor<Number> to,
                 bool keeps_equal) {
  if constexpr (std::is_same_v<Number, std::int32_t>) {
    return HWY_DYNAMIC_DISPATCH(keep_32)(from, count, known, to, keeps_equal);
  } else if constexpr (std::is_same_v<Number, std::int64_t>) {
    return HWY_DYNAMIC_DISPATCH(keep_64)(from, count, known, to, keeps_equal);
  } else {
    return HWY_DYNAMIC_DISPATCH(keep_real)(from, count, known, to, keeps_equal);
  }
}

}  // namespace

template <class Number>
std::size_t Sieves<Number>::keep_cheaper(Cursor<Number> from, std::size_t count,
                                         const Number* known, Cursor<Number> to) {
  return keep(from, count, known, to, false);
}

template <class Number>
std::size_t Sieves<Number>::keep_current(Cursor<Number> from, std::size_t count,
                                         const Number* known, Cursor<Number> to) {
  return keep(from, count, known, to, true);
}

template <class Number>
std::size_t Sieves<Number>::partition(Cursor<Number> from, std::size_t count, Number pivot,
                                      Cursor<Number> cheap, Cursor<Number> dear) {
  if constexpr (std::is_same_v<Number, std::int32_t>) {
    return HWY_DYNAMIC_DISPATCH(partition_32)(from, count, pivot, cheap, dear);
  } else if constexpr (std::is_same_v<Number, std::int64_t>) {
    return HWY_DYNAMIC_DISPATCH(partition_64)(from, count, pivot, cheap, dear);
  } else {
    return HWY_DYNAMIC_DISPATCH(partition_real)(from, count, pivot, cheap, dear);
  }
}

template struct Sieves<std::int32_t>;
template struct Sieves<std::int64_t>;
template struct Sieves<double>;

}  // namespace cairnway::graphs
#endif
