#include <filesystem>

#include "cairnway/io/file.hpp"
#include "capi/host.hpp"

namespace cairnway::testing {
namespace {

TEST(CFiles, MapsAreReadWithOptionsAndSaved) {
  const std::string table = "from,to,km,minutes\nA,B,1,7\n";
  CMap map;
  const auto parse = [&](const char* options) {
    return cairnway_parse_map(table.data(), table.size(), "a.csv", options, {}, map.out());
  };
  EXPECT_TRUE(is_refused(parse(R"({"wieght": "km"})"), "'weight'"));
  EXPECT_TRUE(is_refused(parse("[]"), "an object"));
  ASSERT_TRUE(is_ok(parse(R"({"weight": "minutes"})")));
  const std::string path = ::testing::TempDir() + "c_interface_é.cairn";
  Grown<cairnway_bytes> bytes;
  ASSERT_TRUE(is_ok(cairnway_save_cairn(map, path.c_str())));
  ASSERT_TRUE(is_ok(cairnway_cairn_bytes(map, &bytes)));
  EXPECT_EQ(*read_file(path), std::string(bytes.items, bytes.items + bytes.count));
  ASSERT_TRUE(is_ok(cairnway_load_map(path.c_str(), {}, {}, map.out())));
  std::filesystem::remove(path);
  cairnway_cost cost;
  ASSERT_TRUE(is_ok(cairnway_graph_cost(map, 0, 1, &cost)));
  EXPECT_EQ(cost.whole, 7);
  EXPECT_TRUE(is_refused(cairnway_load_map(path.c_str(), {}, {}, map.out()), "é.cairn"));
}

TEST(CFiles, AMapHasItsNotesAndItsTilesNames) {
  const std::string table = "from,to,cost\na,b,1\nb,c,\n";
  CMap map;
  Grown<cairnway_text> notes;
  ASSERT_TRUE(is_ok(cairnway_parse_map(table.data(), table.size(), "roads.csv",
                                       R"({"skip_missing": true})", {}, map.out())));
  ASSERT_TRUE(is_ok(cairnway_map_notes(map, &notes)));
  EXPECT_TRUE(std::string_view(notes.items).starts_with(R"([{"topic":)")) << notes.items;

  const CMap grid = c_grid({".~"});
  ASSERT_TRUE(is_ok(cairnway_map_notes(grid, &notes)));
  EXPECT_STREQ(notes.items, "[]");
  std::uint32_t tile = 0;
  ASSERT_TRUE(is_ok(cairnway_grid_find_tile(grid, "~", &tile)));
  ASSERT_TRUE(is_ok(cairnway_grid_tile(grid, tile, {}, &notes)));
  EXPECT_STREQ(notes.items, "~");
  ASSERT_TRUE(is_ok(cairnway_grid_find_tile(grid, "lava", &tile)));
  EXPECT_EQ(tile, CAIRNWAY_NO_ID);
}

TEST(CFiles, ARasterKeepsItsCoordinates) {
  const std::string raster = "ncols 2\nnrows 1\nxllcorner 100\nyllcorner 50\ncellsize 10\n1 2\n";
  const cairnway_file file{"marsh.asc", raster.data(), raster.size()};
  CMap map;
  cairnway_cell cell;
  cairnway_point point;
  ASSERT_TRUE(is_ok(cairnway_parse_files(&file, 1, 1, {}, {}, map.out())));
  ASSERT_TRUE(is_ok(cairnway_grid_cell_at(map, {112, 51}, &cell)));
  EXPECT_EQ(cell, (cairnway_cell{1, 0}));
  ASSERT_TRUE(is_ok(cairnway_grid_to_file(map, {1, 0}, &point)));
  EXPECT_EQ(point.x, 115);
  ASSERT_TRUE(is_ok(cairnway_map_find_place(c_grid({"..X"}), "X", &point)));
  EXPECT_EQ(point.x, 2);
}

#if CAIRNWAY_HAS_RECAST
TEST(CFiles, ALevelIsBaked) {
  const cairnway_position points[] = {{0, 3, 0}, {0, 3, 9}, {9, 3, 9}, {9, 3, 0}};
  const std::uint32_t corners[] = {0, 1, 2, 0, 2, 3};
  cairnway_level level = cairnway_default_level();
  level.points = points;
  level.point_count = 4;
  level.corners = corners;
  level.triangle_count = 2;
  CMap map;
  cairnway_place place;
  ASSERT_TRUE(is_ok(cairnway_bake(&level, {}, map.out())));
  ASSERT_TRUE(is_ok(cairnway_mesh_height(map, {4, 9, 4}, {}, &place)));
  EXPECT_NEAR(place.position.y, 3, 0.2);
  level.point_count = 3;
  EXPECT_TRUE(is_refused(cairnway_bake(&level, {}, map.out()), "a point"));
}
#endif

TEST(CFiles, ASessionSharesMapsAndOutlivesItsJob) {
  CJob job;
  CSession session;
  const CMap map = c_grid({"..."});
  ASSERT_TRUE(is_ok(cairnway_job_create(2, job.out())));
  ASSERT_TRUE(is_ok(cairnway_session_create(0, job, session.out())));
  job.out();
  ASSERT_TRUE(is_ok(cairnway_session_add_map(session, "strip", map)));
  Grown<cairnway_text> answer;
  const auto ask = [&](const char* request) {
    return cairnway_session_answer(session, request, &answer);
  };
  ASSERT_TRUE(is_ok(ask(R"({"type": "matrix"})")));
  EXPECT_NE(std::string(answer.items).find("[[0,1,2],[1,0,1],[2,1,0]]"), std::string::npos);
  ASSERT_TRUE(is_ok(ask(R"({"type": "edit", "set": [[1, 0, "#"]]})")));
  EXPECT_EQ(cairnway_grid_find_path(map, {0, 0}, {2, 0}, {}, {}, {}, {}), CAIRNWAY_UNREACHABLE);
  EXPECT_TRUE(is_refused(ask(R"({"type": "load", "file": "examples/valley.txt"})"), "not allowed"));
}

}  // namespace
}  // namespace cairnway::testing
