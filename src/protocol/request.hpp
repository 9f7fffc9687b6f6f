#pragma once

#include <concepts>
#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>

#include "cairnway/core/result.hpp"
#include "cairnway/io/json.hpp"

namespace cairnway {

/// The fields of a request. Each `read` leaves `value` alone if the field is absent or null, so
/// the defaults stay the engine's, and fails by name if the field has the wrong type.
class Request {
 public:
  explicit Request(Json object);

  Json json() const { return object_; }
  Json operator[](std::string_view name) const {
    return (present_ & mark_of(name)) != 0 ? object_[name] : Json();
  }
  bool has(std::string_view name) const { return !(*this)[name].is_null(); }
  /// Fails unless the field is there.
  Result<> require(std::string_view name) const;
  /// Fails unless exactly one of the two is there.
  Result<> require_one_of(std::string_view first, std::string_view second) const;

  Result<> read(std::string_view name, bool& value) const;
  Result<> read(std::string_view name, double& value) const;
  Result<> read(std::string_view name, std::string_view& value) const;
  Result<> read(std::string_view name, std::string& value) const;

  template <std::integral Integer>
  Result<> read(std::string_view name, Integer& value) const {
    using Limits = std::numeric_limits<Integer>;
    constexpr auto widest = std::numeric_limits<std::int64_t>::max();
    constexpr std::int64_t most = std::cmp_less(Limits::max(), widest) ? Limits::max() : widest;
    if (const Json given = (*this)[name]; !given.is_null()) {
      const auto number = integer_between(given, name, Limits::min(), most);
      CAIRNWAY_TRY(number);
      value = static_cast<Integer>(*number);
    }
    return {};
  }

  template <class Enum>
    requires std::is_enum_v<Enum>
  Result<> read(std::string_view name, Enum& value) const {
    if (!has(name)) {
      return {};
    }
    std::string_view text;
    CAIRNWAY_TRY(read(name, text));
    const auto named = parse_name<Enum>(text);
    CAIRNWAY_TRY(named);
    value = *named;
    return {};
  }

  template <class Value>
  Result<> read(std::string_view name, std::optional<Value>& value) const {
    return has(name) ? read(name, value.emplace()) : Result<>();
  }

 private:
  /// One of 64 bits, which few names share.
  static constexpr std::uint64_t mark_of(std::string_view name) {
    return name.empty() ? 1
                        : std::uint64_t{1} << (name.size() * 11 + name.front() + name.back()) % 64;
  }

  static Result<std::int64_t> integer_between(Json given, std::string_view name, std::int64_t least,
                                              std::int64_t most);

  Json object_;
  /// The marks of its members. Most fields are absent, and are not searched for.
  std::uint64_t present_ = 0;
};

}  // namespace cairnway
