#include "cairnway/io/json.hpp"

#include <simdjson.h>

#include <bit>
#include <cmath>

#include "cairnway/io/text.hpp"
#include "io/json_fault.hpp"
#include "io/text/scanning.hpp"

namespace cairnway {

namespace dom = simdjson::dom;

/// Converts between `Json` and simdjson's own views, which are two words as well.
struct Json::Bridge {
  static dom::element element(const Json& json) {
    return std::bit_cast<dom::element>(json.cursor_);
  }
  static dom::array list(const Json& json) { return element(json).get_array().value_unsafe(); }
  static dom::object object(const Json& json) { return element(json).get_object().value_unsafe(); }

  static Json wrap(dom::element element) {
    Json json;
    json.cursor_ = std::bit_cast<Cursor>(element);
    json.type_ = type_of(element);
    return json;
  }

  static Type type_of(dom::element element) {
    switch (element.type()) {
      case dom::element_type::ARRAY:
        return Type::list;
      case dom::element_type::OBJECT:
        return Type::object;
      case dom::element_type::INT64:
      case dom::element_type::UINT64:
        return Type::integer;
      case dom::element_type::DOUBLE:
        return Type::real;
      case dom::element_type::STRING:
        return Type::text;
      case dom::element_type::BOOL:
        return Type::boolean;
      default:
        return Type::null;
    }
  }
};

namespace {

/// simdjson's stored count stops at 24 bits, so a longer container is walked.
template <class Container>
std::size_t count_of(Container container) {
  constexpr std::size_t saturated = 0xffffff;
  if (container.size() < saturated) {
    return container.size();
  }
  std::size_t count = 0;
  for (auto position = container.begin(); position != container.end(); ++position) {
    ++count;
  }
  return count;
}

std::string explain(simdjson::error_code code) {
  switch (code) {
    case simdjson::DEPTH_ERROR:
      return "it is nested deeper than the limit of " + std::to_string(max_json_depth);
    case simdjson::NUMBER_ERROR:
      return "a number is malformed or does not fit 64 bits";
    case simdjson::EMPTY:
      return "it is empty";
    case simdjson::TAPE_ERROR:
    case simdjson::T_ATOM_ERROR:
    case simdjson::F_ATOM_ERROR:
    case simdjson::N_ATOM_ERROR:
      return "a comma, quote or bracket is missing or misplaced, or a value (such as NaN) is not "
             "allowed";
    default:
      return simdjson::error_message(code);
  }
}

/// Gives the column, in bytes, and the line too if there are several.
Error fault_at(std::string_view text, std::size_t offset, std::string_view cause) {
  const std::size_t line_start = text.substr(0, offset).rfind('\n') + 1;
  const std::string place =
      offset == text.size() ? "at its end" : "at column " + std::to_string(offset - line_start + 1);
  const std::string message = "not valid JSON " + place + ": " + std::string(cause);
  const bool has_lines = trimmed(text).find('\n') != std::string_view::npos;
  return has_lines && offset < text.size()
             ? io::error_at_line(io::line_at_offset(text, offset), message)
             : Error{message};
}

}  // namespace

std::optional<bool> Json::boolean() const {
  if (type_ != Type::boolean) {
    return std::nullopt;
  }
  return Bridge::element(*this).get_bool().value_unsafe();
}

std::optional<std::int64_t> Json::integer() const {
  std::int64_t whole = 0;
  if (type_ == Type::integer && Bridge::element(*this).get(whole) == simdjson::SUCCESS) {
    return whole;
  }
  if (type_ == Type::real) {
    const double real = *number();
    if (std::abs(real) <= 0x1p53 && real == std::floor(real)) {
      return static_cast<std::int64_t>(real);
    }
  }
  return std::nullopt;
}

std::optional<double> Json::number() const {
  if (!is_number()) {
    return std::nullopt;
  }
  return Bridge::element(*this).get_double().value_unsafe();
}

std::optional<std::string_view> Json::text() const {
  if (!is_text()) {
    return std::nullopt;
  }
  return Bridge::element(*this).get_string().value_unsafe();
}

std::size_t Json::size() const {
  if (is_list()) {
    return count_of(Bridge::list(*this));
  }
  return is_object() ? count_of(Bridge::object(*this)) : 0;
}

Json Json::operator[](std::string_view key) const {
  dom::element found;
  if (is_object() && Bridge::object(*this).at_key(key).get(found) == simdjson::SUCCESS) {
    return Bridge::wrap(found);
  }
  return {};
}

Json Json::at(std::size_t index) const {
  dom::element found;
  if (is_list() && Bridge::list(*this).at(index).get(found) == simdjson::SUCCESS) {
    return Bridge::wrap(found);
  }
  return {};
}

Json::Range<Json> Json::items() const {
  if (!is_list()) {
    return {};
  }
  return {std::bit_cast<Cursor>(Bridge::list(*this).begin()), size()};
}

Json::Range<Json::Member> Json::members() const {
  if (!is_object()) {
    return {};
  }
  return {std::bit_cast<Cursor>(Bridge::object(*this).begin()), size()};
}

void Json::take(Cursor& cursor, Json& item) {
  auto position = std::bit_cast<dom::array::iterator>(cursor);
  item = Bridge::wrap(*position);
  cursor = std::bit_cast<Cursor>(++position);
}

void Json::take(Cursor& cursor, Member& member) {
  auto position = std::bit_cast<dom::object::iterator>(cursor);
  member = {position.key(), Bridge::wrap(position.value())};
  cursor = std::bit_cast<Cursor>(++position);
}

std::string Json::dump() const {
  return is_null() ? "null" : simdjson::minify(Bridge::element(*this));
}

Error Json::mismatch(std::string_view what, std::string_view wanted) const {
  const std::string start = std::string(what) + " must be " + std::string(wanted);
  if (is_null()) {
    return {start + ", but is missing"};
  }
  if (is_text()) {
    return {start + ", not the text " + quote(*text())};
  }
  const std::string quoted = quote(dump());
  return {start + ", not " + quoted.substr(1, quoted.size() - 2)};
}

struct JsonParser::State {
  dom::parser parser;
  /// simdjson reads a little past the end of its input.
  std::string padded;
};

JsonParser::JsonParser() : state_(std::make_unique<State>()) {}
JsonParser::JsonParser(JsonParser&&) noexcept = default;
JsonParser& JsonParser::operator=(JsonParser&&) noexcept = default;
JsonParser::~JsonParser() = default;

Result<Json> JsonParser::parse(std::string_view text) {
  text = without_bom(text);
  dom::parser& parser = state_->parser;
  simdjson::error_code code = simdjson::SUCCESS;
  if (parser.capacity() <= text.size()) {
    code = parser.allocate(text.size() + simdjson::SIMDJSON_PADDING, max_json_depth + 1);
  }
  dom::element root;
  if (code == simdjson::SUCCESS) {
    state_->padded.reserve(text.size() + simdjson::SIMDJSON_PADDING);
    state_->padded.assign(text).append(simdjson::SIMDJSON_PADDING, ' ');
    code = parser.parse(state_->padded.data(), text.size(), false).get(root);
  }
  if (code != simdjson::SUCCESS) {
    const auto is_value = [&parser](std::string_view token) {
      return parser.parse(token.data(), token.size()).error() == simdjson::SUCCESS;
    };
    const bool has_place =
        code != simdjson::EMPTY && code != simdjson::MEMALLOC && code != simdjson::CAPACITY;
    return has_place ? fault_at(text, io::find_json_fault(text, is_value), explain(code))
                     : Error{"not valid JSON: " + explain(code)};
  }
  return Json::Bridge::wrap(root);
}

}  // namespace cairnway
