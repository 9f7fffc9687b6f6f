#include "server/maps/old_edits.hpp"

#include "cairnway/engine/graph_map.hpp"
#include "cairnway/io/json.hpp"
#include "cairnway/io/json_writer.hpp"

namespace cairnway::server {

Result<std::string> round_for_edit(OpenMap& map, std::string_view request) {
  JsonParser parser;
  const auto json = parser.parse(request);
  CAIRNWAY_TRY(json);
  if (map.file.kind() != MapKind::graph || !(*json)["set"].is_list()) {
    return std::string(request);
  }

  LargeVector<double> weights;
  for (const Edge& edge : map.file.graph().graph().edges()) {
    weights.push_back(edge.weight.is_finite() ? edge.weight.value() : 0);
  }
  CAIRNWAY_TRY(map.file.graph().set_weights(std::move(weights)));
  --map.revision_offset;

  JsonWriter edit;
  edit.begin_object().field("type", "edit").key("set").begin_list();
  for (const Json entry : (*json)["set"].items()) {
    edit.begin_list().raw(entry.at(0).dump()).raw(entry.at(1).dump());
    const Json weight = entry.at(2);
    if (weight.type() == Json::Type::integer) {
      edit.value(weight.number().value_or(0));
    } else {
      edit.raw(weight.dump());
    }
    edit.end_list();
  }
  return std::string(edit.end_list().end_object().text());
}

}  // namespace cairnway::server
