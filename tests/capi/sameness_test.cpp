#include <hwy/highway.h>

#include <array>

#include "cairnway/io/file.hpp"
#include "capi/host.hpp"
#include "recorded_run.h"

namespace cairnway::testing {
namespace {

void expect_the_recorded_report(const cairnway_job* job) {
  std::array<char, recorded_run_report_bytes> report{};
  recorded_run(job, report.data());
  EXPECT_EQ(report.data(), *read_file("tests/recorded_run/expected.txt"))
      << "If answers are meant to change, record them: cmake --build build/release -t rerecord";
}

TEST(RecordedRun, IsTheSameWithEachVectorWidth) {
  for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
    SCOPED_TRACE(hwy::TargetName(target));
    hwy::SetSupportedTargetsForTest(target);
    expect_the_recorded_report(nullptr);
  }
  hwy::SetSupportedTargetsForTest(0);
}

TEST(RecordedRun, IsTheSameOnAnyThreads) {
  CJob job;
  for (const std::uint32_t threads : {2, 5}) {
    SCOPED_TRACE(threads);
    ASSERT_TRUE(is_ok(cairnway_job_create(threads, job.out())));
    expect_the_recorded_report(job);
  }
  const auto backwards = [](void*, std::size_t count, cairnway_task task, void* context) {
    while (count-- > 0) {
      task(context, count, count % 16);
    }
  };
  ASSERT_TRUE(is_ok(cairnway_job_create_hosted(16, backwards, nullptr, job.out())));
  expect_the_recorded_report(job);
}

}  // namespace
}  // namespace cairnway::testing
