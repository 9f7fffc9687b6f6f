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
  std::string message;            ///< For people. Users' text in it is quoted and cut short.
  Status status = Status::error;  ///< `error`, unless a more exact status fits.
};

/// A value, or the error that prevented it. Test it before reading the value.
template <class Value = void>
class [[nodiscard]] Result {
 public:
  /// A success. It converts, so that a function can return its value as it is.
  Result(Value value) : value_(std::move(value)) {}
  /// A failure, which converts too.
  Result(Error error) : error_(std::move(error)) {}

  /// Whether there is a value.
  explicit operator bool() const { return value_.has_value(); }
  ///@{
  /// The value, which there must be. A temporary result gives it up by moving.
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
  ///@}
  /// The cause, if there is no value.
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
  /// A failure. The default is success.
  Result(Error error) : error_(std::move(error)) {}

  /// Whether it succeeded.
  explicit operator bool() const { return !error_; }
  /// The cause. Only a failure has one.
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
