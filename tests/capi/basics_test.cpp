#include <cctype>
#include <map>
#include <thread>

#include "capi/host.hpp"

namespace cairnway::testing {
namespace {

/// Zero for every argument but a map that is only read or edited, which is `map`.
template <class... Arguments>
cairnway_status call_with_zeros(cairnway_status (*function)(Arguments...), cairnway_map* map) {
  const auto argument = [map]<class Argument>(std::type_identity<Argument>) -> Argument {
    if constexpr (std::is_same_v<Argument, cairnway_map*> ||
                  std::is_same_v<Argument, const cairnway_map*>) {
      return map;
    } else {
      return {};
    }
  };
  cairnway_set_last_error("");
  return function(argument(std::type_identity<Arguments>())...);
}

std::map<std::string, std::pair<cairnway_status, std::string>> call_all(cairnway_map* map) {
  std::map<std::string, std::pair<cairnway_status, std::string>> outcomes;
  const auto note = [&](const char* name, cairnway_status status) {
    outcomes[name] = {status, cairnway_last_error()};
  };
#include "every_call.inc"
  return outcomes;
}

TEST(CBasics, EveryFunctionRefusesNullsAndSaysWhy) {
  const auto outcomes = call_all(nullptr);
  ASSERT_GT(outcomes.size(), 90U);
  for (const auto& [name, outcome] : outcomes) {
    EXPECT_EQ(outcome.first, CAIRNWAY_ERROR) << name;
    EXPECT_NE(outcome.second, "") << name;
  }
}

TEST(CBasics, EveryFunctionRefusesAnotherKindOfMapAndSurvivesZeros) {
  const CMap maps[] = {c_grid({"..", ".."}), c_diamond(), c_courtyard()};
  for (std::int32_t kind = 0; kind < 3; ++kind) {
    const std::string own = cairnway_name_of(CAIRNWAY_ENUM_MAP_KIND, kind);
    for (const auto& [name, outcome] : call_all(maps[kind])) {
      EXPECT_EQ(outcome.first == CAIRNWAY_OK, outcome.second.empty()) << name;
      if (name.ends_with("_find_path") && !name.starts_with("cairnway_" + own)) {
        EXPECT_EQ(outcome.second, "this call is not for a " + own);
      }
    }
  }
}

TEST(CBasics, EnumeratorsStandForTheirNames) {
  const std::map<std::string, std::int32_t> enumerations = {
      {"METHOD", CAIRNWAY_ENUM_METHOD},     {"MAP", CAIRNWAY_ENUM_MAP_KIND},
      {"TOPOLOGY", CAIRNWAY_ENUM_TOPOLOGY}, {"DIAGONAL", CAIRNWAY_ENUM_DIAGONAL},
      {"METRIC", CAIRNWAY_ENUM_METRIC},     {"SMOOTH", CAIRNWAY_ENUM_SMOOTH},
      {"AGENT", CAIRNWAY_ENUM_AGENT_STATE}, {"COORDINATES", CAIRNWAY_ENUM_COORDINATES},
      {"INDEX", CAIRNWAY_ENUM_INDEX_KIND},  {"", CAIRNWAY_ENUM_STATUS}};
  std::map<std::string, std::int32_t> constants;
#include "every_constant.inc"
  for (const auto& [prefix, enumeration] : enumerations) {
    const std::string stem = prefix.empty() ? "CAIRNWAY_" : "CAIRNWAY_" + prefix + "_";
    std::int32_t value = 0;
    for (; cairnway_name_of(enumeration, value) != nullptr; ++value) {
      std::string name = cairnway_name_of(enumeration, value);
      std::int32_t parsed = -1;
      EXPECT_TRUE(is_ok(cairnway_parse_name(enumeration, name.c_str(), &parsed)));
      EXPECT_EQ(parsed, value);
      for (char& letter : name) {
        letter = letter == '-' ? '_' : static_cast<char>(std::toupper(letter));
      }
      EXPECT_EQ(constants.at(stem + name), value);
    }
    EXPECT_GE(value, 3);
  }
  EXPECT_TRUE(is_refused(cairnway_parse_name(CAIRNWAY_ENUM_METHOD, "astra", nullptr), "'astar'"));
  EXPECT_EQ(cairnway_name_of(-1, 0), nullptr);
}

TEST(CBasics, ABufferOfTheCallersIsNeverOverrunOrFreed) {
  const CMap map = c_grid({"....."});
  Cells mine(6, {-1, -1});
  cairnway_cells cells{mine.data(), 4};
  cairnway_path path;
  EXPECT_TRUE(is_refused(cairnway_grid_find_path(map, {0, 0}, {4, 0}, nullptr, &path, &cells, {}),
                         "'cells' has room for 4 items, and needs 5", CAIRNWAY_BUFFER_TOO_SMALL));
  EXPECT_EQ(cells.count, 5U);
  EXPECT_EQ(path.status, CAIRNWAY_OK);
  EXPECT_EQ(mine, Cells(6, {-1, -1}));
  cells.capacity = 5;
  EXPECT_TRUE(is_ok(cairnway_grid_find_path(map, {0, 0}, {4, 0}, nullptr, &path, &cells, {})));
  cairnway_release(&cells);
  EXPECT_EQ(mine, (Cells{{0, 0}, {1, 0}, {2, 0}, {3, 0}, {4, 0}, {-1, -1}}));
}

TEST(CBasics, AFailedCallLeavesNothingStale) {
  const CMap map = c_grid({"....."});
  Grown<cairnway_cells> cells;
  cairnway_path path;
  ASSERT_TRUE(is_ok(cairnway_grid_find_path(map, {0, 0}, {4, 0}, nullptr, &path, &cells, {})));
  cairnway_grid_options options = cairnway_default_grid_options();
  options.method = 99;
  EXPECT_TRUE(is_refused(cairnway_grid_find_path(map, {0, 0}, {4, 0}, &options, &path, &cells, {}),
                         "there is no method 99"));
  EXPECT_EQ(cells.count, 0U);
  EXPECT_EQ(path.status, CAIRNWAY_ERROR);
  const cairnway_cell goal{};
  EXPECT_TRUE(is_refused(
      cairnway_grid_find_path_to_nearest(map, {0, 0}, &goal, SIZE_MAX, nullptr, &path, &cells, {}),
      "'goals' cannot have"));
}

TEST(CBasics, EachThreadHasItsOwnErrorOfWholeCharacters) {
  cairnway_set_last_error("mine");
  std::thread([] {
    std::string long_text;
    for (int count = 0; count < 5000; ++count) {
      long_text += "é";
    }
    cairnway_set_last_error(long_text.c_str());
    EXPECT_TRUE(std::string(cairnway_last_error()).ends_with("é"));
  }).join();
  EXPECT_STREQ(cairnway_last_error(), "mine");
}

TEST(CBasics, SavedMapsComeBackAndDamagedOnesAreRefused) {
  const CMap maps[] = {c_grid({".#.", ".3."}), c_diamond(), c_courtyard()};
  for (const CMap& map : maps) {
    Grown<cairnway_bytes> saved;
    Grown<cairnway_bytes> again;
    CMap copy;
    ASSERT_TRUE(is_ok(cairnway_map_prepare(map, nullptr, nullptr)));
    ASSERT_TRUE(is_ok(cairnway_map_save(map, &saved)));
    ASSERT_TRUE(is_ok(cairnway_map_restore(saved.items, saved.count, copy.out())));
    ASSERT_TRUE(is_ok(cairnway_map_save(copy, &again)));
    EXPECT_EQ(saved.list(), again.list());
    for (std::size_t size = 0; size < saved.count; size += 7) {
      EXPECT_EQ(cairnway_map_restore(saved.items, size, copy.out()), CAIRNWAY_ERROR) << size;
      EXPECT_EQ(static_cast<cairnway_map*>(copy), nullptr);
    }
  }
}

TEST(CJobs, AHostRunsTheTasksHearsOfProgressAndCancels) {
  struct Host {
    std::size_t tasks = 0;
    double fraction = 0;
  } host;
  const auto backwards = [](void* user, std::size_t count, cairnway_task task, void* context) {
    static_cast<Host*>(user)->tasks += count;
    while (count-- > 0) {
      task(context, count, count % 3);
    }
  };
  const auto progress = [](void* user, const char* stage, double fraction) {
    EXPECT_STREQ(stage, "paths");
    static_cast<Host*>(user)->fraction = fraction;
  };
  CJob job;
  ASSERT_TRUE(is_ok(cairnway_job_create_hosted(3, backwards, &host, job.out())));
  ASSERT_TRUE(is_ok(cairnway_job_set_progress(job, progress, &host)));
  const CMap map = c_grid({"...."});
  const Cells starts(4);
  const Cells goals = {{0, 0}, {1, 0}, {9, 0}, {3, 0}};
  Grown<cairnway_paths> paths;
  const auto find = [&] {
    return cairnway_grid_find_paths(map, starts.data(), goals.data(), 4, {}, job, &paths, {}, {});
  };
  ASSERT_TRUE(is_ok(find()));
  EXPECT_EQ(host.tasks, 4U);
  EXPECT_EQ(host.fraction, 1);
  EXPECT_EQ(paths.items[2].status, CAIRNWAY_OUT_OF_BOUNDS);
  EXPECT_EQ(paths.items[3].cost.value, 3);
  cairnway_job_set_cancelled(job, 1);
  EXPECT_EQ(find(), CAIRNWAY_CANCELLED);
  cairnway_job_set_cancelled(job, 0);
  EXPECT_TRUE(is_ok(find()));
  EXPECT_TRUE(is_refused(cairnway_job_create(UINT32_MAX, job.out()), "'threads' must be"));
}

}  // namespace
}  // namespace cairnway::testing
