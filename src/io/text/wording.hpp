#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>

#include "cairnway/core/point.hpp"

namespace cairnway::io {

/// The names in quotes, with commas between them. A long list is cut.
std::string quoted_list(std::span<const std::string> names, std::size_t most = 30);

/// "1 edge" or "2 edges".
std::string counted(std::size_t count, std::string_view noun);

/// As `number_text`, but a whole number has all its digits: "500000", not "5e+05".
std::string plain_text_of(double value);

/// A point as it is typed: "3,4.5".
std::string point_text(Point point);

/// A name from a file as part of an option to copy: a shell takes it as one word and runs nothing.
std::string shell_word(std::string_view text);

}  // namespace cairnway::io
