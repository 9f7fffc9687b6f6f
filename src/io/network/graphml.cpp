#include <unordered_map>

#include "io/network/attributed_graph.hpp"
#include "io/text/xml.hpp"

namespace cairnway::io {
namespace {

/// What a `key` element declares: the attribute's place among those of nodes and of edges.
struct Key {
  std::string_view name;
  std::optional<std::uint32_t> of_node;
  std::optional<std::uint32_t> of_edge;
};

class GraphmlReader {
 public:
  GraphmlReader(const XmlFile& file, AttributedGraph& graph) : file_(file), graph_(graph) {
    for (const pugi::xml_node element : file.root().children("key")) {
      const std::string_view id = element.attribute("id").value();
      const std::string_view domain = element.attribute("for").as_string("all");
      Key& key = keys_[id];
      key.name = element.attribute("attr.name").value();
      // yEd's keys for drawing have no name.
      if (key.name.empty() && element.attribute("yfiles.type")) {
        continue;
      }
      key.name = key.name.empty() ? id : key.name;
      const std::string_view fallback = element.child_value("default");
      if (domain == "node" || domain == "all") {
        key.of_node = graph.nodes.declare(key.name, fallback);
      }
      if (domain == "edge" || domain == "all") {
        key.of_edge = graph.edges.declare(key.name, fallback);
      }
    }
  }

  Result<> read_graph(pugi::xml_node graph) {
    const bool is_directed =
        std::string_view(graph.attribute("edgedefault").value()) != "undirected";
    for (const pugi::xml_node element : graph.children()) {
      const std::string_view kind = element.name();
      if (kind == "node") {
        CAIRNWAY_TRY(read_node(element));
      } else if (kind == "edge") {
        CAIRNWAY_TRY(read_edge(element, is_directed));
      } else if (kind == "hyperedge") {
        return file_.error(element, "a hyperedge has no single route through it");
      } else if (const Key* key = key_of(element); key != nullptr && key->name == "crs") {
        graph_.crs = element.text().get();
      }
    }
    return {};
  }

 private:
  const Key* key_of(pugi::xml_node data) const {
    const auto key = keys_.find(data.attribute("key").value());
    return key == keys_.end() ? nullptr : &key->second;
  }

  void read_data(pugi::xml_node element, std::optional<std::uint32_t> Key::* place,
                 Attributes& attributes) const {
    for (const pugi::xml_node data : element.children("data")) {
      if (const Key* key = key_of(data); key != nullptr && key->*place) {
        attributes.set(*(key->*place), data.text().get());
      }
    }
  }

  Result<> read_node(pugi::xml_node element) {
    const std::string_view id = trimmed(element.attribute("id").value());
    if (id.empty()) {
      return file_.error(element, "a node has no id");
    }
    graph_.add_node(id, element.offset_debug());
    read_data(element, &Key::of_node, graph_.nodes);
    const pugi::xml_node inner = element.child("graph");
    return inner ? read_graph(inner) : Result<>();
  }

  Result<> read_edge(pugi::xml_node element, bool is_directed) {
    const std::string_view from = trimmed(element.attribute("source").value());
    const std::string_view to = trimmed(element.attribute("target").value());
    if (from.empty() || to.empty()) {
      return file_.error(element, "an edge lacks its source or its target");
    }
    graph_.add_edge(from, to, element.attribute("directed").as_bool(is_directed),
                    element.offset_debug());
    read_data(element, &Key::of_edge, graph_.edges);
    return {};
  }

  const XmlFile& file_;
  AttributedGraph& graph_;
  std::unordered_map<std::string_view, Key> keys_;
};

}  // namespace

Result<Network> read_graphml(const NetworkSource& source) {
  const auto file = XmlFile::parse(source.text, "graphml");
  CAIRNWAY_TRY(file);
  const pugi::xml_node element = file->root().child("graph");
  if (!element || element.next_sibling("graph")) {
    return Error{"a GraphML file must hold exactly one graph"};
  }
  AttributedGraph graph(source);
  CAIRNWAY_TRY(GraphmlReader(*file, graph).read_graph(element));
  return graph.finish();
}

}  // namespace cairnway::io
