#include "protocol/read_options.hpp"

#include <type_traits>

namespace cairnway {
namespace {

template <class Value>
constexpr Syntax syntax_of() {
  if constexpr (std::is_same_v<Value, bool>) {
    return Syntax::flag;
  } else if constexpr (std::is_same_v<Value, std::optional<double>>) {
    return Syntax::number;
  } else {
    return std::is_same_v<Value, std::vector<std::string>> ? Syntax::texts : Syntax::text;
  }
}

template <class Value>
Result<> read_option(const Request& request, std::string_view name, Value& value) {
  return request.read(name, value);
}

/// A column or a level may be given by its number.
Result<> read_option(const Request& request, std::string_view name, std::string& value) {
  if (const auto number = request[name].integer()) {
    value = std::to_string(*number);
    return {};
  }
  return request.read(name, value);
}

Result<> read_option(const Request& request, std::string_view name, std::optional<bool>& value) {
  const Json given = request[name];
  value = given.boolean();
  if (given.text() == "yes" || given.text() == "no") {
    value = given.text() == "yes";
  }
  return value || given.is_null() ? Result<>() : given.mismatch(quote(name), "yes or no");
}

Result<> read_option(const Request& request, std::string_view name,
                     std::vector<std::string>& values) {
  if (!request[name].is_list()) {
    return request.has(name) ? request.read(name, values.emplace_back()) : Result<>();
  }
  for (const Json item : request[name].items()) {
    if (!item.is_text()) {
      return item.mismatch(quote(name), "a file's name");
    }
    values.emplace_back(*item.text());
  }
  return {};
}

}  // namespace

std::span<const Field> read_fields() {
  static const std::vector<Field> fields = [] {
    std::vector<Field> all;
    const ReadOptions defaults;
    for_each_read_option(defaults, [&all]<class Value>(const ReadOption& option, const Value&) {
      all.push_back({option.name, syntax_of<Value>(), option.value_name, option.help});
    });
    return all;
  }();
  return fields;
}

Result<ReadOptions> read_options(const Request& request) {
  ReadOptions options;
  Result<> outcome;
  for_each_read_option(options, [&](const ReadOption& option, auto& value) {
    if (outcome) {
      outcome = read_option(request, option.name, value);
    }
  });
  CAIRNWAY_TRY(outcome);
  return options;
}

}  // namespace cairnway
