// Moving AI maps, plain-text maps and scenarios.
#include <cstdint>
#include <string_view>

#include "cairnway/engine/grid_map.hpp"
#include "cairnway/io/load_map.hpp"
#include "cairnway/io/scenario.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const std::string_view bytes(reinterpret_cast<const char*>(data), size);
  if (const auto file = cairnway::parse_map(bytes, "input.map")) {
    const cairnway::GridMap& map = file->grid();
    map.find_path({0, 0}, {map.grid().width() - 1, map.grid().height() - 1});
  }
  static_cast<void>(cairnway::parse_scenario(bytes, "no-such-folder/input.scen"));
  return 0;
}
