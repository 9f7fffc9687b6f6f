#include "io/raster/raster.hpp"

#include <algorithm>
#include <cmath>
#include <unordered_map>
#include <utility>

#include "cairnway/io/geography.hpp"
#include "grid/grid_builder.hpp"
#include "io/grid_files.hpp"
#include "io/raster/class_table.hpp"
#include "io/text/wording.hpp"

namespace cairnway::io {
namespace {

constexpr TileId unseen = ~TileId{0};
/// Values seldom repeat in a raster that has more than this many, so later ones are not looked up.
constexpr std::size_t most_remembered_values = 4096;
/// Whole values below this are found in an array.
constexpr std::size_t small_values = 1 << 16;

/// Turns a raster's values into kinds of tile.
class ValueNamer {
 public:
  ValueNamer(const RasterHeader& header, const std::optional<ClassTable>& classes)
      : header_(header), classes_(classes), has_classes_(header.has_classes || classes) {}

  bool has_classes() const { return has_classes_; }

  Result<> add_row(const char* samples, GridBuilder& grid) {
    Palette& palette = grid.palette();
    grid.add_row(samples, [&](std::size_t x) {
      const double value = header_.value_at(samples, x);
      const std::size_t index =
          value >= 0 && value < small_values ? static_cast<std::size_t>(value) : 0;
      if (static_cast<double>(index) != value) {
        return tile_of(value, palette);
      }
      small_tiles_.resize(std::max(small_tiles_.size(), index + 1), unseen);
      TileId& tile = small_tiles_[index];
      return tile = tile == unseen ? add(value, palette) : tile;
    });
    if (has_classes_ && palette.size() > small_values + most_remembered_values) {
      return Error{"the raster has too many different values for them to be classes"};
    }
    return {};
  }

  /// Says what to do about values without a cost, and lets a table name classes that no cell has.
  void finish(Palette& palette) {
    const bool has_gaps = no_data_ != unseen;
    if (!has_gaps) {
      tile_of(std::numeric_limits<double>::quiet_NaN(), palette);
    }
    const bool is_land_cover = !has_classes_ && holds_land_cover(palette);
    if (is_land_cover) {
      turn_costs_into_classes(palette);
    }
    if (costless_.empty()) {
      return;
    }
    std::ranges::sort(costless_);
    std::vector<std::string> names;
    std::ranges::transform(costless_, std::back_inserter(names), plain_text_of);
    const bool has_only_bits =
        small_tiles_[0] != unseen && small_tiles_[1] != unseen && palette.size() == 3;
    if (has_only_bits) {
      palette.set_advice(
          "the raster holds only 0 and 1; say which is a wall, as in --terrain 0=1,1=wall");
    } else if (has_classes_) {
      palette.set_advice(std::string(is_land_cover ? "the values are codes of land cover; " : "") +
                         "give the classes costs with --classes TABLE, or as in --terrain " +
                         names.front() + "=wall,other=1");
    } else {
      palette.set_advice("a cost must be above 0, but the raster has " + quoted_list(names, 4) +
                         "; say what such cells are, as in --terrain " +
                         (costless_.front() < 0 ? "negative" : "0") + "=wall");
    }
    for (int code = 0; has_classes_ && code < 255; ++code) {
      if (small_tiles_[code] == unseen && !(has_gaps && code == header_.no_data) &&
          palette.size() < 256) {
        palette.add({{std::to_string(code)}, 1});
      }
    }
  }

 private:
  static bool holds_land_cover(const Palette& palette) {
    std::vector<double> costs;
    for (TileId tile = 0; tile < std::min(palette.size(), most_remembered_values); ++tile) {
      if (palette.names(tile).empty()) {
        costs.push_back(*palette.cost(tile));
      }
    }
    return are_land_cover_codes(costs);
  }

  void turn_costs_into_classes(Palette& palette) {
    has_classes_ = true;
    const Palette old = std::exchange(palette, {});
    for (TileId tile = 0; tile < old.size(); ++tile) {
      if (const auto names = old.names(tile); names.empty()) {
        add_class(*old.cost(tile), palette);
      } else {
        palette.add({{names.begin(), names.end()}, old.cost(tile)});
      }
    }
  }

  TileId tile_of(double value, Palette& palette) {
    if (std::isnan(value)) {
      return no_data_ == unseen ? add(value, palette) : no_data_;
    }
    if (value < 0 && !has_classes_ && negative_ != unseen) {
      return negative_;
    }
    const bool has_given_up = tiles_.size() >= most_remembered_values && !has_classes_;
    if (has_given_up && value != wall) {
      return add(value, palette);
    }
    const auto [entry, is_new] = tiles_.try_emplace(value);
    return entry->second = is_new ? add(value, palette) : entry->second;
  }

