// What all maps share: their locks, their files and what those said.
#include "python/map.hpp"

#include "cairnway/io/cairn.hpp"
#include "cairnway/io/load_map.hpp"

namespace cairnway::python {
namespace {

/// How many times the steps of a plain search some others may take.
constexpr double slow_search = 64;
constexpr double index_building = 1024;
constexpr double indexed_path_steps = 1024;

ReadOptions read_file_options(Options& given) {
  ReadOptions options;
  for_each_read_option(
      options, [&given](const ReadOption& option, auto& value) { given.read(option.name, value); });
  return options;
}

/// Reads the file, or else `bytes` as if they were its content.
Map open_map(nb::handle file, std::optional<std::string> bytes, const nb::dict& keywords) {
  Options given(keywords);
  ReadOptions options = read_file_options(given);
  bool in_cells = false;
  given.read("cells", in_cells);
  const unsigned threads = read_threads(given);
  given.finish();
  auto work = [path = read<std::filesystem::path>(file, "file"), bytes = std::move(bytes),
               options = std::move(options)](const Job& job) {
    return bytes ? parse_map(*bytes, path, options, job) : load_map(path, options, job);
  };
  MapFile opened = checked(run({unknown_steps, threads}, std::move(work)));
  if (in_cells && opened.kind() != MapKind::grid) {
    refuse({"cells applies only to a grid, and this is a " + std::string(name_of(opened.kind()))});
  }
  if (in_cells) {
    opened.frame.reset();
  }
  return Map(std::move(opened));
}

nb::dict facts_of(const Map& map) {
  const MapFile& file = map.facts();
  nb::list notes;
  for (const Note& note : file.notes) {
    notes.append(nb::make_tuple(text_object(note.topic), text_object(note.text)));
  }
  nb::dict facts;
  facts["kind"] = name_object(file.kind());
  facts["notes"] = notes;
  facts["unit"] = text_object(file.frame ? file.frame->unit : "");
  facts["projection"] = text_object(file.frame ? file.frame->projection : file.projection);
  return facts;
}

std::uint64_t revision_of(const Map& map) {
  return map.read([](const MapFile& file) {
    return std::visit([](const auto& any) { return any->revision(); }, file.map);
  });
}

nb::object saved_bytes(const Map& map) {
  return bytes_object(map.saved());
}

}  // namespace

Map::Map(MapFile file) : shared_(std::make_shared<Shared>()) {
  shared_->file = std::move(file);
  const MapKind kind = facts().kind();
  shared_->shape = kind == MapKind::grid ? facts().grid().grid().shape() : GridShape();
  shared_->is_level = kind == MapKind::mesh && facts().mesh().mesh().frame().is_level();
  shared_->measure();
}

void Map::Shared::measure() {
  is_indexed = false;
  if (file.kind() == MapKind::grid) {
    search_steps = static_cast<double>(shape.width) * shape.height;
  } else if (file.kind() == MapKind::mesh) {
    search_steps = slow_search * static_cast<double>(file.mesh().mesh().polygons().size());
  } else {
    const Graph& graph = file.graph().graph();
    search_steps = (graph.has_negative_weight() ? slow_search : 1) *
                   static_cast<double>(graph.node_count() + graph.edge_count());
  }
}

void Map::Shared::refuse_damaged() const {
  refuse_for_memory(damage == Damage::caches
                        ? "an earlier call on this map ran out of memory: go on with its copy()"
                        : "an edit of this map ran out of memory half way: make the map again");
}

std::string Map::saved() const {
  const ReleasedGil released;
  const std::shared_lock lock(shared_->lock);
  if (shared_->damage == Damage::content) {
    shared_->refuse_damaged();
  }
  return checked(cairn_bytes(facts()));
}

double Map::path_steps(Method method) const {
  const bool takes_index = method == Method::automatic || method == Method::indexed;
  if (takes_index && shared_->is_indexed.load(std::memory_order_relaxed)) {
    return indexed_path_steps;
  }
  const bool is_slow =
      method == Method::astar_list || method == Method::bellman_ford || method == Method::spfa;
  return search_steps() * (method == Method::indexed ? index_building : is_slow ? slow_search : 1);
}

NodeId Map::snap(Point point) const {
  return checked(read([&](const MapFile& file) {
    std::call_once(shared_->finder_built, [&] { shared_->finder.emplace(file); });
    return shared_->finder->find(point);
  }));
}

void bind_maps(nb::module_& module) {
  nb::class_<Map>(module, "Map")
      .def("facts", facts_of)
      .def("revision", revision_of)
      .def("to_bytes", saved_bytes);
  module.def("load", [](nb::handle file, const nb::dict& keywords) {
    return open_map(file, std::nullopt, keywords);
  });
  module.def("parse", [](const nb::bytes& bytes, nb::handle name, const nb::dict& keywords) {
    return open_map(name, std::string(view_of(bytes)), keywords);
  });
}

}  // namespace cairnway::python
