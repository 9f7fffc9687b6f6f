#pragma once

#include <cstddef>

namespace cairnway {

/// The memory that some scratch vectors hold, in use or not. It differs between standard libraries,
/// so no answer may depend on it.
template <class... Vectors>
std::size_t bytes_held(const Vectors&... vectors) {
  return ((vectors.capacity() * sizeof(typename Vectors::value_type)) + ...);
}

}  // namespace cairnway