  TileId add(double value, Palette& palette) {
    if (std::isnan(value)) {
      Tile tile{{"no-data", "nodata"}, wall};
      if (header_.no_data && !std::isnan(*header_.no_data)) {
        tile.names.push_back(plain_text_of(*header_.no_data));
      }
      return no_data_ = no_data_ == unseen ? palette.add(std::move(tile)) : no_data_;
    }
    if (has_classes_) {
      return add_class(value + 0.0, palette);
    }
    if (value > 0) {
      return palette.add_cost(value);
    }
    if (value < 0 && header_.negative_is_wall) {
      return negative_ = palette.add({{"negative"}, wall});
    }
    costless_.push_back(value + 0.0);
    const TileId tile = palette.add({{value < 0 ? "negative" : "0"}, std::nullopt});
    negative_ = value < 0 ? tile : negative_;
    return tile;
  }

  TileId add_class(double code, Palette& palette) {
    Tile tile{{plain_text_of(code)}, std::nullopt};
    if (classes_ && classes_->contains(code)) {
      tile = classes_->at(code);
    } else {
      costless_.push_back(code);
    }
    return palette.add(std::move(tile));
  }

  const RasterHeader& header_;
  const std::optional<ClassTable>& classes_;
  bool has_classes_;

  std::vector<TileId> small_tiles_ = std::vector<TileId>(256, unseen);
  std::unordered_map<double, TileId> tiles_;
  TileId no_data_ = unseen;
  TileId negative_ = unseen;
  std::vector<double> costless_;
};

/// Decides whether the coordinates are degrees, and completes the frame.
Result<> settle_frame(RasterHeader& header, const ReadOptions& options, std::vector<Note>& notes) {
  if (!header.frame) {
    return options.network.coordinates ? Error{"--coordinates needs a raster that has coordinates"}
                                       : Result<>();
  }
  GridFrame& frame = *header.frame;
  const Point last = frame.to_file({header.width - 1.0, header.height - 1.0});
  if (!std::isfinite(last.x + last.y) || !std::isnormal(frame.step.x) ||
      !std::isnormal(frame.step.y)) {
    return Error{"the raster's position or the size of its cells is not a usable number"};
  }
  const bool fits_globe = is_on_globe(frame.origin) && is_on_globe(last);
  if (options.network.coordinates) {
    header.geographic = options.network.coordinates == Coordinates::geographic;
  }
  if (header.geographic == true && !fits_globe) {
    return Error{"the raster reaches beyond the globe; use --coordinates planar"};
  }
  // Nobody maps a few hundred metres beside the origin in cells of under a centimetre.
  if (!header.geographic && fits_globe && frame.step.x < 0.01) {
    header.geographic = true;
    notes.push_back({"note", "the coordinates look like degrees; if not, --coordinates planar"});
  }
  frame.geographic = header.geographic == true;
  if (frame.geographic || frame.unit.empty()) {
    frame.unit = frame.geographic ? "degrees" : "map units";
  }
  return {};
}

void measure_cells(GridFrame& frame, std::vector<Note>& notes) {
  const bool is_square = std::abs(std::abs(frame.step.x / frame.step.y) - 1) < 1e-3;
  if (is_square && !frame.geographic) {
    frame.cell_length = std::abs(frame.step.x);
  } else {
    notes.push_back({"lengths",
                     "in cells, which are not square on the ground; --ground measures "
                     "true distances"});
  }
}

Result<MapFile> grid_of_raster(const Source& source, RasterHeader& header, RasterRows rows) {
  const auto classes = read_class_table(source);
  CAIRNWAY_TRY(classes);
  ValueNamer namer(header, *classes);
  GridBuilder grid(header.width, header.height, header.type.bytes);
  for (std::int32_t y = 0; y < header.height; ++y) {
    const auto samples = rows();
    CAIRNWAY_TRY(samples);
    CAIRNWAY_TRY(namer.add_row(*samples, grid));
  }
  namer.finish(grid.palette());
  MapFile file = grid_file(std::move(grid).finish());
  file.frame = header.frame;
  if (!namer.has_classes()) {
    file.notes.push_back({"costs", "the raster's values, for each unit of length"});
  }
  if (file.frame) {
    measure_cells(*file.frame, file.notes);
  }
  return file;
}

}  // namespace

Result<MapFile> map_of_raster(const Source& source, RasterHeader header, RasterRows rows) {
  const ReadOptions& options = source.options;
  std::vector<Note> notes;
  CAIRNWAY_TRY(check_cells(options.limits, header.width, header.height));
  CAIRNWAY_TRY(settle_frame(header, options, notes));
  auto file = options.ground || options.max_slope || options.climb
                  ? ground_graph(source, header, rows)
                  : grid_of_raster(source, header, rows);
  if (file) {
    file->notes.insert(file->notes.end(), notes.begin(), notes.end());
  }
  return file;
}

}  // namespace cairnway::io
