#pragma once

#include <cassert>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "cairnway/core/names.hpp"
#include "cairnway/core/status.hpp"

namespace cairnway {

/// Why something could not be done: one line that names the cause.
struct Error {
  std::string message;
  Status status = Status::error;
};

/// A value, or the error that prevented it. Test it before reading the value.
template <class Value = void>
class [[nodiscard]] Result {
 public:
  Result(Value value) : value_(std::move(value)) {}
  Result(Error error) : error_(std::move(error)) {}

  explicit operator bool() const { return value_.has_value(); }
  Value& operator*() & { return *operator->(); }
  const Value& operator*() const& { return *operator->(); }
  Value operator*() && { return std::move(*operator->()); }
  Value* operator->() {
    assert(value_);
    return &*value_;
  }
  const Value* operator->() const {
    assert(value_);
    return &*value_;
  }
  const Error& error() const { return error_; }

 private:
  std::optional<Value> value_;
  Error error_;
};

/// Success, or an error.
template <>
class [[nodiscard]] Result<void> {
 public:
  Result() = default;
  Result(Error error) : error_(std::move(error)) {}

  explicit operator bool() const { return !error_; }
  const Error& error() const { return *error_; }

 private:
  std::optional<Error> error_;
};

/// The enumerator called `name`, or an error that suggests one.
template <class Enum>
Result<Enum> parse_name(std::string_view name) {
  if (const auto value = from_name<Enum>(name)) {
    return *value;
  }
  return Error{unknown_name_message(EnumNames<Enum>::what, name, EnumNames<Enum>::values)};
}

}  // namespace cairnway

/// Returns from the calling function with the error of a `Result` that has one.
#define CAIRNWAY_TRY(result)                                      \
  do {                                                            \
    if (const auto& cairnway_tried = (result); !cairnway_tried) { \
      return cairnway_tried.error();                              \
    }                                                             \
  } while (false)
