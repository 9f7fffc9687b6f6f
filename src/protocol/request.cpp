#include "protocol/request.hpp"

namespace cairnway {
namespace {

template <class Value>
Result<> read_as(Json given, std::optional<Value> (Json::*get)() const, std::string_view name,
                 std::string_view wanted, Value& value) {
  if (given.is_null()) {
    return {};
  }
  const std::optional<Value> content = (given.*get)();
  if (!content) {
    return given.mismatch(quote(name), wanted);
  }
  value = *content;
  return {};
}

}  // namespace

Request::Request(Json object) : object_(object) {
  for (const auto& member : object.members()) {
    present_ |= mark_of(member.key);
  }
}

Result<> Request::require(std::string_view name) const {
  if (!has(name)) {
    return Error{quote(name) + " is missing"};
  }
  return {};
}

Result<> Request::require_one_of(std::string_view first, std::string_view second) const {
  if (has(first) == has(second)) {
    return Error{"give " + quote(first) + " or " + quote(second) +
                 (has(first) ? ", not both" : "")};
  }
  return {};
}

Result<> Request::read(std::string_view name, bool& value) const {
  return read_as((*this)[name], &Json::boolean, name, "true or false", value);
}

Result<> Request::read(std::string_view name, double& value) const {
  return read_as((*this)[name], &Json::number, name, "a number", value);
}

Result<> Request::read(std::string_view name, std::string_view& value) const {
  return read_as((*this)[name], &Json::text, name, "text", value);
}

Result<> Request::read(std::string_view name, std::string& value) const {
  std::string_view text = value;
  CAIRNWAY_TRY(read(name, text));
  value = std::string(text);
  return {};
}

Result<std::int64_t> Request::integer_between(Json given, std::string_view name, std::int64_t least,
                                              std::int64_t most) {
  const auto number = given.integer();
  if (!number) {
    return given.mismatch(quote(name), "a whole number");
  }
  if (*number < least) {
    return given.mismatch(quote(name), "at least " + std::to_string(least));
  }
  if (*number > most) {
    return given.mismatch(quote(name), "at most " + std::to_string(most));
  }
  return *number;
}

}  // namespace cairnway
