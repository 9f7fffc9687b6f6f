#pragma once

#include <cstddef>
#include <string_view>

#include "cairnway/core/function_ref.hpp"

namespace cairnway::io {

/// The offset of the first token of `text` that cannot belong to a JSON document, or the text's
/// size if it ends too soon. simdjson does not say where it stopped, but `is_value` can ask it
/// about each string, number and word, which leaves only the brackets, commas and colons to be
/// followed here.
std::size_t find_json_fault(std::string_view text, FunctionRef<bool(std::string_view)> is_value);

}  // namespace cairnway::io
