#include "grid/compiled_grid.hpp"

#include <string>
#include <utility>

#include "grid/site_planes.hpp"

namespace cairnway {
namespace {

/// About how many sites can be compiled in the time that it takes to replay one change.
constexpr std::size_t sites_per_replayed_change = 24;
/// A revision that no grid reaches, so that the next catch-up compiles afresh.
constexpr std::uint64_t beyond_the_log = std::uint64_t{1} << 63;

Result<> check_movement(const Grid& grid, const Movement& movement) {
  const Topology topology = grid.shape().topology;
  if (movement.size < 1 || movement.size > max_grid_side) {
    return Error{"size must be from 1 to " + std::to_string(max_grid_side) + ", not " +
                 std::to_string(movement.size)};
  }
  if (movement.size > 1 && topology != Topology::square) {
    return Error{"size needs a square grid, but this one is " + std::string(name_of(topology))};
  }
  if (!(movement.radius >= 0 && movement.radius <= max_grid_side)) {
    return Error{"radius must be from 0 to " + std::to_string(max_grid_side) + " cells, not " +
                 number_text(movement.radius)};
  }
  if (movement.radius > 0 && (movement.size > 1 || topology != Topology::square)) {
    return Error{"radius needs a square grid, and does not go with size"};
  }
  if (is_hexagonal(topology) && movement.diagonal != Movement{}.diagonal) {
    return Error{"diagonal does not apply to a hexagonal grid"};
  }
  return {};
}

}  // namespace

Result<CompiledGrid> CompiledGrid::make(const Grid& grid, const Movement& movement) {
  CAIRNWAY_TRY(check_movement(grid, movement));
  auto costs = StepCosts::make(grid, movement);
  CAIRNWAY_TRY(costs);
  return CompiledGrid(grid, movement, *std::move(costs));
}

CompiledGrid::CompiledGrid(const Grid& grid, Movement movement, StepCosts costs)
    : grid_(&grid),
      movement_(std::move(movement)),
      revision_(grid.revision()),
      rule_(step_rule(movement_.diagonal, grid.shape().topology)),
      table_(&move_table(rule_)),
      offsets_(site_offsets(grid.lattice())),
      costs_(std::move(costs)),
      open_(passable_sites(grid, costs_)),
      links_out_(grid, costs_, false),
      links_in_(grid, costs_, true) {
  if (movement_.size > 1) {
    passable_ = std::move(open_);
    open_ = fitting_sites(lattice(), passable_, movement_.size);
  }
  if (movement_.radius > 0) {
    disc_ = disc_rows(movement_.radius);
    open_ = clear_sites(lattice(), open_, disc_);
  }
  neighbours_ = open_neighbours(lattice(), open_);
  add_what_costs_need();
}

void CompiledGrid::label_parts() {
  if (!parts_) {
    // If memory runs out, the next call begins afresh.
    Parts parts(lattice(), rule_, open_);
    linked_parts_ = join_linked_parts(parts);
    parts_ = std::move(parts);
  }
}

Result<> CompiledGrid::catch_up() {
  if (revision_ == grid_->revision()) {
    return {};
  }
  const auto changes = grid_->changes_since(revision_);
  // So it stays if this fails, or runs out of memory half way.
  revision_ = beyond_the_log;
  const double area = static_cast<double>(movement_.size) * movement_.size;
  const bool worth_replaying =
      changes && disc_.empty() &&
      static_cast<double>(changes->size() * sites_per_replayed_change) * area <=
          static_cast<double>(lattice().size());
  if (!worth_replaying || !costs_.catch_up(*grid_, movement_, *changes)) {
    auto fresh = make(*grid_, movement_);
    CAIRNWAY_TRY(fresh);
    if (parts_) {
      fresh->label_parts();
    }
    *this = *std::move(fresh);
    return {};
  }
  for (const Site site : *changes) {
    replay(site);
  }
  if (jump_planes_) {
    jump_planes_->repair(open_, neighbours());
  }
  add_what_costs_need();
  if (parts_ && has_links()) {
    linked_parts_ = join_linked_parts(*parts_);
  }
  revision_ = grid_->revision();
  return {};
}

std::size_t CompiledGrid::bytes() const {
  return costs_.bytes() + passable_.bytes() + open_.bytes() + neighbours_.bytes() +
         uneven_.bytes() + (jump_planes_ ? jump_planes_->bytes() : 0) +
         (parts_ ? parts_->bytes() : 0) + links_out_.bytes() + links_in_.bytes();
}

bool CompiledGrid::unit_fits(Site site) const {
  for (std::int32_t row = 0; row < movement_.size; ++row) {
    const std::int64_t first = site + std::int64_t{row} * lattice().pitch();
    if (passable_.find_next(first, first + movement_.size, false) < first + movement_.size) {
      return false;
    }
  }
  return true;
}

void CompiledGrid::replay(Site site) {
  const bool is_passable = costs_.is_open(grid_->tile_at_site(site));
  if (movement_.size > 1) {
    passable_.assign(site, is_passable);
  }
  for_each_position_over(site, [&](Site position) {
    set_open(position, is_passable && (movement_.size == 1 || unit_fits(position)));
    if (!uneven_.empty()) {
      uneven_.assign(position, is_uneven(position));
      for (const std::int32_t offset : offsets_) {
        uneven_.assign(position + offset, is_uneven(position + offset));
      }
    }
  });
}

void CompiledGrid::set_open(Site site, bool is_open) {
  if (open_.test(site) == is_open) {
    return;
  }
  open_.flip(site);
  const DirectionSet around = neighbours_[site];
  for (Direction direction = 0; direction < direction_count; ++direction) {
    neighbours_[site + offsets_[direction]] ^= 1U << opposite(direction);
  }
  if (jump_planes_) {
    jump_planes_->site_changed(site, {!is_open, around}, {is_open, around});
    for_each_direction(around, [&](Direction direction) {
      const Site neighbour = site + offsets_[direction];
      const DirectionSet now = neighbours_[neighbour];
      const auto before = static_cast<DirectionSet>(now ^ (1U << opposite(direction)));
      jump_planes_->site_changed(neighbour, {true, before}, {true, now});
    });
  }
  if (parts_ && is_open) {
    parts_->opened(site, around, open_);
  } else if (parts_) {
    parts_->closed(site, around, open_);
  }
}

bool CompiledGrid::is_uneven(Site site) const {
  bool uneven = false;
  for_each_direction(open_.test(site) ? neighbours_[site] : 0, [&](Direction direction) {
    uneven |= multiplier(site + offsets_[direction]) != multiplier(site);
  });
  return uneven;
}

/// Either is kept up to date once it exists, so a map that is uniform only at times builds it once.
void CompiledGrid::add_what_costs_need() {
  if (can_jump() && !jump_planes_) {
    jump_planes_.emplace(lattice(), rule_, open_);
  }
  if (!costs_.is_uniform() && uneven_.empty()) {
    uneven_ = uneven_sites(*grid_, costs_, open_);
  }
}

CompiledGrid::LinkedParts CompiledGrid::join_linked_parts(const Parts& parts) const {
  LinkedParts linked;
  const auto root_of = [&](Site site) {
    const Parts::Label root = linked_part(linked, parts.of(site));
    for (Parts::Label part = parts.of(site); part != root;) {
      part = std::exchange(linked[part], root);
    }
    return root;
  };
  for (const LinkArc& arc : links_out_.arcs()) {
    if (open_.test(arc.from) && open_.test(arc.to)) {
      const Parts::Label from = root_of(arc.from);
      if (const Parts::Label to = root_of(arc.to); to != from) {
        linked[to] = from;
      }
    }
  }
  return linked;
}

Parts::Label CompiledGrid::linked_part(const LinkedParts& linked, Parts::Label part) {
  for (auto next = linked.find(part); next != linked.end(); next = linked.find(part)) {
    part = next->second;
  }
  return part;
}

}  // namespace cairnway
