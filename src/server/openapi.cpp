#include "server/openapi.hpp"

#include <algorithm>
#include <array>
#include <set>

#include "cairnway/core/status.hpp"
#include "cairnway/io/json_writer.hpp"
#include "protocol/read_options.hpp"
#include "server/embedded_files.hpp"
#include "server/request_types.hpp"

namespace cairnway::server {
namespace {

using JsonTypes = std::set<std::string_view>;

JsonTypes json_types_of(const Field& field, std::string_view request_type) {
  switch (field.syntax) {
    case Syntax::flag:
      return {"boolean"};
    case Syntax::text:
      // A column may be given by its number, and yes or no as a boolean.
      if (request_type == "load" &&
          std::ranges::count(read_fields(), field.name, &Field::name) > 0) {
        return {"string", "integer", "boolean"};
      }
      return {"string"};
    case Syntax::texts:
      return {"array", "string"};
    case Syntax::number:
      return {"number"};
    case Syntax::place:
      return {"array", "string", "number"};
    case Syntax::places:
    case Syntax::rows:
      return {"array"};
    case Syntax::table:
      return {"object"};
    case Syntax::json:
      break;
  }
  return {"array", "object", "string", "number", "boolean"};
}

/// A field that several kinds of map take is written once, with the types of them all.
void write_properties(const RequestType& type, JsonWriter& out) {
  std::set<std::string_view> written;
  for (const Field& field : type.fields) {
    if (!written.insert(field.name).second) {
      continue;
    }
    JsonTypes json_types = {"null"};
    for (const Field& namesake : type.fields) {
      if (namesake.name == field.name) {
        json_types.merge(json_types_of(namesake, type.name));
      }
    }
    out.key(field.name).begin_object().key("type").list(json_types);
    out.field("description", field.help).end_object();
  }
}

std::string schema_name(const RequestType& type) {
  return std::string(type.name) + "-request";
}

void write_request_schema(const RequestType& type, JsonWriter& out) {
  out.key(schema_name(type)).begin_object().field("type", "object");
  out.key("required").list(std::array{"type"}).field("additionalProperties", false);
  out.key("properties").begin_object();
  out.key("type").begin_object().field("type", "string").field("const", type.name).end_object();
  out.key("id").raw(R"({"description":"Any value, which the answer echoes"})");
  if (type.name != "maps") {
    out.key("map").raw(R"({"$ref":"#/components/schemas/MapName"})");
  }
  write_properties(type, out);
  out.end_object().end_object();
}

void write_derived_schemas(JsonWriter& out) {
  out.key("Status").begin_object().field("type", "string");
  out.key("enum").list(EnumNames<Status>::values).end_object();
  const std::vector<RequestType> types = request_types();
  out.key("Request").begin_object().key("oneOf").begin_list();
  for (const RequestType& type : types) {
    out.begin_object().field("$ref", "#/components/schemas/" + schema_name(type)).end_object();
  }
  out.end_list().end_object();
  for (const RequestType& type : types) {
    write_request_schema(type, out);
  }
}

/// Copies the object at `place` in the fixed description, and adds what belongs in it.
void write_completed(Json object, const std::string& place, JsonWriter& out) {
  out.begin_object();
  for (const auto& [key, value] : object.members()) {
    if (value.is_object()) {
      write_completed(value, place + "/" + std::string(key), out.key(key));
    } else {
      out.key(key).raw(value.dump());
    }
  }
  if (place == "/info") {
    out.field("version", CAIRNWAY_VERSION);
  } else if (place == "/components/schemas") {
    write_derived_schemas(out);
  }
  out.end_object();
}

}  // namespace

std::string openapi_description() {
  JsonParser parser;
  JsonWriter out;
  write_completed(*parser.parse(find_embedded_file("src/server/openapi.json")->text()), "", out);
  return std::string(out.text());
}

}  // namespace cairnway::server
