#include <array>

#include "engine/grid/random_world.hpp"
#include "engine/grid/saved_indexes.hpp"

namespace cairnway::testing {
namespace {

TEST(ThinMaps, EveryCellAndItsNeighboursHaveSitesOfTheirOwn) {
  for (int topology = 1; topology <= 8; ++topology) {
    for (const Cell size : {Cell{1, 301}, Cell{4, 500}, Cell{15, 400}, Cell{401, 7}}) {
      const Lattice lattice({size.x, size.y, static_cast<Topology>(topology)});
      for (int index = 0; index < size.x * size.y; ++index) {
        const Cell cell = {index % size.x, index / size.x};
        const Site site = lattice.site_of(cell);
        ASSERT_EQ(lattice.cell_of(site), cell);
        const Cell at = lattice.coordinates_of(site);
        for (const Cell corner : {Cell{at.x + 1, at.y - 1}, Cell{at.x + 1, at.y + 1}}) {
          ASSERT_EQ(lattice.coordinates_of(lattice.site_at(corner)), corner);
        }
      }
    }
  }
}

TEST(ThinMaps, TakeMemoryInProportionToTheirCells) {
  const std::vector<std::uint8_t> open(40'000);
  for (int topology = 1; topology <= 8; ++topology) {
    for (const Cell size : {Cell{4, 10'000}, Cell{10'000, 4}}) {
      const GridMap map(
          *Grid::from_occupancy({size.x, size.y, static_cast<Topology>(topology)}, open));
      GridSearch search;
      GridPath path;
      EXPECT_EQ(map.find_path({0, 0}, {size.x - 1, size.y - 1}, {}, search, path), Status::ok);
      EXPECT_LT(map.grid().bytes() + *map.compile() + search.bytes(), 128 * open.size());
    }
  }
}

TEST(ThinMaps, EveryMethodAndFieldAgreesWithTheReference) {
  constexpr std::array methods = {Method::automatic, Method::bstar, Method::dstar_lite, Method::hpa,
                                  Method::indexed};
  for (int seed = 0; seed < seed_count(40); ++seed) {
    RandomWorld world(seed, {.terrain = true, .links = seed % 2 == 0, .is_thin = true});
    const Movement& movement = world.reference.movement;
    for (const Method method : methods) {
      const Cell start = world.usual_cell();
      const Cell goal = world.any_cell();
      const PathOptions options = {.method = method, .movement = movement, .closest = true};
      if (method != Method::hpa || world.reference.links.empty()) {
        const GridPath path = world.map.find_path(start, goal, options);
        ASSERT_NO_FATAL_FAILURE(world.expect_right(path, start, {&goal, 1}, options))
            << "seed " << seed << ", " << name_of(method);
      }
      world.edit();
    }
    ASSERT_EQ(*world.map.part_count(movement), world.reference.part_count()) << seed;

    const std::array starts = {world.usual_cell(), world.usual_cell()};
    const double limit = seed % 3 == 0 ? wall : 40.0001;
    const CostField field = world.map.distances(starts, {.movement = movement, .max_cost = limit});
    const ReferenceGrid::Costs costs = world.reference.costs(starts);
    std::size_t within = 0;
    for (const std::vector<double>& row : costs) {
      within += std::ranges::count_if(row, [&](double cost) { return cost < limit; });
    }
    ASSERT_EQ(field.reached().size(), within) << seed;
    for (const auto [cell, cost] : field.reached()) {
      ASSERT_NEAR(cost, costs[cell.y][cell.x], 1e-6 * (1 + cost)) << seed;
      ASSERT_EQ(field.cost(cell), cost) << seed;
    }
  }
}

TEST(ThinMaps, EveryKindOfIndexIsSavedAndLoaded) {
  Random random(1);
  const Rows rows = noise_rows(random, 12, 400, 0.05);
  const std::array<std::tuple<Topology, std::uint64_t, GridIndexKind>, 3> cases = {
      {{Topology::staggered_odd_rows, 1 << 26, GridIndexKind::block_labels},
       {Topology::hex_even_rows, 1 << 26, GridIndexKind::hierarchy},
       {Topology::hex_even_rows, 1 << 20, GridIndexKind::landmarks}}};
  for (const auto& [topology, bytes, kind] : cases) {
    GridMap map(*Grid::from_rows(rows, topology));
    ASSERT_TRUE(map.grid().lattice().is_trimmed());
    ASSERT_EQ(map.prepare({.max_bytes = bytes})->kind, kind);
    ASSERT_TRUE(map.prepare({.method = Method::hpa}));
    const std::vector<std::byte> saved = saved_indexes(map);
    GridMap loaded(*Grid::from_rows(rows, topology));
    ByteReader reader(saved);
    ASSERT_TRUE(loaded.load_indexes(reader));
    for (int query = 0; query < 20; ++query) {
      const Trip trip = {random_open_cell(random, rows), random_open_cell(random, rows)};
      const GridPath best = map.find_path(trip.start, trip.goal, {Method::dijkstra});
      EXPECT_NEAR(loaded.find_path(trip.start, trip.goal).cost, best.cost, 1e-9);
      const GridPath rough = loaded.find_path(trip.start, trip.goal, {Method::hpa});
      ASSERT_EQ(rough.status, best.status);
      EXPECT_TRUE(!rough || map.check_path(rough.cells));
    }
  }
}

/// The first release saved a row of landmarks for every site of the rectangle.
TEST(ThinMaps, LandmarksOfTheWholeRectangleAreLoaded) {
  Random random(2);
  const Rows rows = noise_rows(random, 8, 300, 0.1);
  GridMap map(*Grid::from_rows(rows, Topology::hex_odd_rows));
  const Lattice rectangle = Lattice::untrimmed(map.grid().shape());
  using Row = std::array<std::int32_t, 8>;
  std::vector<Row> records(rectangle.size());
  for (Row& row : records) {
    row.fill(0x7FFFFFFF);
  }
  for (const auto [cell, cost] :
       map.distances(std::array{random_open_cell(random, rows)}).reached()) {
    records[rectangle.site_of(cell)].fill(static_cast<std::int32_t>(cost));
  }
  ByteWriter writer;
  writer.write_count(1);
  writer.write_enum(Diagonal::no_corner_cutting);
  writer.write_enum(Metric::octile);
  writer.write(std::int32_t{1});
  writer.write(0.0);
  writer.write_count(0);
  for (int limit = 0; limit < 2; ++limit) {
    writer.write_flag(false);
    writer.write(std::uint64_t{0});
  }
  writer.write_flag(true);
  writer.write_enum(GridIndexKind::landmarks);
  writer.write(std::uint64_t{1});
  writer.write_records<std::int32_t>(records);
  writer.write_flag(false);

  ByteReader reader(writer.bytes());
  ASSERT_TRUE(map.load_indexes(reader));
  ASSERT_TRUE(map.has_index());
  for (int query = 0; query < 30; ++query) {
    const Trip trip = {random_open_cell(random, rows), random_open_cell(random, rows)};
    EXPECT_EQ(map.find_path(trip.start, trip.goal).cost,
              map.find_path(trip.start, trip.goal, {Method::dijkstra}).cost);
  }
}

}  // namespace
}  // namespace cairnway::testing
