#include "motion/crowd/marshal.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "cairnway/core/random.hpp"
#include "cairnway/motion/steering.hpp"
#include "motion/crowd/navigation.hpp"
#include "motion/crowd/stalling.hpp"

namespace cairnway::crowds {
namespace {

constexpr std::size_t direction_count = 16;
/// The cosine and sine of the angle from one direction to the next.
constexpr Point next_direction = {0.9238795325112867, 0.3826834323650898};
/// How far ahead a direction must be free of walls and of other agents, in radii.
constexpr double wall_reach = 2.2;
constexpr double agent_reach = 2;
/// Agents slide round corners and each other, so only this share of their radii counts.
constexpr double firm_against_walls = 0.5;
constexpr double firm_against_agents = 0.9;
/// A leader that has been refused while it could have walked so many diameters is at a dead end.
constexpr float refused_for_good = 2;
constexpr std::uint64_t steps_of_a_try = 16;
/// A request is passed on through at most so many agents.
constexpr int longest_chain = 48;

bool can_be_asked(const Walker& walker) {
  return !walker.is_fixed() && walker.order != Order::keep_velocity;
}

bool is_nearly_there(const Walker& walker) {
  return walker.is_on_last_leg && walker.gathering->members == 1 &&
         distance(walker.place.at, walker.target) < 1.5 * walker.radius;
}

}  // namespace

class Marshal::Round {
 public:
  Round(Marshal& marshal, const Traffic& traffic)
      : marshal_(marshal), traffic_(traffic), walkers_(traffic.walkers), random_(traffic.tick) {}

  void lead(std::uint32_t slot) {
    if (!marshal_.told_.add(slot)) {
      return;
    }
    Walker& leader = walkers_[slot];
    const Point direction = choose_way(leader);
    const std::uint32_t refuser = clear_way(slot, direction, list_neighbours(leader), 0);
    marshal_.neighbours_.clear();
    if (refuser == no_id) {
      leader.yielding = 0;
      // Stopping would shut in whoever it is driving along.
      if (case_.drives_back && (leader.walk_out > 0 || is_nearly_there(leader))) {
        walk_on(leader, direction);
      }
    } else if (case_.is_waiting) {
      leader.stalled = 0;
    } else if (leader.stalled > refused_for_good && can_be_asked(walkers_[refuser])) {
      send_out(walkers_[refuser], leader, random_);
    }
  }

 private:
  struct Choice {
    Point direction;
    double merit = -endless;
  };
  using Choices = std::array<Choice, direction_count>;

  /// What is known of the leader at hand.
  struct Case {
    /// Where it is, and its next two turns.
    std::array<Point, 3> way;
    double radius = 0;
    double firmness = 0;
    /// It is held up by somebody who acts for a more senior one.
    bool is_waiting = false;
    /// Somebody in its way wants to be behind it.
    bool drives_back = false;
  };

  /// Takes up a leader's case, and returns its direction.
  Point choose_way(Walker& leader) {
    const Point at = leader.place.at;
    // While it gets nowhere somebody may be wedged, so wider berths are tried for a time each.
    const double chance = Random(traffic_.tick / steps_of_a_try << 32 | leader.id).fraction();
    const bool stands = length(leader.velocity.point()) < 0.1 * leader.speed;
    const double firmness = firm_against_agents + (stands ? 0.35 * chance : 0);
    if (leader.walk_out == 0) {
      case_ = {{at, leader.aim.at, turn_after_aim(leader)}, leader.radius, firmness};
      return steering::seek(at, leader.aim.at, 1);
    }
    const Point direction = way_out(leader);
    const Point far = at + direction * (8 * leader.radius);
    case_ = {{at, far, far}, leader.radius, firmness};
    return direction;
  }

  /// Whether `other` is in the way of a walker that goes in `direction`.
  bool is_in_way(const Walker& walker, Point direction, const Walker& other) const {
    const Point offset = other.place.at - walker.place.at;
    const double width = case_.firmness * (walker.radius + other.radius);
    const Point end = direction * (agent_reach * walker.radius);
    return dot(offset, direction) > 0 &&
           squared_distance_to_segment(offset, {}, end) < width * width;
  }

  /// Pushes the walker's neighbours on the stack, and returns where they begin.
  std::size_t list_neighbours(const Walker& walker) {
    const Quantiser& quantiser = traffic_.quantiser;
    // The further radius allows for what they have moved since they were sorted.
    const Body::Disc disc =
        quantiser.disc_at({walker.place.at, walker.height}, (agent_reach + 2) * walker.radius);
    traffic_.grid.collect(disc, traffic_.candidates);
    const std::size_t first = marshal_.neighbours_.size();
    for (const std::uint32_t slot : traffic_.candidates.slots()) {
      const Walker& other = walkers_[slot];
      const float level = quantiser.disc_at({other.place.at, other.height}, 0).level;
      if (&other != &walker && std::abs(level - disc.level) < 1) {
        marshal_.neighbours_.push_back(slot);
      }
    }
    return first;
  }

