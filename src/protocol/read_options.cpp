#include "protocol/read_options.hpp"

namespace cairnway {

std::span<const Field> read_fields() {
  static const std::vector<Field> fields = {
      {"format", Syntax::text, "FORMAT", "The map's format, if its extension does not say"},
      {"topology", Syntax::text, "LAYOUT",
       "How a text grid's cells lie: square, or hex- or staggered- followed by odd-rows, "
       "even-rows, odd-columns or even-columns"},
  };
  return fields;
}

Result<ReadOptions> read_options(const Request& request) {
  ReadOptions options;
  CAIRNWAY_TRY(request.read("format", options.format));
  CAIRNWAY_TRY(request.read("topology", options.topology));
  return options;
}

}  // namespace cairnway
