#include "reading.hpp"

#include <cmath>

#include "cairnway/engine/graph_map.hpp"
#include "cairnway/engine/grid_map.hpp"
#include "cairnway/io/file.hpp"
#include "cairnway/io/places.hpp"
#include "cairnway/io/text.hpp"

namespace cairnway::testing {
namespace {

char symbol_of(double cost) {
  if (std::isnan(cost) || cost == wall) {
    return cost == wall ? '#' : '?';
  }
  if (cost == 1) {
    return '.';
  }
  return cost < 10 && cost == std::floor(cost) ? static_cast<char>('0' + cost) : '+';
}

}  // namespace

const std::map<std::string, std::string>& sample_files() {
  static const auto files = [] {
    std::map<std::string, std::string> all;
    for (const char* folder : {"examples/formats", "tests/io/formats/data"}) {
      for (const auto& entry : std::filesystem::directory_iterator(folder)) {
        all[entry.path().filename().string()] = *read_file(entry.path());
      }
    }
    return all;
  }();
  return files;
}

Result<MapFile> parse(std::string_view name, std::string_view text, const ReadOptions& options) {
  const std::string path = "examples/formats/" + std::string(name);
  std::vector<MemoryFile> files = {{path, text}};
  for (const auto& [other, bytes] : sample_files()) {
    if (other != name) {
      files.push_back({other, bytes});
    }
  }
  return parse_map(files, options);
}

Result<MapFile> example(std::string_view name, const ReadOptions& options) {
  return load_map("examples/formats/" + std::string(name), options);
}

std::string edges_of(const Result<MapFile>& file) {
  if (!file || file->kind() != MapKind::graph) {
    return file ? "not a graph" : file.error().message;
  }
  const Graph& graph = file->graph().graph();
  std::string text;
  for (const Edge& edge : graph.edges()) {
    text += (text.empty() ? "" : " ") + graph.name(edge.from) + (graph.directed() ? ">" : "-") +
            graph.name(edge.to) + ":" + edge.weight.text();
  }
  return text;
}

std::string cells_of(const Result<MapFile>& file, std::string_view terrain) {
  if (!file || file->kind() != MapKind::grid) {
    return file ? "not a grid" : file.error().message;
  }
  std::vector<TerrainCost> entries;
  for (const std::string_view entry : split(terrain, ',')) {
    if (const std::size_t equals = entry.rfind('='); equals != std::string_view::npos) {
      entries.push_back({std::string(entry.substr(0, equals)),
                         parse_number(entry.substr(equals + 1)).value_or(wall)});
    }
  }
  const Grid& grid = file->grid().grid();
  const auto costs = grid.palette().costs_under(entries);
  if (!costs) {
    return costs.error().message;
  }
  std::string text;
  for (std::int32_t y = 0; y < grid.height(); ++y) {
    text += y == 0 ? "" : "/";
    for (std::int32_t x = 0; x < grid.width(); ++x) {
      text += symbol_of((*costs)[grid.tile_at({x, y})]);
    }
  }
  return text;
}

std::string notes_of(const Result<MapFile>& file) {
  if (!file) {
    return file.error().message;
  }
  std::string text;
  for (const Note& note : file->notes) {
    text += note.text + "\n";
  }
  return text;
}

std::string place_of(const Result<MapFile>& file, std::string_view name) {
  const Result<Point> place = file ? find_place(*file, name) : file.error();
  if (!place) {
    return place.error().message;
  }
  const Point point = file->frame ? file->frame->to_file(*place) : *place;
  return number_text(point.x) + "," + number_text(point.y);
}

}  // namespace cairnway::testing
