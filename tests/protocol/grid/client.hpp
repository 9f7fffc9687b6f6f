#pragma once

#include <gtest/gtest.h>

#include <string>

#include "cairnway/protocol/session.hpp"
#include "cli/support/program.hpp"

namespace cairnway::testing {

/// A session, with requests written as a type and the rest of their members.
class Client {
 public:
  explicit Client(std::string_view grid = "") {
    if (!grid.empty()) {
      EXPECT_EQ(ask("load", "\"grid\":" + std::string(grid)).text("status"), "ok");
    }
  }

  Document ask(std::string_view type, std::string_view members = "") {
    return Document(session.answer(R"({"type":")" + std::string(type) + '"' +
                                   (members.empty() ? "" : ",") + std::string(members) + "}"));
  }

  /// The message of a request that is refused.
  std::string refusal(std::string_view type, std::string_view members = "") {
    return ask(type, members).text("message");
  }

  Session session;
};

}  // namespace cairnway::testing
