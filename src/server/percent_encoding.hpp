#pragma once

#include <string>
#include <string_view>

namespace cairnway::server {

/// The text with all but ASCII letters, digits and `-._~` written as %XX (RFC 3986).
std::string percent_encoded(std::string_view text);

/// The reverse. A % without two digits after it stays as it is.
std::string percent_decoded(std::string_view text);

}  // namespace cairnway::server
