#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <ranges>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "cairnway/core/function_ref.hpp"
#include "cairnway/core/large_vector.hpp"
#include "cairnway/core/result.hpp"

namespace cairnway {

/// A number that is saved as it is. Use types of fixed width, never `std::size_t` or `long`.
template <class Number>
concept SavedNumber = std::is_arithmetic_v<Number> && !std::is_same_v<Number, bool>;

/// A number, or a struct whose members are all `Field`s, such as a `Point` of `double`s.
template <class Item, class Field>
concept MadeOf =
    SavedNumber<Field> && std::is_trivially_copyable_v<Item> &&
    (std::is_class_v<Item> || std::is_same_v<Item, Field>) && sizeof(Item) % sizeof(Field) == 0;

inline constexpr std::size_t section_tag_bytes = 4;  ///< The letters in a section's tag.

/// Lays out values as docs/cairn-format.md describes them: little-endian, with no padding.
class ByteWriter {
 public:
  /// In as many bytes as its type has.
  template <SavedNumber Number>
  void write(Number number) {
    append(&number, 1, sizeof(Number));
  }
  /// One byte: 0 or 1.
  void write_flag(bool flag) { write<std::uint8_t>(flag ? 1 : 0); }
  /// One byte: the enumerator's value.
  template <class Enum>
  void write_enum(Enum value) {
    write(static_cast<std::uint8_t>(value));
  }
  /// A count, then the bytes with no terminator.
  void write_text(std::string_view text) { write_array(text); }
  /// A count, then each text.
  void write_texts(std::span<const std::string> texts);
  /// The length of a list whose items the caller goes on to write.
  void write_count(std::size_t count) { write<std::uint64_t>(count); }

  /// A count, then the numbers.
  template <std::ranges::contiguous_range Items>
  void write_array(const Items& items) {
    write_records<std::ranges::range_value_t<Items>>(items);
  }

  /// A count, then the structs, whose members must all be `Field`s.
  template <class Field, std::ranges::contiguous_range Items>
    requires MadeOf<std::ranges::range_value_t<Items>, Field>
  void write_records(const Items& items) {
    constexpr std::size_t record_bytes = sizeof(std::ranges::range_value_t<Items>);
    constexpr std::size_t fields = record_bytes / sizeof(Field);
    write_count(std::size(items));
    append(std::data(items), std::size(items) * fields, sizeof(Field));
  }

  /// A tag of four letters, a length, and whatever `write_content` writes here. Sections may nest.
  void write_section(std::string_view tag, FunctionRef<void()> write_content);

  /// All that has been written. The next write may move it.
  std::span<const std::byte> bytes() const { return bytes_; }

 private:
  void append(const void* numbers, std::size_t count, std::size_t width);

  LargeVector<std::byte> bytes_;
};

/// Reads what a `ByteWriter` wrote, from bytes that nobody vouches for. It never reads past them or
/// allocates more than they could hold. After the first fault every read gives zero or nothing, so
/// a caller can read all its fields, test `status()` once, and then check what they mean.
class ByteReader {
 public:
  /// Fills its argument with the next bytes of a stream, or returns false.
  using Fetch = FunctionRef<bool(std::span<std::byte>)>;

  /// The bytes are borrowed, and must outlive the reader.
  explicit ByteReader(std::span<const std::byte> bytes) : at_hand_(bytes), left_(bytes.size()) {}
  /// Reads the next `size` bytes of a stream. Arrays are fetched straight into their vectors.
  ByteReader(std::size_t size, Fetch fetch) : left_(size), fetch_(fetch) {}
  ByteReader(const ByteReader&) = delete;
  ByteReader& operator=(const ByteReader&) = delete;

  /// A number of as many bytes as its type has.
  template <SavedNumber Number>
  Number read() {
    Number number = 0;
    extract(&number, 1, sizeof(Number));
    return number;
  }
  /// Any byte but 0 and 1 is a fault.
  bool read_flag();
  /// An enumerator that has `EnumNames`.
  template <class Enum>
  Enum read_enum() {
    const auto value = read<std::uint8_t>();
    const bool known = require(value < EnumNames<Enum>::values.size(), EnumNames<Enum>::what);
    return static_cast<Enum>(known ? value : 0);
  }
  /// A count, then that many bytes. They are not checked to be UTF-8.
  std::string read_text();
  /// A count, then each text.
  std::vector<std::string> read_texts();
  /// The length of a list whose items each take at least `item_bytes` of what is left.
  std::size_t read_count(std::size_t item_bytes);

  /// Fills a vector of numbers.
  template <class Vector>
  void read_array(Vector& items) {
    read_records<typename Vector::value_type>(items);
  }

  /// Fills a vector of structs whose members are all `Field`s.
  template <class Field, class Vector>
    requires MadeOf<typename Vector::value_type, Field>
  void read_records(Vector& items) {
    constexpr std::size_t item_bytes = sizeof(typename Vector::value_type);
    items.resize(read_count(item_bytes));
    extract(items.data(), items.size() * (item_bytes / sizeof(Field)), sizeof(Field));
  }

  /// Whether a section with this tag comes next.
  bool at_section(std::string_view tag);
  /// Confines this reader to the section while `read_content` runs, which must read all of it.
  Result<> read_section(std::string_view tag, FunctionRef<Result<>()> read_content);

  /// Records the fault "invalid `what`" unless `holds`. Returns whether all is well so far.
  bool require(bool holds, std::string_view what);
  /// Whether there has been no fault so far.
  bool ok() const { return fault_.empty(); }
  /// Whether the innermost section, or else all the data, has been read.
  bool at_end() const { return left_ == 0; }
  /// The first fault, if there has been one.
  Result<> status() const { return ok() ? Result<>() : Error{fault_}; }

 private:
  void extract(void* numbers, std::size_t count, std::size_t width);
  void take(std::span<std::byte> bytes);
  void fail(std::string fault);

  std::span<const std::byte> at_hand_;
  /// How much may still be read of the innermost section.
  std::size_t left_;
  std::optional<Fetch> fetch_;
  /// What `at_section` has fetched ahead.
  std::array<std::byte, section_tag_bytes> next_tag_{};
  std::string fault_;
};

/// Whether each of the numbers, which are unsigned, can index an array of `size` items.
template <std::ranges::contiguous_range Numbers>
  requires std::is_unsigned_v<std::ranges::range_value_t<Numbers>>
bool all_below(const Numbers& numbers, std::size_t size) {
  std::ranges::range_value_t<Numbers> largest = 0;
  for (const auto number : numbers) {
    largest = std::max(largest, number);
  }
  return std::empty(numbers) || largest < size;
}

/// Whether `offsets` cuts `total` items into `lists` lists: it rises from 0 to `total`.
template <std::ranges::contiguous_range Offsets>
bool are_offsets(const Offsets& offsets, std::size_t lists, std::size_t total) {
  return std::size(offsets) == lists + 1 && offsets[0] == 0 && offsets[lists] == total &&
         std::is_sorted(std::begin(offsets), std::end(offsets));
}

}  // namespace cairnway
