#include <gtest/gtest.h>

#include "cairnway/io/cairn.hpp"
#include "reading.hpp"

namespace cairnway::testing {
namespace {

using Files = std::vector<MemoryFile>;

MemoryFile sample(const std::string& name) {
  const auto entry = sample_files().find(name);
  return {entry->first, entry->second};
}

std::string content_of(const Result<MapFile>& file) {
  return file ? *cairn_bytes(*file) : file.error().message;
}

/// The main file has the name that it has on the disk, where all that it needs lies beside it.
Result<MapFile> alone(const std::string& name, const ReadOptions& options = {}) {
  return parse_map(sample_files().at(name), "examples/formats/" + name, options);
}

TEST(MemoryFiles, GiveTheSameMapsAsTheDisk) {
  std::size_t opened = 0;
  for (const auto& [name, bytes] : sample_files()) {
    if (const auto from_disk = example(name)) {
      EXPECT_EQ(content_of(parse(name, bytes)), content_of(from_disk)) << name;
      ++opened;
    }
  }
  EXPECT_GE(opened, 17U);
}

TEST(MemoryFiles, NeverComeFromTheDisk) {
  EXPECT_HOLDS(notes_of(alone("keep.tmx")), "keep.tsx, which is not there");
  EXPECT_HOLDS(notes_of(alone("office.yaml")), "office.pgm, which is not there");
  EXPECT_HOLDS(notes_of(example("town.gr")), "coordinates from town.co");
  EXPECT_EQ(notes_of(alone("town.gr")), "");
  const auto islands = parse_map(sample("islands.e").bytes, "tests/io/formats/data/islands.e");
  EXPECT_NE(content_of(islands), content_of(load_map("tests/io/formats/data/islands.e")));
  EXPECT_HOLDS(notes_of(parse_map(R"({"levels":[{"externalRelPath":"room.ldtkl"}]})",
                                  "tests/io/formats/data/a.ldtk")),
               "room.ldtkl, which is not there");
  EXPECT_HOLDS(notes_of(parse_map("<map orientation='orthogonal' width='1' height='1'><objectgroup>"
                                  "<object template='gate.tx'/></objectgroup></map>",
                                  "tests/io/formats/data/a.tmx")),
               "gate.tx, which is not there");

  const std::string not_given = "it is not among the files that were given";
  EXPECT_HOLDS(notes_of(alone("marsh.npy", {.masks = {"examples/formats/marsh.asc"}})), not_given);
  EXPECT_HOLDS(notes_of(alone("cover.tif", {.classes = "examples/formats/cover-costs.csv"})),
               not_given);
  EXPECT_HOLDS(
      notes_of(alone("trams.csv", {.network = {.node_table = "examples/formats/stops.csv"}})),
      not_given);
}

TEST(MemoryFiles, AreMatchedByTheEndsOfTheirNames) {
  const MemoryFile map{"maps/a.yaml",
                       "{image: ..\\art\\a.pgm, resolution: 1, origin: [0, 0, 0], free_thresh: 0.2,"
                       " occupied_thresh: 0.6}"};
  const std::string_view open = "P2 1 1 1 1";
  const std::string_view closed = "P2 1 1 1 0";
  EXPECT_EQ(cells_of(parse_map(Files{map, {"a.pgm", open}})), ".");
  EXPECT_EQ(cells_of(parse_map(Files{map, {"A.PGM", open}})), ".");
  EXPECT_EQ(cells_of(parse_map(Files{map, {"A.pgm", closed}, {"a.pgm", open}})), ".");
  EXPECT_EQ(cells_of(parse_map(Files{map, {"old/a.pgm", closed}, {"game/art/a.pgm", open}})), ".");
  EXPECT_EQ(cells_of(parse_map(Files{map, {"old/art/a.pgm", closed}, {"art/a.pgm", open}})), ".");
  EXPECT_HOLDS(cells_of(parse_map(Files{map, {"old/a.pgm", closed}, {"new/a.pgm", open}})),
               "more than one of the files");
  EXPECT_EQ(cells_of(parse_map(Files())), "no file was given");
}

TEST(MemoryFiles, TheMapIsFoundAmongThem) {
  EXPECT_EQ(*find_main_file(Files{sample("office.pgm"), sample("office.yaml")}), 1U);
  EXPECT_EQ(*find_main_file(Files{sample("keep.tsx"), sample("maze.png"), sample("keep.tmx")}), 2U);
  EXPECT_EQ(*find_main_file(Files{{"a_node.tntp"}, {"a_net.tntp.gz"}}), 1U);
  EXPECT_EQ(*find_main_file(Files{{"notes.pdf"}}), 0U);
  const Files tables = {sample("stops.csv"), sample("trams.csv")};
  EXPECT_HOLDS(find_main_file(tables).error().message, "'stops.csv', 'trams.csv'");
  EXPECT_EQ(*find_main_file(tables, {.network = {.node_table = "stops.csv"}}), 1U);
}

TEST(ReadLimits, BoundTheCellsOrNodesOfEveryFormat) {
  for (const auto& [name, bytes] : sample_files()) {
    const auto whole = example(name);
    if (whole) {
      const ReadOptions tiny{.limits = {.max_cells = 2}};
      EXPECT_HOLDS(notes_of(parse(name, bytes, tiny)), "limit") << name;
      EXPECT_HOLDS(notes_of(parse("a.cairn", *cairn_bytes(*whole), tiny)), "limit") << name;
    }
  }
  EXPECT_EQ(cells_of(parse("a.txt", "..\n.#\n", {.limits = {.max_cells = 4}})), "../.#");
  EXPECT_HOLDS(cells_of(parse("a.txt", "..\n.#\n", {.limits = {.max_cells = 3}})), "limit is 3");
  EXPECT_HOLDS(cells_of(parse("a.obj", "v 0 0 0\nv 0 0 90\nv 90 0 0\nf 1 2 3\n",
                              {.limits = {.max_cells = 1000}})),
               "too many voxels");
}

TEST(ReadLimits, BoundTheBytesOfAllFilesAfterGunzip) {
  using namespace std::string_view_literals;
  // 100 dots and a line end.
  const auto packed =
      "\x1f\x8b\x08\x00\x00\x00\x00\x00\x02\x03\xd3\xd3\xa3\x3d\xe0\x02\x00\x8d\x0a\x79\xfd\x65\x00\x00\x00"sv;
  EXPECT_EQ(cells_of(parse("a.txt.gz", packed, {.limits = {.max_bytes = 101}})),
            std::string(100, '.'));
  EXPECT_HOLDS(cells_of(parse("a.txt.gz", packed, {.limits = {.max_bytes = 100}})),
               "limit of 100 bytes");

  const Files office = {sample("office.yaml"), sample("office.pgm")};
  const std::size_t both = office[0].bytes.size() + office[1].bytes.size();
  EXPECT_TRUE(parse_map(office, {.limits = {.max_bytes = both}}));
  EXPECT_HOLDS(cells_of(parse_map(office, {.limits = {.max_bytes = both - 1}})), "limit");
}

}  // namespace
}  // namespace cairnway::testing
