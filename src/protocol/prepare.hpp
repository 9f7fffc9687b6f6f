#pragma once

#include "protocol/handler.hpp"

namespace cairnway {

/// Adds `prepare` for each kind of map.
void add_prepare_requests(Registry& registry);

}  // namespace cairnway
