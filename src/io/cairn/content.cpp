#include "io/cairn/content.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "cairnway/engine/graph_map.hpp"
#include "cairnway/engine/grid_bytes.hpp"
#include "cairnway/engine/mesh_map.hpp"
#include "io/limits.hpp"

namespace cairnway {
namespace {

/// In the order of `MapKind`.
constexpr std::array<std::string_view, 3> map_tags = {"GRID", "GRPH", "MESH"};
constexpr std::string_view facts_tag = "INFO";
/// Every item of the lists here holds at least two counts, or a count and a point.
constexpr std::size_t least_item_bytes = 16;

void write_point(Point point, ByteWriter& writer) {
  writer.write(point.x);
  writer.write(point.y);
}

Point read_point(ByteReader& reader) {
  const Point point{reader.read<double>(), reader.read<double>()};
  reader.require(std::isfinite(point.x) && std::isfinite(point.y), "point");
  return point;
}

void write_frame(const GridFrame& frame, ByteWriter& writer) {
  const auto& [origin, step, unit, projection, heading, cell_length, geographic] = frame;
  for (const Point point : {origin, step, heading}) {
    write_point(point, writer);
  }
  writer.write(cell_length);
  writer.write_flag(geographic);
  writer.write_text(unit);
  writer.write_text(projection);
}

GridFrame read_frame(ByteReader& reader) {
  GridFrame frame;
  for (Point* const point : {&frame.origin, &frame.step, &frame.heading}) {
    *point = read_point(reader);
  }
  frame.cell_length = reader.read<double>();
  frame.geographic = reader.read_flag();
  frame.unit = reader.read_text();
  frame.projection = reader.read_text();
  reader.require(frame.step.x != 0 && frame.step.y != 0 && frame.cell_length > 0 &&
                     std::isfinite(frame.cell_length),
                 "size of cells");
  return frame;
}

EdgeShapes read_shapes(ByteReader& reader) {
  std::vector<std::uint64_t> ends;
  EdgeShapes shapes;
  reader.read_array(ends);
  reader.read_records<double>(shapes.points);
  reader.require(std::ranges::is_sorted(ends) && all_below(ends, shapes.points.size() + 1),
                 "shapes of edges");
  shapes.ends.assign(ends.begin(), ends.end());
  return shapes;
}

void write_facts(const MapFile& file, ByteWriter& writer) {
  // Naming every member stops the build when one is added and not yet saved. A saved map needs no
  // other files.
  const auto& [map, format, notes, places, frame, tile_names, shapes, projection, other_files] =
      file;
  writer.write_count(notes.size());
  for (const auto& [topic, text] : notes) {
    writer.write_text(topic);
    writer.write_text(text);
  }
  writer.write_count(places.size());
  for (const auto& [name, point] : places) {
    writer.write_text(name);
    write_point(point, writer);
  }
  writer.write_flag(frame.has_value());
  if (frame) {
    write_frame(*frame, writer);
  }
  writer.write_count(tile_names.size());
  for (const auto& [heading, names] : tile_names) {
    writer.write_text(heading);
    writer.write_texts(names);
  }
  writer.write_array(std::vector<std::uint64_t>(shapes.ends.begin(), shapes.ends.end()));
  writer.write_records<double>(shapes.points);
  writer.write_text(projection);
}

Result<> read_facts(ByteReader& reader, MapFile& file) {
  file.notes.resize(reader.read_count(least_item_bytes));
  for (Note& note : file.notes) {
    note = {reader.read_text(), reader.read_text()};
  }
  file.places.resize(reader.read_count(least_item_bytes));
  for (NamedPlace& place : file.places) {
    place = {reader.read_text(), read_point(reader)};
  }
  if (reader.read_flag()) {
    reader.require(file.kind() != MapKind::mesh, "frame on a mesh");
    file.frame = read_frame(reader);
  }
  file.tile_names.resize(reader.read_count(least_item_bytes));
  for (TileNames& names : file.tile_names) {
    names = {reader.read_text(), reader.read_texts()};
  }
  file.shapes = read_shapes(reader);
  file.projection = reader.read_text();
  return reader.status();
}

template <class Read>
Result<> read_map(ByteReader& reader, MapKind kind, Read read, MapFile& file) {
  return reader.read_section(map_tags[static_cast<std::size_t>(kind)], [&]() -> Result<> {
    auto map = read(reader);
    CAIRNWAY_TRY(map);
    file.map = std::make_shared<std::remove_cvref_t<decltype(*map)>>(std::move(*map));
    return {};
  });
}

Result<MapFile> read_sections(ByteReader& reader, FunctionRef<Result<>(GridShape)> check_shape) {
  MapFile file;
  if (reader.at_section(map_tags[0])) {
    const auto read_grid = [&](ByteReader& from) { return load_grid_if(from, check_shape); };
    CAIRNWAY_TRY(read_map(reader, MapKind::grid, read_grid, file));
  } else if (reader.at_section(map_tags[1])) {
    CAIRNWAY_TRY(read_map(reader, MapKind::graph, GraphMap::load, file));
  } else {
    reader.require(reader.at_section(map_tags[2]), "kind of map");
    CAIRNWAY_TRY(read_map(reader, MapKind::mesh, MeshMap::load, file));
  }
  CAIRNWAY_TRY(reader.read_section(facts_tag, [&] { return read_facts(reader, file); }));
  if (!reader.at_end()) {
    return Error{"there are bytes after the last section"};
  }
  return file;
}

}  // namespace

Result<> write_cairn_content(const MapFile& file, ByteWriter& writer) {
  Result<> saved;
  writer.write_section(map_tags[file.map.index()], [&] {
    if (file.kind() == MapKind::grid) {
      saved = save_grid(file.grid(), writer);
    } else if (file.kind() == MapKind::graph) {
      file.graph().save(writer);
    } else {
      file.mesh().save(writer);
    }
  });
  writer.write_section(facts_tag, [&] { write_facts(file, writer); });
  return saved;
}

Result<MapFile> read_cairn_content(ByteReader& reader, const ReadLimits& limits) {
  Result<> fits;
  auto file = read_sections(reader, [&](GridShape shape) {
    return fits = io::check_cells(limits, shape.width, shape.height, shape.topology);
  });
  if (file && file->kind() == MapKind::graph) {
    fits = io::check_nodes(limits, file->graph().graph().node_count());
  }
  CAIRNWAY_TRY(fits);
  if (!file) {
    return Error{"the file is corrupt: " + file.error().message};
  }
  return file;
}

}  // namespace cairnway
