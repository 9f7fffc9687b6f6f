#include <gtest/gtest.h>

#include <numbers>

#include "cairnway/core/random.hpp"
#include "cairnway/engine/graph_map.hpp"
#include "cairnway/engine/grid_map.hpp"
#include "cairnway/io/cairn.hpp"
#include "cairnway/io/file.hpp"
#include "cairnway/io/places.hpp"
#include "reading.hpp"

namespace cairnway::testing {
namespace {

using namespace std::string_literals;

Result<MapFile> data(std::string_view name, const ReadOptions& options = {}) {
  return load_map("tests/io/formats/data/" + std::string(name), options);
}

Result<MapFile> office(std::string_view settings, std::string_view origin = "[0, 0, 0]") {
  return parse("m.yaml", "image: office.pgm\nresolution: 0.5\norigin: " + std::string(origin) +
                             "\n" + std::string(settings));
}

std::string middle_column(const Result<MapFile>& file) {
  const std::string rows = cells_of(file);
  return file ? std::string{rows[4], rows[34], rows[54]} : rows;
}

Result<MapFile> esri(std::string_view values, const ReadOptions& options = {}) {
  return parse("r.asc",
               "NCOLS 3\r\nNROWS 1\t\r\nXLLCENTER 10\r\nYLLCENTER 20\r\nCELLSIZE 2,5\r\n" +
                   std::string(values),
               options);
}

TEST(EsriGrids, MatchNoDataHoweverItIsRounded) {
  EXPECT_EQ(cells_of(parse("t.asc",
                           "ncols 2\nnrows 1\nxllcorner 0\nyllcorner 0\ncellsize 1\n"
                           "NODATA_value 3.4028235e+38\n2 3.4028234663852886e+38\n")),
            "2#");
}

TEST(Pictures, DarkIsAWallAndColoursHaveNames) {
  const auto maze = example("maze.png");
  EXPECT_HOLDS(cells_of(maze), "#.#######/#...#...#/###.#.#.#/#.....#.#/");
  EXPECT_HOLDS(cells_of(maze, "#80C0FF=4,white=2"), "/#22244#2#/");
  EXPECT_EQ(place_of(maze, "top"), "1,0");
  EXPECT_EQ(place_of(maze, "bottom"), "7,6");
  EXPECT_EQ(cells_of(data("bits.png")), "........#./..........");
  for (const std::string_view name : {"two-bits.png", "four-bits.png", "interlaced.png"}) {
    EXPECT_EQ(cells_of(data(name), "85=2,170=3"),
              "#23.#23.#23.#23.#23/23.#23.#23.#23.#23./3.#23.#23.#23.#23.#")
        << name;
  }
  EXPECT_EQ(cells_of(data("alpha.png"), "transparent=2"), "2#.");
  EXPECT_EQ(cells_of(data("palette.png"), "red=3"), "#.3");
}

TEST(Pictures, ReadsEachKindOfNetpbm) {
  for (const std::string& bytes :
       {"P1 3 1\n101"s, "P2\n# a\n3 1 9\n0 9 2"s, "P3 3 1 1 0 0 0 1 1 1 0 0 1"s, "P4 3 1\n\xa0"s,
        "P5 3 1 255\n\n\xff\0"s, "P5 3 1 65535\n\0\xff\xff\0\0\0"s,
        "P6 3 1 255\n\0\0\0\xff\xff\xff\1\1\1"s}) {
    EXPECT_EQ(cells_of(parse("p.pgm", bytes)), "#.#") << bytes;
  }
  EXPECT_HOLDS(cells_of(parse("p.pgm", "P5 3 1 255\nab")), "cut short");
  EXPECT_HOLDS(cells_of(parse("p.pgm", "P2 3 1 9 1 2 10")), "pixel 2,0");
}

TEST(Pictures, RefuseASizePastTheLimitBeforeExpanding) {
  // A valid header for 100,000 x 100,000 pixels, and the start of their data.
  const std::string png =
      "\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\x01\x86\xa0\0\x01\x86\xa0\x08\0\0\0\0"
      "\x8d\x39\x54\x14\0\0\0\1IDAT"s;
  EXPECT_HOLDS(cells_of(parse("p.png", png)), "too large");
  EXPECT_HOLDS(cells_of(parse("p.pgm", "P5 100000 100000 255\n")), "too large");
  EXPECT_HOLDS(cells_of(parse("p.png", read_file("examples/formats/maze.png")->substr(0, 60))),
               "cut short");
}

TEST(RosMaps, ApplyThresholdsAsTheMapServerDoes) {
  EXPECT_EQ(middle_column(office("free_thresh: 0.196\noccupied_thresh: 0.65")), ".##");
  EXPECT_EQ(middle_column(office("free_thresh: 0.25\noccupied_thresh: 0.65")), ".#.");
  EXPECT_EQ(middle_column(office("free_thresh: 0.25\noccupied_thresh: 0.65\nnegate: true")), "#.#");
  EXPECT_EQ(middle_column(office("free_thresh: 0.1\noccupied_thresh: 0.292\nmode: scale")), ".#2");
  EXPECT_EQ(middle_column(office("free_thresh: 0\noccupied_thresh: 1\nmode: raw")), "#.#");
  EXPECT_HOLDS(cells_of(example("office.yaml"), "unknown=5"), "....#..../....5....");
  EXPECT_HOLDS(middle_column(office("free_thresh: 0.25")), "'occupied_thresh' is missing");
  EXPECT_HOLDS(middle_column(office("", "[0, 0]")), "m.yaml:3: 'origin' must be [x, y, yaw]");
}

TEST(RosMaps, PlacePointsInMetresWithYUp) {
  const auto file = example("office.yaml");
  ASSERT_TRUE(file) << file.error().message;
  EXPECT_EQ(*cell_at_point(*file, {-1, -2}), (Cell{0, 6}));
  EXPECT_EQ(*cell_at_point(*file, {0, 0}), (Cell{2, 2}));
  EXPECT_EQ(file->frame->to_file({8, 0}), (Point{3.25, 1.25}));
  EXPECT_EQ(cell_at_point(*file, {3.5, 0}).error().status, Status::out_of_bounds);
  const auto turned =
      office("free_thresh: 0.2\noccupied_thresh: 0.6", "[1, 0, 1.5707963267948966]");
  EXPECT_EQ(turned->frame->to_file({2, 6}), (Point{0.75, 1.25}));
  EXPECT_EQ(*cell_at_point(*turned, {0.75, 1.25}), (Cell{2, 6}));
}

TEST(Radius, KeepsOffTheCellsNearWalls) {
  Random random(3);
  for (const double radius : {0.9, 1.0, 1.5, 0.15 / 0.05, 4.2}) {
    std::vector<std::string> rows(17, std::string(70, '.'));
    std::vector<Cell> walls;
    for (int count = 0; count < 6; ++count) {
      walls.push_back({random.below(70), random.below(17)});
      rows[walls.back().y][walls.back().x] = count == 0 ? '.' : '#';
    }
    GridMap map(*Grid::from_rows(rows));
    const PathOptions options{.movement = {.radius = radius}};
    ASSERT_TRUE(map.compile(options.movement));
    ASSERT_TRUE(map.edit({{walls[0], wall}}));
    for (std::int32_t index = 0; index < 17 * 70; ++index) {
      const Cell cell{index % 70, index / 70};
      const bool is_near = std::any_of(walls.begin(), walls.end(), [&](Cell other) {
        return distance(centre_of(cell), centre_of(other)) <= radius + 1e-9;
      });
      ASSERT_EQ(map.find_path(cell, cell, options).status,
                is_near ? Status::start_blocked : Status::ok);
    }
  }
}

TEST(Masks, AddWallsThatTerrainDoesNotOpen) {
  const auto file =
      parse("p.pgm", "P1 9 7 " + std::string(63, '0'), {.masks = {"examples/formats/office.yaml"}});
  EXPECT_HOLDS(cells_of(file, "white=2"), "/2222#2222/2222#2222/222222222/");
  EXPECT_HOLDS(cells_of(example("marsh.npy", {.masks = {"examples/formats/maze.png"}})),
               "the map's size, 5 x 4");
  EXPECT_EQ(cells_of(example("cover.tif", {.masks = {"examples/formats/marsh.asc"},
                                           .classes = "examples/formats/cover-costs.csv"})),
            "...../.+++./.+#+./..#.#");
}

TEST(Masks, SlowCellsThatTerrainCanStillClose) {
  const std::vector<MemoryFile> files = {{"map.ppm", "P3 3 1 1  1 1 1  1 1 0  1 1 0"},
                                         {"slow.txt", "221"}};
  const auto file = parse_map(files, {.masks = {"slow.txt"}});
  EXPECT_EQ(cells_of(file), "22.");
  EXPECT_EQ(cells_of(file, "yellow=wall"), "2##");
  EXPECT_HOLDS(cells_of(example("cover.tif", {.masks = {"examples/formats/marsh.asc"}})),
               "the mask slows tiles that have no cost");
}

TEST(Wrapping, CostsWhatAStepIntoTheCellDoes) {
  const auto file = parse("t.txt", "2#5\n###\n3#.\n", {.wrap = true});
  GridMap& map = file->grid();
  EXPECT_EQ(map.find_path({0, 0}, {2, 0}).cost, 5);
  EXPECT_EQ(map.find_path({2, 0}, {0, 0}).cost, 2);
  EXPECT_EQ(map.find_path({0, 0}, {2, 2}).cost, 4);
  EXPECT_EQ(map.find_path({0, 0}, {2, 2}, {.movement = {.metric = Metric::ten_fourteen}}).cost, 40);
  EXPECT_EQ(map.find_path({0, 0}, {2, 2}, {.movement = {.terrain = {{"3", wall}}}}).cost, 6);
  for (const Method method : {Method::astar, Method::dijkstra, Method::indexed}) {
    for (const double cost : {wall, 0.5, 7.0}) {
      ASSERT_TRUE(map.edit({{{0, 2}, cost}}));
      EXPECT_EQ(map.find_path({0, 0}, {2, 2}, {.method = method}).cost, std::min(cost, 5.0) + 1);
    }
  }
  const auto saved = parse("t.cairn", *cairn_bytes(*file));
  EXPECT_EQ(saved->grid().find_path({0, 0}, {2, 0}).cost, 5);
}

TEST(Rasters, OfEachTypeKeepEveryValueAndItsCount) {
  Random random(5);
  const auto check = [&random]<class Sample>(std::string_view code, Sample /*zero*/, int kinds) {
    std::vector<Sample> values(77 * 131);
    for (std::size_t cell = 0; cell < values.size(); ++cell) {
      values[cell] =
          cell % 500 > 400 ? values[cell - 1] : static_cast<Sample>(1 + random.below(kinds));
    }
    const std::string header = "{'descr': '=" + std::string(code) + "', 'shape': (77, 131)}";
    const auto file =
        parse("a.npy", "\x93NUMPY\1\0"s + static_cast<char>(header.size()) + '\0' + header +
                           std::string(reinterpret_cast<const char*>(values.data()),
                                       values.size() * sizeof(Sample)));
    const Grid from_array = *Grid::from_costs({131, 77}, values);
    for (const Grid* grid : {&file->grid().grid(), &from_array}) {
      std::vector<std::size_t> counts(grid->palette().size());
      for (std::int32_t cell = 0; cell < 77 * 131; ++cell) {
        const TileId tile = grid->tile_at({cell % 131, cell / 131});
        ASSERT_EQ(grid->palette().cost(tile), static_cast<double>(values[cell])) << code;
        ++counts[tile];
      }
      for (TileId tile = 0; tile < counts.size(); ++tile) {
        ASSERT_EQ(grid->count_of(tile), counts[tile]) << code;
      }
    }
  };
  check("u1", std::uint8_t(), 3);
  check("u1", std::uint8_t(), 255);
  check("i2", std::int16_t(), 9000);
  check("f4", 0.0F, 100);
  check("f8", 0.0, 1'000'000);
}

TEST(Rasters, ValuesAreCostsAndNoDataIsBlocked) {
  constexpr std::string_view marsh = "...../.888./.8#8./..#..";
  EXPECT_EQ(cells_of(example("marsh.asc")), marsh);
  EXPECT_EQ(cells_of(example("marsh.npy")), marsh);
  EXPECT_EQ(cells_of(example("marsh.asc"), "8=wall,no-data=2"), "...../.###./.#2#./..2..");
  EXPECT_EQ(example("marsh.asc")->frame->origin, (Point{500015, 4100105}));
  EXPECT_EQ(cells_of(esri("2,0\r\n-9999 3e0")), "2#3");
  EXPECT_EQ(esri("1 1 1")->frame->to_file({2, 0}), (Point{15, 20}));
  EXPECT_HOLDS(esri("1 0 2")->grid().find_path({0, 0}, {2, 0}).message, "--terrain 0=wall");
  EXPECT_HOLDS(esri("1 0 1")->grid().find_path({0, 0}, {2, 0}).message, "--terrain 0=1,1=wall");
  EXPECT_HOLDS(cells_of(esri("1 1     ")), "fewer values");
  EXPECT_HOLDS(cells_of(esri("1 1 1 1")), "r.asc:6: there are more values");
  EXPECT_HOLDS(cells_of(esri("1 x 1")), "r.asc:6: 'x' is not a number");
}

TEST(Rasters, OfLandCoverCodesAreNotTakenForCosts) {
  const auto cover = esri("11 41 82");
  EXPECT_EQ(cells_of(cover), "???");
  EXPECT_HOLDS(cover->grid().find_path({0, 0}, {2, 0}).message, "codes of land cover");
  EXPECT_EQ(cells_of(cover, "11=wall,12=wall,41=3,other=1"), "#3.");
  EXPECT_EQ(cells_of(esri("112 311 512")), "???");
  EXPECT_HOLDS(cells_of(esri("11 41 82", {.ground = true})), "--ground needs --classes");
  EXPECT_TRUE(esri("11 41 82", {.climb = 1}));
  for (const std::string_view costs : {"11 41 83", "21 22 23", "11 41 41"}) {
    EXPECT_EQ(cells_of(esri(costs)), "+++") << costs;
  }
}

TEST(GeoTiff, AppliesTheScaleAndOffsetOfItsValues) {
  // The samples are 2, 10, 3 and 14, of which 3 is no data. They are halved and raised by 2.
  EXPECT_EQ(cells_of(data("scaled.tif")), "37#9");
}

TEST(Pictures, KeepEveryPixelAndItsCountWhenReadInPieces) {
  Random random(7);
  const auto path = std::filesystem::path(::testing::TempDir()) / "cairnway-pieces.pgm";
  for (const int kinds : {2, 19, 60, 256}) {
    constexpr std::int32_t width = 613;
    std::string greys(std::size_t{width} * 300, '\0');
    for (std::size_t cell = 0; cell < greys.size(); ++cell) {
      // New greys keep coming until the last rows.
      const auto met = static_cast<int>(1 + kinds * cell / greys.size());
      greys[cell] = static_cast<char>(37 * random.below(met));
    }
    ASSERT_TRUE(write_file(path, "P5 613 300 255\n" + greys));
    const auto file = load_map(path);
    ASSERT_TRUE(file) << file.error().message;
    const Grid& grid = file->grid().grid();
    std::vector<std::size_t> counts(grid.palette().size());
    for (std::int32_t cell = 0; cell < std::ssize(greys); ++cell) {
      const TileId tile = grid.tile_at({cell % width, cell / width});
      ASSERT_EQ(grid.palette().names(tile).back(), std::to_string(greys[cell] & 255));
      ++counts[tile];
    }
    for (TileId tile = 0; tile < counts.size(); ++tile) {
      ASSERT_EQ(grid.count_of(tile), counts[tile]) << kinds;
    }
  }
  std::filesystem::remove(path);
}

TEST(Rasters, ReadNumpyLayouts) {
  const auto array = [](std::string_view header, const std::string& values) {
    return cells_of(parse("a.npy", "\x93NUMPY\1\0"s + static_cast<char>(header.size()) + '\0' +
                                       std::string(header) + values));
  };
  EXPECT_EQ(
      array("{'descr': '>i2', 'fortran_order': True, 'shape': (2, 2), }", "\0\2\0\3\0\4\xff\xff"s),
      "24/3#");
  EXPECT_EQ(array("{'descr': '|b1', 'fortran_order': False, 'shape': (1, 1, 2), }", "\0\1"s), "??");
  EXPECT_HOLDS(array("{'descr': '|O', 'shape': (1, 1), }", "a"), "not '|O'");
  EXPECT_HOLDS(array("{'descr': '|u1', 'shape': (3,), }", "abc"), "two dimensions");
  EXPECT_HOLDS(array("{'descr': '<f8', 'shape': (3, 3), }", "abc"), "cut short");
}

TEST(GeoTiff, ClassesNeedATable) {
  const auto cover = example("cover.tif");
  ASSERT_EQ(cells_of(cover), R"(?????/?????/?????/????#)");
  const auto refusal = [&cover](std::vector<TerrainCost> terrain) {
    return cover->grid()
        .find_path({0, 0}, {1, 0}, {.movement = {.terrain = std::move(terrain)}})
        .message;
  };
  EXPECT_HOLDS(refusal({}), "tile '21' at 0,0: give the classes costs with --classes");
  EXPECT_TRUE(refusal({}).ends_with("also without a cost: '11', '41'"));
  EXPECT_TRUE(refusal({{"11", wall}}).ends_with("also without a cost: '41'"));
  EXPECT_EQ(cells_of(cover, "11=wall,12=wall,41=3,other=1"), "...../.333./.3#3./..#.#");
  EXPECT_EQ(cover->frame->projection, "EPSG:32633");
  EXPECT_EQ(cover->frame->origin, (Point{500015, 4100105}));
  EXPECT_EQ(
      cells_of(example("cover.tif", {.classes = "examples/formats/cover-costs.csv"}), "water=9"),
      "...../.333./.393./..9.#");
}

TEST(ClassTables, MayHaveTheirColumnsInAnyOrder) {
  for (const std::string_view table : {"3,5\n4,wall\n", "cost,class\n5,3\nwall,4\n",
                                       "name;id;factor;remark\nwood;3;5;a\nlake;4;wall;b\n",
                                       "row,friction,code\n1,5,3\n2,wall,4\n"}) {
    const std::vector<MemoryFile> files = {
        {"r.asc", "ncols 2 nrows 1 xllcorner 0 yllcorner 0 cellsize 1 3 4"}, {"c.csv", table}};
    EXPECT_EQ(cells_of(parse_map(files, {.classes = "c.csv"})), "5#") << table;
  }
}

TEST(GeoTiff, ReadsCompressedTilesInDegrees) {
  const auto file = data("tiled-float.tif");
  ASSERT_TRUE(file) << file.error().message;
  const Grid& grid = file->grid().grid();
  for (std::int32_t index = 0; index < 18 * 20; ++index) {
    EXPECT_EQ(grid.palette().cost(grid.tile_at({index % 20, index / 20})),
              index == 359 ? wall : 1 + index / 4.0);
  }
  EXPECT_TRUE(file->frame->geographic);
  // At 60 degrees north a thousandth of a degree is 55.6 m across, and the cell entered costs 1.25.
  EXPECT_NEAR(data("tiled-float.tif", {.ground = true})->graph().find_path(0, 1).cost.value(),
              55.6 * 1.25, 0.01);
}

TEST(GeoTiff, BlocksThatAreLeftOutHoldNoData) {
  const std::string rows = cells_of(data("sparse.tif"));
  EXPECT_EQ(rows.substr(0, 21), "7777777777777777####/");
}

TEST(Heights, LimitSlopesAndChargeForClimbing) {
  const auto cost = [](const ReadOptions& options, NodeId from, NodeId to) {
    return example("hill.asc", options)->graph().find_path(from, to).cost.value();
  };
  EXPECT_DOUBLE_EQ(cost({.max_slope = 100}, 10, 14), 40);
  EXPECT_DOUBLE_EQ(cost({.max_slope = 20}, 10, 14), 40 * std::numbers::sqrt2);
  EXPECT_DOUBLE_EQ(cost({.climb = 2}, 11, 12), 24);
  EXPECT_DOUBLE_EQ(cost({.climb = 2}, 12, 11), 10);
  EXPECT_HOLDS(cells_of(example("maze.png", {.climb = 2})), "'climb' does not apply");
}

}  // namespace
}  // namespace cairnway::testing
