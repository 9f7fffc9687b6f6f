#pragma once

#include "protocol/handler.hpp"

namespace cairnway {

/// Adds the reader of `load`'s field `files`, which holds a map's files themselves.
void add_sent_files_reader(Registry& registry);

}  // namespace cairnway
