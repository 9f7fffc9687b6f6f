#include "cairnway/core/bytes.hpp"

#include <bit>
#include <cassert>
#include <cstring>
#include <limits>
#include <utility>

namespace cairnway {
namespace {

static_assert(std::numeric_limits<double>::is_iec559 && std::numeric_limits<float>::is_iec559);

constexpr std::size_t tag_bytes = 4;

/// Copies numbers between this machine's byte order and little-endian, in either direction.
void copy_little_endian(void* to, const void* from, std::size_t count, std::size_t width) {
  if (count == 0) {
    return;
  }
  std::memcpy(to, from, count * width);
  if constexpr (std::endian::native == std::endian::big) {
    auto* number = static_cast<std::byte*>(to);
    for (std::size_t index = 0; index < count; ++index, number += width) {
      std::reverse(number, number + width);
    }
  }
}

}  // namespace

void ByteWriter::append(const void* numbers, std::size_t count, std::size_t width) {
  const std::size_t start = bytes_.size();
  bytes_.resize(start + count * width);
  copy_little_endian(bytes_.data() + start, numbers, count, width);
}

void ByteWriter::write_texts(std::span<const std::string> texts) {
  write_count(texts.size());
  for (const std::string& text : texts) {
    write_text(text);
  }
}

void ByteWriter::write_section(std::string_view tag, FunctionRef<void()> write_content) {
  assert(tag.size() == tag_bytes);
  append(tag.data(), tag_bytes, 1);
  write_count(0);
  const std::size_t start = bytes_.size();
  write_content();
  const std::uint64_t length = bytes_.size() - start;
  copy_little_endian(&bytes_[start - sizeof(length)], &length, 1, sizeof(length));
}

void ByteReader::fail(std::string fault) {
  if (ok()) {
    fault_ = std::move(fault);
  }
  rest_ = {};
}

bool ByteReader::require(bool holds, std::string_view what) {
  if (!holds) {
    fail("invalid " + std::string(what));
  }
  return ok();
}

void ByteReader::extract(void* numbers, std::size_t count, std::size_t width) {
  if (count > rest_.size() / width) {
    fail("the data ends too soon");
    return;
  }
  copy_little_endian(numbers, rest_.data(), count, width);
  rest_ = rest_.subspan(count * width);
}

bool ByteReader::read_flag() {
  const auto flag = read<std::uint8_t>();
  return require(flag <= 1, "flag") && flag == 1;
}

std::size_t ByteReader::read_count(std::size_t item_bytes) {
  const auto count = read<std::uint64_t>();
  if (count > rest_.size() / item_bytes) {
    fail("a list is longer than the data that holds it");
    return 0;
  }
  return static_cast<std::size_t>(count);
}

std::string ByteReader::read_text() {
  std::string text;
  read_array(text);
  return text;
}

std::vector<std::string> ByteReader::read_texts() {
  std::vector<std::string> texts(read_count(sizeof(std::uint64_t)));
  for (std::string& text : texts) {
    read_array(text);
  }
  return texts;
}

bool ByteReader::at_section(std::string_view tag) const {
  assert(tag.size() == tag_bytes);
  return rest_.size() >= tag_bytes && std::memcmp(rest_.data(), tag.data(), tag_bytes) == 0;
}

Result<> ByteReader::read_section(std::string_view tag, FunctionRef<Result<>()> read_content) {
  if (!at_section(tag)) {
    fail("section " + std::string(tag) + " is missing");
    return status();
  }
  rest_ = rest_.subspan(tag_bytes);
  const std::size_t length = read_count(1);
  const std::span<const std::byte> after = rest_.subspan(length);
  rest_ = rest_.first(length);
  if (const Result<> content = read_content(); !content) {
    fail(content.error().message);
  }
  if (!at_end()) {
    fail("section " + std::string(tag) + " is longer than its content");
  }
  if (ok()) {
    rest_ = after;
  }
  return status();
}

}  // namespace cairnway
