#pragma once

// WebAssembly has vectors of doubles, but Highway 1.0.3 lacks these operations on them. Include
// this after highway.h; WebAssembly has one target, so once is enough.

#include <hwy/highway.h>

#if HWY_TARGET == HWY_WASM && !HWY_HAVE_FLOAT64
// NOLINTBEGIN(readability-identifier-naming): these are Highway's names.
namespace hwy::N_WASM {

template <std::size_t N>
HWY_API Vec128<double, N> Set(Simd<double, N, 0> /*tag*/, double value) {
  return {wasm_f64x2_splat(value)};
}

template <std::size_t N>
HWY_API Vec128<double, N> operator+(Vec128<double, N> a, Vec128<double, N> b) {
  return {wasm_f64x2_add(a.raw, b.raw)};
}

template <std::size_t N>
HWY_API Vec128<double, N> Min(Vec128<double, N> a, Vec128<double, N> b) {
  return {wasm_f64x2_pmin(b.raw, a.raw)};
}

template <std::size_t N>
HWY_API Mask128<double, N> Lt(Vec128<double, N> a, Vec128<double, N> b) {
  return {wasm_f64x2_lt(a.raw, b.raw)};
}

}  // namespace hwy::N_WASM
// NOLINTEND(readability-identifier-naming)
#endif
