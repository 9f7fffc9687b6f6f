#include <array>

#include "cairnway/core/bytes.hpp"
#include "cairnway/engine/grid_bytes.hpp"
#include "capi/convert.hpp"
#include "capi/search.hpp"

namespace cairnway::capi {
namespace {

/// A saved map is the first section of a `.cairn` file, whose tag tells its kind.
constexpr std::array<std::string_view, 3> map_tags = {"GRID", "GRPH", "MESH"};

cairnway_info info_of(const GridMap& map) {
  const Grid& grid = map.grid();
  return {.revision = map.revision(),
          .kind = CAIRNWAY_MAP_GRID,
          .width = grid.width(),
          .height = grid.height(),
          .topology = to_c(grid.shape().topology),
          .tile_kinds = static_cast<std::uint32_t>(grid.palette().size()),
          .link_count = static_cast<std::uint32_t>(grid.links().size())};
}

cairnway_info info_of(const GraphMap& map) {
  const Graph& graph = map.graph();
  return {.revision = map.revision(),
          .kind = CAIRNWAY_MAP_GRAPH,
          .node_count = graph.node_count(),
          .edge_count = static_cast<std::uint32_t>(graph.edge_count()),
          .directed = graph.directed() ? 1 : 0,
          .whole_weights = graph.adjacency().has_whole_weights() ? 1 : 0,
          .naming = to_c(graph.header().names.kind())};
}

cairnway_info info_of(const MeshMap& map) {
  const Mesh& mesh = map.mesh();
  return {.revision = map.revision(),
          .kind = CAIRNWAY_MAP_MESH,
          .polygon_count = static_cast<std::uint32_t>(mesh.walkable_count()),
          .area_count = static_cast<std::uint32_t>(mesh.areas().size()),
          .coordinates = to_c(mesh.frame().coordinates()),
          .link_count = static_cast<std::uint32_t>(mesh.links().size())};
}

template <class Map>
Result<> save_map(const Map& map, ByteWriter& writer) {
  if constexpr (std::is_same_v<Map, GridMap>) {
    return save_grid(map, writer);
  } else {
    map.save(writer);
    return {};
  }
}

template <class Map>
void restore_map(Call& call, ByteReader& reader, std::string_view tag,
                 Result<Map> (*load)(ByteReader&), cairnway_map** map) {
  std::optional<Result<Map>> loaded;
  const Result<> read = reader.read_section(tag, [&] {
    loaded.emplace(load(reader));
    return *loaded ? Result<>() : loaded->error();
  });
  if (call.check(read) && !reader.at_end()) {
    call.fail("there are bytes after the saved map");
  }
  if (call.ok()) {
    give_map<Map>(call, std::move(*loaded), map);
  }
}

}  // namespace
}  // namespace cairnway::capi

using namespace cairnway;
using namespace cairnway::capi;

cairnway_status cairnway_map_info(const cairnway_map* map, cairnway_info* info) {
  clear(info);
  return on_map(map, [&](Call&) {
    put(info, std::visit([](const auto& held) { return info_of(*held); }, map->map));
  });
}

cairnway_status cairnway_map_part_count(const cairnway_map* map, std::size_t* count) {
  clear(count);
  return on_map(map, [&](Call& call) {
    const auto parts = std::visit(
        [](const auto& held) -> Result<std::size_t> { return held->part_count(); }, map->map);
    if (call.check(parts)) {
      put(count, *parts);
    }
  });
}

cairnway_status cairnway_map_prepare(cairnway_map* map, const cairnway_job* job,
                                     cairnway_index* index) {
  if (map != nullptr && map->map.index() == CAIRNWAY_MAP_GRID) {
    return cairnway_grid_prepare(map, CAIRNWAY_METHOD_INDEXED, nullptr, 0, 0, job, index);
  }
  clear(index);
  return on_map(map, [&](Call& call) {
    const auto bytes = map->map.index() == CAIRNWAY_MAP_GRAPH
                           ? std::get<CAIRNWAY_MAP_GRAPH>(map->map)->prepare(job_of(job))
                           : std::get<CAIRNWAY_MAP_MESH>(map->map)->prepare(job_of(job));
    if (call.check(bytes)) {
      put(index, {.bytes = *bytes, .kind = -1});
    }
  });
}

cairnway_status cairnway_map_save(const cairnway_map* map, cairnway_bytes* bytes) {
  clear(bytes);
  return on_map(map, [&](Call& call) {
    ByteWriter writer;
    writer.write_section(map_tags[map->map.index()], [&] {
      call.check(std::visit([&](const auto& held) { return save_map(*held, writer); }, map->map));
    });
    if (call.ok()) {
      call.write(bytes, writer.bytes(), "bytes");
    }
  });
}

cairnway_status cairnway_map_restore(const void* bytes, std::size_t size, cairnway_map** map) {
  clear(map);
  return guard([&](Call& call) {
    ByteReader reader(call.list(static_cast<const std::byte*>(bytes), size, "bytes"));
    if (!call.require(map, "map") || !call.ok()) {
      return;
    }
    if (reader.at_section(map_tags[CAIRNWAY_MAP_GRID])) {
      restore_map(call, reader, map_tags[CAIRNWAY_MAP_GRID], load_grid, map);
    } else if (reader.at_section(map_tags[CAIRNWAY_MAP_GRAPH])) {
      restore_map(call, reader, map_tags[CAIRNWAY_MAP_GRAPH], GraphMap::load, map);
    } else if (reader.at_section(map_tags[CAIRNWAY_MAP_MESH])) {
      restore_map(call, reader, map_tags[CAIRNWAY_MAP_MESH], MeshMap::load, map);
    } else {
      call.fail("these bytes are not a saved map; files, .cairn too, are read by parse_map");
    }
  });
}

void cairnway_map_free(cairnway_map* map) {
  delete map;
}

cairnway_status cairnway_search_create(cairnway_search** search) {
  clear(search);
  return guard([&](Call& call) {
    if (call.require(search, "search")) {
      *search = new cairnway_search;
    }
  });
}

void cairnway_search_free(cairnway_search* search) {
  delete search;
}
