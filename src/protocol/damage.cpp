#include "protocol/damage.hpp"

#include <new>

#include "cairnway/engine/grid_map.hpp"
#include "protocol/load.hpp"

namespace cairnway {
namespace {

Result<MapFile> copy_if_it_fits(const MapFile& file) {
  try {
    return copy_of(file);
  } catch (const std::bad_alloc&) {
    return Error{};
  }
}

}  // namespace

void note_damage(const Handler& handler, OpenMap& map) {
  // The queries of graphs and meshes keep nothing until it is whole.
  if (handler.changes_map && handler.type != "prepare") {
    map.damage = Damage::content;
  } else if (map.file.kind() == MapKind::grid || handler.type.starts_with("crowd")) {
    map.damage = Damage::caches;
  }
}

MapFile with_whole_caches(const MapFile& file) {
  // Only indexes that were finished are copied.
  if (auto copy = copy_if_it_fits(file)) {
    return *std::move(copy);
  }
  MapFile plain = file;
  plain.map = std::make_shared<GridMap>(file.grid().grid());
  return plain;
}

Result<> repair(OpenMap& map) {
  if (map.damage == Damage::content) {
    return Error{"an edit of " + quote(map.name) + " ran out of memory half way: load it again"};
  }
  if (map.damage == Damage::caches) {
    const std::uint64_t revision = map.revision();
    map.attachments.clear();
    if (map.file.kind() == MapKind::grid) {
      map.file.grid() = std::move(with_whole_caches(map.file).grid());
    }
    map.revision_offset += revision - map.revision();
    map.damage = Damage::none;
  }
  return {};
}

}  // namespace cairnway
