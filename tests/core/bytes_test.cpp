#include "cairnway/core/bytes.hpp"

#include <gtest/gtest.h>

#include "cairnway/core/point.hpp"

namespace cairnway {
namespace {

ByteWriter sample() {
  ByteWriter writer;
  writer.write_section("DEMO", [&] {
    writer.write<std::int16_t>(-2);
    writer.write_enum(Status::overflow);
    writer.write_texts(std::vector<std::string>{"", "gate"});
    writer.write_records<double>(std::vector<Point>{{1.5, -2}});
  });
  return writer;
}

Result<> read_sample(std::span<const std::byte> bytes) {
  ByteReader reader(bytes);
  return reader.read_section("DEMO", [&] {
    reader.require(reader.read<std::int16_t>() == -2, "number");
    reader.require(reader.read_enum<Status>() == Status::overflow, "enumerator");
    reader.require(reader.read_texts() == std::vector<std::string>{"", "gate"}, "texts");
    std::vector<Point> points;
    reader.read_records<double>(points);
    reader.require(points == std::vector<Point>{{1.5, -2}}, "points");
    return reader.status();
  });
}

TEST(Bytes, AreLittleEndian) {
  ByteWriter writer;
  writer.write<std::uint32_t>(0x01020304);
  EXPECT_EQ(writer.bytes().front(), std::byte{4});
  EXPECT_EQ(writer.bytes().back(), std::byte{1});
}

TEST(Bytes, ReadBackWholeAndNeverInPart) {
  const ByteWriter writer = sample();
  EXPECT_TRUE(read_sample(writer.bytes()));
  for (std::size_t size = 0; size < writer.bytes().size(); ++size) {
    EXPECT_FALSE(read_sample(writer.bytes().first(size))) << size;
  }
}

TEST(Bytes, RefuseACountThatTheDataCannotHold) {
  ByteWriter writer;
  writer.write<std::uint64_t>(std::uint64_t{1} << 61);
  ByteReader reader(writer.bytes());
  std::vector<double> numbers;
  reader.read_array(numbers);
  EXPECT_TRUE(numbers.empty());
  EXPECT_EQ(reader.status().error().message, "a list is longer than the data that holds it");
}

TEST(Bytes, RefuseASectionThatIsNotReadToItsEnd) {
  const ByteWriter writer = sample();
  ByteReader reader(writer.bytes());
  EXPECT_EQ(reader.read_section("DEMO", [] { return Result<>(); }).error().message,
            "section DEMO is longer than its content");
}

}  // namespace
}  // namespace cairnway
