#pragma once

// The steps of answering a request, which a session and the server share.

#include <optional>
#include <string_view>

#include "cairnway/core/function_ref.hpp"
#include "protocol/handler.hpp"

namespace cairnway {

/// Writes an answer's object around the fields that `write_fields` adds, or around its error.
Status write_answer(Json id, JsonWriter& answer, FunctionRef<Result<Status>()> write_fields);

/// What every request says.
struct Heading {
  std::string_view type;
  std::optional<std::string_view> map;
};

Result<Heading> read_heading(Json request);

/// Fails on a field that is repeated, or is neither one of `fields` nor `type`, `id` or `map`.
Result<> check_own_fields(Json request, std::span<const Field> fields);

/// The handler of a request on a kind of map, if the request has only fields that it takes.
Result<const Handler*> checked_handler(std::string_view type, Json request, MapKind kind);

/// Writes the handler's answer. The caller has locked the map as the handler needs.
Result<Status> run_handler(const Handler& handler, Call call);

/// Writes the answer to a plain `info`.
Result<Status> describe_map(OpenMap& map, JsonWriter& answer, const Job& job);

/// Fails if a `maps` request has any field of its own.
Result<> check_maps_request(Json request);

/// Writes one entry of the answer to `maps`.
void write_listed_map(const OpenMap& map, JsonWriter& answer);

}  // namespace cairnway
