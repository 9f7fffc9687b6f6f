#include "cairnway/graph/flat_array.hpp"

#include <cstdint>

#ifdef __linux__
#include <sys/mman.h>
#endif

namespace cairnway {

void prefer_large_pages([[maybe_unused]] void* block, [[maybe_unused]] std::size_t bytes) {
#ifdef MADV_HUGEPAGE
  // Only pages that lie wholly inside the block, so that it takes no more memory than it asked for.
  constexpr std::size_t large_page = std::size_t{2} << 20;
  if (std::align(large_page, large_page, block, bytes) != nullptr) {
    madvise(block, bytes / large_page * large_page, MADV_HUGEPAGE);
  }
#endif
}

}  // namespace cairnway
