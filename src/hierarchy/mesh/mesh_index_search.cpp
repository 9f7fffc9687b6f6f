#include <algorithm>
#include <cmath>

#include "hierarchy/mesh/mesh_index.hpp"

namespace cairnway {
namespace {

constexpr std::uint64_t one_age = std::uint64_t{1} << index_sum_bits;
/// Ages count down, so that any value of this query is less than every value of an earlier one.
constexpr std::uint64_t oldest = 62 * one_age;

}  // namespace

/// Collects the offers of the corners that one end sees, and looks out for the other end.
class MeshIndex::Search::Viewer {
 public:
  Viewer(Search& search, const MeshIndex& index, const Mesh& mesh, const RouteEnd& other,
         std::vector<Offer>& offers)
      : search_(search),
        index_(index),
        mesh_(mesh),
        other_(other),
        lowest_other_(other.polygons.front()),
        other_spread_(other.polygons.back() - lowest_other_),
        offers_(offers) {}

  /// True if the other end is in sight.
  bool look_from(const RouteEnd& end) {
    eye_ = end.at;
    offers_.clear();
    MeshSight sight(mesh_, eye_, *this, search_.lists_);
    sight.look_around(end.polygons);
    while (!sight.pending().empty() && !sees_other_) {
      sight.advance(16);
    }
    if (!sees_other_) {
      gather_offers(sight.corners());
    }
    return sees_other_;
  }

  bool wants(const MeshEdge& edge) const { return search_.useful_.lie_across(edge); }
  bool needs_every_edge(PolygonId polygon) const { return search_.useful_.lead_off(polygon); }

  void see_polygon(PolygonId polygon, const Cone* cone) {
    if (polygon - lowest_other_ <= other_spread_) [[unlikely]] {
      sees_other_ |= std::ranges::binary_search(other_.polygons, polygon) &&
                     (cone == nullptr || cone->holds(other_.at - eye_, 2 * mesh_.tolerance()));
    }
  }

 private:
  void gather_offers(std::span<CornerId> seen) {
    std::size_t turning = 0;
    for (const CornerId number : seen) {
      seen[turning] = number;
      turning +=
          search_.useful_.allow_turn(mesh_, number, mesh_.corners()[number].at - eye_) ? 1 : 0;
    }
    search_.offered_.reset(mesh_.corners().size());
    for (const CornerId number : seen.first(turning)) {
      if (!search_.offered_.add(number)) {
        continue;
      }
      const MeshCorner& corner = mesh_.corners()[number];
      for (const Turn turn : {Turn::right, Turn::left}) {
        if (corner.at != eye_ && can_turn(corner, corner.at - eye_, turn, mesh_.tolerance())) {
          offer(index_.vertex_of_corner_[number], corner.at - eye_, turn);
        }
      }
    }
  }

  void offer(std::uint32_t vertex, Point heading, Turn turn) {
    const std::uint32_t label = 2 * vertex + (turn == Turn::left ? 1 : 0);
    const double lead = length(heading);
    const Point inwards = turn == Turn::left ? left_of(heading) : left_of(heading) * -1;
    const std::uint32_t first = index_.first_fan_[label];
    const std::uint32_t limit = index_.first_fan_[label + 1];
    const double slack = index_taut_slack * lead + 4 * mesh_.tolerance();
    std::uint32_t end = first;
    while (end < limit && dot(inwards, {index_.fans_[end].x, index_.fans_[end].y}) >= -slack) {
      ++end;
    }
    const auto units = static_cast<std::int64_t>(lead * index_.units_per_length_);
    offers_.push_back({static_cast<std::uint64_t>(units) << index_.hub_bits_,
                       index_.first_entry_[first], index_.first_entry_[end]});
  }

  Search& search_;
  const MeshIndex& index_;
  const Mesh& mesh_;
  const RouteEnd& other_;
  PolygonId lowest_other_;
  PolygonId other_spread_;
  std::vector<Offer>& offers_;
  Point eye_;
  bool sees_other_ = false;
};

void MeshIndex::Search::start_query(const MeshIndex& index) {
  if (age_ == 0 || table_.size() < index.place_of_vertex_.size()) {
    table_.assign(index.place_of_vertex_.size(), oldest);
    age_ = oldest;
  }
  age_ -= one_age;
}

void MeshIndex::Search::append_way(const MeshIndex& index, const Offer& offer, std::uint64_t hub,
                                   MeshRoute& route) const {
  for (std::uint32_t entry = offer.first; entry < offer.end; ++entry) {
    if ((index.entries_[entry] & index.hub_mask()) != hub) {
      continue;
    }
    for (std::uint32_t step = index.first_step_[entry], last = no_id; step != last;) {
      route.push_back({index.place_of_vertex_[index.steps_[step].vertex]});
      last = std::exchange(step, index.steps_[step].next);
    }
    return;
  }
}

Status MeshIndex::Search::find(const MeshIndex& index, const Mesh& mesh, const RouteEnd& start,
                               const RouteEnd& goal, std::uint64_t& expanded, MeshRoute& route) {
  route.clear();
  useful_.reset(mesh, start, goal);
  if (Viewer(*this, index, mesh, goal, from_start_).look_from(start) ||
      Viewer(*this, index, mesh, start, from_goal_).look_from(goal)) {
    route.assign({{start.at}, {goal.at}});
    return Status::ok;
  }
  expanded += from_start_.size() + from_goal_.size();
  start_query(index);
  const std::uint64_t mask = index.hub_mask();
  const std::uint64_t* const entries = index.entries_.data();
  std::uint64_t* const table = table_.data();
  for (std::uint64_t number = 0; number < from_start_.size(); ++number) {
    const Offer offer = from_start_[number];
    const std::uint64_t base = age_ + offer.lead + (number & mask);
    for (std::uint32_t entry = offer.first; entry < offer.end; ++entry) {
      const std::uint64_t hub = entries[entry] & mask;
      table[hub] = std::min(table[hub], entries[entry] - hub + base);
    }
  }
  std::uint64_t best = age_ + one_age;
  const Offer* best_offer = nullptr;
  for (const Offer& offer : from_goal_) {
    std::uint64_t least = oldest;
    for (std::uint32_t entry = offer.first; entry < offer.end; ++entry) {
      least = std::min(least, (table[entries[entry] & mask] & ~mask) + entries[entry]);
    }
    if (least + offer.lead < best) {
      best = least + offer.lead;
      best_offer = &offer;
    }
  }
  // A forged index could name an offer that there is not.
  if (best_offer == nullptr || (table[best & mask] & mask) >= from_start_.size()) {
    return Status::unreachable;
  }
  const std::uint64_t hub = best & mask;
  route.push_back({start.at});
  append_way(index, from_start_[table[hub] & mask], hub, route);
  const auto half = static_cast<std::ptrdiff_t>(route.size());
  append_way(index, *best_offer, hub, route);
  std::reverse(route.begin() + half, route.end());
  route.push_back({goal.at});
  drop_idle_points(route);
  return Status::ok;
}

}  // namespace cairnway
