#include "capi_files/files.hpp"

#include <filesystem>

#include "cairnway/io/cairn.hpp"
#include "cairnway/io/places.hpp"
#include "capi/convert.hpp"
#include "protocol/handler.hpp"
#include "protocol/load.hpp"
#include "protocol/read_options.hpp"

namespace cairnway::capi {
namespace {

/// Windows would otherwise take the bytes for its local code page.
std::filesystem::path path_of(std::string_view utf8) {
  return std::u8string(utf8.begin(), utf8.end());
}

Result<ReadOptions> parse_read_options(const char* text) {
  if (text == nullptr) {
    return ReadOptions();
  }
  JsonParser parser;
  const Result<Json> json = parser.parse(text);
  CAIRNWAY_TRY(json);
  if (!json->is_object()) {
    return json->mismatch("'options'", "an object");
  }
  std::vector<std::string_view> known;
  for (const Field& field : read_fields()) {
    known.push_back(field.name);
  }
  CAIRNWAY_TRY(check_members(*json, known));
  return read_options(Request(*json));
}

/// Hands the caller the map that `read` reads under the options.
void give_file(Call& call, const char* options, cairnway_map** map,
               FunctionRef<Result<MapFile>(const ReadOptions&)> read) {
  const Result<ReadOptions> how = parse_read_options(options);
  if (!call.require(map, "map") || !call.check(how) || !call.ok()) {
    return;
  }
  if (Result<MapFile> file = read(*how); call.check(file)) {
    const auto kept = std::make_shared<const MapFile>(std::move(*file));
    *map = new cairnway_map{kept->map, kept};
  }
}

Result<> put_map_first(std::vector<MemoryFile>& files, const ReadOptions& options) {
  const Result<std::size_t> main = find_main_file(files, options);
  CAIRNWAY_TRY(main);
  std::swap(files.front(), files[*main]);
  return {};
}

/// For questions about a grid's coordinates, which copy nothing of its file.
cairnway_status on_grid_file(const cairnway_map* map,
                             FunctionRef<void(Call&, const MapFile&)> body) {
  return on_kind<GridMap>(map, [&](Call& call, GridMap&) {
    map->file ? body(call, *map->file) : body(call, MapFile{map->map});
  });
}

}  // namespace
}  // namespace cairnway::capi

using namespace cairnway;
using namespace cairnway::capi;

cairnway_status cairnway_load_map(const char* path, const char* options, const cairnway_job* job,
                                  cairnway_map** map) {
  clear(map);
  return guard([&](capi::Call& call) {
    const std::filesystem::path file = path_of(call.text(path, "path"));
    give_file(call, options, map,
              [&](const ReadOptions& how) { return load_map(file, how, job_of(job)); });
  });
}

cairnway_status cairnway_parse_map(const void* bytes, std::size_t size, const char* name,
                                   const char* options, const cairnway_job* job,
                                   cairnway_map** map) {
  const cairnway_file file{name, bytes, size};
  return cairnway_parse_files(&file, 1, 0, options, job, map);
}

cairnway_status cairnway_parse_files(const cairnway_file* files, std::size_t count,
                                     std::int32_t find_main, const char* options,
                                     const cairnway_job* job, cairnway_map** map) {
  clear(map);
  return guard([&](capi::Call& call) {
    std::vector<MemoryFile> all;
    for (const cairnway_file& file : call.list(files, count, "files")) {
      const auto bytes = call.list(static_cast<const char*>(file.bytes), file.size, "bytes");
      all.push_back({call.text(file.name, "name"), {bytes.data(), bytes.size()}});
    }
    give_file(call, options, map, [&](const ReadOptions& how) -> Result<MapFile> {
      if (find_main != 0) {
        CAIRNWAY_TRY(put_map_first(all, how));
      }
      return parse_map(all, how, job_of(job));
    });
  });
}

cairnway_status cairnway_save_cairn(const cairnway_map* map, const char* path) {
  return on_map(map, [&](capi::Call& call) {
    if (call.require(path, "path")) {
      call.check(save_cairn(file_of(*map), path_of(path)));
    }
  });
}

cairnway_status cairnway_cairn_bytes(const cairnway_map* map, cairnway_bytes* bytes) {
  clear(bytes);
  return on_map(map, [&](capi::Call& call) {
    if (const Result<std::string> saved = cairn_bytes(file_of(*map)); call.check(saved)) {
      call.write(bytes, *saved, "bytes");
    }
  });
}

cairnway_status cairnway_grid_cell_at(const cairnway_map* map, cairnway_point point,
                                      cairnway_cell* cell) {
  clear(cell);
  return on_grid_file(map, [&](capi::Call& call, const MapFile& file) {
    if (const Result<Cell> found = cell_at_point(file, from_c(point)); call.check(found)) {
      put(cell, to_c(*found));
    }
  });
}

cairnway_status cairnway_grid_to_file(const cairnway_map* map, cairnway_point cells,
                                      cairnway_point* point) {
  clear(point);
  return on_grid_file(map, [&](capi::Call&, const MapFile& file) {
    put(point, file.frame ? to_c(file.frame->to_file(from_c(cells))) : cells);
  });
}

cairnway_status cairnway_map_notes(const cairnway_map* map, cairnway_text* notes) {
  clear(notes);
  return on_map(map, [&](capi::Call& call) {
    JsonWriter list;
    if (map->file) {
      write_note_list(*map->file, list);
    }
    call.write_text(notes, map->file ? list.text() : "[]", "notes");
  });
}

cairnway_status cairnway_map_find_place(const cairnway_map* map, const char* name,
                                        cairnway_point* point) {
  clear(point);
  return on_grid_file(map, [&](capi::Call& call, const MapFile& file) {
    if (!call.require(name, "name")) {
      return;
    }
    if (const Result<Point> found = find_place(file, name); call.check(found)) {
      put(point, to_c(*found));
    }
  });
}
