#include "support/reference_grid.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <queue>
#include <tuple>
#include <utility>

namespace cairnway::testing {
namespace {

constexpr double slack = 1e-9;

double tile_cost(const ReferenceGrid& grid, Cell cell) {
  if (cell.x < 0 || cell.y < 0 || cell.x >= grid.width() || cell.y >= grid.height() ||
      std::find(grid.blocked.begin(), grid.blocked.end(), cell) != grid.blocked.end()) {
    return wall;
  }
  const char symbol = grid.rows[cell.y][cell.x];
  double cost = symbol == '#' ? wall : symbol == '.' ? 1 : symbol - '0';
  for (const TerrainCost& entry : grid.movement.terrain) {
    cost = entry.tile[0] == symbol ? entry.cost : cost;
  }
  return cost;
}

bool are_apart(const ReferenceGrid& grid, Cell a, Cell b, double apart) {
  return std::abs(distance(grid.position(a), grid.position(b)) - apart) < slack;
}

int sides_needed(Diagonal diagonal) {
  constexpr std::array needed = {3, 2, 1, 0};
  return needed[static_cast<std::size_t>(diagonal)];
}

double straight_length(Metric metric) {
  return metric == Metric::ten_fourteen ? 10 : 1;
}

double diagonal_length(Metric metric) {
  constexpr std::array lengths = {std::numbers::sqrt2, 14.0, 1.0};
  return lengths[static_cast<std::size_t>(metric)];
}

}  // namespace

Point ReferenceGrid::position(Cell cell) const {
  if (topology == Topology::square) {
    return centre_of(cell);
  }
  const std::string_view name = name_of(topology);
  const auto [along, line] = name.ends_with("rows") ? cell : Cell{cell.y, cell.x};
  const bool is_pushed = (line & 1) == (name.find("odd") != std::string_view::npos ? 1 : 0);
  const double pushed = along + (is_pushed ? 0.5 : 0);
  if (is_hexagonal(topology)) {
    return {pushed, line * std::numbers::sqrt3 / 2};
  }
  return Point{pushed, line * 0.5} * std::numbers::sqrt2;
}

double ReferenceGrid::multiplier(Cell cell) const {
  for (int y = 0; y < movement.size; ++y) {
    for (int x = 0; x < movement.size; ++x) {
      if (tile_cost(*this, {cell.x + x, cell.y + y}) == wall) {
        return wall;
      }
    }
  }
  return tile_cost(*this, cell);
}

std::vector<ReferenceGrid::Step> ReferenceGrid::steps_from(Cell cell) const {
  std::vector<Cell> near;
  const int reach = topology == Topology::square ? 1 : 2;
  for (int y = cell.y - reach; y <= cell.y + reach; ++y) {
    for (int x = cell.x - reach; x <= cell.x + reach; ++x) {
      if (is_open({x, y})) {
        near.push_back({x, y});
      }
    }
  }
  std::vector<Step> steps;
  for (const Cell to : near) {
    if (are_apart(*this, cell, to, 1)) {
      steps.push_back({to, straight_length(movement.metric) * multiplier(to)});
    } else if (are_apart(*this, cell, to, std::numbers::sqrt2)) {
      const auto open_sides = std::count_if(near.begin(), near.end(), [&](Cell side) {
        return are_apart(*this, side, cell, 1) && are_apart(*this, side, to, 1);
      });
      if (open_sides >= sides_needed(movement.diagonal)) {
        steps.push_back({to, diagonal_length(movement.metric) * multiplier(to)});
      }
    }
  }
  for (const Link& link : links) {
    if (link.from == cell && is_open(link.to)) {
      steps.push_back({link.to, link.cost});
    }
    if (link.two_way && link.to == cell && is_open(link.from)) {
      steps.push_back({link.from, link.cost});
    }
  }
  return steps;
}

ReferenceGrid::Costs ReferenceGrid::costs(std::span<const Cell> sources, bool towards) const {
  std::vector<std::vector<Step>> arcs(static_cast<std::size_t>(width()) * height());
  for (int y = 0; y < height(); ++y) {
    for (int x = 0; x < width(); ++x) {
      for (const Step& step : is_open({x, y}) ? steps_from({x, y}) : std::vector<Step>()) {
        const Cell tail = towards ? step.to : Cell{x, y};
        arcs[tail.y * width() + tail.x].push_back({towards ? Cell{x, y} : step.to, step.cost});
      }
    }
  }
  Costs found(height(), std::vector<double>(width(), wall));
  using Entry = std::tuple<double, int, int>;
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> queue;
  for (const Cell source : sources) {
    if (is_open(source)) {
      queue.emplace(0, source.x, source.y);
    }
  }
  while (!queue.empty()) {
    const auto [cost, x, y] = queue.top();
    queue.pop();
    if (found[y][x] == wall) {
      found[y][x] = cost;
      for (const Step& step : arcs[y * width() + x]) {
        queue.emplace(cost + step.cost, step.to.x, step.to.y);
      }
    }
  }
  return found;
}

std::optional<double> ReferenceGrid::price(std::span<const Cell> path) const {
  double total = is_open(path.front()) ? 0 : wall;
  for (std::size_t index = 1; index < path.size(); ++index) {
    double cheapest = wall;
    for (const Step& step : steps_from(path[index - 1])) {
      cheapest = step.to == path[index] ? std::min(cheapest, step.cost) : cheapest;
    }
    total += cheapest;
  }
  return total < wall ? std::optional(total) : std::nullopt;
}

std::optional<double> ReferenceGrid::price_segment(Point from, Point to) const {
  const Point along = to - from;
  const auto clip = [](double start, double step, int centre, double& enter, double& leave) {
    if (step == 0) {
      leave = std::abs(start - centre) < 0.5 ? leave : -1;
      return;
    }
    const auto [first, second] =
        std::minmax({(centre - 0.5 - start) / step, (centre + 0.5 - start) / step});
    enter = std::max(enter, first);
    leave = std::min(leave, second);
  };
  const int needed = std::min(2, sides_needed(movement.diagonal));
  double total = 0;
  for (int y = -1; y < height(); ++y) {
    for (int x = -1; x < width(); ++x) {
      double enter = 0;
      double leave = 1;
      clip(from.x, along.x, x, enter, leave);
      clip(from.y, along.y, y, enter, leave);
      total += leave - enter > 1e-12 ? (leave - enter) * multiplier({x, y}) : 0;

      const Point corner = Point{x + 0.5, y + 0.5} - from;
      if (cross(along, corner) == 0 && dot(along, corner) > 0 &&
          dot(along, corner) < dot(along, along)) {
        const int lean = along.x * along.y > 0 ? 1 : 0;
        const int open_sides = int{is_open({x + lean, y})} + int{is_open({x + 1 - lean, y + 1})};
        total = open_sides < needed ? wall : total;
      }
    }
  }
  if (total == wall) {
    return std::nullopt;
  }
  return total * length(along) * straight_length(movement.metric);
}

std::size_t ReferenceGrid::part_count() const {
  ReferenceGrid both_ways = *this;
  for (Link& link : both_ways.links) {
    link.two_way = true;
  }
  Rows seen = rows;
  std::size_t count = 0;
  for (int index = 0; index < width() * height(); ++index) {
    std::vector<Cell> stack = {{index % width(), index / width()}};
    count += is_open(stack[0]) && seen[stack[0].y][stack[0].x] != '*' ? 1 : 0;
    while (!stack.empty()) {
      const Cell cell = stack.back();
      stack.pop_back();
      if (is_open(cell) && std::exchange(seen[cell.y][cell.x], '*') != '*') {
        for (const Step& step : both_ways.steps_from(cell)) {
          stack.push_back(step.to);
        }
      }
    }
  }
  return count;
}

}  // namespace cairnway::testing
