#include <array>

#include "cairnway/core/bytes.hpp"
#include "cairnway/engine/grid_bytes.hpp"
#include "capi/convert.hpp"
#include "capi/search.hpp"

namespace cairnway::capi {
namespace {

/// A saved map is the first section of a `.cairn` file, whose tag tells its kind.
constexpr std::array<std::string_view, 3> map_tags = {"GRID", "GRPH", "MESH"};

/// A WebAssembly module may leave out graphs, or all else. What is not named here is not linked.
template <class Map>
constexpr bool is_built =
#if defined(CAIRNWAY_NO_GRAPHS)
    !std::is_same_v<Map, GraphMap>;
#elif defined(CAIRNWAY_ONLY_GRAPHS)
    std::is_same_v<Map, GraphMap>;
#else
    true;
#endif

/// Calls `use` with the map, as whichever kind it is.
template <class Use>
void visit_map(const cairnway_map& map, Use use) {
  const auto use_if_built = [&use]<class Map>(const std::shared_ptr<Map>& held) {
    if constexpr (is_built<Map>) {
      use(*held);
    }
  };
  std::visit(use_if_built, map.map);
}

[[maybe_unused]] cairnway_info info_of(const GridMap& map) {
  const Grid& grid = map.grid();
  return {.revision = map.revision(),
          .kind = CAIRNWAY_MAP_GRID,
          .width = grid.width(),
          .height = grid.height(),
          .topology = to_c(grid.shape().topology),
          .tile_kinds = static_cast<std::uint32_t>(grid.palette().size()),
          .link_count = static_cast<std::uint32_t>(grid.links().size())};
}

[[maybe_unused]] cairnway_info info_of(const GraphMap& map) {
  const Graph& graph = map.graph();
  return {.revision = map.revision(),
          .kind = CAIRNWAY_MAP_GRAPH,
          .node_count = graph.node_count(),
          .edge_count = static_cast<std::uint32_t>(graph.edge_count()),
          .directed = graph.directed() ? 1 : 0,
          .whole_weights = graph.adjacency().has_whole_weights() ? 1 : 0,
          .naming = to_c(graph.header().names.kind())};
}

[[maybe_unused]] cairnway_info info_of(const MeshMap& map) {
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
Result<Map> load_saved(ByteReader& reader) {
  if constexpr (std::is_same_v<Map, GridMap>) {
    return load_grid(reader);
  } else {
    return Map::load(reader);
  }
}

template <class Map>
void restore_map(Call& call, ByteReader& reader, std::string_view tag, cairnway_map** map) {
  std::optional<Result<Map>> loaded;
  const Result<> read = reader.read_section(tag, [&] {
    loaded.emplace(load_saved<Map>(reader));
    return *loaded ? Result<>() : loaded->error();
  });
  if (call.check(read) && !reader.at_end()) {
    call.fail("there are bytes after the saved map");
  }
  if (call.ok()) {
    give_map<Map>(call, std::move(*loaded), map);
  }
}

/// A kind that is left out is not made even to be destroyed, which would link its destructor.
template <class Map>
  requires(!is_built<Map>)
void restore_map(Call& call, ByteReader& /*reader*/, std::string_view /*tag*/,
                 cairnway_map** /*map*/) {
  call.fail("this module was built without that kind of map");
}

}  // namespace
}  // namespace cairnway::capi

using namespace cairnway;
using namespace cairnway::capi;

cairnway_status cairnway_map_info(const cairnway_map* map, cairnway_info* info) {
  clear(info);
  return on_map(
      map, [&](Call&) { visit_map(*map, [&](const auto& held) { put(info, info_of(held)); }); });
}

cairnway_status cairnway_map_part_count(const cairnway_map* map, std::size_t* count) {
  clear(count);
  return on_map(map, [&](Call& call) {
    visit_map(*map, [&](const auto& held) {
      if (const Result<std::size_t> parts = held.part_count(); call.check(parts)) {
        put(count, *parts);
      }
    });
  });
}

cairnway_status cairnway_map_prepare(cairnway_map* map, const cairnway_job* job,
                                     cairnway_index* index) {
  if (is_built<GridMap> && map != nullptr && map->map.index() == CAIRNWAY_MAP_GRID) {
    return cairnway_grid_prepare(map, CAIRNWAY_METHOD_INDEXED, nullptr, 0, 0, job, index);
  }
  clear(index);
  return on_map(map, [&](Call& call) {
    visit_map(*map, [&]<class Map>(Map& held) {
      if constexpr (!std::is_same_v<Map, GridMap>) {
        if (const auto bytes = held.prepare(job_of(job)); call.check(bytes)) {
          put(index, {.bytes = *bytes, .kind = -1});
        }
      }
    });
  });
}

cairnway_status cairnway_map_save(const cairnway_map* map, cairnway_bytes* bytes) {
  clear(bytes);
  return on_map(map, [&](Call& call) {
    ByteWriter writer;
    writer.write_section(map_tags[map->map.index()], [&] {
      visit_map(*map, [&](const auto& held) { call.check(save_map(held, writer)); });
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
      restore_map<GridMap>(call, reader, map_tags[CAIRNWAY_MAP_GRID], map);
    } else if (reader.at_section(map_tags[CAIRNWAY_MAP_GRAPH])) {
      restore_map<GraphMap>(call, reader, map_tags[CAIRNWAY_MAP_GRAPH], map);
    } else if (reader.at_section(map_tags[CAIRNWAY_MAP_MESH])) {
      restore_map<MeshMap>(call, reader, map_tags[CAIRNWAY_MAP_MESH], map);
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
