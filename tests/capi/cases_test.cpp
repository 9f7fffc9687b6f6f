// Runs tests/cases, whose answers were found by brute force, through the C interface.
#include <deque>

#include "cairnway/io/file.hpp"
#include "cairnway/io/json.hpp"
#include "capi/host.hpp"

namespace cairnway::testing {
namespace {

std::int32_t value_named(std::int32_t enumeration, std::string_view name) {
  std::int32_t value = -1;
  EXPECT_TRUE(is_ok(cairnway_parse_name(enumeration, std::string(name).c_str(), &value)));
  return value;
}

void expect_status(cairnway_status status, Json expected) {
  EXPECT_EQ(cairnway_name_of(CAIRNWAY_ENUM_STATUS, status), *expected["status"].text())
      << cairnway_last_error();
}

/// The numbers of a value, a list or a list of lists, with infinities for null and "-inf".
void flatten(Json value, Doubles& numbers) {
  if (!value.is_list()) {
    numbers.push_back(value.number().value_or(value.is_null() ? INFINITY : -INFINITY));
  }
  for (const Json item : value.items()) {
    flatten(item, numbers);
  }
}

/// Passes if the case says nothing.
template <class Number>
void expect_numbers(const std::vector<Number>& got, Json expected) {
  Doubles wanted;
  flatten(expected, wanted);
  ASSERT_TRUE(expected.is_null() || got.size() == wanted.size()) << expected.dump();
  for (std::size_t index = 0; !expected.is_null() && index < got.size(); ++index) {
    EXPECT_TRUE(got[index] == wanted[index] || std::abs(got[index] - wanted[index]) < 1e-9)
        << got[index] << " at " << index << " of " << expected.dump();
  }
}

cairnway_cell cell_in(Json pair) {
  return {static_cast<std::int32_t>(*pair.at(0).integer()),
          static_cast<std::int32_t>(*pair.at(1).integer())};
}

cairnway_point point_in(Json pair) {
  return {*pair.at(0).number(), *pair.at(1).number()};
}

class GridCase {
 public:
  explicit GridCase(Json text) : query_(text["query"]), expected_(text["expect"]) {
    std::vector<const char*> rows;
    for (const Json row : text["grid"].items()) {
      rows.push_back(kept(*row.text()));
    }
    EXPECT_TRUE(is_ok(cairnway_grid_from_rows(rows.data(), rows.size(), 0, map_.out())));
    for (const auto& [name, cost] : query_["multipliers"].members()) {
      terrain_.push_back({*cost.number(), kept(name)});
    }
    options_.movement.terrain = terrain_.data();
    options_.movement.terrain_count = terrain_.size();
    options_.movement.diagonal = value_named(
        CAIRNWAY_ENUM_DIAGONAL, query_["diagonal"].text().value_or("no-corner-cutting"));
    options_.movement.metric =
        value_named(CAIRNWAY_ENUM_METRIC, query_["metric"].text().value_or("octile"));
  }

  void check_paths(std::int32_t method) {
    CSearch search;
    ASSERT_TRUE(is_ok(cairnway_search_create(search.out())));
    Json start = query_["start"];
    check_path(start, method, search, expected_);
    std::size_t index = 0;
    for (const Json change : query_["changes"].items()) {
      for (const Json set : change["set"].items()) {
        const cairnway_tile_edit edit{0, cell_in(set), kept(*set.at(2).text())};
        ASSERT_TRUE(is_ok(cairnway_grid_edit(map_, &edit, 1)));
      }
      start = change["start"].is_null() ? start : change["start"];
      check_path(start, method, search, expected_["after"].at(index++));
    }
  }

  void check_flow_field() {
    const cairnway_cell goal = cell_in(query_["goal"]);
    CField field;
    Grown<cairnway_doubles> costs;
    ASSERT_TRUE(is_ok(cairnway_grid_flow_field(map_, &goal, 1, &options_, field.out())));
    ASSERT_TRUE(is_ok(cairnway_field_read(field, &costs, {}, {})));
    expect_numbers(costs.list(), expected_["costs"]);
  }

