// Runs tests/cases/grid-cases.json, whose answers were found by brute force, as requests.
#include "cairnway/engine/grid_map.hpp"
#include "cairnway/io/file.hpp"
#include "cli/scenario/grid_referee.hpp"
#include "protocol/grid/client.hpp"
#include "protocol/grid/options.hpp"
#include "protocol/open_map.hpp"

namespace cairnway::testing {
namespace {

const std::vector<std::string> methods = {"auto",       "bfs",        "dfs",   "dijkstra",
                                          "astar-list", "astar-heap", "astar", "bstar",
                                          "jps",        "dstar-lite", "hpa",   "indexed"};

Cell cell_of(Json pair) {
  return {static_cast<std::int32_t>(*pair.at(0).integer()),
          static_cast<std::int32_t>(*pair.at(1).integer())};
}

class Case {
 public:
  explicit Case(Json text)
      : query_(text["query"]), expected_(text["expect"]), client_(text["grid"].dump()) {
    movement_ = R"("diagonal":)" + query_["diagonal"].dump() + R"(,"metric":)" +
                query_["metric"].dump() + R"(,"terrain":)" + query_["multipliers"].dump();
  }

  void check_paths(const std::string& method) {
    Json start = query_["start"];
    check_path(start, method, expected_);
    std::size_t index = 0;
    for (const Json change : query_["changes"].items()) {
      ASSERT_EQ(client_.ask("edit", R"("set":)" + change["set"].dump()).text("status"), "ok");
      start = change["start"].is_null() ? start : change["start"];
      check_path(start, method, expected_["after"].at(index++));
    }
  }

  void check_flow_field() {
    const Document answer = client_.ask("flow-field", ends({}));
    for (std::size_t y = 0; y < expected_["costs"].size(); ++y) {
      const Json row = expected_["costs"].at(y);
      for (std::size_t x = 0; x < row.size(); ++x) {
        EXPECT_NEAR(answer["costs"].at(y).at(x).number().value_or(-1),
                    row.at(x).number().value_or(-1), 1e-9);
      }
    }
  }

  void check_shortcut() {
    const Document line = client_.ask("line", ends(query_["start"]));
    EXPECT_NEAR(line["cost"].number().value_or(-1), expected_["line_cost"].number().value_or(-1),
                1e-9);
    const Document taut = client_.ask("path", ends(query_["start"]) + R"(,"smooth":"taut")");
    const Json most = expected_[*expected_["shortcut_ok"].boolean() ? "line_cost" : "cost"];
    EXPECT_LE(taut["cost"].number().value_or(wall), *most.number() + 1e-9);
  }

 private:
  std::string ends(Json start) const {
    return movement_ + R"(,"goal":)" + query_["goal"].dump() +
           (start.is_null() ? "" : R"(,"start":)" + start.dump());
  }

  void check_path(Json start, const std::string& method, Json expected) {
    const Document answer =
        client_.ask("path", ends(start) + R"(,"method":")" + method + '"' +
                                (method == "dstar-lite" ? R"(,"planner":"a")" : ""));
    if (method == "jps" && contains(answer.text("message"), "mixed terrain")) {
      return;
    }
    ASSERT_EQ(answer.text("status"), *expected["status"].text());
    if (answer.text("status") != "ok") {
      return;
    }
    GridPath path{.cost = *answer["cost"].number()};
    for (const Json cell : answer["path"].items()) {
      path.cells.push_back(cell_of(cell));
    }
    const Document movement("{" + movement_ + "}");
    const MapFile& file = (*client_.session.find_map({}))->file;
    const cli::GridReferee referee(file.grid(), *read_movement(file, Request(movement.root())));
    EXPECT_EQ(referee.fault_in(path, {cell_of(start), cell_of(query_["goal"])}), "");
    if (*answer["optimal"].boolean()) {
      EXPECT_NEAR(path.cost, *expected["cost"].number(), 1e-9);
    } else {
      EXPECT_TRUE(method == "bfs" || method == "dfs" || method == "bstar" || method == "hpa");
    }
  }

  Json query_;
  Json expected_;
  Client client_;
  std::string movement_;
};

TEST(GridCases, AllHaveTheirKnownAnswers) {
  const Document cases(*read_file("tests/cases/grid-cases.json"));
  ASSERT_GT(cases.root().size(), 20U);
  for (const Json one : cases.root().items()) {
    SCOPED_TRACE(one["name"].dump());
    const std::string_view type = *one["query"]["type"].text();
    if (type == "flow-field") {
      Case(one).check_flow_field();
    } else if (type == "shortcut") {
      Case(one).check_shortcut();
    } else if (type != "taut-path") {
      for (const std::string& method : methods) {
        SCOPED_TRACE(method);
        Case(one).check_paths(method);
      }
    }
  }
}

}  // namespace
}  // namespace cairnway::testing
