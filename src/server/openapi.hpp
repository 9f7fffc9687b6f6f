#pragma once

#include <string>

namespace cairnway::server {

/// The server's OpenAPI description: openapi.json, and a schema for each type of request that is
/// made from its handlers' fields.
std::string openapi_description();

}  // namespace cairnway::server
