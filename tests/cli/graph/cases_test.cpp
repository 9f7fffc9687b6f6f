// Runs tests/cases/graph-cases.json, whose answers were found by brute force, as requests.
#include <cmath>
#include <map>

#include "cairnway/io/file.hpp"
#include "protocol/grid/client.hpp"

namespace cairnway::testing {
namespace {

/// Equal, with whole numbers exact and others to nine digits.
bool same(Json got, Json wanted) {
  if (wanted.is_list()) {
    bool all = got.is_list() && got.size() == wanted.size();
    for (std::size_t index = 0; all && index < wanted.size(); ++index) {
      all = same(got.at(index), wanted.at(index));
    }
    return all;
  }
  if (wanted.type() == Json::Type::real && got.is_number()) {
    return std::abs(*got.number() - *wanted.number()) < 1e-9;
  }
  return got.dump() == wanted.dump();
}

std::string members_of(Json query, const std::string& method) {
  std::string members = R"("id":0)";
  for (const auto& [own, field] : std::map<std::string, std::string>{{"source", "start"},
                                                                     {"target", "goal"},
                                                                     {"max_stops", "max_stops"},
                                                                     {"threshold", "threshold"}}) {
    members += query[own].is_null() ? "" : ",\"" + field + "\":" + query[own].dump();
  }
  return members + (method == "auto" ? "" : R"(,"method":")" + method + '"');
}

void check_case(Json one, const std::string& type, const std::string& method) {
  Client client;
  const Document loaded = client.ask("load", R"("graph":)" + one["graph"].dump());
  const Document answer = client.ask(type, members_of(one["query"], method));
  const Json wanted = one["expect"];
  if ((method == "dijkstra" || method == "indexed") && *loaded["negative_weights"].boolean()) {
    EXPECT_TRUE(contains(answer.text("message"), "use auto, bellman-ford or spfa"));
    return;
  }
  if (wanted["needs_bits"].integer() == 128) {
    EXPECT_EQ(answer.text("status"), "overflow");
    return;
  }
  for (const char* field : {"status", "distances", "matrix", "cost", "probability",
                            "log10_probability", "node", "counts"}) {
    EXPECT_TRUE(wanted[field].is_null() || same(answer[field], wanted[field]))
        << field << " is " << answer.dump(field);
  }
  if (wanted["optimal_paths"].integer() == 1) {
    EXPECT_EQ(answer.dump("path"), wanted["path"].dump());
  }
  EXPECT_EQ(answer["cycle"].is_list(), answer.text("status") == "negative-cycle");
}

TEST(GraphCases, AllHaveTheirKnownAnswersByEveryMethod) {
  using Names = std::vector<std::string>;
  const std::map<std::string_view, std::pair<std::string, Names>> requests = {
      {"path", {"path", {"auto", "dijkstra", "bellman-ford", "spfa", "johnson", "indexed"}}},
      {"distances", {"distances", {"auto", "dijkstra", "bellman-ford", "spfa", "johnson"}}},
      {"all-pairs", {"matrix", {"auto", "floyd-warshall", "johnson", "spfa", "indexed"}}},
      {"cheapest-within-stops", {"path", {"auto", "bellman-ford"}}},
      {"network-delay", {"network-delay", {"auto", "spfa"}}},
      {"most-probable", {"most-probable", {"auto"}}},
      {"fewest-neighbours", {"fewest-neighbours", {"auto", "floyd-warshall"}}}};
  const Document cases(*read_file("tests/cases/graph-cases.json"));
  ASSERT_GT(cases.root().size(), 30U);
  for (const Json one : cases.root().items()) {
    const auto& [type, methods] = requests.at(*one["query"]["type"].text());
    for (const std::string& method : methods) {
      SCOPED_TRACE(one["name"].dump() + " " + method);
      check_case(one, type, method);
    }
  }
}

}  // namespace
}  // namespace cairnway::testing