  void check_line() {
    cairnway_passage line;
    const cairnway_status status = cairnway_grid_line(map_, point_in(query_["start"]),
                                                      point_in(query_["goal"]), &options_, &line);
    EXPECT_EQ(status == CAIRNWAY_OK, expected_["line_cost"].is_number());
    expect_numbers(Doubles{line.cost}, expected_["line_cost"]);
  }

  void check_taut_path() {
    options_.method = CAIRNWAY_METHOD_ANY_ANGLE;
    cairnway_path path;
    expect_status(cairnway_grid_find_path(map_, cell_in(query_["start"]), cell_in(query_["goal"]),
                                          &options_, &path, {}, {}),
                  expected_);
    expect_numbers(Doubles{path.cost.value}, expected_["length"]);
  }

 private:
  const char* kept(std::string_view text) { return texts_.emplace_back(text).c_str(); }

  void check_path(Json start, std::int32_t method, cairnway_search* search, Json expected) {
    cairnway_grid_options options = options_;
    options.method = method;
    options.search = search;
    cairnway_path path;
    Grown<cairnway_cells> cells;
    const cairnway_status status = cairnway_grid_find_path(
        map_, cell_in(start), cell_in(query_["goal"]), &options, &path, &cells, {});
    if (method == CAIRNWAY_METHOD_JPS && is_refused(status, "mixed terrain")) {
      return;
    }
    expect_status(status, expected);
    if (status == CAIRNWAY_OK) {
      cairnway_passage passage;
      EXPECT_EQ(cells.items[0], cell_in(start));
      EXPECT_EQ(cells.items[cells.count - 1], cell_in(query_["goal"]));
      EXPECT_TRUE(
          is_ok(cairnway_grid_check_path(map_, cells.items, cells.count, &options_, &passage)));
      EXPECT_NEAR(passage.cost, path.cost.value, 1e-9);
      expect_numbers(Doubles{path.cost.value}, path.optimal != 0 ? expected["cost"] : Json());
    }
  }