  /// The directions that no wall blocks, each with a little merit by chance.
  Choices open_directions(const Walker& walker) {
    Choices choices;
    Point direction = {1, 0};
    const double width = firm_against_walls * walker.ground->wall_distance(walker.radius);
    const double reach = wall_reach * walker.radius;
    for (Choice& choice : choices) {
      choice.direction = direction;
      if (walker.clearance > reach ||
          walker.ground->is_clear(walker.place, walker.place.at + direction * reach, width,
                                  traffic_.scratch)) {
        choice.merit = 0.3 * random_.fraction();
      }
      direction = direction * next_direction.x + left_of(direction) * next_direction.y;
    }
    return choices;
  }

  /// One that walks out keeps as straight on as the walls allow.
  Point way_out(Walker& walker) {
    Choices choices = open_directions(walker);
    for (Choice& choice : choices) {
      choice.merit += 3 * dot(choice.direction, walker.detour.point());
    }
    walker.detour = Vector::of(std::ranges::max_element(choices, {}, &Choice::merit)->direction);
    return walker.detour.point();
  }

  /// It is best to get off the leader's way, to keep on as before, and to disturb nobody.
  double merit_of(const Walker& walker, Point direction, std::size_t first) const {
    const Point end = walker.place.at + direction * (wall_reach * walker.radius);
    const double aside =
        std::sqrt(std::min(squared_distance_to_segment(end, case_.way[0], case_.way[1]),
                           squared_distance_to_segment(end, case_.way[1], case_.way[2])));
    double merit = 2 * std::min(aside / (walker.radius + case_.radius), 1.2);
    merit += walker.yielding > 0 ? 0.5 * dot(direction, walker.detour.point()) : 0;
    for (const std::uint32_t slot : std::span(marshal_.neighbours_).subspan(first)) {
      merit -= is_in_way(walker, direction, walkers_[slot]) ? 1 : 0;
    }
    return merit;
  }

  /// Has those in the walker's way move. Returns one who cannot, or `no_id`.
  std::uint32_t clear_way(std::uint32_t slot, Point direction, std::size_t first, int depth) {
    const Walker& walker = walkers_[slot];
    marshal_.directions_[slot] = Vector::of(direction);
    // Those who have their orders are looked at first, so that nobody is moved in vain.
    for (const bool asks : {false, true}) {
      for (std::size_t index = first; index < marshal_.neighbours_.size(); ++index) {
        const std::uint32_t other = marshal_.neighbours_[index];
        if (!is_in_way(walker, direction, walkers_[other])) {
          continue;
        }
        const Point towards = steering::seek(walker.place.at, walkers_[other].place.at, 1);
        if (marshal_.told_.has(other)) {
          if (!asks && dot(marshal_.directions_[other].point(), towards) <= 0) {
            case_.is_waiting |= depth == 0;
            return other;
          }
        } else if (asks && !make_way(other, depth + 1)) {
          return other;
        } else if (asks && depth == 0 && walkers_[other].guide != Guide::none) {
          case_.drives_back |=
              dot(walkers_[other].aim.at - walker.place.at, direction) < walker.radius;
        }
      }
    }
    return no_id;
  }

  /// Finds the walker a direction in which it can go. False if it has to stay.
  bool make_way(std::uint32_t slot, int depth) {
    Walker& walker = walkers_[slot];
    marshal_.told_.add(slot);
    marshal_.directions_[slot] = {};
    if (!can_be_asked(walker) || depth > longest_chain) {
      return false;
    }
    const std::size_t first = list_neighbours(walker);
    Choices choices = open_directions(walker);
    for (Choice& choice : choices) {
      choice.merit += choice.merit > -endless ? merit_of(walker, choice.direction, first) : 0;
    }
    Point found;
    while (found == Point()) {
      Choice& best = *std::ranges::max_element(choices, {}, &Choice::merit);
      if (std::exchange(best.merit, -endless) == -endless) {
        break;
      }
      found = clear_way(slot, best.direction, first, depth) == no_id ? best.direction : Point();
    }
    marshal_.neighbours_.resize(first);
    marshal_.directions_[slot] = Vector::of(found);
    give_way(walker, found);
    return found != Point();
  }

  Marshal& marshal_;
  const Traffic& traffic_;
  std::span<Walker> walkers_;
  Random random_;
  Case case_;
};

void Marshal::direct(const Traffic& traffic, std::span<const std::uint32_t> leaders) {
  told_.reset(traffic.walkers.size());
  directions_.resize(traffic.walkers.size());
  queue_.clear();
  for (const std::uint32_t slot : leaders) {
    queue_.push(std::uint64_t{traffic.walkers[slot].seniority} << 32 | slot);
  }
  Round round(*this, traffic);
  while (!queue_.empty()) {
    round.lead(static_cast<std::uint32_t>(queue_.pop()));
  }
}

}  // namespace cairnway::crowds
