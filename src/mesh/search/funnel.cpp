#include "mesh/search/funnel.hpp"

#include <algorithm>

namespace cairnway {
namespace {

Point right_end(const Mesh& mesh, EdgeId portal) {
  return mesh.edges()[portal].from;
}

Point left_end(const Mesh& mesh, EdgeId portal) {
  return right_end(mesh, mesh.edges()[portal].twin);
}

}  // namespace

/// `Side` is 1 for the left chain and -1 for the right.
template <int Side>
void Funnel::add(Post post) {
  std::ptrdiff_t& tip = Side > 0 ? left_ : right_;
  const std::ptrdiff_t other_tip = Side > 0 ? right_ : left_;
  const auto outwards = [&](std::ptrdiff_t from, std::ptrdiff_t to) {
    return Side * cross(posts_[to].at - posts_[from].at, post.at - posts_[from].at);
  };
  while (tip != apex_ && outwards(tip - Side, tip) <= 0) {
    tip -= Side;
  }
  while (tip == apex_ && apex_ != other_tip && outwards(apex_, apex_ - Side) < 0) {
    apex_ -= Side;
    tip = apex_;
    turns_.push_back(posts_[apex_]);
  }
  tip += Side;
  posts_[tip] = post;
}

void Funnel::pull(const Mesh& mesh, MeshPoint start, std::span<const EdgeId> portals, Point goal,
                  bool crossings, MeshRoute& route) {
  // A portal that an end lies on has no left and right as seen from there, and is not in the way.
  const auto holds = [&](std::uint32_t index, Point point) {
    const EdgeId portal = portals[index];
    return squared_distance_to_segment(point, right_end(mesh, portal), left_end(mesh, portal)) <=
           mesh.tolerance() * mesh.tolerance();
  };
  const auto count = static_cast<std::uint32_t>(portals.size());
  std::uint32_t first = 0;
  std::uint32_t last = count;
  while (first < last && holds(first, start.at)) {
    ++first;
  }
  while (first < last && holds(last - 1, goal)) {
    --last;
  }
  posts_.resize(std::max<std::size_t>(posts_.size(), 2 * count + 5));
  right_ = apex_ = left_ = count + 2;
  posts_[apex_] = {start.at, 0};
  turns_.assign(1, posts_[apex_]);
  for (std::uint32_t index = first; index < last; ++index) {
    if (const Point left = left_end(mesh, portals[index]); left != posts_[left_].at) {
      add<1>({left, index});
    }
    if (const Point right = right_end(mesh, portals[index]); right != posts_[right_].at) {
      add<-1>({right, index});
    }
  }
  add<1>({goal, count});
  turns_.insert(turns_.end(), posts_.begin() + apex_ + 1, posts_.begin() + left_ + 1);

  if (crossings) {
    list_crossings(mesh, start.polygon, portals, route);
    return;
  }
  for (const Post& turn : turns_) {
    route.push_back({turn.at});
  }
}

void Funnel::list_crossings(const Mesh& mesh, PolygonId polygon, std::span<const EdgeId> portals,
                            MeshRoute& route) const {
  for (std::size_t turn = 0; turn + 1 < turns_.size(); ++turn) {
    const Point from = turns_[turn].at;
    const Point way = turns_[turn + 1].at - from;
    route.push_back({from, polygon});
    double fraction = 0;
    for (std::uint32_t index = turns_[turn].portal; index < turns_[turn + 1].portal; ++index) {
      const Point right = right_end(mesh, portals[index]);
      const Point left = left_end(mesh, portals[index]);
      const Point side = left - right;
      const double rate = cross(way, side);
      if (rate > 1e-12 * std::abs(dot(way, side))) {
        fraction = std::clamp(cross(right - from, side) / rate, fraction, 1.0);
      } else if (way != Point{}) {
        // The route runs along the portal, and crosses where it first meets it.
        const double nearer = std::min(dot(right - from, way), dot(left - from, way));
        fraction = std::clamp(nearer / dot(way, way), fraction, 1.0);
      }
      polygon = mesh.edges()[portals[index]].neighbour;
      route.push_back({.at = from + way * fraction, .polygon = polygon, .is_turn = false});
    }
  }
  route.push_back({turns_.back().at, polygon});
}

}  // namespace cairnway