  Json query_;
  Json expected_;
  std::deque<std::string> texts_;
  std::vector<cairnway_terrain> terrain_;
  cairnway_grid_options options_ = cairnway_default_grid_options();
  CMap map_;
};

TEST(CCases, OnGrids) {
  JsonParser parser;
  const Json cases = *parser.parse(*read_file("tests/cases/grid-cases.json"));
  ASSERT_GT(cases.size(), 20U);
  for (const Json one : cases.items()) {
    SCOPED_TRACE(one["name"].dump());
    const std::string_view type = *one["query"]["type"].text();
    if (type == "flow-field") {
      GridCase(one).check_flow_field();
    } else if (type == "shortcut") {
      GridCase(one).check_line();
    } else if (type == "taut-path") {
      GridCase(one).check_taut_path();
    } else {
      for (std::int32_t method = 0; method <= CAIRNWAY_METHOD_INDEXED; ++method) {
        SCOPED_TRACE(cairnway_name_of(CAIRNWAY_ENUM_METHOD, method));
        if (method != CAIRNWAY_METHOD_ANY_ANGLE) {
          GridCase(one).check_paths(method);
        }
      }
    }
  }
}

CMap graph_in(Json graph) {
  Ids from;
  Ids to;
  Doubles reals;
  std::vector<std::int64_t> wholes;
  for (const Json edge : graph["edges"].items()) {
    from.push_back(*edge.at(0).integer());
    to.push_back(*edge.at(1).integer());
    reals.push_back(*edge.at(2).number());
    if (const auto whole = edge.at(2).integer()) {
      wholes.push_back(*whole);
    }
  }
  const bool is_whole = wholes.size() == reals.size();
  const cairnway_graph_data data{
      .from = from.data(),
      .to = to.data(),
      .weights = is_whole ? static_cast<const void*>(wholes.data()) : reals.data(),
      .edge_count = from.size(),
      .node_count = static_cast<std::size_t>(*graph["nodes"].integer()),
      .weight_type = is_whole ? CAIRNWAY_INT64 : CAIRNWAY_DOUBLE,
      .undirected = *graph["directed"].boolean() ? 0 : 1};
  CMap map;
  EXPECT_TRUE(is_ok(cairnway_graph_create(&data, map.out())));
  return map;
}

/// Asks the case's question and checks all of the answer but its status, which it returns.
cairnway_status ask_graph(const cairnway_map* map, Json query, Json expected,
                          const cairnway_graph_options& options) {
  const std::string_view type = *query["type"].text();
  const auto start = static_cast<std::uint32_t>(query["source"].integer().value_or(0));
  const auto goal = static_cast<std::uint32_t>(query["target"].integer().value_or(0));
  cairnway_status status = CAIRNWAY_ERROR;
  cairnway_path path{};
  double logarithm = 0;
  std::uint32_t node = 0;
  Grown<cairnway_ids> ids;
  Grown<cairnway_doubles> costs;
  if (type == "distances") {
    status = cairnway_graph_distances(map, &start, 1, &options, {}, &costs, {}, {});
  } else if (type == "all-pairs") {
    status = cairnway_graph_matrix(map, {}, 0, {}, 0, &options, {}, &costs, {}, {});
  } else if (type == "network-delay") {
    status = cairnway_graph_network_delay(map, &start, 1, &options, &path.cost, &node);
  } else if (type == "most-probable") {
    status = cairnway_graph_most_probable(map, start, goal, &path, &logarithm, &ids, {});
  } else if (type == "fewest-neighbours") {
    const cairnway_cost threshold{*query["threshold"].number()};
    status = cairnway_graph_fewest_neighbours(map, threshold, &options, {}, &node, &ids);
  } else {
    status = cairnway_graph_find_path(map, start, goal, &options, &path, &ids, {});
  }
  expect_numbers(costs.list(), expected[type == "distances" ? "distances" : "matrix"]);
  expect_numbers(Doubles{path.cost.value},
                 expected[type == "most-probable" ? "probability" : "cost"]);
  expect_numbers(Doubles{logarithm}, expected["log10_probability"]);
  expect_numbers(Ids{node}, expected["node"]);
  expect_numbers(ids.list(),
                 expected[expected["optimal_paths"].integer() == 1 ? "path" : "counts"]);
  return status;
}

TEST(CCases, OnGraphs) {
  JsonParser parser;
  const Json cases = *parser.parse(*read_file("tests/cases/graph-cases.json"));
  ASSERT_GT(cases.size(), 30U);
  for (const Json one : cases.items()) {
    SCOPED_TRACE(one["name"].dump());
    const CMap map = graph_in(one["graph"]);
    Grown<cairnway_ids> cycle;
    cairnway_graph_options options = cairnway_default_graph_options();
    options.max_stops = one["query"]["max_stops"].integer().value_or(options.max_stops);
    options.cycle = &cycle;
    for (const std::int32_t method : {CAIRNWAY_METHOD_AUTO, CAIRNWAY_METHOD_BELLMAN_FORD}) {
      options.method = method;
      if (one["expect"]["needs_bits"].integer() == 128) {
        EXPECT_EQ(ask_graph(map, one["query"], {}, options), CAIRNWAY_OVERFLOW);
        continue;
      }
      const cairnway_status status = ask_graph(map, one["query"], one["expect"], options);
      expect_status(status, one["expect"]);
      EXPECT_EQ(cycle.count > 0, status == CAIRNWAY_NEGATIVE_CYCLE);
    }
  }
}

}  // namespace
}  // namespace cairnway::testing
