#include "capi/call.hpp"

namespace cairnway::capi {
namespace {

/// Each worker gets scratch memory of its own, so a wild number must not pass.
constexpr std::uint32_t most_workers = 4096;

class HostExecutor final : public Executor {
 public:
  HostExecutor(unsigned workers, cairnway_executor host, void* user)
      : workers_(workers), host_(host), user_(user) {}

  unsigned worker_count() const override { return workers_; }

  void run(std::size_t task_count, Task task) override {
    const auto run_one = [](void* context, std::size_t index, std::uint32_t worker) {
      (*static_cast<Task*>(context))(index, worker);
    };
    if (task_count > 0) {
      host_(user_, task_count, run_one, &task);
    }
  }

 private:
  unsigned workers_;
  cairnway_executor host_;
  void* user_;
};

void check_workers(Call& call, std::uint32_t count, std::uint32_t least, const char* name) {
  if (count < least || count > most_workers) {
    call.fail(quote(name) + " must be from " + std::to_string(least) + " to " +
              std::to_string(most_workers) + ", not " + std::to_string(count));
  }
}

cairnway_job* new_job(const std::shared_ptr<Executor>& executor) {
  const auto cancel = std::make_shared<std::atomic<bool>>(false);
  return new cairnway_job{{.executor = executor.get(), .cancel = cancel.get()}, executor, cancel};
}

}  // namespace
}  // namespace cairnway::capi

using namespace cairnway;
using namespace cairnway::capi;

cairnway_status cairnway_job_create(std::uint32_t threads, cairnway_job** job) {
  clear(job);
  return guard([&](Call& call) {
    check_workers(call, threads, 0, "threads");
    if (call.require(job, "job") && call.ok()) {
      *job = new_job(std::make_shared<ThreadPool>(threads));
    }
  });
}

cairnway_status cairnway_job_create_hosted(std::uint32_t worker_count, cairnway_executor executor,
                                           void* user, cairnway_job** job) {
  clear(job);
  return guard([&](Call& call) {
    check_workers(call, worker_count, 1, "worker_count");
    if (executor == nullptr) {
      call.require(nullptr, "executor");
    }
    if (call.require(job, "job") && call.ok()) {
      *job = new_job(std::make_shared<HostExecutor>(worker_count, executor, user));
    }
  });
}

cairnway_status cairnway_job_set_progress(cairnway_job* job, cairnway_progress progress,
                                          void* user) {
  return guard([&](Call& call) {
    if (!call.require(job, "job")) {
      return;
    }
    job->job.progress = nullptr;
    if (progress != nullptr) {
      job->job.progress = [progress, user](std::string_view stage, double fraction) {
        progress(user, std::string(stage).c_str(), fraction);
      };
    }
  });
}

cairnway_status cairnway_job_set_cancelled(const cairnway_job* job, std::int32_t cancelled) {
  return guard([&](Call& call) {
    if (call.require(job, "job")) {
      *job->cancel = cancelled != 0;
    }
  });
}

void cairnway_job_free(cairnway_job* job) {
  delete job;
}
