#pragma once

#include <charconv>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <limits>
#include <memory>
#include <string_view>
#include <type_traits>

#include "cairnway/core/point.hpp"

namespace cairnway {

/// Writes compact JSON straight into a reusable buffer, and places the commas itself.
class JsonWriter {
 public:
  ///@{
  /// The caller pairs them: nesting is not checked.
  JsonWriter& begin_object() { return open('{'); }
  JsonWriter& end_object() { return close('}'); }
  JsonWriter& begin_list() { return open('['); }
  JsonWriter& end_list() { return close(']'); }
  ///@}
  /// Takes back the `end_object` that was just called, so that more members can follow.
  JsonWriter& reopen_object() {
    size_ -= 2;
    return data_.get()[size_ - 1] == '{' ? *this : finish(data_.get() + size_);
  }
  /// The name of the member whose value comes next.
  JsonWriter& key(std::string_view name) {
    value(name);
    data_.get()[size_ - 1] = ':';
    return *this;
  }

  /// A value that stands for nothing, such as the cost where there is no route.
  JsonWriter& null() { return raw("null"); }
  /// `true` or `false`.
  JsonWriter& value(bool truth) { return raw(truth ? "true" : "false"); }
  ///@{
  /// Quoted and escaped. Bytes that are not UTF-8 become U+FFFD.
  JsonWriter& value(std::string_view text);
  JsonWriter& value(const char* text) { return value(std::string_view(text)); }
  ///@}
  /// A whole number is written as an integer, infinity and NaN as `null`, and minus infinity as
  /// `"-inf"`.
  JsonWriter& value(double number);
  /// With every digit, however large.
  template <std::integral Integer>
  JsonWriter& value(Integer number) {
    return whole(static_cast<std::uint64_t>(number), std::is_signed_v<Integer>);
  }
  ///@{
  /// `[x, y]`.
  JsonWriter& value(Cell cell) { return begin_list().value(cell.x).value(cell.y).end_list(); }
  JsonWriter& value(Point point) { return begin_list().value(point.x).value(point.y).end_list(); }
  ///@}
  /// A value that is JSON already.
  JsonWriter& raw(std::string_view json) {
    char* const start = room(json.size());
    std::memcpy(start, json.data(), json.size());
    return finish(start + json.size());
  }

  /// `key` and then `value`.
  template <class Value>
  JsonWriter& field(std::string_view name, const Value& content) {
    return key(name).value(content);
  }
  /// A list with a `value` for each item of any range.
  template <class Values>
  JsonWriter& list(const Values& values) {
    begin_list();
    for (const auto& item : values) {
      value(item);
    }
    return end_list();
  }

  /// What has been written, valid until the next change.
  std::string_view text() const { return {data_.get(), size_ - (ends_in_comma() ? 1 : 0)}; }
  /// Starts again, and keeps the memory and the limit.
  void clear() { size_ = 0; }

  /// From now on, writing throws `std::length_error` instead of growing past about `bytes`.
  void set_limit(std::size_t bytes = std::numeric_limits<std::size_t>::max()) { limit_ = bytes; }

  /// A position for `rewind` and `replace`.
  std::size_t position() const { return size_; }
  /// Forgets what was written after `position`.
  void rewind(std::size_t position) { size_ = position; }
  /// Replaces `count` bytes at `position` by `text`, as it is.
  void replace(std::size_t position, std::size_t count, std::string_view text);

 private:
  static constexpr std::size_t longest_number = 32;
  struct Free {
    void operator()(char* data) const { std::free(data); }
  };

  /// Where to write up to `count` bytes and a comma.
  char* room(std::size_t count) {
    if (size_ + count >= capacity_) {
      grow(count);
    }
    return data_.get() + size_;
  }
  void grow(std::size_t count);
  JsonWriter& whole(std::uint64_t bits, bool is_signed);

  // Every value is followed by a comma, which a closing bracket overwrites.
  JsonWriter& finish(char* end) {
    *end = ',';
    size_ = static_cast<std::size_t>(end + 1 - data_.get());
    return *this;
  }
  bool ends_in_comma() const { return size_ > 0 && data_.get()[size_ - 1] == ','; }
  JsonWriter& open(char bracket) {
    *room(1) = bracket;
    ++size_;
    return *this;
  }
  JsonWriter& close(char bracket) {
    char* const end = room(1) - (ends_in_comma() ? 1 : 0);
    *end = bracket;
    return finish(end + 1);
  }

  std::unique_ptr<char, Free> data_;
  std::size_t size_ = 0;
  std::size_t capacity_ = 0;
  std::size_t limit_ = std::numeric_limits<std::size_t>::max();
};

}  // namespace cairnway
