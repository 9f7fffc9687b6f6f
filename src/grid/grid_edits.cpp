#include <algorithm>
#include <cmath>

#include "cairnway/grid/grid.hpp"
#include "cairnway/grid/wrapping.hpp"
#include "grid/cell_text.hpp"
#include "grid/tile_counts.hpp"

namespace cairnway {
namespace {

/// Replaying more than an eighth of a map is slower than compiling it again.
std::size_t log_limit(const Lattice& lattice) {
  return lattice.size() / 8 + 4096;
}

/// Looks up the names of a batch of edits, which mostly repeat the one before.
class NameLookup {
 public:
  explicit NameLookup(const Palette& palette) : palette_(palette) {}

  std::optional<TileId> operator()(std::string_view name) {
    if (!tile_ || name != name_) {
      name_ = name;
      tile_ = palette_.find(name);
    }
    return tile_;
  }

 private:
  const Palette& palette_;
  std::string_view name_;
  std::optional<TileId> tile_;
};

Result<> check_edit(const Grid& grid, const TileEdit& edit, NameLookup& find) {
  if (!grid.contains(edit.cell)) {
    return Error{outside_message("cell", edit.cell, grid.shape()), Status::out_of_bounds};
  }
  if (const auto* name = std::get_if<std::string_view>(&edit.tile)) {
    if (!find(*name) && *name != "wall") {
      return grid.palette().unknown_tile(*name);
    }
  } else if (const double cost = *std::get_if<double>(&edit.tile); !(cost > 0)) {
    return Error{"the cost of cell " + cell_text(edit.cell) + " must be above 0 or \"wall\", not " +
                 number_text(cost)};
  }
  return {};
}

/// The tiles that decide what links cost.
std::vector<TileId> tiles_at_stepping_links(const Grid& grid) {
  std::vector<TileId> tiles;
  for (const Link& link : grid.links()) {
    if (link.cost == cost_of_a_step) {
      tiles.insert(tiles.end(), {grid.tile_at(link.from), grid.tile_at(link.to)});
    }
  }
  return tiles;
}

}  // namespace

Result<> Grid::edit(std::span<const TileEdit> edits) {
  NameLookup find(palette_);
  for (const TileEdit& edit : edits) {
    CAIRNWAY_TRY(check_edit(*this, edit, find));
  }
  const std::vector<TileId> at_links = tiles_at_stepping_links(*this);
  ++revision_;
  revision_starts_.push_back(changed_sites_.size());
  for (const TileEdit& edit : edits) {
    const auto* name = std::get_if<std::string_view>(&edit.tile);
    std::optional<TileId> tile = name != nullptr ? find(*name) : std::nullopt;
    if (!tile) {
      tile = tile_for_cost(name != nullptr ? wall : *std::get_if<double>(&edit.tile));
      fit_palette();
    }
    const Site site = lattice_.site_of(edit.cell);
    if (const TileId old_tile = tile_at_site(site); old_tile != *tile) {
      --counts_[old_tile];
      ++counts_[*tile];
      store(site, *tile);
      changed_sites_.push_back(site);
    }
  }
  if (at_links != tiles_at_stepping_links(*this)) {
    changed_sites_.clear();
    revision_starts_.clear();
  }
  trim_log();
  drop_unused_costs();
  return {};
}

Result<> Grid::set_links(std::vector<Link> links) {
  for (const Link& link : links) {
    for (const Cell end : {link.from, link.to}) {
      if (!contains(end)) {
        return Error{outside_message("link end", end, shape()), Status::out_of_bounds};
      }
    }
    if (link.cost != cost_of_a_step && (!std::isfinite(link.cost) || link.cost < 0)) {
      return Error{"the link from " + cell_text(link.from) + " must cost 0 or more, not " +
                   number_text(link.cost)};
    }
  }
  links_ = std::move(links);
  ++revision_;
  changed_sites_.clear();
  revision_starts_.clear();
  return {};
}

std::optional<std::span<const Site>> Grid::changes_since(std::uint64_t revision) const {
  const std::uint64_t behind = revision_ - revision;
  if (behind > revision_starts_.size()) {
    return std::nullopt;
  }
  const std::span<const Site> sites = changed_sites_;
  return sites.subspan(behind == 0 ? sites.size()
                                   : revision_starts_[revision_starts_.size() - behind]);
}

void Grid::trim_log() {
  const std::size_t limit = log_limit(lattice_);
  if (changed_sites_.size() <= limit && revision_starts_.size() <= limit) {
    return;
  }
  const auto is_recent = [&](std::size_t start) {
    return changed_sites_.size() - start <= limit / 2;
  };
  const auto kept = std::find_if(revision_starts_.begin() + std::ssize(revision_starts_) / 2,
                                 revision_starts_.end(), is_recent);
  const std::size_t dropped = kept == revision_starts_.end() ? changed_sites_.size() : *kept;
  revision_starts_.erase(revision_starts_.begin(), kept);
  changed_sites_.erase(changed_sites_.begin(),
                       changed_sites_.begin() + static_cast<std::ptrdiff_t>(dropped));
  for (std::size_t& start : revision_starts_) {
    start -= dropped;
  }
}

/// Costs that change every frame would otherwise grow the palette without end.
void Grid::drop_unused_costs() {
  if (palette_.size() < kinds_before_tidying_ + 2 * lattice_.size() + 8192) {
    return;
  }
  Palette used;
  used.set_advice(palette_.advice());
  if (palette_.requires_terrain()) {
    used.require_terrain(palette_.advice());
  }
  std::vector<TileId> new_ids(palette_.size());
  for (TileId tile = 0; tile < palette_.size(); ++tile) {
    const auto names = palette_.names(tile);
    if (counts_[tile] > 0 || !names.empty()) {
      new_ids[tile] = used.add({{names.begin(), names.end()}, palette_.cost(tile)});
    }
  }
  Grid tidied(shape(), std::move(used));
  std::vector<TileId> row(width());
  for (std::int32_t y = 0; y < height(); ++y) {
    for (std::int32_t x = 0; x < width(); ++x) {
      row[x] = new_ids[tile_at({x, y})];
    }
    tidied.fill_row(y, row);
  }
  tidied.counts_ = count_tiles(tidied);
  tidied.links_ = std::move(links_);
  tidied.revision_ = revision_;
  tidied.kinds_before_tidying_ = tidied.palette_.size();
  *this = std::move(tidied);
}

}  // namespace cairnway
