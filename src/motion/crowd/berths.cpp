#include "motion/crowd/berths.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <queue>
#include <tuple>
#include <unordered_map>
#include <unordered_set>

namespace cairnway::crowds {
namespace {

/// However far a glide is, it takes no longer than this.
constexpr double longest_glide = 0.5;
/// The overlap that a newcomer may keep, in radii of the smaller.
constexpr double tolerated_overlap = 0.07;
/// Everybody in a heap is everybody's neighbour, so its time grows with the square of this.
constexpr std::size_t largest_heap = 64;

std::uint64_t key_of(std::int64_t x, std::int64_t y) {
  return static_cast<std::uint64_t>(x) << 32 | static_cast<std::uint32_t>(y);
}

/// The points of a hexagonal lattice that can be walked to from its origin, nearest first.
class Spiral {
 public:
  Spiral(const Ground& ground, MeshPoint origin, double spacing)
      : ground_(&ground), origin_(origin), spacing_(spacing) {
    frontier_.push({0, 0, 0, origin});
    seen_.insert(key_of(0, 0));
  }

  MeshPoint origin() const { return origin_; }

  std::optional<MeshPoint> next(GroundScratch& scratch) {
    constexpr std::array<Cell, 6> steps = {{{1, 0}, {0, 1}, {-1, 1}, {-1, 0}, {0, -1}, {1, -1}}};
    constexpr double row_height = 0.8660254037844387;
    if (frontier_.empty()) {
      return std::nullopt;
    }
    const Node node = frontier_.top();
    frontier_.pop();
    for (const Cell step : steps) {
      const std::int64_t x = node.x + step.x;
      const std::int64_t y = node.y + step.y;
      if (seen_.contains(key_of(x, y))) {
        continue;
      }
      const Point offset = {static_cast<double>(2 * x + y) / 2,
                            static_cast<double>(y) * row_height};
      if (const auto place = ground_->walk(node.place, origin_.at + offset * spacing_, scratch)) {
        seen_.insert(key_of(x, y));
        frontier_.push({x * x + x * y + y * y, x, y, *place});
      }
    }
    return node.place;
  }

 private:
  struct Node {
    std::int64_t squared_distance, x, y;
    MeshPoint place;

    bool operator<(const Node& other) const {
      return std::tie(squared_distance, x, y) > std::tie(other.squared_distance, other.x, other.y);
    }
  };

  const Ground* ground_;
  MeshPoint origin_;
  double spacing_;
  std::priority_queue<Node> frontier_;
  std::unordered_set<std::uint64_t> seen_;
};

class Harbour {
 public:
  Harbour(const Residents& residents, double widest_radius)
      : residents_(residents),
        cell_side_(static_cast<std::int64_t>(2 * widest_radius / residents.quantiser.quantum()) +
                   1) {}

  /// Gives the walker `place`, or one beside it that is clear of walls, unless it is taken.
  bool try_place(Walker& walker, MeshPoint place) {
    const auto clear = pushed_clear(
        *walker.ground, place, walker.ground->wall_distance(walker.radius), residents_.scratch);
    if (!clear) {
      return false;
    }
    const double height = walker.ground->height_at(*clear);
    const Body::Disc disc = residents_.quantiser.disc_at({clear->at, height}, walker.radius);
    if (hits_newcomer(disc) || hits_resident(disc)) {
      return false;
    }
    placed_[key_of(disc.x / cell_side_, disc.y / cell_side_)].push_back(disc);
    walker.place = *clear;
    walker.height = static_cast<float>(height);
    return true;
  }

