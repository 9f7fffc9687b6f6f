#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "cairnway/core/result.hpp"

namespace cairnway {

/// The deepest nesting of lists and objects that is read.
inline constexpr std::size_t max_json_depth = 128;

/// A view of one value in a `JsonParser`'s document, valid until that parses again. Asking a value
/// for what it is not gives nothing, so lookups can be chained.
class Json {
 public:
  /// An `integer` is written without a fraction or an exponent; other numbers are `real`.
  enum class Type : std::uint8_t { null, boolean, integer, real, text, list, object };
  struct Member;
  template <class Item>
  class Range;

  /// Null, which also stands for a member that is absent.
  Json() = default;

  /// `null` for a member that is absent, too.
  Type type() const { return type_; }
  ///@{
  /// Tests of `type`. Integers and reals are both numbers.
  bool is_null() const { return type_ == Type::null; }
  bool is_number() const { return type_ == Type::integer || type_ == Type::real; }
  bool is_text() const { return type_ == Type::text; }
  bool is_list() const { return type_ == Type::list; }
  bool is_object() const { return type_ == Type::object; }
  ///@}

  /// Only for `true` and `false`: no number or text is converted.
  std::optional<bool> boolean() const;
  /// Exact to 64 bits. A whole number that is written as a real, such as 3.0, counts.
  std::optional<std::int64_t> integer() const;
  /// An integer or a real. Integers beyond 2^53 are rounded.
  std::optional<double> number() const;
  /// Unescaped, in the parser's memory.
  std::optional<std::string_view> text() const;

  /// The number of items or members.
  std::size_t size() const;
  /// A member of an object, found by scanning.
  Json operator[](std::string_view key) const;
  /// An item of a list, found by scanning: walk long lists with `items`.
  Json at(std::size_t index) const;
  /// The items of a list in order, and none for any other value.
  Range<Json> items() const;
  /// The members of an object as they were written, and none for any other value.
  Range<Member> members() const;

  /// The value as compact JSON.
  std::string dump() const;
  /// The error "<what> must be <wanted>, not <this value>".
  Error mismatch(std::string_view what, std::string_view wanted) const;

 private:
  friend class JsonParser;
  struct Bridge;
  /// A position in the parser's document, kept as plain words so that its header stays private.
  using Cursor = std::array<std::uintptr_t, 2>;

  /// Reads the item at `cursor` and moves past it.
  static void take(Cursor& cursor, Json& item);
  static void take(Cursor& cursor, Member& member);

  Cursor cursor_{};
  Type type_ = Type::null;
};

/// A member of an object.
struct Json::Member {
  std::string_view key;  ///< Unescaped, in the parser's memory.
  Json value;            ///< Valid for as long as the object is.
};

/// The items of a list or the members of an object, for a range-based `for`.
template <class Item>
class Json::Range {
 public:
  Range() = default;
  /// For `Json` alone.
  Range(Cursor first, std::size_t count) : next_(first), left_(count + 1) { ++*this; }

  ///@{
  /// The range is its own iterator, which ends at `nullptr`.
  Range begin() const { return *this; }
  std::nullptr_t end() const { return nullptr; }
  bool operator==(std::nullptr_t) const { return left_ == 0; }
  const Item& operator*() const { return item_; }
  Range& operator++() {
    if (--left_ > 0) {
      Json::take(next_, item_);
    }
    return *this;
  }
  ///@}

 private:
  Cursor next_{};
  std::size_t left_ = 0;
  Item item_;
};

/// Parses JSON, reusing its memory from one document to the next.
class JsonParser {
 public:
  JsonParser();
  ///@{
  /// It can be moved, but not copied.
  JsonParser(JsonParser&&) noexcept;
  JsonParser& operator=(JsonParser&&) noexcept;
  ///@}
  ~JsonParser();

  /// The document's root. `text` is not needed afterwards, and may begin with a byte-order mark.
  Result<Json> parse(std::string_view text);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace cairnway
