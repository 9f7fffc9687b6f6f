#include "cairnway/protocol/session.hpp"
#include "capi/call.hpp"
#include "capi_files/files.hpp"

// NOLINTNEXTLINE(readability-identifier-naming): the C header names it.
struct cairnway_session {
  /// Keeps the threads of the session's job.
  cairnway_job job;
  std::unique_ptr<cairnway::Session> session;
};

namespace cairnway::capi {
namespace {

/// The `message` of an answer, if it has one.
std::string message_in(std::string_view answer) {
  JsonParser parser;
  const Result<Json> json = parser.parse(answer);
  return json ? std::string((*json)["message"].text().value_or("")) : "";
}

}  // namespace
}  // namespace cairnway::capi

using namespace cairnway;
using namespace cairnway::capi;

cairnway_status cairnway_session_create(std::int32_t allow_files, const cairnway_job* job,
                                        cairnway_session** session) {
  clear(session);
  return guard([&](capi::Call& call) {
    if (call.require(session, "session")) {
      const SessionOptions options{.allow_files = allow_files != 0, .job = job_of(job)};
      *session = new cairnway_session{job != nullptr ? *job : cairnway_job(),
                                      std::make_unique<Session>(options)};
    }
  });
}

cairnway_status cairnway_session_add_map(const cairnway_session* session, const char* name,
                                         cairnway_map* map) {
  return on_map(map, [&](capi::Call& call) {
    if (call.require(session, "session") && call.require(name, "name")) {
      session->session->add_map(name, file_of(*map));
    }
  });
}

cairnway_status cairnway_session_answer(const cairnway_session* session, const char* request,
                                        cairnway_text* answer) {
  clear(answer);
  return guard([&](capi::Call& call) {
    if (call.require(session, "session") && call.require(request, "request")) {
      JsonWriter writer;
      const Status status = session->session->answer(std::string_view(request), writer);
      call.write_text(answer, writer.text(), "answer");
      const bool has_message = status == Status::error || status == Status::out_of_bounds ||
                               status == Status::invalid_node || status == Status::overflow;
      call.end(status, has_message ? message_in(writer.text()) : "");
    }
  });
}

void cairnway_session_free(cairnway_session* session) {
  delete session;
}
