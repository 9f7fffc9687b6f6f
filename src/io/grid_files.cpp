#include "io/grid_files.hpp"

#include <map>

#include "cairnway/engine/grid_map.hpp"
#include "cairnway/grid/wrapping.hpp"
#include "cairnway/io/text.hpp"
#include "io/readers.hpp"

namespace cairnway::io {
namespace {

/// Lays one grid over another, by their coordinates if both have some and otherwise cell on cell.
class Overlay {
 public:
  Overlay(const MapFile& base, const MapFile& mask)
      : base_(base), mask_(mask), below_(base.grid().grid()), above_(mask.grid().grid()) {}

  Result<Grid> combine() {
    const bool has_frames = base_.frame && mask_.frame;
    if (!has_frames && above_.shape() != GridShape{below_.width(), below_.height()}) {
      return Error{"a mask without coordinates must have the map's size, " +
                   std::to_string(below_.width()) + " x " + std::to_string(below_.height())};
    }
    CAIRNWAY_TRY(mask_.grid().compile());
    auto grid = Grid::from_tile_rows(below_.shape(), [&](std::int32_t y, std::span<TileId> row,
                                                         Palette& palette) {
      if (y == 0) {
        palette = below_.palette();
      }
      for (std::int32_t x = 0; x < below_.width(); ++x) {
        const Point at = has_frames ? mask_.frame->cell_at(base_.frame->to_file(centre_of({x, y})))
                                    : centre_of({x, y});
        row[x] = masked(below_.tile_at({x, y}), factor_at(at), palette);
      }
      return Result<>();
    });
    if (grid && !overlaps_) {
      return Error{"the mask lies wholly outside the map"};
    }
    if (grid && slows_costless_) {
      return Error{"the mask slows tiles that have no cost yet; give a raster's with --classes"};
    }
    return grid;
  }

 private:
  /// Where the mask is absent or unknown it changes nothing, as with Nav2's filters.
  double factor_at(Point at) {
    if (!(at.x >= 0 && at.y >= 0 && at.x < above_.width() && at.y < above_.height())) {
      return 1;
    }
    overlaps_ = true;
    const TileId tile =
        above_.tile_at({static_cast<std::int32_t>(at.x), static_cast<std::int32_t>(at.y)});
    return tile == unknown_ || tile == no_data_ ? 1 : *above_.palette().cost(tile);
  }

  /// A wall of the mask has none of the cell's names, so that `terrain` cannot open it by accident.
  /// A slowed cell keeps them, so that `terrain` can still close it.
  TileId masked(TileId tile, double factor, Palette& palette) {
    if (factor == 1) {
      return tile;
    }
    const auto cost = palette.cost(tile);
    if (factor != wall && (cost == wall || !cost)) {
      slows_costless_ |= !cost;
      return tile;
    }
    const auto [entry, is_new] = tiles_.try_emplace({factor == wall ? 0 : tile, factor});
    if (is_new) {
      entry->second = palette.add(factor == wall ? Tile{{"masked"}, wall} : slowed(tile, factor));
    }
    return entry->second;
  }

  Tile slowed(TileId tile, double factor) const {
    const Palette& palette = below_.palette();
    Tile slow{{"slow", palette.label(tile)}, *palette.cost(tile) * factor};
    if (const auto names = palette.names(tile); !names.empty()) {
      slow.names.insert(slow.names.end(), names.begin() + 1, names.end());
    }
    return slow;
  }

  const MapFile& base_;
  const MapFile& mask_;
  const Grid& below_;
  const Grid& above_;
  std::optional<TileId> unknown_ = above_.palette().find("unknown");
  std::optional<TileId> no_data_ = above_.palette().find("no-data");
  std::map<std::pair<TileId, double>, TileId> tiles_;
  bool slows_costless_ = false;
  bool overlaps_ = false;
};

Result<> apply_mask(const Source& source, const std::filesystem::path& path, MapFile& file) {
  const auto mask =
      read_stored_map(source.files, path, {.limits = source.options.limits}, source.job);
  CAIRNWAY_TRY(mask);
  auto grid = mask->kind() == MapKind::grid ? Overlay(file, *mask).combine()
                                            : Error{"a mask must be a grid"};
  if (!grid) {
    return locate_error(path, grid.error());
  }
  file.map = std::make_shared<GridMap>(*std::move(grid));
  return {};
}

Result<> wrap_edges(GridMap& map) {
  auto links = wrapping_links(map.grid().shape());
  CAIRNWAY_TRY(links);
  CAIRNWAY_TRY(map.set_links(*std::move(links)));
  return {};
}

/// Whether a JSON file has that key. Tiled and LDtk each have keys that no other format has.
bool has_key(std::string_view bytes, std::string_view key) {
  return bytes.find('"' + std::string(key) + '"') != std::string_view::npos;
}

bool is_tiled_json(std::string_view bytes) {
  return has_key(bytes, "tilewidth");
}

bool is_ldtk_json(std::string_view bytes) {
  return has_key(bytes, "layerInstances");
}

bool begins_as_esri_ascii(std::string_view bytes) {
  return lower_case(trimmed(without_bom(bytes)).substr(0, 5)) == "ncols";
}

}  // namespace

MapFile grid_file(Grid grid) {
  return {std::make_shared<GridMap>(std::move(grid))};
}

Result<> apply_grid_options(const Source& source, MapFile& file) {
  const ReadOptions& options = source.options;
  if (file.kind() != MapKind::grid && (options.wrap || !options.masks.empty())) {
    return source.error("--mask and --wrap do not go with --ground, --max-slope or --climb");
  }
  for (const std::string& path : options.masks) {
    CAIRNWAY_TRY(apply_mask(source, path, file));
  }
  return options.wrap ? wrap_edges(file.grid()) : Result<>();
}

std::vector<Format> editor_and_raster_formats() {
  const std::vector<std::string_view> raster = {"mask",      "wrap",    "classes",     "ground",
                                                "max_slope", "climb",   "coordinates", "header",
                                                "decimal",   "comments"};
  return {
      {"ldtk", {".ldtk", ".ldtkl", ".json"}, read_ldtk, is_ldtk_json, {"level", "wrap"}},
      {"tiled",
       {".tmx", ".tmj", ".json"},
       CAIRNWAY_IF_BUILT(TILED, read_tiled),
       is_tiled_json,
       {"wrap"}},
      {"text-levels",
       {".txt", ".xsb", ".sok"},
       read_text_levels,
       begins_as_text_levels,
       {"level", "topology", "wrap", "mask"}},
      {"picture",
       {".png", ".pgm", ".pbm", ".ppm", ".pnm"},
       read_picture,
       nullptr,
       {"mask", "wrap"},
       Reading::in_pieces},
      {"ros", {".yaml", ".yml"}, read_ros_map, nullptr, {"mask"}},
      {"esri-ascii", {".asc", ".txt"}, read_esri_ascii, begins_as_esri_ascii, raster},
      {"geotiff",
       {".tif", ".tiff"},
       CAIRNWAY_IF_BUILT(TIFF, read_geotiff),
       nullptr,
       raster,
       Reading::in_pieces},
      {"npy", {".npy"}, read_npy, nullptr, raster, Reading::in_pieces},
  };
}

}  // namespace cairnway::io
