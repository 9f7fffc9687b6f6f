#include "cli/crowd/groups.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

#include "cairnway/mesh/geometry.hpp"
#include "protocol/request.hpp"

namespace cairnway {
namespace cli {

enum class Formation : std::uint8_t { block, swarm, ring };

}  // namespace cli

template <>
struct EnumNames<cli::Formation> {
  static constexpr std::string_view what = "formation";
  static constexpr auto values = std::to_array<std::string_view>({"block", "swarm", "ring"});
};

namespace cli {
namespace {

constexpr std::uint32_t largest_group = 1'000'000;
constexpr auto group_members =
    std::to_array<std::string_view>({"count", "formation", "spacing", "start", "goal"});

struct Group {
  std::uint32_t count = 0;
  Formation formation = Formation::block;
  double spacing = 1.25;
};

/// By the series of the sine and cosine, which unlike the library's are the same on every platform.
Point direction_at(double angle) {
  Point sum;
  Point term = {1, 0};
  for (int power = 1; power < 40; ++power) {
    sum = sum + term;
    term = left_of(term) * (angle / power);
  }
  return sum;
}

/// From the middle of the group.
Point place_of_member(const Group& group, std::uint32_t member) {
  if (group.formation == Formation::ring) {
    const double turn = 2 * std::numbers::pi / group.count;
    return direction_at(turn * member) * (group.spacing / turn);
  }
  const auto columns = static_cast<std::uint32_t>(std::ceil(std::sqrt(group.count)));
  const std::uint32_t rows = (group.count + columns - 1) / columns;
  const std::uint32_t row = member / columns;
  return Point{member % columns - (columns - 1) / 2.0, row - (rows - 1) / 2.0} * group.spacing;
}

Result<> check_middle(Json place, std::string_view what) {
  const auto is_number = [&](std::size_t index) { return place.at(index).number().has_value(); };
  const bool is_point =
      is_number(0) && is_number(1) && (place.size() == 2 || (place.size() == 3 && is_number(2)));
  return is_point ? Result<>() : place.mismatch(what, "a point");
}

/// Of three coordinates, the second is the height.
void write_shifted(Json place, Point shift, JsonWriter& out) {
  out.begin_list().value(*place.at(0).number() + shift.x);
  if (place.size() == 3) {
    out.value(*place.at(1).number());
  }
  out.value(*place.at(place.size() - 1).number() + shift.y).end_list();
}

Result<Group> read_group(Json json) {
  if (!json.is_object()) {
    return json.mismatch("it", "an object with a 'count', a 'start' and a 'goal'");
  }
  const Request fields(json);
  Group group;
  for (const std::string_view name : {"count", "start", "goal"}) {
    CAIRNWAY_TRY(fields.require(name));
  }
  CAIRNWAY_TRY(fields.read("count", group.count));
  CAIRNWAY_TRY(fields.read("formation", group.formation));
  CAIRNWAY_TRY(fields.read("spacing", group.spacing));
  CAIRNWAY_TRY(check_middle(json["start"], "'start'"));
  CAIRNWAY_TRY(check_middle(json["goal"], "'goal'"));
  if (group.count < 1 || group.count > largest_group) {
    return json["count"].mismatch("'count'", "from 1 to " + std::to_string(largest_group));
  }
  if (!(group.spacing >= 0 && group.spacing <= max_coordinate)) {
    return json["spacing"].mismatch("'spacing'", "a length of 0 or more");
  }
  return group;
}

}  // namespace

Result<> write_group(Json json, JsonWriter& out) {
  const auto group = read_group(json);
  CAIRNWAY_TRY(group);
  const double at_goal = group->formation == Formation::block  ? 1
                         : group->formation == Formation::ring ? -1
                                                               : 0;
  out.begin_list();
  for (std::uint32_t member = 0; member < group->count; ++member) {
    const Point place = place_of_member(*group, member);
    write_shifted(json["start"], place, out.begin_object().key("start"));
    write_shifted(json["goal"], place * at_goal, out.key("goal"));
    for (const auto& [name, value] : json.members()) {
      if (std::ranges::find(group_members, name) == group_members.end()) {
        out.key(name).raw(value.dump());
      }
    }
    out.end_object();
  }
  out.end_list();
  return {};
}

}  // namespace cli
}  // namespace cairnway