  /// False if there is no room, and too many are in a heap already for it to join them.
  bool place_nearby(Walker& walker) {
    const MeshPoint start = walker.place;
    Spiral& spiral = spiral_for(walker);
    auto place = spiral.next(residents_.scratch);
    while (place && !try_place(walker, *place)) {
      place = spiral.next(residents_.scratch);
    }
    if (!place) {
      residents_.grid.collect(
          residents_.quantiser.disc_at({start.at, walker.height}, walker.radius),
          residents_.candidates);
      return walker.entry != Entry::crammed &&
             ++heaped_ + residents_.candidates.slots().size() <= largest_heap;
    }
    if (walker.entry != Entry::carried && walker.place.at != start.at &&
        walker.ground->is_clear(start, walker.place.at, walker.ground->wall_distance(walker.radius),
                                residents_.scratch)) {
      walker.is_gliding = true;
      walker.glide = start.at - walker.place.at;
      walker.glide_speed = std::max<double>(walker.speed, length(walker.glide) / longest_glide);
    }
    return true;
  }

 private:
  bool overlap(const Body::Disc& a, const Body::Disc& b) const {
    const Point offset = {static_cast<double>(a.x - b.x), static_cast<double>(a.y - b.y)};
    return std::abs(a.level - b.level) < 1 &&
           length(offset) * residents_.quantiser.quantum() <
               a.radius + b.radius - tolerated_overlap * std::min(a.radius, b.radius);
  }

  bool hits_resident(const Body::Disc& disc) const {
    Candidates& near = residents_.candidates;
    residents_.grid.collect(disc, near);
    return std::ranges::any_of(near.slots(), [&](std::uint32_t slot) {
      return overlap(disc, residents_.bodies[slot].disc);
    });
  }

  bool hits_newcomer(const Body::Disc& disc) const {
    const auto hits = [&](const Body::Disc& other) { return overlap(disc, other); };
    for (int around = 0; around < 9; ++around) {
      const auto cell = placed_.find(
          key_of(disc.x / cell_side_ + around % 3 - 1, disc.y / cell_side_ + around / 3 - 1));
      if (cell != placed_.end() && std::ranges::any_of(cell->second, hits)) {
        return true;
      }
    }
    return false;
  }

  /// Walkers of about one size that start at about one place go on along the same spiral, so that a
  /// heap of them takes time in proportion to its size.
  Spiral& spiral_for(const Walker& walker) {
    int exponent = 0;
    const double mantissa = std::frexp(2 * walker.radius, &exponent);
    const double spacing = std::ldexp(std::ceil(mantissa * 16) / 16, exponent);
    const Point at = walker.place.at;
    const Ground& ground = *walker.ground;
    Spiral& spiral =
        spirals_
            .try_emplace({&ground, spacing, std::floor(at.x / spacing), std::floor(at.y / spacing)},
                         ground, walker.place, spacing)
            .first->second;
    const Spot origin = {spiral.origin().at, ground.height_at(spiral.origin())};
    if (origin.at != at && !ground.leads_to(walker.place, origin, residents_.scratch)) {
      spiral = Spiral(ground, walker.place, spacing);
    }
    return spiral;
  }

  const Residents& residents_;
  std::int64_t cell_side_;
  std::size_t heaped_ = 0;
  std::unordered_map<std::uint64_t, std::vector<Body::Disc>> placed_;
  std::map<std::tuple<const Ground*, double, double, double>, Spiral> spirals_;
};

}  // namespace

void give_berths(std::span<Walker> walkers, std::span<const std::uint32_t> newcomers,
                 const Residents& residents) {
  double widest = 0;
  for (const std::uint32_t slot : newcomers) {
    widest = std::max(widest, walkers[slot].radius);
  }
  Harbour harbour(residents, widest);
  std::vector<std::uint32_t> displaced;
  for (const std::uint32_t slot : newcomers) {
    walkers[slot].clearance = 0;
    if (harbour.try_place(walkers[slot], walkers[slot].place)) {
      walkers[slot].entry = Entry::placed;
    } else {
      displaced.push_back(slot);
    }
  }
  for (const std::uint32_t slot : displaced) {
    walkers[slot].entry = harbour.place_nearby(walkers[slot]) ? Entry::placed : Entry::crammed;
  }
}

}  // namespace cairnway::crowds
