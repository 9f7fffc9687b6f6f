#include "cairnway/core/large_vector.hpp"

#ifdef __linux__
#include <sys/mman.h>
#endif

namespace cairnway {
namespace {

constexpr std::size_t cache_line = 64;
constexpr std::size_t huge_page = std::size_t{2} << 20;

std::align_val_t alignment_for(std::size_t bytes) {
  return std::align_val_t{bytes >= huge_page ? huge_page : cache_line};
}

}  // namespace

void* allocate_large(std::size_t bytes) {
  void* const memory = ::operator new(bytes, alignment_for(bytes));
#ifdef __linux__
  if (bytes >= huge_page) {
    madvise(memory, bytes / huge_page * huge_page, MADV_HUGEPAGE);
  }
#endif
  return memory;
}

void free_large(void* memory, std::size_t bytes) {
  ::operator delete(memory, alignment_for(bytes));
}

}  // namespace cairnway
