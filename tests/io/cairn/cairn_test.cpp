#include "cairnway/io/cairn.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <csignal>
#include <random>

#ifdef __unix__
#include <sys/resource.h>
#endif

#include "cairnway/engine/graph_map.hpp"
#include "cairnway/engine/grid_map.hpp"
#include "cairnway/engine/mesh_map.hpp"
#include "cairnway/io/file.hpp"
#include "cairnway/io/load_map.hpp"

namespace cairnway {
namespace {

namespace fs = std::filesystem;

MapFile read_back(const MapFile& file) {
  const std::string bytes = *cairn_bytes(file);
  Result<MapFile> copy = parse_map(bytes, "copy.cairn");
  EXPECT_TRUE(copy) << copy.error().message;
  EXPECT_EQ(*cairn_bytes(*copy), bytes);
  return *copy;
}

MapFile flights() {
  return *parse_map("from,to,cost\nOslo,Rome,2.5\nRome,Cairo,3\nOslo,Cairo,7\n", "flights.csv");
}

std::string refusal(std::string_view bytes) {
  const Result<MapFile> file = parse_map(bytes, "map.cairn");
  return file ? "accepted" : file.error().message;
}

TEST(CairnFile, KeepsAGridWithAllThatItsFileSaid) {
  Grid grid = *Grid::from_rows({"..#..", ".3#T.", "..#.."}, Topology::hex_odd_rows);
  ASSERT_TRUE(grid.set_links({{{0, 0}, {4, 2}, 1.5, true}}));
  const MapFile file{.map = std::make_shared<GridMap>(std::move(grid)),
                     .notes = {{"layer", "ground"}},
                     .places = {{"gate", {1, 2}}},
                     .frame = GridFrame{{-3, 4}, {0.5, -0.5}, "metres", "EPSG:3857", {0, 1}, 0.5},
                     .tile_names = {{"classes", {"T", "3"}}}};
  const Movement trees{.terrain = {{"T", 2}}};
  ASSERT_TRUE(file.grid().prepare({.movement = trees}));

  const MapFile copy = read_back(file);
  EXPECT_EQ(copy.format, "cairn");
  EXPECT_EQ(copy.notes[0].text, "ground");
  EXPECT_EQ(copy.places[0].point, (Point{1, 2}));
  EXPECT_EQ(copy.frame->to_file({2, 1}), file.frame->to_file({2, 1}));
  EXPECT_EQ(copy.frame->projection, "EPSG:3857");
  EXPECT_EQ(copy.tile_names[0].names, file.tile_names[0].names);
  EXPECT_TRUE(copy.grid().has_index(trees));
  EXPECT_EQ(copy.grid().find_path({0, 2}, {3, 1}, {.movement = trees}).cost,
            file.grid().find_path({0, 2}, {3, 1}, {.movement = trees}).cost);
  EXPECT_EQ(copy.grid().find_path({0, 2}, {3, 1}).status, Status::error);
}

TEST(CairnFile, KeepsEveryTileOfFewKindsOrOfMany) {
  for (const int kinds : {3, 600}) {
    std::vector<double> costs(41 * 30);
    for (std::size_t cell = 0; cell < costs.size(); ++cell) {
      costs[cell] = 1 + static_cast<double>(cell / (kinds < 10 ? 21 : 1) % kinds);
    }
    const MapFile file{std::make_shared<GridMap>(*Grid::from_costs({41, 30}, costs))};
    const MapFile copy = read_back(file);
    const Grid& grid = copy.grid().grid();
    for (std::int32_t cell = 0; cell < std::ssize(costs); ++cell) {
      const TileId tile = grid.tile_at({cell % 41, cell / 41});
      ASSERT_EQ(grid.palette().cost(tile), costs[cell]);
      ASSERT_EQ(grid.count_of(tile), file.grid().grid().count_of(tile));
    }
  }
}

TEST(CairnFile, KeepsAGraphWithItsNamesShapesEditsAndIndex) {
  MapFile file = flights();
  file.shapes.add(1, std::vector<Point>{{1, 2}, {3, 4}});
  ASSERT_TRUE(file.graph().prepare());
  ASSERT_TRUE(file.graph().edit({{0, 2, GraphCost()}}));

  const MapFile copy = read_back(file);
  const Graph& graph = copy.graph().graph();
  const GraphPath path = copy.graph().find_path(*graph.find("Oslo"), *graph.find("Cairo"));
  EXPECT_EQ(path.method, Method::indexed);
  EXPECT_EQ(path.cost, 5.5);
  EXPECT_EQ(graph.header().weight_source, file.graph().graph().header().weight_source);
  EXPECT_TRUE(graph.edges()[2].weight.is_unreachable());
  EXPECT_EQ(copy.shapes.of(1).back(), (Point{3, 4}));
}

TEST(CairnFile, RefusesWhatIsTruncatedCorruptOrNewer) {
  const MapFile file = flights();
  ASSERT_TRUE(file.graph().prepare());
  const std::string bytes = *cairn_bytes(file);
  for (std::size_t at = 0; at < bytes.size(); ++at) {
    ASSERT_TRUE(refusal(bytes.substr(0, at)).starts_with("map.cairn: the file is truncated")) << at;
    std::string damaged = bytes;
    damaged[at] = static_cast<char>(damaged[at] ^ 0x10);
    ASSERT_NE(refusal(damaged), "accepted") << at;
    if (at >= 20) {
      ASSERT_EQ(refusal(damaged), "map.cairn: the file is corrupt: its checksum does not match");
    }
  }
  EXPECT_EQ(refusal(bytes + "x"),
            "map.cairn: the file is corrupt: its header does not fit its content");
  EXPECT_EQ(refusal(std::string(bytes).replace(8, 1, "\x02")),
            "map.cairn: the file has format 2, which is newer than this version of Cairnway reads "
            "(format 1)");
  EXPECT_EQ(refusal("type octile\nheight 1\nwidth 1\nmap\n.\n"),
            "map.cairn: this is not a .cairn file; make one with 'cairnway prepare'");
}

/// These files stand for those that users keep. Never write them again.
MapFile format_1(const std::string& name) {
  Result<MapFile> file = load_map("tests/fuzz/seeds/cairn/format-1-" + name + ".cairn");
  EXPECT_TRUE(file) << file.error().message;
  return file ? *file : throw std::runtime_error(name);
}

TEST(CairnFormat1, GraphStillOpens) {
  const MapFile file = format_1("graph");
  const Graph& graph = file.graph().graph();
  const GraphPath path = file.graph().find_path(*graph.find("Ash"), *graph.find("Fir"));
  EXPECT_EQ(path.method, Method::indexed);
  EXPECT_EQ(path.cost, 13);
  EXPECT_EQ(path.edges, (std::vector<EdgeId>{1, 2, 3, 6, 8}));
}

TEST(CairnFormat1, GridsStillOpen) {
  const MapFile walls = format_1("grid");
  EXPECT_TRUE(walls.grid().has_index());
  EXPECT_NEAR(walls.grid().find_path({0, 0}, {11, 5}).cost, 12 + 5 * std::sqrt(2.0), 1e-6);
  const MapFile terrain = format_1("terrain");
  EXPECT_TRUE(terrain.grid().has_index());
  EXPECT_NEAR(terrain.grid().find_path({0, 0}, {5, 3}).cost, 10, 1e-6);
  EXPECT_TRUE(format_1("clusters").grid().find_path({0, 0}, {11, 5}, {.method = Method::hpa}));
}

TEST(CairnFormat1, MeshStillOpens) {
  const MeshPath path = format_1("mesh").mesh().find_path({1, 5}, {9, 5});
  EXPECT_EQ(path.method, Method::indexed);
  EXPECT_NEAR(path.cost, 2 + 2 * std::sqrt(13.0), 1e-9);
}

#ifdef __unix__
/// The system ends the process at the first byte past `limit`.
void save_until_killed(const MapFile& file, const fs::path& path, rlim_t limit) {
  const rlimit size{limit, limit};
  const rlimit no_core{0, 0};
  setrlimit(RLIMIT_CORE, &no_core);
  setrlimit(RLIMIT_FSIZE, &size);
  std::signal(SIGXFSZ, SIG_DFL);
  static_cast<void>(save_cairn(file, path));
}

TEST(CairnFileDeathTest, BeingKilledWhileWritingLeavesTheOldFile) {
  const fs::path folder =
      fs::temp_directory_path() / ("cairnway-" + std::to_string(std::random_device()()));
  fs::create_directory(folder);
  const fs::path path = folder / "map.cairn";
  const MapFile file = flights();
  ASSERT_TRUE(save_cairn(file, path));
  const std::string before = *read_file(path);

  ASSERT_TRUE(file.graph().prepare());
  EXPECT_EXIT(save_until_killed(file, path, 200), ::testing::KilledBySignal(SIGXFSZ), "");
  EXPECT_EQ(*read_file(path), before);
  ASSERT_TRUE(save_cairn(file, path));
  EXPECT_TRUE(load_map(path)->graph().has_hierarchy());
  fs::remove_all(folder);
}
#endif

}  // namespace
}  // namespace cairnway
