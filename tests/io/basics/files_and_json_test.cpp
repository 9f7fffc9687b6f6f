#include <gtest/gtest.h>

#include <limits>

#include "cairnway/io/file.hpp"
#include "cairnway/io/json_writer.hpp"
#include "cairnway/io/text.hpp"
#include "cli/support/program.hpp"

namespace cairnway::testing {
namespace {

namespace fs = std::filesystem;
using namespace std::string_literals;

/// "..#\n" as `gzip -n` writes it.
const std::string gzipped =
    "\x1f\x8b\x08\x00\x00\x00\x00\x00\x00\x03\xd3\xd3\x53\xe6\x02\x00\x84\xf2\x06\x0d\x04\x00\x00\x00"s;

TEST(ReadFile, ExpandsGzipAndRefusesWhatIsCutShortOrTooLarge) {
  const ScratchFolder folder;
  EXPECT_EQ(*read_file(folder.write("a.gz", gzipped)), "..#\n");
  EXPECT_EQ(*read_file(folder.write("b.gz", gzipped + gzipped)), "..#\n..#\n");
  EXPECT_TRUE(contains(read_file(folder.write("c.gz", gzipped.substr(0, 18))).error().message,
                       "cut short"));
  const std::string plain = folder.write("d", std::string(100, '.'));
  EXPECT_EQ(read_file(plain, 100)->size(), 100U);
  EXPECT_TRUE(contains(read_file(plain, 99).error().message, "limit of 99"));
  EXPECT_TRUE(contains(read_file("/dev/zero", 1 << 20).error().message, "limit"));
  EXPECT_TRUE(contains(read_file(folder.path("")).error().message, "directory"));
}

TEST(ReadFile, NamesLookPastGz) {
  EXPECT_EQ(extension_of("maps/a.b.MAP.gz"), ".map");
  EXPECT_EQ(stem_of("maps/a.b.map.gz"), "a.b");
}

TEST(OutputFile, LeavesTheOldFileWholeUntilItCommits) {
  const ScratchFolder folder;
  const std::string path = folder.write("out.csv", "old");
  fs::permissions(path, fs::perms::owner_read | fs::perms::owner_write);
  {
    auto abandoned = OutputFile::create(path);
    ASSERT_TRUE(abandoned->write("new"));
    EXPECT_EQ(folder.read("out.csv"), "old");
  }
  EXPECT_EQ(folder.file_count(), 1U);
  ASSERT_TRUE(write_file(path, "new"));
  EXPECT_EQ(folder.read("out.csv"), "new");
  EXPECT_EQ(fs::status(path).permissions() & fs::perms::others_all, fs::perms::none);
}

TEST(OutputFile, WritesThroughLinksAndReportsAFullDisk) {
  const ScratchFolder folder;
  fs::create_symlink("real.csv", folder.path("link.csv"));
  ASSERT_TRUE(write_file(folder.path("link.csv"), "x"));
  EXPECT_TRUE(fs::is_symlink(folder.path("link.csv")));
  EXPECT_EQ(folder.read("real.csv"), "x");
  EXPECT_TRUE(write_file("/dev/null", "x"));
  EXPECT_TRUE(contains(write_file("/dev/full", "x").error().message, "No space left"));
  EXPECT_TRUE(contains(write_file(folder.path("no/a"), "x").error().message, "No such file"));
}

TEST(Text, UsersTextStaysText) {
  EXPECT_EQ(printable("é\x1b[2J\xc2\x9b\xff"), "é\\x1b[2J\\xc2\\x9b\\xff");
  EXPECT_EQ(csv_field("=1+1"), "\"'=1+1\"");
  EXPECT_EQ(csv_field("a \"b\", c"), "\"a \"\"b\"\", c\"");
  EXPECT_EQ(csv_field("-3.5"), "-3.5");
}

TEST(Json, KeepsIntegersExactAndWalksContainers) {
  const Document document(R"({"big": 9007199254740993, "real": 3.0, "list": [1, [2], "c"]})");
  EXPECT_EQ(document["big"].integer(), 9007199254740993);
  EXPECT_EQ(document["real"].integer(), 3);
  EXPECT_TRUE(document["absent"]["deeper"].at(3).is_null());
  std::string items;
  for (const Json item : document["list"].items()) {
    items += item.dump();
  }
  EXPECT_EQ(items, R"(1[2]"c")");
}

TEST(Json, RefusesNestingPastItsLimit) {
  const auto nested = [](std::size_t depth) {
    return std::string(depth, '[') + "0" + std::string(depth, ']');
  };
  JsonParser parser;
  EXPECT_TRUE(parser.parse(nested(max_json_depth)));
  EXPECT_TRUE(contains(parser.parse(nested(max_json_depth + 1)).error().message, "nested"));
  EXPECT_TRUE(contains(parser.parse(nested(100000)).error().message, "nested"));
}

TEST(Json, SaysWhereAFaultIs) {
  JsonParser parser;
  for (const auto& [text, place] :
       std::initializer_list<std::pair<std::string_view, std::string_view>>{
           {"{\"a\": 1,\n \"b\": 2\n \"c\": 3}", "line 3: not valid JSON at column 2:"},
           {"[\r\n  1,\r\n]", "line 3: not valid JSON at column 1:"},
           {"[\n{}, [], \"\\\"]\",\nNaN]", "line 3: not valid JSON at column 1:"},
           {"[\n\"caf\xe9\"]", "line 2: not valid JSON at column 1:"},
           {"[\"a,\n\"b\"]", "line 1: not valid JSON at column 2:"},
           {"{\"a\": [1, 2}}", "not valid JSON at column 12:"},
           {"{a: 1}\n", "not valid JSON at column 2:"},
           {"[01]", "not valid JSON at column 2:"},
           {"[1] 2", "not valid JSON at column 5:"},
           {"{\"a\":\n[1,", "not valid JSON at its end:"},
       }) {
    const std::string message = parser.parse(text).error().message;
    EXPECT_TRUE(message.starts_with(place)) << message;
  }
  EXPECT_EQ(parser.parse("[7]")->at(0).integer(), 7);
}

TEST(JsonWriter, WritesNumbersAndTextAsTheInterfaceSays) {
  constexpr double infinity = std::numeric_limits<double>::infinity();
  JsonWriter out;
  out.begin_object().key("a").list(std::vector{2.0, 0.1, infinity, -infinity, 1e18, 1e300});
  out.key("empty").begin_list().end_list().field("text", "\"é\n\xff,").end_object();
  EXPECT_EQ(out.text(), R"({"a":[2,0.1,null,"-inf",1000000000000000000,1e+300],"empty":[],)"
                        R"("text":"\"é\u000a\ufffd,"})");
}

}  // namespace
}  // namespace cairnway::testing
