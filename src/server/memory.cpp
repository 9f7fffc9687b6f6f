#include "server/memory.hpp"

#include <new>
#include <utility>

#ifdef __linux__
#include <malloc.h>
#include <pthread.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <filesystem>
#include <fstream>
#include <mutex>
#include <string>

#include "server/reply.hpp"
#endif

namespace cairnway::server {
namespace {

/// How deep into the reserve a thread may go.
enum class Right : std::uint8_t { none, most, all };

/// What a failed allocation does on this thread, and whether one has failed.
struct Spending {
  Right right = Right::none;
  bool was_refused = false;
};
thread_local Spending spending;

/// Sets this thread's `spending` while it lives.
class SpendingScope {
 public:
  explicit SpendingScope(Right right) : outer_(std::exchange(spending, {right})) {}
  SpendingScope(const SpendingScope&) = delete;
  ~SpendingScope() { spending = outer_; }

 private:
  Spending outer_;
};

}  // namespace

void with_reserve(FunctionRef<void()> work) {
  const SpendingScope scope(Right::most);
  work();
}

void finish_with_reserve(FunctionRef<void()> work) noexcept {
  const SpendingScope scope(Right::all);
  work();
}

bool fits_in_memory(FunctionRef<bool()> work) {
  const SpendingScope scope(Right::none);
  try {
    return work() || !spending.was_refused;
  } catch (const std::bad_alloc&) {
    return false;
  }
}

#ifdef __linux__

namespace {

/// Pages that are mapped but never touched: they count towards the limit, and cost nothing.
class Reserve {
 public:
  void resize(std::uint64_t bytes) {
    wanted_ = std::clamp<std::size_t>(bytes / piece_bytes, 3 * last_pieces, pieces_.size());
    refill();
  }

