#include "protocol/handler.hpp"

#include <algorithm>

namespace cairnway {
namespace {

bool takes(const Handler& handler, std::string_view name) {
  return std::any_of(handler.fields.begin(), handler.fields.end(),
                     [&](const Field& field) { return field.name == name; });
}

Error unknown_field(const Handler& handler, std::string_view name) {
  for (const Handler& other : registry().handlers) {
    if (takes(other, name)) {
      return {quote(name) + " does not apply to " + quote(handler.type) + " on a " +
              std::string(name_of(handler.kind))};
    }
  }
  std::vector<std::string_view> names = {"type", "id", "map"};
  for (const Field& field : handler.fields) {
    names.push_back(field.name);
  }
  return {unknown_name_message("field", name, names)};
}

/// The object's members are known names, so a repeat turns up within the first few.
Result<> check_no_repeats(Json object) {
  std::size_t position = 0;
  for (const auto& member : object.members()) {
    auto earlier = object.members();
    for (std::size_t index = 0; index < position; ++index, ++earlier) {
      if ((*earlier).key == member.key) {
        return Error{quote(member.key) + " is given twice"};
      }
    }
    ++position;
  }
  return {};
}

}  // namespace

Result<const Handler*> find_handler(std::string_view type, MapKind kind) {
  for (const Handler& handler : registry().handlers) {
    if (handler.kind == kind && handler.type == type) {
      return &handler;
    }
  }
  std::vector<std::string_view> types = {"load", "unload", "maps"};
  for (const Handler& handler : registry().handlers) {
    if (handler.type == type) {
      return Error{quote(type) + " needs a " + std::string(name_of(handler.kind)) +
                   ", and this map is a " + std::string(name_of(kind))};
    }
    if (handler.kind == kind) {
      types.push_back(handler.type);
    }
  }
  return Error{unknown_name_message("request type", type, types)};
}

Result<> check_fields(Json request, const Handler& handler) {
  for (const auto& [name, value] : request.members()) {
    if (name != "type" && name != "id" && name != "map" && !takes(handler, name)) {
      return unknown_field(handler, name);
    }
  }
  return check_no_repeats(request);
}

Result<> check_members(Json object, std::span<const std::string_view> known) {
  for (const auto& [name, value] : object.members()) {
    if (std::find(known.begin(), known.end(), name) == known.end()) {
      return Error{unknown_name_message("field", name, known)};
    }
  }
  return check_no_repeats(object);
}

}  // namespace cairnway
