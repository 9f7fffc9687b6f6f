#include "hierarchy/order/dissection.hpp"

#include <algorithm>
#include <atomic>
#include <bit>
#include <iterator>
#include <string_view>
#include <utility>

#include "hierarchy/order/peeling.hpp"
#include "hierarchy/order/separator.hpp"

namespace cairnway {
namespace {

constexpr std::string_view stage = "ordering nodes";
/// Parts this small gain nothing from a separator.
constexpr std::size_t largest_leaf = 4;

/// A connected part of the graph, and the stretch of the order that it is to fill.
struct Part : Subgraph {
  std::span<std::uint32_t> places;
};

/// Puts the separator at the end of the part's places, and shares the rest among what it leaves.
std::vector<Part> split(const Part& whole, std::span<const std::uint32_t> separator) {
  constexpr std::uint32_t removed = nowhere - 1;
  std::vector<std::uint32_t> new_number(whole.graph.size(), nowhere);
  std::span<std::uint32_t> places = whole.places;
  for (const std::uint32_t node : separator) {
    new_number[node] = removed;
    places.back() = whole.originals[node];
    places = places.first(places.size() - 1);
  }

  std::vector<Part> parts;
  for (std::uint32_t seed = 0; seed < whole.graph.size(); ++seed) {
    if (new_number[seed] != nowhere) {
      continue;
    }
    Part& part = parts.emplace_back();
    std::vector<std::uint32_t>& members = part.originals;
    members.push_back(seed);
    new_number[seed] = 0;
    for (std::size_t next = 0; next < members.size(); ++next) {
      for (const std::uint32_t neighbour : whole.graph.around(members[next])) {
        if (new_number[neighbour] == nowhere) {
          new_number[neighbour] = static_cast<std::uint32_t>(members.size());
          members.push_back(neighbour);
        }
        if (new_number[neighbour] != removed) {
          part.graph.neighbours.push_back(new_number[neighbour]);
        }
      }
      part.graph.end_row();
      members[next] = whole.originals[members[next]];
    }
    part.places = places.first(members.size());
    places = places.subspan(members.size());
  }
  return parts;
}

class Dissection {
 public:
  Dissection(std::uint32_t max_separator, const Job& job)
      : max_separator_(max_separator), job_(job) {}

  /// Works level by level, which keeps every worker busy and makes progress even.
  bool run(const Part& whole) {
    std::vector<Part> parts = split(whole, {});
    const double levels = std::bit_width(whole.places.size() / whole_task_size) + 3;
    for (int level = 1; !parts.empty() && !stopped(); ++level) {
      std::vector<std::vector<Part>> pieces(parts.size());
      // A lone part has the workers to itself.
      const Job inner{.executor = parts.size() == 1 ? job_.executor : nullptr,
                      .cancel = job_.cancel};
      const Job outer{.executor = parts.size() == 1 ? nullptr : job_.executor};
      outer.for_each("", parts.size(), [&](std::size_t index, unsigned /*worker*/) {
        pieces[index] = divide(std::exchange(parts[index], {}), inner);
      });
      parts.clear();
      for (std::vector<Part>& some : pieces) {
        std::move(some.begin(), some.end(), std::back_inserter(parts));
      }
      job_.report(stage, parts.empty() ? 1 : std::min(level / levels, 0.99));
    }
    return !stopped();
  }

 private:
  /// A part up to this size is finished at once, while it is in the cache.
  static constexpr std::size_t whole_task_size = 256;

  bool stopped() const { return failed_ || job_.cancelled(); }

  /// Returns the pieces that are still to be ordered.
  std::vector<Part> divide(const Part& part, const Job& job) {
    if (part.places.size() <= largest_leaf) {
      std::ranges::copy(part.originals, part.places.begin());
      return {};
    }
    if (stopped()) {
      return {};
    }
    const std::vector<std::uint32_t> separator = find_separator(part.graph, max_separator_, job);
    if (separator.empty()) {
      failed_ = true;
      return {};
    }
    std::vector<Part> pieces = split(part, separator);
    if (part.places.size() > whole_task_size) {
      return pieces;
    }
    for (const Part& piece : pieces) {
      divide(piece, {});
    }
    return {};
  }

  std::uint32_t max_separator_;
  const Job& job_;
  std::atomic<bool> failed_ = false;
};

}  // namespace

std::optional<std::vector<std::uint32_t>> dissection_order(const SimpleGraph& graph,
                                                           std::uint32_t max_separator,
                                                           const Job& job) {
  job.report(stage, 0);
  std::vector<std::uint32_t> order;
  Subgraph core = peel(graph, order);
  const std::size_t peeled = order.size();
  order.resize(graph.size());
  if (!Dissection(max_separator, job).run({std::move(core), std::span(order).subspan(peeled)})) {
    return std::nullopt;
  }
  return order;
}

}  // namespace cairnway