  void refill() {
    if (count_ == wanted_) {
      return;
    }
    const std::lock_guard lock(mutex_);
    while (count_ < wanted_) {
      void* const piece =
          mmap(nullptr, piece_bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
      if (piece == MAP_FAILED) {
        return;
      }
      pieces_[count_++] = piece;
    }
  }

  bool release_piece(Right right) {
    const std::lock_guard lock(mutex_);
    const bool is_allowed = right == Right::all || (right == Right::most && count_ > last_pieces);
    if (!is_allowed || count_ == 0) {
      return false;
    }
    munmap(pieces_[--count_], piece_bytes);
    return true;
  }

  bool is_low() const { return count_ < 2 * last_pieces; }

 private:
  static constexpr std::size_t piece_bytes = std::size_t{1} << 20;
  /// These are only for what must not stop half way.
  static constexpr std::size_t last_pieces = 4;

  std::mutex mutex_;
  std::array<void*, 256> pieces_{};
  std::atomic<std::size_t> count_ = 0;
  std::size_t wanted_ = 0;
};

Reserve reserve;
std::uint64_t most_counted_bytes = 0;
/// What the process had before it was a server, and its threads' stacks.
std::atomic<std::uint64_t> uncounted_bytes = 0;
/// The limit that the process was started with, which is never raised.
rlimit inherited_limit{};

void on_failed_allocation() {
  if (!reserve.release_piece(spending.right)) {
    spending.was_refused = true;
    throw std::bad_alloc();
  }
}

void apply_limit() {
  const rlimit limit{
      std::min<rlim_t>(uncounted_bytes + most_counted_bytes, inherited_limit.rlim_cur),
      inherited_limit.rlim_max};
  setrlimit(RLIMIT_DATA, &limit);
}

/// The least of `bytes` and the limits in `file` of a control group and of those above it.
std::uint64_t within_groups(std::uint64_t bytes, const std::filesystem::path& root,
                            std::filesystem::path group, const char* file) {
  for (;; group = group.parent_path()) {
    if (std::uint64_t limit = 0; std::ifstream(root / group / file) >> limit) {
      bytes = std::min(bytes, limit);
    }
    if (group.empty()) {
      return bytes;
    }
  }
}

/// The memory of the machine or, if that is less, of the container.
std::uint64_t machine_bytes() {
  std::uint64_t bytes = static_cast<std::uint64_t>(sysconf(_SC_PHYS_PAGES)) * getpagesize();
  std::ifstream groups("/proc/self/cgroup");
  for (std::string line; std::getline(groups, line);) {
    const std::string group = line.substr(line.find('/') + 1);
    if (line.starts_with("0::/")) {
      bytes = within_groups(bytes, "/sys/fs/cgroup", group, "memory.max");
    } else if (line.find(":memory:/") != std::string::npos) {
      bytes = within_groups(bytes, "/sys/fs/cgroup/memory", group, "memory.limit_in_bytes");
    }
  }
  return bytes;
}

std::uint64_t limit_or_default(std::uint64_t most) {
  return most > 0 ? most : machine_bytes() / 4 * 3;
}

/// The least of `bytes` and what `ulimit` allows.
std::uint64_t within_ulimits(std::uint64_t bytes) {
  for (const auto resource : {RLIMIT_DATA, RLIMIT_AS}) {
    if (rlimit limit{}; getrlimit(resource, &limit) == 0) {
      bytes = std::min<std::uint64_t>(bytes, limit.rlim_cur);
    }
  }
  return bytes;
}

}  // namespace

std::uint64_t mapped_bytes() {
  // The sixth figure is the pages of data.
  std::ifstream figures("/proc/self/statm");
  std::uint64_t pages = 0;
  for (int figure = 0; figure < 6; ++figure) {
    figures >> pages;
  }
  return pages * getpagesize();
}

void keep_heaps_small([[maybe_unused]] std::uint64_t most) {
#ifdef __GLIBC__
  // Each heap can keep 64 MiB that it does not use, and would take arrays of up to half that.
  constexpr std::uint64_t limit_for_a_heap = std::uint64_t{512} << 20;
  constexpr std::uint64_t limit_over_largest_piece = 512;
  const std::uint64_t limit = within_ulimits(limit_or_default(most));
  const auto largest_piece = static_cast<int>(
      std::clamp<std::uint64_t>(limit / limit_over_largest_piece, 128 << 10, 32 << 20));
  mallopt(M_ARENA_MAX,
          static_cast<int>(std::clamp<std::uint64_t>(limit / limit_for_a_heap, 1, 256)));
  mallopt(M_MMAP_THRESHOLD, largest_piece);
  mallopt(M_TRIM_THRESHOLD, 2 * largest_piece);
#endif
}

Result<> limit_memory(std::uint64_t most, std::uint64_t baseline) {
  most_counted_bytes = limit_or_default(most);
  uncounted_bytes = baseline;
  getrlimit(RLIMIT_DATA, &inherited_limit);
  reserve.resize(within_ulimits(most_counted_bytes) / 8);
  if (const std::uint64_t bytes = memory_use().bytes; bytes > most_counted_bytes) {
    return Error{past_limit("the memory needed to start, " + std::to_string(bytes) + " bytes,",
                            most_counted_bytes, "--max-memory-bytes")};
  }
  apply_limit();
  std::set_new_handler(on_failed_allocation);
  return {};
}

void allow_for_thread() {
  pthread_attr_t defaults;
  std::size_t stack_bytes = 0;
  pthread_attr_init(&defaults);
  pthread_attr_getstacksize(&defaults, &stack_bytes);
  pthread_attr_destroy(&defaults);
  uncounted_bytes += stack_bytes;
  apply_limit();
}

MemoryUse memory_use() {
  const std::uint64_t mapped = mapped_bytes();
  return {mapped - std::min(mapped, uncounted_bytes.load()), most_counted_bytes};
}

void refill_reserve() {
  reserve.refill();
}

void require_reserve() {
  reserve.refill();
  if (reserve.is_low()) {
    throw std::bad_alloc();
  }
}

#else

std::uint64_t mapped_bytes() {
  return 0;
}

void keep_heaps_small(std::uint64_t /*most*/) {}

Result<> limit_memory(std::uint64_t most, std::uint64_t /*baseline*/) {
  return most == 0 ? Result<>() : Error{"--max-memory-bytes works only on Linux"};
}

void allow_for_thread() {}

MemoryUse memory_use() {
  return {};
}

void refill_reserve() {}

void require_reserve() {}

#endif

}  // namespace cairnway::server
