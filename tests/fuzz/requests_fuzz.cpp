// Requests, one on each line. Whatever they are, every answer must be JSON with a status.
#include <cstdint>
#include <cstdlib>
#include <string_view>

#include "cairnway/io/text.hpp"
#include "cairnway/protocol/session.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  cairnway::Session session({.allow_files = false});
  cairnway::JsonParser parser;
  cairnway::LineReader lines({reinterpret_cast<const char*>(data), size});
  while (const auto line = lines.next()) {
    const auto answer = parser.parse(session.answer(*line));
    if (!answer || !(*answer)["status"].is_text()) {
      std::abort();
    }
  }
  return 0;
}
