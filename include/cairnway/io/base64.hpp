#pragma once

#include <string>
#include <string_view>

#include "cairnway/core/result.hpp"

namespace cairnway {

/// The bytes that the text encodes (RFC 4648). White space and padding are passed over.
Result<std::string> decode_base64(std::string_view text);

}  // namespace cairnway
