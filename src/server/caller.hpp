#pragma once

#include <string>
#include <utility>

#include "cairnway/core/job.hpp"
#include "cairnway/core/result.hpp"
#include "server/reply.hpp"

namespace cairnway::server {

class Subscriber;

/// Who sent a request, and how it may run.
struct Caller {
  /// Is cancelled at the time limit.
  Job job;
  /// Null unless the request came over a WebSocket.
  Subscriber* subscriber = nullptr;
  /// The HTTP status to give if the answer is an error.
  HttpCode error_code = HttpCode::bad_request;

  /// An error that has an HTTP status of its own.
  Error refuse(HttpCode code, std::string message) {
    error_code = code;
    return {std::move(message)};
  }
};

}  // namespace cairnway::server
