#include <algorithm>
#include <string>
#include <vector>

#include "engine/grid/grid_indexes.hpp"

namespace cairnway {
namespace {

/// Loading compiles each movement, which takes far more than the few bytes that name it.
constexpr std::size_t most_movements = 64;
/// Indexes that searches have built for themselves fill a file only this far, so that they cannot
/// keep a map from being saved.
constexpr std::size_t most_with_unprepared = most_movements / 2;

/// The rules whose indexes are current: all that were prepared, then those used last.
std::vector<std::shared_ptr<GridRules>> rules_to_save(RulesCache& cache, std::uint64_t revision) {
  std::vector<std::shared_ptr<GridRules>> kept;
  std::vector<std::shared_ptr<GridRules>> others;
  for (const auto& rules : cache.all()) {
    if (rules->has_indexes && (rules->indexes->exact.revision == revision ||
                               rules->indexes->clusters.revision == revision)) {
      (rules->is_kept ? kept : others).push_back(rules);
    }
  }
  for (; !others.empty() && kept.size() < most_with_unprepared; others.pop_back()) {
    kept.push_back(others.back());
  }
  return kept;
}

void write_movement(const Movement& movement, ByteWriter& writer) {
  writer.write_enum(movement.diagonal);
  writer.write_enum(movement.metric);
  writer.write(movement.size);
  writer.write(movement.radius);
  writer.write_count(movement.terrain.size());
  for (const auto& [tile, cost] : movement.terrain) {
    writer.write_text(tile);
    writer.write(cost);
  }
}

Movement read_movement(ByteReader& reader) {
  Movement movement;
  movement.diagonal = reader.read_enum<Diagonal>();
  movement.metric = reader.read_enum<Metric>();
  movement.size = reader.read<std::int32_t>();
  movement.radius = reader.read<double>();
  movement.terrain.resize(reader.read_count(sizeof(std::uint64_t) + sizeof(double)));
  for (auto& [tile, cost] : movement.terrain) {
    tile = reader.read_text();
    cost = reader.read<double>();
  }
  return movement;
}

void write_limit(std::optional<std::uint64_t> limit, ByteWriter& writer) {
  writer.write_flag(limit.has_value());
  writer.write(limit.value_or(0));
}

std::optional<std::uint64_t> read_limit(ByteReader& reader) {
  const bool is_set = reader.read_flag();
  const auto limit = reader.read<std::uint64_t>();
  return is_set ? std::optional(limit) : std::nullopt;
}

template <class Index>
void write_index(const Revised<Index>& revised, std::uint64_t revision, ByteWriter& writer) {
  writer.write_flag(revised.revision == revision);
  if (revised.revision == revision) {
    revised.index->save(writer);
  }
}

template <class Index>
Result<> read_index(ByteReader& reader, const CompiledGrid& grid, Revised<Index>& revised) {
  if (reader.read_flag()) {
    auto index = Index::load(reader, grid);
    CAIRNWAY_TRY(index);
    revised.index = *std::move(index);
    revised.revision = grid.revision();
  }
  return reader.status();
}

}  // namespace

Result<> GridMap::save_indexes(ByteWriter& writer) const {
  std::vector<std::pair<std::string, std::shared_ptr<GridRules>>> prepared;
  for (const auto& rules : rules_to_save(state_->rules, revision())) {
    ByteWriter movement;
    write_movement(rules->compiled.movement(), movement);
    const auto* const bytes = reinterpret_cast<const char*>(movement.bytes().data());
    prepared.emplace_back(std::string(bytes, movement.bytes().size()), rules);
  }
  if (prepared.size() > most_movements) {
    return Error{"a file holds the indexes of at most " + std::to_string(most_movements) +
                 " movements, but this map has " + std::to_string(prepared.size())};
  }
  // The cache is in order of use, which should not change the file.
  std::ranges::sort(prepared, {}, [](const auto& entry) -> const auto& { return entry.first; });
  writer.write_count(prepared.size());
  for (const auto& [order, rules] : prepared) {
    const GridIndexes& indexes = *rules->indexes;
    write_movement(rules->compiled.movement(), writer);
    write_limit(indexes.limits.bytes, writer);
    write_limit(indexes.limits.work, writer);
    write_index(indexes.exact, revision(), writer);
    write_index(indexes.clusters, revision(), writer);
  }
  return {};
}

Result<> GridMap::load_indexes(ByteReader& reader) {
  const std::size_t count = reader.read_count(1);
  reader.require(count <= most_movements, "number of indexes");
  for (std::size_t loaded = 0; loaded < count; ++loaded) {
    const Movement movement = read_movement(reader);
    CAIRNWAY_TRY(reader.status());
    const auto rules = state_->rules.get(grid(), movement);
    CAIRNWAY_TRY(rules);
    (*rules)->is_kept = true;
    GridIndexes& indexes = GridIndexes::of(**rules);
    indexes.limits.bytes = read_limit(reader);
    indexes.limits.work = read_limit(reader);
    CAIRNWAY_TRY(read_index(reader, (*rules)->compiled, indexes.exact));
    CAIRNWAY_TRY(read_index(reader, (*rules)->compiled, indexes.clusters));
    indexes.count_bytes(**rules);
  }
  return reader.status();
}

}  // namespace cairnway
