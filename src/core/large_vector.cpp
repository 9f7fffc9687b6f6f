#include "cairnway/core/large_vector.hpp"

#include <memory>

#ifdef __linux__
#include <sys/mman.h>
#endif

#include "cairnway/core/huge_pages.hpp"

namespace cairnway {
namespace {

constexpr std::size_t cache_line = 64;
constexpr std::size_t huge_page = std::size_t{2} << 20;

std::align_val_t alignment_for(std::size_t bytes) {
  return std::align_val_t{bytes >= huge_page ? huge_page : cache_line};
}

}  // namespace

void prefer_huge_pages([[maybe_unused]] void* memory, [[maybe_unused]] std::size_t bytes) {
#ifdef __linux__
  if (bytes >= huge_page && std::align(huge_page, huge_page, memory, bytes) != nullptr) {
    madvise(memory, bytes / huge_page * huge_page, MADV_HUGEPAGE);
  }
#endif
}

void* allocate_large(std::size_t bytes) {
  void* const memory = ::operator new(bytes, alignment_for(bytes));
  prefer_huge_pages(memory, bytes);
  return memory;
}

void free_large(void* memory, std::size_t bytes) {
  ::operator delete(memory, alignment_for(bytes));
}

}  // namespace cairnway
