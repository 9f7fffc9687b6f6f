#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <string_view>

#include "cairnway/core/function_ref.hpp"
#include "cairnway/engine/grid_search.hpp"

namespace cairnway {

/// The named `dstar-lite` searches of one map. Past a limit, those that were used longest ago are
/// dropped, which costs their next request time but does not change its cost.
class Planners {
 public:
  static constexpr std::size_t most_planners = 4096;
  static constexpr std::size_t most_bytes = std::size_t{1} << 30;

  /// Calls `plan` with the search of that name, which no other thread uses meanwhile.
  void use(std::string_view name, FunctionRef<void(GridSearch&)> plan);

 private:
  struct Planner {
    std::mutex mutex;
    GridSearch search;
  };
  struct Entry {
    std::shared_ptr<Planner> planner;
    std::size_t bytes = 0;
    std::uint64_t last_use = 0;
  };

  std::shared_ptr<Planner> find_or_add(std::string_view name);
  void account(std::string_view name, std::size_t bytes);

  std::mutex mutex_;
  std::map<std::string, Entry, std::less<>> entries_;
  std::size_t bytes_ = 0;
  std::uint64_t uses_ = 0;
};

}  // namespace cairnway
