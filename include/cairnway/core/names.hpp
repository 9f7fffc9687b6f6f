#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace cairnway {

/// Specialised for each enumeration that users can name. `values` lists the names in the order of
/// the enumerators and `what` says what they are, as in "method".
template <class Enum>
struct EnumNames;

/// The one name that `value` has in every interface.
template <class Enum>
constexpr std::string_view name_of(Enum value) {
  return EnumNames<Enum>::values[static_cast<std::size_t>(value)];
}

/// The enumerator called `name`, if there is one.
template <class Enum>
constexpr std::optional<Enum> from_name(std::string_view name) {
  for (std::size_t index = 0; index < EnumNames<Enum>::values.size(); ++index) {
    if (EnumNames<Enum>::values[index] == name) {
      return static_cast<Enum>(index);
    }
  }
  return std::nullopt;
}

/// The candidate that `word` is most likely a misspelling of, if any is close.
std::optional<std::string_view> nearest_name(std::string_view word,
                                             std::span<const std::string_view> candidates);

/// Users' text in quotes for a message: on one line, free of control characters, and cut if long.
std::string quote(std::string_view text);

/// "unknown <what> 'word'", followed by the nearest candidate or, if there are few, all of them.
std::string unknown_name_message(std::string_view what, std::string_view word,
                                 std::span<const std::string_view> candidates);

/// The shortest text that reads back as `value`.
std::string number_text(double value);

}  // namespace cairnway
