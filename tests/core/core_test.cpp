#include <gtest/gtest.h>

#include <atomic>
#include <vector>

#include "cairnway/core/job.hpp"
#include "cairnway/core/method.hpp"
#include "cairnway/core/result.hpp"

namespace cairnway {
namespace {

TEST(Names, RoundTripAndSuggest) {
  EXPECT_EQ(*parse_name<Method>("dstar-lite"), Method::dstar_lite);
  EXPECT_EQ(name_of(Method::corridor), "corridor");
  EXPECT_EQ(name_of(Status::error), "error");
  EXPECT_EQ(parse_name<Method>("djikstra").error().message,
            "unknown method 'djikstra'; did you mean 'dijkstra'?");
}

TEST(Names, QuotedTextStaysOnOneLine) {
  EXPECT_EQ(quote("a\n\x1b[2J"), "'a\\x0a\\x1b[2J'");
  EXPECT_EQ(quote(std::string(1000, 'x')), "'" + std::string(60, 'x') + "...'");
}

TEST(ThreadPool, RunsEachTaskOnceEvenWhenNested) {
  ThreadPool pool(3);
  std::vector<std::atomic<int>> runs(400);
  pool.run(20, [&](std::size_t outer, unsigned worker) {
    EXPECT_LT(worker, 3U);
    pool.run(20, [&](std::size_t inner, unsigned) { ++runs[outer * 20 + inner]; });
  });
  for (const auto& count : runs) {
    EXPECT_EQ(count, 1);
  }
}

TEST(Job, StopsWhenCancelled) {
  std::atomic<bool> cancel = false;
  int runs = 0;
  const Job job{.cancel = &cancel};
  EXPECT_FALSE(job.for_each("", 10, [&](std::size_t, unsigned) { cancel = ++runs == 3; }));
  EXPECT_EQ(runs, 3);
}

}  // namespace
}  // namespace cairnway
