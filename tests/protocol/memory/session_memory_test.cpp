// A program of its own, because it replaces operator new.
#include <gtest/gtest.h>

#include <string>
#include <vector>

#include "cairnway/protocol/session.hpp"
#include "support/failing_allocations.hpp"

namespace cairnway::testing {
namespace {

using Requests = std::vector<std::string>;

/// Whether the request was answered, with only so many allocations allowed.
bool fits(Session& session, const std::string& request, std::int64_t allowed) {
  JsonWriter answer;
  first_to_fail = allocations + allowed;
  Status status = Status::error;
  try {
    status = session.answer(request, answer);
  } catch (const std::bad_alloc&) {
    // There was no room even for the message.
    status = Status::error;
  }
  first_to_fail = INT64_MAX;
  return status == Status::ok;
}

void run_all(Session& session, const Requests& requests) {
  for (const std::string& request : requests) {
    ASSERT_TRUE(fits(session, request, INT32_MAX)) << session.answer(request);
  }
}

std::string outcome_of(Session& session, const std::string& request) {
  JsonParser parser;
  const Json answer = *parser.parse(session.answer(request));
  return answer["status"].dump() + answer["cost"].dump() + answer["matrix"].dump() +
         answer["revision"].dump();
}

/// Fails each allocation of the query in turn. Asked again, it must answer as it always would.
void starve_query(const Requests& set_up, const std::string& query) {
  const std::string info = R"({"type":"info"})";
  Session plain;
  run_all(plain, set_up);
  const std::string expected = outcome_of(plain, query) + outcome_of(plain, info);
  ASSERT_TRUE(expected.find("error") == std::string::npos) << plain.answer(query);
  for (std::int64_t allowed = 0;; allowed += 1 + allowed / 64) {
    Session session;
    run_all(session, set_up);
    if (fits(session, query, allowed)) {
      EXPECT_GT(allowed, 0);
      return;
    }
    ASSERT_EQ(outcome_of(session, query) + outcome_of(session, info), expected) << allowed << query;
  }
}

const std::string load_grid = R"({"type":"load","grid":[".#..3",".#.#.","...#."]})";
const std::string grid_edit = R"({"type":"edit","set":[[3,1,"."],[2,0,2.5]]})";

TEST(SessionMemory, AGridAnswersRightAfterAQueryRanOutAnywhere) {
  for (const std::string method : {"astar", "indexed", "hpa", "dstar-lite"}) {
    const std::string path = R"({"type":"path","start":[0,0],"goal":[4,2],"method":")" + method +
                             (method == "dstar-lite" ? R"(","planner":"a"})" : R"("})");
    starve_query({load_grid, path, grid_edit}, path);
  }
}

TEST(SessionMemory, GraphsAndMeshesKeepNothingThatIsHalfMade) {
  const std::string graph = R"({"type":"load","graph":{"edges":[[0,1,2],[1,2,3],[0,2,9]]}})";
  starve_query({graph}, R"({"type":"path","start":0,"goal":2,"method":"indexed"})");
  starve_query({graph, R"({"type":"edit","set":[[1,2,-1]]})"},
               R"({"type":"matrix","method":"johnson"})");
  const std::string mesh = R"({"type":"load","polygons":[[[0,0],[9,0],[9,9],[5,3],[0,9]]]})";
  starve_query({mesh}, R"({"type":"path","start":[1,7],"goal":[8,7],"method":"indexed"})");
  starve_query({mesh}, R"({"type":"random-point","start":[1,2],"radius":0.5,"seed":1})");
}

TEST(SessionMemory, AChangeThatRanOutIsMadeNotAtAllOrCostsTheMap) {
  const std::string path = R"({"type":"path","start":[0,0],"goal":[4,2]})";
  const std::string replacement = R"({"type":"load","grid":[".....",".....","....."]})";
  for (const std::string& change : {grid_edit, replacement}) {
    for (std::int64_t allowed = 0;; ++allowed) {
      Session session;
      run_all(session, {load_grid});
      const std::string before = outcome_of(session, path);
      if (fits(session, change, allowed)) {
        break;
      }
      const bool is_refused = session.answer(path).find("load it again") != std::string::npos;
      ASSERT_TRUE(is_refused ? change == grid_edit : outcome_of(session, path) == before)
          << allowed;
      run_all(session, {load_grid, path});
    }
  }
}

}  // namespace
}  // namespace cairnway::testing
