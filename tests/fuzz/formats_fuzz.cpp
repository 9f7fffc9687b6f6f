// The readers of networks, levels, pictures and rasters. An input's first line is a file's name,
// which picks the reader, and the rest is that file.
#include <algorithm>
#include <cstdint>
#include <string_view>

#include "cairnway/io/load_map.hpp"
#include "io/network/network.hpp"

namespace {

/// Node tables come by an option, so they are joined to a small network directly.
void join_to_small_network(std::string_view table) {
  auto network = cairnway::io::read_dimacs({"a 1 2 1\na 2 3 1\n"});
  static_cast<void>(cairnway::io::join_node_table(*network, {table}));
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  std::string_view bytes(reinterpret_cast<const char*>(data), size);
  const std::string_view name = bytes.substr(0, bytes.find('\n'));
  bytes.remove_prefix(std::min(name.size() + 1, bytes.size()));
  if (name == "nodes") {
    join_to_small_network(bytes);
  } else if (name.size() < 32 && name.find('/') == std::string_view::npos) {
    cairnway::ReadOptions options;
    options.ground = name.starts_with("ground");
    options.network.weight = name.starts_with("label") ? "label" : "";
    static_cast<void>(cairnway::parse_map(bytes, "examples/formats/" + std::string(name), options));
  }
  return 0;
}
