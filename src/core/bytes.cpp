#include "cairnway/core/bytes.hpp"

#include <bit>
#include <cassert>
#include <cstring>
#include <limits>
#include <utility>

namespace cairnway {
namespace {

static_assert(std::numeric_limits<double>::is_iec559 && std::numeric_limits<float>::is_iec559);

/// Turns numbers between this machine's byte order and little-endian, in either direction.
void swap_if_big_endian(std::span<std::byte> numbers, std::size_t width) {
  if constexpr (std::endian::native == std::endian::big) {
    for (std::size_t start = 0; start < numbers.size(); start += width) {
      std::ranges::reverse(numbers.subspan(start, width));
    }
  }
}

void store(const void* numbers, std::size_t width, std::span<std::byte> bytes) {
  std::copy_n(static_cast<const std::byte*>(numbers), bytes.size(), bytes.data());
  swap_if_big_endian(bytes, width);
}

}  // namespace

void ByteWriter::append(const void* numbers, std::size_t count, std::size_t width) {
  const std::size_t start = bytes_.size();
  bytes_.resize(start + count * width);
  store(numbers, width, std::span(bytes_).subspan(start));
}

void ByteWriter::write_texts(std::span<const std::string> texts) {
  write_count(texts.size());
  for (const std::string& text : texts) {
    write_text(text);
  }
}

void ByteWriter::write_section(std::string_view tag, FunctionRef<void()> write_content) {
  assert(tag.size() == section_tag_bytes);
  append(tag.data(), section_tag_bytes, 1);
  write_count(0);
  const std::size_t start = bytes_.size();
  write_content();
  const std::uint64_t length = bytes_.size() - start;
  store(&length, sizeof(length), std::span(bytes_).subspan(start - sizeof(length), sizeof(length)));
}

void ByteReader::fail(std::string fault) {
  if (ok()) {
    fault_ = std::move(fault);
  }
  left_ = 0;
}

bool ByteReader::require(bool holds, std::string_view what) {
  if (!holds) {
    fail("invalid " + std::string(what));
  }
  return ok();
}

void ByteReader::take(std::span<std::byte> bytes) {
  const std::size_t near = std::min(bytes.size(), at_hand_.size());
  std::copy_n(at_hand_.data(), near, bytes.data());
  at_hand_ = at_hand_.subspan(near);
  if (near < bytes.size() && !(*fetch_)(bytes.subspan(near))) {
    std::ranges::fill(bytes, std::byte{0});
    fail("the data ends too soon");
  }
}

void ByteReader::extract(void* numbers, std::size_t count, std::size_t width) {
  if (count > left_ / width) {
    fail("the data ends too soon");
    return;
  }
  const std::span bytes(static_cast<std::byte*>(numbers), count * width);
  left_ -= bytes.size();
  take(bytes);
  swap_if_big_endian(bytes, width);
}

bool ByteReader::read_flag() {
  const auto flag = read<std::uint8_t>();
  return require(flag <= 1, "flag") && flag == 1;
}

std::size_t ByteReader::read_count(std::size_t item_bytes) {
  const auto count = read<std::uint64_t>();
  if (count > left_ / item_bytes) {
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

bool ByteReader::at_section(std::string_view tag) {
  assert(tag.size() == section_tag_bytes);
  if (left_ >= section_tag_bytes && at_hand_.size() < section_tag_bytes) {
    std::array<std::byte, section_tag_bytes> next{};
    take(next);
    next_tag_ = next;
    at_hand_ = next_tag_;
  }
  return left_ >= section_tag_bytes &&
         std::memcmp(at_hand_.data(), tag.data(), section_tag_bytes) == 0;
}

Result<> ByteReader::read_section(std::string_view tag, FunctionRef<Result<>()> read_content) {
  if (!at_section(tag)) {
    fail("section " + std::string(tag) + " is missing");
    return status();
  }
  at_hand_ = at_hand_.subspan(section_tag_bytes);
  left_ -= section_tag_bytes;
  const std::size_t length = read_count(1);
  const std::size_t after = left_ - length;
  left_ = length;
  if (const Result<> content = read_content(); !content) {
    fail(content.error().message);
  }
  if (!at_end()) {
    fail("section " + std::string(tag) + " is longer than its content");
  }
  if (ok()) {
    left_ = after;
  }
  return status();
}

}  // namespace cairnway
