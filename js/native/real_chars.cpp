#include "real_chars.hpp"

#include <cerrno>
#include <cmath>
#include <cstdlib>
#include <string>
#include <string_view>

std::from_chars_result std::from_chars(const char* first, const char* last, double& value) {
  // Unlike this function, strtod takes spaces, a plus sign and hexadecimal.
  const std::string_view whole(first, last);
  const std::string text(whole.substr(0, whole.find_first_of("xX \t\n\v\f\r")));
  char* end = nullptr;
  errno = 0;
  const double parsed = std::strtod(text.c_str(), &end);
  if (end == text.c_str() || text.starts_with('+')) {
    return {first, std::errc::invalid_argument};
  }
  const char* const next = first + (end - text.c_str());
  if (errno == ERANGE && (parsed == 0 || std::isinf(parsed))) {
    return {next, std::errc::result_out_of_range};
  }
  value = parsed;
  return {next, std::errc()};
}
